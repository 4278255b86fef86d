//! The wording of each finding about a roll.

use crate::analysis::RollFindingKind;
use crate::document::sanitize_user_text;
use crate::ticket::{BeaconRoundNumber, RollVerificationError};

fn describe_beacon_round(beacon_round: BeaconRoundNumber) -> String {
    format!("round {beacon_round} of drand ({})", beacon_round.get_publication_time())
}

fn describe_roll_verification_error(error: &RollVerificationError) -> String {
    match error {
        RollVerificationError::SeedOfAnotherTicket => "its seed text is not for its ticket".into(),
        RollVerificationError::BrokenPromise => {
            "its secret does not hash to the ticket's promise".into()
        }
        RollVerificationError::InvalidSignature => {
            "its signature is not drand's signature of the ticket's round".into()
        }
        RollVerificationError::WrongRandomness => {
            "the randomness in its seed text is not the hash of its signature".into()
        }
        RollVerificationError::WrongDice { expected_result_text } => {
            format!("its seed gives {expected_result_text}")
        }
    }
}

/// Returns the name of `finding_kind` in JSON, and its description.
pub fn get_finding_name_and_description(finding_kind: &RollFindingKind) -> (&'static str, String) {
    use RollFindingKind as Kind;
    match finding_kind {
        Kind::InvalidResult(result_error) => {
            ("false-result", format!("A posted result is false: {}.", describe_roll_verification_error(result_error)))
        }
        Kind::IncompleteResult => (
            "incomplete-result",
            "A posted result cannot be checked: its seed text or signature is missing or damaged."
                .into(),
        ),
        Kind::DifferentTicketVersion { other_ticket_version } => (
            "different-version",
            format!(
                "The ticket also appears in another version, {}{}. One of the two was changed.",
                other_ticket_version.format_summary(),
                (other_ticket_version.dice_source.get_round())
                    .map(|round| format!(" on round {round}"))
                    .unwrap_or_default()
            ),
        ),
        Kind::AmbiguousPurpose => ("ambiguous-purpose", "The ticket was posted without its last line, so the text below it could be part of its purpose. Check by eye that the purpose is the one meant.".into()),
        Kind::RerolledWithOtherLuck { used_luck } => {
            ("second-luck", format!("The ticket has a second result, with the luck `{used_luck}`."))
        }
        Kind::DuplicatePurpose { other_roll_number } => (
            "repeated",
            format!(
                "Repeated: roll {other_roll_number} has the same purpose, and nothing shows which of \
                 them counts."
            ),
        ),
        Kind::TicketNotPosted { deadline } => (
            "ticket-not-posted",
            format!(
                "The ticket's original post is missing or was edited. The roll counts only if the \
                 ticket was posted, unedited, before {}.",
                deadline.map_or("the opponent wrote the luck".into(), |time| time.to_string())
            ),
        ),
        Kind::TicketPostedInTime { received_time, deadline } => (
            "posted-in-time",
            format!("The ticket arrived at {received_time}, before its round at {deadline}."),
        ),
        Kind::TicketPostedLate { received_time, deadline } => (
            "late",
            format!(
                "The ticket is late: it arrived at {received_time}, and its dice were public from \
                 {deadline}."
            ),
        ),
        Kind::NoTrustedTimestamp { deadline } => (
            "no-clock",
            format!(
                "No neutral clock shows when the ticket was posted. Check by eye that it was posted, \
                 and not edited, before {deadline}."
            ),
        ),
        Kind::WrongDeadline { stated_deadline, actual_deadline } => (
            "wrong-deadline",
            format!(
                "The post states the time “{:.60}”, but the ticket's round is at {actual_deadline}.",
                sanitize_user_text(stated_deadline)
            ),
        ),
        Kind::ResultComputedByAudit => (
            "resolved",
            "No valid result was posted, so these dice were worked out from the beacon.".into(),
        ),
        Kind::RoundPending { beacon_round } => {
            ("pending", format!("Unresolved: {} is not published yet.", describe_beacon_round(*beacon_round)))
        }
        Kind::RoundUnavailable { beacon_round } => (
            "unresolved",
            format!("Unresolved: the signature of {} was not obtained.", describe_beacon_round(*beacon_round)),
        ),
        Kind::LuckConfirmed { used_luck, .. } => {
            ("luck-confirmed", format!("The luck `{used_luck}` is the reply to the ticket."))
        }
        Kind::AwaitingLuck => ("open", "Open: the ticket has no reply and no valid result.".into()),
        Kind::AnsweredWithoutResult => (
            "abandoned",
            "Abandoned: words that could be luck follow the ticket, but no valid result does. Only \
             the roller can know its dice."
                .into(),
        ),
        Kind::LuckBeforeTicket { used_luck } => (
            "luck-before-ticket",
            format!(
                "The luck `{used_luck}` was posted before the ticket, so the roller could choose a secret \
                 to suit it."
            ),
        ),
        Kind::LuckPredictable { used_luck } => (
            "luck-predictable",
            format!("The luck `{used_luck}` was not new, so the roller could have guessed it."),
        ),
        Kind::LuckWithoutPrefix { used_luck } => (
            "luck-unlabelled",
            format!("The luck `{used_luck}` is a reply with no `luck:` label. Check by eye that the roller could not have guessed it."),
        ),
        Kind::LuckNotFound { used_luck } => (
            "luck-not-found",
            format!("The luck `{used_luck}` is not a whole line of any reply."),
        ),
        Kind::LuckFromRoller { used_luck } => (
            "luck-from-roller",
            format!("The luck `{used_luck}` is only in the roller's own message."),
        ),
        Kind::LuckNotInReply { used_luck } => (
            "luck-not-in-reply",
            format!(
                "The luck `{used_luck}` was posted, but nothing shows that it was the answer to this \
                 ticket, before the result."
            ),
        ),
        Kind::CompetingLuckLine { used_luck } => (
            "luck-chosen",
            format!(
                "The luck `{used_luck}` follows the ticket, but the roller could have taken another line \
                 instead. Check by eye that it was the one meant."
            ),
        ),
        Kind::LuckDiffersFromPosted { used_luck, posted_luck } => (
            "luck-replaced",
            format!("The reply gives the luck `{posted_luck}`, but the result uses `{used_luck}`."),
        ),
    }
}
