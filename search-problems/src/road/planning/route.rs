//! A path as a driver reads it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::endpoint::span;
use super::roads::Turn;
use super::{Edge, Place, Snap, Trip, TripPath, Way};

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
    pub roads: Vec<Section>,
    /// Its one or two main roads, such as "A5 and B37". Never empty.
    pub via: String,
    /// Where it starts and where it ends.
    pub ends: [Snap; 2],
    /// Where it turns round, other than at a dead end. A best route does so only if it must.
    pub u_turns: Vec<Place>,
    /// The private gates that it passes, likewise.
    pub private_gates: Vec<Place>,
}

/// A part of a route along one road.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// Such as "A1 High Street" or "Triq Marfa (road 1)", or else "ferry" or "unnamed road".
    pub name: String,
    /// How far the route follows it.
    pub meters: f64,
    /// For how long.
    pub seconds: f64,
}

/// What a path drives of one edge.
pub(super) struct Piece {
    pub edge: Edge,
    pub meters: f64,
    pub seconds: f64,
    /// The start and the goal of the trip, if they lie within it.
    ends: [Option<Snap>; 2],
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
            taken.extend(pieces.iter().map(|piece| piece.edge));
            route
        };
        paths.into_iter().map(describe).collect()
    }

    pub(super) fn pieces(&self, path: &TripPath) -> Vec<Piece> {
        let routing = &self.planner.routing;
        let [start, goal] = &self.endpoints;
        let pieces = path.states.windows(2).zip(&path.actions).filter_map(|(states, action)| {
            let from = (states[0] == self.start).then_some(start);
            let to = (states[1] == self.goal()).then_some(goal);
            let edge = match (action, from, to) {
                (Some(arc), ..) => routing.allowed.edge(*arc),
                (None, Some(_), Some(_)) => self.direct?.0,
                (None, Some(_), None) => start.connector(states[1])?.edge?,
                (None, None, Some(_)) => goal.connector(states[0])?.edge?,
                (None, None, None) => {
                    let arcs = routing.last_resorts.graph.successors(states[0]);
                    let cheapest = arcs.filter(|arc| arc.1 == states[1]).min_by_key(|arc| arc.2)?;
                    routing.last_resorts.edge(cheapest.0)
                }
            };
            let (roads, span) = (&self.planner.roads, span(edge, from, to));
            let (meters, seconds) = (roads.meters(edge, span), roads.seconds(edge, span)?);
            Some(Piece {
                edge,
                meters,
                seconds,
                ends: [from, to].map(|end| end.map(|end| end.snap)),
            })
        });
        pieces.collect()
    }

    /// `taken` has the edges of better routes, which `via` does not name if it can help it.
    fn describe(&self, pieces: &[Piece], taken: &FxHashSet<Edge>) -> Route {
        let totals = |pieces: &[Piece]| {
            pieces.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.meters, sum.1 + one.seconds))
        };
        // A named road is one section even where its number changes.
        let identity = |piece: &Piece| {
            let way = self.planner.network().way(piece.edge);
            (&*way.name, if way.name.is_empty() { &*way.reference } else { "" }, way.is_ferry)
        };
        let mut sections: Vec<(_, Range<usize>)> = Vec::new();
        let mut end = 0;
        for chunk in pieces.chunk_by(|a, b| identity(a) == identity(b)) {
            let (road, start) = (identity(&chunk[0]), end);
            end += chunk.len();
            let is_link =
                road == ("", "", false) && end < pieces.len() && totals(chunk).0 < SHORT_LINK;
            match sections.last_mut() {
                Some((last @ (_, _, false), range)) if is_link || *last == road => range.end = end,
                _ => sections.push((road, start..end)),
            }
        }
        let roads = sections.into_iter().map(|((name, _, is_ferry), range)| {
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
            Section { name, meters, seconds }
        });
        let own = self.main_roads(pieces.iter().filter(|piece| !taken.contains(&piece.edge)));
        let via = own.or_else(|| self.main_roads(pieces)).unwrap_or_else(|| "unnamed roads".into());
        let (meters, seconds) = totals(pieces);
        let (network, mut u_turns, mut private_gates) = (self.planner.network(), vec![], vec![]);
        for (last, next) in pieces.windows(2).map(|two| (two[0].edge, two[1].edge)) {
            if self.planner.roads.turn(last, next) != Turn::Allowed {
                let list = if next == last.reversed() { &mut u_turns } else { &mut private_gates };
                list.push(network.junctions[network.head(last) as usize]);
            }
        }
        Route {
            meters,
            seconds,
            line: self.line(pieces),
            roads: roads.collect(),
            via,
            ends: self.ends(),
            u_turns,
            private_gates,
        }
    }

    /// The polyline of the pieces, clipped at the start and the goal.
    fn line(&self, pieces: &[Piece]) -> Vec<Place> {
        let network = self.planner.network();
        let mut line = vec![self.endpoints[0].snap.place];
        for &Piece { edge, ends, .. } in pieces {
            let points = network.points(&network.segments[edge.segment()]);
            let [low, high] = if edge.direction() == 1 { [ends[1], ends[0]] } else { ends };
            let first = low.map_or(0, |snap| snap.point_before + 1);
            let end = high.map_or(points.len(), |snap| snap.point_before + 1);
            let before = line.len();
            line.extend(points.get(first..end).unwrap_or_default());
            if edge.direction() == 1 {
                line[before..].reverse();
            }
            line.extend(ends[1].map(|snap| snap.place));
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
            let label = label(self.planner.network().way(piece.edge));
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
