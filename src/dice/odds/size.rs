//! The size of a distribution, and the cost of arithmetic on it in 64-bit multiplications.

use super::MAX_OUTCOME_COUNT;

/// The fixed cost of any big-integer operation, however small its operands.
pub const BIG_INTEGER_BASE_COST: u128 = 60;
pub const MAX_OUTCOME_COUNT_U128: u128 = MAX_OUTCOME_COUNT as u128;

/// Upper bounds on the size of a subexpression's distribution.
#[derive(Clone, Copy)]
pub struct DistributionSize {
    pub outcome_count: u128,
    /// The difference between the maximum and minimum totals.
    pub total_span: u128,
    pub weight_bit_count: u128,
    /// Whether it has a product, which skips totals, so `outcome_count` may be far too high.
    pub contains_multiplication: bool,
}

fn count_limbs(bit_count: u128) -> u128 {
    bit_count / 64 + 1
}

/// Estimates the cost of one multiply-add on operands with these bit counts.
pub fn estimate_multiplication_cost(bit_count: u128, other_bit_count: u128) -> u128 {
    BIG_INTEGER_BASE_COST + (count_limbs(bit_count) + 1) * (count_limbs(other_bit_count) + 1)
}

impl DistributionSize {
    pub fn estimate_pairwise_cost(&self, other_size: &Self) -> u128 {
        self.outcome_count
            * other_size.outcome_count
            * (BIG_INTEGER_BASE_COST
                + estimate_multiplication_cost(self.weight_bit_count, other_size.weight_bit_count))
    }

    /// Toom-Cook multiplication takes a little under the power 1.5 of the length.
    pub fn estimate_packed_convolution_cost(&self, other_size: &Self) -> u128 {
        if self.total_span + other_size.total_span >= MAX_OUTCOME_COUNT_U128 {
            return u128::MAX;
        }
        let [own_limb_count, other_limb_count] = [self, other_size].map(|distribution_size| {
            (distribution_size.total_span + 1)
                * count_limbs(self.weight_bit_count + other_size.weight_bit_count)
        });
        16 * own_limb_count.max(other_limb_count)
            * (own_limb_count.min(other_limb_count).isqrt() + 10)
    }

    pub fn is_packing_cheaper(&self, other_size: &Self) -> bool {
        self.estimate_packed_convolution_cost(other_size) < self.estimate_pairwise_cost(other_size)
    }
}
