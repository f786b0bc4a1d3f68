//! Describes a request's span by OpenTelemetry's conventions for HTTP servers, and joins it to the
//! caller's trace (W3C Trace Context).

use hyper::{HeaderMap, Request, Version};
use opentelemetry::{
    Context, KeyValue, TraceId,
    propagation::TextMapPropagator,
    trace::{SpanRef, Status, TraceContextExt},
};
use opentelemetry_http::HeaderExtractor;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// The conventions name no other method, so that a caller's text never names a span.
const KNOWN_METHODS: [&str; 9] =
    ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"];
/// A caller's text is cut off at this length, which bounds the memory of the exporter's queue.
const MAX_TEXT_BYTES: usize = 256;

/// Makes `span` the server's span for `request`, which `route` will serve. Returns the trace's id,
/// which is the caller's even when nothing is exported.
pub fn start_request<B>(span: &Span, request: &Request<B>, route: Option<&'static str>) -> Option<TraceId> {
    let callers_id = callers_context(request.headers()).and_then(|caller| {
        let id = trace_id(&caller)?;
        // Setting the parent fails only if spans are not exported, and then it does not matter.
        span.set_parent(caller).ok();
        Some(id)
    });
    let context = span.context();
    if context.span().is_recording() {
        describe(&context.span(), request, route);
    }
    callers_id.or_else(|| trace_id(&context))
}

/// Records a request's HTTP status on its span. Only a 5xx is the server's error.
pub fn end_request(span: &Span, status: u16) {
    span.set_attribute("http.response.status_code", i64::from(status));
    if status >= 500 {
        span.set_attribute("error.type", status.to_string());
        span.set_status(Status::error(""));
    }
}

fn describe<B>(span: &SpanRef, request: &Request<B>, route: Option<&'static str>) {
    let method = KNOWN_METHODS.into_iter().find(|known| *known == request.method().as_str());
    let verb = method.unwrap_or("HTTP");
    span.update_name(route.map_or_else(|| verb.to_owned(), |route| format!("{verb} {route}")));

    let version = match request.version() {
        Version::HTTP_10 => "1.0",
        Version::HTTP_2 => "2",
        _ => "1.1",
    };
    let attributes = [
        ("http.request.method", Some(method.unwrap_or("_OTHER"))),
        ("http.request.method_original", method.is_none().then(|| request.method().as_str())),
        ("http.route", route),
        ("url.scheme", Some("http")),
        ("url.path", Some(request.uri().path())),
        ("url.query", request.uri().query()),
        ("network.protocol.version", Some(version)),
    ];
    span.set_attributes(attributes.into_iter().filter_map(|(key, text)| {
        text.map(|text| KeyValue::new(key, text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned()))
    }));
}

fn callers_context(headers: &HeaderMap) -> Option<Context> {
    let extract =
        || TraceContextPropagator::new().extract_with_context(&Context::new(), &HeaderExtractor(headers));
    headers.contains_key("traceparent").then(extract)
}

fn trace_id(context: &Context) -> Option<TraceId> {
    Some(context.span().span_context().trace_id()).filter(|&id| id != TraceId::INVALID)
}
