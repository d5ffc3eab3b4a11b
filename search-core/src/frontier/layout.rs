//! How wide a calendar's buckets are, and how many.

/// The number of entries that a bucket should hold.
const AIM: u64 = 6;
/// The ring outlives the entries that it was made for, and each entry after them may take a scan
/// of its bitmap. Without a cap that is quadratic.
const LONGEST_RING: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// A key's bucket is the key shifted right by this.
    pub shift: u32,
    /// A power of two, from 64 up.
    pub buckets: usize,
}

impl Layout {
    /// For `entries` that come out over a `range` of keys, while others lie up to `span` ahead.
    ///
    /// Where many keys tie, the range says too little. So buckets are widened until `most_buckets`
    /// of them cover the span.
    pub fn fit(range: u64, entries: usize, span: u64, most_buckets: usize) -> Self {
        let by_spacing = (range.saturating_mul(AIM) / entries as u64).max(1).ilog2();
        let span_bits = span.max(1).ilog2() + 1;
        let ring_bits = most_buckets.min(LONGEST_RING).ilog2();
        let shift = by_spacing.max(span_bits.saturating_sub(ring_bits));
        Self { shift, buckets: 1 << span_bits.saturating_sub(shift).max(6) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_ring_covers_a_span_by_wider_buckets() {
        let layout = Layout::fit(1000, 12_000, (1 << 24) - 1, 1 << 30);
        assert_eq!(layout, Layout { shift: 8, buckets: LONGEST_RING });
    }
}
