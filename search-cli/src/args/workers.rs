//! The options that share one search among workers.

use std::fmt::{Debug, Write};
use std::num::NonZeroUsize;
use std::sync::PoisonError;

use anyhow::{Result, ensure};
use search_core::{Cluster, HdaStar};
use search_problems::draw::Algorithm;

use super::Options;
use super::rules::{DRAWINGS, LISTINGS, LOOP};

impl Options {
    /// Whether one search is shared among workers.
    pub fn is_distributed(&self) -> bool {
        let is_best_first = matches!(self.algorithm(), Some(Algorithm::ASTAR | Algorithm::UCS));
        !self.hosts.is_empty() || self.threads.is_some() && self.batch.is_none() && is_best_first
    }

    /// Whether this process is to print nothing, since another prints the result.
    pub fn is_silent(&self) -> bool {
        self.rank.is_some_and(|rank| rank > 0)
    }

    pub(super) fn check_workers(&self) -> Result<()> {
        if !self.is_distributed() {
            return Ok(());
        }
        let option = if self.hosts.is_empty() { "--threads" } else { "--hosts" };
        ensure!(
            matches!(self.algorithm(), Some(Algorithm::ASTAR | Algorithm::UCS)),
            "--hosts cannot apply without -a astar or -a ucs, the searches that workers can share"
        );
        let why = format!(
            " with {option}, whose workers share one search for one path, in no fixed order"
        );
        if self.algorithm() == Some(Algorithm::UCS) {
            self.refuse(&["--partial"], &why)?;
        }
        let others = "--batch --matrix --compare --trace --max-depth";
        self.refuse(&[others, LISTINGS, LOOP, DRAWINGS], &why)
    }

    /// Notes something that all processes of `--hosts` must have been given alike.
    pub fn note_input(&self, input: impl Debug) {
        _ = write!(self.inputs.lock().unwrap_or_else(PoisonError::into_inner), "{input:?}");
    }

    /// The threads of a distributed search. Machines may differ in their cores, so by default it is one.
    pub fn workers(&self) -> NonZeroUsize {
        self.threads.map_or(NonZeroUsize::MIN, |_| self.thread_count())
    }

    pub fn distributed(&self) -> HdaStar {
        let strategy = HdaStar::new(self.workers().get());
        let Some(rank) = self.rank else { return strategy };
        let Self { algorithms, heuristic, max_expansions, max_time, partial, inputs, .. } = self;
        let inputs = inputs.lock().unwrap_or_else(PoisonError::into_inner);
        let key =
            format!("{:?}", (algorithms, heuristic, max_expansions, max_time, partial, &*inputs));
        let cluster = Cluster::new(&self.hosts, rank, key);
        strategy.cluster(self.worker_timeout.into_iter().fold(cluster, Cluster::timeout))
    }
}
