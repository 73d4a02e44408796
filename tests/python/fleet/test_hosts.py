import pytest

from strbench.errors import UsageError
from strbench.fleet.hosts import Host, read_hosts, select_hosts


@pytest.fixture
def read(tmp_path):
    def read_content(content):
        path = tmp_path / "hosts"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_hosts(path)

    return read_content


@pytest.mark.parametrize(
    ("line", "host"),
    [
        ("me@box", Host(["ssh"], "me@box", "", {})),
        ("8/box:2222  # it's old", Host(["ssh", "-p", "2222"], "box", "", {})),
        ("ssh://me@[::1]:22", Host(["ssh", "-p", "22"], "me@::1", "", {})),
        ("fe80::1%eth0", Host(["ssh"], "fe80::1%eth0", "", {})),
        (": label=C#", Host([], ":", "C#", {})),
        (
            "ssh -o User=me box DEPS=conda label='Zen 5 #2' CMAKE_ARGS='-DA=x;y -DB=1'",
            Host(
                ["ssh", "-o", "User=me"],
                "box",
                "Zen 5 #2",
                {"DEPS": "conda", "CMAKE_ARGS": "'-DA=x;y' -DB=1"},
            ),
        ),
    ],
)
def test_a_line(read, line, host):
    assert read(line) == [host]


def test_a_file_as_windows_saves_it(read):
    assert read("\ufeff# Hosts\r\n\r\n one\t\r\ntwo\xa0label=é\r\n") == read("one\ntwo label=é")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# none\n", "lists no host"),
        ("box\nbox", "line 2: this host is there twice"),
        ("one two", "one host on a line"),
        ("one,two", "not of the form"),
        ("-oProxyCommand=x", "not of the form"),
        ("box;true", "not of the form"),
        ("$(true)", "not of the form"),
        ("box label='open", "closing quotation"),
        ("box OUT=x", "sets none of"),
        ("box JOBS='1;true'", "no value for JOBS"),
        ("box".encode("utf-16"), "not UTF-8"),
        pytest.param("x" * 2**21, "limit of 1 MiB", id="huge"),
    ],
)
def test_a_bad_file(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_hosts_are_chosen_by_name_or_label(read):
    hosts = read("me@one\ntwo label=arm\nthree")
    assert select_hosts(hosts, ["arm", "one"]) == hosts[:2]
    with pytest.raises(UsageError, match="Nearest: three"):
        select_hosts(hosts, ["tree"])
