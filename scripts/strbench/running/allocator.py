"""Gives the worker the allocator that --allocator names."""

from dataclasses import dataclass, replace

from strbench.errors import UsageError, unknown_name
from strbench.running.worker import Worker


@dataclass(frozen=True)
class _Allocator:
    # For the dynamic loader to look for, newest first. Empty for the one that needs no preloading.
    libraries: tuple[str, ...]
    advice: str
    on_region: bool = False


_ELSEWHERE = "or put the folder of your own copy in LD_LIBRARY_PATH"
ALLOCATORS = {
    "glibc": _Allocator(("",), "It needs Linux with glibc, and no other allocator in LD_PRELOAD"),
    "jemalloc": _Allocator(("libjemalloc.so.2",), f"Run `apt install libjemalloc2`, {_ELSEWHERE}"),
    "mimalloc": _Allocator(
        ("libmimalloc.so.3", "libmimalloc.so.2"),
        f"Run `apt install libmimalloc-dev`, {_ELSEWHERE}",
    ),
    "region": _Allocator(("",), "", on_region=True),
}
PRELOADED = [name for name, allocator in ALLOCATORS.items() if any(allocator.libraries)]


def with_allocator(worker: Worker, name: str) -> Worker:
    """The loader only warns of a library that it cannot preload, so the worker is asked."""
    if name not in ALLOCATORS:
        raise unknown_name("allocator", name, ALLOCATORS)
    allocator = ALLOCATORS[name]
    for library in allocator.libraries:
        candidate = replace(worker, preload=library, on_region=allocator.on_region)
        in_use = candidate.catalogue().build.allocator
        if in_use.partition(" ")[0] == name:
            return candidate
    raise UsageError(
        f"--allocator {name} is not available: the worker got {in_use}. {allocator.advice}"
    )
