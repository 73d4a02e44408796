"""What is sent to a host: the source, the user's files, and a script that runs `make bench`.

A user's text passes a shell, then make, then make's shell. It is quoted for each of them here.
"""

import shlex
from pathlib import Path

from strbench.archive.packing import Member, Tree, pack, tree_sha256, unpack
from strbench.archive.snapshot import TOP_FOLDER, snapshot_of
from strbench.errors import UsageError
from strbench.fleet.hosts import Host
from strbench.fleet.order import Order
from strbench.report.document import PAGE_FILE

SCRIPT_FILE = "bench.sh"

# Standard input closes when the connection does. A run that went on then would disturb the retry.
# sshd makes this shell the leader of a process group, so -$$ names the run and nothing else.
_SCRIPT = """\
cd "$(dirname "$0")" || exit
[ ! -f {result}/{page} ] || exit 0
rm -rf {result}
unset MAKEFLAGS PYTHONPATH STRBENCH_WORKER
exec 3<&0
(read -r _ <&3; kill -s TERM -- -$$) >/dev/null 2>&1 &
{make} </dev/null
status=$?
kill $!
exit $status
"""


def read_source(worker: Path) -> Tree:
    snapshot = snapshot_of(worker)
    if not snapshot.is_file():
        raise UsageError(f"there is no source to send: {snapshot} is missing. Run `make build`")
    source = unpack(snapshot)
    if any(name.startswith("outside/") for name in source):
        raise UsageError("this build has another project's contenders, which `make bench` lacks")
    return source


def make_command(host: Host, order: Order) -> list[str]:
    label = [f"--label={host.label}"] if host.label else []
    variables = host.variables | {
        "PROFILE": order.profile,
        "OUT": f"../{result_folder(order)}",
        "ARGS": shlex.join([*order.arguments, *label]),
    }
    settings = (f"{name}={value.replace('$', '$$')}" for name, value in variables.items())
    return ["make", "-C", TOP_FOLDER, "bench", *settings]


def work_folder(source: Tree, host: Host) -> str:
    """A retry keeps the build, unless what it was built from has changed."""
    settings = Member(repr(sorted(host.variables.items())).encode())
    return f"work-{tree_sha256({**source, '': settings})[:12]}"


def result_folder(order: Order) -> str:
    """A retry fetches a finished run, unless another is wanted now."""
    return f"result-{order.checksum[:12]}"


def pack_parcel(source: Tree, host: Host, order: Order) -> bytes:
    make = shlex.join(make_command(host, order))
    script = _SCRIPT.format(result=result_folder(order), page=PAGE_FILE, make=make)
    tree = {f"{TOP_FOLDER}/{name}": member for name, member in source.items()} | order.files
    tree[SCRIPT_FILE] = Member(script.encode(errors="surrogateescape"))
    return pack(tree, work_folder(source, host))
