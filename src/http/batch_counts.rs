//! How the items of a batch fared, which the batch's own 200 does not show.

use std::{collections::BTreeMap, fmt};

/// The number of items that got each status. It travels with the response as an extension, for the
/// trace layer to log and count.
#[derive(Clone, Default)]
pub struct ItemCounts(BTreeMap<u16, u64>);

impl ItemCounts {
    /// Each status with its count, in ascending order of status.
    pub fn by_status(&self) -> impl Iterator<Item = (u16, u64)> {
        self.0.iter().map(|(&status, &count)| (status, count))
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn failed(&self) -> u64 {
        self.0.range(400..).map(|(_, count)| count).sum()
    }
}

impl FromIterator<u16> for ItemCounts {
    fn from_iter<I: IntoIterator<Item = u16>>(statuses: I) -> Self {
        let mut counts = Self::default();
        for status in statuses {
            *counts.0.entry(status).or_default() += 1;
        }
        counts
    }
}

/// Writes the counts as the log shows them, such as `200:24,503:16`.
impl fmt::Display for ItemCounts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.by_status().map(|(status, count)| format!("{status}:{count}")).collect();
        formatter.write_str(&pairs.join(","))
    }
}
