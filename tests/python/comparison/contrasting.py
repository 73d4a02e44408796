"""Comparisons of simulated runs."""

from simulation import Simulation, Truth

from strbench.comparison.contrast import Comparison
from strbench.comparison.sides import Side
from strbench.results.catalogue import Isa

X86 = (Isa("avx512", "AVX3", 64), Isa("avx2", "AVX2", 32), Isa("sse4", "SSE4", 16))
ARM = (Isa("sve", "SVE", 32), Isa("neon", "NEON", 16))
SCALAR = Isa("scalar", "", 1)


def side(name, truths, seeds, **settings):
    return Side(name, [Simulation(truths, seed=seed, **settings).analyse() for seed in seeds])


def compare(before, after, repeats=1, seed=0, **settings):
    seeds = range(100 * seed, 100 * seed + 2 * repeats)
    return Comparison(
        [
            side("before", before, seeds[:repeats], **settings),
            side("after", after, seeds[repeats:], **settings),
        ]
    )


def contrast_of(before, after, **settings):
    """Of one group, whose cells have these times on the two sides."""
    return compare([Truth("work", before)], [Truth("work", after)], **settings).contrasts[0]


def cell(contrast, impl, pairing="best"):
    (pair,) = (p for p in contrast.pairs.values() if (p.impl, p.match.pairing) == (impl, pairing))
    return pair


def machine(cpu, architecture, isas, ours, peers, **settings):
    """A run of one kernel. `ours` and each peer map ISAs to times."""
    cells = {
        f"{impl}@{isa}": time
        for impl, times in {"strbench": ours, **peers}.items()
        for isa, time in times.items()
    }
    truths = [Truth("kernel.count size=4096", cells, family="kernels")]
    return Simulation(truths, cpu=cpu, architecture=architecture, isas=(*isas, SCALAR), **settings)
