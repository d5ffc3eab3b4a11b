//! `--prepare` and `--cache`: work on a map that is done once, before its queries.

use std::sync::Once;

use anyhow::Result;
use search_core::Limits;
use search_problems::cache::Cache;
use search_problems::draw::stop_cause;
use search_problems::hierarchy::{self, PrepareError};

use super::limits::limits;
use crate::args::Options;
use crate::output::message;
use crate::system::progress::Progress;

/// The cache that the options ask for, or one that keeps nothing.
pub fn cache(options: &Options) -> Cache {
    static NOTE: Once = Once::new();
    options.cache.as_ref().map_or_else(Cache::default, Cache::new).on_failure(|file, error| {
        let note = format!("the cache cannot write {}: {error}", file.display());
        NOTE.call_once(|| message("note", &note));
    })
}

/// Runs `build` within the limits and with a progress line, if the options ask for it. The map
/// lives as long as the program, so that each thread can keep a router that borrows it. A limit that
/// stops the work is left in [`Options::unprepared`].
pub fn prepare<T>(
    options: &Options,
    build: impl FnOnce(&Cache, &Limits, &mut dyn FnMut(hierarchy::Progress)) -> Result<T, PrepareError>,
) -> Result<Option<&'static T>> {
    if !options.prepare {
        return Ok(None);
    }
    let (limits, _deferred) = limits(options, 1, options.thread_count());
    let mut progress = Progress::delayed();
    let built = build(&cache(options), &limits, &mut |done| {
        progress.preparation(done.contracted, done.nodes)
    });
    drop(progress);
    match built {
        Ok(prepared) => Ok(Some(Box::leak(Box::new(prepared)))),
        Err(PrepareError::Stopped(reason)) => {
            message("note", &format!("the preparation stopped {}", stop_cause(reason)));
            options.unprepared.get_or_init(|| reason);
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}
