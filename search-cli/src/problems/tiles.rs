//! `search tiles`.

use anyhow::Result;
use search_core::{Heuristic, Problem};
use search_problems::board::{Metric, Packing, with_packing};
use search_problems::tiles::{Slide, Tiles};

use super::boards::{Boards, METRICS, answer};
use crate::Exit;
use crate::args::{Algorithm, Options};
use crate::draw::scene::Scene;
use crate::driver::{Heuristics, Job, Named, Solved, Subject};
use crate::report::Label;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
}

/// Whether one board may be solved on several threads.
pub fn is_parallel(_options: &Options) -> bool {
    false
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let heuristics = Heuristics::new(options, &METRICS)?;
    answer(&arguments.boards, options, None, &|start, goal, driver| {
        with_packing!(start, P => {
            let rules = match goal {
                Some(goal) => Tiles::<P>::with_goal(start, goal)?,
                None => Tiles::new(start)?,
            };
            let note = (!rules.is_solvable()).then_some(
                "Slides cannot put the tiles in the goal's order, so no search was needed.",
            );
            let answer = driver.solve(&heuristics, |metric| Puzzle { rules: &rules, metric })?;
            Ok(answer.amend(|report| {
                report.note = note;
                // The rules of an unsolvable board list no start.
                if let Some(drawing) = &mut report.drawing {
                    drawing.start = Some(Label::Board(start.clone()));
                }
            }))
        })
    })
}

struct Puzzle<'p, P> {
    rules: &'p Tiles<P>,
    metric: Option<Named<Metric>>,
}

impl<P: Packing> Subject<'static> for Puzzle<'_, P> {
    type State = P;
    type Action = Slide;
    type Cost = u32;

    fn problem(&self) -> impl Problem<State = P, Action = Slide, Cost = u32> {
        self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<P, Slide, u32>>> {
        self.metric.map(|(name, metric)| (name, self.rules.heuristic(metric)))
    }

    fn state(&self, state: &P) -> Label<'static> {
        Label::Board(self.rules.board(state))
    }

    fn scene(&self, _: &mut dyn Iterator<Item = &P>) -> Scene<'static> {
        Scene::Board { has_blank: true }
    }

    fn action(&self, slide: &Slide) -> Label<'static> {
        Label::Name(slide.to_string().into())
    }

    fn solve(&self, job: &mut Job<P, Slide, u32>) -> Result<Solved<'static, Self>> {
        if job.algorithm != Algorithm::Bidirectional {
            return job.run(self);
        }
        let backward = self.metric.map(|(_, metric)| self.rules.backward_heuristic(metric));
        job.run_both_ways(self, self.rules, backward)
    }
}
