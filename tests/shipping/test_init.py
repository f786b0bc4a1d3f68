"""Runs the server as process 1, as a container does. It needs root, or user namespaces."""

import os
import signal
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
