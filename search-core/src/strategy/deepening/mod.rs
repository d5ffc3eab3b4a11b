//! The strategies that search depth first within a bound, in memory that grows with depth only.

#[cfg(feature = "threads")]
mod crew;
mod cycles;
mod descent;
mod expand;
mod iterate;
#[cfg(feature = "threads")]
mod parallel;
mod schedule;
mod scouting;
mod stack;

use cycles::Cycles;
use descent::Descent;
use stack::Stack;

use crate::{Heuristic, Observer, OutcomeOf, Problem, Search, Strategy};

/// What a bound is set on: the number of actions, or f.
const DEPTH: bool = true;
const COST: bool = false;

macro_rules! strategy {
    ($(#[$documentation:meta])* $name:ident, $measure:ident, $method:ident $(, $option:ident)?) => {
        $(#[$documentation])*
        #[derive(Clone, Debug)]
        pub struct $name<S, A, C> {
            stack: Stack<S, A, C>,
            cycles: Cycles,
            $($option: bool,)?
        }

        impl<S, A, C> $name<S, A, C> {
            /// The strategy, holding no memory yet.
            #[must_use]
            pub fn new() -> Self {
                Self { stack: Stack::new(), cycles: Cycles::default(), $($option: false)? }
            }
        }

        impl<S, A, C> Default for $name<S, A, C> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<P: Problem> Strategy<P> for $name<P::State, P::Action, P::Cost> {
            fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
            where
                H: Heuristic<P::State, P::Action, P::Cost>,
                O: Observer<P::State, P::Action, P::Cost>,
            {
                Descent::<_, _, _, $measure>::new(search, &mut self.stack, &mut self.cycles)
                    $(.$option(self.$option))?
                    .$method()
            }
        }
    };
}

strategy! {
    /// Depth-first search down to [`Limits::depth`](crate::Limits::depth), on paths without loops.
    ///
    /// It ends at the first goal. Without one it is stopped by [`Depth`](crate::Reason::Depth) if
    /// it cut a path off, and otherwise has proven that there is no solution.
    ///
    /// ```
    /// use search_core::{DepthLimited, Limits, Reason, Search, Status, from_fn};
    ///
    /// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 10);
    /// let within = |actions| {
    ///     Search::new(&problem).limits(Limits::default().depth(actions)).run(DepthLimited::new())
    /// };
    /// assert_eq!(within(3)?.status, Status::Stopped(Reason::Depth));
    /// assert_eq!(within(4)?.cost(), Some(4));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    DepthLimited, DEPTH, once
}

strategy! {
    /// Depth-limited search to a depth of 0, 1, 2, …, which finds a solution of the fewest actions.
    ///
    /// If no step seen is cheaper than the solution's steps, the last iteration runs to its end to
    /// prove the solution optimal. Where one more level adds little work, as along a corridor,
    /// the depth grows faster, in the way of [`IdaStar`]'s bound.
    ///
    /// ```
    /// use search_core::{IterativeDeepening, Search, from_fn};
    ///
    /// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 10);
    /// let outcome = Search::new(problem).run(IterativeDeepening::new())?;
    /// assert_eq!(outcome.solution().unwrap().states, [1, 2, 4, 5, 10]);
    /// assert!(outcome.is_optimal());
    /// # Ok::<(), search_core::Error>(())
    /// ```
    IterativeDeepening, DEPTH, deepen
}

strategy! {
    /// Iterative-deepening A*, which is optimal with an admissible heuristic.
    ///
    /// Each iteration's bound on f is the least f that the one before cut off. If that crawls, as
    /// it does on irregular costs, the bound grows so that the work about doubles, and the search
    /// finishes by branch and bound. A limit may then end it with a solution not yet proven optimal.
    ///
    /// Every completed iteration has the textbook's counts. A long search that is not traced
    /// expands runs of nodes of one depth together, which for each level of the path can add one
    /// run to the last iteration's expansions and to the peak: about a node for every 4,096
    /// expansions before that iteration, up to 8 KB of nodes.
    ///
    /// It remembers no state off its path, so it suits problems with few ways to each state. It
    /// prunes paths that loop in its first 4,096 expansions, and again for good once a quarter of
    /// the paths that it samples loop or one has over 512 states. Tracing can move that moment.
    ///
    /// ```
    /// use search_core::{Admissible, IdaStar, Search, from_fn};
    ///
    /// let line = from_fn([0], |&x: &i32| [(x - 1, 1), (x + 1, 1)], |&x| x == 7);
    /// let distance = Admissible(|&x: &i32| (7 - x).abs());
    /// let outcome = Search::new(line).heuristic(distance).run(IdaStar::new())?;
    /// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(7), true));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    IdaStar, COST, deepen, scouting
}

impl<S, A, C> IdaStar<S, A, C> {
    /// Whether a long search spends a small share of its work one bound further, below nodes of
    /// low h. It is off by default, and does nothing unless the heuristic is known to be admissible.
    ///
    /// That often meets a cheapest solution an iteration early, and so spares the last. The cost is
    /// the same, but the counts are not IDA*'s, the path may be another, and a limit may end the
    /// search with a solution not yet proven optimal.
    #[must_use]
    pub fn scouting(mut self, wanted: bool) -> Self {
        self.scouting = wanted;
        self
    }
}
