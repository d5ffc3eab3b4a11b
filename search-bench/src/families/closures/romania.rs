//! The road map of Romania, from any city to Bucharest.

use fastrand::Rng;
use search_core::Heuristic;
use search_problems::romania::{self, BUCHAREST};

use super::World;

type City = usize;

pub(super) struct Romania {
    roads: Vec<Vec<(City, u32)>>,
    to_bucharest: Vec<u32>,
}

impl Romania {
    pub fn new() -> Self {
        let (map, line) = (romania::map(), romania::heuristic([BUCHAREST]));
        let roads =
            |city| map.successors(city).map(|(_, to, km)| (to as City, km as u32)).collect();
        Self {
            roads: map.nodes().map(roads).collect(),
            to_bucharest: map.nodes().map(|city| line.estimate(&city) as u32).collect(),
        }
    }
}

impl World for Romania {
    type State = City;

    fn query(&self, rng: &mut Rng) -> (City, City) {
        (rng.usize(..self.roads.len()), BUCHAREST as City)
    }

    fn successors<'a>(&'a self, &city: &City) -> impl Iterator<Item = (City, u32)> + use<'a> {
        self.roads[city].iter().copied()
    }

    fn estimate(&self, &city: &City, _: &City) -> u32 {
        self.to_bucharest[city]
    }
}
