//! `--ties name`.

use search_core::Problem;

use crate::report::Label;

/// Sorts as people list names: in any letter case, and with "r2c1" before "r10c1".
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<'a>(Vec<Run>, Label<'a>);

/// A stretch of a name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run {
    /// The count of its digits and the digits, without leading zeros.
    Number(usize, Vec<u8>),
    Text(Vec<u8>),
}

impl<'a> From<Label<'a>> for Key<'a> {
    fn from(label: Label<'a>) -> Self {
        let Label::Name(name) = &label else { return Self(Vec::new(), label) };
        let name = name.to_lowercase().into_bytes();
        let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
            if !run[0].is_ascii_digit() {
                return Run::Text(run.into());
            }
            let digits = Vec::from_iter(run.iter().copied().skip_while(|&digit| digit == b'0'));
            Run::Number(digits.len(), digits)
        });
        Self(runs.collect(), label)
    }
}

/// The key of each state, if ties go by name.
pub type Order<'k, 'a, S> = Option<&'k dyn Fn(&S) -> Key<'a>>;

/// A problem whose starts and successors come in the order of `key`, if there is one. To a search
/// that takes nodes as they arrive, siblings are the nodes that tie.
pub struct Sorted<'k, 'a, P: Problem> {
    pub problem: P,
    pub key: Order<'k, 'a, P::State>,
}

impl<P: Problem> Problem for Sorted<'_, '_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let mut starts = Vec::from_iter(self.problem.starts());
        if let Some(key) = self.key {
            sort(&mut starts, key);
        }
        starts
    }

    #[inline]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.successors_after(state, None, visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        mut visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        let Some(key) = self.key else { return self.problem.successors_after(state, last, visit) };
        let mut all = Vec::new();
        self.problem.successors_after(state, last, |way, next, cost| all.push((way, next, cost)));
        sort(&mut all, &|(_, next, _)| key(next));
        all.into_iter().for_each(|(way, next, cost)| visit(way, next, cost));
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        self.problem.index(state)
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.problem.state_heap_bytes()
    }
}

#[cold]
fn sort<'a, T>(items: &mut [T], key: &dyn Fn(&T) -> Key<'a>) {
    items.sort_by_cached_key(key);
}
