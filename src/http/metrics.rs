//! The metrics of HTTP requests. Their labels are static strings, so none can hold a caller's text.

use std::time::Duration;

use prometheus_client::{
    encoding::EncodeLabelSet,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

use crate::domain::Code;

const LATENCY_BUCKETS: [f64; 12] = [1e-4, 2.5e-4, 1e-3, 2.5e-3, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 5.0, 10.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

pub struct HttpMetrics {
    in_flight: Gauge,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl HttpMetrics {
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

    pub fn request_started(&self) {
        self.in_flight.inc();
    }

    pub fn request_ended(&self, route: &'static str, status: u16, latency: Duration, code: Option<Code>) {
        let labels = RequestLabels { route, status };
        self.in_flight.dec();
        self.requests.get_or_create(&labels).inc();
        self.latency.get_or_create(&labels).observe(latency.as_secs_f64());
        if let Some(code) = code {
            self.refusals.get_or_create(&[("code", code.into())]).inc();
        }
    }
}
