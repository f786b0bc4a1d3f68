//! W3C trace context, and the export of spans as OTLP over HTTP.

use std::io;

use hyper::HeaderMap;
use opentelemetry::{
    Context, TraceId,
    propagation::TextMapPropagator,
    trace::{Status, TraceContextExt, TracerProvider},
};
use opentelemetry_http::HeaderExtractor;
use opentelemetry_otlp::SpanExporter;
use opentelemetry_sdk::{Resource, propagation::TraceContextPropagator, trace::SdkTracerProvider};
use tracing::{Level, Span, Subscriber};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::{Layer, filter::Targets, registry::LookupSpan};

use super::environment::variable;

const NAME: &str = env!("CARGO_PKG_NAME");

/// An exporter with a thread and a bounded queue of its own, if the environment names a collector.
pub(super) fn provider() -> io::Result<Option<SdkTracerProvider>> {
    let names = ["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"];
    let Some((name, endpoint)) = names.into_iter().find_map(|name| Some((name, variable(name)?))) else {
        return Ok(None);
    };
    if !endpoint.starts_with("http://") {
        return Err(io::Error::other(format!("{name} is invalid: expected http://HOST:4318, with no TLS")));
    }
    let exporter = SpanExporter::builder().with_http().build().map_err(io::Error::other)?;
    let service = variable("OTEL_SERVICE_NAME").unwrap_or_else(|| NAME.to_owned());
    let resource = Resource::builder().with_service_name(service).build();
    Ok(Some(SdkTracerProvider::builder().with_resource(resource).with_batch_exporter(exporter).build()))
}

/// Exports this program's spans down to the `debug` level, whatever `RUST_LOG` says. A span at that
/// level is therefore exported, but costs the log nothing under its default filter.
pub(super) fn layer<S>(provider: &SdkTracerProvider) -> impl Layer<S> + use<S>
where
    S: Subscriber + for<'span> LookupSpan<'span>,
{
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer(NAME)).with_location(false);
    layer.with_filter(Targets::new().with_target(NAME, Level::DEBUG))
}

/// Makes `span` part of the caller's trace, if its headers name one. Returns the trace's id, which
/// is the caller's even when nothing is exported.
pub fn continue_trace(span: &Span, headers: &HeaderMap) -> Option<TraceId> {
    if !headers.contains_key("traceparent") {
        return trace_id(&span.context());
    }
    let caller =
        TraceContextPropagator::new().extract_with_context(&Context::new(), &HeaderExtractor(headers));
    let theirs = trace_id(&caller);
    if theirs.is_some() {
        // Setting the parent fails only if spans are not exported, and then it does not matter.
        span.set_parent(caller).ok();
    }
    theirs.or_else(|| trace_id(&span.context()))
}

/// Records a request's HTTP status on its span.
pub fn record_status(span: &Span, status: u16) {
    span.set_attribute("http.response.status_code", i64::from(status));
    if status >= 500 {
        span.set_status(Status::error(""));
    }
}

fn trace_id(context: &Context) -> Option<TraceId> {
    Some(context.span().span_context().trace_id()).filter(|&id| id != TraceId::INVALID)
}
