#!/bin/sh
# Builds FOLDER/bin/strbench for another CPU. Its worker runs under qemu, as that model of qemu's.
#   cross-bench.sh FOLDER aarch64|ppc64le|s390x|x86_64 MODEL [CMAKE_ARGUMENT]...
set -eu

root=$(realpath "$(dirname "$0")/../..")
. "$root/scripts/tasks/cross-build.sh"
folder=$(realpath --canonicalize-missing "$1")
choose_cpu "$2" "$folder"
model=$3
shift 3

install_for_cpu libbenchmark-dev nlohmann-json3-dev
configure_for_cpu "$folder" "$@"
cmake --build "$folder" --target strbench-command

# A run records the checksum of this file, which must therefore change with the worker.
cat >"$folder/bin/worker-$model" <<END
#!/bin/sh
# $(sha256sum <"$folder/bin/strbench-worker")
exec qemu-$cpu -cpu "$model" -L /usr/$triplet -E "LD_LIBRARY_PATH=$libraries/usr/lib/$triplet" \\
  "$folder/bin/strbench-worker" "\$@"
END
chmod +x "$folder/bin/worker-$model"
