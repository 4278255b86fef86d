//! The comments of an order form. They are part of the input syntax: a reply's own comments are
//! found by comparing with these.

use crate::document::wrap::wrap_text;
use crate::format::SeatIndex;
use crate::game::Game;
use crate::protocol::Turn;
use crate::rules::{Position, SideId};

pub const SUBMIT_FIELD_COMMENT: &str =
    "# `yes` plays these orders. `no` only checks them, and gives their odds.";
pub const LUCK_FIELD_COMMENT: &str =
    "# A few fresh words that the host cannot guess. They go into the dice.";
pub const VOTE_FIELD_COMMENT: &str = "# Your vote: true or false";

/// Comments of release 0.1.0's forms. The replies in a posted thread hold them.
const LEGACY_FORM_COMMENTS: [&str; 6] = [
    "# Unlisted squares pick their own targets. To choose: `- c4 at c5, advance`",
    "# Carried out from the top. Left blank, a unit stands and shoots the nearest.",
    "# `yes` plays these orders. `no` reads them back with their odds.",
    "# Who takes your dice first; the rest follow in roster order.",
    "# Who takes this die, and then any more if you are drawn again.",
    "# go to 10 14 | rally | challenge | hold. Left blank, he uses his judgement.",
];

pub fn format_forces_as_comments(game_position: &dyn Position, side: SideId) -> String {
    game_position
        .describe_side_forces(side)
        .iter()
        .map(|force_description| wrap_text(force_description, "# ", "#   ") + "\n")
        .collect()
}

/// Returns the lines that can be comments on a form for `seat_index` in `turn_state`.
pub(super) fn list_possible_form_comments(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
) -> Vec<String> {
    let side = game.get_side_id_of_seat(seat_index);
    let game_position = game.decode_turn_position(turn_state);
    let forces_and_form_text = game_position.map(|game_position| {
        format_forces_as_comments(&*game_position, side)
            + &game_position.write_order_form(side)
            + &game_position.write_short_order_form(side)
    });
    let form_lines = [SUBMIT_FIELD_COMMENT, LUCK_FIELD_COMMENT, VOTE_FIELD_COMMENT]
        .into_iter()
        .chain(LEGACY_FORM_COMMENTS)
        .chain(forces_and_form_text.iter().flat_map(|form_text| form_text.lines()));
    form_lines.filter(|form_line| form_line.starts_with('#')).map(String::from).collect()
}
