//! A page as one file: its styles, its markup, its data and its script.

use serde::Serialize;

/// The text of some files of this folder, in order.
macro_rules! joined {
    ($folder:literal, $ending:literal, $($name:literal)+) => {
        concat!($(include_str!(concat!($folder, $name, $ending))),+)
    };
}

/// What one kind of page adds to the theme and the common modules.
pub struct Template {
    style: &'static str,
    markup: &'static str,
    /// Each module comes after those that it imports.
    script: &'static str,
}

const THEME: &str = include_str!("theme.css");
const COMMON: &str =
    joined!("script/common/", ".js", "text" "page" "geometry" "pen" "gestures" "stage");

pub const REPLAY: Template = Template {
    style: joined!("", ".css", "marks" "cards" "replay" "screens"),
    markup: include_str!("replay.html"),
    script: joined!("script/replay/", ".js",
        "data" "journal" "replay" "looks" "picture" "cards" "frontier" "path" "narration"
        "inspector" "figures" "labels" "chart" "network" "tiling" "grid"
        "tidy" "branches" "node" "layout" "tree" "player" "main"
    ),
};

#[cfg(feature = "osm")]
pub const ROUTE: Template = Template {
    style: include_str!("route.css"),
    markup: include_str!("route.html"),
    script: joined!("script/route/", ".js", "map" "main"),
};

pub const WALK: Template = Template {
    style: include_str!("walk.css"),
    markup: include_str!("walk.html"),
    script: joined!("script/walk/", ".js", "main"),
};

/// `footer` is markup that follows the template's.
pub fn document(template: &Template, footer: &str, data: &impl Serialize) -> String {
    let Template { style, markup, script } = template;
    // Only `<` can end a script element, and JSON has it nowhere but in strings.
    let data = serde_json::to_string(data).expect("a page is plain data").replace('<', "\\u003c");
    // Joined, the modules share one scope and have nothing to import.
    let lines = COMMON.lines().chain(script.lines());
    let script = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Search</title>
<link rel="icon" href="data:,">
<style>
{THEME}{style}</style>
{markup}{footer}<script id="data" type="application/json">{data}</script>
<script type="module">
{script}
</script>
</html>
"#
    )
}
