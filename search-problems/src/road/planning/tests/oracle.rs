//! Dijkstra's algorithm over a car's latest steps, which checks every restriction at every turn.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::*;

pub type Step = (u32, bool);

/// The most steps that a restriction may have.
pub const LONGEST: usize = 4;

/// A junction, or a segment with the share of it that lies before the spot.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Junction(Junction),
    Along(u32, f64),
}

/// The km/h of a step, on the stretch before its segment's one bend or on that after it.
pub type Traffic = HashMap<(Step, usize), Option<f64>>;

pub struct Oracle<'a>(pub &'a Network, pub Options, pub Traffic);

impl Oracle<'_> {
    /// Seconds or metres, if the step is open.
    fn cost(&self, step: Step) -> Option<f64> {
        self.part(step, 0.0, 1.0)
    }

    /// How much of a segment lies before its bend.
    pub fn bend(&self, segment: u32) -> f64 {
        let segment = &self.0.segments[segment as usize];
        let points = self.0.points(segment);
        points[0].meters_to(points[1]) / f64::from(segment.meters)
    }

    /// The cost between two shares of a step.
    pub fn part(&self, step @ (segment, against): Step, from: f64, to: f64) -> Option<f64> {
        let (way, avoid) = (&self.0.ways[segment as usize], self.1.avoid);
        let speed = f64::from(way.speeds[usize::from(against)]);
        let is_closed = speed == 0.0
            || avoid.highways && way.is_highway
            || avoid.tolls && way.is_toll[usize::from(against)]
            || avoid.ferries && way.is_ferry;
        let meters = f64::from(self.0.segments[segment as usize].meters);
        let (first, bend) = (self.0.segments[segment as usize].points.start, self.bend(segment));
        // Where each stretch begins and ends, which it is, and the point that it leads to.
        let stretches = match against {
            false => [(0.0, bend, 0, first + 1), (bend, 1.0, 1, first + 2)],
            true => [(0.0, 1.0 - bend, 1, first + 1), (1.0 - bend, 1.0, 0, first)],
        };
        let mut seconds = 0.0;
        for (begin, end, line, point) in stretches.into_iter().filter(|it| it.0 < to && from < it.1)
        {
            let driven = meters * (end.min(to) - begin.max(from));
            let waits = end <= to && self.0.signals[usize::from(against)].contains(&point);
            seconds += match self.2.get(&(step, line)).copied().flatten() {
                Some(0.0) => return None,
                Some(km_per_hour) => 3.6 * driven / km_per_hour,
                None => driven / speed + if waits { 7.5 } else { 0.0 },
            };
        }
        (!is_closed).then(|| if self.1.by == By::Time { seconds } else { meters * (to - from) })
    }

    fn is_local(&self, (segment, against): Step) -> bool {
        self.0.ways[segment as usize].is_local[usize::from(against)]
    }

    /// 0 on the first local roads, 1 on the public ones after them, 2 on the last local ones.
    fn phase_after(&self, phase: u8, step: Step) -> u8 {
        phase + u8::from(self.is_local(step) == (phase % 2 == 1))
    }

    pub fn head(&self, (segment, against): Step) -> Junction {
        self.0.segments[segment as usize].ends[usize::from(!against)]
    }

    /// The steps from a junction along segments that are open either way.
    pub fn arms(&self, junction: Junction) -> Vec<Step> {
        let segments = 0..self.0.segments.len() as u32;
        let open =
            segments.filter(|&at| self.cost((at, false)).or(self.cost((at, true))).is_some());
        let steps = open.flat_map(|at| [(at, false), (at, true)]);
        steps.filter(|&(at, against)| self.head((at, !against)) == junction).collect()
    }

    /// Whether turning into `next` is a last resort, if it is allowed at all.
    fn turn(&self, driven: &[Step], next: Step) -> Option<bool> {
        let Some(&last) = driven.last() else { return Some(false) };
        let turns_round = next == (last.0, !last.1);
        let is_broken = |Restriction { edges, is_only }: &Restriction| {
            let steps =
                Vec::from_iter(edges.iter().map(|it| (it.segment() as u32, it.direction() == 1)));
            (1..steps.len()).filter(|&done| driven.ends_with(&steps[..done])).any(|done| {
                if next == steps[done] {
                    !is_only && done + 1 == steps.len()
                } else {
                    *is_only || turns_round && done > 1
                }
            })
        };
        if self.0.restrictions.iter().any(is_broken) {
            return None;
        } else if self.0.private_gates.contains(&self.head(last)) {
            return Some(!turns_round);
        }
        let arms = if turns_round { self.arms(self.head(last)) } else { Vec::new() };
        let goes_on = |&arm: &Step| {
            arm != next && self.cost(arm).is_some() && self.is_local(arm) <= self.is_local(last)
        };
        (arms.len() != 2 || !arms.iter().any(goes_on)).then_some(arms.len() > 2)
    }

    /// The fewest last resorts, and the least cost with so few.
    /// If `is_strict`, no local road lies between two public ones.
    pub fn least_cost(&self, from: Spot, to: Spot, is_strict: bool) -> Option<(u32, f64)> {
        let before = |spot, (segment, against): Step| match spot {
            Spot::Along(at, share) if at == segment => {
                Some(if against { 1.0 - share } else { share })
            }
            _ => None,
        };
        let (mut queue, mut seen, mut arrivals) = (BinaryHeap::new(), HashSet::new(), Vec::new());
        // Floats of zero or more are ordered as their bits are.
        let entry = |(count, cost): (u32, f64), junction, driven, phase| {
            Reverse((count, cost.to_bits(), junction, driven, if is_strict { phase } else { 0 }))
        };
        match from {
            Spot::Junction(junction) => queue.push(entry((0, 0.0), junction, vec![], 0)),
            Spot::Along(segment, _) => {
                for step in [(segment, false), (segment, true)] {
                    let share = before(from, step).unwrap();
                    let phase = self.phase_after(0, step);
                    let rest = self.part(step, share, 1.0);
                    queue.extend(
                        rest.map(|cost| entry((0, cost), self.head(step), vec![step], phase)),
                    );
                    let ahead = before(to, step).filter(|&end| end >= share);
                    arrivals.extend(ahead.and_then(|end| Some((0, self.part(step, share, end)?))));
                }
            }
        }
        while let Some(Reverse((count, bits, junction, driven, phase))) = queue.pop() {
            if !seen.insert((driven.clone(), phase)) {
                continue;
            }
            let so_far = f64::from_bits(bits);
            if matches!(to, Spot::Junction(goal) if goal == junction) {
                arrivals.push((count, so_far));
            }
            let steps = (0..self.0.segments.len() as u32).flat_map(|at| [(at, false), (at, true)]);
            for step in steps.filter(|&(at, against)| self.head((at, !against)) == junction) {
                let phase = self.phase_after(phase, step);
                let Some(is_last_resort) = self.turn(&driven, step).filter(|_| phase < 3) else {
                    continue;
                };
                let count = count + u32::from(is_last_resort);
                let last_part = before(to, step).and_then(|share| self.part(step, 0.0, share));
                arrivals.extend(last_part.map(|cost| (count, so_far + cost)));
                let Some(cost) = self.cost(step) else { continue };
                let latest =
                    [&driven[driven.len().saturating_sub(LONGEST - 2)..], &[step]].concat();
                queue.push(entry((count, so_far + cost), self.head(step), latest, phase));
            }
        }
        arrivals.into_iter().min_by_key(|&(count, cost)| (count, cost.to_bits()))
    }
}
