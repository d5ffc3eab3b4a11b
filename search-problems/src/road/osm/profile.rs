//! The routing profile: what OpenStreetMap's tags mean for a car.
//!
//! A trip has no time of departure, so the usual values hold. A `:conditional` tag has one effect:
//! a closed road that opens at some times is local, so that a trip may still end on it.

use super::tags::{Generality, Tags, VEHICLES};
use super::units::{self, WALKING};
use crate::road::network::Way;

/// The endings of keys that hold only along a way's points, and only against them.
const DIRECTIONS: [Option<&str>; 2] = [Some("forward"), Some("backward")];

/// The most characters that OpenStreetMap allows in a value.
const LONGEST_VALUE: usize = 255;

/// The keys that may imply a speed limit where `maxspeed` gives none, most telling first.
const IMPLIED_SPEEDS: [&str; 4] =
    ["zone:maxspeed", "maxspeed:type", "source:maxspeed", "zone:traffic"];

/// How much of a speed limit a car keeps up on average. This is the `speed_reduction` of OSRM's car
/// profile; GraphHopper takes 0.9.
const SHARE_OF_LIMIT: f32 = 0.8;

/// Which cars may pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Closed,
    /// Those with the owner's leave. A private way is closed, but a private gate is a last resort.
    Private,
    /// Those that have business there.
    Local,
    Open,
}

impl Access {
    /// The most generous of the values in a list, if any is known.
    fn parse(list: &str) -> Option<Self> {
        let parse = |value: &str| match value.trim() {
            "yes" | "designated" | "permissive" | "official" | "discouraged" => Some(Self::Open),
            "destination" | "customers" => Some(Self::Local),
            "private" | "permit" | "residents" => Some(Self::Private),
            "unknown" | "" => None,
            _ => Some(Self::Closed),
        };
        list.split(';').filter_map(parse).max()
    }

    /// What the tags say, if anything, and how general a key says so.
    fn read(tags: Tags, direction: Option<&str>) -> Option<(Self, Generality)> {
        let (usual, generality) = tags.read("access", direction, Self::parse)?;
        let is_local = usual < Self::Local && opens_at_times(tags, generality);
        Some((if is_local { Self::Local } else { usual }, generality))
    }

    /// A way that is not meant for every car is opened only by a key that names a vehicle.
    fn of_way(tags: Tags, direction: Option<&str>, is_for_cars: bool) -> Self {
        let is_for_cars = is_for_cars && !is_for_car_pools(tags, direction);
        match Self::read(tags, direction) {
            Some((access, generality)) if is_for_cars || generality < VEHICLES.len() => access,
            None if is_for_cars => Self::Open,
            _ => Self::Closed,
        }
    }
}

/// Whether every lane is reserved for high-occupancy vehicles.
fn is_for_car_pools(tags: Tags, direction: Option<&str>) -> bool {
    let is_reserved = |lanes: &str| Some(lanes.split('|').all(|lane| lane == "designated"));
    let readings = ["hov:lanes", "hov"].map(|subject| tags.read(subject, direction, is_reserved));
    readings.into_iter().flatten().next().is_some_and(|(is_reserved, _)| is_reserved)
}

/// Whether a limit of size or weight keeps out a family car.
fn is_too_tight(tags: Tags) -> bool {
    tags.0.iter().any(|&(key, value)| {
        let (limit, car) = match key {
            "maxheight" | "maxheight:physical" => (units::meters(value), 1.6),
            "maxwidth" | "maxwidth:physical" => (units::meters(value), 1.8),
            "maxlength" => (units::meters(value), 4.5),
            "maxweight" => (units::tonnes(value), 1.5),
            _ => return false,
        };
        limit.is_some_and(|limit| 0.0 < limit && limit < car)
    })
}

/// Whether a `:conditional` key, at least as specific as the one that closes the road, has a clause
/// such as `yes @ (May-Oct)`.
fn opens_at_times(tags: Tags, generality: Generality) -> bool {
    let subjects = || VEHICLES.into_iter().chain(["access"]).take(generality + 1);
    let is_meant = |key: &str| subjects().any(|it| key.strip_suffix(":conditional") == Some(it));
    // What depends on a size or on several things at once may not be meant for every car.
    let lists = tags.0.iter().filter(|(key, list)| {
        is_meant(key) && !list.contains(['<', '>']) && !list.contains(" AND ")
    });
    let mut clauses =
        lists.flat_map(|(_, list)| list.split(';')).filter_map(|it| it.split_once('@'));
    // Unlike `delivery` or `wet`, hours have digits, and days and months have capitals.
    clauses.any(|(value, condition)| {
        Access::parse(value) >= Some(Access::Local)
            && condition.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
    })
}

/// The rank of a `highway` value, its usual km/h, and whether it is meant for cars.
fn class(highway: &str) -> Option<(u8, f32, bool)> {
    Some(match highway {
        "motorway" => (0, 110.0, true),
        "motorway_link" => (0, 60.0, true),
        "trunk" => (1, 85.0, true),
        "trunk_link" => (1, 50.0, true),
        "primary" => (2, 65.0, true),
        "primary_link" => (2, 40.0, true),
        "secondary" => (3, 55.0, true),
        "secondary_link" => (3, 35.0, true),
        "tertiary" => (4, 45.0, true),
        "tertiary_link" => (4, 30.0, true),
        "unclassified" | "road" => (5, 35.0, true),
        "residential" => (6, 25.0, true),
        "living_street" => (6, WALKING, true),
        "service" => (7, 15.0, true),
        "track" => (7, 15.0, false),
        "pedestrian" => (7, WALKING, false),
        _ => return None,
    })
}

/// The road that a way is, if a car may use it. `is_on_car_route` says that the way is a member of a
/// ferry route that carries cars.
pub(super) fn way(tags: Tags, is_on_car_route: bool) -> Option<Way> {
    let (highway, (rank, usual_speed, is_for_cars)) = match tags.get("route") {
        Some("ferry") => {
            // Most ferries that say nothing of cars are boats for passengers.
            let (rank, _, is_for_cars) =
                tags.get("ferry").and_then(class).unwrap_or((4, 0.0, false));
            (None, (rank, 20.0, is_for_cars || is_on_car_route))
        }
        Some("shuttle_train") => (None, (4, 20.0, true)),
        _ => tags.get("highway").and_then(|value| Some((Some(value), class(value)?)))?,
    };
    if tags.get("area") == Some("yes")
        || tags.get("impassable") == Some("yes")
        || tags.get("smoothness") == Some("impassable")
        || is_too_tight(tags)
    {
        return None;
    }
    let is_ferry = highway.is_none();
    let is_highway = matches!(highway, Some("motorway" | "motorway_link"));
    let is_for_cars = is_for_cars && tags.get("service") != Some("emergency_access");
    // Few roads have a `:forward` or `:backward` key. The others are read once for both directions.
    let is_directed = tags.0.iter().any(|tag| tag.0.ends_with("ward"));
    let read = |direction| {
        let access = Access::of_way(tags, direction, is_for_cars);
        (access, speed(tags, direction, rank, usual_speed), is_toll(tags, direction))
    };
    let sides = if is_directed { DIRECTIONS.map(read) } else { [read(None); 2] };
    let flows = flows(tags, is_highway);
    let speeds = [0, 1].map(|side| {
        let (access, speed, _) = sides[side];
        if flows[side] && access >= Access::Local { speed / 3.6 } else { 0.0 }
    });
    (speeds != [0.0; 2]).then(|| Way {
        name: label(tags.get("name")),
        reference: label(tags.get("ref")),
        speeds,
        rank,
        is_highway,
        // `access=customers` on a ferry means its passengers, and so restricts no one.
        is_local: sides.map(|(access, ..)| access == Access::Local && !is_ferry),
        is_toll: sides.map(|(.., is_toll)| is_toll),
        is_ferry,
    })
}

/// A value as a sign would show it: a list such as `A5;E35` becomes `A5 / E35`.
fn label(value: Option<&str>) -> Box<str> {
    let value = value.unwrap_or_default();
    if value.len() <= LONGEST_VALUE && !value.contains(';') {
        return value.trim().into();
    }
    let value: String = value.chars().take(LONGEST_VALUE).collect();
    let parts: Vec<_> = value.split(';').map(str::trim).filter(|part| !part.is_empty()).collect();
    parts.join(" / ").into()
}

/// Whether traffic flows along a way's points, and against them.
fn flows(tags: Tags, is_motorway: bool) -> [bool; 2] {
    let reading = tags.read("oneway", None, |value| match value {
        "yes" | "true" | "1" => Some([true, false]),
        "-1" | "reverse" => Some([false, true]),
        "no" | "false" | "0" | "alternating" => Some([true, true]),
        // Its direction depends on the hour.
        "reversible" => Some([false, false]),
        _ => None,
    });
    let is_roundabout = || matches!(tags.get("junction"), Some("roundabout" | "circular"));
    reading.map_or_else(|| [true, !is_motorway && !is_roundabout()], |(flows, _)| flows)
}

/// The km/h that a car usually drives at.
fn speed(tags: Tags, direction: Option<&str>, rank: u8, usual: f32) -> f32 {
    let parse = |value: &str| match value {
        "none" if rank <= 1 => Some(130.0),
        _ => units::speed_limit(value),
    };
    // A living or pedestrian street has its own limit, whatever zone it lies in.
    let implied = if usual > WALKING { &IMPLIED_SPEEDS[..] } else { &[] };
    let mut subjects = ["maxspeed"].iter().chain(implied);
    subjects
        .find_map(|subject| tags.read(subject, direction, parse))
        .map_or(usual, |it| SHARE_OF_LIMIT * it.0)
}

fn is_toll(tags: Tags, direction: Option<&str>) -> bool {
    matches!(tags.read("toll", direction, |value| Some(value != "no")), Some((true, _)))
}

/// How long a ferry takes.
pub(super) fn crossing_seconds(tags: Tags) -> Option<f32> {
    units::duration(tags.get("duration")?)
}

/// Which cars may pass a node.
pub(super) fn node_access(tags: Tags) -> Access {
    let barrier = tags.get("barrier").filter(|&barrier| barrier != "no");
    let is_passable = match barrier {
        None => true,
        Some(
            "gate" | "lift_gate" | "swing_gate" | "sliding_gate" | "sliding_beam" | "bump_gate",
        ) => true,
        Some("toll_booth" | "border_control" | "cattle_grid" | "height_restrictor") => true,
        Some("entrance" | "sally_port" | "arch" | "coupure") => true,
        Some("kerb") => tags.get("kerb") != Some("raised"),
        Some(_) => false,
    };
    match Access::read(tags, None).map(|(access, _)| access) {
        _ if barrier.is_some() && tags.get("locked") == Some("yes") => Access::Closed,
        _ if is_too_tight(tags) => Access::Closed,
        // A right of access does not get a car past a bollard.
        Some(Access::Private | Access::Local) | None if !is_passable => Access::Closed,
        access => access.unwrap_or(Access::Open),
    }
}

/// Whether a node has a traffic signal for cars that go along its way, and against it.
pub(super) fn signals(tags: Tags) -> [bool; 2] {
    let is_signal = tags.get("highway") == Some("traffic_signals");
    // A signal that faces only the other direction does not count.
    [1, 0].map(|other| is_signal && tags.get("traffic_signals:direction") != DIRECTIONS[other])
}

/// Whether a relation names the only turn allowed or a forbidden one, if it is a turn restriction
/// that binds cars.
pub(super) fn is_only_turn(tags: Tags) -> Option<bool> {
    let is_restriction = match tags.get("type")?.strip_prefix("restriction")? {
        "" => true,
        ending => VEHICLES.contains(&ending.strip_prefix(':')?),
    };
    let mut excepted = tags.get("except").unwrap_or_default().split(';');
    if !is_restriction || excepted.any(|vehicle| VEHICLES.contains(&vehicle.trim())) {
        return None;
    }
    let reading = tags.read("restriction", None, |value| {
        Some(match value.split_once('_') {
            // The turn is allowed once the light is green.
            Some((_, turn)) if turn.ends_with("_on_red") => None,
            Some(("no", _)) => Some(false),
            Some(("only", _)) => Some(true),
            _ => None,
        })
    });
    reading?.0
}
