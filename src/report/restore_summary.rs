//! The summary that a player must check after restoring a game, or a seat from its backup.

use super::next_steps::render_next_steps;
use super::turn::render_turn_heading;
use crate::document::{Document, format_list};
use crate::format::{RecordBody, SeatIndex};
use crate::game::Game;

/// Lists the records that the seats at `restored_seat_indices` have signed in the open turn.
pub fn render_restored_seat_records(game: &Game, restored_seat_indices: &[SeatIndex]) -> Document {
    let (open_turn, mut document) = (&game.open_turn, render_turn_heading(game, &game.open_turn));
    let restored_seat_names: Vec<_> = restored_seat_indices
        .iter()
        .map(|&seat_index| &open_turn.seats()[seat_index].name)
        .collect();
    document.add_text(format!(
        "This machine now holds the key of {}.",
        format_list(restored_seat_names.iter().map(|seat_name| seat_name.to_display_name()))
    ));
    let open_turn_records = open_turn.records().iter().map(|signed_record| signed_record.record());
    let own_records = open_turn_records.filter(|own_record| {
        own_record
            .signer_name
            .as_ref()
            .is_some_and(|signer_name| restored_seat_names.contains(&signer_name))
    });
    let own_record_descriptions: Vec<_> = own_records
        .map(|own_record| {
            format!(
                "record {}: {}",
                own_record.sequence_number,
                describe_record(game, &own_record.body)
            )
        })
        .collect();
    if own_record_descriptions.is_empty() {
        document.add_text(format!(
            "By this file, you have signed nothing in turn {}.",
            open_turn.number
        ));
    }
    document.add_list(
        format!("By this file, you have signed in turn {}:", open_turn.number),
        own_record_descriptions,
    );
    document.add_text(format!(
            "This must be the last file that you SENT. If you have sent more than that, run `turnseal \
             apply {} SENT.turnseal` before anything else, or you could be led to sign a turn twice.",
            game.get_shell_quoted_file_name()
        ));
    document.append(render_next_steps(game));
    document
}

fn describe_record(game: &Game, record_body: &RecordBody) -> String {
    match record_body {
        RecordBody::Join { .. } => "your join".into(),
        RecordBody::SubmitOrdersAndLuck(orders_and_luck_submission)
            if orders_and_luck_submission.seal_hash.is_some() =>
        {
            format!(
                "the sealed orders of {}",
                game.get_seat_display_name(&orders_and_luck_submission.side)
            )
        }
        RecordBody::SubmitOrdersAndLuck(orders_and_luck_submission)
            if orders_and_luck_submission.unsealed_orders.is_some() =>
        {
            format!(
                "the orders of {}",
                game.get_seat_display_name(&orders_and_luck_submission.side)
            )
        }
        RecordBody::SubmitOrdersAndLuck(orders_and_luck_submission) => {
            format!("the luck of {}", game.get_seat_display_name(&orders_and_luck_submission.side))
        }
        RecordBody::RevealSecret { .. } => "your reveal".into(),
        RecordBody::Deal(_) => "your part in dealing the cards".into(),
        RecordBody::MissedTurn { .. }
        | RecordBody::ExtendDeadline { .. }
        | RecordBody::RefereeRuling { .. }
        | RecordBody::Result(_) => "a ruling".into(),
    }
}
