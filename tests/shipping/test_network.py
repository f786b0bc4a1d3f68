"""The server beside a slow resolver, a slow link, and IPv6 or none, in network namespaces of its own."""

import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from harness import client, eventually, listening, metric, output, with_files

pytestmark = pytest.mark.usefixtures("own_network")

PORT, REDIS_PORT = 8080, 6379
REDIS = ["redis-server", "--bind", "127.0.0.1", "--port", str(REDIS_PORT), "--save", ""]


@contextmanager
def resolver(delay):
    """A DNS server that gives 127.0.0.1 after `delay` seconds, or never. It yields the queries so far."""
    queries, done = [], threading.Event()

    def answer(query, caller):
        asks_for_ipv4 = query[-4:-2] == b"\0\1"
        header = query[:2] + b"\x81\x80\0\1" + bytes([0, asks_for_ipv4, 0, 0, 0, 0])
        record = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton("127.0.0.1")
        if not done.wait(delay):
            server.sendto(header + query[12:] + record * asks_for_ipv4, caller)

    def serve():
        while not done.is_set():
            with suppress(TimeoutError):
                query, caller = server.recvfrom(512)
                queries.append(query)
                threading.Thread(target=answer, args=(query, caller)).start()

    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 53))
        server.settimeout(0.1)
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield queries
        finally:
            done.set()
            thread.join()


@pytest.fixture
def with_redis_by_name(binary, tmp_path):
    (tmp_path / "resolv.conf").write_text("nameserver 127.0.0.1\noptions timeout:30\n")
    files = with_files({"/etc/resolv.conf": tmp_path / "resolv.conf"})
    return [*files, binary, f"--port={PORT}", "--workers=1", f"--redis-url=redis://cache.test:{REDIS_PORT}"]


def test_a_silent_resolver_holds_one_look_up_and_no_solve(with_redis_by_name):
    with resolver(delay=None) as queries, listening(PORT, *with_redis_by_name), client(PORT) as http:
        eventually("a look-up", lambda: queries)
        # This is long enough for two more attempts to connect, if the first were given up.
        time.sleep(5)
        assert len(queries) <= 2, "one look-up asks for IPv4 and IPv6"
        assert http.get("/dialer?n=5").json()["count"] == 240


def test_a_slow_resolver_still_leads_to_redis(with_redis_by_name, tmp_path):
    with (
        resolver(delay=1.2),
        listening(REDIS_PORT, *REDIS, cwd=tmp_path),
        listening(PORT, *with_redis_by_name),
        client(PORT) as http,
    ):
        eventually("Redis", lambda: metric(http, "redis_up"))


def test_a_large_entry_crosses_a_slow_link_and_keeps_the_connection(binary, tmp_path):
    shaper = ["tbf", "rate", "500mbit", "burst", "128kb", "latency", "50ms"]
    output("tc", "qdisc", "add", "dev", "lo", "root", *shaper)
    server = [binary, f"--port={PORT}", "--cache-mb=0", f"--redis-url=redis://127.0.0.1:{REDIS_PORT}"]
    path, log = "/dialer/numbers?n=400&limit=10000", tmp_path / "log"
    with (
        log.open("w") as file,
        listening(REDIS_PORT, *REDIS, cwd=tmp_path),
        listening(PORT, *server, log=file),
        client(PORT) as http,
    ):
        eventually("Redis", lambda: metric(http, "redis_up"))
        solved = http.get(path).content
        assert len(solved) > 4_000_000

        def is_a_hit():
            response = http.get(path)
            assert response.content == solved
            return response.headers["X-Cache"] == "hit"

        # On a busy machine a read may time out, which is a miss.
        eventually("a hit", is_a_hit)
        assert "WARN" not in log.read_text()


def assert_serves(binary, hosts, *prefix):
    """Starts a server on `::`, as the image does, and asks it at each of the `hosts`."""
    flags = ["--host=::", f"--port={PORT}"]
    with listening(PORT, *prefix, binary, *flags):
        for host in hosts:
            httpx.get(f"http://{host}:{PORT}/healthz", trust_env=False).raise_for_status()
        output(binary, "healthcheck", *flags)


def test_every_address_means_ipv4_and_ipv6_whatever_the_system_prefers(binary):
    output("sysctl", "net.ipv6.bindv6only=1")
    assert_serves(binary, ["127.0.0.1", "[::1]"])


def test_every_address_means_ipv4_where_ipv6_is_turned_off(binary):
    output("sysctl", "net.ipv6.conf.all.disable_ipv6=1")
    assert_serves(binary, ["127.0.0.1"])


def test_every_address_means_ipv4_where_the_kernel_has_no_ipv6(binary, tmp_path):
    stand_in = """
        #include <errno.h>
        #include <sys/socket.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        int socket(int family, int type, int protocol) {
            errno = EAFNOSUPPORT;
            return family == AF_INET6 ? -1 : syscall(SYS_socket, family, type, protocol);
        }
    """
    library = tmp_path / "no_ipv6.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-o", library, "-"], input=stand_in.encode(), check=True)
    assert_serves(binary, ["127.0.0.1"], "env", f"LD_PRELOAD={library}")
