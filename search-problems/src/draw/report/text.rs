//! One result for a person: the verdict, the path and the four measures.

use std::fmt;

use search_core::Count;
use search_core::run::Stats;

use super::{Listing, PathReport, Report, Solutions, path};
use crate::draw::method::{Algorithm, Ending, Method};
use crate::draw::terminal::Terminal;
use crate::draw::text::{count, duration, grouped, printable, stop_cause};

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Terminal::default()))
    }
}

impl Report<'_> {
    /// The report as paragraphs.
    pub fn text(&self, terminal: Terminal) -> String {
        let mut paragraphs = vec![self.verdict(9, terminal)];
        paragraphs.extend(self.note.map(String::from));
        paragraphs
            .extend(self.path.as_ref().and_then(|it| it.description.as_ref()?.remark.clone()));
        if let Some(PathReport { cost, length, description, .. }) = self.partial() {
            let steps = count(length, "step", "steps");
            paragraphs.push(match description {
                Some(own) => format!("The nearest place reached: {}", own.summary),
                None if self.travel.is_some() => format!("It walked {steps}, at cost {cost}"),
                None => format!("The nearest state reached is {steps} away, at cost {cost}"),
            });
        }
        if let Some(solutions) = self.solutions.as_ref().filter(|all| !all.listed.is_empty()) {
            paragraphs.extend(self.listing(solutions, terminal));
        } else if let Some(path) = &self.path {
            paragraphs.extend(self.spelled_out(path, terminal));
        }
        paragraphs.extend(self.replans_text());
        paragraphs.push(self.measures(terminal));
        paragraphs.join("\n\n")
    }

    /// The directions or the states of a path, if they are wanted.
    fn spelled_out(&self, path: &PathReport, terminal: Terminal) -> Vec<String> {
        match (path.steps.as_ref().filter(|_| self.lists_steps), &path.description) {
            (None, _) => Vec::new(),
            (_, Some(own)) => Vec::from_iter(own.directions.clone()),
            (Some(steps), None) => path::paragraphs(steps, terminal),
        }
    }

    /// Such as "A* graph search, heuristic euclidean".
    pub(in crate::draw) fn title(&self) -> String {
        let mut title = self.strategy();
        title.get_mut(..1).map(str::make_ascii_uppercase);
        title
    }

    /// Such as "Solved in 4 steps, at cost 418 (optimal)".
    pub(in crate::draw) fn headline(&self) -> String {
        let proof = match self.solution() {
            Some(_) if self.is_optimal => " (optimal)",
            Some(_) if self.travel.is_some() => "",
            Some(_) => " (not proven optimal)",
            None => "",
        };
        self.verdict(3, Terminal::default()) + proof
    }

    /// Such as "5 nodes expanded".
    pub(in crate::draw) fn effort(&self) -> String {
        count(self.stats.expanded, "node", "nodes") + " expanded"
    }

    fn verdict(&self, decimals: usize, terminal: Terminal) -> String {
        let (word, rest) = match (self.solution(), self.ending) {
            (Some(PathReport { description: Some(own), .. }), _) => {
                ("Solved", format!(": {}", own.summary))
            }
            (Some(PathReport { cost, length, .. }), _) => {
                let cost = terminal.bold(format!("{cost:.decimals$}"));
                ("Solved", format!(" in {}, at cost {cost}", count(length, "step", "steps")))
            }
            (None, Ending::Stopped(reason)) => {
                ("Stopped", format!(" {}, without a solution", stop_cause(reason)))
            }
            (None, Ending::TooNarrow) => {
                ("Stopped", ": the beam dropped nodes and found no solution".into())
            }
            (None, _) if self.travel.is_some() => {
                ("No solution", ": the traveller knows of no way to a goal".into())
            }
            (None, _) => ("No solution", ": no path leads to a goal".into()),
        };
        terminal.bold(word) + &rest
    }

    /// How many solutions there are, and each of those listed.
    fn listing(&self, solutions: &Solutions, terminal: Terminal) -> Vec<String> {
        let listed = solutions.listed.len();
        let total = |all| match all {
            Count::Exactly(all) => terminal.bold(grouped(all)),
            Count::AtLeast(_) => terminal.bold(all),
        };
        let mut heading = match solutions.listing {
            Listing::Optimal(Some(Count::Exactly(1))) => "It is the only optimal solution".into(),
            Listing::Optimal(Some(all)) => format!("There are {} optimal solutions", total(all)),
            Listing::Optimal(None) => "The optimal solutions could not all be counted".into(),
            Listing::Alternatives if listed == 1 => "1 route, without an alternative".into(),
            Listing::Alternatives => format!("{listed} clearly different routes"),
            Listing::Cheapest(wanted) if solutions.is_cut || wanted == listed => {
                format!("The cheapest {} without loops", count(listed, "solution", "solutions"))
            }
            Listing::Cheapest(_) => {
                format!("Only {} no loop", count(listed, "solution has", "solutions have"))
            }
        };
        if let Some(reason) = solutions.stopped {
            heading += &format!("; the search for more stopped {}", stop_cause(reason));
        }
        let mut paragraphs = vec![heading];
        if matches!(solutions.listing, Listing::Optimal(_)) && !self.lists_steps {
            return paragraphs;
        }
        for (number, path) in (1..).zip(&solutions.listed) {
            let title = match &path.description {
                Some(own) => own.summary.clone(),
                None => format!("Cost {}, {}", path.cost, count(path.length, "step", "steps")),
            };
            let (number, steps) =
                (terminal.bold(format!("{number}.")), self.spelled_out(path, terminal));
            let entry = format!("{number} {title}\n{}", steps.join("\n\n"));
            paragraphs.push(entry.trim_end_matches('\n').into());
        }
        paragraphs
            .extend((solutions.is_cut && solutions.stopped.is_none()).then(|| "… and more".into()));
        paragraphs
    }

    fn measures(&self, terminal: Terminal) -> String {
        let Stats { generated, peak_frontier, peak_nodes, elapsed, .. } = self.stats;
        let time = format!(
            "{}, {} generated, in {}",
            self.effort(),
            grouped(generated),
            duration(elapsed)
        );
        let held = count(peak_nodes, "node", "nodes");
        let fields = [
            ("Strategy", self.strategy()),
            ("Time", time),
            ("Space", format!("at most {held} held, {} on the frontier", grouped(peak_frontier))),
            ("Complete", self.completeness().into()),
            ("Optimal", self.optimality()),
        ];
        terminal.fields(10, &fields)
    }

    fn strategy(&self) -> String {
        let Method { algorithm, heuristic, tree, .. } = self.method;
        let kind = match algorithm.is_frontier_loop() {
            true if tree => " tree",
            true => " graph",
            false => "",
        };
        let mut parts = vec![format!("{}{kind} search", algorithm.title)];
        parts.extend(heuristic.map(|name| format!("heuristic {name}")));
        parts.extend(self.method.options());
        printable(&parts.join(", ")).into()
    }

    fn completeness(&self) -> &'static str {
        let Method { algorithm, tree, .. } = self.method;
        match algorithm.standard() {
            _ if self.has_depth_limit => "no: a solution may lie beyond the depth limit",
            _ if self.travel.is_some() => "no: a traveller stops once it knows of no way",
            Algorithm::DFS | Algorithm::GREEDY if tree => "no: it can follow a cycle for ever",
            Algorithm::UCS | Algorithm::ASTAR if tree => "yes, unless a cycle costs nothing",
            _ => algorithm.completeness,
        }
    }

    fn optimality(&self) -> String {
        let bound = self.lower_bound.filter(|bound| bound.0 > 0.0);
        let bound = bound.map_or(String::new(), |bound| format!("; none costs less than {bound}"));
        match self.ending {
            Ending::Solved if self.is_optimal => "yes: no solution costs less".into(),
            Ending::Solved if self.travel.is_some_and(|it| it.are_plans_optimal) => {
                "each plan was, by what was then known; hindsight may know a cheaper way".into()
            }
            Ending::Solved => format!("not proven: a cheaper solution may exist{bound}"),
            _ => format!("no solution to judge{bound}"),
        }
    }
}
