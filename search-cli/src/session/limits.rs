//! The limits of a search, and what to try when one is met.

use std::num::NonZeroUsize;

use indicatif::HumanBytes;
use search_core::Limits;
use search_problems::draw::Algorithm;

use crate::args::{CH, Options};
use crate::output::message;
use crate::system::interrupt::{self, Deferred};
use crate::system::memory;

pub const SEE_LIMITS: &str = "See --max-time and --max-expansions.";

/// The limits of each of `searches` that run at once on `threads`, and what lets Ctrl-C stop them.
pub fn limits(options: &Options, searches: usize, threads: NonZeroUsize) -> (Limits, Deferred) {
    let memory = memory::limit(options.max_memory, searches, threads);
    if options.max_memory.is_some_and(|asked| asked > memory) {
        let fitting = HumanBytes(memory as u64);
        message("note", &format!("`ulimit -v` lowers --max-memory to {fitting}"));
    }
    let deferred = interrupt::defer();
    let mut limits =
        Limits::default().memory(memory).threads(threads.get()).cancel(deferred.0.clone());
    limits.expansions = options.max_expansions;
    limits.time = options.max_time;
    limits.depth = options.max_depth;
    (limits, deferred)
}

/// The memory for what is made before the queries, and shared by them.
pub fn memory_limit(options: &Options) -> Limits {
    Limits::default().memory(memory::limit(options.max_memory, 1, options.thread_count()))
}

/// Says what to try after a search has met its memory limit.
pub fn advise_on_memory(options: &Options, limits: &Limits) {
    let limit = HumanBytes(limits.memory.unwrap_or(usize::MAX) as u64);
    let advice = match options.required_algorithm() {
        Some(Algorithm::BEAM) => {
            "the beam had no room for a path to a goal. Raise --beam-width, or try `-a anytime`."
                .into()
        }
        Some(Algorithm::SMA) => {
            "no solution's path fits the memory of SMA*. Raise --max-nodes or --max-memory.".into()
        }
        Some(CH) => "raise --max-memory, or leave out --prepare.".into(),
        _ => format!(
            "the search filled its memory limit of {limit}. Trade time for memory with `-a ida` \
             or `-a sma`, give up optimality with `-a anytime` or `-a astar --weight 3`, choose \
             a stronger --heuristic, or raise --max-memory."
        ),
    };
    message("hint", &advice);
}
