//! Reading OpenStreetMap files.

mod changes;
mod files;
mod memory;
mod pbf;
mod profile;
mod turns;

use search_problems::input::InputError;
use search_problems::road::Network;

fn load(bytes: impl AsRef<[u8]>) -> Result<Network, InputError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("town.osm");
    std::fs::write(&path, bytes).unwrap();
    Network::load(path)
}

fn map(elements: &[String]) -> Network {
    load(format!("<osm>{}</osm>", elements.concat())).unwrap()
}

/// `text` is like `key=value,key=value`.
fn tags(text: &str) -> String {
    let pairs = text.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#)).collect()
}

/// A node on the equator, `id` thousandths of a degree east.
fn node(id: i32, text: &str) -> String {
    format!(r#"<node id="{id}" lat="0" lon="{}">{}</node>"#, f64::from(id) / 1e3, tags(text))
}

fn nodes(ids: impl IntoIterator<Item = i32>) -> String {
    ids.into_iter().map(|id| node(id, "")).collect()
}

fn way(id: i32, nodes: &[i32], text: &str) -> String {
    let nodes: String = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
    format!(r#"<way id="{id}">{nodes}{}</way>"#, tags(text))
}

/// The ids of the nodes of each segment.
fn shapes(network: &Network) -> Vec<Vec<i32>> {
    let ids =
        |segment| network.points(segment).iter().map(|at| (at.longitude() * 1e3).round() as i32);
    network.segments().iter().map(|segment| ids(segment).collect()).collect()
}

const STREET: &str = "highway=residential";
