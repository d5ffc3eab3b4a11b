//! Pancake sorting with `Vec` states. A flip costs the number of pancakes that it lifts.

use fastrand::Rng;

use super::{Size, World};

type Stack = Vec<u8>;

pub(super) struct Pancakes {
    height: u8,
}

impl Pancakes {
    pub fn new(size: Size, informed: bool, _: &mut Rng) -> Self {
        Self { height: size.of(if informed { [5, 8, 10] } else { [4, 7, 9] }) }
    }
}

impl World for Pancakes {
    type State = Stack;

    /// A stack in which most pancakes lie on the wrong neighbour.
    fn query(&self, rng: &mut Rng) -> (Stack, Stack) {
        let sorted: Stack = (0..self.height).collect();
        let mut stack = sorted.clone();
        while self.estimate(&stack, &sorted) < 2 * u32::from(self.height - 1) {
            rng.shuffle(&mut stack);
        }
        (stack, sorted)
    }

    fn successors<'a>(&'a self, stack: &Stack) -> impl Iterator<Item = (Stack, u32)> + use<'a> {
        let stack = stack.clone();
        (2..=stack.len()).map(move |lifted| {
            let mut next = stack.clone();
            next[..lifted].reverse();
            (next, lifted as u32)
        })
    }

    /// A flip mends at most one gap between neighbours, the plate included, and costs two or more.
    fn estimate(&self, stack: &Stack, _: &Stack) -> u32 {
        let below = stack[1..].iter().chain([&self.height]);
        2 * stack.iter().zip(below).filter(|&(upper, &lower)| upper.abs_diff(lower) != 1).count()
            as u32
    }
}
