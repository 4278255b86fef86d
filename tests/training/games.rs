//! Plays one training game, and records what the learner needs from each round.

use turnseal::internals::training::{
    Event, Identifier, Keyword, RollContext, RollSideAndPurpose, Rules, SideColor, Skirmish, State,
    make_simulation_roll_fn, score_win_or_loss,
};

use crate::policy::{Policy, WeightMatrix, add_scaled_features, make_zero_matrix};

/// The cost of an activation with no action, as a probability of winning.
const IDLE_ACTIVATION_PENALTY: f32 = 0.004;
const VALUE_MODEL_ROLL_PURPOSES: [&str; 6] =
    ["melee", "shooting", "save", "wound", "bravery", "actions"];
pub const ROLL_DEVIATION_FEATURE_COUNT: usize = 2 * VALUE_MODEL_ROLL_PURPOSES.len();

#[derive(Clone, Copy)]
pub enum Opponent {
    Simple,
    Passive,
    SelfPlay,
}

impl Opponent {
    pub const COUNT: usize = Self::SelfPlay as usize + 1;
}

pub struct RoundSample {
    pub state_features: Vec<f32>,
    pub roll_deviations: [f32; ROLL_DEVIATION_FEATURE_COUNT],
    /// The gradient of the log-probability of this round's choices.
    pub log_probability_gradient: WeightMatrix,
}

pub struct TrainingGameRecord {
    pub opponent_kind: Opponent,
    pub has_won: bool,
    pub round_samples: Vec<RoundSample>,
    /// The gradient of the entropy bonus and of the idle penalty, which do not depend on the result.
    pub shaping_gradient: WeightMatrix,
}

/// A roll context that records one round's activations, and how far each side rolled from the mean.
struct RecordingRollContext<Dice> {
    die_roller: Dice,
    side: SideColor,
    action_counts_by_figure: Vec<(Identifier, u8)>,
    idle_figure_names: Vec<Identifier>,
    roll_deviations: [f32; ROLL_DEVIATION_FEATURE_COUNT],
}

impl<Dice> RecordingRollContext<Dice> {
    fn new(die_roller: Dice, side: SideColor) -> Self {
        Self {
            die_roller,
            side,
            action_counts_by_figure: Vec::new(),
            idle_figure_names: Vec::new(),
            roll_deviations: [0.0; _],
        }
    }
}

impl<Dice: FnMut(u32) -> u32> RollContext<Event> for RecordingRollContext<Dice> {
    fn roll_die(
        &mut self,
        side_count: u32,
        _: &[u32],
        RollSideAndPurpose(rolling_side, purpose_label): RollSideAndPurpose,
    ) -> u32 {
        let face = (self.die_roller)(side_count);
        if let Some(purpose_index) = VALUE_MODEL_ROLL_PURPOSES
            .iter()
            .position(|&value_model_purpose| value_model_purpose == purpose_label)
        {
            let is_own_roll = rolling_side == Some(self.side.to_side_id());
            self.roll_deviations[2 * purpose_index + usize::from(is_own_roll)] +=
                (face as f32 - 3.5) / 3.0;
        }
        face
    }

    fn emit_event(&mut self, event: Event) {
        match event {
            Event::FigureActivated { figure_name, action_count, .. } => {
                self.action_counts_by_figure.push((figure_name, action_count))
            }
            Event::FigureIdled { figure_name, .. } => self.idle_figure_names.push(figure_name),
            _ => {}
        }
    }
}

/// Returns the features from which the probability of winning is estimated.
fn extract_state_features(rules: &Skirmish, state: &State, side: SideColor) -> Vec<f32> {
    let (battle_view, round_number) = (rules.make_view(state), state.round_number);
    let mut state_features = vec![
        1.0,
        f32::from(round_number == 1),
        f32::from(round_number == 2),
        (round_number as f32 / 12.0).powi(3),
        state.figures.len() as f32 / 24.0,
    ];
    for side in [side, side.get_enemy()] {
        let mut weighted_status_counts = [0.0; 12];
        let side_figures =
            state.figures.iter().enumerate().filter(|(_, figure)| figure.side == side);
        let follower_weight = 3.0 / side_figures.clone().count() as f32;
        for (figure_id, figure) in side_figures {
            let is_figure_on_table = figure.is_on_table();
            let status_flags = [
                figure.has_fled,
                figure.is_lost(),
                is_figure_on_table && figure.is_fleeing,
                is_figure_on_table && figure.is_prone,
                is_figure_on_table && battle_view.is_engaged(figure_id),
            ];
            let wound_level = f32::from(figure.health as u8 * u8::from(is_figure_on_table));
            let (first_count_index, figure_weight) =
                if figure.is_leader { (6, 1.0) } else { (0, follower_weight) };
            let status_values = status_flags.map(f32::from).into_iter().chain([wound_level]);
            for (status_count, status_value) in
                weighted_status_counts[first_count_index..].iter_mut().zip(status_values)
            {
                *status_count += status_value * figure_weight;
            }
        }
        let steady_figures =
            state.iter_side_figures_on_table(side).filter(|(_, figure)| !figure.is_fleeing);
        let has_figure_with_rally_authority =
            steady_figures.clone().any(|(figure_id, _)| battle_view.has_rally_authority(figure_id));
        state_features.extend(weighted_status_counts);
        state_features.extend([
            f32::from(has_figure_with_rally_authority),
            2.0 / (1.0 + steady_figures.count() as f32),
            battle_view.estimate_side_shots_per_round(side) as f32 / 6.0,
        ]);
    }
    state_features
}

pub fn play_training_game(
    rules: &Skirmish,
    policy: &Policy,
    opponent: Opponent,
    game_index: u64,
) -> TrainingGameRecord {
    let side = SideColor::ALL[game_index as usize % 2];
    let [mut roll_bot_die, mut roll_die] =
        [0, 1].map(|stream_index| make_simulation_roll_fn(0, 2 * game_index + stream_index));
    let state =
        &mut rules.create_initial_state(&mut RecordingRollContext::new(&mut roll_die, side));
    let (mut round_samples, mut shaping_gradient) = (Vec::new(), make_zero_matrix());
    while state.ending.is_none() {
        let (battle_view, state_features) =
            (rules.make_view(state), extract_state_features(rules, state, side));
        let mut sample_orders = |ordering_side, entropy_gradient: &mut WeightMatrix| {
            let mut choice_gradients = Vec::new();
            let orders = battle_view.build_policy_orders(
                ordering_side,
                &mut |choice_condition, candidate_features| {
                    let random_fraction = roll_bot_die(1 << 24) as f32 / (1 << 24) as f32;
                    let (picked_index, gradient_terms) =
                        policy.sample_choice(candidate_features, random_fraction, entropy_gradient);
                    choice_gradients.push((choice_condition, gradient_terms));
                    picked_index
                },
            );
            (orders, choice_gradients)
        };
        let (own_orders, choice_gradients) = sample_orders(side, &mut shaping_gradient);
        let enemy_side = side.get_enemy();
        let enemy_orders = match opponent {
            Opponent::Simple => {
                rules.choose_simple_orders(state, enemy_side.to_side_id(), &mut roll_bot_die)
            }
            Opponent::Passive => battle_view.build_stationary_orders(enemy_side),
            Opponent::SelfPlay => sample_orders(enemy_side, &mut make_zero_matrix()).0,
        };
        let roll_context = &mut RecordingRollContext::new(&mut roll_die, side);
        rules.play_turn(
            state,
            &[(side.to_side_id(), own_orders), (enemy_side.to_side_id(), enemy_orders)],
            roll_context,
        );
        let mut round_policy_gradient = make_zero_matrix();
        for (choice_condition, gradient_terms) in choice_gradients {
            let figure_and_action_count = choice_condition
                .map(|(figure_id, action_count)| (state.figures[figure_id].name, action_count));
            if figure_and_action_count.is_some_and(|figure_and_action_count| {
                !roll_context.action_counts_by_figure.contains(&figure_and_action_count)
            }) {
                continue;
            }
            let was_figure_idle = figure_and_action_count.is_some_and(|(figure_name, _)| {
                roll_context.idle_figure_names.contains(&figure_name)
            });
            for (scale, features) in gradient_terms {
                add_scaled_features(&mut round_policy_gradient, &features, scale);
                if was_figure_idle {
                    add_scaled_features(
                        &mut shaping_gradient,
                        &features,
                        -IDLE_ACTIVATION_PENALTY * scale,
                    );
                }
            }
        }
        round_samples.push(RoundSample {
            state_features,
            roll_deviations: roll_context.roll_deviations,
            log_probability_gradient: round_policy_gradient,
        });
    }
    let has_won = score_win_or_loss(rules, state, side.to_side_id()) > 0;
    TrainingGameRecord { opponent_kind: opponent, has_won, round_samples, shaping_gradient }
}
