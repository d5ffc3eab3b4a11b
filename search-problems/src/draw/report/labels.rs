//! States and actions without their types. They become text only as they are shown, since that of a
//! large board is hundreds of times the size of its state.

use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;

use serde::{Serialize, Serializer, ser::Error};
use serde_json::value::{RawValue, to_raw_value};

use crate::draw::terminal::Terminal;
use crate::draw::text::{printable, shortened};
use crate::draw::view::{Figure, View, World};

type Json = serde_json::Result<Box<RawValue>>;

/// A [`View`] with lists of states and of actions, which go by their positions.
pub trait Labels {
    fn name(&self, state: usize) -> String;
    fn action(&self, action: usize) -> String;
    fn lines(&self, state: usize) -> Option<String>;
    fn json(&self, state: usize) -> Json;
    fn states_json(&self, states: Range<usize>) -> Json;
    fn actions_json(&self, actions: Range<usize>) -> Json;
    fn figure(&self, state: usize) -> Option<Figure>;
    fn goal_figure(&self) -> Option<Figure>;
    fn world(&self, searched: &mut dyn Iterator<Item = usize>) -> Option<World>;
    fn cell(&self, state: usize) -> Option<[usize; 2]>;
    fn point(&self, state: usize) -> Option<[f64; 2]>;
    fn sketch(
        &self,
        states: Range<usize>,
        actions: Range<usize>,
        terminal: Terminal,
    ) -> Option<String>;
}

pub struct Typed<'v, V, S, A> {
    pub view: &'v V,
    pub states: Vec<S>,
    pub actions: Vec<A>,
}

impl<V: View<S, A>, S, A> Labels for Typed<'_, V, S, A> {
    fn name(&self, state: usize) -> String {
        self.view.name(&self.states[state]).to_string()
    }

    fn action(&self, action: usize) -> String {
        self.view.action(&self.actions[action]).to_string()
    }

    fn lines(&self, state: usize) -> Option<String> {
        self.view.lines(&self.states[state])
    }

    fn json(&self, state: usize) -> Json {
        to_raw_value(&self.view.json(&self.states[state]))
    }

    fn states_json(&self, states: Range<usize>) -> Json {
        to_raw_value(&Seq(|| self.states[states.clone()].iter().map(|state| self.view.json(state))))
    }

    fn actions_json(&self, actions: Range<usize>) -> Json {
        let actions = &self.actions[actions];
        to_raw_value(&Seq(|| actions.iter().map(|action| Text(self.view.action(action)))))
    }

    fn figure(&self, state: usize) -> Option<Figure> {
        self.view.figure(&self.states[state])
    }

    fn goal_figure(&self) -> Option<Figure> {
        self.view.goal_figure()
    }

    fn world(&self, searched: &mut dyn Iterator<Item = usize>) -> Option<World> {
        self.view.world(&mut searched.map(|state| &self.states[state]))
    }

    fn cell(&self, state: usize) -> Option<[usize; 2]> {
        self.view.cell(&self.states[state])
    }

    fn point(&self, state: usize) -> Option<[f64; 2]> {
        self.view.point(&self.states[state])
    }

    fn sketch(
        &self,
        states: Range<usize>,
        actions: Range<usize>,
        terminal: Terminal,
    ) -> Option<String> {
        self.view.sketch(&self.states[states], &self.actions[actions], terminal)
    }
}

/// A list in JSON, whose items are made as they are written.
pub struct Seq<F>(pub F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for Seq<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0())
    }
}

/// A string in JSON that is written without a copy.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

fn embed<S: Serializer>(json: Json, out: S) -> Result<S::Ok, S::Error> {
    json.map_err(Error::custom)?.serialize(out)
}

/// One state. It displays as its printable name.
#[derive(Clone, Copy)]
pub struct Label<'l>(pub(super) &'l dyn Labels, pub(super) usize);

impl Label<'_> {
    pub fn lines(self) -> Option<String> {
        self.0.lines(self.1)
    }

    /// Its printable lines, or else its name.
    pub fn block(self) -> String {
        let join = |text: String| Vec::from_iter(text.lines().map(printable)).join("\n");
        self.lines().map_or_else(|| self.to_string(), join)
    }

    /// Its name, cut after `most` characters.
    pub fn shortened(self, most: usize) -> String {
        shortened(&self.0.name(self.1), most)
    }

    pub fn figure(self) -> Option<Figure> {
        self.0.figure(self.1)
    }

    pub fn cell(self) -> Option<[usize; 2]> {
        self.0.cell(self.1)
    }

    pub fn point(self) -> Option<[f64; 2]> {
        self.0.point(self.1)
    }
}

impl Display for Label<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.0.name(self.1)))
    }
}

impl Serialize for Label<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        embed(self.0.json(self.1), out)
    }
}

/// The states and the actions of a path, as positions in `labels`.
#[derive(Clone)]
pub struct Steps<'v> {
    pub labels: Rc<dyn Labels + 'v>,
    pub states: Range<usize>,
    pub actions: Range<usize>,
}

impl Steps<'_> {
    /// The state after so many steps.
    pub fn state(&self, step: usize) -> Label<'_> {
        Label(&*self.labels, self.states.start + step)
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = Label<'_>> {
        (0..self.states.len()).map(|step| self.state(step))
    }

    /// The printable name of the action that leaves the state after so many steps.
    pub fn action(&self, step: usize) -> String {
        printable(&self.labels.action(self.actions.start + step)).into()
    }

    /// The number of a step with the name of the action that led there, or else "start".
    pub fn caption(&self, step: usize) -> String {
        match step.checked_sub(1).map(|before| self.action(before)) {
            None => "start".into(),
            Some(action) if action.is_empty() => step.to_string(),
            Some(action) => format!("{step}: {action}"),
        }
    }
}

/// The states of a path in JSON.
pub struct States<'s, 'v>(pub &'s Steps<'v>);

impl Serialize for States<'_, '_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        const MOST_BYTES_AT_ONCE: usize = 1 << 24;
        let Steps { labels, states, .. } = self.0;
        // All at once is several times faster, but must fit in memory.
        let each = labels.json(states.start).map_err(Error::custom)?.get().len();
        match each * states.len() <= MOST_BYTES_AT_ONCE {
            true => embed(labels.states_json(states.clone()), out),
            false => out.collect_seq(self.0.states()),
        }
    }
}

/// The actions of a path in JSON.
pub struct Actions<'s, 'v>(pub &'s Steps<'v>);

impl Serialize for Actions<'_, '_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        embed(self.0.labels.actions_json(self.0.actions.clone()), out)
    }
}
