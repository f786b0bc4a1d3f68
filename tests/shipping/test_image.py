"""Builds the real Dockerfile with buildah, and runs the image. It needs root, and no Docker engine."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pytest

from harness import ROOT, assert_serves_everything, listening, output

MOST_BYTES = 18_000_000
ISOLATION = "--isolation=chroot"


@pytest.fixture(scope="module")
def buildah():
    """The command, with a store of its own that the image's user can enter."""
    store = Path(tempfile.mkdtemp(prefix="knightwalk-image-"))
    store.chmod(0o755)
    yield ["buildah", "--storage-driver=vfs", f"--root={store}/images", f"--runroot={store}/run"]
    shutil.rmtree(store)


@pytest.fixture(scope="module")
def stand_in(buildah):
    """The flags that swap the builder's base for this machine's Debian, toolchain and crates."""
    run = partial(output, *buildah)
    container = run("from", "scratch").strip()
    root = Path(run("mount", container).strip())
    (root / "tmp").mkdir()
    for folder in ["bin", "lib", "lib64"]:
        (root / folder).symlink_to(f"usr/{folder}")
    settings = ["PATH=/rust/bin:/usr/bin", "CARGO_HOME=/cargo", "CARGO_NET_OFFLINE=true"]
    run("config", *(f"--env={setting}" for setting in settings), container)
    run("commit", "--quiet", "--rm", container, "localhost/stand-in")

    output("cargo", "fetch", "--locked")
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry"
    mounts = {
        "/usr": "/usr",
        "/etc/alternatives": "/etc/alternatives",
        "/rust": output("rustc", "--print=sysroot").strip(),
        "/cargo/registry/index": registry / "index",
        "/cargo/registry/cache": registry / "cache",
    }
    volumes = [f"--volume={outside}:{inside}:ro" for inside, outside in mounts.items()]
    return ["--build-arg=BUILDER=localhost/stand-in", "--pull-never", *volumes]


@pytest.fixture(scope="module")
def build_log(buildah, stand_in):
    # The OCI format has no place for a HEALTHCHECK.
    command = [*buildah, "build", ISOLATION, "--format=docker", "--tag=knightwalk", *stand_in, ROOT]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def config(buildah, build_log):
    return json.loads(output(*buildah, "inspect", "--type=image", "knightwalk"))["Docker"]["config"]


@pytest.fixture
def container(buildah, build_log):
    """Makes a new container of the image."""
    return lambda: output(*buildah, "from", "--pull-never", "knightwalk").strip()


@pytest.fixture
def files(buildah, container):
    return Path(output(*buildah, "mount", container()).strip())


def test_the_dependencies_are_built_before_the_source_is_copied(build_log):
    before, after = build_log.split("COPY src src")
    assert "Compiling tokio" in before
    assert re.findall(r"Compiling (\S+)", after) == ["knightwalk"]


def test_the_image_is_a_binary_and_licences_under_18_mb(files, capsys):
    assert {path.name for path in files.iterdir()} == {"knightwalk", "licences"}
    size = sum(path.lstat().st_size for path in files.rglob("*") if path.is_file())
    with capsys.disabled():
        print(f"{size} bytes, of which the binary is {(files / 'knightwalk').stat().st_size}")
    assert size < MOST_BYTES


def test_the_image_holds_the_licences_of_what_is_linked(files):
    licences = files / "licences"
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in (licences / "gnu/LGPL-3").read_text()
    assert "Malachite" in (licences / "NOTICE").read_text()
    assert re.search(r"^malachite-nz .*LGPL-3.0", (licences / "crates.txt").read_text(), re.MULTILINE)
    assert "MIT License" in next(licences.glob("crates/tokio-1.*/LICENSE")).read_text()
    assert list(licences.glob("vendored/**/*LICENSE*"))


def test_the_image_does_not_run_as_root(config):
    assert int(config["User"].split(":")[0]) > 0


def test_the_image_listens_beyond_loopback_on_8080(config):
    assert "KNIGHTWALK_HOST=::" in config["Env"]
    assert list(config["ExposedPorts"]) == ["8080/tcp"]


def test_the_image_serves_everything_and_is_healthy_only_while_it_does(buildah, container, config, port):
    def inside(command):
        # A name, so that the static binary has to look a host up with no library beside it.
        settings = [f"--env=KNIGHTWALK_PORT={port}", "--env=KNIGHTWALK_HOST=localhost"]
        return [*buildah, "run", ISOLATION, *settings, container(), "--", *command]

    form, *healthcheck = config["Healthcheck"]["Test"]
    assert form == "CMD"
    with listening(port, *inside(config["Entrypoint"])):
        assert_serves_everything(port)
        assert subprocess.run(inside(healthcheck)).returncode == 0
    assert subprocess.run(inside(healthcheck)).returncode == 1
