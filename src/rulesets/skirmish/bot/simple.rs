//! The simple bot. Shooters take the first dice, an unwounded knight sometimes issues a challenge,
//! and all other figures use the default behaviour.

use crate::rules::SideColor;
use crate::rulesets::skirmish::model::{
    ActivationQueueEntry, FigurePlanAssignment, Health, Intention, Orders, Pace, PlanBranch,
    TargetPreferences, View,
};

pub fn choose_simple_bot_orders(
    battle_view: View,
    side: SideColor,
    roll_die: &mut impl FnMut(u32) -> u32,
) -> Orders {
    let mut unactivated_figures: Vec<_> =
        battle_view.state.iter_unactivated_figures(side).collect();
    // Figures that can rally go first, so that the rallied flee no further. The fleeing go last.
    unactivated_figures.sort_by_cached_key(|&(figure_id, unactivated_figure)| {
        (
            battle_view.list_rally_targets(figure_id).is_empty(),
            unactivated_figure.is_fleeing,
            battle_view.get_figure_type(figure_id).missile_weapon_name.is_none(),
            !battle_view.is_engaged(figure_id),
        )
    });
    let may_issue_challenge = |figure_id| {
        battle_view.get_figure(figure_id).health == Health::Unwounded
            && battle_view
                .iter_enemies(figure_id)
                .any(|enemy_id| battle_view.may_challenge(figure_id, enemy_id))
    };
    let duel_challenger_figure = unactivated_figures
        .iter()
        .find(|&&(figure_id, _)| may_issue_challenge(figure_id))
        .filter(|_| roll_die(6) == 1);
    let challenger_intention_sequence = [
        Intention::Rally,
        Intention::Challenge(TargetPreferences::default()),
        Intention::Charge(TargetPreferences::default()),
    ];
    let challenger_plan_assignment =
        duel_challenger_figure.map(|&(figure_id, challenger_figure)| {
            let permitted_intention_sequence = challenger_intention_sequence
                .into_iter()
                .filter(|intention| {
                    *intention != Intention::Rally || battle_view.has_rally_authority(figure_id)
                })
                .collect();
            FigurePlanAssignment {
                figure_name: challenger_figure.name,
                plan: vec![PlanBranch {
                    min_action_count: 0,
                    intentions: permitted_intention_sequence,
                }],
                line_number: 0,
            }
        });
    let choose_queue_min_action_count = |figure_id| {
        if battle_view.rules.scenario_options.pace == Pace::Planned
            && battle_view
                .get_missile_weapon(figure_id)
                .is_some_and(|(_, missile_weapon)| !missile_weapon.shoots_once_per_activation)
        {
            2
        } else {
            0
        }
    };
    let queue_entries =
        unactivated_figures.iter().map(|&(figure_id, unactivated_figure)| ActivationQueueEntry {
            figure_name: unactivated_figure.name,
            min_action_count: choose_queue_min_action_count(figure_id),
            line_number: 0,
        });
    Orders {
        activation_queue: queue_entries.collect(),
        current_round_plans: challenger_plan_assignment.into_iter().collect(),
        ..Orders::default()
    }
}
