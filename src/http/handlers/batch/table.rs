//! `/batch?path=/probability`: a table that asks one route's question on each row. A `POST` has the rows in
//! its body, and a `GET` makes them from the ranges in its query.

use axum::response::Response;
use tokio::task::yield_now;

use super::response::BatchBody;
use crate::{
    api::{
        Endpoint,
        params::{Param, ParamType, Params},
    },
    domain::{Code, Refusal},
    engine::{
        Limits, MIB, RequestOptions,
        batch::{ITEM_BYTES, Outcomes},
    },
    http::{catalog, extract::BatchInput, problem, state::AppState},
    table::{self, CHECK, Comparison, Report, RowStatus, TOLERANCE, Table, TableRow, Template},
};

/// The most rows in one table.
pub const MOST_ROWS: usize = 10_000;

/// The parameter that names the route.
pub const PATH: Param =
    Param::new("path", ParamType::Text, "The route whose question each row asks.").example("/probability");

/// The parameters of the table itself. The rest of the query is the route's.
const TABLE_PARAMS: &[Param] = &[PATH, CHECK, TOLERANCE];

/// The most that the rows may take of a response, which leaves the other half to their answers.
const ROWS_BYTES: usize = Limits::ANSWER_BYTES / 2;

/// How many lines are read or written before other requests get a turn on the runtime's thread.
const LINES_PER_TURN: usize = 256;

const ADVICE: &str = "Send it in parts, or use the command line, which has no limit.";

/// A table that has been read whole.
struct WholeTable {
    report: Report,
    rows: Vec<TableRow>,
    /// What its head and its rows take, without their answers.
    bytes: usize,
}

pub async fn answer_file(state: &'static AppState, request: BatchInput) -> Result<Response, Refusal> {
    let BatchInput { uri, body, options, .. } = request;
    let template = template(state.endpoints, uri.query().unwrap_or_default())?.ok_or_else(|| {
        let detail = "A list of requests takes no query: put each parameter in its item's `params`. For a \
                      table, name its route, as in `/batch?path=/probability`.";
        Refusal::new(Code::UnknownParameter, detail)
    })?;
    let table = WholeTable::read(table::read_file(body.bytes.as_slice(), template)?).await?;
    drop(body);
    table.answer(state, options).await?.send(state)
}

pub async fn answer_ranges(state: &'static AppState, request: BatchInput) -> Result<Response, Refusal> {
    let BatchInput { uri, headers, body, options } = request;
    let template = template(state.endpoints, uri.query().unwrap_or_default())?.ok_or_else(|| {
        let detail = "`path` is missing. Name a route and its ranges, as in `/batch?path=/dialer&n=1..10`, or \
                      `POST` a list of requests.";
        Refusal::new(Code::MissingParameter, detail).on(PATH.name)
    })?;
    if !body.bytes.is_empty() {
        let detail = "`GET /batch` makes its rows from ranges, and takes no body. Send a table by `POST`.";
        return Err(Refusal::new(Code::InvalidBody, detail));
    }
    let table = WholeTable::read(table::expand_ranges(template, Some(MOST_ROWS))?).await?;
    table.answer(state, options).await?.send_cacheable(state, &headers)
}

/// What the query asks of a table, if it has a `path`.
fn template(endpoints: &'static [Endpoint], query: &str) -> Result<Option<Template>, Refusal> {
    let mut own = Params::new(TABLE_PARAMS);
    let is_own =
        |pair: &&str| form_urlencoded::parse(pair.as_bytes()).any(|(name, _)| own.named(&name).is_some());
    let (own_pairs, others): (Vec<_>, Vec<_>) = query.split('&').partition(is_own);
    own.add_query(&own_pairs.join("&"))?;
    let text = |param| own.one(param, |text| Ok(text.to_owned()));

    let Some(path) = text(&PATH)? else { return Ok(None) };
    let (endpoint, mut params) = catalog::resolve(endpoints, &path)?;
    params.add_query(&others.join("&"))?;
    let check = Comparison::new(endpoint, text(&CHECK)?.as_deref(), text(&TOLERANCE)?.as_deref())?;
    let format = params.format()?.map(Into::into);
    Ok(Some(Template { endpoint, params, format, check, write_problem: problem::write }))
}

impl WholeTable {
    async fn read(Table { report, rows: source }: Table<'_>) -> Result<Self, Refusal> {
        let (mut rows, mut bytes) = (Vec::new(), report.head().len());
        for (index, row) in source.enumerate() {
            let row = row.map_err(|refusal| table::stopped_at(index, refusal))?;
            bytes += report.size_of(&row);
            if index == MOST_ROWS {
                let detail = format!("The table has over {MOST_ROWS} rows. {ADVICE}");
                return Err(Refusal::new(Code::InvalidParameter, detail));
            }
            if bytes > ROWS_BYTES {
                let detail = format!(
                    "The table's rows would take over {} MiB of the answer. {ADVICE}",
                    ROWS_BYTES / MIB
                );
                return Err(Refusal::new(Code::TooCostly, detail));
            }
            rows.push(row);
            take_turns(index).await;
        }
        Ok(Self { report, rows, bytes })
    }

    async fn answer(&self, state: &AppState, options: RequestOptions) -> Result<BatchBody, Refusal> {
        let questions = (0..self.rows.len()).map(|index| self.report.question(&self.rows[index]));
        let outcomes = state.engine.batch(questions, self.bytes, options).await?.finish().await;
        Ok(self.write(&outcomes).await)
    }

    /// The engine has held the answers' JSON to the limit. A list in CSV is larger, since each of its lines
    /// repeats the row, so the limit is held here again.
    async fn write(&self, outcomes: &Outcomes<'_>) -> BatchBody {
        let Self { report, rows, bytes } = self;
        let detail = format!(
            "This answer's lines would take the table past {} MiB. {ADVICE}",
            Limits::ANSWER_BYTES / MIB
        );
        let no_room = Refusal::new(Code::TooCostly, detail);
        let mut room = Limits::ANSWER_BYTES.saturating_sub(bytes + ITEM_BYTES * rows.len());
        let mut body = BatchBody { media_type: report.media_type(), bytes: report.head(), codes: Vec::new() };
        let mut lines = 0;
        for (index, (row, outcome)) in rows.iter().zip(outcomes.iter()).enumerate() {
            let mut entry = report.entry(index, row, outcome.as_ref().map(|answer| &*answer.json));
            match room.checked_sub(entry.size().saturating_sub(report.size_of(row) + ITEM_BYTES)) {
                Some(left) => room = left,
                None => entry = report.entry(index, row, Err(&no_room)),
            }
            for line in 0..entry.lines() {
                entry.write_line(line, &mut body.bytes);
                take_turns(lines).await;
                lines += 1;
            }
            body.codes.push(if let RowStatus::Failed(code) = entry.status { Some(code) } else { None });
        }
        body.bytes.extend_from_slice(report.tail());
        body
    }
}

async fn take_turns(index: usize) {
    if (index + 1).is_multiple_of(LINES_PER_TURN) {
        yield_now().await;
    }
}
