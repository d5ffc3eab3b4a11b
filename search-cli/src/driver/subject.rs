//! All that the driver needs to know of a problem, and the ways in which a problem can be searched.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use search_core::problem::{Reversed, Zero};
use search_core::{
    Cost, Heuristic, Path, Problem, Reason, Recording, Reversible, Search, Status, Strategy,
};
use search_problems::draw::{Algorithm, Report, RunError, View};

use super::erased::{Erased, Typed};
use super::general::{Job, Query};
use super::name_order::Key;
use super::solved::Solved;
use super::values::{Action, Erase, EraseCost, Serializable};
use super::watcher::Watcher;
use crate::args::{HDA, JPS, Named, Options, Ties, ZERO};
use crate::output::files::Format;
use crate::output::message;
use crate::system::progress::Progress;

pub type PathOf<T> = Path<<T as Subject>::State, <T as Subject>::Action, <T as Subject>::Cost>;
pub type SolvedOf<T> = Solved<<T as Subject>::State, <T as Subject>::Action, <T as Subject>::Cost>;
type QueryOf<'q, T> = Query<
    'q,
    <<T as Subject>::State as Erase>::Erased,
    <<T as Subject>::Cost as EraseCost>::Erased,
>;

/// One query as the command poses it.
pub trait Subject: Sized {
    type State: Erase;
    type Action: Erase<Erased = Action>;
    type Cost: EraseCost;

    fn problem(
        &self,
    ) -> &impl Problem<State = Self::State, Action = Self::Action, Cost = Self::Cost>;

    /// The chosen heuristic and its name, or `None` for `zero`.
    fn heuristic(&self) -> Option<Named<impl Heuristic<Self::State, Self::Action, Self::Cost>>>;

    fn view(&self) -> impl View<Self::State, Self::Action>;

    /// The memory that tables take from the search.
    fn table_bytes(&self) -> usize {
        0
    }

    /// The first initial state.
    fn start(&self) -> Option<Self::State> {
        self.problem().starts().into_iter().next()
    }

    /// What runs when the options leave the choice open, and the search `is_recorded` or not.
    fn default_algorithm(&self, _: &Options, _is_recorded: bool) -> Algorithm {
        Algorithm::ASTAR
    }

    /// Carries out `job`. A problem that has a solver of its own for the job's algorithm, or that
    /// runs backwards, says so here and leaves the rest to [`Job::run`].
    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>>;

    /// Carries out a `job` that many workers share, by [`Job::distribute`].
    fn distribute(&self, _job: &mut Job) -> Result<SolvedOf<Self>> {
        bail!(
            "--threads and --hosts cannot apply: this problem's states cannot pass between workers"
        )
    }

    /// Fails if the answers that the searches had from the problem turn out to be wrong.
    fn confirm(&self) -> Result<()> {
        Ok(())
    }

    /// The path to list in place of `path`, if the user wants fewer of its states.
    fn abridged(&self, _path: &PathOf<Self>) -> Option<PathOf<Self>> {
        None
    }

    /// Adds what the problem knows to the report of these paths.
    fn amend(&self, _: &mut Report, _paths: &[PathOf<Self>], _: &Options) {}

    /// The text of a file that shows them.
    fn draw(&self, format: Format, report: &Report, _paths: &[PathOf<Self>]) -> String {
        format.draw(report)
    }
}

/// The subject's heuristic and its name if one is wanted, and otherwise zero without a name.
fn guide<T: Subject>(
    subject: &T,
    is_wanted: bool,
) -> (Option<&'static str>, impl Heuristic<T::State, T::Action, T::Cost>) {
    let (name, heuristic) = is_wanted.then(|| subject.heuristic()).flatten().unzip();
    (is_wanted.then(|| name.unwrap_or(ZERO)), heuristic)
}

/// Lends `work` the subject without its types, with `problem` in place of its own.
pub fn erase<T: Subject, R>(
    subject: &T,
    problem: &impl Problem<State = T::State, Action = T::Action, Cost = T::Cost>,
    is_guided: bool,
    work: impl FnOnce(QueryOf<T>) -> R,
) -> R {
    let ((heuristic_name, heuristic), view) = (guide(subject, is_guided), subject.view());
    work(Query {
        problem: Erased::new(&Typed::new(problem)),
        heuristics: [&Typed::<_, (T::State, T::Action, T::Cost)>::new(heuristic), &Zero],
        heuristic_name,
        name: &|state| view.name(T::State::restore(state)).to_string(),
        key: &|state| Key::of(&view, T::State::restore(state)),
        number: &|cost| view.cost(cost.to_f64() / T::Cost::SCALE),
    })
}

impl Job<'_> {
    /// Runs the engine's strategy of this name, through virtual calls.
    pub fn run<T: Subject>(&mut self, subject: &T) -> Result<SolvedOf<T>> {
        let algorithm = self.method.algorithm;
        let why = match algorithm {
            JPS => "this problem is not a grid; try -a astar",
            Algorithm::BIDIRECTIONAL => {
                "this problem does not list its goals, so it cannot run backwards; try -a astar"
            }
            _ => return self.run_on(subject, subject.problem()),
        };
        bail!(RunError::Inapplicable { algorithm, why })
    }

    /// The same on `problem`, which is another form of the subject's.
    fn run_on<T: Subject>(
        &mut self,
        subject: &T,
        problem: &impl Problem<State = T::State, Action = T::Action, Cost = T::Cost>,
    ) -> Result<SolvedOf<T>> {
        let is_guided = self.options.is_guided(self.method.algorithm);
        Ok(Solved::restore(erase(subject, problem, is_guided, |query| query.run(self))?)?)
    }

    /// Runs a bidirectional search of `problem`, which is the subject's. `backward` estimates the
    /// cost from a start.
    pub fn run_both_ways<T: Subject>(
        &mut self,
        subject: &T,
        problem: &impl Reversible<State = T::State, Action = T::Action, Cost = T::Cost>,
        backward: Option<impl Heuristic<T::State, T::Action, T::Cost>>,
    ) -> Result<SolvedOf<T>> {
        let reversed = Typed::new(Reversed::new(problem));
        let backward = Typed::<_, (T::State, T::Action, T::Cost)>::new(backward);
        let solved = erase(subject, subject.problem(), true, |query| {
            let problem =
                Erased { backward: Some(&reversed), ..Erased::new(query.problem.forward) };
            Query { problem, heuristics: [query.heuristics[0], &backward], ..query }.run(self)
        });
        Ok(Solved::restore(solved?)?)
    }

    /// Whether code that is compiled for one problem may run. Strategies that are compared all take
    /// the general way, so that their times compare.
    pub fn is_plain(&self) -> bool {
        let Options { ties, tree, weight, .. } = *self.options;
        let is_shaped = ties == Some(Ties::Name) || tree || weight.is_some();
        self.capacity.is_none() && !is_shaped && !self.options.is_compared()
    }

    /// As [`run`](Self::run) on a form of the subject's problem, for which plain best-first search is
    /// compiled, since that is what long work is made of.
    #[inline(never)]
    pub fn run_best_first<T: Subject>(
        &mut self,
        subject: &T,
        problem: &impl Problem<State = T::State, Action = T::Action, Cost = T::Cost>,
    ) -> Result<SolvedOf<T>> {
        let method = self.method;
        if !self.is_plain() {
            return self.run_on(subject, problem);
        }
        let (name, heuristic) = guide(subject, self.options.is_guided(method.algorithm));
        let search = self.unobserved(problem).heuristic(heuristic).observer(&mut *self.progress);
        let searcher = self.kept.reuse(method.algorithm, || method.best_first());
        Ok(Solved::new(search.run(searcher)?, name))
    }

    /// Whether no option names, shapes or shows the search, so that any right method will do.
    pub fn is_free(&self) -> bool {
        self.is_plain() && self.options.required_algorithm().is_none()
    }

    /// Whether the job is for [`run_best_first`](Self::run_best_first).
    pub fn is_best_first(&self) -> bool {
        matches!(self.method.algorithm, Algorithm::UCS | Algorithm::GREEDY | Algorithm::ASTAR)
    }

    /// Runs hash-distributed A*, with the subject's `problem` and its `heuristic` if the job uses one.
    pub fn distribute<P: Problem<State: Serializable, Cost: Serializable> + Sync>(
        &mut self,
        problem: &P,
        heuristic: Option<Named<impl Heuristic<P::State, P::Action, P::Cost> + Sync>>,
    ) -> Result<Solved<P::State, P::Action, P::Cost>> {
        let is_guided = std::mem::replace(&mut self.method.algorithm, HDA) == Algorithm::ASTAR;
        let ((name, heuristic), options) = (heuristic.filter(|_| is_guided).unzip(), self.options);
        let outcome = self.search(problem).heuristic(heuristic).run(options.distributed())?;
        if let Status::Stopped(Reason::WorkerLost(rank)) = outcome.status {
            let host = &options.hosts[usize::from(rank)];
            message(
                "note",
                &format!("the worker of rank {rank}, at {host}, died, fell silent or never came"),
            );
        }
        Ok(Solved::new(outcome, Some(name.unwrap_or(ZERO))))
    }

    /// A search with this job's limits and its progress line, for a job that is not recorded.
    pub fn search<P: Problem>(&mut self, problem: P) -> Search<P, Zero, &mut Progress> {
        self.unobserved(problem).observer(&mut *self.progress)
    }

    /// The same without the progress line.
    pub fn unobserved<P: Problem>(&self, problem: P) -> Search<P> {
        Search::new(problem).limits(self.limits.clone()).partial(self.options.partial)
    }

    /// Runs a problem's own `solver`, and records it if that is wanted.
    #[inline(never)]
    pub fn run_solver<P: Problem, H: Heuristic<P::State, P::Action, P::Cost>>(
        &mut self,
        problem: P,
        (name, heuristic): Named<H>,
        solver: impl for<'w, 'r> Strategy<P, H, &'r mut Watcher<'w, P::State, P::Action, P::Cost>>,
    ) -> Result<Solved<P::State, P::Action, P::Cost>> {
        let search = self.unobserved(problem).heuristic(heuristic);
        let recording = self.capacity.map(Recording::new);
        let mut watcher = Watcher::new(self.progress, &Cost::to_f64, recording);
        let outcome = search.observer(&mut watcher).run(solver)?;
        let recording = watcher.recording.unwrap_or_default();
        Ok(Solved { recording, ..Solved::new(outcome, Some(name)) })
    }

    /// Runs a `strategy` that brings any heuristic that it needs, and is kept for the next query.
    #[inline(never)]
    pub fn run_kept<P: Problem, R: Strategy<P> + 'static>(
        &mut self,
        problem: P,
        strategy: impl FnOnce() -> R,
    ) -> Result<Solved<P::State, P::Action, P::Cost>> {
        Ok(Solved::new(self.unobserved(problem).run(self.keep(strategy))?, None))
    }

    /// A solver that is kept for the next query.
    pub fn keep<R: 'static>(&mut self, new: impl FnOnce() -> R) -> &mut R {
        self.kept.reuse(self.method.algorithm, new)
    }

    /// The threads that this one search may use. A batch gives each query one.
    pub fn threads(&self) -> NonZeroUsize {
        if self.options.batch.is_some() { NonZeroUsize::MIN } else { self.options.thread_count() }
    }
}
