import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def ssh_config(tmp_path_factory):
    """A client configuration under which every host is an sshd of our own on 127.0.0.1."""
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (sshd and shutil.which("parallel")):
        pytest.skip("needs OpenSSH's server and GNU parallel")
    folder = tmp_path_factory.mktemp("sshd")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "server").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/user.pub\nPasswordAuthentication no\nPermitUserRC no\n"
        # A home without start-up files.
        f"SetEnv HOME={folder}\n"
    )
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "client").write_text(
        f"HostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nIdentityFile {folder}/user\n"
        f"IdentitiesOnly yes\nIdentityAgent none\nUserKnownHostsFile {folder}/known\n"
        "KexAlgorithms curve25519-sha256\n"
    )
    if os.geteuid() == 0 and sys.platform == "linux":
        Path("/run/sshd").mkdir(exist_ok=True)
    log = folder / "log"
    log.touch()
    with subprocess.Popen([sshd, "-D", "-f", folder / "server", "-E", log]) as server:
        while "listening" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.02)
        yield folder / "client"
        server.terminate()
