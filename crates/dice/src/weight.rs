//! Chances, as floats or as exact fractions.

use num_traits::{ToPrimitive, Zero};

pub type Fraction = num_rational::BigRational;

/// The arithmetic that odds need.
pub trait Weight: Clone + std::fmt::Debug + Send + Sync + 'static {
    /// Roughly what holding and adding one costs, in floats. Budgets shrink by it.
    const COST: usize;

    fn whole(n: u32) -> Self;
    fn is_zero(&self) -> bool;
    fn add(&mut self, other: &Self);
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// `other` must not be zero.
    fn over(&self, other: &Self) -> Self;
    fn float(&self) -> f64;
    /// As `3/8`, where the value is exact.
    fn fraction(&self) -> Option<String>;
    /// The bits that it takes up, which for a fraction keep growing.
    fn bits(&self) -> u64;

    #[inline]
    fn zero() -> Self {
        Self::whole(0)
    }

    #[inline]
    fn one() -> Self {
        Self::whole(1)
    }

    fn ratio(ways: u32, of: u32) -> Self {
        Self::whole(ways).over(&Self::whole(of))
    }

    fn power(&self, exponent: u32) -> Self {
        (0..exponent).fold(Self::one(), |product, _| product.times(self))
    }
}

impl Weight for f64 {
    const COST: usize = 1;

    #[inline]
    fn whole(n: u32) -> Self {
        f64::from(n)
    }
    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }
    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }
    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    #[inline]
    fn over(&self, other: &Self) -> Self {
        self / other
    }
    #[inline]
    fn float(&self) -> f64 {
        *self
    }
    fn fraction(&self) -> Option<String> {
        None
    }
    fn bits(&self) -> u64 {
        64
    }
}

// Counting ways keeps to whole numbers, where reducing the fraction would be nearly all the work.
impl Weight for Fraction {
    const COST: usize = 8;

    fn whole(n: u32) -> Self {
        Self::from_integer(n.into())
    }
    fn is_zero(&self) -> bool {
        Zero::is_zero(self)
    }
    fn add(&mut self, other: &Self) {
        if self.is_integer() && other.is_integer() {
            *self = Self::from_integer(self.numer() + other.numer());
        } else {
            *self += other;
        }
    }
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    fn times(&self, other: &Self) -> Self {
        if self.is_integer() && other.is_integer() {
            return Self::from_integer(self.numer() * other.numer());
        }
        self * other
    }
    fn over(&self, other: &Self) -> Self {
        self / other
    }
    fn float(&self) -> f64 {
        self.to_f64().unwrap_or(0.0)
    }
    fn fraction(&self) -> Option<String> {
        Some(format!("{}/{}", self.numer(), self.denom()))
    }
    fn bits(&self) -> u64 {
        self.denom().bits()
    }
}
