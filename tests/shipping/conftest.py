import json

import pytest

from harness import free_ports, output


@pytest.fixture(scope="session")
def binary():
    messages = output("cargo", "build", "--locked", "--message-format=json-render-diagnostics")
    artifacts = (json.loads(line).get("executable") for line in messages.splitlines())
    return next(filter(None, artifacts))


@pytest.fixture
def port():
    return free_ports(1)[0]
