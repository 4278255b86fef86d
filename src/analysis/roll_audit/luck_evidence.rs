//! Whether a roll's luck is the opponent's reply to its ticket.
//!
//! The roller knows the secret, and so the dice that every line of every reply would give. Luck is
//! confirmed only if no other line could have been confirmed in its place.

use std::collections::BTreeMap;

use super::evidence::{TextAuthorship, ThreadRollEvidence};
use super::finding::{RollFinding, RollFindingKind};
use super::luck_lines::{CandidateLuckLine, LuckLineKind};
use super::posted_roll::PostedRoll;
use crate::analysis::thread_audit::{Location, Verdict};
use crate::dice::Luck;
use crate::ticket::RollSeed;

/// The location of the first result of each roll that used some luck.
pub type ResultLocationsByLuck<'a> = BTreeMap<&'a Luck, Vec<Location>>;

struct RollLuckAuditor<'a> {
    roll: &'a PostedRoll,
    evidence: &'a ThreadRollEvidence<'a>,
    result_locations_by_luck: &'a ResultLocationsByLuck<'a>,
}

fn get_result_location_and_luck(posted_roll: &PostedRoll) -> Option<(Location, &Luck)> {
    match posted_roll.get_first_location_and_seed()? {
        (result_location, RollSeed::Opponent { luck: used_luck, .. }) => {
            Some((*result_location, used_luck))
        }
        (_, RollSeed::Beacon { .. }) => None,
    }
}

pub fn index_results_by_luck(posted_rolls: &[PostedRoll]) -> ResultLocationsByLuck<'_> {
    let mut result_locations_by_luck = ResultLocationsByLuck::new();
    for (result_location, used_luck) in posted_rolls.iter().filter_map(get_result_location_and_luck)
    {
        result_locations_by_luck.entry(used_luck).or_default().push(result_location);
    }
    result_locations_by_luck
}

pub fn audit_roll_luck(
    posted_roll: &PostedRoll,
    result_locations_by_luck: &ResultLocationsByLuck,
    evidence: &ThreadRollEvidence,
) -> RollFinding {
    let auditor = RollLuckAuditor { roll: posted_roll, evidence, result_locations_by_luck };
    let Some((result_location, used_luck)) = get_result_location_and_luck(posted_roll) else {
        let finding_kind = match auditor.iter_opponent_luck_lines(None).next() {
            Some(_) => RollFindingKind::AnsweredWithoutResult,
            None => RollFindingKind::AwaitingLuck,
        };
        return finding_kind.into_finding(Verdict::Unproven, posted_roll.location);
    };
    let is_not_after_result =
        |location| !evidence.message_order.is_before(result_location, location);
    if !posted_roll.announcement_copies.iter().any(|ticket_copy| {
        is_not_after_result(ticket_copy.location)
            && !evidence.message_order.is_same_message(ticket_copy.location, result_location)
    }) {
        return RollFindingKind::TicketNotPosted { deadline: None }
            .into_finding(Verdict::Unproven, result_location);
    }
    let reply_lines = auditor.list_reply_lines(result_location);
    let pre_ticket_luck_location = (evidence
        .list_lines_with_luck(used_luck)
        .iter()
        .map(|matching_line| matching_line.location))
    .chain(result_locations_by_luck[used_luck].iter().copied())
    .find(|&luck_location| auditor.is_before_ticket(luck_location));
    let used_luck = used_luck.clone();
    let (finding_kind, verdict, finding_location) = match reply_lines
        .iter()
        .find(|reply_line| reply_line.luck_text == used_luck)
    {
        Some(luck_line) => match (
            pre_ticket_luck_location
                .or_else(|| auditor.find_earlier_line_containing_luck(luck_line)),
            auditor.find_competing_luck_line(luck_line, &reply_lines),
        ) {
            (Some(earlier_luck_location), _) => (
                RollFindingKind::LuckPredictable { used_luck },
                Verdict::Unproven,
                earlier_luck_location,
            ),
            (None, _) if posted_roll.ticket.is_predictable_luck(&used_luck) => (
                RollFindingKind::LuckPredictable { used_luck },
                Verdict::Unproven,
                luck_line.location,
            ),
            (None, Some(rival_line)) => (
                RollFindingKind::CompetingLuckLine { used_luck },
                Verdict::Unproven,
                rival_line.location,
            ),
            // A reply such as "Sounds good", a name or a footer could have been guessed.
            (None, None)
                if !reply_lines.iter().any(|reply_line| {
                    reply_line.luck_text == used_luck
                        && reply_line.kind == LuckLineKind::WithLuckPrefix
                }) =>
            {
                (
                    RollFindingKind::LuckWithoutPrefix { used_luck },
                    Verdict::Unproven,
                    luck_line.location,
                )
            }
            (None, None) => {
                let are_authors_known = posted_roll.roller.is_some()
                    && evidence.thread.get_author(luck_line.location).is_some();
                let confirmed_finding_kind =
                    RollFindingKind::LuckConfirmed { used_luck, are_authors_known };
                (confirmed_finding_kind, Verdict::Confirmed, luck_line.location)
            }
        },
        None => {
            return auditor.classify_luck_not_in_replies(used_luck, &reply_lines, result_location);
        }
    };
    finding_kind.into_finding(verdict, finding_location)
}

impl<'a> RollLuckAuditor<'a> {
    fn is_by_roller(&self, location: Location) -> bool {
        let author_name = self.evidence.thread.get_author(location);
        // Anybody can send a mail with no sender.
        author_name.is_some_and(|author_name| {
            author_name.is_empty()
                || [&self.roll.roller, &self.roll.result_author]
                    .map(Option::as_deref)
                    .contains(&Some(author_name))
        })
    }

    fn is_after_ticket(&self, location: Location) -> bool {
        let message_order = &self.evidence.message_order;
        self.roll.announcement_copies.iter().any(|ticket_copy| {
            message_order.is_before(ticket_copy.location, location)
                || (ticket_copy.authorship == TextAuthorship::Quotation
                    && message_order.is_same_message(ticket_copy.location, location))
        })
    }

    fn is_before_ticket(&self, location: Location) -> bool {
        !self.is_after_ticket(location)
            && (self.roll.announcement_copies.iter()).any(|ticket_copy| {
                self.evidence.message_order.is_before(location, ticket_copy.location)
            })
    }

    /// Returns the lines that others wrote after the ticket and before any `result_location`, and
    /// that are not boilerplate.
    fn iter_opponent_luck_lines(
        &self,
        result_location: Option<Location>,
    ) -> impl Iterator<Item = &'a CandidateLuckLine> {
        let message_order = &self.evidence.message_order;
        let is_in_or_after_result = move |location| {
            result_location.is_some_and(|result_location| {
                message_order.is_before(result_location, location)
                    || message_order.is_same_message(result_location, location)
            })
        };
        (self.evidence.iter_luck_lines_between(
            |location| self.is_after_ticket(location),
            is_in_or_after_result,
        ))
        .filter(|luck_line| {
            luck_line.kind != LuckLineKind::GreetingHeadingOrSignature
                && !self.is_by_roller(luck_line.location)
        })
    }

    /// Returns the lines that the roller could have read as the answer to the ticket.
    fn list_reply_lines(&self, result_location: Location) -> Vec<&'a CandidateLuckLine> {
        let message_order = &self.evidence.message_order;
        let mut opponent_lines: Vec<_> =
            self.iter_opponent_luck_lines(Some(result_location)).collect();
        // A mailbox also has mail on other subjects.
        let is_direct_reply = |candidate_line: &&CandidateLuckLine| {
            self.roll.announcement_copies.iter().any(|ticket_copy| match ticket_copy.authorship {
                TextAuthorship::OwnText => {
                    message_order.is_reply(candidate_line.location, ticket_copy.location)
                }
                _ => message_order.is_same_message(candidate_line.location, ticket_copy.location),
            })
        };
        let direct_reply_locations: Vec<_> = opponent_lines
            .iter()
            .copied()
            .filter(is_direct_reply)
            .map(|direct_reply_line| direct_reply_line.location)
            .collect();
        // The opponent's first answer may have been sent in reply to another message.
        let precedes_own_direct_reply = |candidate_line: &CandidateLuckLine| {
            let thread = self.evidence.thread;
            !self.result_locations_by_luck.contains_key(&candidate_line.luck_text)
                && direct_reply_locations.iter().any(|&direct_location| {
                    thread.get_author(direct_location) == thread.get_author(candidate_line.location)
                        && message_order.is_before(candidate_line.location, direct_location)
                })
        };
        if !direct_reply_locations.is_empty() {
            opponent_lines.retain(|opponent_line| {
                is_direct_reply(opponent_line) || precedes_own_direct_reply(opponent_line)
            });
        }
        opponent_lines
    }

    /// Returns where the words of `luck_line` stand within a line from the ticket's message on.
    fn find_earlier_line_containing_luck(&self, luck_line: &CandidateLuckLine) -> Option<Location> {
        let message_order = &self.evidence.message_order;
        let is_in_or_after_ticket = |location| {
            self.is_after_ticket(location)
                || self.roll.announcement_copies.iter().any(|ticket_copy| {
                    message_order.is_same_message(ticket_copy.location, location)
                })
        };
        let preceding_luck_lines =
            self.evidence.iter_luck_lines_between(is_in_or_after_ticket, |location| {
                !message_order.is_before(location, luck_line.location)
            });
        preceding_luck_lines
            .filter(|preceding_line| {
                self.is_by_roller(preceding_line.location)
                    || preceding_line.luck_text != luck_line.luck_text
            })
            .find(|preceding_line| {
                preceding_line.luck_text.as_str().contains(luck_line.luck_text.as_str())
            })
            .map(|preceding_line| preceding_line.location)
    }

    /// Returns a line that could have been taken instead of `luck_line`. A labelled line supersedes
    /// all that follows it and the unlabelled lines of its own message, but no earlier message: a
    /// roller who disliked the first answer could ask for a labelled one.
    fn find_competing_luck_line(
        &self,
        luck_line: &CandidateLuckLine,
        reply_lines: &[&'a CandidateLuckLine],
    ) -> Option<&'a CandidateLuckLine> {
        let message_order = &self.evidence.message_order;
        let labelled_luck_locations: Vec<_> = (reply_lines.iter())
            .filter(|candidate_line| {
                candidate_line.luck_text == luck_line.luck_text
                    && candidate_line.kind == LuckLineKind::WithLuckPrefix
            })
            .map(|labelled_line| labelled_line.location)
            .collect();
        let is_superseded_by_labelled_luck = |reply_line: &CandidateLuckLine| {
            labelled_luck_locations.iter().any(|&labelled_location| {
                // A text with no authors does not show where a post starts, so there only the page's own
                // labels are superseded. They also stand above the ticket.
                let may_share_message = match self.evidence.thread.get_author(reply_line.location) {
                    Some(_) => {
                        message_order.is_same_message(labelled_location, reply_line.location)
                    }
                    None => self.is_before_ticket(
                        self.evidence.locate_first_match_ignoring_digits(reply_line),
                    ),
                };
                let is_below_labelled_luck = labelled_location.source_index
                    == reply_line.location.source_index
                    && labelled_location < reply_line.location;
                message_order.is_before(labelled_location, reply_line.location)
                    || is_below_labelled_luck
                    || (may_share_message && reply_line.kind != LuckLineKind::WithLuckPrefix)
            })
        };
        reply_lines.iter().copied().find(|candidate_line| {
            candidate_line.luck_text != luck_line.luck_text
                && !is_superseded_by_labelled_luck(candidate_line)
                && !self.roll.ticket.is_predictable_luck(&candidate_line.luck_text)
        })
    }

    fn classify_luck_not_in_replies(
        &self,
        used_luck: Luck,
        reply_lines: &[&CandidateLuckLine],
        result_location: Location,
    ) -> RollFinding {
        let (message_order, matching_lines) =
            (&self.evidence.message_order, self.evidence.list_lines_with_luck(&used_luck));
        let is_provably_before_ticket = |matching_luck_line: &&CandidateLuckLine| {
            self.is_before_ticket(matching_luck_line.location)
                && self.roll.announcement_copies.iter().any(|ticket_copy| {
                    ticket_copy.authorship == TextAuthorship::OwnText
                        && message_order
                            .is_provably_before(matching_luck_line.location, ticket_copy.location)
                })
        };
        let (roller_lines, other_lines): (Vec<_>, Vec<_>) = matching_lines
            .into_iter()
            .partition(|matching_line| self.is_by_roller(matching_line.location));
        // Labelled luck that another roll used was not meant for this one.
        let unused_labelled_luck_line = reply_lines.iter().find(|reply_line| {
            reply_line.kind == LuckLineKind::WithLuckPrefix
                && !self.result_locations_by_luck.contains_key(&reply_line.luck_text)
                && !self.roll.ticket.is_predictable_luck(&reply_line.luck_text)
        });
        let (finding_kind, verdict, finding_location) =
            match (&other_lines[..], unused_labelled_luck_line, &roller_lines[..]) {
                ([other_luck_line, ..], ..)
                    if other_lines.iter().all(is_provably_before_ticket) =>
                {
                    (
                        RollFindingKind::LuckBeforeTicket { used_luck },
                        Verdict::Contradicted,
                        other_luck_line.location,
                    )
                }
                ([other_luck_line, ..], ..) => (
                    RollFindingKind::LuckNotInReply { used_luck },
                    Verdict::Unproven,
                    other_luck_line.location,
                ),
                ([], Some(labelled_line), _) => {
                    // A reader cannot always tell the luck from a remark on its line, or from the next line.
                    let [used_text, posted_text] =
                        [&used_luck, &labelled_line.luck_text].map(Luck::as_str);
                    let may_be_misread =
                        used_text.starts_with(posted_text) || posted_text.contains(used_text);
                    let verdict =
                        if may_be_misread { Verdict::Unproven } else { Verdict::Contradicted };
                    (
                        RollFindingKind::LuckDiffersFromPosted {
                            used_luck,
                            posted_luck: labelled_line.luck_text.clone(),
                        },
                        verdict,
                        labelled_line.location,
                    )
                }
                ([], None, [roller_line, ..]) => (
                    RollFindingKind::LuckFromRoller { used_luck },
                    Verdict::Unproven,
                    roller_line.location,
                ),
                ([], None, []) => (
                    RollFindingKind::LuckNotFound { used_luck },
                    Verdict::Unproven,
                    result_location,
                ),
            };
        finding_kind.into_finding(verdict, finding_location)
    }
}
