//! Places as people type them, singly and in batches.

use std::fmt;
use std::str::FromStr;

use super::Place;
use crate::input::{InputError, quoted};
use crate::table::{Column, Table, batch, ends};

/// Reads "LAT,LON" in decimal degrees, such as "48.8584,2.2945".
impl FromStr for Place {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.trim().trim_matches(['(', ')']).split(',').collect::<Vec<_>>()[..] {
            [latitude, longitude] => place(latitude, longitude),
            _ => Err(InputError::new(format!(
                "{} is not a place; write LAT,LON in degrees, such as 48.8584,2.2945",
                quoted(text)
            ))),
        }
    }
}

/// Writes "LAT,LON".
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.latitude(), self.longitude())
    }
}

/// `lat1` appears for both ends: it is the start in `lat1,lat2`, but the goal in `lat0,lat1`.
#[rustfmt::skip]
const COLUMNS: [Column; 4] = [
    Column::number(&["from_lat", "start_lat", "lat0", "lat", "latitude", "lat1"]),
    Column::number(&["from_lon", "from_lng", "start_lon", "lon0", "lon", "lng", "longitude", "lon1"]),
    Column::number(&["to_lat", "goal_lat", "end_lat", "lat2", "lat1", "lat", "latitude"]),
    Column::number(&["to_lon", "to_lng", "goal_lon", "end_lon", "lon2", "lon1", "lon", "lng", "longitude"]),
];

/// Reads a table of trips, `lat,lon,lat,lon`, in any of the
/// [forms](crate::graph::AnyGraph::parse) of an edge table.
///
/// `plan` takes the two places, as `Planner::trip` does. A bad line gives an error in its place,
/// and spoils no other. A batch that passes a limit is refused whole.
pub fn parse_queries<T>(
    text: &str,
    mut plan: impl FnMut(Place, Place) -> Result<T, InputError>,
) -> Result<Vec<Result<T, InputError>>, InputError> {
    let rows = Table::new(text, COLUMNS)
        .rows(|_, [a, b, c, d]| plan(place(a.text()?, b.text()?)?, place(c.text()?, d.text()?)?));
    batch(text, rows)
}

/// Reads a table with a place in each row, `lat,lon`, as the ends of a table of costs.
///
/// `check` may refuse a place, as `Planner::snap` does, and its error then has the line.
pub fn parse_places<T>(
    text: &str,
    mut check: impl FnMut(Place) -> Result<T, InputError>,
) -> Result<Vec<Place>, InputError> {
    const COLUMNS: [Column; 2] =
        [Column::number(&["lat", "latitude"]), Column::number(&["lon", "lng", "longitude"])];
    let rows = Table::new(text, COLUMNS).rows(|_, [north, east]| {
        let place = place(north.text()?, east.text()?)?;
        check(place).map(|_| place)
    });
    ends(rows)
}

fn place(latitude: &str, longitude: &str) -> Result<Place, InputError> {
    let (north, east) = (degrees(latitude, "latitude")?, degrees(longitude, "longitude")?);
    Place::new(north, east).ok_or_else(|| {
        InputError::new(if north.abs() <= 90.0 {
            format!("the longitude {east:?} is not between -180 and 180")
        } else if Place::new(east, north).is_some() {
            format!(
                "the latitude {north:?} is not between -90 and 90; latitude and longitude may be \
                 swapped, so try {east},{north}"
            )
        } else {
            format!("the latitude {north:?} is not between -90 and 90")
        })
    })
}

/// A comma is a decimal comma, since no angle is large enough for a thousands separator.
fn degrees(text: &str, what: &str) -> Result<f64, InputError> {
    let text = text.trim();
    let number = text.replace(',', ".").replace('\u{2212}', "-").parse::<f64>();
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| {
        InputError::new(format!(
            "the {what} {} is not a number of degrees, such as 48.8584 or -3.7",
            quoted(text)
        ))
    })
}
