//! What the page draws states on, in the script's terms.

use serde::Serialize;

use super::packed::Packed;
use crate::draw::text::printable;
use crate::draw::view::{self, Figure, Ground, Link, Piece, World};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Scene<'w> {
    Network {
        places: Vec<Place>,
        links: &'w [Link],
        node_count: usize,
    },
    Grid {
        width: usize,
        height: usize,
        ground: Packed<&'w [Ground]>,
        prices: &'w [f64],
        starts: &'w [[usize; 2]],
        goals: &'w [[usize; 2]],
        counts_upwards: bool,
        is_hexagonal: bool,
        unit_size: usize,
    },
    Figures {
        size: [f64; 2],
        pieces: Vec<Piece>,
    },
    Names,
}

#[derive(Serialize)]
pub struct Place {
    name: String,
    position: [f64; 2],
    mark: &'static str,
}

impl<'w> Scene<'w> {
    /// `all` has the pieces of every state's figure, and room for each.
    pub fn new(world: Option<&'w World>, all: Figure) -> Self {
        match world {
            Some(World::Network(network)) => Self::Network {
                places: network.places.iter().map(Place::new).collect(),
                links: &network.links,
                node_count: network.node_count,
            },
            Some(World::Grid(grid)) => Self::Grid {
                width: grid.width,
                height: grid.height(),
                ground: Packed(&grid.ground),
                prices: &grid.prices,
                starts: &grid.starts,
                goals: &grid.goals,
                counts_upwards: grid.counts_upwards,
                is_hexagonal: grid.is_hexagonal,
                unit_size: grid.unit_size.unwrap_or(1),
            },
            None if all.pieces.is_empty() => Self::Names,
            None => Self::Figures { size: all.size, pieces: all.pieces },
        }
    }
}

impl Place {
    fn new(place: &view::Place) -> Self {
        let mark = match (place.is_start, place.is_goal) {
            (true, _) => "S",
            (_, true) => "G",
            _ => "",
        };
        Self { name: printable(&place.name).into(), position: place.position, mark }
    }
}
