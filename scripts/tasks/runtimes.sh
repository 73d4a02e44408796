#!/bin/sh
# runtimes.sh DEPS FOLDER: installs the real runtimes. What comes from conda-forge goes into FOLDER.
set -eu

tasks=$(dirname "$0")
lacks() { ! command -v "$1" >/dev/null; }

case $1 in
conda)
  "$tasks/conda.sh" "$tasks/runtimes.yml" "$2"
  ;;
apt)
  # One that is already on PATH may be another package's, with which Debian's would conflict.
  packages=
  if lacks ruby; then packages="$packages ruby"; fi
  if lacks node; then packages="$packages nodejs"; fi
  if lacks javac; then packages="$packages default-jdk-headless"; fi
  [ -z "$packages" ] || "$tasks/apt.sh" $packages
  if lacks dotnet; then
    mkdir -p "$(dirname "$2")"
    grep -Ev '^  - (nodejs|openjdk|ruby)=' "$tasks/runtimes.yml" >"$2.yml"
    "$tasks/conda.sh" "$2.yml" "$2"
  fi
  ;;
*)
  echo "With DEPS=$1 nothing is installed. Put ruby, node, java and dotnet on PATH." >&2
  exit 1
  ;;
esac
