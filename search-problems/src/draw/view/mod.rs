//! What a problem tells the views of itself.

mod figure;
mod layout;
mod network;
mod sketch;
mod world;

use std::fmt::{Debug, Display};

use serde::Serialize;

pub use self::figure::{Figure, Look, Piece};
pub use self::network::{Link, Network, Place};
pub(super) use self::sketch::arrow;
pub use self::world::{Grid, Ground, World};
use super::terminal::Terminal;

/// How a problem's states `S` and actions `A` are shown. Two methods give every view, and the others
/// add drawings.
///
/// ```
/// use search_core::from_fn;
/// use search_problems::draw::{Algorithm, Figure, Look, View, Views};
///
/// /// A jug of five litres, drawn with its water.
/// struct Jug;
///
/// impl View<u8, &str> for Jug {
///     fn name(&self, litres: &u8) -> impl std::fmt::Display {
///         format!("{litres} L")
///     }
///
///     fn action(&self, action: &&str) -> impl std::fmt::Display {
///         action
///     }
///
///     fn figure(&self, &litres: &u8) -> Option<Figure> {
///         let level = f64::from(litres);
///         let jug = Figure::new([3.0, 5.0]).with(Look::Outline, [0.0, 0.0], [3.0, 5.0], "");
///         Some(jug.with(Look::Accent, [0.0, 5.0 - level], [3.0, level], litres))
///     }
/// }
///
/// let steps = |&n: &u8| [("fill", 5, 1), ("pour off 2", n.saturating_sub(2), 1)];
/// let views = Views::with(from_fn([0], steps, |&n| n == 1), Jug);
/// assert!(views.run(Algorithm::BFS)?.picture().contains("3: pour off 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait View<S, A> {
    /// A state on one line.
    fn name(&self, state: &S) -> impl Display;

    /// An action in a few words. An edge of a tree has no label if this is empty, or is the name of
    /// the state that it leads to.
    fn action(&self, action: &A) -> impl Display;

    /// A state as a block of text with aligned columns, such as a board.
    fn lines(&self, state: &S) -> Option<String> {
        None
    }

    /// A state in JSON.
    fn json(&self, state: &S) -> impl Serialize {
        self.name(state).to_string()
    }

    /// A cost in the reader's units.
    fn cost(&self, cost: f64) -> f64 {
        cost
    }

    /// A drawing of a state.
    fn figure(&self, state: &S) -> Option<Figure> {
        None
    }

    /// A drawing of the goal, which is shown beside the start when there is no solution to show.
    fn goal_figure(&self) -> Option<Figure> {
        None
    }

    /// The map that the states lie on. One too large to draw keeps the first of those `searched`.
    fn world(&self, searched: &mut dyn Iterator<Item = &S>) -> Option<World> {
        None
    }

    /// The column and the row of a state on its [`World::Grid`], from 0 at the top left.
    fn cell(&self, state: &S) -> Option<[usize; 2]> {
        None
    }

    /// Where a state lies that is a point and not a whole square, with cell (x, y) reaching to
    /// (x + 1, y + 1). It needs a [`cell`](Self::cell) too. Starts and goals are marked at the same place
    /// in their cells as the first initial state.
    fn point(&self, state: &S) -> Option<[f64; 2]> {
        None
    }

    /// A path drawn in characters, to stand above the list of its states.
    fn sketch(&self, states: &[S], actions: &[A], terminal: Terminal) -> Option<String> {
        None
    }
}

/// The view that a closure for names gives. Actions go by their `Debug`, and a name of several lines
/// keeps its columns.
#[derive(Clone, Copy, Debug)]
pub struct Names<F>(pub F);

impl<S, A: Debug, F: Fn(&S) -> String> View<S, A> for Names<F> {
    fn name(&self, state: &S) -> impl Display {
        self.0(state).trim_end_matches('\n').replace('\n', "/")
    }

    fn action(&self, action: &A) -> impl Display {
        let debug = format!("{action:?}");
        let unquoted = |quote| debug.strip_prefix(quote)?.strip_suffix(quote);
        match unquoted('"').or_else(|| unquoted('\'')) {
            Some(text) => unescaped(text),
            None if debug == "()" => String::new(),
            None => debug,
        }
    }

    fn lines(&self, state: &S) -> Option<String> {
        Some(self.0(state)).filter(|name| name.lines().nth(1).is_some())
    }
}

/// Undoes the escapes of `str::escape_debug`, which include the combining marks of many scripts.
fn unescaped(text: &str) -> String {
    let mut rest = text.chars();
    let next = || match rest.next()? {
        '\\' => match rest.next()? {
            'u' => {
                let digits = String::from_iter(rest.by_ref().skip(1).take_while(|&c| c != '}'));
                char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
            }
            letter => Some("0tnr".find(letter).map_or(letter, |at| ['\0', '\t', '\n', '\r'][at])),
        },
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
