//! Exports spans as OTLP over HTTP, as the standard `OTEL_` variables ask.
//!
//! The SDK reads most of those variables itself, and logs each export that fails. This module reads
//! the ones that it leaves to the application.

use opentelemetry::{Key, KeyValue, Value, trace::TracerProvider};
use opentelemetry_otlp::SpanExporter;
use opentelemetry_sdk::{
    Resource,
    resource::{EnvResourceDetector, ResourceDetector},
    trace::SdkTracerProvider,
};
use tracing::{Level, Subscriber};
use tracing_subscriber::{Layer, filter::Targets, registry::LookupSpan};

use super::environment::variable;

const NAME: &str = env!("CARGO_PKG_NAME");

/// An exporter with a thread and a bounded queue of its own, if the environment asks for one.
/// Traces are optional, so a setting that cannot be followed is only a warning.
pub fn provider() -> Option<SdkTracerProvider> {
    let exporter =
        exporter().inspect_err(|cause| tracing::warn!("traces are not exported: {cause}")).ok()??;
    tracing::info!("exporting traces");
    Some(SdkTracerProvider::builder().with_resource(resource()).with_batch_exporter(exporter).build())
}

fn exporter() -> Result<Option<SpanExporter>, String> {
    let keyword = |name| variable(name).map(|value| value.trim().to_ascii_lowercase());
    let exporters = keyword("OTEL_TRACES_EXPORTER");
    if keyword("OTEL_SDK_DISABLED").as_deref() == Some("true") || exporters.as_deref() == Some("none") {
        return Ok(None);
    }
    if exporters.as_ref().is_some_and(|names| names.split(',').all(|name| name.trim() != "otlp")) {
        return Err("OTEL_TRACES_EXPORTER must be otlp or none".to_owned());
    }
    let Some((name, endpoint)) = otlp_setting("ENDPOINT") else {
        return exporters.map_or(Ok(None), |_| Err("OTEL_EXPORTER_OTLP_ENDPOINT is not set".to_owned()));
    };
    if !endpoint.starts_with("http://") {
        return Err(format!("{name} must be http://HOST:PORT. For TLS, send through a collector nearby"));
    }
    match otlp_setting("PROTOCOL") {
        Some((name, protocol)) if protocol == "http/json" => {
            tracing::warn!("{name}=http/json is not supported, so traces are sent as http/protobuf");
        }
        Some((name, protocol)) if protocol != "http/protobuf" => {
            return Err(format!(
                "{name}={protocol} is not supported. Use http/protobuf, usually on port 4318"
            ));
        }
        _ => {}
    }
    SpanExporter::builder().with_http().build().map(Some).map_err(|error| error.to_string())
}

/// The name of the variable that gives an OTLP setting, and its value in lower case. The variable
/// for traces overrides the one for all signals.
fn otlp_setting(setting: &str) -> Option<(String, String)> {
    let names = [format!("OTEL_EXPORTER_OTLP_TRACES_{setting}"), format!("OTEL_EXPORTER_OTLP_{setting}")];
    names.into_iter().find_map(|name| variable(&name).map(|value| (name, value.trim().to_ascii_lowercase())))
}

/// What the spans say of their source. The environment may override the service's name and version.
fn resource() -> Resource {
    let attributes = EnvResourceDetector::new().detect();
    let attribute_or = |key, default: &'static str| attributes.get(&Key::new(key)).unwrap_or(default.into());
    let name = variable("OTEL_SERVICE_NAME").map_or_else(|| attribute_or("service.name", NAME), Value::from);
    let version =
        KeyValue::new("service.version", attribute_or("service.version", env!("CARGO_PKG_VERSION")));
    Resource::builder().with_service_name(name).with_attribute(version).build()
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
