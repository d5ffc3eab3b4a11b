//! The strategies by name.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Breadth-first: first in, first out
    Bfs,
    /// Depth-first: the first action's child first
    Dfs,
    /// Depth-limited: depth-first, as far as --max-depth
    Dls,
    /// Iterative deepening: the fewest actions, in little memory
    #[value(alias = "iddfs")]
    Ids,
    /// Uniform-cost: lowest g
    #[value(alias = "dijkstra")]
    Ucs,
    /// Greedy best-first: lowest h
    Greedy,
    /// A*: lowest g + h
    #[value(alias = "a*")]
    Astar,
    /// IDA*: depth-first under a rising bound on g + h
    #[value(aliases = ["ida*", "idastar"])]
    Ida,
    /// Recursive best-first: A*'s order, holding one path and its siblings
    Rbfs,
    /// SMA*: A* within --max-nodes, forgetting the worst leaves
    #[value(aliases = ["sma*", "smastar"])]
    Sma,
    /// From the start and the goal at once
    Bidirectional,
    /// Layer by layer, keeping the best --beam-width nodes
    Beam,
    /// Better and better solutions, until a limit or a proof
    Anytime,
    /// Jump point search: A* that leaps across a grid with 8 moves
    Jps,
    /// A query of the contraction hierarchy that `--prepare` builds.
    #[value(skip)]
    Ch,
}

impl Algorithm {
    /// What `-a` calls it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The name that textbooks use.
    pub fn title(self) -> &'static str {
        match self {
            Self::Bfs => "breadth-first",
            Self::Dfs => "depth-first",
            Self::Dls => "depth-limited",
            Self::Ids => "iterative deepening",
            Self::Ucs => "uniform-cost",
            Self::Greedy => "greedy best-first",
            Self::Astar => "A*",
            Self::Ida => "IDA*",
            Self::Rbfs => "recursive best-first",
            Self::Sma => "SMA*",
            Self::Bidirectional => "bidirectional",
            Self::Beam => "beam",
            Self::Anytime => "anytime",
            Self::Jps => "jump point",
            Self::Ch => "contraction hierarchy",
        }
    }

    /// Whether a heuristic guides it.
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs | Self::Dls | Self::Ids | Self::Ucs | Self::Ch)
    }

    /// Whether it judges nodes by a value, and not by their arrival.
    pub fn ranks_nodes(self) -> bool {
        self.is_informed() || self == Self::Ucs
    }

    /// Whether it is the frontier loop, which runs as graph or tree search under any policy.
    pub fn is_frontier_loop(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfs | Self::Ucs | Self::Greedy | Self::Astar)
    }
}
