#!/bin/sh
# Builds the kernel and string tests for other CPUs, and runs them under qemu.
#   cross.sh FOLDER [aarch64|ppc64le|s390x|x86_64]...
set -eu

root=$(realpath "$(dirname "$0")/../..")
. "$root/scripts/tasks/cross-build.sh"
mkdir -p "$1"
top=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- aarch64 ppc64le s390x x86_64

# emulate MODEL PROGRAM ARGUMENT...
emulate() {
  model=$1 program=$2
  shift 2
  "qemu-$cpu" -cpu "$model" -L "/usr/$triplet" -E LD_LIBRARY_PATH="$libraries/usr/lib/$triplet" \
    "$folder/bin/$program" --gtest_brief=1 "$@"
}

# test_kernels MODEL ISA: that ISA's tests alone, so that no model repeats another's work. In
# capitals it names the variant for any vector length, where one for this length goes before it.
test_kernels() {
  echo "== $cpu: the kernels for $2 on $1"
  emulate "$1" kernels_test --gtest_filter='Isas.*' | grep "^tested: $2 " || {
    echo "$2 is not among the ISAs on $1." >&2
    exit 1
  }
  emulate "$1" kernels_test --gtest_filter="Isas.The*:*/$2:*/$(echo "$2" | tr a-z A-Z)"
}

for cpu; do
  folder=$top/$cpu
  choose_cpu "$cpu" "$folder"
  # Each run is a model of qemu's and an ISA. The strings run on the first model.
  case $cpu in
    aarch64) runs="cortex-a72:neon a64fx:sve a64fx,sve256=on:sve max,sve128=on:sve2" ;;
    ppc64le) runs="power9:word power9:scalar" ;;
    s390x) runs="max:word max:scalar" ;;
    x86_64) runs="Westmere:sse4 core2duo:ssse3" ;;
  esac

  install_for_cpu
  configure_for_cpu "$folder" -DSTRBENCH_WORKER=OFF -DSTRBENCH_TESTS=ON \
    -DSTRBENCH_ONLY="flat;compact" -DCMAKE_PROJECT_strbench_INCLUDE="$root/cmake/CrossTests.cmake"
  cmake --build "$folder" --target kernels_test strings_test

  export GTEST_OUTPUT="xml:$folder/reports/"
  rm -rf "$folder/reports"
  for run in $runs; do test_kernels "${run%:*}" "${run#*:}"; done
  echo "== $cpu: the strings on ${runs%%:*}"
  emulate "${runs%%:*}" strings_test
  python3 "$root/scripts/tasks/skips.py" "$folder/reports"
done
