//! `--compare`: one query by every strategy, or by one strategy with every heuristic.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use search_core::{Limits, Reason};

use super::heuristics::name;
use super::job::Inapplicable;
use super::{Driver, Heuristics, Named, Subject, beside_tables};
use crate::args::{Algorithm, Options};
use crate::report::Ending;
use crate::report::compare::Comparison;

/// What each search gets if the user limits neither its time nor its expansions.
const DEFAULT_TIME: Duration = Duration::from_millis(500);

impl Driver<'_> {
    pub(super) fn compare<'a, H: Copy, T: Subject<'a>>(
        &mut self,
        heuristics: Heuristics<H>,
        subject: impl Fn(Option<Named<H>>, &Limits) -> T,
    ) -> Result<Comparison<'a>> {
        let mut limits = self.limits.clone();
        if limits.expansions.is_none() {
            limits.time.get_or_insert(DEFAULT_TIME);
        }
        let varies_heuristic = self.options.algorithm.is_some();
        let mut rows = Vec::new();
        let compared =
            if varies_heuristic { heuristics.all().collect() } else { vec![heuristics.chosen] };
        'rows: for heuristic in compared {
            let subject = subject(heuristic, &self.limits);
            for algorithm in contenders(self.options) {
                let mut options = Options { algorithm: Some(algorithm), ..self.options.clone() };
                if varies_heuristic {
                    options.heuristic = Some(name(heuristic).into());
                }
                // A driver of its own, so that no search gains from the memory of the one before.
                let mut driver =
                    Driver::new(&options, limits.clone(), std::mem::take(&mut self.progress));
                let report = driver.search(&subject, &beside_tables(&subject, &limits));
                self.progress = driver.progress;
                self.progress.bounds = [None, None];
                match report {
                    Err(error) if error.is::<Inapplicable>() && !varies_heuristic => {}
                    report => rows.push(report?),
                }
                if rows.last().is_some_and(|row| row.ending == Ending::Stopped(Reason::Interrupted))
                {
                    break 'rows;
                }
            }
        }
        Ok(Comparison { rows, limits, varies_heuristic })
    }
}

/// The strategy that was named, or else all that the options allow.
fn contenders(options: &Options) -> impl Iterator<Item = Algorithm> {
    Algorithm::value_variants().iter().copied().filter(|&one| match (options.algorithm, one) {
        (Some(named), _) => named == one,
        (None, Algorithm::Dls) => options.max_depth.is_some(),
        (None, Algorithm::Jps) => !options.needs_every_move(),
        _ => true,
    })
}
