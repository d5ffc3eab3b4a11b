//! A table of costs as text, JSON and CSV.

use std::io::{self, Write};

use search_core::run::Stats;
use search_core::{Cost, Reason};
use serde::{Serialize, Serializer};

use super::csv::cell;
use super::json::Stats as StatsJson;
use super::labels::Text;
use crate::draw::terminal::{Terminal, figures};
use crate::draw::text::{Number, count, duration, printable, stop_cause};
use crate::draw::view::Grid;

/// Costs in rows and columns, such as those of a [`CostTable`](search_core::CostTable).
pub struct Matrix<'a> {
    /// The names of the rows, and of the columns.
    names: [&'a [String]; 2],
    cost: Box<dyn Fn(usize, usize) -> Option<f64> + 'a>,
    /// What it took, or the limit that kept it from being made.
    stats: Result<Stats, Reason>,
    /// The cells that the costs belong to.
    pub(in crate::draw) grid: Option<Grid>,
}

impl<'a> Matrix<'a> {
    /// `cost` gives that of a row and a column, and `unit` turns it into the reader's units.
    pub fn new<C: Cost>(
        names: [&'a [String]; 2],
        cost: impl Fn(usize, usize) -> Option<C> + 'a,
        unit: impl Fn(C) -> f64 + 'a,
        stats: Stats,
    ) -> Self {
        Self {
            names,
            cost: Box::new(move |row, column| cost(row, column).map(&unit)),
            stats: Ok(stats),
            grid: None,
        }
    }

    /// As a flow field, whose costs are those of the cells of `grid`. Text, JSON and the
    /// [picture](Self::picture) show its arrows.
    #[must_use]
    pub fn on(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// One that a limit kept from being made.
    pub fn stopped(reason: Reason) -> Self {
        Self { names: [&[], &[]], cost: Box::new(|_, _| None), stats: Err(reason), grid: None }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Option<Number>> + Clone {
        (0..self.names[1].len()).map(move |column| (self.cost)(row, column).map(Number))
    }

    /// A header and a line for each row, with an empty cell where there is no path.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let name = |name: &String| cell(&name.as_str().into());
        write!(out, "from")?;
        self.names[1].iter().try_for_each(|column| write!(out, ",{}", name(column)))?;
        for (number, row) in self.names[0].iter().enumerate() {
            write!(out, "\n{}", name(row))?;
            for cost in self.row(number) {
                out.write_all(b",")?;
                cost.map_or(Ok(()), |cost| serde_json::to_writer(&mut *out, &cost))?;
            }
        }
        writeln!(out)
    }

    /// Its top left corner, as far as a reader can use it, and what it took.
    pub fn text(&self) -> String {
        const MOST: [usize; 2] = [40, 12];
        let stats = match self.stats {
            Ok(stats) => stats,
            Err(reason) => return format!("Stopped {}, without a table", stop_cause(reason)),
        };
        let [rows, columns] = [0, 1].map(|axis| {
            Vec::from_iter(self.names[axis].iter().take(MOST[axis]).map(|name| printable(name)))
        });
        let header = Vec::from_iter([""].into_iter().chain(columns.iter().map(|name| &**name)));
        let line = |(number, name): (usize, &str)| {
            let costs = self.row(number).take(columns.len());
            let costs = costs.map(|cost| cost.map_or("-".into(), |cost| format!("{cost:.3}")));
            [name.into()].into_iter().chain(costs).collect()
        };
        let table =
            figures(1, &header, rows.iter().map(|name| &**name).enumerate().map(line).collect());
        let is_cut = rows.len() < self.names[0].len() || columns.len() < self.names[1].len();
        let sketch = self.grid.as_ref().and_then(|grid| grid.sketch(None, Terminal::default()));
        format!(
            "{}{table}\n\n{} in {}{}",
            sketch.map_or(String::new(), |sketch| sketch + "\n\n"),
            count(self.names[0].len() * self.names[1].len(), "cost", "costs"),
            duration(stats.elapsed),
            if is_cut { ". These are the first; CSV and JSON have them all." } else { "" }
        )
    }
}

/// Serialises the items of an iterator as they come, since a table may be large.
struct Items<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}

/// One object, whose `costs` has a list for each row, with null where there is no path. A flow field
/// has `directions` in the same form.
impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "status", rename_all = "lowercase")]
        enum Line<T, D> {
            Solved {
                optimal: bool,
                costs: T,
                #[serde(skip_serializing_if = "Option::is_none")]
                directions: Option<D>,
                stats: StatsJson,
            },
            Stopped {
                reason: String,
                optimal: bool,
            },
        }
        let costs = Items((0..self.names[0].len()).map(|row| Items(self.row(row))));
        let directions = self.grid.as_ref().map(|grid| {
            let rows = grid.arrows.chunks(grid.width.max(1));
            Items(rows.map(|row| Items(row.iter().map(|way| way.map(Text)))))
        });
        match self.stats {
            Ok(stats) => Line::Solved { optimal: true, costs, directions, stats: stats.into() },
            Err(reason) => Line::Stopped { reason: reason.to_string(), optimal: false },
        }
        .serialize(out)
    }
}
