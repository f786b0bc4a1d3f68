"""Runs the alert rules and the dashboard's queries in a real Prometheus, which scrapes a real server."""

import json
import math
import re
import subprocess
from contextlib import ExitStack

import pytest
import yaml

from harness import ROOT, client, eventually, free_ports, listening, output

ALERTS = ROOT / "deploy/alerts.yaml"
ALERT_CASES = ROOT / "tests/shipping/alerts.test.yaml"
RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
DASHBOARD = json.loads((ROOT / "deploy/grafana-dashboard.json").read_text())
# What Grafana would put in place of each variable.
VARIABLES = {"$job": "any-name", "$instance": ".+", "$__rate_interval": "5m"}


@pytest.fixture(scope="module")
def query(binary, tmp_path_factory):
    """Evaluates PromQL, once Prometheus has seen a server start and then do one thing of each kind."""
    folder = tmp_path_factory.mktemp("prometheus")
    port, redis, prometheus = free_ports(3)
    scrape = {"job_name": VARIABLES["$job"], "static_configs": [{"targets": [f"127.0.0.1:{port}"]}]}
    config = {"global": {"scrape_interval": "1s"}, "rule_files": [str(ALERTS)], "scrape_configs": [scrape]}
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    commands = {
        redis: ["redis-server", "--bind", "127.0.0.1", "--port", str(redis), "--save", ""],
        # On a busy machine the usual deadline could pass, and that would look like shedding.
        port: [binary, f"--port={port}", "--deadline=1h", f"--redis-url=redis://127.0.0.1:{redis}"],
        prometheus: [
            "prometheus",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{prometheus}",
        ],
    }
    with ExitStack() as stack:
        for its_port, command in commands.items():
            stack.enter_context(listening(its_port, *command, cwd=folder))
        server, api = (stack.enter_context(client(its_port)) for its_port in [port, prometheus])

        def evaluate(expression):
            for name, value in VARIABLES.items():
                expression = expression.replace(name, value)
            response = api.get("/api/v1/query", params={"query": expression})
            return response.raise_for_status().json()["data"]["result"]

        eventually("Prometheus", lambda: api.get("/-/ready").is_success)
        eventually("the first scrape", lambda: evaluate("knightwalk_build_info"))
        for path in ["/dialer?n=2", "/dialer?n=2", "/dialer?n=0", "/dialer?n=500000&method=bottom_up"]:
            server.get(path)
        server.post("/batch", json={"requests": [{"path": "/dialer?n=3"}]})
        eventually("the next scrape", lambda: evaluate("knightwalk_batch_items_total > 0"))
        yield evaluate


def test_each_alert_fires_when_it_should_and_only_then():
    output("promtool", "check", "rules", ALERTS)
    output("promtool", "test", "rules", ALERT_CASES)
    assert set(re.findall(r'alertname="(\w+)"', ALERT_CASES.read_text())) == {rule["alert"] for rule in RULES}


def test_the_metrics_pass_the_linter(binary, port):
    with listening(port, binary, f"--port={port}"), client(port) as http:
        subprocess.run(["promtool", "check", "metrics"], input=http.get("/metrics").content, check=True)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule["alert"])
def test_an_alert_reads_series_that_exist_and_is_quiet_on_a_healthy_server(query, rule):
    selectors = re.findall(r"(?:knightwalk|process)_\w+(?:\{.*?\})?", rule["expr"])
    assert selectors
    assert [selector for selector in selectors if not query(selector)] == []
    assert query(rule["expr"]) == []


@pytest.mark.parametrize("panel", DASHBOARD["panels"], ids=lambda panel: panel["title"])
def test_each_query_of_a_panel_gives_numbers_with_the_labels_of_its_legend(query, panel):
    assert panel["targets"]
    for target in panel["targets"]:
        series = query(target["expr"])
        assert any(math.isfinite(float(one["value"][1])) for one in series), target["expr"]
        assert set(re.findall(r"\{\{(\w+)\}\}", target["legendFormat"])) <= set(series[0]["metric"])


def test_each_variable_of_the_dashboard_has_a_value(query):
    variables = [variable for variable in DASHBOARD["templating"]["list"] if variable["type"] == "query"]
    assert variables
    for variable in variables:
        selector, label = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).groups()
        assert label in query(selector)[0]["metric"]
