//! Exports an army from a finished game, imports it into a scenario, and verifies a claimed one.

use std::collections::BTreeSet;

use super::Game;
use super::error::{ArmyExportError, ArmyImportError, ArmyOriginError};
use super::names::find_side_id;
use crate::format::{ArmyOrigin, ImportedArmy, RawJson, SeatName};
use crate::rules::{Engine, IncomingArmy};

/// Returns `rules` with `imported_armies` in its scenario.
///
/// # Errors
/// If a side or an army is repeated, a side is unknown, or the rule set rejects an army.
pub fn import_armies(
    rules: &dyn Engine,
    imported_armies: &[ImportedArmy],
) -> Result<Box<dyn Engine>, ArmyImportError> {
    let (mut seen_sides, mut seen_origins, mut incoming_armies) =
        (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for ImportedArmy { army_json, origin: army_origin, reinforcement_count, side } in
        imported_armies
    {
        if !seen_sides.insert(side) {
            return Err(ArmyImportError::DuplicateSide { side: side.clone() });
        } else if !seen_origins.insert((army_origin.game_id, &army_origin.source_side)) {
            return Err(ArmyImportError::DuplicateArmy);
        }
        let side_id = find_side_id(rules.sides(), side).map_err(ArmyImportError::UnknownSide)?;
        incoming_armies.push(IncomingArmy {
            side: side_id,
            army_json,
            reinforcement_count: *reinforcement_count,
        });
    }
    rules.with_armies(&incoming_armies).map_err(ArmyImportError::Rules)
}

/// Calls [`import_armies`], or returns `rules` unchanged if `imported_armies` is empty.
pub fn import_armies_if_any(
    rules: Box<dyn Engine>,
    imported_armies: &[ImportedArmy],
) -> Result<Box<dyn Engine>, ArmyImportError> {
    if imported_armies.is_empty() { Ok(rules) } else { import_armies(&*rules, imported_armies) }
}

/// Returns the rules of `game`, if its armies may be imported into a game of `target_rule_set_name`.
fn get_rules_if_exportable<'a>(
    game: &'a Game,
    target_rule_set_name: &str,
    is_target_practice: bool,
) -> Result<&'a dyn Engine, ArmyExportError> {
    let source_rule_set_name = &game.header().rule_set_name;
    if source_rule_set_name != target_rule_set_name {
        return Err(ArmyExportError::RulesMismatch {
            source_rules: source_rule_set_name.clone(),
            target_rules: target_rule_set_name.into(),
        });
    }
    let rules = game.get_exact_revision_rules().ok_or(ArmyExportError::RulesUnavailable)?;
    if !rules.get_info().is_wargame {
        Err(ArmyExportError::NotAWargame { rules: source_rule_set_name.clone() })
    } else if !game.is_over() {
        Err(ArmyExportError::Unfinished {
            file_name: game.file_name.clone(),
            pending: game.get_pending_actions(),
        })
    } else if game.is_practice() && !is_target_practice {
        Err(ArmyExportError::PracticeGame)
    } else {
        Ok(rules)
    }
}

/// Returns the army of `side` in `game`, for import into a game of `target_rule_set_name`.
///
/// # Errors
/// If the game cannot export armies, or `side` is unknown or has no survivors.
pub fn export_army(
    game: &Game,
    side: &SeatName,
    target_rule_set_name: &str,
    is_target_practice: bool,
) -> Result<(ArmyOrigin, RawJson), ArmyExportError> {
    let rules = get_rules_if_exportable(game, target_rule_set_name, is_target_practice)?;
    let (header, last_closed_turn) = (game.header(), game.log.closed());
    let side_id = find_side_id(rules.sides(), side).map_err(ArmyExportError::UnknownSide)?;
    let mut recorded_position_iterator = (1..=last_closed_turn)
        .filter_map(|turn_number| game.read_recorded_state_after(turn_number).ok()?.position);
    let first_position =
        header.start_position.clone().or_else(|| recorded_position_iterator.next());
    let (first_position, last_position) =
        first_position.zip(game.get_latest_position()).ok_or(ArmyExportError::NotSetUp)?;
    let army_json = rules
        .export_army(&first_position, last_position, side_id)
        .map_err(ArmyExportError::Rules)?;
    let army_json = army_json.ok_or_else(|| ArmyExportError::NoSurvivors { side: side.clone() })?;
    let (game_id, turn_hash, game_name) =
        (game.log.game_id(), game.log.hash_turn(last_closed_turn), header.name.clone());
    Ok((
        ArmyOrigin {
            game_id,
            last_turn_hash: turn_hash,
            game_name,
            source_side: side.clone(),
            last_turn_number: last_closed_turn,
        },
        army_json,
    ))
}

/// Checks that `claimed_army`, an army in the header of `importing_game`, is the one that
/// `source_game` ended with.
pub(super) fn verify_imported_army(
    importing_game: &Game,
    source_game: &Game,
    claimed_army: &ImportedArmy,
) -> Result<(), ArmyOriginError> {
    let (claimed_turn_number, last_closed_turn) =
        (claimed_army.origin.last_turn_number, source_game.log.closed());
    if claimed_turn_number > last_closed_turn {
        return Err(ArmyOriginError::OutdatedCopy {
            last_closed_turn,
            claimed_turn: claimed_turn_number,
        });
    } else if source_game.log.hash_turn(claimed_turn_number) != claimed_army.origin.last_turn_hash {
        return Err(ArmyOriginError::FingerprintMismatch { turn: claimed_turn_number });
    } else if claimed_turn_number < last_closed_turn {
        return Err(ArmyOriginError::GameContinued { turn: claimed_turn_number });
    }
    if source_game.header().has_practice_ancestor && !importing_game.has_practice_history() {
        return Err(ArmyOriginError::Export(ArmyExportError::PracticeGame));
    }
    let (actual_origin, actual_army_json) = export_army(
        source_game,
        &claimed_army.origin.source_side,
        &importing_game.header().rule_set_name,
        importing_game.is_practice(),
    )
    .map_err(ArmyOriginError::Export)?;
    if actual_origin == claimed_army.origin && actual_army_json == claimed_army.army_json {
        Ok(())
    } else {
        Err(ArmyOriginError::ArmyMismatch { side: claimed_army.side.clone() })
    }
}
