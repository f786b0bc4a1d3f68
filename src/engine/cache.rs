//! Answers by their key, within a budget of bytes.
//!
//! A key is a question's canonical URL. An answer may also be listed under other spellings of it.

use std::{fmt, sync::Arc};

use moka::{policy::EvictionPolicy, sync};
use prometheus_client::{collector::Collector, encoding::DescriptorEncoder, registry::Registry};

use super::Answer;

/// What moka and the allocator spend on an entry besides its key and body, as measured.
const OVERHEAD: usize = 640;

/// moka evicts only after some dozens of writes. That many answers under this size do no harm.
const LARGE: usize = 32 * 1024;

/// A key and its answer.
type Entry = (Arc<str>, Answer);

/// The answers that were asked for most recently.
#[derive(Clone, Debug)]
pub struct Cache {
    answers: sync::Cache<Arc<str>, Entry>,
    capacity: usize,
}

impl Cache {
    pub fn new(capacity: usize, registry: &mut Registry) -> Self {
        let answers = sync::Cache::builder()
            .max_capacity(capacity as u64)
            .weigher(|url: &Arc<str>, (key, answer): &Entry| {
                u32::try_from(weight(url, key, answer)).unwrap_or(u32::MAX)
            })
            // The default policy may turn a new entry away, and its second request would miss too.
            .eviction_policy(EvictionPolicy::lru())
            .build();
        let cache = Self { answers, capacity };
        registry.register_collector(Box::new(cache.clone()));
        cache
    }

    pub fn get(&self, key: &str) -> Option<Answer> {
        self.get_spelled(key).map(|(_, answer)| answer)
    }

    pub fn get_spelled(&self, url: &str) -> Option<Entry> {
        self.answers.get(url)
    }

    pub fn insert(&self, key: &Arc<str>, answer: &Answer) {
        self.insert_spelled(key, key, answer);
    }

    pub fn insert_spelled(&self, url: &Arc<str>, key: &Arc<str>, answer: &Answer) {
        // A URL always has the same answer, so there is nothing to replace.
        if weight(url, key, answer) <= self.capacity && !self.answers.contains_key(url) {
            self.answers.insert(Arc::clone(url), (Arc::clone(key), answer.clone()));
            if answer.json.len() > LARGE {
                self.answers.run_pending_tasks();
            }
        }
    }
}

/// Spellings share a key and a body, but any one of them may be the last to hold those.
fn weight(url: &str, key: &str, answer: &Answer) -> usize {
    let spelling = if url == key { 0 } else { url.len() };
    spelling + key.len() + answer.json.len() + OVERHEAD
}

impl Collector for Cache {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        self.answers.run_pending_tasks();
        let gauges = [
            ("cache_bytes", "Memory that the cache holds.", self.answers.weighted_size()),
            ("cache_entries", "Answers in the cache, once for each spelling.", self.answers.entry_count()),
        ];
        gauges.into_iter().try_for_each(|(name, help, value)| {
            let kind = prometheus_client::metrics::MetricType::Gauge;
            encoder.encode_descriptor(name, help, None, kind)?.encode_gauge(&value)
        })
    }
}
