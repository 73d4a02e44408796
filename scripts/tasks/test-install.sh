#!/bin/sh
# test-install.sh BUILD: uses an installed copy as an outside project would, through the examples.
set -eu

build=$(cd "$1" && pwd)
checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset STRBENCH_WORKER PYTHONPATH

fail() { echo "test-install: $*" >&2; exit 1; }
quietly() { "$@" >log 2>&1 || { cat log; fail "this failed: $*"; }; }
configure() { cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@"; }
# The workloads that a contender completed in a result folder.
completed() { grep ",$1,[a-z0-9_]*,ok," "$2/summary.csv" | cut -d, -f1 | sort -u; }

echo "An installed copy runs after it is moved, and through a link"
quietly cmake --install "$build" --prefix "$scratch/first"
prefix="$scratch/moved here"
mv first "$prefix"
# With DEPS=conda the interpreter is in the build folder, and the launcher falls back on it.
if grep -rIF "\"$checkout" "$prefix" | grep -vF "$build/environment/"; then
  fail "those lines name the checkout"
fi
for data in scripts/strbench workloads/runtimes; do
  quietly diff -r -x __pycache__ "$checkout/$data" "$prefix/share/strbench/$data"
done
ln -s "$prefix/bin/strbench" strbench
quietly ./strbench run --profile smoke --workload length --impl flat --out installed
[ "$(completed flat installed)" = length ] || fail "the installed copy measured nothing"
quietly ./strbench archive installed --out installed.tar.gz
quietly ./strbench verify installed.tar.gz

echo "examples/use-impls links strbench::impls"
examples="$prefix/share/doc/strbench/examples"
quietly configure -S "$examples/use-impls" -B impls
quietly cmake --build impls
[ "$(impls/greet)" = "11000000 characters: Grüß dich!" ] || fail "greet printed $(impls/greet)"

echo "examples/own-string passes the conformance tests and every workload that std does"
quietly configure -S "$examples/own-string" -B own
quietly cmake --build own
quietly ctest --test-dir own --no-tests=error --output-on-failure
quietly own/bin/strbench run --profile smoke --impl cpython --out measured
completed cpython measured >own.txt
[ -s own.txt ] || fail "cpython completed no workload"
if completed std measured | grep -vxFf own.txt; then fail "cpython did not complete those"; fi
grep -q cpython measured/report.html || fail "the report leaves cpython out"
tar -tzf measured/source.tar.gz | grep -q outside/cpython_string.h ||
  fail "the run's copy of its source leaves cpython out"

echo "Other flags than the installed contenders' are refused"
if configure -S "$examples/own-string" -B own -DCMAKE_CXX_FLAGS=-funroll-loops >log 2>&1; then
  fail "they were accepted"
fi
grep -q "contenders were built with" log || { cat log; fail "for another reason"; }
