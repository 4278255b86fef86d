//! Plays one game with the policy, and records a rollout of each round beside the game's result.

use turnseal::internals::training::{
    Keyword, OrderSearchStrategy, Orders, RolloutDice, Rules, SideColor, SideId, Skirmish, State,
    make_simulation_roll_fn, score_win_or_loss,
};

use crate::outcome_network::OutcomeTrainingGame;

/// One game in this many is against a passive side, and the rest are against the simple bot.
const GAMES_PER_PASSIVE_OPPONENT_GAME: u32 = 4;

/// Returns the policy's orders with up to five random variations, such as the search will score.
fn choose_exploratory_orders(
    rules: &Skirmish,
    state: &State,
    side: SideId,
    roll_die: &mut impl FnMut(u32) -> u32,
) -> Orders {
    let mut chosen_orders = rules.choose_baseline_orders(state, side, roll_die);
    let decision_points_to_vary = rules.list_decisions(state, side);
    for _ in 1..roll_die(6) {
        let mut pick_random_index =
            |item_count: usize| roll_die(item_count.max(1) as u32) as usize - 1;
        if let Some(decision_point) =
            decision_points_to_vary.get(pick_random_index(decision_points_to_vary.len()))
            && let candidate_variations =
                rules.list_candidate_orders(state, side, &chosen_orders, decision_point)
            && let Some(picked_variation) =
                candidate_variations.get(pick_random_index(candidate_variations.len()))
            && let Ok(legal_variation) = rules.check_orders(state, side, picked_variation)
        {
            chosen_orders = legal_variation;
        }
    }
    chosen_orders
}

pub fn play_outcome_training_game(rules: &Skirmish, game_index: u64) -> OutcomeTrainingGame {
    let mut roll_bot_die = make_simulation_roll_fn(0, game_index);
    let side = SideColor::ALL[roll_bot_die(2) as usize - 1];
    let [own_side_id, enemy_side_id] = [side, side.get_enemy()].map(SideColor::to_side_id);
    let is_enemy_passive = roll_bot_die(GAMES_PER_PASSIVE_OPPONENT_GAME) == 1;
    let make_round_dice = |dice_round_number: u32| {
        RolloutDice::new(game_index << 8 | u64::from(dice_round_number), 0)
    };
    let state = &mut rules.create_initial_state(&mut make_round_dice(0));
    let mut rollout_features_by_round = Vec::new();
    while state.ending.is_none() {
        let (battle_view, round_number) = (rules.make_view(state), state.round_number);
        let own_orders = choose_exploratory_orders(rules, state, own_side_id, &mut roll_bot_die);
        let enemy_orders = match is_enemy_passive {
            true => battle_view.build_stationary_orders(side.get_enemy()),
            false => rules.choose_simple_orders(state, enemy_side_id, &mut roll_bot_die),
        };
        // The rollout and the real round have the same dice, so that one predicts the other.
        rollout_features_by_round.push(battle_view.roll_out_round(
            side,
            [&own_orders, &enemy_orders],
            &mut make_round_dice(round_number),
        ));
        rules.play_turn(
            state,
            &[(own_side_id, own_orders), (enemy_side_id, enemy_orders)],
            &mut make_round_dice(round_number),
        );
    }
    OutcomeTrainingGame {
        rollout_features_by_round,
        has_won: score_win_or_loss(rules, state, own_side_id) > 0,
    }
}
