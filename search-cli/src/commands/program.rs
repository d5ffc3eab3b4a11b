//! `search program`: a problem that another process defines.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use search_core::{Borrowed, Heuristic, Limits, Problem};
use search_problems::draw::{Algorithm, Ending, Report, View};
use search_problems::program::{Action, Program, State};

use super::graph::DOUBTFUL;
use super::inputs::{NOTHING_TO_KEEP, refuse_in_batch};
use crate::args::{Named, Options};
use crate::driver::{Heuristics, Job, PathOf, SolvedOf, Subject};
use crate::output::Exit;
use crate::session;
use crate::system::interrupt;

pub const HEURISTICS: [Named<()>; 1] = [("estimates", ())];

const UNUSED: &str = "The program's estimates were not used, since its first line lacks \"admissible\": true; see -a astar.";

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The program and its arguments. It prints {"start": STATE}, and then answers each STATE that
    /// it reads with {"goal": false, "h": 0, "successors": [{"action": "…", "state": STATE, "cost": 1}]}
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(Arguments { command }: &Arguments, options: &Options) -> Result<Exit> {
    options.refuse(&["--cache"], NOTHING_TO_KEEP)?;
    refuse_in_batch(options, true, "a program")?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    session::answer(options, &|driver| {
        // Its answers take several times the memory of the search's nodes.
        let mut limits = driver.limits.clone();
        limits.memory = limits.memory.map(|bytes| bytes / 4 * 3);
        let mut process = Command::new(&command[0]);
        process.args(&command[1..]);
        let program = Program::start(process, limits.clone());
        let program = &program.with_context(|| format!("cannot start {}", command[0].display()))?;
        interrupt::end_with_us(program.id());
        driver.solve(heuristics, |heuristic, _| Query { program, heuristic, limits: &limits })
    })
}

struct Query<'p> {
    program: &'p Program,
    heuristic: Option<Named<()>>,
    /// Those of the program.
    limits: &'p Limits,
}

impl Subject for Query<'_> {
    type State = State;
    type Action = Action;
    type Cost = f64;

    fn problem(&self) -> &impl Problem<State = State, Action = Action, Cost = f64> {
        self.program
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<State, Action, f64>>> {
        self.heuristic.map(|(name, ())| (name, Borrowed(self.program)))
    }

    fn view(&self) -> impl View<State, Action> {
        self.program.view()
    }

    fn table_bytes(&self) -> usize {
        self.limits.memory.unwrap_or(0)
    }

    fn default_algorithm(&self, _: &Options, is_recorded: bool) -> Algorithm {
        if self.program.is_admissible() || is_recorded { Algorithm::ASTAR } else { Algorithm::UCS }
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        if job.options.is_compared() {
            let mut limits = self.limits.clone();
            limits.time = job.limits.time;
            self.program.renew(limits)?;
            interrupt::end_with_us(self.program.id());
        }
        job.run(self)
    }

    fn confirm(&self) -> Result<()> {
        self.program.finish().map_err(|failure| anyhow!("{failure}"))
    }

    fn amend(&self, report: &mut Report, _: &[PathOf<Self>], options: &Options) {
        let is_doubtful = self.program.has_estimates() && !self.program.is_admissible();
        report.note = match report.method.heuristic {
            _ if !is_doubtful || report.ending != Ending::Solved => None,
            Some(_) => Some(DOUBTFUL),
            None => options.algorithms.is_empty().then_some(UNUSED),
        };
    }
}
