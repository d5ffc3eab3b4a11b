//! Street maps in OpenStreetMap's formats.

use std::fmt::Write;
use std::fs;

use anyhow::Result;
use fastrand::Rng;
use search_problems::road::Network;

use super::{Source, Workloads};

pub(crate) fn sources(workloads: &Workloads) -> Result<Vec<Source<Network>>> {
    let side = workloads.pick(20, 300);
    let mut sources = vec![Source::new("generated".into(), move || generate(side))];
    let files = workloads.files("osm")?;
    for (stem, path) in files.ending_in(".osm.pbf").chain(files.ending_in(".osm")) {
        sources.push(Source::new(format!("real/{stem}"), move || Ok(Network::load(&path)?)));
    }
    Ok(sources)
}

fn generate(side: u32) -> Result<Network> {
    Ok(Network::load(generate_file(side)?)?)
}

/// A jittered lattice with streets missing or one-way, a main road every so often, and some turns
/// off those forbidden.
pub(crate) fn generate_file(side: u32) -> Result<tempfile::NamedTempFile> {
    let rng = &mut Rng::with_seed(1);
    let [mut nodes, mut ways, mut relations] = [const { String::new() }; 3];
    let tag = |key, value| format!(r#"<tag k="{key}" v="{value}"/>"#);
    for node in 0..side * side {
        let (x, y, id) = (node % side, node / side, node + 1);
        let [lon, lat] = [x, y].map(|blocks| (f64::from(blocks) + 0.8 * rng.f64()) / 1000.0);
        writeln!(nodes, r#"<node id="{id}" lat="{lat:.7}" lon="{lon:.7}"/>"#)?;
        let mut streets = Vec::new();
        for (way, next, along, across) in [(2 * id, id + 1, x, y), (2 * id + 1, id + side, y, x)] {
            let is_main = across % 16 == 0;
            if along + 1 < side && (is_main || rng.u8(..3) > 0) {
                let class = tag("highway", if is_main { "primary" } else { "residential" });
                let rule = tag("oneway", if is_main || rng.u8(..10) > 0 { "no" } else { "yes" });
                let ends = format!(r#"<nd ref="{id}"/><nd ref="{next}"/>"#);
                writeln!(ways, r#"<way id="{way}">{ends}{class}{rule}</way>"#)?;
                streets.push(way);
            }
        }
        if let [from, to] = streets[..]
            && y % 16 == 0
            && rng.u8(..4) == 0
        {
            let members = [("way", from, "from"), ("node", id, "via"), ("way", to, "to")].map(
                |(kind, id, role)| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#),
            );
            let tags = tag("type", "restriction") + &tag("restriction", "no_right_turn");
            writeln!(relations, r#"<relation id="{id}">{}{tags}</relation>"#, members.concat())?;
        }
    }
    let file = tempfile::NamedTempFile::with_suffix(".osm")?;
    fs::write(&file, format!("<osm version=\"0.6\">\n{nodes}{ways}{relations}</osm>\n"))?;
    Ok(file)
}
