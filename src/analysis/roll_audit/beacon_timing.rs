//! Whether a beacon ticket was posted before its round, by a clock that the roller does not control.

use super::evidence::{TextAuthorship, ThreadRollEvidence};
use super::finding::{RollFinding, RollFindingKind};
use super::posted_roll::PostedRoll;
use crate::analysis::thread_audit::Verdict;
use crate::format::UnixTime;
use crate::ticket::{BeaconRoundNumber, SecondPrecisionTime};

pub fn check_ticket_timing(
    posted_roll: &PostedRoll,
    beacon_round: BeaconRoundNumber,
    evidence: &ThreadRollEvidence,
) -> RollFinding {
    let (thread, publication_time) = (evidence.thread, beacon_round.get_publication_time());
    let timed_copies = posted_roll.announcement_copies.iter().filter_map(|ticket_copy| {
        Some((
            SecondPrecisionTime(thread.get_received_time(ticket_copy.location)?),
            ticket_copy.authorship,
            ticket_copy.location,
        ))
    });
    if let Some((received_time, _, copy_location)) = timed_copies.clone().min()
        && received_time < publication_time
    {
        return RollFindingKind::TicketPostedInTime { received_time, deadline: publication_time }
            .into_finding(Verdict::Confirmed, copy_location);
    }
    // A late quotation, or a late copy by another author, does not show when the ticket was posted.
    let late_copy = timed_copies
        .filter(|&(_, copy_authorship, copy_location)| {
            copy_authorship == TextAuthorship::OwnText
                && thread.get_author(copy_location) == posted_roll.roller.as_deref()
        })
        .min();
    // A copy with no clock may be earlier, unless it is the sender's copy of the late mail.
    let untimed_copy = posted_roll.announcement_copies.iter().find(|ticket_copy| {
        thread.get_received_time(ticket_copy.location).is_none()
            && late_copy.is_none_or(|(.., late_location)| {
                thread.get_mail_metadata(ticket_copy.location).is_none()
                    || evidence
                        .message_order
                        .is_provably_before(ticket_copy.location, late_location)
            })
    });
    match (untimed_copy, late_copy) {
        (Some(ticket_copy), _) => {
            RollFindingKind::NoTrustedTimestamp { deadline: publication_time }
                .into_finding(Verdict::Unproven, ticket_copy.location)
        }
        (None, Some((received_time, _, copy_location))) => {
            RollFindingKind::TicketPostedLate { received_time, deadline: publication_time }
                .into_finding(Verdict::Contradicted, copy_location)
        }
        (None, None) => RollFindingKind::TicketNotPosted { deadline: Some(publication_time) }
            .into_finding(Verdict::Unproven, posted_roll.location),
    }
}

/// Returns a finding if the thread has no valid result. `has_verified_round` is whether the audit
/// has a valid signature for `beacon_round`.
pub fn check_missing_result(
    posted_roll: &PostedRoll,
    beacon_round: BeaconRoundNumber,
    has_verified_round: bool,
    current_time: UnixTime,
) -> Option<RollFinding> {
    let (finding_kind, verdict) = match has_verified_round {
        true if posted_roll.get_first_location_and_seed().is_some() => return None,
        true => (RollFindingKind::ResultComputedByAudit, Verdict::Confirmed),
        false if current_time < beacon_round.get_publication_time().0 => {
            (RollFindingKind::RoundPending { beacon_round }, Verdict::Unproven)
        }
        false => (RollFindingKind::RoundUnavailable { beacon_round }, Verdict::Unproven),
    };
    Some(finding_kind.into_finding(verdict, posted_roll.location))
}
