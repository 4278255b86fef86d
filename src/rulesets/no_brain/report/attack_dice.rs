//! The dice of an attack in a combat log, and the notes that explain how to read them.

use super::house_rules::format_die_count_and_thresholds;
use crate::format::RolledDie;
use crate::rules::format_die_faces;
use crate::rulesets::no_brain::model::{
    COVER_PENALTY, Figure, FigureGroup, HUSCARL_ROLL_BONUS, ScenarioConfig, TroopProfile,
};

/// Whether the scenario gives `figure_kind` other dice than the author's rules do.
pub fn has_custom_attack_dice(scenario_config: &ScenarioConfig, figure_kind: Figure) -> bool {
    scenario_config.troop_types.get_profile(figure_kind).attack_dice_profile
        != TroopProfile::new_built_in(figure_kind, &scenario_config.options).attack_dice_profile
}

/// Formats the `rolled_dice` of `attacking_figure_group` as "3 5 4+1", with a huscarl's bonus, or as "3 5, slinger 6 2".
pub fn format_rolled_attack_dice(
    scenario_config: &ScenarioConfig,
    attacking_figure_group: FigureGroup,
    mut rolled_dice: &[RolledDie],
) -> String {
    let (mut faces_text, mut follows_custom_dice) = (String::new(), false);
    for figure_kind in Figure::ATTACK_ROLL_ORDER
        .into_iter()
        .filter(|&figure_kind| attacking_figure_group[figure_kind] > 0)
    {
        let kind_die_count = scenario_config
            .troop_types
            .count_attack_dice(attacking_figure_group.filter_by_kind(figure_kind));
        let current_kind_rolled_dice =
            rolled_dice.split_off(..kind_die_count as usize).unwrap_or_default();
        let is_custom_dice_kind = has_custom_attack_dice(scenario_config, figure_kind);
        if !faces_text.is_empty() {
            faces_text += if is_custom_dice_kind || follows_custom_dice { ", " } else { " " };
        }
        faces_text += &if is_custom_dice_kind {
            format!(
                "{} {}",
                scenario_config.get_type_names().get_name(figure_kind),
                format_die_faces(current_kind_rolled_dice)
            )
        } else if figure_kind == Figure::Huscarl {
            let rolled_faces_with_bonus = current_kind_rolled_dice
                .iter()
                .map(|rolled_die| format!("{}+{HUSCARL_ROLL_BONUS}", rolled_die.rolled_face));
            rolled_faces_with_bonus.collect::<Vec<_>>().join(" ")
        } else {
            format_die_faces(current_kind_rolled_dice)
        };
        follows_custom_dice = is_custom_dice_kind;
    }
    faces_text
}

/// Returns a sentence for each exception to the usual dice among a turn's attacks by `rolling_figures`.
pub fn describe_attack_dice_exceptions(
    scenario_config: &ScenarioConfig,
    rolling_figures: FigureGroup,
    has_target_in_cover: bool,
) -> Vec<String> {
    let type_sentences = rolling_figures.iter_kind_counts().filter_map(|(figure_kind, _)| {
        if has_custom_attack_dice(scenario_config, figure_kind) {
            Some(format!(
                "Each {}: {}.",
                scenario_config.get_type_names().get_name(figure_kind),
                format_die_count_and_thresholds(
                    scenario_config.troop_types.get_profile(figure_kind).attack_dice_profile
                )
            ))
        } else {
            (figure_kind == Figure::Huscarl)
                .then(|| format!("A huscarl's die is shown with its +{HUSCARL_ROLL_BONUS}."))
        }
    });
    let cover_sentence = has_target_in_cover
        .then(|| format!("Against cover, subtract {COVER_PENALTY} from each die shown."));
    type_sentences.chain(cover_sentence).collect()
}
