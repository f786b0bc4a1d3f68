//! Runs the cases in `cases/`, one test for each file.
//!
//! A case is a line of JSON: `path`, and optionally `method`, `body`, `headers`, `status`, `expect`
//! and `expect_headers`. `expect` is a subset of the answer, in which `{"near": x, "within": d}`
//! matches numbers, `{"contains": text}` part of a string, and `{"sha256": hex}` a long string.

use std::{collections::HashMap, fmt::Write, fs};

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::server::Server;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    path: String,
    method: Option<String>,
    body: Option<String>,
    headers: HashMap<String, String>,
    status: Option<u16>,
    /// Whether a 422 is as right as the expected answer.
    #[serde(default)]
    may_refuse: bool,
    expect: Option<Value>,
    expect_headers: Option<Value>,
}

macro_rules! groups {
    ($($group:ident),*) => {$(
        #[tokio::test]
        async fn $group() {
            run(stringify!($group)).await;
        }
    )*};
}

groups!(
    anysize, batch, boards, classic, counting, distances, endless, errors, exact, followups, forms, input,
    keypads, large, pieces, rules, ties, variants, walls
);

async fn run(group: &str) {
    // A debug build on a busy machine is slower than any estimate. No refusal here is this close.
    let server = Server::start(&["--deadline=2min"]);
    let cases = fs::read_to_string(format!("tests/api/cases/{group}.jsonl")).unwrap();
    let mut report = String::new();
    for (number, line) in (1..).zip(cases.lines()) {
        let case: Case = serde_json::from_str(line).unwrap();
        if let Err(fault) = check_twice(&server, &case).await {
            writeln!(report, "{group}:{number} {:.200}\n    {fault:.400}", case.path).unwrap();
        }
    }
    assert!(!cases.is_empty() && report.is_empty(), "{report}");
}

/// An answer's `query` must ask the same question again.
async fn check_twice(server: &Server, case: &Case) -> Result<(), String> {
    let answer = check(server, case).await?;
    let route = case.path.split('?').next().unwrap();
    if case.status.is_some()
        || answer.is_null()
        || !route.starts_with("/probability") && !route.starts_with("/dialer")
    {
        return Ok(());
    }
    let query = answer["query"].as_str().ok_or("the answer has no query")?;
    let again = check(server, &Case { path: format!("{route}?{query}"), ..Case::default() }).await?;
    if again == answer { Ok(()) } else { Err(format!("{query} has another answer")) }
}

async fn check(server: &Server, case: &Case) -> Result<Value, String> {
    let method = case.method.as_deref().unwrap_or(if case.body.is_some() { "POST" } else { "GET" });
    let mut request = server.request(method, &case.path).headers((&case.headers).try_into().unwrap());
    if let Some(body) = &case.body {
        request = request.body(body.clone());
    }
    let response = request.send().await.map_err(|error| error.to_string())?;
    let (status, wanted) = (response.status().as_u16(), case.status.unwrap_or(200));
    let headers = response.headers().iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap()));
    let headers: Value = headers.collect();
    let text = response.text().await.unwrap();
    if case.may_refuse && status == 422 {
        return Ok(Value::Null);
    }
    if status != wanted {
        return Err(format!("wanted status {wanted}, got {status}: {text}"));
    }

    let any = json!({"contains": ""});
    let media_type = if status == 200 { "application/json" } else { "application/problem+json" };
    compare(&json!({"content-type": media_type, "x-request-id": any}), &headers, "headers")?;
    compare(case.expect_headers.as_ref().unwrap_or(&json!({})), &headers, "headers")?;
    if method == "HEAD" {
        return Ok(Value::Null);
    }
    let body = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    if status != 200 {
        compare(
            &json!({"type": any, "title": any, "detail": any, "code": any, "status": status}),
            &body,
            "body",
        )?;
    }
    compare(case.expect.as_ref().unwrap_or(&json!({})), &body, "body")?;
    if has_unsafe_integer(&body) { Err("an integer is past 2^53".to_owned()) } else { Ok(body) }
}

fn compare(want: &Value, got: &Value, at: &str) -> Result<(), String> {
    let same = match (want, got) {
        _ if want.get("near").is_some() => is_near(&want["near"], got, want["within"].as_f64().unwrap()),
        (_, Value::String(text)) if let Some(part) = want["contains"].as_str() => {
            text.to_lowercase().contains(&part.to_lowercase())
        }
        (_, Value::String(text)) if let Some(hex) = want["sha256"].as_str() => {
            let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
            bytes.eq(Sha256::digest(text))
        }
        (Value::Object(want), Value::Object(got)) => {
            return want.iter().try_for_each(|(name, want)| {
                let at = format!("{at}.{name}");
                compare(want, got.get(name).ok_or(format!("{at} is missing"))?, &at)
            });
        }
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => {
            return (0..want.len()).try_for_each(|i| compare(&want[i], &got[i], &format!("{at}[{i}]")));
        }
        (Value::Number(_), _) => is_near(want, got, 0.0),
        _ => want == got,
    };
    if same { Ok(()) } else { Err(format!("{at}: wanted {:.160}, got {got}", want.to_string())) }
}

/// An integer 0 stands for an impossible event, and is exact.
fn is_near(want: &Value, got: &Value, within: f64) -> bool {
    if let (Value::Array(want), Value::Array(got)) = (want, got) {
        return want.len() == got.len() && want.iter().zip(got).all(|(want, got)| is_near(want, got, within));
    }
    let within = if want.as_u64() == Some(0) { 0.0 } else { within };
    want.as_f64().zip(got.as_f64()).is_some_and(|(want, got)| (want - got).abs() <= within)
}

fn has_unsafe_integer(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_unsafe_integer),
        Value::Object(members) => members.values().any(has_unsafe_integer),
        _ => value.as_u64().is_some_and(|integer| integer > 1 << 53),
    }
}
