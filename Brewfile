# For running Amber on Homebrew's PostgreSQL (amber init --dsn). The embedded server needs none of this.
brew "python@3.13"
brew "postgresql@18", link: true
brew "pgvector"
brew "libsodium"  # For Ed25519 in the server: see docs/operations.md.
brew "pgxnclient" # Fetches pgTAP for `make test`.
