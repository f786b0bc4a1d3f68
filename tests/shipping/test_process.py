"""What only a privileged test can set up: process 1, as in a container, and 9,000 descriptors."""

import os
import re
import resource
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness import PATIENCE, client, listening, output


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_as_process_1_it_exits_cleanly_on_a_signal(binary, port, stop):
    # The kernel drops any signal that process 1 has no handler for.
    unshare = ["unshare", "--pid", "--kill-child", *(["--map-root-user"] if os.geteuid() else [])]
    with listening(port, *unshare, binary, f"--port={port}") as parent, client(port) as http:
        child = int(output("pgrep", f"--parent={parent.pid}"))
        assert f"NSpid:\t{child}\t1\n" in Path(f"/proc/{child}/status").read_text()
        assert http.get("/dialer?n=2").json()["count"] == 20
        os.kill(child, stop)
        assert parent.wait(PATIENCE) == 0


def test_idle_connections_give_way_past_the_limit_on_connections(binary, port):
    # The server inherits this, so that its own limit of 8,192 comes first.
    resource.setrlimit(resource.RLIMIT_NOFILE, (9000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with listening(port, binary, f"--port={port}", "--client-timeout=1h"), ExitStack() as idle:
        for _ in range(8300):
            idle.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        with client(port) as http:
            metrics = http.get("/metrics").raise_for_status().text
        assert int(re.search(r"^knightwalk_connections (\d+)", metrics, re.MULTILINE)[1]) <= 8192
