//! Routes as GeoJSON (RFC 7946).

use serde_json::json;

use crate::report::Label;
use crate::report::route::{CREDIT, LICENCE, Route};

pub fn render(routes: &[Route]) -> String {
    let attribution = format!("{CREDIT}, {LICENCE}");
    let features = (1..).zip(routes).map(|(number, route)| {
        let coordinates = Vec::from_iter(route.line.iter().copied().map(Label::Place));
        json!({
            "type": "Feature",
            "geometry": { "type": "LineString", "coordinates": coordinates },
            "properties": {
                "route": number,
                "name": route.summary(),
                "via": route.via,
                "meters": route.meters,
                "seconds": route.seconds,
                // Most programs drop a collection's own members.
                "attribution": attribution,
            },
        })
    });
    let features = Vec::from_iter(features);
    let all =
        json!({ "type": "FeatureCollection", "attribution": attribution, "features": features });
    format!("{all}\n")
}
