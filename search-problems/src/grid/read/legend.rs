//! What the symbols of a map mean.

use std::fmt::{self, Display};

use search_core::Fixed;

use crate::grid::Grid;
use crate::grid::cells::Ground;
use crate::input::InputError;

/// What symbols mean in [`Map::parse_with`](crate::grid::Map::parse_with), beyond what the format
/// says.
///
/// ```
/// use search_problems::grid::{Cell, Legend, Map};
///
/// let legend = Legend { walls: Some("%".into()), starts: vec!['P'], ..Legend::default() };
/// let map = Map::parse_with("%%%%\n% P%\n%%%%", &legend)?;
/// assert_eq!(map.starts, [Cell::new(2, 1)]);
/// assert!(map.grid.is_free(Cell::new(1, 1)));
/// # Ok::<(), search_problems::input::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    /// The walls, in place of the format's. Every other symbol is then free, a space too, and
    /// whatever a short row of a drawing lacks is wall. For a matrix it may list numbers: `-1,255`.
    pub walls: Option<String>,
    /// Symbols that are free land, each at its price.
    pub terrain: Vec<(char, f64)>,
    /// Whether each digit, or each number of a matrix, is free at its own price.
    pub digits_are_prices: bool,
    /// The symbols that mark starts, in place of `S`. Each must be on a free cell.
    pub starts: Vec<char>,
    /// The symbols that mark goals, in place of `G`. Each must be on a free cell.
    pub goals: Vec<char>,
}

impl Legend {
    pub(super) fn is_priced(&self, symbol: char) -> bool {
        self.terrain.iter().any(|&(priced, _)| priced == symbol)
    }

    pub(super) fn is_end(&self, symbol: char) -> bool {
        self.starts.contains(&symbol) || self.goals.contains(&symbol)
    }
}

/// What a file has in one cell. A digit is a number, so that `1` and `1.0` are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Character(char),
    Number(f64),
}

impl From<char> for Symbol {
    fn from(symbol: char) -> Self {
        symbol.to_digit(10).map_or(Self::Character(symbol), |digit| Self::Number(digit.into()))
    }
}

impl Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(symbol) => write!(f, "{symbol:?}"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    MovingAi,
    #[default]
    Drawing,
    Matrix,
}

/// What a symbol makes of its cell.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub ground: Ground,
    pub price: Fixed,
    pub is_start: bool,
    pub is_goal: bool,
}

impl Meaning {
    /// Whether it has price 1 and marks no end.
    pub fn is_plain(&self) -> bool {
        self.price == Fixed::ONE && !self.is_start && !self.is_goal
    }
}

/// A legend together with the symbols of a format.
pub(super) struct SymbolTable<'a> {
    pub legend: &'a Legend,
    pub format: Format,
    /// The legend's walls and terrain.
    walls: Vec<Symbol>,
    terrain: Vec<(Symbol, Fixed)>,
}

/// A [`SymbolTable`] that a map keeps, to read its changes by.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct Symbols(Legend, Format, Vec<Symbol>);

impl Symbols {
    pub(super) fn table(&self) -> Result<SymbolTable<'_>, InputError> {
        SymbolTable::new(&self.0, self.1, self.2.clone())
    }
}

impl<'a> SymbolTable<'a> {
    pub fn owned(&self) -> Symbols {
        Symbols(self.legend.clone(), self.format, self.walls.clone())
    }

    pub fn new(legend: &'a Legend, format: Format, walls: Vec<Symbol>) -> Result<Self, InputError> {
        let check = |&(symbol, price): &(char, f64)| match walls.contains(&symbol.into()) {
            true => Err(InputError::new(format!("{symbol:?} cannot be both a wall and terrain"))),
            false => Ok((symbol.into(), Grid::check_price(price)?)),
        };
        let terrain = legend.terrain.iter().map(check).collect::<Result<_, _>>()?;
        Ok(Self { legend, format, walls, terrain })
    }

    /// The format's own free cells and walls.
    fn defaults(&self) -> [&'static str; 2] {
        match self.format {
            Format::MovingAi => [".GS", "@OT"],
            Format::Drawing => [".GS", "#"],
            Format::Matrix => ["GS", ""],
        }
    }

    /// What `symbol` makes of its cell, or `None` if it is unknown.
    pub fn meaning(&self, symbol: Symbol) -> Result<Option<Meaning>, InputError> {
        let Self { legend, format, .. } = *self;
        let is_in = |set: &str| set.chars().any(|other| symbol == other.into());
        let is_given = |set: &[char]| set.iter().any(|&other| symbol == other.into());
        let [free, walls] = self.defaults();
        let priced = self.terrain.iter().rfind(|&&(priced, _)| priced == symbol);
        let (ground, price) = match (symbol, priced) {
            _ if self.walls.contains(&symbol) => (Ground::Wall, Fixed::ONE),
            (_, Some(&(_, price))) => (Ground::Land, price),
            (Symbol::Number(number), _) if legend.digits_are_prices => {
                (Ground::Land, Grid::check_price(number)?)
            }
            _ if legend.walls.is_none() && is_in(walls) => (Ground::Wall, Fixed::ONE),
            _ if format == Format::MovingAi && is_in("W") => (Ground::Water, Fixed::ONE),
            _ if is_in(free) || is_given(&legend.starts) || is_given(&legend.goals) => {
                (Ground::Land, Fixed::ONE)
            }
            // A tab has no one width, and letters in a matrix may be a header.
            (Symbol::Character(other), _) if other.is_control() || format == Format::Matrix => {
                return Ok(None);
            }
            _ if legend.walls.is_some() => (Ground::Land, Fixed::ONE),
            _ => return Ok(None),
        };
        let marks = |given: &[char], usual| {
            let is_usual = given.is_empty() && format != Format::MovingAi && is_in(usual);
            ground != Ground::Wall && (is_usual || is_given(given))
        };
        let (is_start, is_goal) = (marks(&legend.starts, "S"), marks(&legend.goals, "G"));
        Ok(Some(Meaning { ground, price, is_start, is_goal }))
    }

    pub fn unknown(&self, symbol: Symbol, column: usize) -> InputError {
        let [free, walls] = self.defaults();
        let advice = match (self.format, symbol) {
            (Format::Matrix, Symbol::Number(_)) => {
                "a matrix needs --walls for its walls, or --terrain for its prices".into()
            }
            (Format::Matrix, _) => "a matrix has numbers, S and G, and no header".into(),
            _ if self.legend.walls.is_some() => "a cell is one printed character".into(),
            _ => format!(
                "free cells are {free:?} and walls are {walls:?}; name other walls with --walls, \
                 or give it a cost with --terrain"
            ),
        };
        InputError::new(format!("unknown symbol {symbol} in column {column}: {advice}"))
    }
}
