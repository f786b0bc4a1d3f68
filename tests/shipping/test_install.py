"""Installs knightwalk as its users would, removes the source, and runs the binary from elsewhere."""

import shutil
import tarfile

from harness import ROOT, assert_serves_everything, listening, output

# These tests check that no file is missing, and the image's test checks the release build. So these two
# builds share the dependencies that `cargo test` compiled, and do not optimise knightwalk itself.
BUILD = ["--debug", f"--target-dir={ROOT / 'target'}", "--config=profile.dev.package.knightwalk.opt-level=0"]


def assert_installs(source, arguments, folder, port):
    output("cargo", "install", "--locked", f"--root={folder}", *BUILD, *arguments)
    shutil.rmtree(source)
    with listening(port, folder / "bin/knightwalk", f"--port={port}", cwd=folder):
        assert_serves_everything(port)


def test_an_install_from_git_serves_everything(tmp_path, port):
    source = tmp_path / "knightwalk.git"
    output("git", "init", "--quiet", "--bare", "--initial-branch=main", source)
    output("git", "fetch", "--quiet", "--update-shallow", ROOT, "HEAD:main", cwd=source)
    assert_installs(source, ["--git", source.as_uri(), "knightwalk"], tmp_path, port)


def test_an_install_from_the_package_serves_everything(tmp_path, port):
    # Installing it is the verification.
    output("cargo", "package", "--locked", "--allow-dirty", "--no-verify", f"--target-dir={tmp_path}")
    [package] = tmp_path.glob("package/*.crate")
    with tarfile.open(package) as archive:
        archive.extractall(tmp_path, filter="data")
    source = tmp_path / package.stem
    # A package's files are dated 2006, so cargo would take an earlier build of knightwalk for theirs.
    (source / "src/lib.rs").touch()
    assert_installs(source, ["--path", source], tmp_path, port)
