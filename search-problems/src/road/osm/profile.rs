//! What OpenStreetMap's tags mean for a car.

use super::units;
use crate::road::Way;

/// The keys and values of one element.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a>(pub &'a [(&'a str, &'a str)]);

/// The classes of vehicle that a car belongs to, from specific to general.
const VEHICLES: [&str; 3] = ["motorcar", "motor_vehicle", "vehicle"];

/// The endings of keys that hold only along a way's points, and only against them.
const DIRECTIONS: [&str; 2] = ["forward", "backward"];

impl<'a> Tags<'a> {
    fn get(self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
    }

    /// The value of `key:ending`.
    fn get_with(self, key: &str, ending: &str) -> Option<&'a str> {
        let length = key.len() + 1 + ending.len();
        let is_it = |name: &str| {
            name.len() == length
                && name.strip_prefix(key).and_then(|rest| rest.strip_prefix(':')) == Some(ending)
        };
        self.0.iter().find(|tag| is_it(tag.0)).map(|tag| tag.1)
    }

    /// The value of `key:motorcar`, or else of the next more general key, down to `key` itself.
    fn for_cars(self, key: &str) -> Option<&'a str> {
        VEHICLES.iter().find_map(|vehicle| self.get_with(key, vehicle)).or_else(|| self.get(key))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Closed,
    /// For those who have business there. This opens nothing that is closed by its nature.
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

    /// What the first of `keys` that is there says. A key for the direction beats the plain one.
    fn of(tags: Tags, keys: &[&str], direction: Option<&str>) -> Option<Self> {
        keys.iter().find_map(|key| {
            let directed = direction.and_then(|ending| tags.get_with(key, ending));
            directed.and_then(Self::parse).or_else(|| Self::parse(tags.get(key)?))
        })
    }

    fn for_cars(tags: Tags, direction: Option<&str>) -> Option<Self> {
        Self::of(tags, &VEHICLES, direction).or_else(|| Self::of(tags, &["access"], direction))
    }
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
    let is_ferry = tags.get("route") == Some("ferry");
    let highway = if is_ferry { "" } else { tags.get("highway")? };
    let (rank, usual_speed, is_for_cars) = if is_ferry {
        // Most ferries that say nothing of cars are boats for passengers.
        let (rank, _, is_for_cars) = tags.get("ferry").and_then(class).unwrap_or((4, 0.0, false));
        (rank, 20.0, is_for_cars)
    } else {
        class(highway)?
    };
    if tags.get("area") == Some("yes")
        || tags.get("impassable") == Some("yes")
        || tags.get("smoothness") == Some("impassable")
    {
        return None;
    }
    let is_highway = matches!(highway, "motorway" | "motorway_link");
    let is_for_cars = is_for_cars && tags.get("service") != Some("emergency_access");
    let flows = flows(tags, is_highway);
    // Few roads have any access tag, and looking for each in turn is slow.
    let is_access =
        |key: &str| key.starts_with("access") || VEHICLES.iter().any(|it| key.starts_with(it));
    let access = if tags.0.iter().any(|tag| is_access(tag.0)) { tags } else { Tags(&[]) };
    let speeds = [0, 1].map(|side| {
        let direction = DIRECTIONS[side];
        let is_open = if is_for_cars {
            Access::for_cars(access, Some(direction)) != Some(Access::Closed)
        } else {
            Access::of(access, &VEHICLES, Some(direction)) == Some(Access::Open)
        };
        if flows[side] && is_open { speed(tags, direction, rank, usual_speed) / 3.6 } else { 0.0 }
    });
    (speeds != [0.0; 2]).then(|| Way {
        name: tags.get("name").unwrap_or_default().into(),
        reference: tags.get("ref").unwrap_or_default().into(),
        speeds,
        rank,
        is_highway,
        is_toll: is_toll(tags),
        is_ferry,
    })
}

/// Whether traffic flows along a way's points, and against them.
fn flows(tags: Tags, is_motorway: bool) -> [bool; 2] {
    match tags.for_cars("oneway") {
        Some("yes" | "true" | "1") => [true, false],
        Some("-1" | "reverse") => [false, true],
        Some("no" | "false" | "0" | "alternating") => [true, true],
        // Its direction depends on the hour, so no route can count on it.
        Some("reversible") => [false, false],
        _ => {
            [true, !is_motorway && !matches!(tags.get("junction"), Some("roundabout" | "circular"))]
        }
    }
}

/// The km/h of a car in one direction.
fn speed(tags: Tags, direction: &str, rank: u8, usual: f32) -> f32 {
    let value = (tags.get_with("maxspeed", "motorcar"))
        .or_else(|| tags.get_with("maxspeed", direction))
        .or_else(|| tags.get("maxspeed"));
    match value {
        Some("none") if rank <= 1 => 130.0,
        _ => value.and_then(units::speed_limit).unwrap_or(usual),
    }
}

fn is_toll(tags: Tags) -> bool {
    match tags.for_cars("toll") {
        Some(value) => value != "no",
        None => DIRECTIONS.iter().any(|ending| tags.get_with("toll", ending) == Some("yes")),
    }
}

/// How long a ferry takes.
pub(super) fn crossing_seconds(tags: Tags) -> Option<f32> {
    units::duration(tags.get("duration")?)
}

/// Whether a node is a barrier that a car cannot pass.
pub(super) fn stops_cars(tags: Tags) -> bool {
    let is_passable = match tags.get("barrier") {
        None | Some("no") => return false,
        Some(
            "gate" | "lift_gate" | "swing_gate" | "sliding_gate" | "sliding_beam" | "bump_gate",
        ) => true,
        Some("toll_booth" | "border_control" | "cattle_grid" | "height_restrictor") => true,
        Some("entrance" | "sally_port" | "arch" | "coupure") => true,
        Some("kerb") => tags.get("kerb") != Some("raised"),
        Some(_) => false,
    };
    tags.get("locked") == Some("yes")
        || match Access::for_cars(tags, None) {
            Some(Access::Open) => false,
            Some(Access::Closed) => true,
            Some(Access::Local) | None => !is_passable,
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
    match tags.for_cars("restriction")?.split_once('_')? {
        // The turn is allowed once the light is green.
        (_, turn) if turn.ends_with("_on_red") => None,
        ("no", _) => Some(Turn::Forbidden),
        ("only", _) => Some(Turn::Only),
        _ => None,
    }
}
