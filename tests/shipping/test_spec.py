"""Sends the server what schemathesis makes of openapi.yaml, both valid and not."""

from harness import ROOT, output

# Not among them: that all which fits the schemas is answered, since parameters can conflict, and
# that all else is refused, since the service also reads `1e3` as an integer and `yes` as true.
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
]


def test_no_request_gets_a_server_error_or_an_answer_that_breaks_the_spec(url, tmp_path):
    flags = [f"--url={url}", f"--checks={','.join(CHECKS)}", "--phases=examples,coverage,fuzzing"]
    repeatable = ["--seed=688", "--generation-database=none", "--suppress-health-check=all"]
    output("schemathesis", "run", ROOT / "openapi.yaml", *flags, *repeatable, cwd=tmp_path)
