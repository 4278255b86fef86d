//! How to fix each kind of input error.

use crate::input::{Diagnostic, DiagnosticHint, DiagnosticKind};

impl Diagnostic {
    /// Returns the text of the hint, if the diagnostic has one.
    pub fn get_hint(&self) -> Option<String> {
        if self.is_for_guest
            && let Some(guest_hint) = self.kind.get_guest_hint()
        {
            return Some(guest_hint.into());
        }
        match &self.hint {
            DiagnosticHint::DefaultForKind => self.kind.get_default_hint(),
            DiagnosticHint::KindDefaultOrCustom(fallback_hint) => {
                self.kind.get_default_hint().or_else(|| Some(fallback_hint.to_string()))
            }
            DiagnosticHint::SpellingSuggestion(suggested_spelling) => {
                Some(format!("Did you mean `{suggested_spelling}`?"))
            }
            DiagnosticHint::ValidChoices(valid_values) if valid_values.is_empty() => {
                Some("Leave it out.".into())
            }
            DiagnosticHint::ValidChoices(valid_values) => {
                Some(format_valid_values_hint(valid_values))
            }
            DiagnosticHint::Custom(custom_hint) => Some(custom_hint.to_string()),
        }
    }
}

fn format_valid_values_hint(valid_values: &[String]) -> String {
    format!("Choose from: {}.", valid_values.join(", "))
}

impl DiagnosticKind {
    /// Returns the hint that needs no knowledge of the game's state.
    fn get_default_hint(&self) -> Option<String> {
        let hint = match self {
            Self::InvalidEncoding => "Save the file again as UTF-8.",
            Self::InvalidYaml { .. } | Self::MissingYamlValue => {
                "Look here and on the line above: each line is `key: value` or `- item`, items \
                 line up, and brackets and quotes are closed."
            }
            Self::SecondDocument | Self::SecondScenario => "Put each in a file of its own.",
            Self::YamlAlias => "Write the value out in full.",
            Self::DuplicateKey { .. } => "Keep one of the two.",
            Self::AmbiguousName { candidates: candidate_names, .. } => {
                return Some(format_valid_values_hint(candidate_names));
            }
            Self::UnexpectedLine => {
                "If it is an order, put it under its key. If it is only talk, move it above or \
                 below the rest, or put `#` before it."
            }
            Self::ExtraKeysOnLine => "Begin a new line for each of the others.",
            Self::AmbiguousTab => "Replace the tab with spaces, to line up with its neighbours.",
            Self::IndentedUnderText { key: yaml_key } => {
                return Some(format!(
                    "If it is an order, line it up with `{yaml_key}`. If not, put the text in quotes."
                ));
            }
            Self::OrderAfterSay => {
                "If it is an order, put it under its key, which needs a colon. If not, put all \
                 of `say` in quotes."
            }
            Self::KeyInFreeText { .. } => {
                "Begin a new line there. If it is part of the text, put all the text in quotes."
            }
            Self::MissingColon { .. } => {
                "Add the colon. If the line is only talk, put `#` before it."
            }
            Self::QuotedKey { .. } => "Type it again above them, outside the quotation.",
            Self::MarkedOrder { .. } => {
                "If it is one of the orders, remove the mark. If not, remove the line."
            }
            Self::AmbiguousIndent { outer_key, .. } => {
                return Some(format!(
                    "Indent it, in a code block if the forum drops spaces, or move it above \
                     `{outer_key}`."
                ));
            }
            Self::OrderOutsideBlock { .. } | Self::PossibleAmendment { .. } => {
                "If it changes the orders, write the change into them. If you have read it and it \
                 is only talk, add `--orders-only`."
            }
            Self::UncertainAuthor { .. } => {
                "If you have read the message and they are the sender's own, add `--orders-only`."
            }
            Self::NoOrders => {
                "Orders begin with `turn:` and `side:` lines, colons included. `turnseal form GAME` \
                 prints a form."
            }
            Self::OnlyQuotedOrders => {
                "Write the orders above the quotation, with no `>` before them. Save a mail \
                 itself, not a forward of it."
            }
            Self::OnlyBlankForm => "Fill the form in, or send it without the report.",
            Self::UnreadableAttachments { .. } => {
                "Put the orders in the mail itself, or attach them as a text file."
            }
            Self::ConflictingSets { .. } | Self::SeveralSides { .. } | Self::InvalidPick { .. } => {
                "Which counts? Ask the player, and then add `--pick NUMBER`, `--pick first` or \
                 `--pick last`."
            }
            Self::OtherGame { .. } => "Apply them to that game's file, or correct `game`.",
            Self::SealMismatch => {
                "Give the very same orders, `say` included. If they are lost, only `turnseal new \
                 --resume` can go on."
            }
            Self::StaleTurn { open_turn, .. } => {
                return Some(format!(
                    "Look at the latest report, and answer it with `turn: {open_turn}`."
                ));
            }
            Self::OnlyLuckDue { .. } => "Send just `turn`, `side` and `luck`.",
            Self::NoVote => "Leave `agree` out.",
            Self::KeyInVote { .. } => "Answer with `agree: true` or `agree: false`.",
            Self::MissingLuck
            | Self::InvalidLuck(_)
            | Self::ReusedLuck { .. }
            | Self::ExampleLuck => {
                "After `luck:`, write a few fresh words of your own that the host could not guess."
            }
            Self::SpentLuck => {
                "Wait for the host's post, then send the message again with fresh luck."
            }
            Self::NotSubmitted => {
                "`turnseal check` reads them back. To be played, they must be sent again with \
                 `submit: yes`."
            }
            Self::Domain(domain_error) => return domain_error.get_hint(),
            _ => return None,
        };
        Some(hint.into())
    }

    /// Returns the replacement for a hint that a player of the mail judge could not follow.
    fn get_guest_hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::OrderOutsideBlock { .. } | Self::PossibleAmendment { .. } => {
                "If it changes the orders, send them again with the change written in."
            }
            Self::UncertainAuthor { .. } => "Put your own orders at the top of your reply.",
            Self::NoOrders => "Orders begin with `turn:` and `side:` lines, as on the form.",
            Self::OnlyQuotedOrders => {
                "Write the orders above the quotation, with no `>` before them."
            }
            Self::ConflictingSets { .. } | Self::SeveralSides { .. } => "Send only one set.",
            Self::OtherGame { .. } => "Correct `game`, or reply to a mail of that game.",
            Self::AlreadyApplied { .. } => "There is no need to send it again.",
            Self::GameOver => "Reply with the one word `report` to see how it ended.",
            Self::SpentLuck => "Answer the latest report, with fresh luck.",
            _ => return None,
        })
    }
}
