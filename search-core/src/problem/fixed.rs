//! A decimal cost that adds exactly.

use core::fmt;

use super::Cost;

/// A cost with nine decimal places, up to about 18 billion.
///
/// Sums are exact, so paths of equal cost tie whatever the order of their steps.
///
/// ```
/// use search_core::{Cost, Fixed};
///
/// let sum = Fixed::from_f64(0.1).plus(Fixed::from_f64(0.7));
/// assert_eq!(sum, Some(Fixed::from_f64(0.8)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(4))] // Spares the padding in nodes: a grid's fits half a cache line.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fixed(u64);

impl Fixed {
    /// 1.
    pub const ONE: Self = Self(1_000_000_000);

    /// The value `billionths` / 10⁹.
    #[inline]
    pub const fn from_billionths(billionths: u64) -> Self {
        Self(billionths)
    }

    /// The value times 10⁹.
    #[inline]
    pub const fn billionths(self) -> u64 {
        self.0
    }
}

impl Cost for Fixed {
    const ZERO: Self = Self(0);
    const INFINITY: Self = Self(u64::MAX);

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline]
    fn key(self) -> u64 {
        self.0
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64 + 0.5) as u64)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
