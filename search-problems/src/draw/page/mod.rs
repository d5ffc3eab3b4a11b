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
