//! One HTML page that replays a recorded search, and needs no network.
//!
//! The script knows no strategy. It applies and undoes the recorded changes, and lays out the
//! tree as it is at each step.

mod changes;
mod document;
mod packed;
#[cfg(feature = "osm")]
mod route;
mod run;
mod scene;
mod walk;

use serde::Serialize;

use super::method::{Ending, Ranking};
use super::report::Report;
use document::{REPLAY, document};
use packed::Packed;
use run::Run;
use scene::Scene;

/// What `script/replay/data.js` reads.
#[derive(Serialize)]
struct Page<'w> {
    title: String,
    verdict: String,
    effort: String,
    ranking: Ranking,
    scene: Scene<'w>,
    run: Packed<Run>,
}

impl Report<'_> {
    /// One HTML page that steps through the search, or through a traveller's changes of plan. It needs
    /// no network.
    ///
    /// It takes a browser of mid-2024 or later. A step is one node taken, and a last position shows
    /// the verdict and the solution. The page says when it meets one of these limits:
    ///
    /// The tree has 400 nodes. Beyond that, it has the last 60 of the path to the node taken, with
    /// their children.
    ///
    /// The frontier shows the nodes that fit, and a click on the count of the others lists 400.
    /// Once the steps have listed 100,000 nodes in all, they are in the order in which later steps
    /// take them, and SMA*'s parents of forgotten nodes are left out.
    ///
    /// The replay has 300,000 nodes or 1.5 million events, divided for a board by its number of
    /// cells. The result is always shown.
    pub fn page(&self) -> String {
        if self.travel.is_some() {
            return self.walk_page();
        }
        let verdict = match (self.ending, self.note) {
            (Ending::NoSolution, Some(note)) => format!("No solution. {note}"),
            (Ending::NoSolution, None) => {
                "No solution. Every state within reach was searched.".into()
            }
            _ => self.headline(),
        };
        let world = self.record.world();
        let (run, figures) = Run::new(&self.record, world.as_ref(), self.ending == Ending::Solved);
        let page = Page {
            title: self.title(),
            verdict,
            effort: self.effort(),
            ranking: self.method.algorithm.ranking,
            scene: Scene::new(world.as_ref(), figures),
            run: Packed(run),
        };
        document(&REPLAY, "", &page)
    }
}
