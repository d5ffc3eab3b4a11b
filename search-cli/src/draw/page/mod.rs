//! A page that needs no network or server.

use super::Drawing;

/// The picture of the problem above that of the tree.
pub fn render(drawing: &Drawing) -> String {
    let (scene, tree) = (drawing.svg(), drawing.tree().svg());
    format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>Search</title>\n{scene}{tree}")
}
