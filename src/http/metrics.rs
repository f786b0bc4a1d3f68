//! The metrics of HTTP requests. Their labels are static strings, so none can hold a caller's text.

use std::time::Duration;

use prometheus_client::{
    encoding::EncodeLabelSet,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};
use strum::VariantArray;

use super::{batch_counts::ItemCounts, catalog};
use crate::{api::Endpoint, domain::Code};

/// The status that is recorded for a caller who hung up before the response. It comes from nginx.
pub const CLIENT_CLOSED_REQUEST: u16 = 499;

/// Every status that a question or a batch can get.
const QUESTION_STATUSES: [u16; 13] =
    [200, 304, 400, 405, 408, 413, 414, 415, 422, 429, CLIENT_CLOSED_REQUEST, 500, 503];
/// Every status that an item of a batch can get.
const ITEM_STATUSES: [u16; 7] = [200, 400, 404, 422, 429, 500, 503];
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
    batch_items: Family<[(&'static str, u16); 1], Counter>,
}

impl HttpMetrics {
    pub fn new(endpoints: &[Endpoint], registry: &mut Registry) -> Self {
        let metrics = Self {
            in_flight: Gauge::default(),
            requests: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            refusals: Family::default(),
            batch_items: Family::default(),
        };
        registry.register("http_requests_in_flight", "Requests being handled", metrics.in_flight.clone());
        registry.register("http_requests", "Requests", metrics.requests.clone());
        registry.register("http_request_duration_seconds", "Time to the response", metrics.latency.clone());
        registry.register("refusals", "Requests that got a problem", metrics.refusals.clone());
        registry.register("batch_items", "Items of batches and rows of tables", metrics.batch_items.clone());
        metrics.start_at_zero(endpoints);
        metrics
    }

    /// Prometheus sees no increase in a series that first appears at 1, so each starts at 0.
    fn start_at_zero(&self, endpoints: &[Endpoint]) {
        let start = |route, status| drop(self.requests.get_or_create(&RequestLabels { route, status }));
        for route in endpoints.iter().map(|endpoint| endpoint.route.path).chain(["/batch"]) {
            for status in QUESTION_STATUSES {
                start(route, status);
            }
            drop(self.latency.get_or_create(&RequestLabels { route, status: 200 }));
        }
        for route in catalog::paths(endpoints) {
            start(route, 200);
        }
        start("/readyz", 503);
        start(catalog::UNMATCHED, 404);
        for code in Code::VARIANTS {
            drop(self.refusals.get_or_create(&[("code", code.into())]));
        }
        for status in ITEM_STATUSES {
            drop(self.batch_items.get_or_create(&[("status", status)]));
        }
    }

    pub fn count_items(&self, items: &ItemCounts) {
        for (status, count) in items.by_status() {
            self.batch_items.get_or_create(&[("status", status)]).inc_by(count);
        }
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
