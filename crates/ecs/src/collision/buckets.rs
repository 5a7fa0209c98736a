//! A counting sort.

/// Numbered items, grouped by bucket.
#[derive(Default)]
pub(super) struct Buckets {
    /// Where each bucket begins in `items`, and then where the last ends.
    pub starts: Vec<u32>,
    pub items: Vec<u32>,
}

impl Buckets {
    /// Groups the items by their entries in `buckets`. One whose bucket is not below `count` is left out.
    ///
    /// Returns how many pairs of items share a bucket.
    pub(super) fn sort(&mut self, count: usize, buckets: &[u32]) -> u64 {
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        let (ends, mut sharing, mut total) = (&mut self.starts[..count], 0, 0);
        for &bucket in buckets {
            if let Some(size) = ends.get_mut(bucket as usize) {
                sharing += u64::from(*size);
                *size += 1;
            }
        }
        for end in ends.iter_mut() {
            total += *end;
            *end = total;
        }
        // Each bucket fills from its end, which so becomes its start.
        self.items.resize(total as usize, 0);
        for (&bucket, item) in buckets.iter().zip(0..) {
            if let Some(end) = ends.get_mut(bucket as usize) {
                *end -= 1;
                self.items[*end as usize] = item;
            }
        }
        self.starts[count] = total;
        sharing
    }
}
