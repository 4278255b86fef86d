//! The label and the message of each finding of a thread audit.

use crate::analysis::{
    Finding, FindingKind, OrderDifference, PreLuckHostInput, RefusalReason, StatementConflict,
    Verdict,
};
use crate::document::{capitalize, format_list, sanitize_user_text};

/// Returns the value of `finding_kind` in JSON.
pub fn get_finding_category_name(finding_kind: &FindingKind) -> &'static str {
    match finding_kind {
        FindingKind::StatementContradictsGameFile(_)
        | FindingKind::Fork(_)
        | FindingKind::LuckNotPosted { .. }
        | FindingKind::LuckOutsidePost { .. }
        | FindingKind::QuotedHostInputDiffers
        | FindingKind::OrdersNotPosted { .. }
        | FindingKind::PlayedUnconfirmed
        | FindingKind::SealedOrdersReplacedAfterMiss { .. } => "difference",
        FindingKind::MoveFileNotRecorded { .. } | FindingKind::MoveFileMissingFromPost { .. } => {
            "move-file"
        }
        FindingKind::DependsOnHiddenCards { .. } => "hidden-card",
        FindingKind::GameFileOutdated => "old-copy",
        FindingKind::LegalOrdersCorrected { .. }
        | FindingKind::InvalidOrdersCorrected { .. }
        | FindingKind::RefusablePostPlayed { .. } => "corrected",
        FindingKind::EarlyLuck { .. } => "early-luck",
        FindingKind::LegalPostNotRecorded { .. } => "ignored",
        FindingKind::FirstComeClaimSkipped { .. } => "passed-over",
        FindingKind::TurnVoidedByRuling { .. } => "voided",
        FindingKind::UnexpectedAuthor { .. } | FindingKind::LuckInQuoteOrOtherGame { .. } => {
            "author"
        }
        FindingKind::LuckPostedByNonGuest { .. } => "not-a-guest",
        FindingKind::UnusedLuck { .. } | FindingKind::SupersededPost => "superseded",
        FindingKind::AcceptedLate { .. } => "accepted-late",
        FindingKind::RefusablePost(_) => "refused",
        FindingKind::HeldForConfirmation { .. } => "held",
        FindingKind::LatePost | FindingKind::TurnAlreadyClaimed { .. } => "late",
        FindingKind::NotYetRecorded { .. } => "waiting",
    }
}

pub fn describe_finding(Finding { kind: finding_kind, verdict, .. }: &Finding) -> String {
    let is_note = *verdict == Verdict::Confirmed;
    match finding_kind {
        FindingKind::StatementContradictsGameFile(statement_conflict) => describe_statement_conflict(statement_conflict, *verdict),
        FindingKind::Fork(fork) => format!("{}, and this copy proves it.", capitalize(&fork.to_string())),
        FindingKind::GameFileOutdated => {
            "This shows play that the file does not have. Either the file is an old copy, or that play was \
             withdrawn. Ask for the latest file."
                .into()
        }
        FindingKind::LuckNotPosted { side, recorded_luck, posted_luck } => format!(
            "The file has the luck {recorded_luck} for {}, which is in none of its posts for the turn. This one has {}.",
            side.to_display_name(),
            posted_luck.as_ref().map_or("no luck", |luck| luck.as_str())
        ),
        FindingKind::LuckOutsidePost { side } => {
            format!("The luck that counted for {} is on this line, which is not part of a post with its turn and side.", side.to_display_name())
        }
        FindingKind::DependsOnHiddenCards { side } => {
            format!("This post names a card in the hand of {}, so it can be judged only when the game ends and the referee's deck secret is published.", side.to_display_name())
        }
        FindingKind::OrdersNotPosted { side, difference } => {
            format!("The orders of {} are not on file as they were posted. {}", side.to_display_name(), describe_order_difference(difference))
        }
        FindingKind::MoveFileNotRecorded { side, file_name } => {
            format!("This message of {} has the file `{file_name}`, and its recorded orders do not have that file's hash.", side.to_display_name())
        }
        FindingKind::MoveFileMissingFromPost { side, file_name } if is_note => format!(
            "The move file `{file_name}` of {} was not compared, because this evidence does not contain it. Check the \
             copy that was posted with `--file`.",
            side.to_display_name()
        ),
        FindingKind::MoveFileMissingFromPost { side, file_name } => {
            format!("The orders of {} record the file `{file_name}`, and no attachment of this mail has its hash.", side.to_display_name())
        }
        FindingKind::LegalOrdersCorrected { side, host_correction_reason, difference } => format!(
            "The orders of {} were legal as posted, and the host changed them: “{}”. {}",
            side.to_display_name(),
            sanitize_user_text(host_correction_reason),
            describe_order_difference(difference)
        ),
        FindingKind::InvalidOrdersCorrected { side, host_correction_reason, difference } => format!(
            "The orders of {} had an error, and the host {}: “{}”. {}",
            side.to_display_name(),
            if is_note { "corrected it" } else { "changed more than a typing error" },
            sanitize_user_text(host_correction_reason),
            describe_order_difference(difference)
        ),
        FindingKind::RefusablePostPlayed { refusal_reason } => {
            let host_fault_handling_text = if is_note { "accepted it all the same" } else { "played only the rest of it" };
            format!("{} The host {host_fault_handling_text}.", describe_refusal_reason(refusal_reason))
        }
        FindingKind::PlayedUnconfirmed if *verdict == Verdict::Unproven => {
            "It says `submit: no`, and was played. A reply confirms some orders, but nothing shows that it came in this turn.".into()
        }
        FindingKind::PlayedUnconfirmed => "It says `submit: no`, and was played although no reply here confirms it.".into(),
        FindingKind::SealedOrdersReplacedAfterMiss { side } if is_note => format!(
            "These replaced the sealed orders of {} after a side had missed the turn, as release 0.1.0 allowed.",
            side.to_display_name()
        ),
        FindingKind::SealedOrdersReplacedAfterMiss { side } => {
            format!("The sealed orders of {} were final once a side had missed the turn, and these replaced them.", side.to_display_name())
        }
        FindingKind::EarlyLuck { side, host_input } => {
            let host_input_text = match host_input {
                PreLuckHostInput::Commitment => "its promise".into(),
                PreLuckHostInput::FixedSideOrders(side) => format!("the orders of {}", side.to_display_name()),
                PreLuckHostInput::MissedTurn(side) => format!("its ruling that {} missed the turn", side.to_display_name()),
            };
            format!(
                "The luck of {} counted, although it was posted before the host posted {host_input_text}. The host could \
                 choose that to suit the dice.",
                side.to_display_name()
            )
        }
        FindingKind::LegalPostNotRecorded { side, has_side_missed_turn, is_proven_timely, is_proven_legal } => {
            let timing_text = match (has_side_missed_turn, is_proven_timely) {
                (true, true) => "It came before the ruling that it missed the turn.",
                (true, false) => "Nothing shows whether it came before the ruling that it missed the turn. For mails, add the \
                     copy that each recipient has.",
                (false, true) => "It came while the turn still waited for another side.",
                (false, false) => "Nothing shows that it was replaced, or that it came after the turn was rolled.",
            };
            let legality_text = if *is_proven_legal { "is legal" } else { "may be legal" };
            format!("This message of {} {legality_text}, and was not played. {timing_text}", side.to_display_name())
        }
        FindingKind::FirstComeClaimSkipped { side, recorded_claimant_side: claiming_side, is_proven_before_claim: is_shown_earlier, is_proven_legal } => format!(
            "This message of {} {}, and the host gave the turn to {}. {}",
            side.to_display_name(),
            if *is_proven_legal { "is legal" } else { "may be legal" },
            claiming_side.to_display_name(),
            match is_shown_earlier {
                true => "This message was posted first.",
                false => "Nothing here shows which message came first.",
            }
        ),
        FindingKind::TurnAlreadyClaimed { recorded_claimant_side: claiming_side } => {
            format!("It came after {} had taken the turn.", claiming_side.to_display_name())
        }
        FindingKind::LuckInQuoteOrOtherGame { side } => format!(
            "This luck for {} was not played. It reads as a quotation or as another game's, but no post has it. If it \
             is that player's own post, save it without the text above it.",
            side.to_display_name()
        ),
        FindingKind::QuotedHostInputDiffers => {
            "This quotes another promise, seal or orders of the host's than the file has, and some luck for the turn \
             went unused. The host may have shown one version, and then replaced it."
                .into()
        }
        FindingKind::LuckPostedByNonGuest { side } => format!(
            "It has luck for {}, but in this file that side gives none: check the kind of game and the seats below.",
            side.to_display_name()
        ),
        FindingKind::TurnVoidedByRuling { side } => format!(
            "A ruling ended the turn with no dice, and voided this message of {}. {}",
            side.to_display_name(),
            if is_note { "Another side's luck is not here." } else { "With it, the referee may have known the dice." }
        ),
        FindingKind::UnexpectedAuthor { side, usual_author: Some(usual_author) } => format!(
            "It is for {}, whose other messages are from {:.80}.",
            side.to_display_name(),
            sanitize_user_text(usual_author)
        ),
        FindingKind::UnexpectedAuthor { side, usual_author: None } => {
            format!("It is for {}, but is from the author of the reports, so nothing shows that the player sent it.", side.to_display_name())
        }
        FindingKind::UnusedLuck { side, may_precede_used_luck: true } => {
            format!("It is legal, and the host used other luck of {} instead of this.", side.to_display_name())
        }
        FindingKind::UnusedLuck { side, may_precede_used_luck: false } => {
            format!("Its luck did not count, since an earlier post has luck for {}.", side.to_display_name())
        }
        FindingKind::AcceptedLate { side, due_time } => {
            format!("The host accepted this message of {} after its deadline, {due_time}.", side.to_display_name())
        }
        FindingKind::RefusablePost(refusal_reason) => describe_refusal_reason(refusal_reason),
        FindingKind::HeldForConfirmation { has_confirmation: true } => "It needed its sender's confirmation. A reply may have given that, and it was not played.".into(),
        FindingKind::HeldForConfirmation { has_confirmation: false } if is_note => "It needed its sender's confirmation, and no reply gives that.".into(),
        FindingKind::HeldForConfirmation { has_confirmation: false } => {
            "The judge holds such a mail until its sender confirms it, but nothing here shows that the sender had the chance.".into()
        }
        FindingKind::SupersededPost => "A later message replaced it.".into(),
        FindingKind::LatePost => "It came after the turn was closed to it.".into(),
        FindingKind::NotYetRecorded { .. } => "It is legal, and the file does not show it yet.".into(),
    }
}

fn describe_statement_conflict(
    conflict_with_game_file: &StatementConflict,
    verdict: Verdict,
) -> String {
    let game_file_mismatch_text = match conflict_with_game_file {
        StatementConflict::Fingerprint { posted_hex_digits, recorded_fingerprint } => format!(
            "The fingerprint {}-{posted_hex_digits} was posted, but this file has {recorded_fingerprint}. The game was rewritten at or before \
             this turn, unless that is another game of the same name.",
            recorded_fingerprint.turn
        ),
        StatementConflict::Commitment { posted_hex_digits } => {
            format!("The promise {posted_hex_digits} was posted, and this turn does not have it.")
        }
        StatementConflict::Seal { side, posted_hex_digits } => {
            format!(
                "The seal {posted_hex_digits} was posted for {}, and this turn does not have it.",
                side.to_display_name()
            )
        }
        StatementConflict::SeedText { recorded_seed_text: None } => {
            "A seed text was posted, and in this file the turn was not rolled.".into()
        }
        StatementConflict::SeedText { recorded_seed_text: Some(seed_text) } => {
            format!(
                "The turn was rolled again: another seed text was posted than this file's, which is `{seed_text}`."
            )
        }
        StatementConflict::FixedOrders { side, recorded_lines } => format!(
            "The orders that were posted as fixed for {} are not the file's. On file: {}.",
            side.to_display_name(),
            format_quoted_list(recorded_lines)
        ),
        StatementConflict::InexactFixedOrders { side } => {
            return format!(
                "The orders that were posted as fixed for {} differ from the file's in punctuation, or have more \
                 lines. If that is only a break between two posts, remove it.",
                side.to_display_name()
            );
        }
        StatementConflict::Ruling { recorded_ruling_text } => {
            format!("Another ruling was posted than this file's: {recorded_ruling_text}")
        }
        StatementConflict::MissedTurn { side } => {
            format!(
                "A ruling that {} missed the turn was posted, and this file does not have it.",
                side.to_display_name()
            )
        }
    };
    match verdict {
        Verdict::Contradicted => game_file_mismatch_text,
        _ => format!("{game_file_mismatch_text} Check who wrote that line, and for which game."),
    }
}

fn describe_refusal_reason(refusal_reason: &RefusalReason) -> String {
    match refusal_reason {
        RefusalReason::UnknownTurn { turn_number: Some(turn_number) } => {
            return format!("It is for turn {turn_number}, which was not open.");
        }
        RefusalReason::InvalidOrders(Some(diagnostic)) => {
            return format!("It has an error: {}.", diagnostic.get_message());
        }
        RefusalReason::InvalidOrders(None) => "It is not valid YAML.",
        RefusalReason::UnknownTurn { turn_number: None } => "It names no turn.",
        RefusalReason::UnknownSide => "It names no side of this game.",
        RefusalReason::WrittenByHost => {
            "It came from the author of the reports, not from the player."
        }
        RefusalReason::WrittenByOtherSide => "It came from the player of another side.",
        RefusalReason::NoActionDue => "Nothing was due from that side.",
        RefusalReason::OnlyLuckDue => "Only luck was due from that side.",
        RefusalReason::ConflictingOrderSets => "Its mail has several different sets of orders.",
        RefusalReason::MissingLuck => "It has no luck, or too little.",
        RefusalReason::ReusedLuck => "Its luck is not fresh.",
        RefusalReason::EarlyLuck => {
            "Its luck came before the host had posted its part of the turn."
        }
        RefusalReason::SealedOrdersAreFinal => {
            "The side's sealed orders were final, since another side had missed the turn."
        }
        RefusalReason::PossibleAmendment => {
            "It has a line outside its orders that may change them."
        }
    }
    .into()
}

fn describe_order_difference(
    OrderDifference { posted_only_lines, recorded_only_lines }: &OrderDifference,
) -> String {
    if posted_only_lines.is_empty() && recorded_only_lines.is_empty() {
        return "The same lines are in another sequence, or one is repeated.".into();
    }
    format!(
        "Only in the post: {}. Only on file: {}.",
        format_quoted_list(posted_only_lines),
        format_quoted_list(recorded_only_lines)
    )
}

fn format_quoted_list(order_lines: &[String]) -> String {
    if order_lines.is_empty() {
        "nothing".into()
    } else {
        format_list(order_lines.iter().map(|order_line| format!("`{order_line}`")))
    }
}
