"""summary.csv."""

import csv
import io

import pytest
from simulation import Timeout, Truth, analyse

from strbench.analysis.summary import summary_csv


def rows_of(*truths, **settings):
    text = summary_csv(analyse(*truths, **settings))
    return {row["impl"]: row for row in csv.DictReader(io.StringIO(text))}


def test_the_columns():
    assert summary_csv(analyse(Truth("w", {"std": 1}))).splitlines()[0] == (
        "workload,params,impl,isa,status,unit,ns,ns_low,ns_high,baseline,ratio,ratio_low,"
        "ratio_high,verdict,allocations,allocated_bytes,peak_bytes,retained_bytes,metrics,digest,"
        "note,cycles,cycles_low,cycles_high,clock_ghz,core,processes,quiet_processes,busy_ratio,"
        "busy_ratio_low,busy_ratio_high,fast_mode_cycles,slow_mode_cycles,"
        "region_ns,region_ns_low,region_ns_high,net_ns,net_ns_low,net_ns_high"
    )


def test_flows_are_for_one_operation_and_levels_are_not():
    counts = {
        "allocations": 25,
        "allocated_bytes": 4000,
        "peak_bytes": 123456789,
        "retained_bytes": 0,
        "metrics": {"z": 12345678.0, "a": 0.0000125},
    }
    rows = rows_of(Truth("w text=cjk size=4", {"std": 100, "a": 50}, {"a": counts}))
    assert list(rows) == ["std", "a", "control"]
    row = rows["a"]
    assert float(row["ns_low"]) < float(row["ns"]) < float(row["ns_high"])
    assert float(row["ns"]) == pytest.approx(50, rel=0.03)
    assert float(row["ratio"]) == pytest.approx(0.5, rel=0.02)
    expected = {
        "params": "size=4 text=cjk",
        "baseline": "std",
        "verdict": "faster",
        "allocations": "2.5",
        "allocated_bytes": "400",
        "peak_bytes": "123456789",
        "retained_bytes": "0",
        "metrics": "a=0.0000125 z=12345678",
        "digest": "0000abcd",
        "note": "",
    }
    assert {key: row[key] for key in expected} == expected
    assert [rows["std"][key] for key in ("ratio", "verdict", "allocations")] == ["1", "same", ""]


def test_a_missing_number_is_empty_and_a_timeout_keeps_its_bound():
    cells = {
        "std": 100,
        "late": Timeout(5000),
        "stuck": Timeout(None),
        "a": "failed",
        "b": "skipped",
    }
    rows = rows_of(Truth("w", cells))
    figures = ("ns", "ns_low", "ns_high", "ratio", "ratio_low", "ratio_high", "verdict")
    for impl, status in (("stuck", "timeout"), ("a", "failed"), ("b", "skipped")):
        assert rows[impl]["status"] == status
        assert rows[impl]["note"]
        assert not any(rows[impl][key] for key in figures)
    assert [key for key in figures if rows["late"][key]] == ["ns_low", "ratio_low", "verdict"]
    assert rows["late"]["ns_low"] == "5000"
    assert 47 < float(rows["late"]["ratio_low"]) < 51


def test_a_baseline_that_times_out_bounds_the_ratio_from_above():
    row = rows_of(Truth("w", {"std": Timeout(5000), "a": 50}))["a"]
    assert (row["ratio"], row["ratio_low"], row["verdict"]) == ("", "", "faster")
    assert float(row["ratio_high"]) == pytest.approx(0.01, rel=0.05)


def test_one_process_gives_no_interval():
    row = rows_of(Truth("w", {"std": 100, "a": 10}), sweeps=1)["a"]
    assert (row["ns_low"], row["ratio_high"], row["verdict"]) == ("", "", "undecided")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_text_never_becomes_a_formula(text):
    assert rows_of(Truth("w", {"std": 1}, note=text))["std"]["note"].startswith("'")


def test_commas_and_quotes_survive():
    assert rows_of(Truth('w text=a,"é"', {"std": 1}))["std"]["params"] == 'text=a,"é"'


@pytest.mark.parametrize(
    ("truth", "settings", "note"),
    [
        ({"threads": 4}, {}, "more threads (4) than cores (2)"),
        ({"threads": 2}, {}, ""),
        ({"control_bias": 1.3}, {}, "the control was called slower"),
        ({}, {"profile": "smoke"}, "not citable: smoke run"),
        ({}, {"stop_after": 5}, "not citable: partial run"),
        ({}, {"emulation": "qemu"}, "not citable: emulated CPU"),
    ],
)
def test_caveats_reach_every_row(truth, settings, note):
    rows = rows_of(Truth("w", {"std": 1, "a": 2}, **truth), **settings)
    assert {row["note"] for row in rows.values()} == {note}
