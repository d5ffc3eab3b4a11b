//! Routes as GeoJSON (RFC 7946).

use serde_json::json;

use super::words::{CREDIT, LICENCE, summary};
use super::{Routes, coordinates};
use crate::road::Place;

impl Routes<'_> {
    /// A GeoJSON collection, with a feature for each route.
    ///
    /// Each is a `LineString`, best first, with `route` (its number), `name`, `via`, `meters` and
    /// `seconds`. One that crosses the antimeridian is cut there, into a `MultiLineString`.
    pub fn geojson(&self) -> String {
        let attribution = format!("{CREDIT}, {LICENCE}");
        let features = (1..).zip(&self.routes).map(|(number, route)| {
            let geometry = match &cut_at_antimeridian(&route.line)[..] {
                [line] => json!({ "type": "LineString", "coordinates": line }),
                lines => json!({ "type": "MultiLineString", "coordinates": lines }),
            };
            json!({
                "type": "Feature",
                "geometry": geometry,
                "properties": {
                    "route": number,
                    "name": summary(route, self.units),
                    "via": route.via,
                    "meters": route.meters,
                    "seconds": route.seconds,
                    // Most programs drop a collection's own members.
                    "attribution": attribution,
                },
            })
        });
        let features = Vec::from_iter(features);
        let all = json!({ "type": "FeatureCollection", "attribution": attribution, "features": features });
        format!("{all}\n")
    }
}

/// The parts of a line on either side of longitude 180, as `[lon, lat]` (section 3.1.9). Uncut, it
/// would be drawn the long way round the globe.
fn cut_at_antimeridian(line: &[Place]) -> Vec<Vec<[f64; 2]>> {
    let (mut parts, mut part) = (Vec::new(), Vec::<[f64; 2]>::new());
    for point @ [east, north] in line.iter().map(coordinates) {
        if let Some(&[last_east, last_north]) = part.last()
            && (east - last_east).abs() > 180.0
        {
            let (before, after) = (180.0 - last_east.abs(), 180.0 - east.abs());
            let share = if after > 0.0 { before / (before + after) } else { 1.0 };
            let crossing = last_north + share * (north - last_north);
            let [leaves, enters] = [last_east, east].map(|side| [180_f64.copysign(side), crossing]);
            part.extend((part.last() != Some(&leaves)).then_some(leaves));
            parts.push(std::mem::take(&mut part));
            part.extend((point != enters).then_some(enters));
        }
        part.push(point);
    }
    // An end right on the antimeridian leaves a single point on its far side.
    parts.retain(|part| part.len() > 1);
    if part.len() > 1 || parts.is_empty() {
        part.resize(part.len().max(2), part[0]);
        parts.push(part);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_wherever_it_crosses_the_antimeridian() {
        let cut = |line: &[[f64; 2]]| {
            let places = line.iter().map(|&[east, north]| Place::new(north, east).unwrap());
            json!(cut_at_antimeridian(&Vec::from_iter(places))).to_string().replace(".0", "")
        };
        assert_eq!(
            cut(&[[179., 0.], [-177., 4.], [177., 6.]]),
            "[[[179,0],[180,1]],[[-180,1],[-177,4],[-180,5]],[[180,5],[177,6]]]"
        );
        assert_eq!(
            cut(&[[179., 0.], [180., 1.], [-180., 1.], [-179., 2.]]),
            "[[[179,0],[180,1]],[[-180,1],[-179,2]]]"
        );
        assert_eq!(cut(&[[180., 0.], [-179., 2.]]), "[[[-180,0],[-179,2]]]");
        assert_eq!(cut(&[[179., 0.], [-180., 2.]]), "[[[179,0],[180,2]]]");
        assert_eq!(cut(&[[180., 1.], [-180., 1.]]), "[[[-180,1],[-180,1]]]");
    }
}
