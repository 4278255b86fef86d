//! Audits the single rolls in a thread, with no game file.
//!
//! A result proves only that its dice follow from its seed. A roll is confirmed if the thread also
//! shows that its ticket was fixed before the dice could be known, and that the roller had no choice
//! of seed, of version or of ticket.

mod beacon_timing;
mod evidence;
mod finding;
mod luck_evidence;
mod luck_lines;
mod message_order;
mod posted_roll;
mod repeats;
mod statistics;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use self::evidence::ThreadRollEvidence;
pub use self::finding::{RollFinding, RollFindingKind};
use self::posted_roll::PostedRoll;
use super::thread_audit::{Location, Thread, Verdict};
use crate::format::UnixTime;
use crate::ticket::{BeaconRoundNumber, Ticket, TicketRoll, VerifiedRound};

/// The rolls of a thread, before any round is fetched.
pub struct ThreadRolls<'a> {
    evidence: ThreadRollEvidence<'a>,
    posted_rolls: Vec<PostedRoll>,
}

pub struct AuditedRoll {
    pub ticket: Ticket,
    /// Where the ticket was first posted.
    pub location: Location,
    pub roller: Option<String>,
    /// The true dice, if they can be computed.
    pub recomputed_roll: Option<TicketRoll>,
    pub has_posted_result: bool,
    pub findings: Vec<RollFinding>,
}

pub struct RollAudit {
    pub rolls: Vec<AuditedRoll>,
    /// Texts that start as a ticket does and are malformed. Each could be a ticket held in reserve.
    pub malformed_ticket_locations: Vec<Location>,
}

impl<'a> ThreadRolls<'a> {
    pub fn collect(thread: &'a Thread) -> Self {
        let (evidence, copies_by_ticket) = ThreadRollEvidence::collect(thread);
        let posted_rolls = (copies_by_ticket.into_par_iter())
            .map(|ticket_copies| PostedRoll::new(ticket_copies, &evidence))
            .collect();
        Self { evidence, posted_rolls }
    }

    /// Returns the rounds whose valid signatures are in the thread's results.
    pub fn collect_posted_beacon_rounds(&self) -> BTreeMap<BeaconRoundNumber, VerifiedRound> {
        let verified_rounds = self.posted_rolls.iter().flat_map(PostedRoll::iter_verified_rounds);
        verified_rounds
            .map(|verified_round| (verified_round.round_number(), verified_round))
            .collect()
    }

    /// Returns the rounds of all beacon tickets.
    pub fn collect_required_beacon_rounds(&self) -> BTreeSet<BeaconRoundNumber> {
        self.posted_rolls
            .iter()
            .filter_map(|posted_roll| posted_roll.ticket.dice_source.get_round())
            .collect()
    }

    /// Audits each roll. A beacon ticket whose round is not in `verified_rounds` stays unresolved.
    pub fn audit(
        &self,
        verified_rounds: &BTreeMap<BeaconRoundNumber, VerifiedRound>,
        current_time: UnixTime,
    ) -> RollAudit {
        let result_locations_by_luck = luck_evidence::index_results_by_luck(&self.posted_rolls);
        let audit_roll = |posted_roll: &PostedRoll| {
            let mut findings = posted_roll.findings.clone();
            let recomputed_roll = match posted_roll.ticket.dice_source.get_round() {
                Some(beacon_round) => {
                    findings.push(beacon_timing::check_ticket_timing(
                        posted_roll,
                        beacon_round,
                        &self.evidence,
                    ));
                    let recomputed_beacon_roll =
                        verified_rounds.get(&beacon_round).and_then(|&verified_round| {
                            TicketRoll::from_beacon(&posted_roll.ticket, verified_round)
                        });
                    let has_verified_round = recomputed_beacon_roll.is_some();
                    findings.extend(beacon_timing::check_missing_result(
                        posted_roll,
                        beacon_round,
                        has_verified_round,
                        current_time,
                    ));
                    recomputed_beacon_roll
                }
                None => {
                    findings.push(luck_evidence::audit_roll_luck(
                        posted_roll,
                        &result_locations_by_luck,
                        &self.evidence,
                    ));
                    (posted_roll.get_first_location_and_seed()).map(|(_, roll_seed)| {
                        TicketRoll::new(posted_roll.ticket.clone(), roll_seed.clone())
                    })
                }
            };
            AuditedRoll {
                ticket: posted_roll.ticket.clone(),
                location: posted_roll.location,
                roller: posted_roll.roller.clone(),
                recomputed_roll,
                has_posted_result: posted_roll.get_first_location_and_seed().is_some(),
                findings,
            }
        };
        let mut audited_rolls: Vec<_> = self.posted_rolls.par_iter().map(audit_roll).collect();
        repeats::add_duplicate_purpose_findings(&mut audited_rolls);
        RollAudit {
            rolls: audited_rolls,
            malformed_ticket_locations: self.evidence.malformed_ticket_locations.clone(),
        }
    }
}

impl AuditedRoll {
    pub fn get_verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Unproven)
    }

    pub fn has_conflicting_versions(&self) -> bool {
        self.findings.iter().any(|finding| {
            matches!(finding.kind, RollFindingKind::DifferentTicketVersion { .. })
                && finding.verdict == Verdict::Contradicted
        })
    }
}

impl RollAudit {
    pub fn get_verdict(&self) -> Verdict {
        let malformed_verdict = self.malformed_ticket_locations.first().map(|_| Verdict::Unproven);
        let roll_verdicts = self.rolls.iter().map(AuditedRoll::get_verdict);
        roll_verdicts.chain(malformed_verdict).max().unwrap_or(Verdict::Unproven)
    }
}
