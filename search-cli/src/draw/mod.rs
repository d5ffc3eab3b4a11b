//! Pictures of a problem and its search, and the files that they go to.

mod canvas;
mod files;
mod footprint;
mod grid;
mod layout;
mod network;
mod output;
mod page;
mod roads;
pub mod scene;
mod strip;

use search_core::Recording;
use search_problems::draw::SearchTree;

pub use files::{Files, Format};
pub use footprint::{Footprint, Mark};

use crate::report::Label;
use crate::report::route::Route;
use scene::Scene;

/// All that a picture shows.
pub struct Drawing<'a> {
    pub scene: Scene<'a>,
    /// In the user's units of cost. Empty unless a page or a tree is wanted.
    pub recording: Recording<Label<'a>, Label<'a>>,
    /// What became of each state of a grid or a network, however long the search was.
    pub marks: Vec<(Label<'a>, Mark)>,
    /// The first initial state.
    pub start: Option<Label<'a>>,
    /// The states of the solution, or without one those of the partial path, if any.
    pub path: Vec<Label<'a>>,
    /// The actions between them.
    pub actions: Vec<Label<'a>>,
    /// On real roads: the same path and its alternatives, best first.
    pub routes: Vec<Route>,
    pub is_solved: bool,
    /// Such as "A* graph search, heuristic euclidean".
    pub title: String,
    /// Such as "Solved in 4 steps, at cost 418 (optimal) · 5 nodes expanded".
    pub result: String,
}

impl Drawing<'_> {
    /// The problem with its solution.
    fn svg(&self) -> String {
        let canvas = match &self.scene {
            Scene::Network(network) => network::draw(network, self),
            Scene::Grid(grid) => grid::draw(grid, self),
            Scene::Board { has_blank } => strip::draw(self, *has_blank),
            Scene::Roads(roads) => roads::draw(roads, self),
            Scene::Lot => strip::draw(self, false),
        };
        canvas.frame(&self.title, &self.result)
    }

    fn tree(&self) -> SearchTree {
        SearchTree::new(&self.recording, |state| format!("{state:#}")).title(&self.title)
    }

    fn path_name(&self) -> &'static str {
        if self.is_solved { "solution" } else { "path to the nearest state" }
    }
}
