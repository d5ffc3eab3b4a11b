//! A path as a driver reads it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::options::Step;
use super::{Place, Snap, Trip, TripPath, Way};

/// The metres below which an unnamed link or roundabout counts as part of the road before it.
const SHORT_LINK: f64 = 100.0;

/// A way from the start of a trip to its goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Its length.
    pub meters: f64,
    /// The time that it takes.
    pub seconds: f64,
    /// Every point, from the snapped start to the snapped goal. There are at least two.
    pub line: Vec<Place>,
    /// The roads in order. An unnamed link of under 100 m counts as part of the road before it.
    pub roads: Vec<Stretch>,
    /// Its one or two main roads, such as "A5 and B37". Never empty.
    pub via: String,
    /// Where it starts and where it ends.
    pub ends: [Snap; 2],
}

/// A part of a route along one road.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// Such as "A1 High Street" or "Triq Marfa (road 1)", or else "ferry" or "unnamed road".
    pub name: String,
    /// How far the route follows it.
    pub meters: f64,
    /// For how long.
    pub seconds: f64,
}

/// What a path drives of one step.
pub(super) struct Piece {
    pub step: Step,
    pub meters: f64,
    pub seconds: f64,
    /// Where it begins and ends, unless with the step.
    cuts: [Option<Snap>; 2],
}

impl Trip<'_> {
    /// What a path of this trip means on the road. It need not reach the goal.
    pub fn route(&self, path: &TripPath) -> Route {
        self.describe(&self.pieces(path), &FxHashSet::default())
    }

    /// As [`route`](Self::route) for each, but `via` names roads that set it apart from those before.
    pub fn routes<'p>(&self, paths: impl IntoIterator<Item = &'p TripPath>) -> Vec<Route> {
        let mut taken = FxHashSet::default();
        let describe = |path| {
            let pieces = self.pieces(path);
            let route = self.describe(&pieces, &taken);
            taken.extend(pieces.iter().map(|piece| piece.step));
            route
        };
        paths.into_iter().map(describe).collect()
    }

    pub(super) fn pieces(&self, path: &TripPath) -> Vec<Piece> {
        let (roads, [start, goal]) = (self.planner.roads, &self.terminals);
        let pieces = path.states.windows(2).zip(&path.actions).filter_map(|(states, action)| {
            let from = (states[0] == self.start).then_some(start);
            let to = (states[1] == self.goal()).then_some(goal);
            let step = match (action, from, to) {
                (Some(arc), ..) => self.planner.routing.step(*arc),
                (None, Some(_), Some(_)) => self.direct?.0,
                (None, Some(_), None) => start.ramp(states[1])?.step?,
                (None, None, _) => goal.ramp(states[0])?.step?,
            };
            let share =
                to.map_or(1.0, |to| to.share_of(step)) - from.map_or(0.0, |at| at.share_of(step));
            let meters = f64::from(roads.segment(step).meters) * share;
            let cuts = [from, to].map(|cut| cut.map(|terminal| terminal.snap));
            Some(Piece { step, meters, seconds: meters / roads.speed(step), cuts })
        });
        pieces.collect()
    }

    fn describe(&self, pieces: &[Piece], taken: &FxHashSet<Step>) -> Route {
        let totals = |pieces: &[Piece]| {
            pieces.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.meters, sum.1 + one.seconds))
        };
        // A road keeps its name where its number comes and goes.
        let identity = |piece: &Piece| {
            let way = self.planner.roads.way(piece.step);
            (&*way.name, if way.name.is_empty() { &*way.reference } else { "" }, way.is_ferry)
        };
        let mut stretches: Vec<(_, Range<usize>)> = Vec::new();
        let mut end = 0;
        for chunk in pieces.chunk_by(|a, b| identity(a) == identity(b)) {
            let (road, start) = (identity(&chunk[0]), end);
            end += chunk.len();
            let is_link =
                road == ("", "", false) && end < pieces.len() && totals(chunk).0 < SHORT_LINK;
            match stretches.last_mut() {
                Some((last @ (_, _, false), range)) if is_link || *last == road => range.end = end,
                _ => stretches.push((road, start..end)),
            }
        }
        let roads = stretches.into_iter().map(|((name, _, is_ferry), range)| {
            let numbers = self.longest_first(&pieces[range.clone()], |way| &way.reference);
            let name = match (numbers.first().map(|share| share.label), name) {
                (None, "") => if is_ferry { "ferry" } else { "unnamed road" }.into(),
                (None, name) => name.into(),
                (Some(reference), "") => worded(reference),
                (Some(code), name) if has_letter(code) => format!("{code} {name}"),
                // Before a name, a bare number would read as that of a house.
                (Some(number), name) => format!("{name} ({})", worded(number)),
            };
            let (meters, seconds) = totals(&pieces[range]);
            Stretch { name, meters, seconds }
        });
        let own = self.main_roads(pieces.iter().filter(|piece| !taken.contains(&piece.step)));
        let via = own.or_else(|| self.main_roads(pieces)).unwrap_or_else(|| "unnamed roads".into());
        let (meters, seconds) = totals(pieces);
        Route {
            meters,
            seconds,
            line: self.line(pieces),
            roads: roads.collect(),
            via,
            ends: self.ends(),
        }
    }

    fn line(&self, pieces: &[Piece]) -> Vec<Place> {
        let roads = self.planner.roads;
        let mut line = vec![self.terminals[0].snap.place];
        for &Piece { step, cuts, .. } in pieces {
            let points = roads.network.points(roads.segment(step));
            let [low, high] = if step.is_against() { [cuts[1], cuts[0]] } else { cuts };
            let first = low.map_or(0, |snap| snap.line + 1);
            let end = high.map_or(points.len(), |snap| snap.line + 1);
            let before = line.len();
            line.extend(points.get(first..end).unwrap_or_default());
            if step.is_against() {
                line[before..].reverse();
            }
            line.extend(cuts[1].map(|snap| snap.place));
        }
        line.dedup();
        if let [only] = line[..] {
            line.push(only);
        }
        line
    }

    /// The longest named road, with the next if that is half as long, in the order driven.
    fn main_roads<'p>(&self, pieces: impl IntoIterator<Item = &'p Piece>) -> Option<String> {
        let mut main = self.longest_first(pieces, |way| {
            // A bare number, as in "via 1", reads worse than a name.
            let code = if has_letter(&way.reference) { &*way.reference } else { "" };
            let labels = [code, &*way.name, if way.is_ferry { "ferry" } else { &*way.reference }];
            labels.into_iter().find(|label| !label.is_empty()).unwrap_or_default()
        });
        let longest = main.first()?.meters;
        main.truncate(2);
        main.retain(|share| 2.0 * share.meters >= longest);
        main.sort_by_key(|share| share.order);
        Some(main.iter().map(|share| worded(share.label)).collect::<Vec<_>>().join(" and "))
    }

    /// How far `pieces` follow each label that is not empty.
    fn longest_first<'p>(
        &self,
        pieces: impl IntoIterator<Item = &'p Piece>,
        label: impl Fn(&Way) -> &str,
    ) -> Vec<Share<'_>> {
        let mut shares = FxHashMap::default();
        for (order, piece) in pieces.into_iter().enumerate() {
            let label = label(self.planner.roads.way(piece.step));
            if !label.is_empty() {
                shares.entry(label).or_insert(Share { label, order, meters: 0.0 }).meters +=
                    piece.meters;
            }
        }
        let mut shares: Vec<_> = shares.into_values().collect();
        shares.sort_by(|a, b| b.meters.total_cmp(&a.meters).then(a.order.cmp(&b.order)));
        shares
    }
}

/// The part of a route that has one name or number.
struct Share<'a> {
    label: &'a str,
    /// The position of its first piece.
    order: usize,
    meters: f64,
}

fn has_letter(label: &str) -> bool {
    label.contains(char::is_alphabetic)
}

/// A bare number is told as "road 5".
fn worded(label: &str) -> String {
    if has_letter(label) { label.into() } else { format!("road {label}") }
}
