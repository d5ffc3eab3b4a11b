//! A word ladder with `String` states. Changing a letter costs its distance in the alphabet.

use std::iter::repeat_with;

use fastrand::Rng;

use super::{Size, World};

const LETTER_BITS: u32 = 3;
const LETTERS: usize = 1 << LETTER_BITS;

/// Words of one length, each known by its number in base [`LETTERS`].
pub(super) struct Dictionary {
    length: u32,
    is_word: Vec<bool>,
}

impl Dictionary {
    pub fn new(size: Size, _: bool, rng: &mut Rng) -> Self {
        let length = size.of([3, 5, 7]);
        Self {
            length,
            is_word: repeat_with(|| rng.u8(..5) == 0).take(LETTERS.pow(length)).collect(),
        }
    }

    fn spell(&self, number: usize) -> String {
        (0..self.length).map(|place| char::from(b'a' + digit(number, place) as u8)).collect()
    }
}

fn digit(number: usize, place: u32) -> usize {
    (number >> (LETTER_BITS * place)) % LETTERS
}

impl World for Dictionary {
    type State = String;

    /// Two words whose letters are all far apart.
    fn query(&self, rng: &mut Rng) -> (String, String) {
        loop {
            let [start, goal] = [(); 2].map(|()| rng.usize(..self.is_word.len()));
            let is_far = |place| digit(start, place).abs_diff(digit(goal, place)) >= 3;
            if self.is_word[start] && self.is_word[goal] && (0..self.length).all(is_far) {
                return (self.spell(start), self.spell(goal));
            }
        }
    }

    fn successors<'a>(&'a self, word: &String) -> impl Iterator<Item = (String, u32)> + use<'a> {
        let number =
            word.bytes().rev().fold(0, |sum, byte| sum * LETTERS + usize::from(byte - b'a'));
        (0..self.length).flat_map(move |place| {
            let (old, weight) = (digit(number, place), 1 << (LETTER_BITS * place));
            (0..LETTERS).filter_map(move |new| {
                let next = number - old * weight + new * weight;
                (new != old && self.is_word[next])
                    .then(|| (self.spell(next), old.abs_diff(new) as u32))
            })
        })
    }

    fn estimate(&self, word: &String, goal: &String) -> u32 {
        word.bytes().zip(goal.bytes()).filter(|(one, other)| one != other).count() as u32
    }
}
