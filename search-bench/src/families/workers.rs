//! One A* search on two threads, and on two processes, against one thread.
//!
//! The processes are threads here that talk over the loopback address, which takes the same code and system calls.

use std::net::TcpListener;

use anyhow::Result;
use search_core::{Cluster, HdaStar, Searcher};

use super::tiles::solve;
use crate::Target;
use crate::suite::Suite;
use crate::workloads::tiles::{self, Puzzle};

const THREADS: Target = Target::new("One search on two threads", 1.6, 1.9);
const PROCESSES: Target = Target::new("One search on two processes", 1.3, 1.7);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for (target, kind) in [(THREADS, "threads"), (PROCESSES, "processes")] {
        for source in tiles::sources(suite.workloads)? {
            let Some(wanted) = suite.wants(target, format!("workers/{}/{kind}", source.name))
            else {
                continue;
            };
            let shared = |puzzle: &Puzzle| -> Result<_> {
                if kind == "threads" {
                    return Ok(solve(puzzle, HdaStar::new(2))?);
                }
                let hosts = &free_hosts()?;
                let process =
                    |rank| solve(puzzle, HdaStar::new(1).cluster(Cluster::new(hosts, rank, "")));
                std::thread::scope(|scope| {
                    scope.spawn(|| process(1));
                    Ok(process(0)?)
                })
            };
            wanted
                .queries(&source.build()?)
                .published(|puzzle, cost| puzzle.stated.matches(cost))
                .side("two workers", shared)
                .side("one thread", |puzzle| solve(puzzle, Searcher::astar()))
                .compare()?;
        }
    }
    Ok(())
}

fn free_hosts() -> Result<Vec<String>> {
    let listeners = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
    listeners.iter().map(|listener| Ok(listener.local_addr()?.to_string())).collect()
}
