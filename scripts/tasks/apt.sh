#!/bin/sh
# apt.sh [PACKAGE]...: installs those that are missing, of the build's Debian packages and these.
# With --choose it only prints the default of DEPS: apt if that can work here, or else conda.
set -eu

packages="g++ cmake ninja-build libabsl-dev libbenchmark-dev libboost-container-dev libgtest-dev
  libhwy-dev nlohmann-json3-dev zlib1g-dev python3-jinja2 python3-matplotlib python3-pytest
  python3-pytest-xdist python3-rich python3-scipy"
[ "${1:-}" = --choose ] || packages="$packages $*"
# Debian 12 has these. Ubuntu 22.04 does not.
least_versions="cmake=3.25 g++=12 libhwy-dev=1.0 python3=3.11"

installed_version() {
  dpkg-query --show --showformat='${db:Status-Status} ${Version}\n' "$1" 2>/dev/null |
    awk '$1 == "installed" { print $2; exit }'
}

offered_version() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null |
    awk '$1 == "Candidate:" && $2 != "(none)" { print $2; exit }'
}

too_old() {
  for need in $least_versions; do
    name=${need%=*} least=${need#*=}
    version=$(installed_version "$name")
    version=${version:-$(offered_version "$name")}
    # Without Debian's epoch and revision.
    version=${version#*:} && version=${version%-*}
    [ -z "$version" ] || dpkg --compare-versions "$version" ge "$least" ||
      echo "  $name is $version, and $least is needed"
  done
}

refuse_if_too_old() {
  old=$(too_old)
  [ -n "$old" ] || return 0
  printf '%s\n' "This system's packages are too old:" "$old" \
    "Use DEPS=conda, which needs no root, or DEPS=none with tools of your own." >&2
  exit 1
}

missing=
for package in $packages; do
  [ -n "$(installed_version "$package")" ] || missing="$missing $package"
done

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
can_install() { command -v apt-get && command -v "${sudo:-true}"; } >/dev/null

if [ "${1:-}" = --choose ]; then
  if { [ -z "$missing" ] || can_install; } && [ -z "$(too_old)" ]; then echo apt; else echo conda; fi
  exit
fi

refuse_if_too_old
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
# A new system has no lists to tell the versions from until now.
refuse_if_too_old
# Without --no-remove, apt may settle a conflict by removing a compiler.
$sudo env DEBIAN_FRONTEND=noninteractive \
  apt-get install -qq --yes --no-install-recommends --no-remove $missing
