//! `POST /batch?path=/probability`: a table that asks one route's question on each row.

use axum::response::Response;
use tokio::task::yield_now;

use super::response;
use crate::{
    api::{Endpoint, params::normalize_name},
    domain::{Code, Refusal},
    engine::{Limits, MIB},
    http::{catalog, extract::BatchInput, problem, state::AppState},
    table::{self, Rows, Table, TableRow, Template},
};

/// The most rows in one table.
const MOST_ROWS: usize = 10_000;

/// The most that the rows may take of a response, which leaves the other half to their answers.
const ROWS_BYTES: usize = Limits::ANSWER_BYTES / 2;

/// How many rows are read or written before other requests get a turn on the runtime's thread.
const ROWS_PER_TURN: usize = 256;

pub async fn answer(state: &'static AppState, request: BatchInput) -> Result<Response, Refusal> {
    let BatchInput { uri, body, options } = request;
    let template = template(state.endpoints, uri.query().unwrap_or_default())?;
    let Table { media_type, head, separator, tail, rows } = table::read(body.bytes.as_slice(), template)?;
    let (rows, rows_bytes) = read_all(rows).await?;
    drop(body);

    let questions = (0..rows.len()).map(|index| rows[index].question());
    let outcomes = state.engine.batch(questions, head.len() + rows_bytes, options).await?.finish().await;

    let mut written = head;
    for (index, (row, outcome)) in rows.iter().zip(outcomes.iter()).enumerate() {
        if index > 0 {
            written.extend_from_slice(separator);
        }
        row.write(outcome.as_ref().map(|answer| &*answer.json), &mut written);
        take_turns(index).await;
    }
    written.extend_from_slice(tail);
    response::send(state, media_type, written, &outcomes)
}

/// The route that the query's `path` names, with the rest of the query as the values for every row.
fn template(endpoints: &'static [Endpoint], query: &str) -> Result<Template, Refusal> {
    let is_path = |pair: &&str| {
        form_urlencoded::parse(pair.as_bytes()).any(|(name, _)| normalize_name(&name) == "path")
    };
    let (paths, others): (Vec<_>, Vec<_>) = query.split('&').partition(is_path);
    let mut paths =
        paths.iter().flat_map(|pair| form_urlencoded::parse(pair.as_bytes())).map(|(_, path)| path);
    let Some(path) = paths.next() else {
        let detail = "A list of requests takes no query: put each parameter in its item's `params`. For a \
                      table, name its route, as in `/batch?path=/probability`.";
        return Err(Refusal::new(Code::UnknownParameter, detail));
    };
    if paths.any(|other| other != path) {
        return Err(
            Refusal::new(Code::ConflictingParameters, "`path` is given twice. Send it once.").on("path")
        );
    }
    let (endpoint, mut params) = catalog::resolve(endpoints, &path)?;
    params.add_query(&others.join("&"))?;
    Ok(Template { endpoint, params, write_problem: problem::write })
}

/// All the rows, and their total size.
async fn read_all(source: Rows<'_>) -> Result<(Vec<Box<dyn TableRow>>, usize), Refusal> {
    const ADVICE: &str = "Send it in parts, or use `--from` on the command line, which has no limit.";
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for (index, row) in source.enumerate() {
        let row = row.map_err(|refusal| table::stopped_at(index, refusal))?;
        bytes += row.size();
        if index == MOST_ROWS {
            return Err(Refusal::new(
                Code::InvalidParameter,
                format!("The table has over {MOST_ROWS} rows. {ADVICE}"),
            ));
        }
        if bytes > ROWS_BYTES {
            let detail =
                format!("The table's rows would take over {} MiB of the answer. {ADVICE}", ROWS_BYTES / MIB);
            return Err(Refusal::new(Code::TooCostly, detail));
        }
        rows.push(row);
        take_turns(index).await;
    }
    Ok((rows, bytes))
}

async fn take_turns(index: usize) {
    if (index + 1).is_multiple_of(ROWS_PER_TURN) {
        yield_now().await;
    }
}
