//! What a driver asks for.

/// What the best route has least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub enum By {
    /// Costs are milliseconds.
    #[default]
    Time,
    /// Costs are centimetres.
    Distance,
}

impl By {
    /// How many units of cost make a second, or a metre.
    pub fn scale(self) -> f64 {
        match self {
            Self::Time => 1000.0,
            Self::Distance => 100.0,
        }
    }
}

/// The roads that no route may use, even if there is then none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Avoid {
    /// Motorways and their links.
    pub highways: bool,
    /// Roads and ferries with a toll.
    pub tolls: bool,
    /// Ferries.
    pub ferries: bool,
}

/// What a [`Planner`](super::Planner) plans for. The default is the quickest route on any road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Options {
    /// What to have least of.
    pub by: By,
    /// Where not to go.
    pub avoid: Avoid,
}
