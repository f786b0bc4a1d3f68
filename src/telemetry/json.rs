//! The log as JSON: one flat object for each event, with the fields of the spans that it is in.
//!
//! `tracing-subscriber`'s own JSON format cannot write these lines: it nests a span's fields under
//! `span`, so the line of a panic would not have the request's `id` where other lines have it. It
//! also builds a map for each span, and with it the server answers a tenth fewer requests.

use std::{fmt, io::Write, time::SystemTime};

use serde::Serialize;
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
    span::{Attributes, Id},
};
use tracing_subscriber::{Layer, layer::Context, registry::LookupSpan};

use super::log::Log;

pub struct JsonLines(pub Log);

impl<S: Subscriber + for<'span> LookupSpan<'span>> Layer<S> for JsonLines {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        if let Some(span) = context.span(id) {
            let mut fields = JsonFields(Vec::with_capacity(128));
            attributes.record(&mut fields);
            span.extensions_mut().insert(fields);
        }
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let mut line = JsonFields(Vec::with_capacity(512));
        let (now, level) = (humantime::format_rfc3339_micros(SystemTime::now()), event.metadata().level());
        // Writing to a `Vec` cannot fail.
        write!(line.0, r#"{{"timestamp":"{now}","level":"{}""#, level.as_str()).ok();
        for span in context.event_scope(event).into_iter().flatten() {
            if let Some(JsonFields(fields)) = span.extensions().get() {
                line.0.extend_from_slice(fields);
            }
        }
        event.record(&mut line);
        line.0.extend_from_slice(b"}\n");
        self.0.push(&line.0);
    }
}

/// Fields written as the members of a JSON object, each with a comma before it.
struct JsonFields(Vec<u8>);

impl JsonFields {
    fn add(&mut self, field: &Field, value: impl Serialize) {
        // A field's name is a literal in the source, which needs no escaping.
        for piece in [",\"", field.name(), "\":"] {
            self.0.extend_from_slice(piece.as_bytes());
        }
        serde_json::to_writer(&mut self.0, &value).ok();
    }
}

impl Visit for JsonFields {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.add(field, format_args!("{value:?}"));
    }
}
