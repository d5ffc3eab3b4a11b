//! The formats of the ninth DIMACS challenge: `.gr` for arcs and `.co` for coordinates.

use std::str::SplitAsciiWhitespace;

use super::{Builder, Direction, Graph, Names, Node};
use crate::input::{InputError, numbered_lines};
use crate::table::amount;

/// The most nodes that a file may declare beyond those that its arcs could touch. Each takes
/// memory, and a header alone must not be able to demand much.
const MOST_ISOLATED_NODES: u64 = 1 << 22;

/// A line that is neither blank nor a comment.
struct Record<'a> {
    number: usize,
    text: &'a str,
    kind: &'a str,
    words: SplitAsciiWhitespace<'a>,
}

fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    numbered_lines(text).filter_map(|(number, text)| {
        let mut words = text.split_ascii_whitespace();
        let kind = words.next().filter(|kind| !kind.starts_with(['c', '#']))?;
        Some(Record { number, text, kind, words })
    })
}

impl<'a> Record<'a> {
    /// Passes the words after the first to `read`, if the line has the shape of `form`.
    fn read<const N: usize, T>(
        mut self,
        form: &str,
        read: impl FnOnce([&'a str; N]) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let words = std::array::from_fn(|_| self.words.next().unwrap_or_default());
        let fits = self.kind == &form[..1] && !words.contains(&"") && self.words.next().is_none();
        let misfit = || InputError::new(format!("expected \"{form}\", not \"{:.80}\"", self.text));
        if fits { read(words) } else { Err(misfit()) }.map_err(|error| error.on_line(self.number))
    }
}

/// Whether the first record is a DIMACS header, or an arc that lacks one. No row of an edge table
/// has these shapes.
pub(super) fn is_dimacs(text: &str) -> bool {
    records(text).next().is_some_and(|Record { kind, words, .. }| {
        let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        match (kind, &*words.take(5).collect::<Vec<_>>()) {
            ("p", ["sp", _, _] | ["aux", "sp", _, _]) => true,
            ("a", words @ [_, _, _]) => words.iter().all(|word| is_count(word)),
            _ => false,
        }
    })
}

pub(super) fn parse_graph(text: &str, direction: Direction) -> Result<Graph<f64>, InputError> {
    let mut records = records(text);
    let (nodes, arcs) = header(&mut records)?
        .read("p sp NODES ARCS", |[_, nodes, arcs]| Ok((count(nodes)?, count(arcs)?)))?;
    let mut builder = Builder::with_names(Names::numbers(1, nodes));
    let mut found = 0;
    for record in records {
        record.read("a FROM TO COST", |[from, to, cost]| {
            builder.connect(direction, node(from, nodes)?, node(to, nodes)?, amount(cost, "cost")?)
        })?;
        found += 1;
    }
    check_count("arcs", arcs, found)?;
    if u64::from(nodes) > 2 * u64::from(arcs) + MOST_ISOLATED_NODES {
        return Err(InputError::new(format!(
            "the header says {nodes} nodes for {arcs} arcs, but at most {MOST_ISOLATED_NODES} \
             nodes may be without arcs"
        )));
    }
    Ok(builder.build())
}

pub(super) fn parse_coordinates(text: &str) -> Result<Vec<[f64; 2]>, InputError> {
    let mut records = records(text);
    let nodes = header(&mut records)?.read("p aux sp co NODES", |[_, _, _, nodes]| count(nodes))?;
    let mut listed = Vec::new();
    for record in records {
        listed.push(record.read("v NODE X Y", |[id, x, y]| {
            Ok((node(id, nodes)?, [coordinate(x)?, coordinate(y)?]))
        })?);
    }
    check_count("nodes", nodes, listed.len())?;
    listed.sort_unstable_by_key(|&(node, _)| node);
    if let Some(pair) = listed.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(InputError::new(format!("node {} is listed twice", pair[0].0 + 1)));
    }
    Ok(listed.into_iter().map(|(_, point)| point).collect())
}

fn header<'a>(records: &mut impl Iterator<Item = Record<'a>>) -> Result<Record<'a>, InputError> {
    records.next().ok_or_else(|| InputError::new("there is no DIMACS header, a line \"p …\""))
}

fn check_count(what: &str, declared: u32, found: usize) -> Result<(), InputError> {
    if found == declared as usize {
        return Ok(());
    }
    Err(InputError::new(format!("the header says {declared} {what}, but the file has {found}")))
}

fn count(word: &str) -> Result<u32, InputError> {
    word.parse()
        .map_err(|_| InputError::new(format!("\"{word}\" is not a count from 0 to {}", u32::MAX)))
}

fn node(word: &str, nodes: u32) -> Result<Node, InputError> {
    match word.parse::<u32>() {
        Ok(number) if (1..=nodes).contains(&number) => Ok(number - 1),
        _ => Err(InputError::new(format!(
            "there is no node \"{word}\"; the header numbers them from 1 to {nodes}"
        ))),
    }
}

fn coordinate(word: &str) -> Result<f64, InputError> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| InputError::new(format!("the coordinate \"{word}\" is not a number")))
}
