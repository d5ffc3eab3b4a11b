//! What OpenStreetMap's tags mean for a car.
//!
//! A trip has no time of departure, so the usual values hold. A `:conditional` tag only keeps what
//! is open at some times within reach.

use super::tags::{Generality, Tags, VEHICLES};
use super::units;
use crate::road::Way;

/// The endings of keys that hold only along a way's points, and only against them.
const DIRECTIONS: [Option<&str>; 2] = [Some("forward"), Some("backward")];

/// The most characters that OpenStreetMap allows in a value.
const LONGEST_VALUE: usize = 255;

/// Which cars may pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Closed,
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
            "unknown" | "" => None,
            _ => Some(Self::Closed),
        };
        list.split(';').filter_map(parse).max()
    }

    /// What the tags say, if anything, and how general a key says so.
    fn read(tags: Tags, direction: Option<&str>) -> Option<(Self, Generality)> {
        let (usual, generality) = tags.read("access", direction, Self::parse)?;
        let is_local = usual == Self::Closed && opens_at_times(tags, generality);
        Some((if is_local { Self::Local } else { usual }, generality))
    }

    /// A way that is not meant for cars is opened only by a key that names them.
    fn of_way(tags: Tags, direction: Option<&str>, is_for_cars: bool) -> Self {
        match Self::read(tags, direction) {
            Some((access, generality)) if is_for_cars || generality < VEHICLES.len() => access,
            None if is_for_cars => Self::Open,
            _ => Self::Closed,
        }
    }
}

/// Whether a key that is no more general has a clause such as `yes @ (May-Oct)`.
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
        Access::parse(value) > Some(Access::Closed)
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
        "living_street" => (6, 7.0, true),
        "service" => (7, 15.0, true),
        "track" => (7, 15.0, false),
        "pedestrian" => (7, 7.0, false),
        _ => return None,
    })
}

/// The road that a way is, if a car may use it.
pub(super) fn way(tags: Tags) -> Option<Way> {
    let (highway, (rank, usual_speed, is_for_cars)) = match tags.get("route") {
        Some("ferry") => {
            // Most ferries that say nothing of cars are boats for passengers.
            let (rank, _, is_for_cars) =
                tags.get("ferry").and_then(class).unwrap_or((4, 0.0, false));
            (None, (rank, 20.0, is_for_cars))
        }
        Some("shuttle_train") => (None, (4, 20.0, true)),
        _ => tags.get("highway").and_then(|value| Some((Some(value), class(value)?)))?,
    };
    if tags.get("area") == Some("yes")
        || tags.get("impassable") == Some("yes")
        || tags.get("smoothness") == Some("impassable")
    {
        return None;
    }
    let is_ferry = highway.is_none();
    let is_highway = matches!(highway, Some("motorway" | "motorway_link"));
    let is_for_cars = is_for_cars && tags.get("service") != Some("emergency_access");
    // Few roads have a tag for one direction, so the rest are read once.
    let is_uneven = tags.0.iter().any(|tag| tag.0.ends_with("ward"));
    let read = |direction| {
        let access = Access::of_way(tags, direction, is_for_cars);
        (access, speed(tags, direction, rank).unwrap_or(usual_speed), is_toll(tags, direction))
    };
    let sides = if is_uneven { DIRECTIONS.map(read) } else { [read(None); 2] };
    let flows = flows(tags, is_highway);
    let speeds = [0, 1].map(|side| {
        let (access, speed, _) = sides[side];
        if flows[side] && access != Access::Closed { speed / 3.6 } else { 0.0 }
    });
    (speeds != [0.0; 2]).then(|| Way {
        name: label(tags.get("name")),
        reference: label(tags.get("ref")),
        speeds,
        rank,
        is_highway,
        // Whoever takes a ferry is its customer.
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

/// The km/h that a car usually may drive at.
fn speed(tags: Tags, direction: Option<&str>, rank: u8) -> Option<f32> {
    let parse = |value: &str| match value {
        "none" if rank <= 1 => Some(130.0),
        _ => units::speed_limit(value),
    };
    tags.read("maxspeed", direction, parse).map(|(limit, _)| limit)
}

fn is_toll(tags: Tags, direction: Option<&str>) -> bool {
    matches!(tags.read("toll", direction, |value| Some(value != "no")), Some((true, _)))
}

/// How long a ferry takes.
pub(super) fn crossing_seconds(tags: Tags) -> Option<f32> {
    units::duration(tags.get("duration")?)
}

/// Which cars may pass a node.
pub(super) fn passage(tags: Tags) -> Access {
    let is_passable = match tags.get("barrier") {
        None | Some("no") => return Access::Open,
        Some(
            "gate" | "lift_gate" | "swing_gate" | "sliding_gate" | "sliding_beam" | "bump_gate",
        ) => true,
        Some("toll_booth" | "border_control" | "cattle_grid" | "height_restrictor") => true,
        Some("entrance" | "sally_port" | "arch" | "coupure") => true,
        Some("kerb") => tags.get("kerb") != Some("raised"),
        Some(_) => false,
    };
    match Access::read(tags, None).map(|(access, _)| access) {
        _ if tags.get("locked") == Some("yes") => Access::Closed,
        // Having business there does not move a bollard.
        Some(Access::Local) | None if !is_passable => Access::Closed,
        access => access.unwrap_or(Access::Open),
    }
}

/// What a restriction says of its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Forbidden,
    Only,
}

/// What a relation says, if it is a turn restriction that binds cars.
pub(super) fn turn(tags: Tags) -> Option<Turn> {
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
            Some(("no", _)) => Some(Turn::Forbidden),
            Some(("only", _)) => Some(Turn::Only),
            _ => None,
        })
    });
    reading?.0
}
