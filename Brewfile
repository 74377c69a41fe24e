# For running Amber on Homebrew's PostgreSQL (amber init --dsn). The embedded server needs none of this.
brew "python@3.13"
brew "postgresql@18", link: true
brew "pgvector"
brew "libsodium"  # Homebrew's server has no PL/Python, so Ed25519 comes from pgsodium: see docs/operations.md.
brew "pgxnclient" # Fetches pgsodium, and pgTAP for `make test`.
