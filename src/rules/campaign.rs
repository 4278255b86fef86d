//! Shared code for importing an army from one battle into the next.

use serde::{Deserialize, Serialize};

use super::error::RulesError;
use super::identifier::Identifier;
use super::roll_context::{DiscardingContext, RollContext, RollSideAndPurpose};
use super::side_color::{SideColor, SideDisplayNames};
use super::side_id::SideId;
use super::traits::Rules;
use crate::format::RawJson;
use crate::input::DomainError;

/// An army to import into a battle.
#[derive(Clone, Copy)]
pub struct IncomingArmy<'a> {
    pub side: SideId,
    /// The output of [`Campaign::export_army`].
    pub army_json: &'a RawJson,
    /// How many of the scenario's own pieces for that side join it.
    pub reinforcement_count: u32,
}

/// Returns a context in which every recovery roll fails.
pub fn create_all_ones_roll_context() -> DiscardingContext<impl FnMut(u32) -> u32> {
    DiscardingContext(|_| 1)
}

/// Validates the set-ups with the fewest and the most pieces, which bound all the others.
pub fn check_min_and_max_army_setups(rules: &impl Rules) -> Result<(), DomainError> {
    rules.check_state(&rules.create_initial_state(&mut create_all_ones_roll_context()))?;
    rules.check_state(
        &rules.create_initial_state(&mut DiscardingContext(|die_face_count: u32| {
            die_face_count.min(6)
        })),
    )
}

/// Exports and imports armies. The defaults are for a rule set that has none.
pub trait Campaign: Rules {
    /// Returns the army of `_side` after a battle, or `None` if it has no survivors.
    fn export_army(
        &self,
        _initial_state: &Self::State,
        _final_state: &Self::State,
        _side: SideId,
    ) -> Option<RawJson> {
        None
    }

    /// Returns how many of the scenario's pieces could reinforce an army of `_side`.
    fn count_available_reinforcements(&self, _side: SideId) -> u32 {
        0
    }

    /// Adds the armies to the set-up, with any of their types that the scenario lacks.
    ///
    /// # Errors
    /// If they cannot fight in this scenario, whatever the dice.
    fn add_armies(&mut self, _incoming_armies: &[IncomingArmy]) -> Result<(), DomainError> {
        Err(RulesError::ArmyImportUnsupported.into())
    }

    /// Describes the army that was imported for `_side`.
    fn describe_army(&self, _side: SideId) -> Vec<String> {
        Vec::new()
    }
}

/// A campaign set-up event. `piece_name` is a piece's name, or the type of unnamed pieces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum ArmyRosterEvent {
    /// Each loss rolled a die, and `recovered_count` of them reached `min_recovery_roll`.
    Recovery {
        side: SideColor,
        #[serde(rename = "who")]
        piece_name: Identifier,
        #[serde(rename = "needs")]
        min_recovery_roll: u32,
        #[serde(rename = "back")]
        recovered_count: u32,
    },
    /// The army is at its size limit, so `rejected_count` reinforcements do not join.
    #[serde(rename = "turned-away")]
    ReinforcementRejected {
        side: SideColor,
        #[serde(rename = "who")]
        piece_name: Identifier,
        #[serde(rename = "count")]
        rejected_count: u32,
    },
    /// `piece_name` replaces the army's lost leader.
    #[serde(rename = "succession")]
    LeaderSuccession {
        side: SideColor,
        #[serde(rename = "who")]
        piece_name: Identifier,
    },
}

impl ArmyRosterEvent {
    /// Rolls for `loss_count` losses, and returns how many recover.
    pub fn roll_recovery<Event: From<Self>>(
        side: SideColor,
        piece_name: Identifier,
        loss_count: u32,
        min_recovery_roll: u32,
        roll_context: &mut impl RollContext<Event>,
    ) -> u32 {
        let [recovered_count] = roll_context.roll_and_count_passes(
            loss_count,
            [min_recovery_roll],
            RollSideAndPurpose(Some(side.to_side_id()), "recovery"),
        );
        roll_context.emit_event(
            Self::Recovery { side, piece_name, min_recovery_roll, recovered_count }.into(),
        );
        recovered_count
    }

    /// Returns the action and result for a combat log. `success_text` is for a single recovery.
    pub fn describe_action_and_result(
        self,
        die_count: usize,
        success_text: &str,
        side_names: &SideDisplayNames,
    ) -> (String, String) {
        match self {
            Self::Recovery { side, piece_name, min_recovery_roll, recovered_count } => (
                format!("Recovery of {}'s {piece_name}, on {min_recovery_roll}+", side_names[side]),
                match (die_count, recovered_count) {
                    (1, 0) => "lost for good".into(),
                    (1, _) => success_text.into(),
                    _ => format!("{recovered_count} of {die_count} back in the ranks"),
                },
            ),
            Self::ReinforcementRejected { side, piece_name, rejected_count } => {
                let rejected_pieces_text = if rejected_count == 1 {
                    piece_name.to_string()
                } else {
                    format!("{rejected_count} {piece_name}")
                };
                (
                    format!("{}'s army is full", side_names[side]),
                    format!("{rejected_pieces_text} cannot join it"),
                )
            }
            Self::LeaderSuccession { side, piece_name } => (
                format!("{} needs a leader", side_names[side]),
                format!("{piece_name} takes command"),
            ),
        }
    }
}

/// Returns the lines that describe any imported army in an opening post.
pub fn format_imported_army_lines(
    survivors_text: &str,
    losses_text: &str,
    min_recovery_roll: u32,
    reinforcements_text: &str,
) -> Vec<String> {
    let format_labelled_pieces_line = |line_label: &str, pieces_text: &str| {
        format!("{line_label}: {}.", if pieces_text.is_empty() { "none" } else { pieces_text })
    };
    let recovery_threshold_note = if losses_text.is_empty() {
        String::new()
    } else {
        format!(", which each return on {min_recovery_roll}+")
    };
    vec![
        format_labelled_pieces_line("Survivors", survivors_text),
        format_labelled_pieces_line(&format!("Losses{recovery_threshold_note}"), losses_text),
        format_labelled_pieces_line("Reinforcements", reinforcements_text),
    ]
}
