//! The outcome, which every worker puts together from the parts of all.
//!
//! No message is on its way by then, so the argument of [`Searcher::lower_bound`](crate::Searcher::lower_bound)
//! holds for all frontiers together.

use std::string::{String, ToString};
use std::{format, vec, vec::Vec};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::exchange::Exchange;
use super::worker::{Address, Share, Worker};
use super::{codec, failure};
use crate::problem::{Cost, Error, HeuristicFor, Ordered, Problem, Rounding};
use crate::run::{Budget, Context, Outcome, OutcomeOf, Path, PathOf, Reason, Status};
use crate::solutions::Halt;
use crate::store::Handle;

#[derive(Serialize, Deserialize)]
struct Summary<C> {
    lower_bound: Option<C>,
    overflow: Option<C>,
    has_rounded: bool,
    /// Its cheapest goal and its node nearest to one, each after its h and its g.
    goal: Option<(C, C, Address)>,
    nearest: Option<(C, C, Address)>,
    error: Option<String>,
}

#[inline(never)]
pub(super) fn outcome<'p, P>(
    cx: &mut Context<Share<'p, P>, impl HeuristicFor<Share<'p, P>>, ()>,
    worker: Worker<Share<'p, P>>,
    exchange: &mut Exchange,
    (stop, wants_partial): (Option<Reason>, bool),
) -> Result<OutcomeOf<P>, Halt>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
{
    let Worker { mut searcher, remote_parents, goal, overflow, .. } = worker;
    let (problem, index) = (cx.problem().problem, exchange.position().0 as u16);
    searcher.peek();
    searcher.report_overflows(cx);
    let nodes = searcher.nodes();
    let ranked = nodes.iter().map(|(id, node)| (node.h, node.g, (index, id.handle().get())));
    let summary = Summary {
        lower_bound: searcher.lower_bound(cx.is_admissible()),
        overflow: least([cx.least_overflow(), overflow]),
        has_rounded: !cx.rounding().is_exact(),
        goal: goal.map(|(g, node)| (Cost::ZERO, g, (index, node.get()))),
        nearest: wants_partial.then(|| first(ranked)).flatten(),
        error: cx.error().map(|error| error.to_string()),
    };
    let all = broadcast(exchange, &summary, cx.budget())?;
    if let Some((worker, error)) =
        all.iter().enumerate().find_map(|(at, it)| Some((at, it.error.as_ref()?)))
    {
        exchange.finish(cx.budget());
        return Err(failure(format!("worker {worker} failed: {error}")));
    }
    least(all.iter().map(|it| it.overflow)).into_iter().for_each(|bound| cx.note_overflow(bound));
    if all.iter().any(|it| it.has_rounded) {
        cx.note_rounding(Rounding::UNKNOWN);
    }
    let goal = first(all.iter().filter_map(|it| it.goal));
    let end = goal.or(first(all.iter().filter_map(|it| it.nearest)));

    // Each worker in turn tells the stretch of the path that it owns.
    let (mut states, mut next) = (Vec::new(), end.map_or((0, 0), |(.., address)| address));
    while let Some(node) = Handle::new(next.1) {
        let (mut stretch, mut parent) = (Vec::new(), (0, 0));
        let mut own = Some(node).filter(|node| next.0 == index && node.index() <= nodes.len());
        while let Some(node) = own {
            stretch.push(nodes[node].state.clone());
            (own, parent) =
                (nodes[node].parent, remote_parents.get(node.index()).copied().unwrap_or((0, 0)));
        }
        let mut all = broadcast(exchange, &(stretch, parent), cx.budget())?;
        let (stretch, parent) = all.get_mut(usize::from(next.0)).ok_or(Error::STEP_IS_GONE)?;
        states.append(stretch);
        next = *parent;
    }
    exchange.finish(cx.budget());
    states.reverse();
    // Actions are not sent, and this also checks every step.
    let path = Path { states, actions: Vec::new(), cost: Cost::ZERO };
    let path: Option<PathOf<P>> =
        end.map(|_| path.replay(problem).ok_or(Error::STEP_IS_GONE)).transpose()?;

    let lower_bound = least(all.iter().map(|it| it.lower_bound).chain([goal.map(|(_, g, _)| g)]));
    let (status, partial) = match (path, stop) {
        (Some(path), _) if goal.is_some() => (Status::Solved(path), None),
        (partial, Some(reason)) => (Status::Stopped(reason), partial),
        (partial, None) => (Status::NoSolution, partial),
    };
    Ok(Outcome { partial, ..Outcome::new(status, lower_bound) })
}

fn least<C: Cost>(costs: impl IntoIterator<Item = Option<C>>) -> Option<C> {
    costs.into_iter().flatten().reduce(C::lesser)
}

/// That of lowest h, then lowest g.
fn first<C: Cost>(nodes: impl Iterator<Item = (C, C, Address)>) -> Option<(C, C, Address)> {
    nodes.min_by_key(|&(h, g, _)| (Ordered(h), Ordered(g)))
}

/// One round, in which each worker tells all the same `value`.
fn broadcast<T: Serialize + DeserializeOwned>(
    exchange: &mut Exchange,
    value: &T,
    budget: &Budget,
) -> Result<Vec<T>, Halt> {
    let mut message = Vec::new();
    codec::write(&mut message, value)?;
    let mut messages = vec![message; exchange.position().1];
    exchange.swap(&mut messages, budget, &mut || false)?;
    Ok(messages.iter().map(|message| codec::read(&mut &message[..])).collect::<Result<_, _>>()?)
}
