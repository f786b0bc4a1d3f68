//! Integers as people write them.

/// Reads an integer from 0 to `u64::MAX`.
#[must_use]
pub fn parse_u64(text: &str) -> Option<u64> {
    text.trim().parse().ok()
}
