//! How fast the bound grows.
//!
//! The textbook raises it to the least value cut off. Where that adds only a few nodes each time,
//! the work is quadratic. Then the bound takes strides that should double the work. A stride may
//! overshoot by any amount, so its iteration has a budget, and is tried again shorter if it runs out.

/// The search crawls once all its iterations have taken this many times the work of the last.
/// That never happens while each takes a seventh more than the one before.
const CRAWL: u64 = 8;
/// The budget of a stride, in multiples of the work of the last complete iteration.
const BUDGET: u64 = 8;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// The bound and the expansions of the last complete iteration.
    bound: f64,
    work: u64,
    total: u64,
    is_crawling: bool,
    stride: f64,
    /// A bound that seems to take too much work, and the work of the last iteration before it.
    too_far: Option<(f64, u64)>,
}

impl Schedule {
    /// A bound above `least`, the least value cut off, and the expansions that it may take.
    pub fn leap(&self, least: f64) -> Option<(f64, u64)> {
        // Halving closes in on a value at which the work leaps, and the textbook's step passes it.
        let room = self.too_far.map_or(f64::INFINITY, |(too_far, _)| (too_far - self.bound) / 2.0);
        let bound = self.bound + self.stride.min(room);
        (self.is_crawling && bound > least).then_some((bound, BUDGET * self.work.max(1)))
    }

    /// Learns from an iteration that ran to its end.
    pub fn complete(&mut self, bound: f64, work: u64) {
        let gain = work.saturating_sub(self.work) as f64 / self.work.max(1) as f64;
        self.stride = (bound - self.bound) / gain.clamp(0.5, 2.0);
        self.total += work;
        self.is_crawling |= self.total > CRAWL * work.max(1);
        self.too_far.take_if(|&mut (too_far, before)| bound >= too_far || work >= 2 * before);
        (self.bound, self.work) = (bound, work);
    }

    /// Learns from an iteration that spent its budget, on a path whose highest value was `reach`.
    pub fn overshoot(&mut self, reach: f64) {
        self.too_far = Some((reach, self.work));
    }
}
