//! What a driver asks for, and what that makes each road cost.

use super::{Junction, Network, Segment, Way};

/// What the best route has least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum By {
    /// Costs are milliseconds.
    #[default]
    Time,
    /// Costs are centimetres.
    Distance,
}

impl By {
    /// How many units of cost make a second, or a metre.
    pub fn scale(self) -> f64 {
        match self {
            Self::Time => 1000.0,
            Self::Distance => 100.0,
        }
    }
}

/// The roads that no route may use, even if there is then none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Avoid {
    /// Motorways and their links.
    pub highways: bool,
    /// Roads and ferries with a toll.
    pub tolls: bool,
    /// Ferries.
    pub ferries: bool,
}

/// What a [`Planner`](super::Planner) plans for. The default is the quickest route on any road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What to have least of.
    pub by: By,
    /// Where not to go.
    pub avoid: Avoid,
}

/// A segment, driven one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step(pub u32);

impl Step {
    pub fn new(segment: u32, is_against: bool) -> Self {
        Self(2 * segment + u32::from(is_against))
    }

    pub fn both(segment: u32) -> [Self; 2] {
        [false, true].map(|is_against| Self::new(segment, is_against))
    }

    /// Whether it goes against the segment's points.
    pub fn is_against(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A network as one set of options sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roads<'a> {
    pub network: &'a Network,
    pub options: Options,
}

impl<'a> Roads<'a> {
    pub fn segment(self, step: Step) -> &'a Segment {
        &self.network.segments[step.0 as usize / 2]
    }

    pub fn way(self, step: Step) -> &'a Way {
        &self.network.ways[self.segment(step).way as usize]
    }

    pub fn tail(self, step: Step) -> Junction {
        self.segment(step).ends[usize::from(step.is_against())]
    }

    pub fn head(self, step: Step) -> Junction {
        self.tail(step.reversed())
    }

    /// Metres per second.
    pub fn speed(self, step: Step) -> f64 {
        self.way(step).speeds[usize::from(step.is_against())].into()
    }

    pub fn is_open(self, step: Step) -> bool {
        let (way, Avoid { highways, tolls, ferries }) = (self.way(step), self.options.avoid);
        let is_toll = way.is_toll[usize::from(step.is_against())];
        self.speed(step) > 0.0
            && !(highways && way.is_highway || tolls && is_toll || ferries && way.is_ferry)
    }

    /// Whether it is closed to through traffic.
    pub fn is_local(self, step: Step) -> bool {
        self.segment(step).is_gated || self.way(step).is_local[usize::from(step.is_against())]
    }

    /// The segments that are open one way or both.
    pub fn open_segments(self) -> impl Iterator<Item = u32> {
        (0..self.network.segments.len() as u32)
            .filter(move |&segment| Step::both(segment).into_iter().any(|step| self.is_open(step)))
    }

    /// The cost of this share of an open step. Rounding up keeps the straight line a close bound.
    pub fn cost(self, step: Step, share: f64) -> u32 {
        let meters = f64::from(self.segment(step).meters) * share;
        let amount = match self.options.by {
            By::Time => meters / self.speed(step),
            By::Distance => meters,
        };
        (amount * self.options.by.scale()).ceil() as u32
    }
}
