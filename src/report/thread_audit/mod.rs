//! Renders the result of auditing a game against its thread.

mod finding_text;
mod json;

use std::fmt;

use self::finding_text::{describe_finding, get_finding_category_name};
use super::turn::build_turn_combat_log;
use crate::analysis::{
    ConfirmedItemKind, DisplayableThreadLocation, EvidenceGap, Finding, HypotheticalTurnOutcome,
    Thread, ThreadAudit, Verdict,
};
use crate::document::wrap::wrap_text;
use crate::document::{Document, DocumentBlock, format_count, format_list, sanitize_user_text};
use crate::game::Game;

/// One rewritten turn changes every later fingerprint, so the first few findings are enough.
const MAX_LISTED_FINDING_COUNT: usize = 10;

pub struct ThreadAuditReport<'a> {
    pub game: &'a Game,
    pub thread: &'a Thread,
    pub thread_audit: ThreadAudit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Confirmed => "confirmed",
            Self::Unproven => "unproven",
            Self::Contradicted => "contradicted",
        })
    }
}

impl ThreadAuditReport<'_> {
    fn list_turns_with_verdict(&self, verdict: Verdict) -> Vec<u32> {
        let numbered_verdicts = (0..).zip(&self.thread_audit.turn_verdicts);
        numbered_verdicts
            .filter(|&(_, &turn_verdict)| turn_verdict == verdict)
            .map(|(turn_number, _)| turn_number)
            .collect()
    }

    fn iter_findings_with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Finding> {
        self.thread_audit.findings.iter().filter(move |finding| finding.verdict == verdict)
    }

    /// Returns the result, and the limits of a confirmation.
    pub fn format_summary(&self) -> String {
        let (thread_audit, overall_verdict) = (&self.thread_audit, self.thread_audit.get_verdict());
        let turns_with_verdict_text =
            format_turn_numbers(&self.list_turns_with_verdict(overall_verdict));
        match overall_verdict {
            Verdict::Contradicted => {
                return format!(
                    "The file is not as the game was posted, in {turns_with_verdict_text}."
                );
            }
            Verdict::Unproven if thread_audit.confirmed_counts.is_empty() => {
                return "Nothing of this game was found in what was given. Save the whole thread or mailbox, with its \
                        reports' fingerprints."
                    .into();
            }
            Verdict::Unproven => {
                return format!(
                    "What was given neither confirms nor contradicts {turns_with_verdict_text}."
                );
            }
            Verdict::Confirmed => {}
        }
        let mut summary_sentences = vec![match &thread_audit.audited_side {
            None => "The file is as the game was posted, in every turn.".into(),
            Some(side) => format!(
                "The file has {}'s messages and the reports as they were posted, in every turn. Other guests must \
                 check their own.",
                side.to_display_name()
            ),
        }];
        let host_choice_finding_count =
            thread_audit.findings.iter().filter(|finding| finding.kind.is_host_choice()).count();
        if host_choice_finding_count > 0 {
            summary_sentences.push(format!(
                "The host had a choice in {}, listed below.",
                format_count(host_choice_finding_count, "case", "cases")
            ));
        }
        if thread_audit.has_unknown_authors {
            summary_sentences
                .push("The text does not show who wrote each post, so that is not checked.".into());
        }
        summary_sentences.join(" ")
    }

    /// Returns the result for a game that the audited one resumes.
    pub fn format_ancestor_summary(&self) -> String {
        let (file_name, overall_verdict) = (self.game.file_name(), self.thread_audit.get_verdict());
        match overall_verdict {
            Verdict::Confirmed => format!("The earlier game {file_name} is confirmed too."),
            _ => format!(
                "The earlier game {file_name} is {overall_verdict}, in {}. Verify it alone to see why.",
                format_turn_numbers(&self.list_turns_with_verdict(overall_verdict))
            ),
        }
    }

    /// Renders each turn's verdict, and the findings that support it.
    pub fn to_document(&self) -> Document {
        let (mut document, thread_audit) = (Document::default(), &self.thread_audit);
        let turns_per_verdict_lines =
            [Verdict::Confirmed, Verdict::Unproven, Verdict::Contradicted].into_iter().filter_map(
                |verdict| {
                    let verdict_turn_numbers = self.list_turns_with_verdict(verdict);
                    (!verdict_turn_numbers.is_empty()).then(|| {
                        format!("{verdict}: {}", format_turn_numbers(&verdict_turn_numbers))
                    })
                },
            );
        document.add_list(
            "The verdicts, where turn 0 is the opening post:",
            turns_per_verdict_lines.collect(),
        );
        let serious_findings: Vec<_> = self
            .iter_findings_with_verdict(Verdict::Contradicted)
            .chain(self.iter_findings_with_verdict(Verdict::Unproven))
            .collect();
        for serious_finding in serious_findings.iter().take(MAX_LISTED_FINDING_COUNT) {
            document.add_text(self.format_finding(serious_finding));
            if let (Verdict::Contradicted, Some(hypothetical_turn)) =
                (serious_finding.verdict, &serious_finding.hypothetical_turn)
            {
                document.append(render_hypothetical_turn(
                    self.game,
                    serious_finding.turn_number,
                    hypothetical_turn,
                ));
            }
        }
        if let omitted_count @ 1.. = serious_findings.len().saturating_sub(MAX_LISTED_FINDING_COUNT)
        {
            document.add_text(format!("`--format json` lists {omitted_count} more."));
        }
        let missing_evidence_descriptions = thread_audit
            .turns_by_evidence_gap
            .iter()
            .map(|(evidence_gap, turn_numbers)| describe_evidence_gap(evidence_gap, turn_numbers));
        document.add_list("Missing from what was given:", missing_evidence_descriptions.collect());
        if thread_audit
            .turns_by_evidence_gap
            .keys()
            .any(|evidence_gap| matches!(evidence_gap, EvidenceGap::UnknownLuckTiming(_)))
        {
            document.add_text(
                "Give every report, those with the host's orders or a ruling too. Paste a private message into the \
                 thread where it was sent, and save mails with all of their headers.",
            );
        }
        if thread_audit.audited_side.is_none()
            && thread_audit
                .turns_by_evidence_gap
                .keys()
                .any(|evidence_gap| matches!(evidence_gap, EvidenceGap::MissingMessage(_)))
        {
            document.add_text(
                "If you have only your own private messages, add them and `--side SIDE`.",
            );
        }
        let confirmation_lines = thread_audit
            .confirmed_counts
            .iter()
            .map(|(&item_kind, &item_count)| describe_confirmed_items(item_kind, item_count));
        document.add_list("Found on file as posted:", confirmation_lines.collect());
        let note_lines = self
            .iter_findings_with_verdict(Verdict::Confirmed)
            .map(|finding| self.format_finding(finding));
        document.add_list("Notes, which change no verdict:", note_lines.collect());
        document
    }

    fn format_finding(&self, finding: &Finding) -> String {
        let verdict_or_category_label = match finding.verdict {
            Verdict::Confirmed => get_finding_category_name(&finding.kind).replace('-', " "),
            verdict => verdict.to_string().to_uppercase(),
        };
        let displayable_location = self.thread.to_displayable_location(finding.location);
        // A contradiction is followed by its whole combat log instead.
        let hypothetical_faces_text = finding
            .hypothetical_turn
            .as_ref()
            .filter(|_| finding.verdict != Verdict::Contradicted)
            .map(format_hypothetical_die_faces);
        let hypothetical_dice_sentence = hypothetical_faces_text
            .filter(|hypothetical_faces_text| !hypothetical_faces_text.is_empty())
            .map(|hypothetical_faces_text| {
                format!(" Its dice would have been {hypothetical_faces_text}.")
            });
        format!(
            "Turn {}, {verdict_or_category_label} ({displayable_location}): {}{}",
            finding.turn_number,
            describe_finding(finding),
            hypothetical_dice_sentence.unwrap_or_default()
        )
    }
}

/// Formats as "thread.txt, line 40", with the author if that is known.
impl fmt::Display for DisplayableThreadLocation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line_number_suffix =
            (self.line_number > 0).then(|| format!(", line {}", self.line_number));
        let author_suffix =
            self.author.as_ref().map(|author_name| format!(", from {author_name:.80}"));
        let location_text: String =
            [Some(self.source_name.clone()), line_number_suffix, author_suffix]
                .into_iter()
                .flatten()
                .collect();
        f.write_str(&sanitize_user_text(&location_text))
    }
}

/// Describes the evidence that `resuming_game_name` abandoned a turn whose message had been sent.
pub fn describe_disproved_resumption_claim(
    resuming_game_name: &str,
    posted_message_location: &DisplayableThreadLocation,
) -> String {
    format!(
        "{resuming_game_name} says that a message was owed when it resumed its earlier game, but the thread has that \
         message ({posted_message_location}). Do not accept the new game: the old one can go on."
    )
}

fn format_hypothetical_die_faces(hypothetical_turn: &HypotheticalTurnOutcome) -> String {
    let face_texts =
        hypothetical_turn.turn_result.dice.iter().map(|die| die.rolled_face.to_string());
    face_texts.collect::<Vec<_>>().join(" ")
}

fn render_hypothetical_turn(
    game: &Game,
    turn_number: u32,
    hypothetical_turn: &HypotheticalTurnOutcome,
) -> Document {
    let (mut document, turn_result) = (Document::default(), &hypothetical_turn.turn_result);
    let defaults_note = if hypothetical_turn.uses_default_orders {
        ", and with the defaults for orders that are still hidden"
    } else {
        ""
    };
    document.add_text(match turn_result.dice[..] {
        [] => {
            format!("As posted{defaults_note}, the turn would have rolled no dice. Its seed text:")
        }
        _ => format!(
            "As posted{defaults_note}, the dice would have been {}, from this seed text:",
            format_hypothetical_die_faces(hypothetical_turn)
        ),
    });
    document.add_block(DocumentBlock::Code(wrap_text(
        turn_result.seed_preimage_text.as_deref().unwrap_or_default(),
        "  ",
        "  ",
    )));
    build_turn_combat_log(game, turn_result).add_to_report(&mut document, turn_number);
    document
}

fn describe_confirmed_items(confirmed_item_kind: ConfirmedItemKind, item_count: usize) -> String {
    let (singular_noun, plural_noun) = match confirmed_item_kind {
        ConfirmedItemKind::Fingerprints => ("turn's fingerprint", "turns' fingerprints"),
        ConfirmedItemKind::Commitments => ("promise", "promises"),
        ConfirmedItemKind::DiceSeedTexts => ("seed text", "seed texts"),
        ConfirmedItemKind::Seals => ("seal", "seals"),
        ConfirmedItemKind::Packets => ("message with a packet", "messages with packets"),
        ConfirmedItemKind::Orders => ("set of orders", "sets of orders"),
        ConfirmedItemKind::MoveFiles => ("move file", "move files"),
        ConfirmedItemKind::Luck => ("luck phrase", "luck phrases"),
        ConfirmedItemKind::LuckAfterHostInputs => {
            return format!("{item_count} of them posted after the host's promise and orders");
        }
    };
    format_count(item_count, singular_noun, plural_noun)
}

/// Formats ascending `turn_numbers`, as in "turns 1 to 3 and 7".
fn format_turn_numbers(turn_numbers: &[u32]) -> String {
    let format_range = |consecutive_turn_numbers: &[u32]| match consecutive_turn_numbers {
        [first_turn_number, _, .., last_turn_number] => {
            vec![format!("{first_turn_number} to {last_turn_number}")]
        }
        _ => consecutive_turn_numbers.iter().map(u32::to_string).collect(),
    };
    let turn_ranges =
        turn_numbers.chunk_by(|previous_number, next_number| previous_number + 1 == *next_number);
    format!(
        "{} {}",
        if turn_numbers.len() == 1 { "turn" } else { "turns" },
        format_list(turn_ranges.flat_map(format_range))
    )
}

fn describe_evidence_gap(gap: &EvidenceGap, turn_numbers: &[u32]) -> String {
    let turns_text = format_turn_numbers(turn_numbers);
    match gap {
        EvidenceGap::MissingReport => format!("the report of {turns_text}"),
        EvidenceGap::MissingMessage(side) => {
            format!("the message of {} in {turns_text}", side.to_display_name())
        }
        EvidenceGap::UnknownLuckTiming(side) => {
            format!(
                "proof that the luck of {} came after the host's post, in {turns_text}",
                side.to_display_name()
            )
        }
        EvidenceGap::MissingParentGame(game_id) => {
            format!(
                "the file of the game that this one resumes, {}; give it before `--against`",
                game_id.to_short_hex()
            )
        }
        EvidenceGap::RuleSetNotInRelease => {
            format!("a release with this game's rules, to read the orders of {turns_text}")
        }
    }
}
