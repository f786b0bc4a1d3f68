//! A batch as a list of requests, each with its own path and parameters.

use std::{borrow::Cow, sync::Arc};

use axum::response::Response;
use serde_json::value::RawValue;

use super::response::BatchBody;
use crate::{
    api::{
        Endpoint,
        params::{
            self,
            body::Body,
            json::{self, JsonValue},
        },
    },
    domain::{Code, Refusal, integer},
    engine::{
        Solvable,
        batch::{MOST_QUESTIONS, Outcomes},
    },
    http::{catalog, extract::BatchInput, handlers::service::SAFE_INTEGER, problem, state::AppState},
};

/// The most characters in an item's `id`.
pub const MAX_ID_CHARS: usize = 128;

/// The example of a batch that refusals show.
const SHAPE: &str = r#"{"requests": [{"path": "/dialer", "params": {"n": 2}}]}"#;

/// What one item asks, or why it cannot be read.
type ItemQuestion = Result<Arc<dyn Solvable>, Refusal>;

/// The members of a JSON object, with their values unread.
type RawMembers<'a> = Vec<(String, &'a RawValue)>;

/// For each item, the members that its response repeats: its `id` and its `path`, where they are valid.
/// They are JSON, with a comma after each.
type ItemLabels = Vec<String>;

pub async fn answer(state: &'static AppState, request: BatchInput) -> Result<Response, Refusal> {
    let BatchInput { body, options, .. } = request;
    let (labels, batch) = {
        let text = json_text(&body.bytes)?;
        let (labels, questions) = parse(state.endpoints, &text)?;
        let labels_bytes = labels.iter().map(String::len).sum();
        (labels, state.engine.batch(questions, labels_bytes, options).await?)
    };
    // The body gives its memory back before the heavy questions wait for workers.
    drop(body);
    let outcomes = batch.finish().await;
    let codes = outcomes.iter().map(|outcome| outcome.as_ref().err().map(|refusal| refusal.code)).collect();
    BatchBody { media_type: "application/json", bytes: write(&labels, &outcomes), codes }.send(state)
}

/// The body as JSON text. An empty body counts as `{}`, so that its refusal names what is missing.
fn json_text(body: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    match Body::decode(body)? {
        Body::Json(text) => Ok(text),
        Body::Form(text) if text.is_empty() => Ok(Cow::Borrowed("{}")),
        Body::Form(_) => Err(Refusal::new(
            Code::InvalidBody,
            format!(
                "A batch is JSON: {SHAPE}. For a table, name its route, as in `/batch?path=/probability`."
            ),
        )),
    }
}

/// The labels of a batch's items, and their questions, each of which is parsed only when it is reached.
///
/// Refuses text that is neither a list nor an object with a list of `requests`.
pub fn parse(
    endpoints: &'static [Endpoint],
    text: &str,
) -> Result<(ItemLabels, impl ExactSizeIterator<Item = ItemQuestion>), Refusal> {
    let list = if text.starts_with('[') { text } else { requests(text)? };
    let items = json::items(list, MOST_QUESTIONS)?.ok_or_else(|| {
        let detail = format!("`requests` has over {MOST_QUESTIONS} items. Send them in several batches.");
        Refusal::invalid("requests", detail)
    })?;
    let items = items.into_iter().map(|item| match json::members(item.get()) {
        Ok(members) => {
            let id = id(&members);
            (label(id.as_ref().ok().and_then(Option::as_deref), &members), id.map(|_| members))
        }
        Err(refusal) => (String::new(), Err(refusal)),
    });
    let (labels, items): (ItemLabels, Vec<_>) = items.unzip();
    Ok((labels, items.into_iter().map(move |members| question(endpoints, members?))))
}

fn label(id: Option<&str>, members: &RawMembers<'_>) -> String {
    let path = members
        .iter()
        .find(|(name, value)| params::normalize_name(name) == "path" && value.get().starts_with('"'));
    let path = path.filter(|(_, path)| JsonValue::of(path).is_ok()).map(|(_, path)| path.get());
    let repeated = [("id", id), ("path", path)].into_iter();
    repeated.filter_map(|(name, json)| Some(format!(r#""{name}":{},"#, json?))).collect()
}

fn requests(text: &str) -> Result<&str, Refusal> {
    let [requests] = fields(json::members(text)?, ["requests"])?;
    let requests = requests.ok_or_else(|| missing("requests"))?;
    let JsonValue::List = JsonValue::of(requests)? else { return Err(invalid("requests", "a list")) };
    Ok(requests.get())
}

/// An item's `id`. It is read before the other members, so that it comes back even if they are refused.
fn id(members: &RawMembers<'_>) -> Result<Option<String>, Refusal> {
    let id =
        members.iter().find(|(name, value)| params::normalize_name(name) == "id" && value.get() != "null");
    let Some(&(_, id)) = id else { return Ok(None) };
    let (sign, digits) = id.get().split_at(id.get().starts_with('-').into());
    match JsonValue::of(id)? {
        JsonValue::Text(text) if text.chars().count() <= MAX_ID_CHARS => Ok(Some(id.get().to_owned())),
        JsonValue::Number if let Some(size @ ..=SAFE_INTEGER) = integer::parse_u64(digits) => {
            Ok(Some(format!("{sign}{size}")))
        }
        _ => {
            let detail = format!(
                "`id` is not valid. Send text of up to {MAX_ID_CHARS} characters, or an integer up to 2^53."
            );
            Err(Refusal::invalid("id", detail))
        }
    }
}

fn question(endpoints: &'static [Endpoint], members: RawMembers<'_>) -> Result<Arc<dyn Solvable>, Refusal> {
    let [url, values, _] = fields(members, ["path", "params", "id"])?;
    let JsonValue::Text(url) = JsonValue::of(url.ok_or_else(|| missing("path"))?)? else {
        return Err(invalid("path", "a string"));
    };
    let (endpoint, mut params) = catalog::resolve(endpoints, &url)?;
    if let Some(values) = values {
        let JsonValue::Object = JsonValue::of(values)? else { return Err(invalid("params", "an object")) };
        params.add_json(values.get())?;
    }
    if params.format()? == Some(params::Format::Csv) {
        let detail = "The answers in a list of requests are JSON. Leave out `format`, or send a CSV table.";
        return Err(Refusal::unsupported(params::FORMAT.name, detail));
    }
    endpoint.ask(&params)
}

/// The members of an object that may have only these `names`.
fn fields<'a, const N: usize>(
    members: RawMembers<'a>,
    names: [&'static str; N],
) -> Result<[Option<&'a RawValue>; N], Refusal> {
    let mut found = [None::<&RawValue>; N];
    for (name, value) in members {
        let normalized = params::normalize_name(&name);
        let index = names.iter().position(|&known| known == normalized).ok_or_else(|| {
            params::unknown(
                &name,
                params::misspelling_of(&normalized, names.into_iter()).as_slice(),
                &[],
                names.into_iter(),
            )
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
fn write(labels: &ItemLabels, outcomes: &Outcomes) -> Vec<u8> {
    let answers: usize = outcomes.iter().flatten().map(|answer| answer.json.len() + 64).sum();
    let mut json = Vec::with_capacity(answers + 32);
    json.extend(br#"{"responses":["#);
    for (index, (label, outcome)) in labels.iter().zip(outcomes.iter()).enumerate() {
        json.extend((index > 0).then_some(b','));
        json.push(b'{');
        json.extend(label.as_bytes());
        match outcome {
            Ok(answer) => {
                json.extend(br#""status":200,"body":"#);
                json.extend_from_slice(&answer.json);
            }
            Err(refusal) => {
                let status = problem::describe(refusal.code).0.as_u16();
                json.extend(format!(r#""status":{status},"body":"#).as_bytes());
                problem::write(refusal, &mut json);
            }
        }
        json.push(b'}');
    }
    json.extend(b"]}");
    json
}
