//! Imports armies from a finished game into a new one.

use crate::format::{ImportedArmy, SeatName};
use crate::game::{ArmyExportError, Error, Game, export_army, find_side_id, import_armies_if_any};
use crate::rules::Engine;

/// A request to import an army into a new game.
pub struct ArmyImport<'a> {
    /// The army's side in the new game.
    pub side: SeatName,
    /// The game that the army comes from. It must have passed its audit.
    pub source_game: &'a Game,
    /// The army's side in `source_game`.
    pub source_side: SeatName,
    /// How many of the new scenario's own pieces join the army.
    pub reinforcements: Reinforcements,
}

/// How much of the scenario's own force for a side joins its imported army.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reinforcements {
    /// Every piece that the scenario gives the side.
    All,
    /// Rounded up.
    Quarter,
    /// This many pieces, or all of them if there are fewer.
    UpTo(u32),
}

impl ArmyImport<'_> {
    /// Exports the army, in the form stored in the header of a game that uses `rules`.
    pub(crate) fn to_imported_army(
        &self,
        rules: &dyn Engine,
        is_new_game_practice: bool,
    ) -> Result<ImportedArmy, Error> {
        let side_id = find_side_id(rules.sides(), &self.side)?;
        let export_result = export_army(
            self.source_game,
            &self.source_side,
            rules.get_info().name,
            is_new_game_practice,
        );
        let (army_origin, army_json) = export_result
            .map_err(|export_error| create_export_error(self.source_game, export_error))?;
        let reinforcement_count = match self.reinforcements {
            Reinforcements::All => rules.count_reserves(side_id),
            Reinforcements::Quarter => rules.count_reserves(side_id).div_ceil(4),
            Reinforcements::UpTo(max_count) => rules.count_reserves(side_id).min(max_count),
        };
        Ok(ImportedArmy {
            army_json,
            origin: army_origin,
            reinforcement_count,
            side: self.side.clone(),
        })
    }

    /// Whether the source game imported this army from the source game and side of `older_import`.
    pub(crate) fn was_imported_from(&self, older_import: &Self) -> bool {
        let mut imported_armies = self
            .source_game
            .header()
            .imported_armies
            .iter()
            .filter(|imported_army| imported_army.side == self.source_side);
        imported_armies.any(|imported_army| {
            imported_army.origin.game_id == older_import.source_game.log.game_id()
                && imported_army.origin.source_side == older_import.source_side
        })
    }

    /// Returns the new side and the army's player at the end of the source game.
    pub(crate) fn get_new_side_and_player(&self) -> Option<(SeatName, String)> {
        let source_seat = self
            .source_game
            .open_turn
            .seats()
            .iter()
            .find(|seat_details| seat_details.name == self.source_side)?;
        Some((self.side.clone(), source_seat.player.clone()?))
    }
}

/// Returns the scenario of `game` as YAML, without any imported armies.
///
/// # Errors
/// If `game` uses rules that this release does not have.
pub fn format_scenario_without_armies(game: &Game) -> Result<String, Error> {
    let rule_set = game
        .get_exact_revision_rules()
        .and_then(|rules| crate::rulesets::find_rule_set(rules.get_info().name).ok());
    let rules_without_armies = rule_set.and_then(|rule_set| {
        rule_set
            .load_stored_scenario_engine(&game.header().scenario, game.header().rules_revision)
            .ok()
    });
    rules_without_armies
        .map(|rules| rules.write_scenario())
        .ok_or_else(|| create_export_error(game, ArmyExportError::RulesUnavailable))
}

fn create_export_error(game: &Game, export_error: ArmyExportError) -> Error {
    Error::ArmyExport { file_name: game.file_name.clone(), cause: export_error }
}

/// Returns the scenario of `base_rules_engine`, with the revision and any imported armies of `game`.
///
/// # Errors
/// If the armies are invalid in that scenario.
pub fn apply_game_revision_and_armies(
    game: &Game,
    base_rules_engine: &dyn Engine,
) -> Result<Box<dyn Engine>, Error> {
    let header = game.header();
    let rule_set = crate::rulesets::find_rule_set(&header.rule_set_name)
        .map_err(|_| create_export_error(game, ArmyExportError::RulesUnavailable))?;
    let rules = rule_set
        .load_stored_scenario_engine(&base_rules_engine.serialize_scenario(), header.rules_revision)
        .map_err(Error::Domain)?;
    Ok(import_armies_if_any(rules, &header.imported_armies)?)
}
