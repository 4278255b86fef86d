use std::cmp::Reverse;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::verify_rolls::verify_thread_rolls;
use crate::analysis::{
    Thread, ThreadAuditOptions, Verdict, audit_thread, find_posted_pending_messages,
    list_awaited_seats,
};
use crate::cli::context::ProcessContext;
use crate::cli::error::UsageError;
use crate::cli::findings::{self, VerificationCheckResult};
use crate::cli::output::OutputWriter;
use crate::cli::roll_input::{BeaconArgs, try_read_as_roll_thread};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::document::Document;
use crate::format::{Fingerprint, SeatName, SeatRole};
use crate::game::{Audit, Comparison, Error, Game, MergeError};
use crate::render::ExpectedPostTextRenderer;
use crate::report::{
    ExternalEvidenceComparison, ThreadAuditReport, describe_disproved_resumption_claim,
    describe_incident, get_practice_warning, list_trust_assumptions, render_next_steps,
    render_passed_audit,
};
use crate::storage::read_game_log;

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal verify ford.turnseal
  turnseal verify reds-copy.turnseal blues-copy.turnseal
  turnseal verify second-battle.turnseal first-battle.turnseal
  turnseal verify ford.turnseal --against thread.txt
  turnseal verify ford.turnseal --side red --against reds-mail.mbox
  turnseal verify ford.turnseal --file move.vlog
  turnseal verify thread-with-rolls.txt

Exit status with --against, and for single rolls: 0 confirmed, 1 contradicted, 4 unproven")]
pub struct VerifyArgs {
    /// The game's file; or a result, thread or mailbox with the tickets of `turnseal roll`
    game: PathBuf,
    /// Other copies of the game, or games that it resumes or takes armies from; or more threads
    #[arg(value_name = "OTHER")]
    others: Vec<PathBuf>,
    /// A fingerprint from a posted report, which the game must have
    #[arg(long, value_name = "FINGERPRINT")]
    expect: Vec<Fingerprint>,
    /// A move file that you received, whose hash the game must have
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// A saved thread, posts, mails or an mbox, oldest first, to compare the file with
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Checks for this guest only, so the others' private messages are not needed
    #[arg(long, value_name = "SIDE", requires = "against")]
    side: Option<SeatName>,
    #[command(flatten)]
    beacon_args: BeaconArgs,
}

impl VerifyArgs {
    pub fn run_verify_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let (game, file_audit) = match Game::verify(&process_context.resolve_path(&self.game)) {
            Ok(game_and_audit) => game_and_audit,
            Err(error) => {
                let possible_roll_thread_paths =
                    [std::slice::from_ref(&self.game), &self.others, &self.against].concat();
                return match try_read_as_roll_thread(
                    process_context,
                    &possible_roll_thread_paths,
                    &error,
                )? {
                    None => self.report_failed_audit(process_context, output_writer, &error),
                    Some(_)
                        if self.side.is_some()
                            || !self.expect.is_empty()
                            || !self.file.is_empty() =>
                    {
                        Err(UsageError::GameOnlyFlagsWithRolls.into())
                    }
                    Some(roll_thread) => verify_thread_rolls(
                        process_context,
                        output_writer,
                        &roll_thread,
                        &self.beacon_args,
                    ),
                };
            }
        };
        let mut check_results = findings::compare_game_with_other_files(
            process_context,
            &game,
            &self.game,
            &self.others,
        );
        check_results.extend(
            self.expect.iter().map(|expected_fingerprint| {
                findings::check_fingerprint(&game, expected_fingerprint)
            }),
        );
        check_results.extend(findings::verify_move_file_hashes(
            process_context,
            &game,
            &self.file,
        )?);
        let thread = input::read_optional_thread(process_context, &self.against)?;
        let thread_report = thread
            .as_ref()
            .map(|thread| {
                self.audit_against_thread(
                    process_context,
                    (&game, &file_audit),
                    thread,
                    &mut check_results,
                )
            })
            .transpose()?;
        // With no thread, passing every check confirms nothing about the guests' messages.
        let worst_finding_verdict =
            check_results.iter().map(|check_result| check_result.verdict).max();
        let overall_verdict = worst_finding_verdict
            .filter(|&worst_verdict| worst_verdict != Verdict::Confirmed || thread.is_some());
        output_writer.write_json_or_document(
            &build_verification_json(
                (&game, &file_audit),
                overall_verdict,
                &check_results,
                thread_report.as_ref().filter(|_| output_writer.is_json()),
            ),
            || {
                render_verification_results(
                    (&game, &file_audit),
                    overall_verdict,
                    &check_results,
                    thread_report.as_ref(),
                )
            },
        )?;
        for check_result in
            check_results.iter().filter(|check_result| check_result.verdict != Verdict::Confirmed)
        {
            let severity_label =
                if check_result.verdict == Verdict::Unproven { "unproven" } else { "error" };
            output_writer.print_hint(&format!("{severity_label}: {}", check_result.message));
        }
        Ok(match overall_verdict {
            Some(Verdict::Contradicted) => ExitStatus::Failure,
            Some(Verdict::Unproven) => ExitStatus::Unproven,
            _ if file_audit.has_checked_rules => ExitStatus::Success,
            _ => ExitStatus::RulesNotChecked,
        })
    }

    /// Audits `game` against `thread`, and so checks each resumption among the given files. Inserts
    /// the results into `check_results`.
    fn audit_against_thread<'a>(
        &self,
        process_context: &ProcessContext,
        (game, file_audit): (&'a Game, &Audit),
        thread: &'a Thread,
        check_results: &mut Vec<VerificationCheckResult>,
    ) -> Result<ThreadAuditReport<'a>, Error> {
        // `check_results` already reports a file that cannot be opened.
        let other_verified_games: Vec<_> = self
            .others
            .iter()
            .flat_map(|other_path| Game::verify(&process_context.resolve_path(other_path)))
            .collect();
        let all_supplied_games: Vec<_> =
            other_verified_games.iter().map(|(other_game, _)| other_game).chain([game]).collect();
        let audit_options = ThreadAuditOptions {
            audited_side: self.side.as_ref(),
            related_games: &all_supplied_games,
            report_renderer: &ExpectedPostTextRenderer,
        };
        let thread_audit_report = ThreadAuditReport {
            game,
            thread,
            thread_audit: audit_thread(game, file_audit, thread, &audit_options)?,
        };
        check_results.insert(
            0,
            VerificationCheckResult::new(
                thread_audit_report.thread_audit.get_verdict(),
                thread_audit_report.format_summary(),
            ),
        );
        // A resumed game starts from a position that is only as sound as the games before it.
        let find_parent = |resumed_game: &Game| {
            let parent_id = resumed_game.header().parent_games.first()?.game_id;
            other_verified_games
                .iter()
                .find(|(other_game, _)| other_game.log().game_id() == parent_id)
        };
        for (ancestor_game, ancestor_audit) in
            std::iter::successors(find_parent(game), |(parent_game, _)| find_parent(parent_game))
        {
            let is_guest_in_ancestor =
                |side: &&SeatName| {
                    ancestor_game.header().seats.iter().any(|game_seat| {
                        game_seat.name == **side && game_seat.role == SeatRole::Guest
                    })
                };
            let ancestor_audit_options = ThreadAuditOptions {
                audited_side: self.side.as_ref().filter(is_guest_in_ancestor),
                ..audit_options
            };
            let ancestor_thread_audit =
                audit_thread(ancestor_game, ancestor_audit, thread, &ancestor_audit_options)?;
            let ancestor_verdict = ancestor_thread_audit.get_verdict();
            let ancestor_game_summary_text = ThreadAuditReport {
                game: ancestor_game,
                thread,
                thread_audit: ancestor_thread_audit,
            }
            .format_ancestor_summary();
            check_results
                .push(VerificationCheckResult::new(ancestor_verdict, ancestor_game_summary_text));
        }
        for (game_index, pending_message_location) in
            find_posted_pending_messages(&all_supplied_games, thread, &ExpectedPostTextRenderer)?
        {
            let false_abandonment_description = describe_disproved_resumption_claim(
                all_supplied_games[game_index].file_name(),
                &pending_message_location,
            );
            check_results.push(VerificationCheckResult::new(
                Verdict::Contradicted,
                false_abandonment_description,
            ));
        }
        Ok(thread_audit_report)
    }

    /// Reports a failed audit. A forged GAME and a valid OTHER still show who signed twice.
    fn report_failed_audit(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        error: &Error,
    ) -> CommandResult {
        let unverified_log = read_game_log(&process_context.resolve_path(&self.game)).ok();
        let other_path_and_fork = self.others.iter().find_map(|other_path| {
            match Game::verify(&process_context.resolve_path(other_path))
                .ok()?
                .0
                .merge(unverified_log.as_ref()?)
            {
                Err(MergeError::Fork(detected_fork)) => Some((other_path, detected_fork)),
                _ => None,
            }
        });
        if output_writer.is_json() {
            let mut result_json = output_writer.error_to_json(error);
            result_json["fork"] = json!(other_path_and_fork.as_ref().map(|(_, fork)| fork));
            result_json["bad_turn"] =
                json!(if let Error::Audit { flaw, .. } = error { Some(flaw.turn) } else { None });
            output_writer.write_json(&result_json)?;
        }
        output_writer.print_error_to_stderr(error);
        if let Some((other_path, detected_fork)) = other_path_and_fork {
            output_writer.print_hint(
                &Comparison::Fork(detected_fork)
                    .format_message(&self.game.to_string_lossy(), &other_path.to_string_lossy()),
            );
        }
        Ok(ExitStatus::Failure)
    }
}

fn render_verification_results(
    (game, file_audit): (&Game, &Audit),
    overall_verdict: Option<Verdict>,
    check_results: &[VerificationCheckResult],
    thread_report: Option<&ThreadAuditReport>,
) -> Document {
    let mut sorted_check_results: Vec<_> = check_results.iter().collect();
    sorted_check_results.sort_by_key(|check_result| Reverse(check_result.verdict));
    let combined_check_results = ExternalEvidenceComparison {
        verdict: overall_verdict,
        result_messages: sorted_check_results
            .iter()
            .map(|check_result| check_result.message.clone())
            .collect(),
        details_document: thread_report.map(ThreadAuditReport::to_document).unwrap_or_default(),
        is_parent_game_compared: check_results.iter().any(|check_result| {
            matches!(
                check_result.game_comparison,
                Some(Comparison::Resumed { is_first_newer: true, .. })
            )
        }),
    };
    let mut document = render_passed_audit(game, file_audit, combined_check_results);
    document.append(render_next_steps(game));
    document
}

fn build_verification_json(
    (game, file_audit): (&Game, &Audit),
    overall_verdict: Option<Verdict>,
    check_results: &[VerificationCheckResult],
    thread_report: Option<&ThreadAuditReport>,
) -> serde_json::Value {
    let first_fork =
        check_results.iter().find_map(|check_result| match &check_result.game_comparison {
            Some(Comparison::Fork(detected_fork)) => Some(detected_fork),
            _ => None,
        });
    let (game_log, incidents) = (game.log(), file_audit.incidents.iter());
    json!({
        "ok": overall_verdict.is_none_or(|overall_verdict| overall_verdict == Verdict::Confirmed),
        "verdict": overall_verdict,
        "against": thread_report.map(ThreadAuditReport::to_json),
        "fork": first_fork,
        "game_id": game_log.game_id(),
        "turn": game_log.closed(),
        "fingerprint": game_log.compute_fingerprint(game_log.closed()),
        "warning": get_practice_warning(game.header()),
        "checked": {"signatures": file_audit.signatures, "secrets": file_audit.secret_count, "dice": file_audit.dice, "rules": file_audit.has_checked_rules},
        "hidden": game.summarize_completed_deals(),
        "trusted": list_trust_assumptions(game),
        "incidents": incidents.map(|(turn, incident)| json!({"turn": turn, "words": describe_incident(game, incident)})).collect::<Vec<_>>(),
        "findings": check_results,
        "over": game.is_over(),
        "awaiting": list_awaited_seats(game),
    })
}
