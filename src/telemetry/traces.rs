//! Exports spans as OTLP over HTTP, as the standard `OTEL_` variables ask.
//!
//! The SDK reads many of those variables itself, and logs each export that fails. This module reads the
//! ones that it leaves to the application, and the ones that it reads otherwise than the standard says.

use std::{collections::HashMap, time::Duration};

use opentelemetry::{KeyValue, trace::TracerProvider};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::{
    Resource,
    resource::TelemetryResourceDetector,
    trace::{Sampler, SdkTracerProvider},
};
use percent_encoding::percent_decode_str;
use tracing::{Level, Subscriber, subscriber::NoSubscriber};
use tracing_subscriber::{Layer, filter::Targets, registry::LookupSpan};

use super::environment::variable;

const NAME: &str = env!("CARGO_PKG_NAME");
/// What a timeout of 0 stands for. The HTTP client adds it to the present time, so it must be finite.
const NO_TIMEOUT: Duration = Duration::from_hours(365 * 24);

/// An exporter with a thread and a bounded queue of its own, if the environment asks for one.
/// Traces are optional, so a setting that cannot be followed is only a warning.
pub fn provider() -> Option<SdkTracerProvider> {
    let exporter =
        exporter().inspect_err(|cause| tracing::warn!("traces are not exported: {cause}")).ok()??;
    tracing::info!("exporting traces");
    // The builder would warn of a sampler that is empty or in capitals, though ours replaces its own.
    let builder = tracing::subscriber::with_default(NoSubscriber::new(), SdkTracerProvider::builder);
    Some(builder.with_sampler(sampler()).with_resource(resource()).with_batch_exporter(exporter).build())
}

/// Exports this program's spans down to the `debug` level, whatever `RUST_LOG` says. A span at that
/// level is therefore exported, but costs the log nothing under its default filter.
pub fn layer<S>(provider: &SdkTracerProvider) -> impl Layer<S> + use<S>
where
    S: Subscriber + for<'span> LookupSpan<'span>,
{
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer(NAME)).with_location(false);
    layer.with_filter(Targets::new().with_target(NAME, Level::DEBUG))
}

fn exporter() -> Result<Option<SpanExporter>, String> {
    let exporters = keyword("OTEL_TRACES_EXPORTER");
    if keyword("OTEL_SDK_DISABLED").as_deref() == Some("true") || exporters.as_deref() == Some("none") {
        return Ok(None);
    }
    if exporters.as_ref().is_some_and(|names| names.split(',').all(|name| name.trim() != "otlp")) {
        return Err("OTEL_TRACES_EXPORTER must be otlp or none".to_owned());
    }
    let (endpoint, protocol) = (otlp_variable("ENDPOINT"), otlp_variable("PROTOCOL"));
    match keyword(&endpoint) {
        Some(url) if url.starts_with("http://") => {}
        Some(_) => {
            return Err(format!(
                "{endpoint} must be http://HOST:PORT. For TLS, send through a collector nearby"
            ));
        }
        None => return exporters.map_or(Ok(None), |_| Err(format!("{endpoint} is not set"))),
    }
    match keyword(&protocol).as_deref() {
        None | Some("http/protobuf") => {}
        Some("http/json") => {
            tracing::warn!("{protocol}=http/json is not supported, so traces are sent as http/protobuf");
        }
        Some(other) => {
            return Err(format!(
                "{protocol}={other} is not supported. Use http/protobuf, usually on port 4318"
            ));
        }
    }
    // The SDK's batch processor never times an export out, so the exporter keeps both limits.
    let timeout = timeout(&otlp_variable("TIMEOUT"), 10_000).min(timeout("OTEL_BSP_EXPORT_TIMEOUT", 30_000));
    let builder = SpanExporter::builder().with_http().with_timeout(timeout);
    // The builder decodes the values.
    builder
        .with_headers(pairs(&otlp_variable("HEADERS")))
        .build()
        .map(Some)
        .map_err(|error| error.to_string())
}

fn sampler() -> Sampler {
    let name = keyword("OTEL_TRACES_SAMPLER").unwrap_or_else(|| "parentbased_always_on".to_owned());
    let parent_based = |root| Sampler::ParentBased(Box::new(root));
    match name.as_str() {
        "always_on" => Sampler::AlwaysOn,
        "always_off" => Sampler::AlwaysOff,
        "traceidratio" => Sampler::TraceIdRatioBased(sampling_ratio()),
        "parentbased_always_on" => parent_based(Sampler::AlwaysOn),
        "parentbased_always_off" => parent_based(Sampler::AlwaysOff),
        "parentbased_traceidratio" => parent_based(Sampler::TraceIdRatioBased(sampling_ratio())),
        _ => {
            tracing::warn!("OTEL_TRACES_SAMPLER={name} is not supported, so parentbased_always_on applies");
            parent_based(Sampler::AlwaysOn)
        }
    }
}

fn sampling_ratio() -> f64 {
    let parse = |text: &str| text.parse().ok().filter(|ratio| (0.0..=1.0).contains(ratio));
    parsed("OTEL_TRACES_SAMPLER_ARG", "a number from 0 to 1", parse).unwrap_or(1.0)
}

/// What the spans say of their source. The environment may override the service's name and version.
fn resource() -> Resource {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let attributes = pairs("OTEL_RESOURCE_ATTRIBUTES");
    // Of two attributes with one key, the later counts.
    Resource::builder_empty()
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_service_name(NAME)
        .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
        .with_attributes(attributes.iter().map(|(key, value)| KeyValue::new(decode(key), decode(value))))
        .with_attributes(variable("OTEL_SERVICE_NAME").map(|name| KeyValue::new("service.name", name)))
        .build()
}

/// The name of the variable that gives an OTLP setting: the one for traces if that is set, and else
/// the one for all signals.
fn otlp_variable(setting: &str) -> String {
    let for_traces = format!("OTEL_EXPORTER_OTLP_TRACES_{setting}");
    if variable(&for_traces).is_some() { for_traces } else { format!("OTEL_EXPORTER_OTLP_{setting}") }
}

/// A variable's value, trimmed and in lower case.
fn keyword(name: &str) -> Option<String> {
    variable(name).map(|value| value.trim().to_ascii_lowercase())
}

/// The pairs in a variable such as `a=1,b=2`, still percent-encoded.
fn pairs(name: &str) -> HashMap<String, String> {
    let list = variable(name).unwrap_or_default();
    let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect()
}

fn timeout(name: &str, default_millis: u32) -> Duration {
    match parsed(name, "a number of milliseconds", |text| text.parse().ok()).unwrap_or(default_millis) {
        0 => NO_TIMEOUT,
        millis => Duration::from_millis(millis.into()),
    }
}

/// A variable's value. One that `parse` rejects counts as unset, with a warning of what was `expected`.
fn parsed<T>(name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    let value = parse(&keyword(name)?);
    if value.is_none() {
        tracing::warn!("{name} is not {expected}, and is ignored");
    }
    value
}
