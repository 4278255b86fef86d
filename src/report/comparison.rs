//! Describes the result of comparing two game files.

use crate::document::{format_count, format_list};
use crate::game::{Comparison, KnownDiceCause};

impl Comparison {
    /// Describes how the file `other_file_name` relates to the file `first_file_name`, and what to do next.
    pub fn format_message(&self, first_file_name: &str, other_file_name: &str) -> String {
        let describe_newer_copy = |newer_file_name: &str,
                                   older_file_name: &str,
                                   extra_turn_count: u32| {
            let extra_records_text = if extra_turn_count == 0 {
                "some records of the open turn".into()
            } else {
                format_count(extra_turn_count, "turn", "turns")
            };
            format!(
                "{newer_file_name} is {older_file_name} plus {extra_records_text}. Use {newer_file_name}; whoever holds {older_file_name} catches up by applying it."
            )
        };
        let order_file_names_newest_first = |is_first_newer: bool| {
            if is_first_newer {
                (first_file_name, other_file_name)
            } else {
                (other_file_name, first_file_name)
            }
        };
        let describe_resumption = |is_first_newer: bool, resumption_turn_number: u32| {
            let (newer_file_name, older_file_name) = order_file_names_newest_first(is_first_newer);
            format!(
                "{newer_file_name} resumes {older_file_name} from its position after turn {resumption_turn_number}"
            )
        };
        match self {
            Self::Same => format!(
                "{first_file_name} and {other_file_name} are the same game, record for record. There is nothing to do."
            ),
            Self::Ahead { turn_count } => {
                describe_newer_copy(other_file_name, first_file_name, *turn_count)
            }
            Self::Behind { turn_count } => {
                describe_newer_copy(first_file_name, other_file_name, *turn_count)
            }
            Self::Mergeable => format!(
                "{first_file_name} and {other_file_name} are the same game, and each has records of the open turn that the other lacks. Apply either to the other to merge them."
            ),
            Self::Fork(fork) if fork.conflicting_joins == fork.signers => format!(
                "Between {first_file_name} and {other_file_name}, {fork}. Ask the player which key fingerprint is theirs; the copy with that key is the game."
            ),
            Self::Fork(fork) => format!(
                "Between {first_file_name} and {other_file_name}, {fork}. The two files prove it, so keep both. They agree before that \
                 turn: hold the signer to the version that the other side answered, or rule against the signer."
            ),
            Self::Resumed { is_first_newer, turn: turn_number, known_dice } => {
                let known_dice_caveat_text = match known_dice {
                    None => "Play goes on in the new game.",
                    Some(KnownDiceCause::Host) => {
                        "Its founder may be the old host, who could have had messages that it did not record, and so \
                         have known the abandoned dice. Ask the guests whether they sent any, or give the thread with `--against`."
                    }
                    Some(KnownDiceCause::LastReveal) => {
                        "Its founder may be the player who owed the last reveal, and so could have known the abandoned dice."
                    }
                    Some(KnownDiceCause::PendingDeal) => {
                        "Every player had revealed, so its founder could have known the abandoned dice."
                    }
                    Some(KnownDiceCause::Practice) => {
                        "That is a practice game, so the position comes from dice that could be foreseen."
                    }
                };
                format!(
                    "{}. {known_dice_caveat_text}",
                    describe_resumption(*is_first_newer, *turn_number)
                )
            }
            Self::ResumedFromStaleCopy { is_first_newer, turn: turn_number, pending_actions } => {
                format!(
                    "{}, but this copy of the old game is not at the position that the new one claims. {pending_actions} Whoever owes the last \
                 reveal of a turn has seen its dice, so do not accept the new game unless a later copy confirms it.",
                    describe_resumption(*is_first_newer, *turn_number)
                )
            }
            Self::ParentMismatch => format!(
                "One of {first_file_name} and {other_file_name} claims to resume the other, but not from a position that it holds. Do not accept the new game."
            ),
            Self::ArmiesImported { is_first_newer, sides } => {
                let (newer_file_name, older_file_name) =
                    order_file_names_newest_first(*is_first_newer);
                let armies_text = format_list(
                    sides.iter().map(|side| format!("{}'s army", side.to_display_name())),
                );
                format!(
                    "{newer_file_name} carries {armies_text} from {older_file_name}, with exactly the survivors, wounds and losses that it left."
                )
            }
            Self::ArmyMismatch { is_first_newer, cause } => {
                let (newer_file_name, older_file_name) =
                    order_file_names_newest_first(*is_first_newer);
                format!(
                    "{newer_file_name} claims an army from {older_file_name}, which does not match: {cause}."
                )
            }
            Self::Unrelated => format!(
                "{first_file_name} and {other_file_name} are different games, and neither resumes the other or takes an army from it. Check that you were sent the right file."
            ),
        }
    }
}
