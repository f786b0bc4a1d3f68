//! A least-recently-used cache of answers, within a budget of bytes.
//!
//! An answer is stored under its question's key. The cache also holds aliases: other texts that ask
//! the same question, each of which leads to the key.

use std::{fmt, sync::Arc};

use moka::{policy::EvictionPolicy, sync};
use prometheus_client::{collector::Collector, encoding::DescriptorEncoder, registry::Registry};

use super::answer::EncodedAnswer;

/// The bytes that moka and the allocator were measured to spend on an entry, besides its key and body.
const ENTRY_OVERHEAD_BYTES: usize = 640;

/// moka evicts only after some dozens of writes. That many large answers would overrun the budget, so
/// an entry over this size makes it evict at once.
const LARGE_ENTRY_BYTES: usize = 32 * 1024;

#[derive(Clone, Debug)]
struct CacheEntry {
    key: Arc<str>,
    /// An alias has no answer of its own.
    answer: Option<EncodedAnswer>,
}

/// The answers that were asked for most recently.
#[derive(Clone, Debug)]
pub struct Cache {
    answers: sync::Cache<Arc<str>, CacheEntry>,
    capacity: usize,
}

impl Cache {
    pub fn new(capacity: usize, registry: &mut Registry) -> Self {
        let answers = sync::Cache::builder()
            .max_capacity(capacity as u64)
            .weigher(|name: &Arc<str>, entry| u32::try_from(weight(name, entry)).unwrap_or(u32::MAX))
            // The default policy, TinyLFU, may reject a new entry, whose second request would then miss.
            .eviction_policy(EvictionPolicy::lru())
            .build();
        let cache = Self { answers, capacity };
        registry.register_collector(Box::new(cache.clone()));
        cache
    }

    pub fn get(&self, key: &str) -> Option<EncodedAnswer> {
        self.answers.get(key)?.answer
    }

    /// The key that `name` is, or is an alias of, and the answer under that key.
    pub fn get_by_alias(&self, name: &str) -> Option<(Arc<str>, EncodedAnswer)> {
        let CacheEntry { key, answer } = self.answers.get(name)?;
        let answer = answer.or_else(|| self.get(&key))?;
        Some((key, answer))
    }

    pub fn insert(&self, key: &Arc<str>, answer: &EncodedAnswer) {
        self.add(Arc::clone(key), CacheEntry { key: Arc::clone(key), answer: Some(answer.clone()) });
    }

    pub fn insert_alias(&self, alias: &str, key: &Arc<str>) {
        if *alias != **key {
            self.add(alias.into(), CacheEntry { key: Arc::clone(key), answer: None });
        }
    }

    fn add(&self, name: Arc<str>, entry: CacheEntry) {
        let weight = weight(&name, &entry);
        // A name always has the same entry, so there is nothing to replace.
        if weight <= self.capacity && !self.answers.contains_key(&name) {
            self.answers.insert(name, entry);
            if weight > LARGE_ENTRY_BYTES {
                self.answers.run_pending_tasks();
            }
        }
    }
}

fn weight(name: &str, entry: &CacheEntry) -> usize {
    name.len()
        + entry.answer.as_ref().map_or(entry.key.len(), |answer| answer.json.len())
        + ENTRY_OVERHEAD_BYTES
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
