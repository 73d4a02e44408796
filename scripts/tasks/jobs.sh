#!/bin/sh
# jobs.sh [ROOT]: prints how many compilers to run at once. That is one for each CPU that this
# process may use, if the memory holds them. ROOT has the proc and sys to read.
set -eu

root=${1:-}
# Room for the largest file, with a margin for other compilers and for sanitizers.
compiler_kib=$((1536 * 1024))

fact() { cat "$@" 2>/dev/null || true; }

# at_most AMOUNT EACH. An amount that is no number, such as `max` or -1, is no limit.
at_most() {
  case $1 in '' | *[!0-9]*) return 0 ;; esac
  [ $(($1 / $2)) -ge "$jobs" ] || jobs=$(($1 / $2))
}

# nproc follows the affinity, but also these, which batch jobs often set to 1.
unset OMP_NUM_THREADS OMP_THREAD_LIMIT
jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

at_most "$(fact "$root/proc/meminfo" | awk '/^MemAvailable:/ { print $2 }')" $compiler_kib
at_most "$(sysctl -n hw.memsize 2>/dev/null || true)" $((compiler_kib * 1024))

# A container's or a batch job's limits, in its control groups of either version or in any above.
for group in $(fact "$root/proc/self/cgroup" | cut -d: -f2- | tr -d :); do
  while :; do
    folder=$root/sys/fs/cgroup/$group
    at_most "$(fact "$folder/memory.max" "$folder/memory.limit_in_bytes")" $((compiler_kib * 1024))
    set -- $(fact "$folder/cpu.max" "$folder/cpu.cfs_quota_us" "$folder/cpu.cfs_period_us")
    [ $# -ne 2 ] || at_most "$1" "$2"
    [ "$group" != "${group%/*}" ] || break
    group=${group%/*}
  done
done

echo $((jobs > 0 ? jobs : 1))
