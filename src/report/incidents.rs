//! Describes a turn's protocol events, such as rulings and concessions, for reports and audits.

use std::fmt;

use super::get_host_display_name;
use super::position_diff::describe_position_changes;
use crate::document::{capitalize, format_list, sanitize_user_text};
use crate::format::{ProtocolEvent, Ruling, SeatName};
use crate::game::{Game, Incident, find_turn_incidents};
use crate::protocol::Turn;

/// Formats a ruling as the object of a sentence.
impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draw => write!(f, "a draw"),
            Self::Forfeit { side } => write!(f, "a forfeit by {}", side.to_display_name()),
            Self::Rewind { target_turn } => {
                write!(f, "a rewind to the position after turn {target_turn}")
            }
            Self::Edit { .. } => write!(f, "an edit of the position"),
            Self::Replace { side, is_bot: true, .. } => {
                write!(f, "that the bot replaces {}", side.to_display_name())
            }
            Self::Replace { side, player: player_name, .. } => {
                let player_name = sanitize_user_text(player_name.as_deref().unwrap_or("a guest"));
                write!(f, "that {player_name} takes over {}", side.to_display_name())
            }
        }
    }
}

/// Returns `ruling` with the display name of any side that it names.
pub fn apply_display_names_to_ruling(game: &Game, ruling: &Ruling) -> Ruling {
    let mut ruling_with_display_names = ruling.clone();
    if let Ruling::Forfeit { side } | Ruling::Replace { side, .. } = &mut ruling_with_display_names
    {
        *side = game.get_scenario_seat_name(side).clone();
    }
    ruling_with_display_names
}

pub fn list_turn_incident_descriptions(
    game: &Game,
    turn_state: &Turn,
    protocol_events: &[ProtocolEvent],
) -> Vec<String> {
    find_turn_incidents(turn_state, protocol_events)
        .iter()
        .map(|incident| describe_incident(game, incident))
        .collect()
}

pub fn describe_incident(game: &Game, incident: &Incident) -> String {
    let host_display_name = capitalize(&get_host_display_name(game));
    match incident {
        Incident::Resent { side } => format!(
            "{} sent its message again, after {} had seen its luck.",
            game.get_seat_display_name(side),
            get_host_display_name(game)
        ),
        Incident::Corrected { side, reason } => {
            format!(
                "{host_display_name} corrected the message from {}: “{}”.",
                game.get_seat_display_name(side),
                sanitize_user_text(reason)
            )
        }
        Incident::OrdersReplaced { side } => {
            format!(
                "{} sent new orders, which replace its earlier ones.",
                game.get_seat_display_name(side)
            )
        }
        Incident::ClaimOverridden { side, claiming_side } => format!(
            "{0} also gave orders for this turn. They are not played, because {1} has priority. {0} \
             may give them again in a later turn.",
            game.get_seat_display_name(side),
            game.get_seat_display_name(claiming_side)
        ),
        Incident::AcceptedLate { side, due_time } => format!(
            "{host_display_name} accepted a message from {} after its deadline, {due_time}.",
            game.get_seat_display_name(side)
        ),
        Incident::Missed { side, reason, plays_defaults } => format!(
            "{}{}: “{}”. Any luck given before that is discarded.",
            format_missed_turn_prefix(game, side),
            if *plays_defaults { " and plays the default orders" } else { "" },
            sanitize_user_text(reason)
        ),
        Incident::Extended { until: Some(new_deadline), reason } => {
            format!(
                "The referee extended the deadline to {new_deadline}: “{}”.",
                sanitize_user_text(reason)
            )
        }
        Incident::Extended { until: None, reason } => {
            format!("The referee paused the deadline: “{}”.", sanitize_user_text(reason))
        }
        Incident::Ruled { ruling, reason, voids_messages } => format!(
            "{} The turn ended with no dice{}.",
            describe_ruling(game, ruling, reason),
            if *voids_messages { ", and the orders and luck given for it are void" } else { "" }
        ),
        Incident::ProtocolEvent(protocol_event) => describe_protocol_event(game, protocol_event),
        Incident::Edited { old_position, new_position } => {
            format!(
                "The edit changed: {}.",
                describe_position_changes(game, old_position.as_ref(), new_position)
            )
        }
    }
}

/// Returns the start of the statement that `side` missed a turn.
pub fn format_missed_turn_prefix(game: &Game, side: &SeatName) -> String {
    format!("The referee ruled that {} missed the turn", game.get_seat_display_name(side))
}

/// Posted threads hold this wording, and their audit compares it.
pub fn describe_ruling(game: &Game, ruling: &Ruling, referee_reason_text: &str) -> String {
    format!(
        "The referee ruled {}: “{}”.",
        apply_display_names_to_ruling(game, ruling),
        sanitize_user_text(referee_reason_text)
    )
}

fn describe_protocol_event(game: &Game, protocol_event: &ProtocolEvent) -> String {
    match protocol_event {
        ProtocolEvent::Conceded { side } => {
            format!("{} conceded.", game.get_seat_display_name(side))
        }
        ProtocolEvent::Voided { side } => {
            format!(
                "The sealed orders of {} were illegal, so it played the default orders.",
                game.get_seat_display_name(side)
            )
        }
        ProtocolEvent::Voted { opposing_sides, ruling } if opposing_sides.is_empty() => {
            format!("Every player agreed to {}.", apply_display_names_to_ruling(game, ruling))
        }
        ProtocolEvent::Voted { opposing_sides, ruling } => {
            format!(
                "The vote on {} failed: {} did not agree.",
                apply_display_names_to_ruling(game, ruling),
                format_list(opposing_sides.iter().map(|side| game.get_seat_display_name(side)))
            )
        }
    }
}
