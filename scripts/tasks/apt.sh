#!/bin/sh
# apt.sh [PACKAGE]...: installs those that are missing, of the build's Debian packages and these.
# With --choose it only prints the default of DEPS: apt if that can work here, or else conda.
set -eu

packages="g++ cmake ninja-build libabsl-dev libbenchmark-dev libboost-container-dev libgtest-dev
  libhwy-dev nlohmann-json3-dev zlib1g-dev python3-jinja2 python3-matplotlib python3-pytest
  python3-pytest-xdist python3-rich python3-scipy"
[ "${1:-}" = --choose ] || packages="$packages $*"

missing=
for package in $packages; do
  dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
    grep -qx installed || missing="$missing $package"
done

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
can_install() { command -v apt-get && command -v "${sudo:-true}"; } >/dev/null

if [ "${1:-}" = --choose ]; then
  if [ -z "$missing" ] || can_install; then echo apt; else echo conda; fi
  exit
fi

[ -n "$missing" ] || exit 0
if ! can_install; then
  advice="Without apt and sudo, use DEPS=conda."
  [ $# -eq 0 ] || advice="This target needs apt and sudo to install them."
  echo "Missing:$missing. $advice" >&2
  exit 1
fi
[ $# -gt 0 ] || aside=" (DEPS=conda needs no root)"
echo "Installing with ${sudo:+sudo }apt-get${aside:-}:$missing"
# One unreachable third-party source fails the update, though these packages can still be had.
$sudo apt-get update -qq || true
# Without --no-remove, apt may settle a conflict by removing a compiler.
$sudo env DEBIAN_FRONTEND=noninteractive \
  apt-get install -qq --yes --no-install-recommends --no-remove $missing
