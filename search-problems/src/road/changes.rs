//! Closures and traffic speeds, as people give them.

use std::str::FromStr;

use super::Place;
use crate::input::{InputError, check_room, quoted, whole_number};
use crate::table::{Cell, Column, Table, rows_within};

/// The most rows that a table of traffic may have.
const MOST_ROWS: usize = 50_000_000;
/// The most km/h. More is a mistake, such as a node's id in the wrong column.
const FASTEST: f64 = 500.0;

/// A part of the roads that closes in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// The whole way with this OpenStreetMap id.
    Way(i64),
    /// The stretch between two neighbouring nodes that is nearest to this place, within 1 km.
    Near(Place),
}

/// Reads the id of a way, or "LAT,LON".
impl FromStr for Closure {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.contains(',') {
            return text.parse().map(Self::Near);
        }
        text.trim().parse().map(Self::Way).map_err(|_| {
            InputError::new(format!("{} is neither the id of a way nor LAT,LON", quoted(text)))
        })
    }
}

/// How fast traffic really goes in one direction between two neighbouring nodes of a way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    /// The OpenStreetMap id of the node where it comes from.
    pub from: i64,
    /// That of the node where it goes.
    pub to: i64,
    /// Up to 500. 0 closes the stretch, and `None` gives it back its usual speed.
    pub km_per_hour: Option<f64>,
}

impl Speed {
    pub(super) fn checked(self) -> Result<Self, InputError> {
        match self.km_per_hour.filter(|speed| !(0.0..=FASTEST).contains(speed)) {
            Some(speed) => Err(InputError::new(format!(
                "the speed {speed:?} is not between 0 and {FASTEST} km/h"
            ))),
            None => Ok(self),
        }
    }
}

#[rustfmt::skip]
const COLUMNS: [Column; 3] = [
    Column::number(&["from_node", "from", "from_osm_id", "from_node_id", "source", "u"]),
    Column::number(&["to_node", "to", "to_osm_id", "to_node_id", "target", "v"]),
    Column::number(&["speed", "km/h", "kmh", "kph", "speed_kmh", "speed_kph", "edge_speed_in_km_h"]),
];

/// Reads a table of traffic, `from_node,to_node,km/h`, in any of the
/// [forms](crate::graph::AnyGraph::parse) of an edge table.
///
/// These are the segment speed files of OSRM. What they may have after the speed, a rate and a
/// comment, is ignored.
pub fn parse_traffic(text: &str) -> Result<Vec<Speed>, InputError> {
    let id = |cell: Cell| {
        let text = cell.text()?;
        // A spreadsheet shows a long id as 1.23457E+11, which has lost its last digits.
        whole_number(text).filter(|_| !text.contains(['e', 'E'])).ok_or_else(|| {
            InputError::new(format!(
                "{} is not the id of a node, with all its digits",
                quoted(text)
            ))
        })
    };
    let table = Table::new(text, COLUMNS).with_further_cells();
    let is_foreign =
        |cell: &String| ["mph", "m/s"].iter().any(|it| cell.to_lowercase().contains(it));
    if table.has_header() && table.top_cells().iter().any(is_foreign) {
        return Err(table.header_error("speeds must be in km/h"));
    }
    check_room(2 * rows_within(text, MOST_ROWS, "a table of traffic")? * size_of::<Speed>())?;
    let rows = table.rows(|_, [from, to, speed]| {
        Speed { from: id(from)?, to: id(to)?, km_per_hour: Some(speed.amount()?) }.checked()
    });
    rows.collect()
}
