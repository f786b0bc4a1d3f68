"""What only a privileged test can set up: process 1, limits on memory, and 9,000 descriptors."""

import os
import re
import resource
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness import PATIENCE, client, listening, output, with_files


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
    # The test needs this many. The server raises its own limit, so its bound of 8,192 comes first.
    resource.setrlimit(resource.RLIMIT_NOFILE, (9000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with listening(port, binary, f"--port={port}", "--client-timeout=1h"), ExitStack() as idle:
        for _ in range(8300):
            idle.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        with client(port) as http:
            metrics = http.get("/metrics").raise_for_status().text
        assert int(re.search(r"^knightwalk_connections (\d+)", metrics, re.MULTILINE)[1]) <= 8192


CGROUP_V1 = ("4:memory:/app", "cgroup cgroup rw,memory", "memory.limit_in_bytes", "memory.usage_in_bytes")
CGROUP_V2 = ("0::/app", "cgroup2 cgroup2 rw", "memory.max", "memory.current")


@pytest.mark.parametrize("version", [CGROUP_V1, CGROUP_V2], ids=["v1", "v2"])
def test_the_default_budgets_fit_the_limit_of_the_control_group(binary, port, tmp_path, version):
    """The group is a stand-in made of plain files, so that the machine's own groups are left alone."""
    membership, file_system, limit_file, usage_file = version
    root = tmp_path / "groups"
    for group, limit in [(root, 1 << 62), (root / "app", 256 << 20)]:
        group.mkdir()
        (group / limit_file).write_text(f"{limit}\n")
        (group / usage_file).write_text("0\n")
        (group / "memory.stat").write_text("anon 0\ntotal_rss 0\n")
    (tmp_path / "cgroup").write_text(f"{membership}\n")
    (tmp_path / "mountinfo").write_text(f"30 20 0:30 / {root} rw - {file_system}\n")

    files = with_files({f"/proc/$$/{name}": tmp_path / name for name in ["cgroup", "mountinfo"]})
    with listening(port, *files, binary, f"--port={port}"), client(port) as http:
        limits = http.get("/info").json()["limits"]
    assert (limits["solve_memory_bytes"] >> 20, limits["cache_bytes"] >> 20) == (113, 14)


def test_the_default_budgets_fit_a_small_machine_with_no_control_group(binary, port, tmp_path):
    (tmp_path / "meminfo").write_text("MemTotal: 524288 kB\nMemFree: 400000 kB\n")
    (tmp_path / "cgroup").write_text("")
    files = with_files({"/proc/meminfo": tmp_path / "meminfo", "/proc/$$/cgroup": tmp_path / "cgroup"})
    with listening(port, *files, binary, f"--port={port}"), client(port) as http:
        limits = http.get("/info").json()["limits"]
    assert (limits["solve_memory_bytes"] >> 20, limits["cache_bytes"] >> 20) == (227, 28)
