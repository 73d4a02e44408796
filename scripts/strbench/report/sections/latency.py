"""Histograms, for the groups whose cells recorded the latency of each operation."""

from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.report.charts.histograms import Distribution, HistogramChart
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import TIME, TIMES
from strbench.report.document import Block, Figure
from strbench.report.markup import code, listing
from strbench.results.catalogue import Workload

PERCENTILES = ("p50_ns", "p99_ns")


def tail_answer(group: GroupFigures) -> str:
    """Empty unless the group has latencies."""
    tails = {
        cell.impl: cell.metrics["p99_ns"] / cell.metrics["p50_ns"]
        for cell in group.contenders.values()
        if all(cell.metrics.get(name) for name in PERCENTILES)
    }
    if len(tails) < 2:
        return ""
    ranked = sorted(tails, key=lambda impl: -tails[impl])
    roles = {group.baseline.impl: " (the baseline)"}
    roles |= {ranked[0]: " (the most)", ranked[-1]: " (the least)"}
    parts = [
        f"{TIMES.brief(Interval(tails[impl], None, None))} for {code(impl)}{roles[impl]}"
        for impl in ranked
        if impl in roles
    ]
    return f"The ratio of the 99th percentile of latency to the median is {listing(parts)}."


def latency_blocks(analysis: Analysis, workload: Workload) -> list[Block]:
    blocks: list[Block] = []
    scale = Scale(f"latency of one {workload.unit}", TIME)
    caption = (
        "The solid line is the median and the dotted one the 99th percentile. Heights are "
        f"logarithms of counts, so that rare slow cases show. Each {workload.unit} counts at its "
        "median over a few iterations in one process, so the tail is the input's and not the "
        "machine's, and there is no interval."
    )
    for number, group in enumerate(analysis.groups_of(workload), 1):
        rows = [
            Distribution(
                style_of(analysis.run.catalogue, cell.impl),
                cell.latencies,
                cell.metrics["p50_ns"],
                cell.metrics["p99_ns"],
            )
            for cell in group.contenders.values()
            if cell.latencies and any(cell.latencies.counts)
            if set(PERCENTILES) <= cell.metrics.keys()
        ]
        if rows:
            chart = HistogramChart(f"{group.name}: latencies", scale, rows)
            blocks.append(Figure(f"{workload.name}-latencies-{number}", chart, caption))
    return blocks
