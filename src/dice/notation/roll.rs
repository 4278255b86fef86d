//! Rolls an expression, and formats the result of each die.

use super::pool::{DicePool, RerollMode};
use super::term::{RankedTermGroup, Term};
use super::{Expression, MAX_DIE_CHAIN_LENGTH};

/// One roll of an expression.
pub struct RollResult {
    /// The value of the whole expression. A test of totals is 1 if it passes, and 0 if not.
    pub total: i64,
    /// For a test of totals, the two that were compared.
    pub compared_totals: Option<(i64, i64)>,
    chains_by_pool: Vec<Vec<DieChain>>,
}

/// One die, with its rerolls and extra dice.
struct DieChain {
    throws: Vec<SingleDieThrow>,
    is_dropped: bool,
}

#[derive(Default)]
struct SingleDieThrow {
    /// Absent if only one face was left to choose from.
    face_number: Option<u32>,
    /// The face's value. Once the die's rerolls and explosion are decided, it is clamped.
    face_value: i64,
    is_rerolled: bool,
    has_exploded: bool,
    /// 1 if it was counted as a success, -1 as a failure, and otherwise 0.
    success_count_delta: i64,
}

type DieRollFn<'a> = &'a mut dyn FnMut(u32) -> u32;

impl Expression {
    /// Rolls from left to right, finishing each die's rerolls and extra dice before the next die.
    /// `roll_die` returns a face from 1 to the side count that it is passed.
    pub fn roll(&self, mut roll_die: impl FnMut(u32) -> u32) -> RollResult {
        let mut roll_result =
            RollResult { total: 0, compared_totals: None, chains_by_pool: Vec::new() };
        roll_result.total = roll_result.roll_term(&self.root_term, &mut |side_count| {
            roll_die(side_count).clamp(1, side_count)
        });
        roll_result.compared_totals = roll_result
            .compared_totals
            .filter(|_| matches!(self.root_term, Term::TotalComparison(..)));
        roll_result
    }
}

impl RollResult {
    fn roll_term(&mut self, expression_term: &Term, roll_die: DieRollFn) -> i64 {
        match expression_term {
            Term::Number(constant_value) => *constant_value,
            Term::Pool(pool) => self.roll_pool(pool, roll_die),
            Term::Group(term_group) => self.roll_group(term_group, roll_die),
            Term::Negation(negated_term) => -self.roll_term(negated_term, roll_die),
            Term::BinaryOperation(left_term, operator, right_term) => operator.apply(
                self.roll_term(left_term, roll_die).into(),
                self.roll_term(right_term, roll_die).into(),
            ) as i64,
            Term::TotalComparison(left_term, comparison_operator, right_term) => {
                let (left_total, right_total) =
                    (self.roll_term(left_term, roll_die), self.roll_term(right_term, roll_die));
                self.compared_totals = Some((left_total, right_total));
                comparison_operator.is_satisfied(left_total, right_total).into()
            }
        }
    }

    fn roll_group(&mut self, term_group: &RankedTermGroup, roll_die: DieRollFn) -> i64 {
        let (mut member_totals, mut pool_index_ranges) = (Vec::new(), Vec::new());
        for member_term in &term_group.member_terms {
            let member_first_pool_index = self.chains_by_pool.len();
            member_totals.push(self.roll_term(member_term, roll_die));
            pool_index_ranges.push(member_first_pool_index..self.chains_by_pool.len());
        }
        let kept_member_indices = term_group.list_kept_indices(&member_totals);
        for (member_index, pool_index_range) in pool_index_ranges.into_iter().enumerate() {
            for die_chain in self.chains_by_pool[pool_index_range].iter_mut().flatten() {
                die_chain.is_dropped |= !kept_member_indices.contains(&member_index);
            }
        }
        kept_member_indices.into_iter().map(|member_index| member_totals[member_index]).sum()
    }

    fn roll_pool(&mut self, pool: &DicePool, roll_die: DieRollFn) -> i64 {
        let mut die_chains: Vec<_> =
            (0..pool.die_count).map(|_| DieChain::roll_chain(pool, roll_die)).collect();
        let mut ranked_chains: Vec<_> = die_chains.iter_mut().collect();
        ranked_chains.sort_by_cached_key(|die_chain| die_chain.sum_values());
        let kept_chains = ranked_chains
            .into_iter()
            .skip(pool.drop_lowest_count as usize)
            .take(pool.count_kept_dice() as usize);
        let pool_total = kept_chains.map(|die_chain| die_chain.mark_kept_and_score(pool)).sum();
        self.chains_by_pool.push(die_chains);
        pool_total
    }

    /// Formats every face in the order rolled, with the marks of [`RollResult::list_legend_entries`].
    pub fn format_faces(&self) -> String {
        let format_chains = |die_chains: &Vec<DieChain>| {
            die_chains.iter().map(DieChain::to_text).collect::<Vec<_>>()
        };
        self.chains_by_pool
            .iter()
            .map(|die_chains| format_chains(die_chains).join(" "))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Returns the meaning of each mark that the formatted faces of `roll_results` use.
    pub fn list_legend_entries(roll_results: &[Self]) -> Vec<String> {
        let iter_chains =
            || roll_results.iter().flat_map(|roll_result| &roll_result.chains_by_pool).flatten();
        let has_matching_throw = |throw_predicate: fn(&SingleDieThrow) -> bool| {
            iter_chains().flat_map(|die_chain| &die_chain.throws).any(throw_predicate)
        };
        let legend_candidates = [
            (has_matching_throw(|throw| throw.is_rerolled), "r was rerolled"),
            (has_matching_throw(|throw| throw.has_exploded), "! added the next die"),
            (iter_chains().any(|die_chain| die_chain.is_dropped), "( ) was dropped"),
            (has_matching_throw(|throw| throw.success_count_delta > 0), "* was counted"),
            (has_matching_throw(|throw| throw.success_count_delta < 0), "f cancelled a success"),
            (
                has_matching_throw(SingleDieThrow::value_differs_from_face),
                "= gives what a face is worth",
            ),
        ];
        legend_candidates
            .into_iter()
            .filter(|(is_used, _)| *is_used)
            .map(|(_, legend_entry)| legend_entry.into())
            .collect()
    }
}

impl DieChain {
    /// Rolls one die and its extra dice. The result is marked as dropped until it is kept.
    fn roll_chain(pool: &DicePool, roll_die: DieRollFn) -> Self {
        let mut chain_throws = Vec::new();
        for chain_length in 1..=MAX_DIE_CHAIN_LENGTH {
            let mut throw = SingleDieThrow::roll_with_rerolls(pool, roll_die, &mut chain_throws);
            let has_exploded = chain_length < MAX_DIE_CHAIN_LENGTH
                && pool.exploding_values.contains(throw.face_value);
            throw.has_exploded = has_exploded;
            throw.face_value = pool.clamp_value(throw.face_value);
            chain_throws.push(throw);
            if !has_exploded {
                break;
            }
        }
        Self { throws: chain_throws, is_dropped: true }
    }

    fn sum_values(&self) -> i64 {
        self.throws.iter().filter(|throw| !throw.is_rerolled).map(|throw| throw.face_value).sum()
    }

    /// Marks it as kept, and returns what it adds to the pool's total.
    fn mark_kept_and_score(&mut self, pool: &DicePool) -> i64 {
        self.is_dropped = false;
        if pool.is_tested_per_throw() {
            for throw in self.throws.iter_mut().filter(|throw| !throw.is_rerolled) {
                throw.success_count_delta = pool.score_value(throw.face_value);
            }
            return self.throws.iter().map(|throw| throw.success_count_delta).sum();
        }
        let chain_score = pool.score_value(self.sum_values());
        if let Some(last_throw) = self.throws.last_mut().filter(|_| pool.success_test.is_some()) {
            last_throw.success_count_delta = chain_score;
        }
        chain_score
    }

    fn to_text(&self) -> String {
        let throws_text =
            self.throws.iter().map(SingleDieThrow::to_text).collect::<Vec<_>>().join(" ");
        if self.is_dropped { format!("({throws_text})") } else { throws_text }
    }
}

impl SingleDieThrow {
    /// Returns the final throw after any rerolls. The rerolled throws are appended to `chain_throws`.
    fn roll_with_rerolls(
        pool: &DicePool,
        roll_die: DieRollFn,
        chain_throws: &mut Vec<Self>,
    ) -> Self {
        for attempt_number in 1..MAX_DIE_CHAIN_LENGTH {
            let face_number = roll_die(pool.side_count);
            let throw = Self {
                face_number: Some(face_number),
                face_value: pool.get_face_value(face_number),
                ..Self::default()
            };
            if !pool.rerolled_values.contains(throw.face_value)
                || (pool.reroll_mode == RerollMode::Once && attempt_number > 1)
            {
                return throw;
            }
            chain_throws.push(Self { is_rerolled: true, ..throw });
        }
        // A die of only the final values ends the roll, with the same odds as unlimited rerolls.
        let non_rerolled_face_values = pool.get_values_after_rerolls();
        let substitute_die_face_number = (non_rerolled_face_values.len() > 1)
            .then(|| roll_die(non_rerolled_face_values.len() as u32));
        Self {
            face_number: substitute_die_face_number,
            face_value: non_rerolled_face_values
                .nth(i64::from(substitute_die_face_number.unwrap_or(1)) - 1),
            ..Self::default()
        }
    }

    fn value_differs_from_face(&self) -> bool {
        self.face_number.map(i64::from) != Some(self.face_value)
    }

    fn to_text(&self) -> String {
        let mut throw_text =
            self.face_number.map(|face_number| face_number.to_string()).unwrap_or_default();
        if self.value_differs_from_face() {
            throw_text += &format!("={}", self.face_value);
        }
        let suffix_candidates = [
            (self.is_rerolled, 'r'),
            (self.success_count_delta < 0, 'f'),
            (self.has_exploded, '!'),
            (self.success_count_delta > 0, '*'),
        ];
        throw_text.extend(suffix_candidates.into_iter().filter_map(
            |(is_applicable, suffix_character)| is_applicable.then_some(suffix_character),
        ));
        throw_text
    }
}
