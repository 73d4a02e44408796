"""Tells a machine's cores apart: which is the fastest, and what each is called."""

import tempfile
from pathlib import Path

from strbench.host import system
from strbench.host.system import read_fact

CPU_FOLDER = "sys/devices/system/cpu"
# Cores this near the fastest are of one design, and differ only in their binning.
_ONE_DESIGN = 0.9
# What names a design in /proc/cpuinfo, on x86 and on Arm.
_MODEL_KEYS = {
    "cpu family": "family",
    "model": "model",
    "CPU implementer": "implementer",
    "CPU part": "part",
}


class Cores:
    """As the files in `root`'s proc and sys describe them."""

    def __init__(self, root: Path) -> None:
        self._root = root
        blocks = map(system.parse_table, (read_fact(root / "proc/cpuinfo") or "").split("\n\n"))
        self._info = {int(b["processor"]): b for b in blocks if b.get("processor", "").isdigit()}
        self._speeds = self._read_speeds()
        self._slow = self._find_slow()

    def fastest(self, allowed: list[int]) -> int | None:
        """The last of the fastest kind, since the first CPU takes most interrupts."""

        def rank(cpu: int) -> tuple[bool, int, int]:
            return cpu not in self._slow, self._speeds.get(cpu, 0), cpu

        return max(allowed, key=rank, default=None)

    def info(self, cpu: int | None) -> dict[str, str]:
        return {} if cpu is None else self._info.get(cpu, {})

    def kind(self, cpu: int | None) -> str | None:
        """None unless the machine has more than one."""
        if cpu is None or not self._slow:
            return None
        return "efficiency" if cpu in self._slow else "performance"

    def model(self, cpu: int | None) -> str | None:
        info = self.info(cpu)
        numbers = [f"{word} {info[key]}" for key, word in _MODEL_KEYS.items() if key in info]
        return ", ".join(numbers) or None

    def name(self, cpu: int | None) -> str | None:
        info = self.info(cpu)
        return (
            _named(info.get("model name"))
            or _named(_arm_name(info) if "CPU part" in info else _lscpu_name())
            or _named(system.ask("sysctl", "-n", "machdep.cpu.brand_string"))
        )

    def _read_speeds(self) -> dict[int, int]:
        """By the first measure in which the online cores differ."""
        folder = self._root / CPU_FOLDER
        for measure in ("cpu_capacity", "cpufreq/cpuinfo_max_freq"):
            found = {cpu: read_fact(folder / f"cpu{cpu}" / measure) for cpu in self._info}
            speeds = {cpu: int(text) for cpu, text in found.items() if text and text.isdigit()}
            if len(set(speeds.values())) > 1:
                return speeds
        return {}

    def _find_slow(self) -> set[int]:
        # An Intel E-core can be clocked as high as a P-core, but has its own kind of counters.
        lists = (self._root / f"sys/devices/{kind}/cpus" for kind in ("cpu_atom", "cpu_lowpower"))
        if listed := {cpu for path in lists for cpu in _cpu_list(read_fact(path) or "")}:
            return listed
        fast = _ONE_DESIGN * max(self._speeds.values(), default=0)
        return {cpu for cpu, speed in self._speeds.items() if speed < fast}


def _lscpu_name(*options: str) -> str | None:
    return system.parse_table(system.ask("lscpu", *options) or "").get("Model name")


def _arm_name(info: dict[str, str]) -> str | None:
    """The kernel gives only part numbers, which lscpu knows by name.

    Its summary does not say which core has which name, so it is shown a machine of this one.
    """
    lines = [f"{key}\t: {value}\n" for key, value in (info | {"processor": "0"}).items()]
    with tempfile.TemporaryDirectory() as root:
        cpus = Path(root, CPU_FOLDER)
        cpus.mkdir(parents=True)
        for name in ("possible", "present", "online"):
            (cpus / name).write_text("0\n")
        Path(root, "proc").mkdir()
        Path(root, "proc/cpuinfo").write_text("".join(lines))
        return _lscpu_name(f"--sysroot={root}")


def _named(text: str | None) -> str | None:
    """None for what stands in place of a name."""
    name = " ".join((text or "").split())
    return None if name.lower() in ("", "-", "unknown") else name


def _cpu_list(text: str) -> list[int]:
    """From the kernel's form: 0-3,8."""
    spans = (part.split("-") for part in text.split(",") if part)
    return [cpu for span in spans for cpu in range(int(span[0]), int(span[-1]) + 1)]
