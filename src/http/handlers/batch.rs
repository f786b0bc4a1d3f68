//! `POST /batch`: many questions in one request.

use std::{borrow::Cow, io::Write};

use axum::{extract::State, http::HeaderValue, response::Response};
use serde_json::value::RawValue;

use crate::{
    api::{
        Endpoint, ParsedQuestion,
        params::{
            self,
            body::Body,
            json::{self, JsonValue},
        },
    },
    domain::{Code, Refusal},
    engine::{
        self,
        batch::{MOST_QUESTIONS, Outcomes},
    },
    http::{
        batch_counts::ItemCounts,
        catalog,
        extract::BatchInput,
        problem::{self, Problem},
        state::AppState,
    },
};

/// The example of a batch that refusals show.
const SHAPE: &str = r#"{"requests": [{"path": "/dialer", "params": {"n": 2}}]}"#;

pub async fn answer(
    State(state): State<&'static AppState>,
    request: BatchInput,
) -> Result<Response, Problem> {
    let BatchInput { body, options } = request;
    let batch = state.engine.batch(parse(state.endpoints, &json_text(&body.bytes)?)?, options).await?;
    // The body gives its memory back before the heavy questions wait for workers.
    drop(body);
    let outcomes = batch.finish().await;
    let json = write(&outcomes).map_err(|_| engine::bug())?;
    let mut response =
        state.response_budget.send(HeaderValue::from_static("application/json"), json.into())?;
    response.extensions_mut().insert(count_items(&outcomes));
    Ok(response)
}

fn count_items(outcomes: &Outcomes) -> ItemCounts {
    let status = |refusal: &Refusal| problem::describe(refusal.code).0.as_u16();
    outcomes.iter().map(|outcome| outcome.as_ref().map_or_else(status, |_| 200)).collect()
}

/// The body as JSON text. An empty body counts as `{}`, so that its refusal names what is missing.
fn json_text(body: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    match Body::decode(body)? {
        Body::Json(text) => Ok(text),
        Body::Form(text) if text.is_empty() => Ok(Cow::Borrowed("{}")),
        Body::Form(_) => Err(Refusal::new(Code::InvalidBody, format!("A batch is JSON: {SHAPE}"))),
    }
}

/// The questions of a batch, each parsed only when it is reached.
///
/// # Errors
/// Refuses text that is not an object with a list of `requests`.
pub fn parse(
    endpoints: &'static [Endpoint],
    text: &str,
) -> Result<impl ExactSizeIterator<Item = Result<ParsedQuestion, Refusal>>, Refusal> {
    let [requests] = fields(text, ["requests"])?;
    let requests = requests.ok_or_else(|| missing("requests"))?;
    let JsonValue::List = JsonValue::of(requests)? else { return Err(invalid("requests", "a list")) };
    let items = json::items(requests.get(), MOST_QUESTIONS)?.ok_or_else(|| {
        let detail = format!("`requests` has over {MOST_QUESTIONS} items. Send them in several batches.");
        Refusal::invalid("requests", detail)
    })?;
    Ok(items.into_iter().map(move |item| question(endpoints, item)))
}

fn question(endpoints: &'static [Endpoint], item: &RawValue) -> Result<ParsedQuestion, Refusal> {
    let [url, values] = fields(item.get(), ["path", "params"])?;
    let JsonValue::Text(url) = JsonValue::of(url.ok_or_else(|| missing("path"))?)? else {
        return Err(invalid("path", "a string"));
    };
    let (path, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
    let endpoint = endpoints.iter().find(|endpoint| endpoint.route.path == path.trim_end_matches('/'));
    let endpoint = endpoint
        .ok_or_else(|| catalog::no_route(path, endpoints.iter().map(|endpoint| endpoint.route.path)))?;

    let mut params = endpoint.params();
    params.add_query(query)?;
    if let Some(values) = values {
        let JsonValue::Object = JsonValue::of(values)? else { return Err(invalid("params", "an object")) };
        params.add_json(values.get())?;
    }
    endpoint.ask(&params)
}

/// The members of an object that may have only these `names`.
fn fields<'a, const N: usize>(
    text: &'a str,
    names: [&'static str; N],
) -> Result<[Option<&'a RawValue>; N], Refusal> {
    let mut found = [None::<&RawValue>; N];
    for (name, value) in json::members(text)? {
        let folded = params::fold(&name);
        let index = names.iter().position(|&known| known == folded).ok_or_else(|| {
            params::unknown(&name, params::nearest(&folded, names.into_iter()), names.into_iter())
        })?;
        if value.get() != "null"
            && found[index].replace(value).is_some_and(|first| first.get() != value.get())
        {
            let detail = format!("`{}` is given twice. Send it once.", names[index]);
            return Err(Refusal::new(Code::ConflictingParameters, detail).on(names[index]));
        }
    }
    Ok(found)
}

fn missing(field: &'static str) -> Refusal {
    Refusal::new(Code::MissingParameter, format!("`{field}` is missing. A batch looks like {SHAPE}"))
        .on(field)
}

fn invalid(field: &'static str, expected: &str) -> Refusal {
    Refusal::invalid(field, format!("`{field}` is not {expected}. A batch looks like {SHAPE}"))
}

/// Writes the response's body. The answers are JSON already, so they are joined as bytes.
fn write(outcomes: &Outcomes) -> std::io::Result<Box<[u8]>> {
    let answers: usize = outcomes.iter().flatten().map(|answer| answer.json.len() + 32).sum();
    let mut json = Vec::with_capacity(answers + 32);
    json.extend(br#"{"responses":["#);
    for (index, outcome) in outcomes.iter().enumerate() {
        json.extend((index > 0).then_some(b','));
        match outcome {
            Ok(answer) => {
                json.extend(br#"{"status":200,"body":"#);
                json.extend_from_slice(&answer.json);
            }
            Err(refusal) => {
                let problem = Problem::from(refusal.clone());
                write!(json, r#"{{"status":{},"body":"#, problem.status)?;
                serde_json::to_writer(&mut json, &problem)?;
            }
        }
        json.push(b'}');
    }
    json.extend(b"]}");
    Ok(json.into())
}
