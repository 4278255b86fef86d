//! Descriptions of a scenario's troop types, terrain and move limit.

use crate::document::{format_count, format_list};
use crate::input::Keyword;
use crate::rules::format_terrain_features_line;
use crate::rulesets::no_brain::model::{
    AttackDiceProfile, COVER_PENALTY, DEFAULT_MOVES_PER_TURN, Figure, HitPriorityList,
    ScenarioConfig, StandingOrders, TerrainKind, TypeNames, UNREACHABLE_ROLL,
};

/// Returns the opening post's sentences. `has_default_armies` adds the count of each type.
pub fn describe_house_rules(
    scenario_config: &ScenarioConfig,
    has_default_armies: bool,
) -> Vec<String> {
    let move_limit_sentence = (scenario_config.options.moves_per_turn != DEFAULT_MOVES_PER_TURN)
        .then(|| format!("{} each turn.", describe_moves_per_turn(scenario_config)));
    let type_sentences = list_scenario_defined_kinds(scenario_config).map(|figure_kind| {
        let count_per_army_sentence =
            if has_default_armies && ![Figure::Chief, Figure::Melee].contains(&figure_kind) {
                format!(
                    " Each army has {}.",
                    scenario_config.troop_types.get_non_melee_counts_per_army()[figure_kind]
                )
            } else {
                String::new()
            };
        format!(
            "Type {}.{count_per_army_sentence}",
            describe_troop_type(scenario_config, figure_kind)
        )
    });
    let terrain_kind_descriptions = TerrainKind::ALL.iter().filter_map(|&terrain_kind| {
        let terrain_squares = scenario_config.terrain.get_squares_of_kind(terrain_kind);
        let square_list_text = format_list(terrain_squares.iter().map(|square| square.to_string()));
        terrain_squares.is_non_empty().then(|| match terrain_kind {
            TerrainKind::Blocked => {
                format!("{square_list_text} blocked (no entry; a retreat there kills; shots pass)")
            }
            TerrainKind::Cover => {
                format!("cover on {square_list_text} (-{COVER_PENALTY} to each die against it)")
            }
        })
    });
    let terrain_sentence = format_terrain_features_line(terrain_kind_descriptions);
    move_limit_sentence.into_iter().chain(type_sentences).chain(terrain_sentence).collect()
}

pub fn describe_moves_per_turn(scenario_config: &ScenarioConfig) -> String {
    match scenario_config.options.moves_per_turn {
        1 => "One square moves".into(),
        DEFAULT_MOVES_PER_TURN => "Up to four squares move".into(),
        move_limit => format!("Up to {move_limit} squares move"),
    }
}

/// Lists the kinds that the scenario's `types` adds or changes.
pub fn list_scenario_defined_kinds(
    scenario_config: &ScenarioConfig,
) -> impl Iterator<Item = Figure> {
    let all_figure_kinds = scenario_config.get_type_names().get_kinds().iter().copied();
    all_figure_kinds
        .filter(|&figure_kind| scenario_config.troop_types.is_defined_by_scenario(figure_kind))
}

/// Formats as "slinger (S): move 1, range 3, 1 die, 6 kills, 5 drives back".
pub fn describe_troop_type(scenario_config: &ScenarioConfig, figure_kind: Figure) -> String {
    let (type_names, troop_profile) =
        (scenario_config.get_type_names(), scenario_config.troop_types.get_profile(figure_kind));
    format!(
        "{} ({}): move {}, range {}, {}",
        type_names.get_name(figure_kind),
        type_names.get_symbol(figure_kind),
        troop_profile.move_distance,
        troop_profile.attack_range,
        format_die_count_and_thresholds(troop_profile.attack_dice_profile)
    )
}

/// Formats as "2 dice, 5 or 6 kills, 4 drives back".
pub fn format_die_count_and_thresholds(attack_dice_profile: AttackDiceProfile) -> String {
    let describe_faces =
        |range_start_face: u32, exclusive_end_face: u32, verb: &str| match exclusive_end_face
            - range_start_face
        {
            0 => format!("never {verb}"),
            1 => format!("{range_start_face} {verb}"),
            2 => format!("{range_start_face} or {} {verb}", range_start_face + 1),
            _ => format!("{range_start_face} to {} {verb}", exclusive_end_face - 1),
        };
    let [min_hit_roll, min_kill_roll] = attack_dice_profile.get_hit_thresholds(0);
    format!(
        "{}, {}, {}",
        format_count(attack_dice_profile.die_count, "die", "dice"),
        describe_faces(min_kill_roll, UNREACHABLE_ROLL, "kills"),
        describe_faces(min_hit_roll, min_kill_roll, "drives back")
    )
}

pub fn format_standing_orders(standing_orders: &StandingOrders, type_names: &TypeNames) -> String {
    let join_kind_names = |kind_priority: HitPriorityList| {
        kind_priority
            .as_slice()
            .iter()
            .map(|&figure_kind| type_names.get_name(figure_kind).as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let chief_retreat_note = if standing_orders.retreats_chief_if_safe {
        ", but the chief first if it is safe"
    } else {
        ""
    };
    format!(
        "lose {}; retreat {}{chief_retreat_note}",
        join_kind_names(standing_orders.loss_priority),
        join_kind_names(standing_orders.figure_retreat_priority)
    )
}
