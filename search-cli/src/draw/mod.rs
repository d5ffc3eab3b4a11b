//! Pictures of a problem and its search, and the files that they go to.

mod canvas;
mod files;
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

use crate::report::route::Route;
use crate::report::{Label, Labels};
use scene::Scene;

/// All that the pictures of one search show.
pub struct Pictures<'a> {
    /// Absent if only the tree is wanted.
    pub scene: Option<Scene<'a>>,
    pub drawing: Drawing<'a>,
}

/// What became of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Generated, and not taken since.
    Open,
    /// Taken; the first time was in this place among the states, counting from 1.
    Closed(u32),
}

impl Mark {
    fn order(self) -> Option<u32> {
        match self {
            Self::Open => None,
            Self::Closed(order) => Some(order),
        }
    }
}

/// What is drawn over a scene.
#[derive(Default)]
pub struct Drawing<'a> {
    /// In the user's units of cost. Empty unless a page or a tree is wanted.
    pub recording: Recording<Label<'a>, Label<'a>>,
    /// What became of each cell of a grid or place of a network, however long the search was.
    pub marks: Vec<Option<Mark>>,
    /// The first initial state.
    pub start: Option<Label<'a>>,
    /// The states of the solution, or without one those of the partial path, if any.
    pub path: Labels<'a>,
    /// The actions between them.
    pub actions: Labels<'a>,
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
    fn svg(&self, scene: &Scene) -> String {
        let canvas = match scene {
            Scene::Network(network) => network::draw(network, self),
            Scene::Grid(grid) => grid::draw(grid, self),
            Scene::Board { has_blank, goal } => strip::draw(self, *has_blank, Some(goal)),
            Scene::Roads(roads) => roads::draw(roads, self),
            Scene::Lot => strip::draw(self, false, None),
        };
        canvas.frame(&self.title, &self.result)
    }

    /// The problem alone.
    fn exercise(&self, scene: &Scene) -> String {
        let [title, result] = ["Problem", "Find a way from the start to the goal"].map(Into::into);
        let (start, marks) = (self.start.clone(), vec![None; self.marks.len()]);
        Self { marks, start, title, result, ..Self::default() }.svg(scene)
    }

    fn tree(&self) -> SearchTree {
        SearchTree::new(&self.recording, |state| format!("{state:#}")).title(&self.title)
    }

    fn path_name(&self) -> &'static str {
        if self.is_solved { "solution" } else { "path to the nearest state" }
    }
}
