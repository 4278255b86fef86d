//! A serializable snapshot of a game, for JSON output.

use serde::Serialize;

use super::get_practice_warning;
use super::incidents::list_turn_incident_descriptions;
use crate::analysis::{AwaitedSeat, list_awaited_seats};
use crate::dice::Digest;
use crate::format::{
    EndReason, Fingerprint, Flaw, GameKind, Orders, RawJson, RolledDie, Seat, SeatName,
};
use crate::game::{Game, VerifiedTurn};

/// The state of a game after one closed turn, as serializable data.
#[derive(Serialize)]
pub struct View {
    /// The game's unique identifier.
    pub game_id: Digest,
    /// The game's name.
    pub name: String,
    /// The name of the rule set.
    pub rules: String,
    /// Whether this is a hosted, peer or practice game.
    pub kind: GameKind,
    /// In a practice game or its descendant, the warning that dice were predictable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<&'static str>,
    /// The number of the closed turn that this view describes, or 0 for the game's start.
    pub turn: u32,
    /// The game's fingerprint after `turn`.
    pub fingerprint: Fingerprint,
    /// Whether the game had ended after `turn`.
    #[serde(rename = "over")]
    pub is_over: bool,
    /// The winning side, or `None` if the game is drawn or not over.
    pub winner: Option<SeatName>,
    /// How the game ended, or `None` if it is not over.
    pub ending: Option<EndReason>,
    /// The seats after `turn`.
    pub seats: Vec<Seat>,
    /// The pending actions of the open turn. Empty unless `turn` is the last closed turn.
    #[serde(rename = "awaiting")]
    pub pending_actions: Vec<AwaitedSeat>,
    /// The events of `turn`, in the rule set's format.
    pub events: RawJson,
    /// The position after `turn` in the rule set's format, or `None` before the set-up.
    pub state: Option<RawJson>,
    /// The details of every turn in the requested range.
    pub turns: Vec<TurnView>,
}

/// One closed turn's orders, incidents, seed text, dice and events. Serialize it to read them.
#[derive(Serialize)]
pub struct TurnView {
    #[serde(rename = "turn")]
    turn_number: u32,
    fingerprint: Fingerprint,
    #[serde(rename = "orders")]
    side_orders: Vec<SideOrders>,
    #[serde(rename = "incidents")]
    incident_descriptions: Vec<String>,
    seed_text: Option<String>,
    dice: Vec<RolledDie>,
    events: RawJson,
}

#[derive(Serialize)]
struct SideOrders {
    side: SeatName,
    #[serde(flatten)]
    parsed_orders: Orders,
}

/// Implements [`Game::view`].
pub fn create_game_view(
    game: &Game,
    first_turn_number: u32,
    last_turn_number: u32,
) -> Result<View, Flaw> {
    let (game_header, is_latest_turn) = (game.header(), last_turn_number == game.log.closed());
    let state_after_last_turn = if is_latest_turn {
        game.open_turn.get_starting_game_state().clone()
    } else {
        game.read_recorded_state_after(last_turn_number)?
    };
    let turn_views = (first_turn_number.max(1)..=last_turn_number)
        .map(|turn_number| create_turn_view(game, turn_number));
    let turn_views = turn_views.collect::<Result<Vec<_>, _>>()?;
    let last_turn_events = match turn_views.last() {
        Some(turn_view) => turn_view.events.clone(),
        None if last_turn_number == 0 => RawJson::from_value(&[0; 0]),
        None => create_turn_view(game, last_turn_number)?.events,
    };
    Ok(View {
        game_id: game.log.game_id(),
        name: game.name().into(),
        rules: game_header.rule_set_name.clone(),
        kind: game_header.kind,
        warning: get_practice_warning(game.header()),
        turn: last_turn_number,
        fingerprint: game.log.compute_fingerprint(last_turn_number),
        is_over: state_after_last_turn.outcome.is_some(),
        ending: state_after_last_turn.outcome.as_ref().map(|game_outcome| game_outcome.end_reason),
        winner: state_after_last_turn.outcome.and_then(|game_outcome| game_outcome.winner),
        seats: state_after_last_turn.seats,
        pending_actions: if is_latest_turn { list_awaited_seats(game) } else { Vec::new() },
        events: last_turn_events,
        state: state_after_last_turn.position,
        turns: turn_views,
    })
}

fn create_turn_view(game: &Game, turn_number: u32) -> Result<TurnView, Flaw> {
    let VerifiedTurn { turn, turn_result } = game.replay_turn(turn_number)?;
    let get_side_orders = |seat_index| {
        let seat_orders = game.get_effective_orders(&turn, seat_index).unwrap_or_default();
        SideOrders { side: turn.seats()[seat_index].name.clone(), parsed_orders: seat_orders }
    };
    let is_ordering_seat =
        |seat_index| turn.must_submit_orders(seat_index) && turn.referee_ruling().is_none();
    Ok(TurnView {
        turn_number,
        fingerprint: game.log.compute_fingerprint(turn_number),
        side_orders: turn.filter_seat_indices(is_ordering_seat).map(get_side_orders).collect(),
        incident_descriptions: list_turn_incident_descriptions(
            game,
            &turn,
            &turn_result.protocol_events,
        ),
        seed_text: turn_result.seed_preimage_text,
        dice: turn_result.dice,
        events: turn_result.rule_set_events,
    })
}
