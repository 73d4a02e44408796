"""A fleet's folder. Only its logs name a host."""

import contextlib
import hashlib
import os
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from strbench.errors import UsageError
from strbench.fleet.hosts import Host
from strbench.fleet.order import Order
from strbench.host import system
from strbench.report.document import slug

_STATE_FILE = "fleet.txt"
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class FleetFolder:
    path: Path
    # Keeps two fleets apart on a host.
    token: str

    def key(self, host: Host) -> str:
        """Stays the same when other lines of the hosts file change, or this line's variables."""
        return hashlib.sha256(f"{self.token} {host.login} {host.label}".encode()).hexdigest()[:8]

    def run_of(self, host: Host) -> Path:
        """It exists only once a whole run has been fetched."""
        return self.path / "runs" / self._name(host)

    def partial_run_of(self, host: Host) -> Path:
        return self.path / "partial" / self._name(host)

    def log_of(self, host: Host) -> Path:
        return self.path / "logs" / f"{self._name(host)}.log"

    @property
    def comparison(self) -> Path:
        return self.path / "comparison"

    def _name(self, host: Host) -> str:
        return f"{slug(host.label)[:_LONGEST_LABEL] or 'machine'}-{self.key(host)}"


@contextlib.contextmanager
def claim_fleet_folder(path: Path, order: Order) -> Iterator[FleetFolder]:
    """Holds a new or empty folder, or that of an earlier attempt at the same order."""
    path.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if not system.try_lock(descriptor):
            raise UsageError(f"another fleet is writing to {path}")
        state = path / _STATE_FILE
        token, checksum = secrets.token_hex(16), order.checksum
        if state.is_file():
            token, _, checksum = state.read_text(errors="replace").strip().partition(" ")
        elif any(path.iterdir()):
            raise UsageError(f"{path} is not empty, and is no fleet's folder")
        if checksum != order.checksum and any(path.glob("runs/*")):
            raise UsageError(
                f"{path} holds runs with other options or files. Give the same ones to retry "
                "its hosts, or another --out"
            )
        state.write_text(f"{token} {order.checksum}\n")
        yield FleetFolder(path, token)
    finally:
        os.close(descriptor)
