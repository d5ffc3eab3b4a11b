//! The changing maps of the Grid-based Path Planning Competition: a "version 2" scenario, and its file of
//! patches.

use std::ops::Range;

use super::moving_ai::{self, header_field};
use crate::grid::queries::{self, Query};
use crate::grid::{Cell, Grid, Map, Moves};
use crate::input::{InputError, numbered_lines, quoted, whole_number};
use crate::table::batch;

/// Queries on a grid that starts open, and onto which patches are pasted between them.
///
/// ```
/// use search_core::{Cost, Search, Searcher};
/// use search_problems::grid::{ChangingScenario, ScenarioCommand};
///
/// let text = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch walls.patch\ncommands\nP 0 0 1 0\nQ 0 0 0 2 0 4";
/// let scenario = ChangingScenario::parse(text)?;
/// let patches = ChangingScenario::parse_patches("type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\n@")?;
/// let mut grid = scenario.map.grid.clone();
/// scenario.paste(0..1, &patches, &mut grid)?;
/// let Ok(ScenarioCommand::Query(query)) = scenario.commands[1] else { panic!() };
/// let outcome = Search::new(grid.problem([query.start], [query.goal])?).run(Searcher::astar())?;
/// assert!(query.stated.unwrap().matches(outcome.cost().map(Cost::to_f64)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChangingScenario {
    /// The open map, with eight moves.
    pub map: Map,
    /// The name of the file of patches, relative to the scenario's own folder.
    pub patch_file: String,
    /// In order. Only a query can be bad, and it spoils no other.
    pub commands: Vec<Result<ScenarioCommand, InputError>>,
}

/// A line of a [`ChangingScenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScenarioCommand {
    /// [Paste](Grid::paste) a patch.
    Paste {
        /// The line of the file, counted from 1.
        line: usize,
        /// Its number.
        patch: usize,
        /// Where its top left goes.
        corner: Cell,
    },
    /// Find a path. Its ends are on the map, but may be walls by then.
    Query(Query),
}

/// The open map takes memory that no file backs.
const MOST_CELLS: usize = 1 << 26;

/// The lines that are not blank, trimmed, with their numbers.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).map(|(number, line)| (number, line.trim())).filter(|it| !it.1.is_empty())
}

/// The rest of `line`, if its first word is `word`.
fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}

impl ChangingScenario {
    /// Whether `text` begins as one does.
    pub fn is_one(text: &str) -> bool {
        let mut lines = content(text).map(|(_, line)| line);
        lines.next().and_then(|line| after("version", line)) == Some("2")
            && lines.next().is_some_and(|line| line.starts_with(char::is_alphabetic))
    }

    /// Reads a scenario, of a map of at most 2²⁶ cells.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        if !Self::is_one(text) {
            return Err(InputError::new("a scenario of changing maps begins with \"version 2\""));
        }
        let header =
            content(text).take(16).take_while(|(_, line)| after("commands", line).is_none());
        let header = Vec::from_iter(header);
        let field = |name: &str| {
            let mut values =
                header.iter().filter_map(|&(number, line)| Some((number, after(name, line)?)));
            values.next().ok_or_else(|| InputError::new(format!("the header gives no {name}")))
        };
        let [width, height] =
            ["width", "height"].map(|name| field(name).and_then(|it| moving_ai::size(name, it)));
        let (width, height) = (width?, height?);
        if width.saturating_mul(height) > MOST_CELLS {
            let cause = format!(
                "a changing map may have at most {MOST_CELLS} cells, not {width} by {height}"
            );
            return Err(InputError::new(cause).on_line(field("width")?.0));
        }
        let (line, cost) = field("cost")?;
        if !cost.to_ascii_lowercase().split_whitespace().eq(["1", "octile"]) {
            let cause = format!("the cost must be \"1 octile\", not {}", quoted(cost));
            return Err(InputError::new(cause).on_line(line));
        }
        let (map, patch_file) =
            (Map::new(Grid::new(width, height, Moves::Eight)?), field("patch")?.1.into());
        let mut lines = content(text).skip(header.len());
        if lines.next().is_none_or(|(_, line)| after("commands", line).is_none()) {
            return Err(InputError::new("the header does not end in \"commands\""));
        }

        // After a bad patch, every answer would be for another map.
        let mut fault = Ok(());
        let commands = lines.map_while(|(line, text)| {
            let words = Vec::from_iter(text.split_whitespace().take(8));
            let command = match words[..] {
                ["Q" | "q", _, x, y, u, v, length] => {
                    queries::query(&map, line, [x, y, u, v], Some(length))
                        .map(ScenarioCommand::Query)
                }
                ["Q" | "q", ..] => {
                    Err(InputError::new(format!("{} is not Q bucket x y x y length", quoted(text))))
                }
                _ => {
                    let paste = paste(&map, line, &words).ok_or_else(|| {
                        let cause =
                            "is neither a query, nor P bucket patch x y with x and y on the map";
                        InputError::new(format!("{} {cause}", quoted(text))).on_line(line)
                    });
                    return paste.map_err(|error| fault = Err(error)).ok().map(Ok);
                }
            };
            Some(command.map_err(|error| error.on_line(line)))
        });
        let commands = batch(text, commands)?;
        fault.map(|()| Self { map, patch_file, commands })
    }

    /// Reads a file of patches, each a Moving AI map after a line `patch NUMBER`. They count from 0.
    pub fn parse_patches(text: &str) -> Result<Vec<Grid>, InputError> {
        let lines = Vec::from_iter(content(text));
        let stated = match lines[..] {
            [(_, kind), (line, count), ..] if header_field(kind) == Some(("type", "patch")) => {
                moving_ai::size(
                    "number of patches",
                    (line, after("patches", count).unwrap_or(count)),
                )?
            }
            _ => {
                return Err(InputError::new(
                    "a file of patches begins with \"type patch\" and their number",
                ));
            }
        };
        let parts = lines[2..].chunk_by(|_, (_, line)| after("patch", line).is_none());
        let patches = parts.enumerate().map(|(position, part)| {
            let (line, title) = part[0];
            let on_line =
                |error: InputError| InputError { line: error.line.or(Some(line)), ..error };
            if after("patch", title).and_then(whole_number) != Some(position) {
                let cause = format!("expected \"patch {position}\", but found {}", quoted(title));
                return Err(on_line(InputError::new(cause)));
            }
            Ok(super::read_moving_ai(&part[1..], &Default::default()).map_err(on_line)?.grid)
        });
        let patches = patches.collect::<Result<Vec<_>, _>>()?;
        if patches.len() != stated {
            let cause =
                format!("the header says {stated} patches, but there are {}", patches.len());
            return Err(InputError::new(cause).on_line(lines[1].0));
        }
        Ok(patches)
    }

    /// Pastes onto `grid` what the commands at these `positions` say.
    pub fn paste(
        &self,
        positions: Range<usize>,
        patches: &[Grid],
        grid: &mut Grid,
    ) -> Result<(), InputError> {
        self.each_paste(positions, patches, |patch, corner| grid.paste(patch, corner))
    }

    /// Fails unless each patch that is pasted is among `patches`, and lies within the map.
    pub fn check_patches(&self, patches: &[Grid]) -> Result<(), InputError> {
        let all = 0..self.commands.len();
        self.each_paste(all, patches, |patch, corner| {
            self.map.grid.last_cell(patch, corner).map(drop)
        })
    }

    fn each_paste(
        &self,
        positions: Range<usize>,
        patches: &[Grid],
        mut visit: impl FnMut(&Grid, Cell) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.commands[positions].iter().flatten().try_for_each(|command| {
            let &ScenarioCommand::Paste { line, patch, corner } = command else { return Ok(()) };
            let missing =
                || InputError::new(format!("there is no patch {patch} among {}", patches.len()));
            let visited = patches.get(patch).ok_or_else(missing).and_then(|it| visit(it, corner));
            visited.map_err(|error| error.on_line(line))
        })
    }
}

fn paste(map: &Map, line: usize, words: &[&str]) -> Option<ScenarioCommand> {
    let &["P" | "p", _, patch, x, y] = words else { return None };
    Some(ScenarioCommand::Paste { line, patch: whole_number(patch)?, corner: map.cell(x, y).ok()? })
}
