//! What every request gets: an id, a span, one log line, and a place in the metrics.

use std::{sync::Arc, time::Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderMap, HeaderValue, Method},
    middleware::Next,
    response::{IntoResponse, Response},
};
use opentelemetry::TraceId;
use prometheus_client::{
    encoding::EncodeLabelSet,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};
use tracing::{Instrument, Span, field};

use super::{
    App, Problem,
    intake::URL_BYTES,
    reply::{X_REQUEST_ID, ascii},
};
use crate::{domain::Code, engine::Source, telemetry::traces};

/// nginx's status for a caller that hung up before its answer.
const HUNG_UP: u16 = 499;
const LATENCY_BUCKETS: [f64; 12] = [1e-4, 2.5e-4, 1e-3, 2.5e-3, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 5.0, 10.0];

/// What a handler adds to its response for the log.
#[derive(Clone)]
pub struct Handled {
    pub question: Arc<str>,
    /// Absent if the question was refused.
    pub source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

pub struct Metrics {
    in_flight: Gauge,
    requests: Family<Labels, Counter>,
    latency: Family<Labels, Histogram>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let metrics = Self {
            in_flight: Gauge::default(),
            requests: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            refusals: Family::default(),
        };
        registry.register("http_requests_in_flight", "Requests being handled", metrics.in_flight.clone());
        registry.register("http_requests", "Requests", metrics.requests.clone());
        registry.register("http_request_duration_seconds", "Time to the response", metrics.latency.clone());
        registry.register("refusals", "Requests that got a problem", metrics.refusals.clone());
        metrics
    }
}

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut record = Record::open(&app.metrics, &request);
    let mut response = match request.uri().path_and_query().map_or(0, |url| url.as_str().len()) {
        ..=URL_BYTES => next.run(request).instrument(record.span.clone()).await,
        length => {
            let detail =
                format!("The URL has {length} bytes, and the limit is {URL_BYTES}. Send a POST instead.");
            Problem::url_too_long(detail).into_response()
        }
    };
    record.labels.status = response.status().as_u16();
    record.code = response.extensions_mut().remove();
    record.handled = response.extensions_mut().remove();
    response.headers_mut().insert(X_REQUEST_ID, record.id.clone());
    response
}

/// It is written when it is dropped, so that a request whose caller hangs up is recorded too.
struct Record<'a> {
    metrics: &'a Metrics,
    span: Span,
    began: Instant,
    id: HeaderValue,
    trace_id: Option<TraceId>,
    method: Method,
    labels: Labels,
    code: Option<Code>,
    handled: Option<Handled>,
}

impl<'a> Record<'a> {
    fn open(metrics: &'a Metrics, request: &Request) -> Self {
        let (began, headers) = (Instant::now(), request.headers());
        metrics.in_flight.inc();
        let id = request_id(headers);
        let route = request.extensions().get().map_or("unmatched", MatchedPath::as_str);
        let span = tracing::info_span!("request", id = id.to_str().ok(), route, otel.kind = "server");
        Self {
            metrics,
            trace_id: traces::join(&span, &|name| headers.get(name)?.to_str().ok()),
            span,
            began,
            id,
            method: request.method().clone(),
            labels: Labels { route: route.to_owned(), status: HUNG_UP },
            code: None,
            handled: None,
        }
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let latency = self.began.elapsed();
        let code = self.code.map(<&str>::from);
        self.metrics.in_flight.dec();
        self.metrics.requests.get_or_create(&self.labels).inc();
        self.metrics.latency.get_or_create(&self.labels).observe(latency.as_secs_f64());
        if let Some(code) = code {
            self.metrics.refusals.get_or_create(&[("code", code)]).inc();
        }
        traces::conclude(&self.span, self.labels.status);

        let source = self.handled.as_ref().and_then(|handled| handled.source);
        let (solver, solving) = match source {
            Some(Source::Miss { method, took }) => Some((method, took)),
            _ => None,
        }
        .unzip();
        tracing::info!(
            id = self.id.to_str().ok(),
            method = self.method.as_str(),
            route = self.labels.route,
            status = self.labels.status,
            latency_ms = latency.as_micros() as f64 / 1e3,
            cache = source.map(<&str>::from),
            question = self.handled.as_ref().map(|handled| &*handled.question),
            solver,
            solve_ms = solving.map(|took| took.as_micros() as f64 / 1e3),
            code,
            trace_id = self.trace_id.map(field::display),
            "request",
        );
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let usable =
        |id: &&HeaderValue| (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic);
    let theirs = headers.get(X_REQUEST_ID).filter(usable).cloned();
    theirs.unwrap_or_else(|| ascii(format!("{:032x}", fastrand::u128(..))))
}
