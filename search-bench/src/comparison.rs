//! One workload, and the sides that race on it.

use anyhow::{Context, Result, ensure};

use crate::{Answer, Target};

/// Answers every query, adding the answers to the vector.
pub(crate) type Pass<'a> = Box<dyn FnMut(&mut Vec<Answer>) -> Result<()> + 'a>;

/// A workload that is built and ready to run.
pub struct Comparison<'a> {
    /// What the ratio should reach.
    pub target: Target,
    /// The family, the workload and the strategy, separated by `/`.
    pub name: String,
    /// The names of the sides. The first is measured against the fastest of the others.
    pub sides: Vec<&'static str>,
    /// The number of queries in a pass.
    pub queries: usize,
    pub(crate) passes: Vec<Pass<'a>>,
    pub(crate) answers: Vec<Vec<Answer>>,
    pub(crate) published: Option<Published<'a>>,
}

/// The costs that came with a workload.
pub(crate) struct Published<'a> {
    pub costs: &'a [Option<f64>],
    /// How far off they may be, since files round them.
    pub tolerance: f64,
}

impl Comparison<'_> {
    /// Has one side answer every query.
    pub fn pass(&mut self, side: usize) -> Result<()> {
        self.answers[side].clear();
        self.passes[side](&mut self.answers[side])
            .with_context(|| format!("{}: {} failed", self.name, self.sides[side]))
    }

    /// The answers of a side's latest pass.
    pub fn answers(&self, side: usize) -> &[Answer] {
        &self.answers[side]
    }

    /// Fails unless the sides agree with each other and with any published costs. Runs the sides
    /// that have not run yet.
    pub fn check(&mut self) -> Result<()> {
        for side in 0..self.sides.len() {
            if self.answers[side].is_empty() {
                self.pass(side)?;
            }
        }
        for (query, ours) in self.answers[0].iter().enumerate() {
            let peers = self.sides.iter().zip(&self.answers).skip(1);
            let peers = peers.map(|(&side, answers)| (side, answers[query].cost, 0.0));
            let published =
                self.published.iter().map(|data| ("the data", data.costs[query], data.tolerance));
            for (source, cost, tolerance) in peers.chain(published) {
                ensure!(
                    agree(ours.cost, cost, tolerance),
                    "{}, query {}: {} says {:?}, but {source} says {cost:?}",
                    self.name,
                    query + 1,
                    self.sides[0],
                    ours.cost,
                );
            }
        }
        Ok(())
    }
}

/// Sides may round an irrational step cost differently, which shows from the eighth digit on.
fn agree(one: Option<f64>, other: Option<f64>, tolerance: f64) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => (one - other).abs() <= tolerance + 1e-8 * one,
        _ => one == other,
    }
}
