//! A planner in a [`Cache`].

use search_core::Limits;
use serde::{Deserialize, Serialize};

use super::components::Components;
use super::dead_ends::DeadEnds;
use super::graph::RoutingGraph;
use super::planner::straight_line;
use super::roads::Roads;
use super::snap::SpatialIndex;
use super::{Network, Options, Planner};
use crate::cache::{Cache, Entry};
use crate::graph::CustomizableGraph;
use crate::hierarchy::{Hierarchy, PrepareError, Progress};
use crate::road::memory::OutOfMemory;

/// The parts of a planner that are slow to make.
#[derive(Serialize, Deserialize)]
struct Stored {
    routing: RoutingGraph,
    dead_ends: DeadEnds,
    components: Components,
    index: SpatialIndex,
    /// As [`Planner::bytes`], so the network is counted too.
    bytes: usize,
}

impl Entry for Stored {
    const VERSION: u32 = 1;

    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<'a> Planner<'a> {
    /// As [`new_within`](Self::new_within), unless `cache` has the planner for the same roads and
    /// options.
    pub fn cached(
        network: &'a Network,
        cache: &Cache,
        options: Options,
        bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let mut made = None;
        let make = || {
            let Self { roads, line, routing, dead_ends, components, index, bytes, .. } =
                Self::new_within(network, options, bytes)?;
            made = Some((roads, line));
            Ok(Stored { routing, dead_ends, components, index, bytes })
        };
        let Stored { routing, dead_ends, components, index, bytes } =
            cache.get_or_make((network, options), &Limits::default().memory(bytes), make)?;
        let (roads, line) = made
            .unwrap_or_else(|| (Roads::new(network, options), straight_line(network, &routing)));
        let (hierarchy, customizable) = (None, None);
        Ok(Self {
            roads,
            routing,
            line,
            dead_ends,
            components,
            hierarchy,
            customizable,
            index,
            bytes,
        })
    }

    /// As [`prepare`](Self::prepare), unless `cache` has the hierarchy.
    pub fn prepare_cached(
        &mut self,
        cache: &Cache,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), PrepareError> {
        self.prepare_or_load(cache, limits, &mut progress)
    }

    /// Not generic, so that the caller's crate does not compile the preparations again.
    fn prepare_or_load(
        &mut self,
        cache: &Cache,
        limits: &Limits,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), PrepareError> {
        if self.routing.is_changeable {
            self.customizable =
                Some(CustomizableGraph::cached(self.graph(), cache, limits, progress)?);
        } else {
            self.hierarchy = Some(Hierarchy::cached(self.graph(), cache, limits, progress)?);
        }
        Ok(())
    }
}
