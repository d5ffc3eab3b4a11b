//! Routes on real roads: in words, on a map, and as GeoJSON.

mod geojson;
pub(super) mod map;
pub(super) mod projection;
pub(super) mod words;

use std::fmt::Display;

use search_core::Path;
use serde::Serialize;
use serde_json::json;

pub use self::words::{CREDIT, Units};
use super::report::{Description, PathReport, Report};
use super::view::View;
use crate::road::{Drive, Network, Place, Planner, Route, Trips, TripsPath, TripsState};

/// A place as GeoJSON has it.
fn coordinates(place: &Place) -> [f64; 2] {
    [place.longitude(), place.latitude()]
}

/// The points of a route's line, and the names of its roads.
struct Line;

impl View<Place, String> for Line {
    fn name(&self, place: &Place) -> impl Display {
        format!("({place})")
    }

    fn action(&self, road: &String) -> impl Display {
        road
    }

    fn json(&self, place: &Place) -> impl Serialize {
        coordinates(place)
    }
}

struct Junctions<'t>(&'t Planner<'t>, &'t Trips<'t>);

impl<'t> Planner<'t> {
    /// How the states of `trips` are shown: as places, with costs in seconds or metres.
    pub fn view(&'t self, trips: &'t Trips<'t>) -> impl View<TripsState, Drive> {
        Junctions(self, trips)
    }
}

impl View<TripsState, Drive> for Junctions<'_> {
    fn name(&self, &state: &TripsState) -> impl Display {
        format!("({})", self.1.place(state))
    }

    fn action(&self, _: &Drive) -> impl Display {
        ""
    }

    fn json(&self, &state: &TripsState) -> impl Serialize {
        coordinates(&self.1.place(state))
    }

    fn cost(&self, cost: f64) -> f64 {
        cost / self.0.options().by.scale()
    }
}

/// The routes of one query, best first, as a map site shows them.
pub struct Routes<'n> {
    pub(super) network: &'n Network,
    /// The starts, and the goals.
    pub(super) ends: [Vec<Place>; 2],
    pub(super) routes: Vec<Route>,
    /// The stretches of road that are closed.
    pub(super) closed: Vec<[Place; 2]>,
    pub(super) units: Units,
}

impl<'n> Routes<'n> {
    /// The routes that follow these `paths` of `trips`.
    pub fn new(planner: &'n Planner, trips: &Trips, paths: &[TripsPath], units: Units) -> Self {
        let ends = [0, 1].map(|end| {
            let mut places = Vec::from_iter(trips.each().iter().map(|it| it.ends()[end].place));
            places.sort();
            places.dedup();
            places
        });
        Self {
            network: planner.network(),
            ends,
            routes: trips.routes(paths),
            closed: planner.closed_stretches(),
            units,
        }
    }

    /// Makes a report of the same paths tell them by their roads.
    pub fn describe(&self, report: &mut Report) {
        let listed = report.solutions.iter_mut().flat_map(|all| &mut all.listed).zip(&self.routes);
        for (path, route) in report.path.iter_mut().zip(&self.routes).chain(listed) {
            let (states, actions) = match report.lists_steps {
                true => {
                    (route.line.clone(), route.roads.iter().map(|it| it.name.clone()).collect())
                }
                false => Default::default(),
            };
            let (cost, length) = (path.cost, path.length);
            *path = PathReport::new(&Line, Path { states, actions, cost: cost.0 });
            path.length = length;
            path.description = Some(Box::new(self.description(route, report.lists_steps)));
        }
    }

    fn description(&self, route: &Route, lists_roads: bool) -> Description {
        let summary = words::summary(route, self.units);
        let places = |places: &[Place]| Vec::from_iter(places.iter().map(coordinates));
        let roads = route.roads.iter().map(|it| json!({ "name": it.name, "meters": it.meters }));
        let fields = [
            ("meters", json!(route.meters)),
            ("seconds", json!(route.seconds)),
            ("via", json!(route.via)),
            ("summary", json!(summary)),
            ("moved_meters", json!(route.ends.map(|end| end.moved))),
            ("u_turns", json!(places(&route.u_turns))),
            ("private_gates", json!(places(&route.private_gates))),
        ];
        let fields = fields.into_iter().chain(lists_roads.then(|| ("roads", roads.collect())));
        Description {
            summary,
            remark: words::snapping(route, self.units),
            directions: lists_roads.then(|| words::directions(route, self.units)).flatten(),
            fields: fields.map(|(key, value)| (key.into(), value)).collect(),
        }
    }
}
