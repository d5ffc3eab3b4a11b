//! What a path can cost.

use core::fmt::Debug;

/// A number that steps cost and heuristics estimate.
///
/// The integers up to 64 bits, `f32`, `f64` and [`Fixed`](crate::Fixed) are costs. The engine
/// checks every value that it is given, so a negative cost, a NaN or an overflow ends the search
/// with an [`Error`](crate::Error).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a step",
    note = "use an integer of up to 64 bits, `f32`, `f64` or `search_core::Fixed`",
    note = "floats need no wrapper such as `OrderedFloat`, and a type of your own can implement `Cost`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of the empty path.
    const ZERO: Self;
    /// The largest value. As an estimate it declares that no goal can be reached.
    const INFINITY: Self;

    /// The sum, or `None` if the type cannot hold it.
    fn plus(self, other: Self) -> Option<Self>;

    /// The difference, or zero if `other` is the larger.
    fn minus(self, other: Self) -> Self;

    /// An integer that sorts as this value does. Only called on values of zero or more.
    fn key(self) -> u64;

    /// As [`key`](Self::key), for breaking ties: values that agree to seven digits may share one.
    #[inline]
    fn coarse_key(self) -> u32 {
        // The signed conversion is one instruction, and the unsigned one several.
        (self.key().min(i64::MAX as u64) as i64 as f32).to_bits()
    }

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// The cost nearest to `value`, saturating. Types without fractions round down.
    fn from_f64(value: f64) -> Self;

    /// Less than `other` by more than rounding explains. For exact types this is `<`.
    #[inline]
    fn clearly_below(self, other: Self) -> bool {
        self < other
    }

    /// The smaller of the two.
    #[inline]
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// The larger of the two.
    #[inline]
    fn greater(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const INFINITY: Self = Self::MAX;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other).max(0)
            }

            #[inline]
            fn key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_costs {
    ($($float:ty, $ulps:literal;)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const INFINITY: Self = <$float>::INFINITY;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| *sum < <$float>::INFINITY)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                (self - other).max(0.0)
            }

            #[inline]
            fn key(self) -> u64 {
                self.abs().to_bits().into() // `abs` folds -0.0 into 0.0
            }

            #[inline]
            fn coarse_key(self) -> u32 {
                (self as f32).abs().to_bits()
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            // The same steps summed in another order differ in their last bits. Taking that for a
            // gain would reopen the same nodes again and again.
            #[inline]
            fn clearly_below(self, other: Self) -> bool {
                self < other * (1.0 - $ulps * <$float>::EPSILON)
            }
        }
    )*};
}

float_costs!(f32, 4.0; f64, 64.0;);
