//! Gives every request an id, a span, one line in the log, and a place in the metrics.

use std::{
    fmt,
    task::{Context, Poll},
    time::{Duration, Instant},
};

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method},
    response::Response,
};
use futures_util::{TryFutureExt, future::BoxFuture};
use opentelemetry::TraceId;
use tower::{Layer, Service, layer::layer_fn};
use tracing::{Instrument, Level, Span, field};

use super::service::HttpService;
use crate::{
    engine::Source,
    http::{
        batch_counts::ItemCounts,
        catalog,
        headers::{X_REQUEST_ID, ascii_value, hex},
        metrics::{CLIENT_CLOSED_REQUEST, HttpMetrics},
        problem::ProblemCause,
        response::QuestionOutcome,
        state::AppState,
    },
    telemetry::spans,
};

/// The routes that machines ask every few seconds. Their successes are logged at the debug level.
const POLLED_ROUTES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];
/// A caller's request id is replaced if it is longer than this.
const MAX_ID_BYTES: usize = 128;
/// The log cuts an HTTP method off at this length.
const MAX_METHOD_BYTES: usize = 128;
/// The log abridges a list of this many items or more. A keypad has fewer keys.
const LONG_LIST: usize = 40;

pub fn layer<S>(state: &'static AppState) -> impl Layer<S, Service = Trace<S>> {
    layer_fn(move |inner| Trace { inner, state })
}

#[derive(Clone)]
pub struct Trace<S> {
    inner: S,
    state: &'static AppState,
}

impl<S: HttpService> Service<Request> for Trace<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Response, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let record = RequestRecord::start(self.state, &request);
        // The span gives the request's id to whatever is logged while it is handled.
        let response = self.inner.call(request).instrument(record.span.clone());
        Box::pin(response.map_ok(|response| record.finish(response)))
    }
}

/// What is known about one request. It is written to the log and the metrics when it is dropped,
/// so that a request whose caller hangs up is recorded too.
struct RequestRecord {
    metrics: &'static HttpMetrics,
    started: Instant,
    span: Span,
    id: HeaderValue,
    trace_id: Option<TraceId>,
    method: Method,
    route: &'static str,
    status: u16,
    problem: Option<ProblemCause>,
    items: Option<ItemCounts>,
    outcome: Option<QuestionOutcome>,
}

impl RequestRecord {
    fn start(state: &'static AppState, request: &Request) -> Self {
        let started = Instant::now();
        state.metrics.request_started();
        let id = request_id(request.headers());
        let route = catalog::route_label(state.endpoints, request.uri().path());
        let span = tracing::info_span!("request", id = id.to_str().ok(), route, otel.kind = "server");
        let matched_route = Some(route).filter(|&route| route != catalog::UNMATCHED);
        let trace_id = spans::start_request(&span, request, matched_route);
        Self {
            metrics: &state.metrics,
            started,
            trace_id,
            span,
            id,
            method: request.method().clone(),
            route,
            status: CLIENT_CLOSED_REQUEST,
            problem: None,
            items: None,
            outcome: None,
        }
    }

    /// Notes how the request ended, and adds its id to the response.
    fn finish(mut self, mut response: Response) -> Response {
        self.status = response.status().as_u16();
        self.problem = response.extensions_mut().remove();
        self.items = response.extensions_mut().remove();
        self.outcome = response.extensions_mut().remove();
        response.headers_mut().insert(X_REQUEST_ID, self.id.clone());
        response
    }

    fn log(&self, latency: Duration) {
        let method = self.method.as_str();
        let source = self.outcome.as_ref().and_then(|outcome| outcome.source);
        let (solver, solve_time) = match source {
            Some(Source::Miss { method, took }) => (Some(method), Some(took)),
            _ => (None, None),
        };
        // This is a macro because the level of an event must be a constant.
        macro_rules! log_at {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    id = self.id.to_str().ok(),
                    method = method.get(..MAX_METHOD_BYTES).unwrap_or(method),
                    route = self.route,
                    status = self.status,
                    latency_ms = latency.as_micros() as f64 / 1e3,
                    cache = source.map(<&str>::from),
                    question = self.outcome.as_ref().map(|outcome| field::display(Abridged(&outcome.key))),
                    solver,
                    solve_ms = solve_time.map(|time| time.as_micros() as f64 / 1e3),
                    code = self.problem.as_ref().map(|problem| <&str>::from(problem.code)),
                    field = self.problem.as_ref().and_then(|problem| problem.field),
                    detail = self.problem.as_ref().and_then(|problem| problem.detail.as_deref()),
                    items = self.items.as_ref().map(ItemCounts::total),
                    items_failed = self.items.as_ref().map(ItemCounts::failed),
                    item_statuses = self.items.as_ref().map(field::display),
                    trace_id = self.trace_id.map(field::display),
                    "request",
                )
            };
        }
        if self.status == 200 && POLLED_ROUTES.contains(&self.route) {
            log_at!(Level::DEBUG);
        } else {
            log_at!(Level::INFO);
        }
    }
}

impl Drop for RequestRecord {
    fn drop(&mut self) {
        let latency = self.started.elapsed();
        self.metrics.request_ended(
            self.route,
            self.status,
            latency,
            self.problem.as_ref().map(|problem| problem.code),
        );
        if let Some(items) = &self.items {
            self.metrics.count_items(items);
        }
        spans::end_request(&self.span, self.status);
        self.log(latency);
    }
}

/// A question for the log, with each long list cut down to its first item and its length.
struct Abridged<'a>(&'a str);

impl fmt::Display for Abridged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.split_inclusive('&').try_for_each(|pair| match pair.split_once(',') {
            Some((first, rest)) if let items @ LONG_LIST.. = rest.split(',').count() + 1 => {
                write!(f, "{first},…({items} in all){}", if pair.ends_with('&') { "&" } else { "" })
            }
            _ => f.write_str(pair),
        })
    }
}

/// The caller's `X-Request-Id` if it is short and visible ASCII, or else 128 random bits in hex.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_usable = |id: &&HeaderValue| {
        (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    let theirs = headers.get(X_REQUEST_ID).filter(is_usable).cloned();
    theirs.unwrap_or_else(|| ascii_value([hex(fastrand::u64(..)), hex(fastrand::u64(..))].as_flattened()))
}
