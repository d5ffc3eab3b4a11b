//! The formats of the ninth DIMACS challenge: `.gr` for arcs and `.co` for coordinates.

use std::str::SplitAsciiWhitespace;

use super::{Builder, Direction, Graph, Names, Node};
use crate::input::{InputError, check_room, numbered_lines, quoted};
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
    #[inline]
    fn read<const N: usize, T>(
        mut self,
        form: &str,
        read: impl FnOnce([&'a str; N]) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let words = std::array::from_fn(|_| self.words.next().unwrap_or_default());
        let fits = self.kind == &form[..1] && !words.contains(&"") && self.words.next().is_none();
        let result = if fits { read(words) } else { Err(misfit(form, self.text)) };
        result.map_err(|error| error.on_line(self.number))
    }
}

fn misfit(form: &str, line: &str) -> InputError {
    InputError::new(format!("expected \"{form}\", not {}", quoted(line)))
}

/// The line `p …`.
struct Header<const N: usize> {
    line: usize,
    counts: [u32; N],
}

impl<const N: usize> Header<N> {
    /// Reads the first record, which has the words of `form` and a count for each of its last `N`.
    fn read<'a>(
        form: &str,
        records: &mut impl Iterator<Item = Record<'a>>,
    ) -> Result<Self, InputError> {
        let missing = || InputError::new(format!("there is no DIMACS header, a line \"{form}\""));
        let mut record = records.next().ok_or_else(missing)?;
        let line = record.number;
        let mut keywords =
            form.split(' ').skip(1).filter(|word| word.starts_with(char::is_lowercase));
        if !keywords.all(|keyword| record.words.next() == Some(keyword)) {
            return Err(misfit(form, record.text).on_line(line));
        }
        let mut counts = [0; N];
        record.read(form, |words: [&str; N]| {
            for (count, word) in counts.iter_mut().zip(words) {
                let cause = || format!("{} is not a count from 0 to {}", quoted(word), u32::MAX);
                *count = word.parse().map_err(|_| InputError::new(cause()))?;
            }
            Ok(Self { line, counts })
        })
    }

    /// Holds the last count against the number of records that were `found`.
    fn check(&self, what: &str, found: usize) -> Result<(), InputError> {
        let declared = self.counts[N - 1];
        if found == declared as usize {
            return Ok(());
        }
        let cause = format!("the header says {declared} {what}, but the file has {found}");
        Err(InputError::new(cause).on_line(self.line))
    }
}

/// Whether the first record is a DIMACS header, or an arc that lacks one. No row of an edge table
/// has these shapes.
pub(super) fn is_dimacs(text: &str) -> bool {
    records(text).next().is_some_and(|Record { kind, words, .. }| {
        let are_counts = |words: &[&str]| words.iter().all(|word| word.parse::<u64>().is_ok());
        match (kind, &*words.take(5).collect::<Vec<_>>()) {
            ("p", ["sp", _, _] | ["aux", "sp", _, _]) => true,
            ("p", [_, counts @ ..]) => counts.len() == 2 && are_counts(counts),
            ("a", words @ [_, _, _]) => are_counts(words),
            _ => false,
        }
    })
}

pub(super) fn parse_graph(text: &str, direction: Direction) -> Result<Graph<f64>, InputError> {
    let mut records = records(text);
    let header = Header::read("p sp NODES ARCS", &mut records)?;
    let [nodes, arcs] = header.counts;
    let mut builder = Builder::with_names(Names::numbers(1, nodes));
    let mut found = 0;
    for record in records {
        record.read("a FROM TO COST", |[from, to, cost]| {
            builder.connect(direction, node(from, nodes)?, node(to, nodes)?, amount(cost, "cost")?)
        })?;
        found += 1;
    }
    header.check("arcs", found)?;
    if u64::from(nodes) > 2 * u64::from(arcs) + MOST_ISOLATED_NODES {
        let cause = format!(
            "the header says {nodes} nodes for {arcs} arcs, but at most {MOST_ISOLATED_NODES} \
             nodes may be without arcs"
        );
        return Err(InputError::new(cause).on_line(header.line));
    }
    builder.try_build()
}

pub(super) fn parse_coordinates(text: &str) -> Result<Vec<[f64; 2]>, InputError> {
    const UNLISTED: [f64; 2] = [f64::INFINITY; 2];
    let mut lines = records(text);
    let header = Header::read("p aux sp co NODES", &mut lines)?;
    let [nodes] = header.counts;
    // A text too short for so many nodes gets no room for them.
    if nodes as usize > text.len() / "v 1 0 0".len() {
        header.check("nodes", records(text).count() - 1)?;
    }
    check_room(nodes as usize * size_of_val(&UNLISTED))?;
    let (mut points, mut found) = (vec![UNLISTED; nodes as usize], 0);
    for record in lines {
        record.read("v NODE X Y", |[id, x, y]| {
            let node = node(id, nodes)?;
            let point = [coordinate(x)?, coordinate(y)?];
            match std::mem::replace(&mut points[node as usize], point) == UNLISTED {
                true => Ok(()),
                false => Err(InputError::new(format!("node {} is listed twice", node + 1))),
            }
        })?;
        found += 1;
    }
    header.check("nodes", found)?;
    Ok(points)
}

#[inline]
fn node(word: &str, nodes: u32) -> Result<Node, InputError> {
    match word.parse::<u32>() {
        Ok(number) if (1..=nodes).contains(&number) => Ok(number - 1),
        _ => Err(InputError::new(format!(
            "there is no node {}; the header numbers them from 1 to {nodes}",
            quoted(word)
        ))),
    }
}

#[inline]
fn coordinate(word: &str) -> Result<f64, InputError> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number
        .ok_or_else(|| InputError::new(format!("the coordinate {} is not a number", quoted(word))))
}
