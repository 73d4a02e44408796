"""The settings of the timing protocol. Which groups a profile runs is up to each workload."""

from dataclasses import replace

from strbench.results.plan import Profile

_MS = 1_000_000

_DEFAULT = Profile(
    name="default",
    citable=True,
    sweeps=10,
    rounds=5,
    # Short enough that neighbours in a round see the same machine.
    slice_ns=2 * _MS,
    limit_seconds=0.5,
    one_round_above_ns=20 * _MS,
    few_sweeps_above_ns=200 * _MS,
    few_sweeps=5,
)

PROFILES = {
    profile.name: profile
    for profile in (
        # Two processes are the fewest that give an interval.
        replace(_DEFAULT, name="smoke", citable=False, sweeps=2, rounds=3, slice_ns=_MS),
        _DEFAULT,
        replace(_DEFAULT, name="paper", sweeps=30, limit_seconds=30.0),
    )
}
