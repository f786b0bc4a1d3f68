"""Generates TypeScript types from openapi.yaml, and compiles the examples in the docs against them."""

import json
import re
import shutil

import pytest

from harness import ROOT, output

PAGES = (ROOT / "README.md").read_text() + (ROOT / "docs/api.md").read_text()
CLIENT = """
import createClient from "openapi-fetch";
import type { paths } from "./knightwalk";
const client = createClient<paths>();
"""
# The compiler fails on a marked line that has no error.
MISTAKES = [
    'client.POST("/dialer", { body: { n: true } });',
    'client.POST("/probability", { body: { n: 8, start: "a1" } });',
    'client.GET("/dialer", { params: { query: { n: 2, method: "stencil" } } });',
    'client.POST("/batch", { body: [{ path: "/dailer" }] });',
    'client.POST("/batch", { body: [{ path: "/probability", params: { hops: 2 } }] });',
    '(await client.GET("/dialer")).data?.probability;',
    '(await client.POST("/batch", { body: [] })).data?.responses[0].body.count;',
    'client.GET("/batch", { params: { query: { n: "1..3" } } });',
    'client.GET("/batch", { params: { query: { path: "/dailer", n: "1..3" } } });',
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    shutil.copytree(ROOT / "tests/shipping/typescript", folder, dirs_exist_ok=True)
    output("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    output("node_modules/.bin/openapi-typescript", ROOT / "openapi.yaml", "-o", "knightwalk.d.ts", cwd=folder)
    return folder


def assert_compiles(source, project):
    (project / "client.ts").write_text(source)
    flags = ["--strict", "--noEmit", "--skipLibCheck", "--target", "es2022", "--module", "preserve"]
    output("node_modules/.bin/tsc", *flags, "client.ts", cwd=project)


def test_the_typescript_in_the_guide_compiles(project):
    [example] = re.findall(r"```ts\n(.*?)```", PAGES, re.DOTALL)
    assert_compiles(example, project)


def test_every_json_body_in_the_docs_compiles(project):
    examples = re.findall(r"^\$ curl localhost:8080(/\S*) -d '([\[{].*)'$", PAGES, re.MULTILINE)
    assert {"/batch", "/dialer", "/probability"} <= {path for path, _ in examples}
    calls = [f"client.POST({json.dumps(path)}, {{ body: {body} }});" for path, body in examples]
    assert_compiles(CLIENT + "\n".join(calls), project)


def test_ranges_and_tables_compile(project):
    calls = """
    client.GET("/batch", { params: { query: { path: "/dialer", n: "1..3" } }, parseAs: "text" });
    client.POST("/batch", { params: { query: { path: "/dialer", check: "mine" } }, body: "n,mine" });
    """
    assert_compiles(CLIENT + calls, project)


def test_mistakes_do_not_compile(project):
    assert_compiles(CLIENT + "".join(f"// @ts-expect-error\n{line}\n" for line in MISTAKES), project)
