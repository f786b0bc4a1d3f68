"""Checks deploy/kubernetes.yaml against the Kubernetes schemas and against the server. No cluster runs."""

import re
import tomllib

import pytest
import yaml

from harness import ROOT, client, listening, output

MANIFEST = ROOT / "deploy/kubernetes.yaml"
MIB = 1 << 20


def resource(kind, manifest=MANIFEST):
    [found] = (item for item in yaml.safe_load_all(manifest.read_text()) if item["kind"] == kind)
    return found


@pytest.fixture
def container():
    [container] = resource("Deployment")["spec"]["template"]["spec"]["containers"]
    return container


def test_every_resource_fits_its_schema_with_no_unknown_field():
    assert output("kubernetes-validate", "--strict", MANIFEST).count("passed") == 4


def test_the_image_has_this_version(container):
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
    assert container["image"] == f"knightwalk:{version}"


def test_a_server_with_its_settings_passes_its_probes_and_fits_its_memory_limit(container, binary, port):
    settings = {variable["name"]: variable["value"] for variable in container["env"]}
    usage = output(binary, "--help")
    assert [name for name in settings if f"{name}=" not in usage] == []

    assignments = [f"{name}={value}" for name, value in settings.items()]
    with listening(port, "env", *assignments, binary, f"--port={port}"), client(port) as http:
        for probe in ["livenessProbe", "readinessProbe"]:
            http.get(container[probe]["httpGet"]["path"]).raise_for_status()
        limits = http.get("/info").json()["limits"]
    allowed = int(container["resources"]["limits"]["memory"].removesuffix("Mi")) * MIB
    assert limits["cache_bytes"] + limits["solve_memory_bytes"] + 100 * MIB <= allowed


def test_the_disruption_budget_covers_the_pods_and_leaves_one_running():
    budget = resource("PodDisruptionBudget")["spec"]
    assert budget["selector"] == resource("Deployment")["spec"]["selector"]
    assert 0 < budget["maxUnavailable"] < resource("HorizontalPodAutoscaler")["spec"]["minReplicas"]


def test_the_scrape_annotations_lead_to_the_metrics(container, binary, port):
    annotations = resource("Deployment")["spec"]["template"]["metadata"]["annotations"]
    assert annotations["prometheus.io/scrape"] == "true"
    assert annotations["prometheus.io/port"] == str(container["ports"][0]["containerPort"])
    with listening(port, binary, f"--port={port}"), client(port) as http:
        assert "knightwalk_build_info" in http.get(annotations["prometheus.io/path"]).text


def test_the_pool_for_long_questions_has_its_own_pods_and_time_to_finish(tmp_path):
    [command] = re.findall(r"^(sed .*?) > long.yaml", (ROOT / "docs/operations.md").read_text(), re.M | re.S)
    manifest = tmp_path / "long.yaml"
    manifest.write_text(output("sh", "-c", command))
    assert output("kubernetes-validate", "--strict", manifest).count("passed") == 4
    assert {item["metadata"]["name"] for item in yaml.safe_load_all(manifest.read_text())} == {
        "knightwalk-long"
    }

    pod = resource("Deployment", manifest)["spec"]["template"]
    assert pod["metadata"]["labels"] == resource("Service", manifest)["spec"]["selector"]
    assert pod["metadata"]["labels"] != resource("Service")["spec"]["selector"]
    [container] = pod["spec"]["containers"]
    assert {"name": "KNIGHTWALK_DEADLINE", "value": "5m"} in container["env"]
    pause = container["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["spec"]["terminationGracePeriodSeconds"] > pause + 5 * 60 + 1
