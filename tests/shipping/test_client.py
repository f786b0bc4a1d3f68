"""Generates a Python client from openapi.yaml, and runs every operation and the guide's Python."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from harness import ROOT, SPEC, output

OPERATIONS = [operation for item in SPEC["paths"].values() for operation in item.values()]
QUESTIONS = {path: item for path, item in SPEC["paths"].items() if "post" in item and path != "/batch"}


@pytest.fixture(scope="module", autouse=True)
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    command = ["openapi-python-client", "generate", f"--path={ROOT / 'openapi.yaml'}", "--meta=none"]
    command.append(f"--config={ROOT / 'tests/shipping/python-client.yaml'}")
    warnings = subprocess.run(command, cwd=folder, check=True, stderr=subprocess.PIPE, text=True).stderr
    # The generator has no reader for YAML, and leaves that one response as bytes.
    assert warnings.count("WARNING") == 1, warnings
    assert "GET /openapi.yaml" in warnings
    sys.path.append(str(folder))


@pytest.fixture
def client(url):
    package = import_module("knightwalk_client")
    with package.Client(url, httpx_args={"trust_env": False}) as client:
        yield client


@pytest.fixture
def models():
    return import_module("knightwalk_client.models")


def api(name):
    [tag] = next(operation["tags"] for operation in OPERATIONS if operation["operationId"] == name)
    return import_module(f"knightwalk_client.api.{tag}.{name}")


def model_of(body, models):
    return getattr(models, body["content"]["application/json"]["schema"]["$ref"].split("/")[-1])


@pytest.mark.parametrize("path", QUESTIONS)
def test_a_question_gets_the_same_typed_answer_by_get_and_by_post(path, client, models):
    get, post = QUESTIONS[path]["get"], QUESTIONS[path]["post"]
    example = post["requestBody"]["content"]["application/json"]["example"]
    body = model_of(post["requestBody"], models).from_dict(example)

    answer = api(post["operationId"]).sync(client=client, body=body)
    assert isinstance(answer, model_of(post["responses"]["200"], models))
    assert answer.additional_properties == {}
    # The generator renames what would hide a built-in: `exit` becomes `exit_`.
    names = [name if hasattr(body, name) else f"{name}_" for name in example]
    arguments = {name: getattr(body, name) for name in names}
    assert api(get["operationId"]).sync(client=client, **arguments) == answer


@pytest.mark.parametrize("path", [path for path, item in SPEC["paths"].items() if "post" not in item])
def test_a_service_route_gives_something_that_the_client_can_read(path, client):
    response = api(SPEC["paths"][path]["get"]["operationId"]).sync_detailed(client=client)
    assert response.status_code == 200
    assert response.content.startswith(b"openapi:") if path == "/openapi.yaml" else response.parsed


def test_parameters_and_answers_have_real_types(client, models):
    chance = api("probability").sync(client=client, n=3, k=2, row=0, column=0, exact=True)
    assert (chance.probability, chance.exact.denominator) == (0.0625, "16")

    memo = models.DialerMethodChoice.MEMO
    count = api("dialer").sync(client=client, n=2, start=["4", "6"], method=memo)
    assert count.count == 6
    assert count.method is memo


def test_a_refusal_is_a_typed_problem(client, models):
    problem = api("dialer").sync(client=client, n=0)
    assert (problem.code, problem.field) == (models.ProblemCode.INVALID_PARAMETER, "n")


def test_a_batch_gives_an_outcome_for_each_question(client, models):
    requests = [{"path": "/dialer", "params": {"n": n}} for n in [2, 0]]
    batch = api("batch").sync(client=client, body=models.BatchRequest.from_dict({"requests": requests}))
    answered, refused = batch.responses
    assert (answered.path, answered.status, answered.body.count) == ("/dialer", 200, 20)
    assert (refused.path, refused.status, refused.body.field) == ("/dialer", 400, "n")


def test_ranges_give_a_table_and_a_path_that_is_no_route_a_problem(client, models):
    csv, path = models.FormatChoice.CSV, models.PathChoice("/dialer")
    table = api("batch_ranges").sync(client=client, path=path, n="1..2", format_=csv)
    assert table.startswith(b"n,count,modulus,method,query,error\n1,10,")

    response = client.get_httpx_client().get("/batch?path=/nope")
    assert str(response.status_code) in SPEC["paths"]["/batch"]["get"]["responses"]


def test_the_python_at_the_start_of_the_guide_prints_what_it_says(url, tmp_path):
    start = (ROOT / "docs/api.md").read_text().split("\n## ")[1].replace("http://localhost:8080", url)
    direct = ["env", "no_proxy=*", "NO_PROXY=*"]
    [generate] = re.findall(r"```sh\n(.*?)```", start, re.DOTALL)
    output(*direct, "sh", "-c", generate, cwd=tmp_path)
    programs = re.findall(r"```python\n(.*?)```", start, re.DOTALL)
    assert len(programs) == 2
    for program in programs:
        assert output(*direct, sys.executable, "-c", program, cwd=tmp_path) == program.split("  # ")[-1]
