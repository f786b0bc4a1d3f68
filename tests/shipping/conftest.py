import json

import pytest

from harness import free_ports, listening, output


@pytest.fixture(scope="session")
def binary():
    messages = output("cargo", "build", "--locked", "--message-format=json-render-diagnostics")
    artifacts = (json.loads(line).get("executable") for line in messages.splitlines())
    return next(filter(None, artifacts))


@pytest.fixture
def port():
    return free_ports(1)[0]


@pytest.fixture
def url(binary, port):
    """The address of a running server."""
    with listening(port, binary, f"--port={port}"):
        yield f"http://127.0.0.1:{port}"
