//! Values as bytes, which are the same on every platform, and so are their hashes.

use std::{format, vec::Vec};

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

use crate::problem::{Error, HeuristicFor, Problem};
use crate::run::Context;

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

#[cold]
fn fault(error: postcard::Error) -> Error {
    Error::Workers(format!("a message between workers is malformed: {error}").into())
}

/// Appends `value` to `bytes`.
#[inline]
pub(super) fn write(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Error> {
    postcard::to_io(value, bytes).map(drop).map_err(fault)
}

/// Takes a value from the front of `bytes`.
#[inline]
pub(super) fn read<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Error> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).map_err(fault)?;
    Ok(value)
}

/// A hash of the `options`, and of the states near the starts with their steps and estimates, in any order. It
/// fails if one of those states does not survive being sent.
#[inline(never)]
pub(super) fn digest<P, H, O>(cx: &Context<P, H, O>, options: impl Serialize) -> Result<u64, Error>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize>,
    H: HeuristicFor<P>,
{
    /// The most states to expand.
    const SAMPLE: usize = 64;
    let (problem, mut bytes) = (cx.problem(), Vec::new());
    write(&mut bytes, &(options, cx.is_admissible()))?;
    let (mut seen, mut digest) = (HashSet::<_, FxBuildHasher>::default(), hash(&bytes));
    let mut layer = Vec::from_iter(problem.starts().into_iter().map(|start| (start, None)));
    while !layer.is_empty() {
        for (state, cost) in &layer {
            bytes.clear();
            let (h, is_goal) = (cx.heuristic().estimate(state), problem.is_goal(state));
            write(&mut bytes, &(state, cost, h, is_goal, problem.abstraction(state)))?;
            digest = digest.wrapping_add(hash(&bytes));
            if read::<P::State>(&mut &bytes[..]).ok().as_ref() != Some(state) {
                return Err(Error::Inconsistent(
                    "a state is another once it is serialised and read back",
                ));
            }
        }
        let mut states = Vec::from_iter(layer.drain(..).map(|(state, _)| state));
        states.retain(|state| seen.insert(state.clone()));
        for state in states.iter().filter(|_| seen.len() <= SAMPLE) {
            problem.successors(state, |_, next, cost| layer.push((next, Some(cost))));
        }
    }
    Ok(digest)
}
