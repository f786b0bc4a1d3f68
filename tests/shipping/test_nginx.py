"""Runs deploy/nginx.conf, with only its addresses changed, before two real replicas and a real Redis."""

import json
import re
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from signal import SIGKILL, SIGTERM

import pytest

from harness import PATIENCE, ROOT, assert_serves_everything, client, eventually, free_ports, listening

CALLERS = 8
# The answers that each stage of a restart must see.
ANSWERS = 200


class Cluster:
    def __init__(self, binary, folder, stack, flags):
        self.binary, self.stack, self.flags = binary, stack, flags
        self.port, self.redis, *self.replicas = free_ports(4)
        redis = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.redis), "--save", ""]
        stack.enter_context(listening(self.redis, *redis, cwd=folder))
        self.processes = [self.start(port) for port in self.replicas]

        config = (ROOT / "deploy/nginx.conf").read_text()
        ports = {"8081": self.port, "replica-1:8080": self.replicas[0], "replica-2:8080": self.replicas[1]}
        config, changes = re.subn("|".join(ports), lambda found: f"127.0.0.1:{ports[found[0]]}", config)
        assert changes == len(ports)
        (folder / "nginx.conf").write_text(config)
        self.errors = folder / "errors"
        nginx = ["nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf", "-g", f"error_log {self.errors};"]
        stack.enter_context(listening(self.port, *nginx))

    def start(self, port):
        flags = [f"--port={port}", f"--redis-url=redis://127.0.0.1:{self.redis}", *self.flags]
        return self.stack.enter_context(listening(port, self.binary, *flags))


@pytest.fixture
def flags():
    """More flags for the replicas. A test overrides this with a parameter."""
    return []


@pytest.fixture
def cluster(own_network, binary, flags):
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        # nginx's workers drop root, and must still reach their temporary files.
        Path(name).chmod(0o755)
        yield Cluster(binary, Path(name), stack, flags)


def await_answers(port):
    """Waits until the replica at `port` has answered some more of the callers."""

    def answered():
        sample = r'^knightwalk_http_requests\w*\{route="/dialer",status="200"\} (\d+)'
        return sum(map(int, re.findall(sample, http.get("/metrics").text, re.MULTILINE)))

    with client(port) as http:
        goal = answered() + ANSWERS
        eventually(f"answers from port {port}", lambda: answered() >= goal)


def keep_asking(port, done):
    """Asks by GET and by POST in turn, and returns what was not the right answer."""
    question = {"n": 5000, "method": "bottom_up"}
    failures, limit = [], time.monotonic() + 5 * PATIENCE
    with client(port) as http:
        http.headers["Cache-Control"] = "no-cache"
        while not done.is_set() and time.monotonic() < limit:
            for response in [http.get("/dialer", params=question), http.post("/dialer", json=question)]:
                if response.status_code != 200 or response.json()["count"] != 406880451:
                    failures.append((response.status_code, response.text))
    return failures


@pytest.mark.parametrize("signal", [SIGTERM, SIGKILL], ids=["stopped", "killed"])
def test_no_request_fails_while_a_replica_goes_and_comes_back(cluster, signal):
    going, staying = cluster.replicas
    done = threading.Event()
    with ThreadPoolExecutor(CALLERS) as pool:
        callers = [pool.submit(keep_asking, cluster.port, done) for _ in range(CALLERS)]
        try:
            await_answers(going)
            cluster.processes[0].send_signal(signal)
            cluster.processes[0].wait(PATIENCE)
            await_answers(staying)
            cluster.start(going)
            await_answers(going)
        finally:
            done.set()
    assert [failure for caller in callers for failure in caller.result()] == []


def test_every_route_and_page_passes_through(cluster):
    assert_serves_everything(cluster.port)


def test_the_longest_url_and_the_largest_bodies_pass_through(cluster):
    with client(cluster.port) as http:
        assert http.get("/dialer?n=2".ljust(16 << 10, "&")).json()["count"] == 20
        assert http.post("/dialer", content='{"n": 2}'.ljust(1 << 20)).json()["count"] == 20
        assert len(http.get("/dialer/numbers?n=500&limit=10000").json()["numbers"]) == 10000


@pytest.mark.parametrize("flags", [["--cors-origin=*"]])
def test_no_early_answer_is_lost_or_counts_against_a_replica(cluster):
    body = b" " * 1_000_000
    preflight = {"Origin": "https://a.example", "Access-Control-Request-Headers": "x" * 5000}
    requests = [
        ("POST", "/bacth", {}, 404),
        ("PUT", "/dialer", {}, 405),
        ("GET", "/healthz", {}, 200),
        ("POST", "/dialer?" + "&" * 20_000, {}, 414),
        ("POST", "/dialer", {"Content-Encoding": "gzip"}, 415),
        ("POST", "/dialer", {f"X-{index}": "1" for index in range(200)}, 431),
        ("OPTIONS", "/batch", preflight, 200),
    ]
    with client(cluster.port) as http:
        for method, path, headers, status in requests * 20:
            response = http.request(method, path, headers=headers, content=body)
            assert response.status_code == status, response.text
            assert http.post("/dialer", content="n=2").status_code == 200
    assert cluster.errors.read_text() == ""


@pytest.mark.parametrize("flags", [["--client-timeout=1s"]])
def test_a_caller_that_reads_slowly_gets_its_whole_answer(cluster):
    with socket.create_connection(("127.0.0.1", cluster.port), PATIENCE) as caller:
        caller.sendall(b"GET /dialer/sequence?exact&n=9000 HTTP/1.0\r\n\r\n")
        response = caller.makefile("rb")
        assert b" 200 " in response.readline()
        # About 15 MB are to come, and the replica waits for a reader for only a second.
        time.sleep(3)
        assert len(json.loads(response.read().split(b"\r\n\r\n")[1])["exact"]) == 9000
