//! `--compare`: one query by every strategy, or by one strategy with every heuristic.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use search_core::Reason;

use super::heuristics::name;
use super::job::Inapplicable;
use super::{Driver, Heuristics, Named, Subject};
use crate::args::{Algorithm, Options};
use crate::report::Ending;
use crate::report::compare::Comparison;

/// What each search gets if the user limits neither its time nor its expansions.
const DEFAULT_TIME: Duration = Duration::from_millis(500);

impl Driver<'_> {
    pub(super) fn compare<'a, H: Copy, T: Subject<'a>>(
        &mut self,
        heuristics: &Heuristics<H>,
        subject: impl Fn(Option<Named<H>>) -> T,
    ) -> Result<Comparison<'a>> {
        let mut limits = self.limits.clone();
        if limits.expansions.is_none() {
            limits.time.get_or_insert(DEFAULT_TIME);
        }
        let mut rows = Vec::new();
        for (algorithm, heuristic) in contenders(self.options, heuristics) {
            let mut options = Options { algorithm: Some(algorithm), ..self.options.clone() };
            if self.options.algorithm.is_some() {
                options.heuristic = Some(name(heuristic).into());
            }
            // A driver of its own, so that no search gains from the memory of the one before.
            let mut driver =
                Driver::new(&options, limits.clone(), std::mem::take(&mut self.progress));
            let report = driver.search(&subject(heuristic));
            self.progress = driver.progress;
            self.progress.bounds = [None, None];
            match report {
                Err(error) if error.is::<Inapplicable>() && self.options.algorithm.is_none() => {}
                report => rows.push(report?),
            }
            if rows.last().is_some_and(|row| row.ending == Ending::Stopped(Reason::Interrupted)) {
                break;
            }
        }
        Ok(Comparison { rows, limits })
    }
}

/// The strategy and the heuristic of each row.
fn contenders<H: Copy>(
    options: &Options,
    heuristics: &Heuristics<H>,
) -> Vec<(Algorithm, Option<Named<H>>)> {
    if let Some(algorithm) = options.algorithm {
        return heuristics.all().map(|heuristic| (algorithm, heuristic)).collect();
    }
    let applies = |algorithm: &Algorithm| match algorithm {
        Algorithm::Dls => options.max_depth.is_some(),
        Algorithm::Jps => !options.needs_every_move(),
        _ => true,
    };
    let algorithms = Algorithm::value_variants().iter().copied().filter(applies);
    algorithms.map(|algorithm| (algorithm, heuristics.chosen)).collect()
}
