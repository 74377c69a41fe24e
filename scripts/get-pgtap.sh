#!/bin/sh
# Writes pgTAP, which is plain SQL, to the file named. Needs no root and installs nothing.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Debian's package loads on any PostgreSQL. apt gets lists of its own, as the system's may be empty.
from_apt() {
    mkdir -p lists/partial
    set -- -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
    # One unreachable source is no reason to stop: the download fails if the package's own was.
    apt-get -qq "$@" update >update.log 2>&1 || cat update.log >&2
    package=$(apt-cache "$@" search --names-only '^postgresql-[0-9]+-pgtap$' | cut -d' ' -f1 | sort -V | tail -n 1)
    apt-get -qq "$@" download "${package:?apt offers no pgTAP package}"
    dpkg-deb --extract ./*.deb unpacked
    cp "$(find unpacked -name 'pgtap--*.sql' ! -name 'pgtap--*--*' | sort -V | tail -n 1)" pgtap.sql
}

from_pgxn() {
    pgxn download pgtap
    unzip -q pgtap-*.zip
    make -s -C pgtap-*/ sql/pgtap.sql
    cp pgtap-*/sql/pgtap.sql pgtap.sql
}

if command -v apt-get >/dev/null; then
    (cd "$work" && from_apt)
elif command -v pgxn >/dev/null; then
    (cd "$work" && from_pgxn)
else
    echo "pgTAP needs apt-get or pgxn (on macOS: brew bundle). Or put its pgtap.sql at $1 yourself." >&2
    exit 1
fi
mkdir -p "$(dirname "$1")"
mv "$work/pgtap.sql" "$1"
