//! The traits that every rule set implements, and the code that rule sets share. Callers of a rule
//! set see only an [`Engine`].

mod bot;
mod campaign;
mod dealer;
mod definition_map;
mod definitions;
mod engine;
mod engine_adapter;
mod error;
mod error_messages;
pub mod geometry;
mod hidden_information;
mod identifier;
mod labels;
mod named_armies;
mod names;
mod options;
mod order_keywords;
pub mod phrases;
mod piece_entry;
mod roll_context;
mod roll_sample;
mod rollout_dice;
pub mod roster;
pub mod schema;
pub mod search;
mod setting;
mod side_color;
mod side_id;
mod simulation;
mod state_view;
mod traits;
mod yaml_output;

pub use self::bot::{Bot, make_simulation_roll_fn};
pub use self::campaign::{
    ArmyRosterEvent, Campaign, IncomingArmy, create_all_ones_roll_context,
    format_imported_army_lines,
};
pub use self::dealer::{
    DealInterrupted, Dealer, PositionRestartCause, RequiredClaim, SlotKnowledge, SlotValue,
    SlotValues, select_claimed_slots,
};
pub use self::definition_map::DefinitionMap;
pub use self::definitions::{
    NO_SAVE_THRESHOLD, format_save_threshold, read_definition_overrides, read_definition_reference,
    read_save_threshold,
};
pub use self::engine::{Engine, Position, TurnDiceAndEvents};
pub use self::engine_adapter::EngineAdapter;
pub use self::error::{RulesError, check_length_in_range, check_number_in_range};
pub use self::geometry::{
    Bounds, Facing, INCH, InchesDisplay, Length, MAX_FEATURE_COUNT, PathPoints, PathQuery, Point,
    Shape, TerrainProperties, list_points_around_entry, read_length, read_point,
    round_up_to_tenth_inch, take_length, take_point, take_point_or_reject_number,
};
pub use self::hidden_information::HiddenInformation;
pub use self::identifier::Identifier;
pub use self::labels::{ScenarioNotesAndSideNames, with_display_name_if_capitalized};
pub use self::named_armies::{CarriedArmy, RosterCampaign};
pub use self::names::{
    MatchedPiece, NameResolver, NameSpecificity, NamedPiece, RelativeOwner,
    create_multiple_matches_diagnostic, keep_most_specific_orders, list_singular_and_plural_forms,
};
pub(crate) use self::options::options;
pub use self::options::{
    BooleanOptionDomain, IntegerOptionDomain, OptionDomain, make_keyword_domain,
};
pub use self::order_keywords::{
    ADVANCE_VERBS, ALL_PIECES_KEYWORDS, ATTACK_VERBS, BACKWARD_MOVE_KEYWORDS, CHARGE_VERBS,
    FORWARD_MOVE_KEYWORDS, MOVE_VERBS, NEAREST_KEYWORDS, OrderKeywords, RETREAT_VERBS, SHOOT_VERBS,
    TARGET_PREPOSITIONS, skip_negated_verb, skip_stay_phrase,
};
pub use self::phrases::{
    filter_phrases_by_condition, format_die_faces, format_position, format_side_losses_line,
    format_terrain_features_line,
};
pub use self::piece_entry::ScenarioPieceEntry;
pub use self::roll_context::{LoggedEvent, RollContext, RollSideAndPurpose};
pub use self::roll_sample::{RollDiceSlice, RollMetric, RollSample};
pub use self::rollout_dice::RolloutDice;
pub use self::roster::{PieceOrigin, PreBattleRoster, RosterEntry, merge_definitions};
pub use self::schema::{
    build_array_schema, build_boolean_properties, build_boolean_schema, build_enum_schema,
    build_inches_schema, build_integer_schema, build_mapping_schema, build_name_map_schema,
    build_point_schema, build_string_schema, merge_json_objects,
};
pub use self::search::{
    OrderSearchStrategy, play_rollout_with_planner, play_simple_bot_rollout, score_win_or_loss,
};
pub use self::setting::check_scenario_keys_unchanged;
pub use self::side_color::{BySide, SideColor, SideDisplayNames};
pub use self::side_id::SideId;
pub use self::simulation::{MAX_SIMULATED_TURN_COUNT, SimulationConfig, SimulationTotals};
pub use self::state_view::StateView;
pub use self::traits::{
    BuiltInScenario, OptionInfo, OrdersDisplayStage, PieceCounts, RuleSetInfo, Rules, RulesReport,
    RulesSyntax, Verdict,
};
pub use self::yaml_output::{append_yaml_section, write_options_yaml};

#[cfg(test)]
pub use self::{roll_context::DiscardingContext, simulation::play_bot_turns};
