//! The states that SMA* holds, each once, with the best ways known to reach it.
//!
//! A path is of no use if another reaches the same state in no more steps and at no more cost, and
//! is better in one of the two. A path that returns to one of its own states is always beaten like
//! this, so one look-up replaces a walk up the path. A dearer path of fewer steps is kept, for it
//! may be the only one whose solution fits.

use alloc::{vec, vec::Vec};
use core::hash::Hash;
use core::ops::Index;

use hashbrown::HashTable;
use slotmap::SlotMap;

use crate::Cost;
use crate::strategy::hash;

slotmap::new_key_type! {
    pub(super) struct StateKey;
}

/// The steps and the cost of a path.
pub(super) type Way<C> = (u32, C);

struct Record<S, C> {
    state: S,
    /// How many nodes have this state.
    holders: u32,
    /// The unbeaten ways, by rising steps and so by falling cost.
    ways: Vec<Way<C>>,
}

pub(super) struct States<S, C> {
    records: SlotMap<StateKey, Record<S, C>>,
    table: HashTable<StateKey>,
    ways: usize,
}

impl<S: Eq + Hash, C: Cost> States<S, C> {
    /// A record with its version and its allocation, and a place in a table that may be half empty
    /// and stands beside the old one while it grows.
    pub const BYTES_EACH: usize = size_of::<Record<S, C>>() + 32 + 4 * size_of::<StateKey>();

    pub fn new() -> Self {
        Self { records: SlotMap::with_key(), table: HashTable::new(), ways: 0 }
    }

    pub fn find(&self, state: &S) -> Option<StateKey> {
        self.table.find(hash(state), |&key| self[key] == *state).copied()
    }

    /// Whether a known way to the state beats `way`, or equals it and `ties_lose`.
    pub fn beats(&self, key: StateKey, way: Way<C>, ties_lose: bool) -> bool {
        let ways = &self.records[key].ways;
        let as_short = &ways[..ways.partition_point(|known| known.0 <= way.0)];
        as_short.last().is_some_and(|known| known.1 <= way.1 && (ties_lose || *known != way))
    }

    /// Counts one more node with `state`, reached by a way that nothing beats.
    pub fn hold(&mut self, state: S, way: Way<C>) -> StateKey {
        let Some(key) = self.find(&state) else {
            let location = hash(&state);
            let key = self.records.insert(Record { state, holders: 1, ways: vec![way] });
            self.table.insert_unique(location, key, |&key| hash(&self.records[key].state));
            self.ways += 1;
            return key;
        };
        let Record { holders, ways, .. } = &mut self.records[key];
        let first = ways.partition_point(|known| known.0 < way.0);
        let beaten = ways[first..].partition_point(|known| known.1 >= way.1);
        ways.splice(first..first + beaten, [way]);
        self.ways = self.ways + 1 - beaten;
        *holders += 1;
        key
    }

    /// Counts one node fewer, and drops the state with the last.
    pub fn release(&mut self, key: StateKey) {
        self.records[key].holders -= 1;
        if self.records[key].holders == 0 {
            let entry = self.table.find_entry(hash(&self[key]), |&other| other == key);
            entry.expect("every record is in the table").remove();
            self.ways -= self.records.remove(key).map_or(0, |record| record.ways.len());
        }
    }

    /// The memory in use, if each state owns `heap_bytes`.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.records.len() * (Self::BYTES_EACH + heap_bytes) + self.ways * size_of::<Way<C>>()
    }
}

impl<S, C> Index<StateKey> for States<S, C> {
    type Output = S;

    fn index(&self, key: StateKey) -> &S {
        &self.records[key].state
    }
}
