from dataclasses import replace

import pytest
from scripted import MACHINE

from strbench.host import fitness
from strbench.results.run import Noise


@pytest.mark.parametrize(
    ("facts", "noise", "spread", "verdict"),
    [
        ({}, Noise(0.1, 0.0, 0.0), 0.01, "Fit to measure on."),
        ({"governor": "powersave"}, Noise(), 0.01, "would make it steadier."),
        ({"emulation": "QEMU TCG"}, Noise(), 0.01, "See: Emulation."),
        ({}, Noise(2.0, 0.5, 0.0), 0.01, "See: Other programs' CPU use."),
        ({}, Noise(0.1, 0.01, 0.0, False, 0.9), 0.01, "See: Their use of the pinned core."),
        ({}, Noise(0.1, 0.0, 0.001, False, 0.0, 0.1), 0.01, "See: Taken by the hypervisor."),
        ({"cpu_quota": 0.5}, Noise(), 0.01, "See: CPU quota."),
        ({}, Noise(), 0.2, "See: Identical code varies by."),
    ],
)
def test_the_verdict_follows_the_facts(facts, noise, spread, verdict):
    checks = fitness.check(replace(MACHINE, **facts), noise, 16 << 30, spread)
    assert fitness.verdict(checks).endswith(verdict)


@pytest.mark.parametrize(
    ("trial", "verdict"),
    [
        (fitness.Trial(0.9, 3.0, 1.0, False), "Fit to measure on."),
        (fitness.Trial(0.1, 3.0, 1.0, False), "See: Slices on a quiet core."),
        (fitness.Trial(0.9, 3.0, 0.95, True), "See: Controls over their baselines."),
    ],
)
def test_a_shared_core_is_told_from_a_biased_control(trial, verdict):
    assert fitness.verdict(fitness.check(MACHINE, Noise(), 16 << 30, 0.01, trial)).endswith(verdict)
