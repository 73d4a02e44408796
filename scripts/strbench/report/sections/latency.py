"""Histograms, for the groups whose cells recorded the latency of each operation."""

from strbench.analysis.groups import Analysis
from strbench.report.charts.histograms import Distribution, HistogramChart
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import TIME
from strbench.report.document import Block, Figure
from strbench.results.catalogue import Workload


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
            if {"p50_ns", "p99_ns"} <= cell.metrics.keys()
        ]
        if rows:
            chart = HistogramChart(f"{group.name}: latencies", scale, rows)
            blocks.append(Figure(f"{workload.name}-latencies-{number}", chart, caption))
    return blocks
