//! Compares the copies of one ticket with each other, and checks each posted result.

use super::evidence::{TextAuthorship, ThreadRollEvidence, TicketCopy};
use super::finding::{RollFinding, RollFindingKind};
use crate::analysis::thread_audit::{Location, Verdict};
use crate::ticket::{AnnouncementOrResult, RollSeed, Ticket, TicketRoll, VerifiedRound};

pub struct PostedRoll {
    /// The version that was announced first.
    pub ticket: Ticket,
    pub location: Location,
    /// The author of the first copy that is not a quotation, if the evidence names one.
    pub roller: Option<String>,
    /// The author of the first valid result that is not a quotation, if the evidence names one.
    pub result_author: Option<String>,
    /// The copies of `ticket` that have no result, and that a recipient could see.
    pub announcement_copies: Vec<TicketCopy>,
    /// The valid seed of each result, with authors' own results first.
    result_locations_and_seeds: Vec<(Location, RollSeed)>,
    has_purpose_delimiter: bool,
    pub findings: Vec<RollFinding>,
}

impl PostedRoll {
    /// `ticket_copies` is not empty, and is oldest first.
    pub fn new(
        mut ticket_copies: Vec<TicketCopy>,
        thread_roll_evidence: &ThreadRollEvidence,
    ) -> Self {
        ticket_copies
            .sort_by_key(|ticket_copy| (ticket_copy.authorship, !ticket_copy.is_announcement()));
        let first_ticket_copy = &ticket_copies[0];
        let purpose_candidates = &first_ticket_copy.posted_ticket.purpose_candidates;
        let purpose_in_all_copies = purpose_candidates.iter().find(|purpose_candidate| {
            ticket_copies.iter().all(|ticket_copy| {
                ticket_copy.posted_ticket.has_equivalent_purpose(purpose_candidate)
            })
        });
        let roller_name = thread_roll_evidence.thread.get_author(first_ticket_copy.location);
        let mut posted_roll = Self {
            ticket: (first_ticket_copy.posted_ticket)
                .to_ticket(purpose_in_all_copies.unwrap_or(&purpose_candidates[0])),
            location: first_ticket_copy.location,
            roller: roller_name
                .filter(|_| first_ticket_copy.authorship == TextAuthorship::OwnText)
                .map(Into::into),
            result_author: None,
            announcement_copies: Vec::new(),
            result_locations_and_seeds: Vec::new(),
            has_purpose_delimiter: first_ticket_copy.posted_ticket.is_purpose_terminated,
            findings: Vec::new(),
        };
        // The roller could choose among the readings after seeing the dice.
        if purpose_candidates.len() > 1 {
            posted_roll.add_finding(
                RollFindingKind::AmbiguousPurpose,
                false,
                first_ticket_copy.location,
            );
        }
        ticket_copies
            .into_iter()
            .for_each(|ticket_copy| posted_roll.add_ticket_copy(ticket_copy, thread_roll_evidence));
        posted_roll
    }

    pub fn get_first_location_and_seed(&self) -> Option<&(Location, RollSeed)> {
        self.result_locations_and_seeds.first()
    }

    pub fn iter_verified_rounds(&self) -> impl Iterator<Item = VerifiedRound> {
        self.result_locations_and_seeds.iter().filter_map(|(_, roll_seed)| match roll_seed {
            RollSeed::Beacon { verified_round, .. } => Some(*verified_round),
            RollSeed::Opponent { .. } => None,
        })
    }

    fn add_ticket_copy(
        &mut self,
        ticket_copy: TicketCopy,
        thread_roll_evidence: &ThreadRollEvidence,
    ) {
        let TicketCopy { posted_ticket, location, authorship } = &ticket_copy;
        // Anybody can misquote a ticket, or post another version of it, to discredit the roller.
        let is_by_roller = *authorship == TextAuthorship::OwnText
            && thread_roll_evidence.thread.get_author(*location) == self.roller.as_deref();
        let copied_ticket = posted_ticket.to_ticket(&posted_ticket.purpose_candidates[0]);
        let matches_first_ticket = posted_ticket.is_copy_of(&self.ticket);
        if !matches_first_ticket {
            // A forum may turn punctuation into a picture.
            let [copy_key, own_key] = [&copied_ticket, &self.ticket]
                .map(|compared_ticket| compared_ticket.purpose.to_alphanumeric_key());
            // Without a delimiter, a remark may follow a purpose, and a later copy may be cut short.
            let may_be_truncated_purpose = match posted_ticket.is_purpose_terminated {
                true => {
                    !self.has_purpose_delimiter
                        && self.ticket.purpose.is_extension_of(&copied_ticket.purpose)
                }
                false => own_key.starts_with(&copy_key) || copy_key.starts_with(&own_key),
            };
            let has_same_dice_and_purpose = posted_ticket
                .has_same_expression_and_source(&self.ticket)
                && (copy_key == own_key || may_be_truncated_purpose);
            let version_finding_kind = RollFindingKind::DifferentTicketVersion {
                other_ticket_version: copied_ticket.clone().into(),
            };
            self.add_finding(
                version_finding_kind,
                is_by_roller && !has_same_dice_and_purpose,
                *location,
            );
        }
        match &posted_ticket.announcement_or_result {
            AnnouncementOrResult::Announcement { stated_deadline } => {
                let beacon_publication_time = copied_ticket
                    .dice_source
                    .get_round()
                    .map(|beacon_round| beacon_round.get_publication_time());
                if let Some((stated_deadline, beacon_publication_time)) =
                    stated_deadline.clone().zip(beacon_publication_time)
                    && *authorship == TextAuthorship::OwnText
                    && stated_deadline != beacon_publication_time.to_string()
                {
                    // A post that was cut off states no other time.
                    let is_stated_deadline_false =
                        !beacon_publication_time.to_string().starts_with(&stated_deadline);
                    let wrong_deadline_finding_kind = RollFindingKind::WrongDeadline {
                        stated_deadline,
                        actual_deadline: beacon_publication_time,
                    };
                    self.add_finding(
                        wrong_deadline_finding_kind,
                        is_by_roller && is_stated_deadline_false,
                        *location,
                    );
                }
                if matches_first_ticket && *authorship != TextAuthorship::AlternativeOrEditedText {
                    self.announcement_copies.push(ticket_copy);
                }
            }
            AnnouncementOrResult::IncompleteResult if *authorship == TextAuthorship::OwnText => {
                self.add_finding(RollFindingKind::IncompleteResult, false, *location)
            }
            AnnouncementOrResult::IncompleteResult => {}
            AnnouncementOrResult::Result(posted_result) => {
                let verified_beacon_round = self.iter_verified_rounds().next();
                let result_verification = posted_result
                    .verify_seed(copied_ticket.dice_source, verified_beacon_round)
                    .and_then(|roll_seed| {
                        if self.result_locations_and_seeds.is_empty()
                            && *authorship == TextAuthorship::OwnText
                        {
                            self.result_author =
                                thread_roll_evidence.thread.get_author(*location).map(Into::into);
                        }
                        self.add_seed(&roll_seed, is_by_roller, *location);
                        posted_result.verify_dice(&TicketRoll::new(copied_ticket, roll_seed))
                    });
                if let Err(verification_error) = result_verification {
                    let is_own_text = *authorship == TextAuthorship::OwnText;
                    self.add_finding(
                        RollFindingKind::InvalidResult(verification_error),
                        is_own_text,
                        *location,
                    );
                }
            }
        }
    }

    fn add_seed(&mut self, roll_seed: &RollSeed, is_by_roller: bool, location: Location) {
        if self.result_locations_and_seeds.iter().any(|(_, known_seed)| known_seed == roll_seed) {
            return;
        }
        if let RollSeed::Opponent { luck: used_luck, .. } = roll_seed
            && !self.result_locations_and_seeds.is_empty()
        {
            let finding_kind =
                RollFindingKind::RerolledWithOtherLuck { used_luck: used_luck.clone() };
            self.add_finding(finding_kind, is_by_roller, location);
        }
        self.result_locations_and_seeds.push((location, roll_seed.clone()));
    }

    fn add_finding(
        &mut self,
        finding_kind: RollFindingKind,
        is_contradiction: bool,
        finding_location: Location,
    ) {
        let verdict = if is_contradiction { Verdict::Contradicted } else { Verdict::Unproven };
        // Each later quotation of a faulty text would repeat its finding.
        let is_repetition = self.findings.iter().any(|finding| {
            std::mem::discriminant(&finding.kind) == std::mem::discriminant(&finding_kind)
                && finding.verdict >= verdict
        });
        if !is_repetition {
            self.findings.push(finding_kind.into_finding(verdict, finding_location));
        }
    }
}
