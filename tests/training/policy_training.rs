//! Improves the policy's weights. The policy plays against each [`Opponent`], sampling each choice
//! from a softmax over the scores. The weights move toward the choices whose outcomes were better
//! than predicted.

use rayon::prelude::*;
use turnseal::internals::training::{
    FACTOR_COUNT, FIXED_POINT_ONE, POLICY_WEIGHTS, ROLE_COUNT, Skirmish, WEIGHT_COLUMN_COUNT,
};

use crate::adam::AdamMoments;
use crate::games::{Opponent, play_training_game};
use crate::policy::{Policy, WeightMatrix, make_zero_matrix};
use crate::scenarios::pick_scenario;
use crate::value_model::ValueModel;

const GAMES_PER_BATCH: u64 = 400;
const OPPONENT_CYCLE: [Opponent; 7] = {
    use Opponent::*;
    [Simple, Passive, Simple, Passive, Simple, SelfPlay, Simple]
};
const LEARNING_RATE: f32 = 0.025;
const BATCHES_PER_PROGRESS_LINE: u64 = 50;

fn load_current_weights() -> WeightMatrix {
    let get_weight = |factor_index: usize, column_index: usize| {
        POLICY_WEIGHTS[column_index / ROLE_COUNT][factor_index].1[column_index % ROLE_COUNT] as f32
            / FIXED_POINT_ONE as f32
    };
    (0..FACTOR_COUNT)
        .map(|factor_index| {
            std::array::from_fn(|column_index| get_weight(factor_index, column_index))
        })
        .collect()
}

/// Returns the weights after `batch_count` more batches.
fn train_weights(scenario_rule_sets: &[Skirmish], batch_count: u64) -> WeightMatrix {
    let (mut weights, mut value_model) = (load_current_weights(), ValueModel::new());
    // Each factor also has a step that the roles share, so that a rare role learns from the others.
    let mut moments_shared_across_roles =
        vec![[AdamMoments::default(); WEIGHT_COLUMN_COUNT / ROLE_COUNT]; FACTOR_COUNT];
    let mut column_moments = vec![[AdamMoments::default(); WEIGHT_COLUMN_COUNT]; FACTOR_COUNT];
    let mut wins_and_games_by_opponent = [[0_u32; 2]; Opponent::COUNT];
    for batch_index in 0..batch_count {
        let remaining_fraction = 1.0 - batch_index as f32 / batch_count as f32;
        let policy =
            Policy { weights: &weights, entropy_coefficient: 0.001 * remaining_fraction.powi(2) };
        let play_game = |game_index: u64| {
            let side_swapped_pair_index = game_index as usize / 2;
            let training_scenario = pick_scenario(scenario_rule_sets, side_swapped_pair_index);
            play_training_game(
                training_scenario,
                &policy,
                OPPONENT_CYCLE[side_swapped_pair_index % OPPONENT_CYCLE.len()],
                game_index,
            )
        };
        let game_records: Vec<_> = (batch_index * GAMES_PER_BATCH
            ..(batch_index + 1) * GAMES_PER_BATCH)
            .into_par_iter()
            .map(play_game)
            .collect();
        let mut batch_gradient = make_zero_matrix();
        for game_record in &game_records {
            value_model.learn_from_game(game_record, &mut batch_gradient);
            let [win_count, game_count] =
                &mut wins_and_games_by_opponent[game_record.opponent_kind as usize];
            (*win_count, *game_count) =
                (*win_count + u32::from(game_record.has_won), *game_count + 1);
        }
        for (factor_index, column_gradients) in batch_gradient.iter().enumerate() {
            for (table_index, role_gradients) in column_gradients.chunks(ROLE_COUNT).enumerate() {
                let step_shared_across_roles = moments_shared_across_roles[factor_index]
                    [table_index]
                    .compute_adam_step(role_gradients.iter().sum(), batch_index);
                for (column_index, &role_gradient) in
                    (table_index * ROLE_COUNT..).zip(role_gradients)
                {
                    let role_specific_weight_step = column_moments[factor_index][column_index]
                        .compute_adam_step(role_gradient, batch_index);
                    weights[factor_index][column_index] += LEARNING_RATE
                        * remaining_fraction
                        * (step_shared_across_roles + role_specific_weight_step);
                }
            }
        }
        if (batch_index + 1).is_multiple_of(BATCHES_PER_PROGRESS_LINE) {
            let win_percents = std::mem::take(&mut wins_and_games_by_opponent)
                .map(|[win_count, game_count]| 100.0 * win_count as f32 / game_count as f32);
            eprintln!(
                "batch {}: % won against simple, passive and itself: {win_percents:.1?}",
                batch_index + 1
            );
        }
    }
    weights
}

/// Trains on `game_count` games, and prints the new rows of `strong/weights.rs`.
pub fn train_and_print_policy_weights(scenario_rule_sets: &[Skirmish], game_count: u64) {
    let weights = train_weights(scenario_rule_sets, game_count / GAMES_PER_BATCH);
    for (table_index, weight_table) in POLICY_WEIGHTS.iter().enumerate() {
        for ((policy_factor, _), column_weights) in weight_table.iter().zip(&weights) {
            let weights_per_role: Vec<_> = column_weights[table_index * ROLE_COUNT..][..ROLE_COUNT]
                .iter()
                .map(|weight| (weight * FIXED_POINT_ONE as f32).round() as i32)
                .collect();
            println!("    ({policy_factor:?}, {weights_per_role:?}),");
        }
        println!();
    }
}
