//! Answers by their key, within a budget of bytes.
//!
//! A key is a question's canonical URL. Other spellings of it may be listed too, and lead to the key.

use std::{fmt, sync::Arc};

use moka::{policy::EvictionPolicy, sync};
use prometheus_client::{collector::Collector, encoding::DescriptorEncoder, registry::Registry};

use super::EncodedAnswer;

/// What moka and the allocator spend on an entry besides its key and body, as measured.
const OVERHEAD: usize = 640;

/// moka evicts only after some dozens of writes. That many answers under this size do no harm.
const LARGE: usize = 32 * 1024;

#[derive(Clone, Debug)]
struct Entry {
    key: Arc<str>,
    /// Only the entry under the key itself has it.
    answer: Option<EncodedAnswer>,
}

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
            .weigher(|url: &Arc<str>, entry| u32::try_from(weight(url, entry)).unwrap_or(u32::MAX))
            // The default policy may turn a new entry away, and its second request would miss too.
            .eviction_policy(EvictionPolicy::lru())
            .build();
        let cache = Self { answers, capacity };
        registry.register_collector(Box::new(cache.clone()));
        cache
    }

    pub fn get(&self, key: &str) -> Option<EncodedAnswer> {
        self.answers.get(key)?.answer
    }

    /// The key that `url` is or leads to, and its answer.
    pub fn get_spelled(&self, url: &str) -> Option<(Arc<str>, EncodedAnswer)> {
        let Entry { key, answer } = self.answers.get(url)?;
        let answer = answer.or_else(|| self.get(&key))?;
        Some((key, answer))
    }

    pub fn insert(&self, key: &Arc<str>, answer: &EncodedAnswer) {
        self.add(Arc::clone(key), Entry { key: Arc::clone(key), answer: Some(answer.clone()) });
    }

    pub fn insert_spelling(&self, url: &str, key: &Arc<str>) {
        if *url != **key {
            self.add(url.into(), Entry { key: Arc::clone(key), answer: None });
        }
    }

    fn add(&self, url: Arc<str>, entry: Entry) {
        let weight = weight(&url, &entry);
        // A URL always has the same entry, so there is nothing to replace.
        if weight <= self.capacity && !self.answers.contains_key(&url) {
            self.answers.insert(url, entry);
            if weight > LARGE {
                self.answers.run_pending_tasks();
            }
        }
    }
}

fn weight(url: &str, entry: &Entry) -> usize {
    url.len() + entry.answer.as_ref().map_or(entry.key.len(), |answer| answer.json.len()) + OVERHEAD
}

impl Collector for Cache {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        self.answers.run_pending_tasks();
        let gauges = [
            ("cache_bytes", "Memory that the cache holds.", self.answers.weighted_size()),
            (
                "cache_entries",
                "Answers in the cache, and other spellings of their URLs.",
                self.answers.entry_count(),
            ),
        ];
        gauges.into_iter().try_for_each(|(name, help, value)| {
            let kind = prometheus_client::metrics::MetricType::Gauge;
            encoder.encode_descriptor(name, help, None, kind)?.encode_gauge(&value)
        })
    }
}
