import json

import pytest

from harness import free_ports, listening, output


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
