"""The settings of the timing protocol. Which groups a profile runs is up to each workload."""

from dataclasses import replace

from strbench.results.plan import Profile

_MS = 1_000_000

_DEFAULT = Profile(
    name="default",
    citable=True,
    sweeps=10,
    # A busy sibling hyperthread comes and goes within a millisecond. The median of many short
    # slices passes over that, where each of a few long ones would take its own share of it.
    rounds=24,
    all_rounds_ns=36 * _MS // 10,
    slice_ns=_MS // 10,
    limit_seconds=5.0,
    one_round_above_ns=20 * _MS,
    few_sweeps_above_ns=200 * _MS,
    few_sweeps=5,
)

PROFILES = {
    profile.name: profile
    for profile in (
        replace(_DEFAULT, name="smoke", citable=False, sweeps=4, rounds=9, few_rounds=2),
        _DEFAULT,
        replace(
            _DEFAULT, name="paper", sweeps=30, rounds=40, all_rounds_ns=6 * _MS, limit_seconds=30.0
        ),
    )
}
