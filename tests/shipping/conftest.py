import ctypes
import json
from pathlib import Path

import pytest

from harness import free_ports, listening, output

CLONE_NEWNET = 0x40000000


def is_program(message):
    return message["reason"] == "compiler-artifact" and message["target"]["kind"] == ["bin"]


@pytest.fixture(scope="session")
def binary():
    """The binary that `cargo test` builds. `cargo build` would compile it again, with other features."""
    flags = ["--locked", "--no-run", "--test=api", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, output("cargo", "test", *flags).splitlines())
    return next(message["executable"] for message in messages if is_program(message))


@pytest.fixture
def port():
    return free_ports(1)[0]


@pytest.fixture
def url(binary, port):
    """The address of a running server."""
    with listening(port, binary, f"--port={port}"):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def own_network():
    """Moves the test, and all that it starts, into a network namespace. This needs root.

    Its loopback has Ethernet's packet size. The usual 64 KiB hides faults that a real network shows.
    """
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as original:
        assert libc.unshare(CLONE_NEWNET) == 0, "a network namespace needs root"
        try:
            output("ip", "link", "set", "lo", "up", "mtu", "1500")
            yield
        finally:
            assert libc.setns(original.fileno(), CLONE_NEWNET) == 0
