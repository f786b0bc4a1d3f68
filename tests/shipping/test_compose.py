"""Reads docker-compose.yml with Compose itself. Starting it would take a Docker engine."""

import json
import re
from urllib.parse import urlsplit

from harness import ROOT, output


def services(*flags):
    return json.loads(output("docker-compose", *flags, "config", "--format=json"))["services"]


def test_the_default_is_one_server_built_here_on_port_8080():
    [server] = services().values()
    assert server["build"]["context"] == str(ROOT)
    assert [(port["published"], port["target"]) for port in server["ports"]] == [("8080", 8080)]


def test_the_cluster_is_wired_as_its_nginx_configuration_expects():
    cluster = services("--profile=cluster")
    balancer = cluster["balancer"]
    [volume] = (volume for volume in balancer["volumes"] if volume["type"] == "bind")
    assert volume["source"] == str(ROOT / "deploy/nginx.conf")
    assert volume["target"] in balancer["entrypoint"]

    nginx = (ROOT / "deploy/nginx.conf").read_text()
    assert re.findall(r"listen (\d+);", nginx) == [str(port["target"]) for port in balancer["ports"]]
    replicas = re.findall(r"server (\S+):8080", nginx)
    assert replicas == sorted(balancer["depends_on"])
    for name in replicas:
        cache = urlsplit(cluster[name]["environment"]["KNIGHTWALK_REDIS_URL"]).hostname
        assert "valkey" in cluster[cache]["image"]


def test_a_checkout_with_the_line_ends_of_windows_can_build_the_image(tmp_path):
    output("git", "-c", "core.autocrlf=true", "checkout-index", "--all", f"--prefix={tmp_path}/")
    for name in ["Dockerfile", "deploy/collect-licences"]:
        assert b"\r" not in (tmp_path / name).read_bytes(), name
