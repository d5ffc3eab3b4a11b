//! A pattern database in a [`Cache`].

use std::sync::Arc;

use search_core::{Limits, Reason};
use serde::{Deserialize, Serialize};

use super::{Lookup, PatternDatabase, PatternTable};
use crate::board::Packing;
use crate::cache::{Cache, Entry};
use crate::tiles::{Tiles, fingerprint};

#[derive(Serialize, Deserialize)]
struct Stored {
    tables: Arc<[PatternTable]>,
    lookups: Arc<[Lookup]>,
}

impl Entry for Stored {
    const VERSION: u32 = 3;

    /// Once they are loaded, tables no longer share an index.
    fn bytes(&self) -> usize {
        self.tables.iter().map(|table| table.distances.len() + table.index.bytes()).sum()
    }
}

fn key<P: Packing>(tiles: &Tiles<P>, size: usize) -> [usize; 4] {
    [tiles.goal().width(), tiles.goal().cells(), tiles.blank, size]
}

impl PatternDatabase {
    /// As [`build`](Self::build), unless `cache` has the database.
    pub fn cached<P: Packing>(
        tiles: &Tiles<P>,
        cache: &Cache,
        size: usize,
        threads: usize,
        limits: &Limits,
        progress: impl FnMut(f64),
    ) -> Result<Self, Reason> {
        let mut built_bytes = None;
        let stored = cache.get_or_make(key(tiles, size), limits, || {
            let Self { tables, lookups, bytes, .. } =
                Self::build(tiles, size, threads, limits, progress)?;
            built_bytes = Some(bytes);
            Ok(Stored { tables, lookups })
        })?;
        let bytes = built_bytes.unwrap_or_else(|| stored.bytes());
        let Stored { tables, lookups } = stored;
        let made_for = fingerprint(tiles.goal(), tiles.blank);
        Ok(Self { tables, lookups, blank: tiles.blank, bytes, made_for })
    }

    pub(in crate::tiles) fn is_in<P: Packing>(
        cache: &Cache,
        tiles: &Tiles<P>,
        size: usize,
    ) -> bool {
        cache.has::<Stored>(key(tiles, size))
    }
}
