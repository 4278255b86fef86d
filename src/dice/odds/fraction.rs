//! Exact probabilities and means.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};

/// The maximum number of characters in a fraction that is shown in a sentence.
const MAX_SHORT_FRACTION_LENGTH: usize = 25;
/// An `f64` ends at 2^1024, so this leaves room for a numerator that is far the larger.
const F64_CONVERSION_BIT_LIMIT: u64 = 900;

/// A fraction in its lowest terms. It prints as `1/36`, and a whole number as `7/1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: BigInt,
    denominator: BigUint,
}

impl Fraction {
    /// Every prime factor of `denominator` must divide one of `distinct_throw_weights`. Trying just those is far
    /// quicker than Euclid's algorithm on numbers of a thousand digits.
    pub(super) fn new_reduced(
        mut numerator: BigInt,
        mut denominator: BigUint,
        distinct_throw_weights: &[u64],
    ) -> Self {
        // One shift removes the common powers of 2, which would take many divisions.
        let common_zero_count = numerator.trailing_zeros().min(denominator.trailing_zeros());
        numerator >>= common_zero_count.unwrap_or(0);
        denominator >>= common_zero_count.unwrap_or(0);
        for &denominator_base in
            distinct_throw_weights.iter().filter(|&&denominator_base| denominator_base > 1)
        {
            let largest_base_power = denominator_base.pow(u64::MAX.ilog(denominator_base));
            let compute_gcd = |big_operand: &BigUint, small_operand: u64| match small_operand {
                1 => 1,
                _ => (big_operand % small_operand).to_u64().unwrap_or(1).gcd(&small_operand),
            };
            while let common_factor @ 2.. =
                compute_gcd(&denominator, compute_gcd(numerator.magnitude(), largest_base_power))
            {
                numerator /= common_factor;
                denominator /= common_factor;
            }
        }
        Self { numerator, denominator }
    }

    /// Returns the nearest integer to this times `scale_factor`. Halves round away from zero.
    fn round_scaled(&self, scale_factor: u64) -> i128 {
        let rounded_magnitude = (self.numerator.magnitude() * scale_factor * 2u8
            + &self.denominator)
            / (&self.denominator * 2u8);
        BigInt::from_biguint(self.numerator.sign(), rounded_magnitude)
            .to_i128()
            .unwrap_or(i128::MAX)
    }

    /// For statistics and pictures; it decides no outcome.
    pub fn to_f64(&self) -> f64 {
        let excess_bit_count = self.denominator.bits().saturating_sub(F64_CONVERSION_BIT_LIMIT);
        let (scaled_numerator, scaled_denominator) =
            (&self.numerator >> excess_bit_count, &self.denominator >> excess_bit_count);
        scaled_numerator
            .to_f64()
            .zip(scaled_denominator.to_f64())
            .map_or(0.0, |(numerator, denominator)| numerator / denominator)
    }

    /// Formats with up to three decimal places, such as `3.5` or `about 12.245`.
    pub fn format_decimal(&self) -> String {
        let magnitude_in_thousandths = self.round_scaled(1000).abs();
        let approximation_prefix =
            if (BigUint::from(1000u16) % &self.denominator).is_zero() { "" } else { "about " };
        let sign_prefix =
            if self.numerator.is_negative() && magnitude_in_thousandths > 0 { "-" } else { "" };
        let decimal_text =
            format!("{}.{:03}", magnitude_in_thousandths / 1000, magnitude_in_thousandths % 1000);
        format!(
            "{approximation_prefix}{sign_prefix}{}",
            decimal_text.trim_end_matches('0').trim_end_matches('.')
        )
    }

    /// Formats a probability such as `16.67%`. It is 0% only if impossible, and 100% only if certain.
    pub fn format_percent(&self) -> String {
        match self.round_scaled(10_000) {
            0 if !self.denominator.is_one() => "<0.01%".into(),
            10_000 if !self.denominator.is_one() => ">99.99%".into(),
            basis_points => format!("{}.{:02}%", basis_points / 100, basis_points % 100),
        }
    }

    /// Formats a non-zero probability as the rounded N of "1 in N".
    pub fn format_reciprocal(&self) -> String {
        let nonzero_numerator = self.numerator.magnitude().max(&BigUint::one()).clone();
        ((&self.denominator * 2u8 + &nonzero_numerator) / (nonzero_numerator * 2u8)).to_string()
    }

    /// Formats the fraction, if it is short enough to read.
    pub fn format_if_short(&self) -> Option<String> {
        // A digit encodes less than four bits, so a long fraction is rejected without formatting it.
        let may_fit = self.denominator.bits() <= 4 * MAX_SHORT_FRACTION_LENGTH as u64;
        may_fit
            .then(|| self.to_string())
            .filter(|fraction_text| fraction_text.len() <= MAX_SHORT_FRACTION_LENGTH)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
