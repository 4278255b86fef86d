//! What only one side may see: its hands, the cards shown to it, and its secret rolls.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::create_titled_document;
use crate::document::{Document, DocumentBlock, format_list};
use crate::format::{GameKind, SeatRole};
use crate::game::{Error, Game, SeatError};
use crate::rules::{SideId, SlotKnowledge};
use crate::session::{Desk, SlotReader};

/// One side's hidden cards and secret rolls. Serialize it to read them as data.
pub struct PrivateView {
    /// The view as a message to that side.
    pub document: Document,
    json_object: Value,
}

impl Serialize for PrivateView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json_object.serialize(serializer)
    }
}

/// Returns the view of `side` after the closed `turn_number`.
///
/// # Errors
/// If the game hides nothing, or `slot_reader` has no key for `side`.
pub fn create_private_view(
    game: &Game,
    slot_reader: &SlotReader,
    side: SideId,
    turn_number: u32,
) -> Result<PrivateView, Error> {
    let (open_turn, seat_index, rules) =
        (&game.open_turn, game.get_seat_index(side), game.require_exact_revision_rules()?);
    let side_name = &open_turn.seats()[seat_index].name;
    if !game.has_dealer() {
        return Err(SeatError::NothingHidden.into());
    }
    let seat_decryption_key =
        slot_reader.find_slot_reading_key(game, seat_index).ok_or_else(|| {
            SeatError::NoPrivateView {
                side: side_name.clone(),
                key_holder: open_turn.seats()[open_turn.get_signer_index_for_side(seat_index)]
                    .name
                    .clone(),
            }
        })?;
    let state_after_turn =
        game.read_recorded_state_after(turn_number).map_err(|flaw| game.to_audit_error(flaw))?;
    let mut game_position = (game.decode_position_any_revision(state_after_turn.position.as_ref()))
        .unwrap_or_else(|| rules.create_initial_position(&mut |_| 1).0);
    let private_slots = game_position.list_private_slots(side);
    game_position.set_slot_knowledge(SlotKnowledge::OneSideValues(
        seat_decryption_key.read_values(game, &private_slots),
    ));
    let slot_hash_salts = seat_decryption_key.read_commitment_salts(game, &private_slots);

    let side_display_name = side_name.to_display_name();
    let mut document = create_titled_document(
        game,
        [format!("private view of {side_display_name} after turn {turn_number}")],
    );
    document.add_block(DocumentBlock::Warning(format!(
        "only for {side_display_name}: do not post, quote or forward it"
    )));
    document.append(game_position.describe_private_slots(side));
    document.append(game_position.describe_state());
    document.add_list(
        "Only for a dispute, the salts of the referee's hashes in the game file:",
        slot_hash_salts
            .iter()
            .map(|(slot_id, slot_hash_salt)| format!("{slot_id} {slot_hash_salt}"))
            .collect(),
    );
    let mut json_object = game_position.serialize_private_slots(side);
    (json_object["side"], json_object["salts"]) = (json!(side_name), json!(slot_hash_salts));
    Ok(PrivateView { document, json_object })
}

/// Returns a hint for the user of `session`, if a private view that it can read has changed since
/// `last_seen_turn_number`. It is not part of a report, which may be forwarded to anyone.
pub fn render_new_private_view_notice(
    session: &Desk,
    last_seen_turn_number: u32,
) -> Option<String> {
    let (game, open_turn) = (&session.game, &session.game.open_turn);
    if !game.has_dealer() || game.is_over() || last_seen_turn_number >= game.log.closed() {
        return None;
    }
    let last_seen_position = game.read_recorded_state_after(last_seen_turn_number).ok()?.position;
    let changed_seat_indices =
        game.iter_side_ids().map(|side| game.get_seat_index(side)).filter(|&seat_index| {
            let last_seen_slots = game.list_private_slots(last_seen_position.as_ref(), seat_index);
            let has_new_slot = game
                .list_private_slots(
                    open_turn.get_starting_game_state().position.as_ref(),
                    seat_index,
                )
                .iter()
                .any(|slot_id| !last_seen_slots.contains(slot_id));
            has_new_slot
                && open_turn.seats()[seat_index].role != SeatRole::Bot
                && session
                    .get_master_secret(open_turn.get_signer_index_for_side(seat_index))
                    .is_some()
        });
    let changed_side_names: Vec<_> =
        changed_seat_indices.map(|seat_index| &open_turn.seats()[seat_index].name).collect();
    let side_argument = match changed_side_names[..] {
        [] => return None,
        [side_name] => side_name.as_str(),
        _ => "SIDE",
    };
    Some(format!(
        "There is a new private view for {}. {} `turnseal show {} --side {side_argument}`.",
        format_list(changed_side_names.iter().map(|side_name| side_name.to_display_name())),
        if open_turn.game_kind == GameKind::Hosted {
            "Send each player, in private, its own output of"
        } else {
            "To read it, run"
        },
        game.get_shell_quoted_file_name()
    ))
}
