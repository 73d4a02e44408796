#!/bin/sh
# stringzilla.sh PREFIX: installs StringZilla's C headers, from its makers' npm package.
set -eu

version=5.1.2
sha256=c5e34da51a18d2e55797540d8e7e846b7cdc0dbd34c553c597325dda2ef098fc

headers=$1/include/stringzilla
[ "$(cat "$headers/version" 2>/dev/null)" = $version ] && exit

echo "Installing the headers of StringZilla $version with npm"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
archive=$(npm pack --loglevel=error "stringzilla@$version")
echo "$sha256  $archive" | sha256sum --check --quiet
tar -xzf "$archive" package/include/stringzilla
rm -rf "$headers"
mv package/include/stringzilla "$headers"
echo $version >"$headers/version"
