"""Decides whether a stopped run may go on here and now. Its samples must all be of one kind."""

from collections.abc import Iterator
from dataclasses import fields, replace

from strbench.errors import UsageError
from strbench.results.codec import encode
from strbench.results.plan import Runtime
from strbench.results.run import Resumption, Run

# A scheduler may give a job another node of the same kind, and a restart may bring a new kernel.
_KIND_OF_MACHINE = (
    *("architecture", "system", "core_type", "caches", "emulation"),
    *("governor", "turbo", "smt"),
)


def continued(earlier: Run, now: Run) -> Run:
    """`now` is the run that the same command would start. Raises UsageError if they differ."""
    for changes in (_build_changes, _machine_changes, _input_changes, _plan_changes):
        if found := list(changes(earlier, now)):
            raise UsageError(
                f"the run cannot be resumed: {'; '.join(found)}. `strbench report` still reports "
                "what it measured, and `strbench run --from` repeats it"
            )
    return replace(earlier, resumed=[*earlier.resumed, Resumption(now.started, now.machine)])


def _build_changes(earlier: Run, now: Run) -> Iterator[str]:
    # The ports are not in the worker, so only the source can vouch for them.
    checksums = ["worker_sha256", "tree_sha256"] if earlier.plan.runtimes else ["worker_sha256"]
    if any(getattr(earlier.source, name) != getattr(now.source, name) for name in checksums):
        commit = f" from that of commit {earlier.source.commit}" if earlier.source.commit else ""
        yield f"the build has changed{commit}"
    build = earlier.catalogue.build
    yield from _changes(build, now.catalogue.build, [field.name for field in fields(build)])


def _machine_changes(earlier: Run, now: Run) -> Iterator[str]:
    if not earlier.machine.has_cpu_of(now.machine):
        old, new = encode(earlier.machine.full_name), encode(now.machine.full_name)
        yield f"the machine's cpu was {old}, and is {new}"
    for change in _changes(earlier.machine, now.machine, list(_KIND_OF_MACHINE)):
        yield f"the machine's {change}"
    if earlier.catalogue.isas != now.catalogue.isas:
        yield "the machine has other ISAs"
    before, after = len(earlier.machine.allowed_cpus), len(now.machine.allowed_cpus)
    workloads = (earlier.catalogue.workload(group.workload) for group in earlier.plan.groups)
    if before != after and any(workload.threaded for workload in workloads):
        yield f"its threaded workloads had {before} of the machine's CPUs, and would have {after}"


def _input_changes(earlier: Run, now: Run) -> Iterator[str]:
    yield from (f"{file.file} has changed" for file in earlier.files if file not in now.files)
    for program in earlier.programs:
        if program not in now.programs:
            yield f"{program.file} now gives another recording"
    present = {runtime.name: runtime for runtime in now.plan.runtimes}
    for runtime in earlier.plan.runtimes:
        if (found := present.get(runtime.name)) != runtime:
            yield f"{runtime.name} was {_described(runtime)}, and is {_described(found)}"


def _plan_changes(earlier: Run, now: Run) -> Iterator[str]:
    if earlier.plan != now.plan:
        yield "its command now gives another plan"


def _changes(before: object, after: object, names: list[str]) -> Iterator[str]:
    for name in names:
        if (old := getattr(before, name)) != (new := getattr(after, name)):
            yield f"{name} was {encode(old)}, and is {encode(new)}"


def _described(runtime: Runtime | None) -> str:
    return runtime.description if runtime and not runtime.absent else "absent"
