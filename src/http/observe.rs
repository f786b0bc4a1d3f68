//! What every request gets: an id, a span, one log line, and a place in the metrics.

use std::{sync::Arc, time::Instant};

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method},
    response::Response,
};
use opentelemetry::TraceId;
use tracing::{Level, Span, field};

use super::{
    metrics::Metrics,
    reply::{X_REQUEST_ID, ascii, hex},
};
use crate::{domain::Code, engine::Source, telemetry::traces};

/// nginx's status for a caller that hung up before its answer.
const HUNG_UP: u16 = 499;
/// The longest id that is kept, and the longest HTTP method that is logged whole.
const LONGEST_TEXT: usize = 128;

/// What became of a question. A handler adds it to its response for the log.
#[derive(Clone)]
pub struct Handled {
    pub question: Arc<str>,
    /// Absent if the question was refused.
    pub source: Option<Source>,
}

/// It is written when it is dropped, so that a request whose caller hangs up is recorded too.
pub struct Record<'a> {
    metrics: &'a Metrics,
    span: Span,
    began: Instant,
    id: HeaderValue,
    trace_id: Option<TraceId>,
    method: Method,
    route: &'static str,
    status: u16,
    code: Option<Code>,
    handled: Option<Handled>,
}

/// A macro, since the level of a span must be a constant.
macro_rules! request_span {
    ($record:ident, $level:expr) => {{
        let (id, route) = ($record.id.to_str().ok(), $record.route);
        tracing::span!($level, "request", id, route, otel.kind = "server")
    }};
}

impl<'a> Record<'a> {
    pub fn open<B>(metrics: &'a Metrics, route: &'static str, request: &Request<B>) -> Self {
        metrics.begin();
        Self {
            metrics,
            span: Span::none(),
            began: Instant::now(),
            id: request_id(request.headers()),
            trace_id: None,
            method: request.method().clone(),
            route,
            status: HUNG_UP,
            code: None,
            handled: None,
        }
    }

    /// Starts the request's span, which gives the id to whatever a handler logs.
    pub fn span(&mut self, headers: &HeaderMap) -> Span {
        self.join(request_span!(self, Level::INFO), headers);
        self.span.clone()
    }

    /// For a request that needs no handler, whose span is of use only to an exporter.
    pub fn recalled(&mut self, headers: &HeaderMap, handled: Handled) {
        self.join(request_span!(self, traces::EXPORT_ONLY), headers);
        self.handled = Some(handled);
    }

    fn join(&mut self, span: Span, headers: &HeaderMap) {
        self.trace_id = traces::join(&span, &|name| headers.get(name)?.to_str().ok());
        self.span = span;
    }

    pub fn close(mut self, mut response: Response) -> Response {
        self.status = response.status().as_u16();
        self.code = response.extensions_mut().remove();
        self.handled = self.handled.take().or_else(|| response.extensions_mut().remove());
        response.headers_mut().insert(X_REQUEST_ID, self.id.clone());
        response
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let latency = self.began.elapsed();
        self.metrics.end(self.route, self.status, latency, self.code);
        traces::conclude(&self.span, self.status);

        let method = self.method.as_str();
        let source = self.handled.as_ref().and_then(|handled| handled.source);
        let (solver, solving) = match source {
            Some(Source::Miss { method, took }) => Some((method, took)),
            _ => None,
        }
        .unzip();
        tracing::info!(
            id = self.id.to_str().ok(),
            method = method.get(..LONGEST_TEXT).unwrap_or(method),
            route = self.route,
            status = self.status,
            latency_ms = latency.as_micros() as f64 / 1e3,
            cache = source.map(<&str>::from),
            question = self.handled.as_ref().map(|handled| &*handled.question),
            solver,
            solve_ms = solving.map(|took| took.as_micros() as f64 / 1e3),
            code = self.code.map(<&str>::from),
            trace_id = self.trace_id.map(field::display),
            "request",
        );
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let usable = |id: &&HeaderValue| {
        (1..=LONGEST_TEXT).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    let theirs = headers.get(X_REQUEST_ID).filter(usable).cloned();
    theirs.unwrap_or_else(|| ascii([hex(fastrand::u64(..)), hex(fastrand::u64(..))].as_flattened()))
}
