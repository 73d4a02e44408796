"""What is recorded of a machine, from made-up system files."""

import shutil

import pytest

from strbench.host import system
from strbench.host.machine import describe_machine

CPUS = "sys/devices/system/cpu"
needs_lscpu = pytest.mark.skipif(not shutil.which("lscpu"), reason="lscpu is not installed")


def arm(part):
    return (
        "BogoMIPS\t: 2000.00\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\n"
        f"CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: {part}\nCPU revision\t: 1\n"
    )


def x86(name, family, model):
    return f"cpu family\t: {family}\nmodel\t\t: {model}\nmodel name\t: {name}\nflags\t\t: fpu\n"


def each_cpu(file, values):
    return {f"{CPUS}/cpu{cpu}/{file}": value for cpu, value in enumerate(values)}


@pytest.fixture
def describe(tmp_path, monkeypatch):
    def describe(architecture, cores, files=None, allowed=None, worker=None, emulator=""):
        made_up = {
            "proc/cpuinfo": "\n".join(f"processor\t: {n}\n{core}" for n, core in enumerate(cores)),
            "proc/sys/kernel/arch": architecture,
        }
        for name, text in (made_up | (files or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(system, "allowed_cpus", lambda: allowed or list(range(len(cores))))
        return describe_machine(worker or architecture, emulator, tmp_path)

    return describe


@needs_lscpu
def test_graviton(describe):
    cache = {"level": 2, "type": "Unified", "size": "1024K"}
    files = {f"{CPUS}/cpu3/cache/index2/{name}": value for name, value in cache.items()}
    machine = describe("aarch64", [arm("0xd40")] * 4, files | each_cpu("cpu_capacity", [1024] * 4))
    assert machine.full_name == "Neoverse-V1 (implementer 0x41, part 0xd40)"
    assert (machine.pinned_cpu, machine.core_type, machine.emulation) == (3, None, None)
    assert [(each.level, each.bytes) for each in machine.caches] == [(2, 1 << 20)]


@needs_lscpu
def test_a_part_that_lscpu_does_not_know_goes_by_its_numbers(describe):
    machine = describe("aarch64", [arm("0xfed")] * 2)
    assert machine.full_name == "aarch64 (implementer 0x41, part 0xfed)"


@needs_lscpu
@pytest.mark.parametrize(
    ("allowed", "expected"),
    [
        ([0, 1, 2, 3], (1, "Cortex-A76", "implementer 0x41, part 0xd0b", "performance")),
        ([2, 3], (3, "Cortex-A55", "implementer 0x41, part 0xd05", "efficiency")),
    ],
)
def test_a_mixed_arm_chip_is_described_by_the_pinned_core(describe, allowed, expected):
    cores = [arm("0xd0b")] * 2 + [arm("0xd05")] * 2
    machine = describe("aarch64", cores, each_cpu("cpu_capacity", [1024, 1024, 414, 414]), allowed)
    assert (machine.pinned_cpu, machine.cpu, machine.cpu_model, machine.core_type) == expected


@pytest.mark.parametrize(
    "clocks", [[], [4_000_000, 4_000_000, 3_800_000, 3_800_000], [3_700_000] * 2 + [3_800_000] * 2]
)
@pytest.mark.parametrize(
    ("allowed", "expected"),
    [([0, 1, 2, 3], (1, "performance")), ([2], (2, "efficiency")), ([3], (3, "efficiency"))],
)
def test_intel_s_e_cores_are_found_whatever_their_clocks(describe, clocks, allowed, expected):
    kinds = {"cpu_core": "0-1", "cpu_atom": "2", "cpu_lowpower": "3"}
    files = {f"sys/devices/{kind}/cpus": cpus for kind, cpus in kinds.items()}
    files |= each_cpu("cpufreq/cpuinfo_max_freq", clocks)
    machine = describe("x86_64", [x86("Intel(R) Core(TM) Ultra 7", 6, 197)] * 4, files, allowed)
    assert (machine.pinned_cpu, machine.core_type) == expected


def test_a_favoured_core_and_an_offline_one_make_no_second_kind(describe):
    files = each_cpu("cpufreq/cpuinfo_max_freq", [5_000_000, 4_800_000, 0])
    machine = describe("x86_64", [x86("Intel(R) Xeon(R)", 6, 85)] * 2, files)
    assert (machine.pinned_cpu, machine.core_type) == (0, None)


def test_two_designs_of_one_name_are_told_apart(describe):
    zen3, zen5 = (describe("x86_64", [x86("AMD EPYC", *model)]) for model in [(25, 1), (26, 2)])
    assert (zen3.cpu, zen3.full_name) == ("AMD EPYC", "AMD EPYC (family 25, model 1)")
    assert not zen3.has_cpu_of(zen5)


@pytest.mark.parametrize(
    "files",
    [
        {"proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": "150000 100000"},
        {
            "proc/self/cgroup": "0::/job/step",
            "sys/fs/cgroup/job/cpu.max": "150000 100000",
            "sys/fs/cgroup/job/step/cpu.max": "max 100000",
        },
        {
            "proc/self/cgroup": "4:cpu,cpuacct:/docker/1f",
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": 75000,
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": 50000,
        },
    ],
)
def test_a_container_s_quota(describe, files):
    assert describe("x86_64", [x86("AMD EPYC", 25, 1)] * 4, files).cpu_quota == 1.5


@pytest.mark.parametrize(
    ("host", "worker", "emulator", "expected"),
    [
        ("x86_64", "aarch64", "", "aarch64 on x86_64"),
        # The kernel is believed over uname, which an emulated Python gets from its emulator.
        ("aarch64", "x86_64", "", "x86_64 on aarch64"),
        ("x86_64", "x86_64", "qemu-x86_64", "qemu-x86_64 on x86_64"),
        ("aarch64", "arm64", "", None),
    ],
)
def test_emulation(describe, host, worker, emulator, expected):
    machine = describe(host, [x86("A CPU", 6, 1)], worker=worker, emulator=emulator)
    assert machine.emulation == expected
