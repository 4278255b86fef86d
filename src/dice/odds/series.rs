//! Sums of many dice of a few kinds. A die is a polynomial with a power of x for each total, and the weights
//! as its coefficients. Adjacent faces mostly have equal weights, so the polynomial D of their
//! differences has few terms, however many sides there are.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::distribution::Distribution;

/// Returns the terms of D: each offset from the minimum where the weight changes, and by how much.
pub fn compute_weight_differences(die_distribution: &Distribution) -> Vec<(usize, BigInt)> {
    let mut weight_differences: Vec<(usize, BigInt)> = Vec::new();
    for (total, weight) in &die_distribution.0 {
        let (total_offset, signed_weight) =
            ((total - die_distribution.get_min_total()) as usize, BigInt::from(weight.clone()));
        let pending_decrease = weight_differences
            .pop_if(|last_difference| last_difference.0 == total_offset)
            .map(|last_difference| last_difference.1)
            .unwrap_or_default();
        weight_differences.extend(
            Some((total_offset, pending_decrease + &signed_weight))
                .filter(|weight_difference| !weight_difference.1.is_zero()),
        );
        weight_differences.push((total_offset + 1, -signed_weight));
    }
    weight_differences
}

/// Returns the `consecutive_weights` of consecutive totals after adding one die that has `weight_differences`.
pub fn convolve_die(
    consecutive_weights: &[BigUint],
    weight_differences: &[(usize, BigInt)],
) -> Vec<BigUint> {
    let die_total_span = weight_differences.last().map_or(0, |(total_offset, _)| total_offset - 1);
    let mut running_sum = BigUint::ZERO;
    // Increases are applied first, so that the running sum never drops below zero.
    let (weight_increases, weight_decreases): (Vec<_>, Vec<_>) =
        weight_differences.iter().partition(|weight_difference| weight_difference.1 > BigInt::ZERO);
    let compute_next_weight = |total_index: usize| {
        let get_running_sum_delta_term = |(total_offset, weight_difference): &&(usize, BigInt)| {
            Some(
                consecutive_weights.get(total_index.checked_sub(*total_offset)?)?
                    * weight_difference.magnitude(),
            )
        };
        weight_increases
            .iter()
            .filter_map(get_running_sum_delta_term)
            .for_each(|weight_increase| running_sum += weight_increase);
        weight_decreases
            .iter()
            .filter_map(get_running_sum_delta_term)
            .for_each(|weight_decrease| running_sum -= weight_decrease);
        running_sum.clone()
    };
    (0..consecutive_weights.len() + die_total_span).map(compute_next_weight).collect()
}

/// The non-zero coefficients, by exponent.
type CoefficientsByExponent = BTreeMap<usize, BigInt>;

/// Returns `addend_polynomial` plus the product of `multiplicand_polynomial` and the polynomial that has `factor_terms`.
fn add_polynomial_product(
    mut addend_polynomial: CoefficientsByExponent,
    multiplicand_polynomial: &CoefficientsByExponent,
    factor_terms: &[(usize, BigInt)],
) -> CoefficientsByExponent {
    for (multiplicand_exponent, multiplicand_coefficient) in multiplicand_polynomial {
        for (factor_exponent, factor_coefficient) in factor_terms {
            *addend_polynomial.entry(multiplicand_exponent + factor_exponent).or_default() +=
                multiplicand_coefficient * factor_coefficient;
        }
    }
    addend_polynomial.retain(|_, sum_coefficient| !sum_coefficient.is_zero());
    addend_polynomial
}

/// Returns the distribution of the sum of `die_distributions_with_counts`, each a die's
/// distribution and the number of such dice, in time linear in the number of totals.
///
/// With n dice of each kind and N in all, P is the product of each D^n, over (1 - x)^N. So x P' / P is
/// N x / (1 - x) plus each n x D' / D, which is a ratio R / Q of sparse polynomials. Equating the
/// coefficients of Q x P' and R P yields each of P's from a few earlier ones.
pub fn compute_sum_distribution(
    die_distributions_with_counts: &[(Distribution, u32)],
) -> Distribution {
    if let [(die_distribution, 1)] = die_distributions_with_counts {
        return die_distribution.clone();
    }
    let total_die_count: u32 =
        die_distributions_with_counts.iter().map(|(_, die_count)| die_count).sum();
    let mut log_derivative_numerator = CoefficientsByExponent::from([(1, total_die_count.into())]);
    let mut log_derivative_denominator =
        CoefficientsByExponent::from([(0, 1.into()), (1, (-1).into())]);
    let (mut min_total, mut total_span, mut min_total_weight) = (0, 0, BigUint::from(1u8));
    for (die_distribution, die_count) in die_distributions_with_counts {
        let weight_differences = compute_weight_differences(die_distribution);
        let scaled_derivative: Vec<_> = (weight_differences.iter())
            .map(|(exponent, coefficient)| (*exponent, coefficient * *exponent * *die_count))
            .collect();
        log_derivative_numerator = add_polynomial_product(
            CoefficientsByExponent::new(),
            &log_derivative_numerator,
            &weight_differences,
        );
        log_derivative_numerator = add_polynomial_product(
            log_derivative_numerator,
            &log_derivative_denominator,
            &scaled_derivative,
        );
        log_derivative_denominator = add_polynomial_product(
            CoefficientsByExponent::new(),
            &log_derivative_denominator,
            &weight_differences,
        );
        min_total += die_distribution.get_min_total() * i64::from(*die_count);
        total_span += die_distribution.get_total_span() * *die_count as usize;
        min_total_weight *= die_distribution.0[0].1.pow(*die_count);
    }
    // For each lag, p[total_index - lag] is multiplied by `intercept` - total_index * `slope`.
    let mut factors_by_lag: BTreeMap<_, _> = log_derivative_numerator
        .into_iter()
        .map(|(recurrence_lag, factor_intercept)| {
            (recurrence_lag, (factor_intercept, BigInt::ZERO))
        })
        .collect();
    for (&recurrence_lag, denominator_coefficient) in &log_derivative_denominator {
        let (factor_intercept, factor_slope) = factors_by_lag.entry(recurrence_lag).or_default();
        *factor_intercept += denominator_coefficient * recurrence_lag;
        *factor_slope += denominator_coefficient;
    }
    let mut consecutive_weights = vec![BigInt::from(min_total_weight)];
    for total_index in 1..=total_span {
        let recurrence_sum: BigInt = (factors_by_lag.range(1..=total_index))
            .map(|(recurrence_lag, (factor_intercept, factor_slope))| {
                (factor_intercept - factor_slope * total_index)
                    * &consecutive_weights[total_index - recurrence_lag]
            })
            .sum();
        consecutive_weights.push(recurrence_sum / (&log_derivative_denominator[&0] * total_index));
    }
    (min_total..)
        .zip(consecutive_weights.into_iter().map(|signed_weight| signed_weight.into_parts().1))
        .collect()
}
