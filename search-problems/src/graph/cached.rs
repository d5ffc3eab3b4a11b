//! Graphs in a [`Cache`].

use std::path::Path;
use std::sync::Arc;

use search_core::{Cost, Limits};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AnyGraph, Columns, Direction, Graph};
use crate::cache::{Cache, Entry};
use crate::input::{self, InputError};

impl<C: Cost> Graph<C> {
    /// All that a preparation depends on: each arc's ends and cost, and whether it is open.
    pub(crate) fn key(&self) -> impl Serialize
    where
        C: Serialize,
    {
        &self.out_arcs
    }

    /// About how much memory it holds, without what a search backwards adds.
    pub(crate) fn bytes(&self) -> usize {
        let arcs = size_of_val(&*self.out_arcs.items) + size_of_val(&*self.actions.of_arcs);
        arcs + size_of::<u32>() * self.node_count() + self.names.bytes()
    }
}

impl<C: Cost + Serialize> Serialize for Graph<C> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (&self.out_arcs, &*self.names, &self.actions, self.scale).serialize(to)
    }
}

/// It gives a new graph, for which no earlier preparation or heuristic is made.
impl<'de, C: Cost + Deserialize<'de>> Deserialize<'de> for Graph<C> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (out_arcs, names, actions, scale) = Deserialize::deserialize(from)?;
        Ok(Self { actions, ..Self::assemble(out_arcs, Arc::new(names), scale) })
    }
}

impl Entry for AnyGraph {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        match self {
            Self::Exact(graph) => graph.bytes(),
            Self::Float(graph) => graph.bytes(),
        }
    }
}

impl AnyGraph {
    /// [Loads](input::load) a file with [`parse_with`](Self::parse_with), unless `cache` has its graph.
    pub fn cached(
        path: impl AsRef<Path>,
        cache: &Cache,
        direction: Direction,
        columns: Option<&Columns>,
    ) -> Result<Self, InputError> {
        let options = (direction as u8, columns.map(|it| (&it.from, &it.to, &it.cost)));
        cache.import(path.as_ref(), options, &Limits::default(), || {
            input::load(&path, |text| Self::parse_with(text, direction, columns))
        })
    }
}
