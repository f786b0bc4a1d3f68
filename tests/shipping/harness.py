"""Processes that end with their test, and the check that a server is whole."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import httpx
import yaml

ROOT = Path(__file__).resolve().parents[2]
SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text())
# Limits on waiting only keep a failure from hanging.
PATIENCE = 60
# The settings of whoever runs the tests must not reach a server.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("KNIGHTWALK_", "OTEL_", "PORT", "RUST_LOG"))
}


def output(*command, cwd=ROOT):
    """Runs a command that must succeed, and returns its standard output."""
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}"
    return done.stdout


def free_ports(count):
    listeners = [socket.create_server(("", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def eventually(what, holds):
    limit = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < limit, f"gave up waiting for {what}"
        time.sleep(0.05)


def client(port):
    return httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)


def metric(http, name):
    """The value of the one sample called `knightwalk_` and then `name`, labels included."""
    [value] = re.findall(rf"^knightwalk_{re.escape(name)} (\S+)$", http.get("/metrics").text, re.MULTILINE)
    return float(value)


def with_files(replacements):
    """The start of a command that sees other files at these paths, in a mount namespace of its own.

    In a path, `$$` is the process id that the command will have.
    """
    mounts = "".join(f'mount --bind "{file}" "{path}" && ' for path, file in replacements.items())
    return ["unshare", "--mount", "sh", "-c", mounts + 'exec "$@"', "sh"]


@contextmanager
def listening(port, *command, cwd=ROOT, log=subprocess.DEVNULL):
    """Runs a command from the moment that it listens on `port` to the end of the block."""
    process = subprocess.Popen(command, cwd=cwd, env=ENVIRONMENT, stdout=log)

    def listens():
        assert process.poll() is None, f"{command} exited before it listened"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(f"port {port}", listens)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()


def assert_serves_everything(port):
    """Asks for every route of the spec, and for each page with all that it links to."""
    with client(port) as http:
        for path, operations in SPEC["paths"].items():
            if "post" in operations:
                example = operations["post"]["requestBody"]["content"]["application/json"]["example"]
                http.post(path, json=example).raise_for_status()
            else:
                http.get(path).raise_for_status()
        assert http.get("/dialer?n=52&exact=true").json()["exact"] == "18734628882832424960"
        assert http.get("/probability?n=3&k=2&row=0&column=0").json()["probability"] == 0.0625

        for path in ["/", "/docs"]:
            page = http.get(path, headers={"Accept": "text/html"}).raise_for_status()
            assert page.headers["Content-Type"].startswith("text/html")
            links = re.findall(r'(?:src|href)="([^":#]+)"', page.text)
            assert any(".js" in link for link in links)
            for link in links:
                assert http.get(urljoin(path, link)).raise_for_status().content
