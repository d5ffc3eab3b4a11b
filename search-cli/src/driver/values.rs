//! The states, actions and costs of all problems as a few types, so that a strategy is compiled
//! three times, and not once for each problem.

use std::hash::{Hash, Hasher};

use search_core::{Cost, Fixed};
use search_problems::board::{Boxed, Bytes, Nibbles};
use search_problems::{checkers, graph, grid, program, road, rush_hour, tiles};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A type that can be sent to another process.
pub trait Serializable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Serializable for T {}

/// A type that is one variant of an enum.
pub trait Erase: Clone + Eq + Hash + 'static {
    type Erased: Clone + Eq + Hash + 'static;

    fn erase(self) -> Self::Erased;

    fn restore(erased: &Self::Erased) -> &Self;
}

macro_rules! erased {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident($type:ty),)* }) => {
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq)]
        pub enum $name { $($variant($type),)* }

        /// As the value itself, so that a fingerprint of states is the same in both forms.
        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                match self { $(Self::$variant(value) => value.hash(hasher),)* }
            }
        }

        $(impl Erase for $type {
            type Erased = $name;

            #[inline]
            fn erase(self) -> $name {
                $name::$variant(self)
            }

            #[inline]
            fn restore(erased: &$name) -> &Self {
                let $name::$variant(value) = erased else { unreachable!("a search has one problem") };
                value
            }
        })*
    };
}

erased!(
    /// A state of up to eight bytes.
    SmallState {
        Node(graph::Node),
        Program(program::State),
        Cell(grid::Cell),
        Arrival(grid::Arrival),
        Pose(grid::Pose),
        Point(grid::Point),
        Junction(road::TripsState),
        Jam(rush_hour::Position),
        Board(Nibbles),
    }
);

erased!(LargeState { Bytes(Bytes), Boxed(Boxed), });

erased!(Action {
    Arc(graph::ArcId),
    Direction(grid::Direction),
    Timed(grid::TimedMove),
    Segment(grid::Segment),
    Drive(road::Drive),
    Vehicle(rush_hour::Slide),
    Slide(tiles::Slide),
    Swap(checkers::Swap),
    Program(program::Action),
});

/// A cost that is exactly some `u64` or `f64`.
pub trait EraseCost: Cost + Serializable {
    type Erased: Cost;
    /// What 1 becomes.
    const SCALE: f64 = 1.0;

    fn erase(self) -> Self::Erased;

    /// `None` if it is too large.
    fn restore(erased: Self::Erased) -> Option<Self>;
}

macro_rules! erased_cost {
    ($type:ty => $erased:ty, $erase:expr, $restore:expr $(, $scale:expr)?) => {
        impl EraseCost for $type {
            type Erased = $erased;
            $(const SCALE: f64 = $scale;)?

            #[inline]
            fn erase(self) -> $erased {
                if self == <Self as Cost>::INFINITY { Cost::INFINITY } else { $erase(self) }
            }

            #[inline]
            fn restore(erased: $erased) -> Option<Self> {
                if erased == <$erased as Cost>::INFINITY { Some(Cost::INFINITY) } else { $restore(erased) }
            }
        }
    };
}

erased_cost!(u32 => u64, u64::from, |it| u32::try_from(it).ok());
erased_cost!(u64 => u64, u64::from, Some);
erased_cost!(f64 => f64, f64::from, Some);
erased_cost!(Fixed => u64, Fixed::billionths, |it| Some(Fixed::from_billionths(it)), 1e9);
