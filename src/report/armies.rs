//! Describes imported armies.

use crate::dice::Digest;
use crate::document::wrap::wrap_text;
use crate::document::{Document, sanitize_user_text};
use crate::format::{ArmyOrigin, ImportedArmy};
use crate::game::{Error, Game};

/// Describes each imported army's origin, and its roster unless the game resumes a position.
pub fn describe_imported_armies(game: &Game) -> Document {
    let mut document = Document::default();
    for imported_army in &game.header().imported_armies {
        let rules_engine =
            game.rules_engine.as_ref().filter(|_| game.header().start_position.is_none());
        match rules_engine.zip(game.find_side(&imported_army.side).ok()) {
            Some((rules_engine, side)) => document.add_list(
                describe_army_origin(game, imported_army) + ":",
                rules_engine.describe_army(side),
            ),
            None => document.add_text(describe_army_origin(game, imported_army) + "."),
        }
    }
    document
}

/// Returns the scenario that starts from the position after the closed turn `turn_number`.
///
/// # Errors
/// If that turn is invalid, or this release cannot read the scenario.
pub fn render_scenario_yaml_after_turn(game: &Game, turn_number: u32) -> Result<String, Error> {
    let status_after_turn =
        game.read_recorded_state_after(turn_number).map_err(|flaw| game.to_audit_error(flaw))?;
    match game.decode_position_any_revision(
        status_after_turn.position.as_ref().or(game.header().start_position.as_ref()),
    ) {
        Some(game_position) => Ok(game_position.write_scenario_yaml()),
        None => Ok(format_imported_army_comments(game)
            + &game.require_exact_revision_rules()?.write_scenario()),
    }
}

/// Returns YAML comments that list any imported armies, which a scenario cannot show before set-up.
fn format_imported_army_comments(game: &Game) -> String {
    let imported_armies = &game.header().imported_armies;
    let Some(rules) = game.get_exact_revision_rules().filter(|_| !imported_armies.is_empty())
    else {
        return String::new();
    };
    let introduction_text = "Turn 1 rolls for the carried armies' losses, and for any random deployment. This \
                    is one way that it could fall, in which no loss returns.";
    let mut yaml_comments = wrap_text(introduction_text, "# ", "# ") + "\n";
    for ImportedArmy { side, .. } in imported_armies {
        for roster_line in
            game.find_side(side).into_iter().flat_map(|side| rules.describe_army(side))
        {
            yaml_comments += &(wrap_text(
                &format!("{}. {roster_line}", game.get_seat_display_name(side)),
                "# ",
                "#   ",
            ) + "\n");
        }
    }
    yaml_comments
}

/// Returns a sentence for each imported army whose source game is not in `supplied_game_ids`.
pub fn describe_unverified_army_origins(game: &Game, supplied_game_ids: &[Digest]) -> Vec<String> {
    let unchecked_armies = game
        .header()
        .imported_armies
        .iter()
        .filter(|imported_army| !supplied_game_ids.contains(&imported_army.origin.game_id));
    let describe_unchecked_army = |imported_army| {
        format!(
            "{}. That game was not given, so the army was not checked.",
            describe_army_origin(game, imported_army)
        )
    };
    let mut parent_game_links =
        game.header().parent_games.iter().filter(|_| !game.header().imported_armies.is_empty());
    let position_warning = parent_game_links
        .any(|parent_game| !supplied_game_ids.contains(&parent_game.game_id))
        .then(|| {
            "The game that this one resumes was not given, so nothing shows that its position came \
             from those armies."
                .into()
        });
    unchecked_armies.map(describe_unchecked_army).chain(position_warning).collect()
}

fn describe_army_origin(
    game: &Game,
    ImportedArmy { side, origin: army_origin, .. }: &ImportedArmy,
) -> String {
    let ArmyOrigin {
        game_id,
        last_turn_hash: turn_hash,
        game_name,
        source_side,
        last_turn_number: turn_number,
    } = army_origin;
    let game_label = game_name.as_ref().map_or(game_id.to_short_hex().to_string(), |game_name| {
        format!("“{}”", sanitize_user_text(game_name))
    });
    format!(
        "{}'s army was {} in the game {game_label}, whose last fingerprint is {turn_number}-{}",
        game.get_seat_display_name(side),
        source_side.to_display_name(),
        turn_hash.to_short_hex()
    )
}
