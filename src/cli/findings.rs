//! The checks that `verify` runs on its other files and expected fingerprints.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::context::ProcessContext;
use super::input::read_attachment_from_disk;
use crate::analysis::Verdict;
use crate::document::sanitize_user_text;
use crate::format::{Fingerprint, Log};
use crate::game::{Comparison, Error, Game};
use crate::report::{describe_file_hash_matches, describe_unverified_army_origins};
use crate::storage::read_game_log;

#[derive(Serialize)]
pub struct VerificationCheckResult {
    #[serde(rename = "ok")]
    is_confirmed: bool,
    /// [`Verdict::Confirmed`] if the check passed. `Comparison` already has the key `verdict`.
    #[serde(rename = "status")]
    pub verdict: Verdict,
    #[serde(rename = "words")]
    pub message: String,
    #[serde(flatten)]
    pub game_comparison: Option<Comparison>,
}

impl VerificationCheckResult {
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self {
            is_confirmed: verdict == Verdict::Confirmed,
            verdict,
            message,
            game_comparison: None,
        }
    }
}

/// Compares each of `other_paths` with `game`, which is at `game_path`, and with each other.
pub fn compare_game_with_other_files(
    process_context: &ProcessContext,
    game: &Game,
    game_path: &Path,
    other_paths: &[PathBuf],
) -> Vec<VerificationCheckResult> {
    let direct_findings: Vec<_> = other_paths
        .iter()
        .map(|other_path| compare_game_with_file(process_context, game, game_path, other_path))
        .collect();
    let other_logs: Vec<_> = other_paths
        .iter()
        .map(|other_path| read_game_log(&process_context.resolve_path(other_path)).ok())
        .collect();
    let (fork_findings, mut ancestry_index_pairs, mut ancestry_findings) = (
        find_forks_among_newer_copies(process_context, other_paths, &direct_findings),
        Vec::new(),
        Vec::new(),
    );
    for (later_game_index, earlier_game_index) in
        list_descendant_ancestor_index_pairs(game, &other_logs)
    {
        let Ok(later_game) =
            Game::read(&process_context.resolve_path(&other_paths[later_game_index]))
        else {
            continue;
        };
        ancestry_findings.push(compare_game_with_file(
            process_context,
            &later_game,
            &other_paths[later_game_index],
            &other_paths[earlier_game_index],
        ));
        ancestry_index_pairs.extend([
            (later_game_index, earlier_game_index),
            (earlier_game_index, later_game_index),
        ]);
    }
    let provided_game_ids: Vec<_> = other_logs.iter().flatten().map(Log::game_id).collect();
    let unchecked_army_findings = describe_unverified_army_origins(game, &provided_game_ids)
        .into_iter()
        .map(|unverified_army_message| {
            VerificationCheckResult::new(Verdict::Confirmed, unverified_army_message)
        });
    remove_indirect_ancestor_findings(direct_findings, &ancestry_index_pairs)
        .chain(fork_findings)
        .chain(ancestry_findings)
        .chain(unchecked_army_findings)
        .collect()
}

fn compare_game_with_file(
    process_context: &ProcessContext,
    game: &Game,
    loaded_game_path: &Path,
    other_path: &Path,
) -> VerificationCheckResult {
    let comparison_result =
        read_game_log(&process_context.resolve_path(other_path)).and_then(|other_log| {
            game.compare(&other_log)
                .map_err(|audit_flaw| Error::from_audit_flaw(other_path.display(), audit_flaw))
        });
    match comparison_result {
        Ok(file_comparison) => {
            let verdict = match file_comparison {
                Comparison::Resumed { known_dice: Some(_), .. } => Verdict::Unproven,
                _ if file_comparison.is_consistent() => Verdict::Confirmed,
                _ => Verdict::Contradicted,
            };
            let comparison_message = file_comparison
                .format_message(&loaded_game_path.to_string_lossy(), &other_path.to_string_lossy());
            VerificationCheckResult {
                game_comparison: Some(file_comparison),
                ..VerificationCheckResult::new(verdict, comparison_message)
            }
        }
        Err(error) => VerificationCheckResult::new(
            Verdict::Contradicted,
            process_context.relativize_paths(&format!("{error}.")),
        ),
    }
}

/// Two later copies can each agree with the game and still contradict each other.
fn find_forks_among_newer_copies(
    process_context: &ProcessContext,
    other_paths: &[PathBuf],
    direct_findings: &[VerificationCheckResult],
) -> Vec<VerificationCheckResult> {
    let is_newer_copy_finding = |check_result: &VerificationCheckResult| {
        matches!(
            check_result.game_comparison,
            Some(Comparison::Ahead { .. } | Comparison::Mergeable)
        )
    };
    let newer_copies = other_paths
        .iter()
        .zip(direct_findings)
        .filter(|(_, check_result)| is_newer_copy_finding(check_result));
    let newer_copy_paths: Vec<_> = newer_copies.map(|(copy_path, _)| copy_path).collect();
    let mut fork_findings = Vec::new();
    for (copy_index, copy_path) in newer_copy_paths.iter().enumerate().skip(1) {
        let Ok(game) = Game::read(&process_context.resolve_path(copy_path)) else { continue };
        let pairwise_comparison_findings =
            newer_copy_paths[..copy_index].iter().map(|other_path| {
                compare_game_with_file(process_context, &game, copy_path, other_path)
            });
        fork_findings
            .extend(pairwise_comparison_findings.filter(|check_result| !check_result.is_confirmed));
    }
    fork_findings
}

/// Returns the indices in `other_logs` of each game and an earlier one that it references, if neither
/// is `game`.
fn list_descendant_ancestor_index_pairs(
    game: &Game,
    other_logs: &[Option<Log>],
) -> Vec<(usize, usize)> {
    let readable_logs = other_logs
        .iter()
        .enumerate()
        .filter_map(|(log_index, other_log)| Some((log_index, other_log.as_ref()?)));
    let other_game_logs: Vec<_> = readable_logs
        .filter(|(_, other_log)| other_log.game_id() != game.log().game_id())
        .collect();
    let mut descendant_ancestor_index_pairs = Vec::new();
    for &(later_index, later_log) in &other_game_logs {
        let has_ancestor_game_id = |earlier_log: &Log| {
            later_log
                .header()
                .iter_ancestor_ids()
                .any(|ancestor_id| ancestor_id == earlier_log.game_id())
        };
        descendant_ancestor_index_pairs.extend(
            other_game_logs
                .iter()
                .filter(|(_, other_log)| has_ancestor_game_id(other_log))
                .map(|&(earlier_index, _)| (later_index, earlier_index)),
        );
    }
    descendant_ancestor_index_pairs
}

/// Removes the "different game" finding of each game that `ancestry_index_pairs` connect to a related game.
fn remove_indirect_ancestor_findings(
    unfiltered_findings: Vec<VerificationCheckResult>,
    ancestry_index_pairs: &[(usize, usize)],
) -> impl Iterator<Item = VerificationCheckResult> {
    let is_unrelated_game_finding = |check_result: &VerificationCheckResult| {
        check_result.game_comparison == Some(Comparison::Unrelated)
    };
    let mut is_unrelated_by_index: Vec<_> =
        unfiltered_findings.iter().map(is_unrelated_game_finding).collect();
    while let Some(&(_, related_index)) =
        ancestry_index_pairs.iter().find(|&&(from_index, to_index)| {
            !is_unrelated_by_index[from_index] && is_unrelated_by_index[to_index]
        })
    {
        is_unrelated_by_index[related_index] = false;
    }
    let findings_with_unrelated_flags = unfiltered_findings.into_iter().zip(is_unrelated_by_index);
    findings_with_unrelated_flags
        .filter(move |(check_result, is_unrelated)| {
            *is_unrelated || !is_unrelated_game_finding(check_result)
        })
        .map(|(check_result, _)| check_result)
}

pub fn check_fingerprint(
    game: &Game,
    expected_fingerprint: &Fingerprint,
) -> VerificationCheckResult {
    let (turn_number, closed_turn_count) = (expected_fingerprint.turn, game.log().closed());
    let actual_fingerprint =
        (turn_number <= closed_turn_count).then(|| game.log().compute_fingerprint(turn_number));
    let fingerprint_message = match &actual_fingerprint {
        Some(actual_fingerprint) if actual_fingerprint == expected_fingerprint => format!(
            "The fingerprint {expected_fingerprint} matches: up to turn {turn_number}, this is the game that was posted."
        ),
        Some(actual_fingerprint) => format!(
            "The fingerprint {expected_fingerprint} does not match: this file has {actual_fingerprint}. It is another game, or its \
             history was rewritten. Try earlier posts' fingerprints to find where they part."
        ),
        None => format!(
            "The fingerprint {expected_fingerprint} does not match: this file ends at turn {closed_turn_count}. Ask for a newer copy."
        ),
    };
    let is_fingerprint_matching = actual_fingerprint.as_ref() == Some(expected_fingerprint);
    VerificationCheckResult::new(
        if is_fingerprint_matching { Verdict::Confirmed } else { Verdict::Contradicted },
        fingerprint_message,
    )
}

/// Looks up the hash of each file at `move_file_paths` among the move files of `game`.
pub fn verify_move_file_hashes(
    process_context: &ProcessContext,
    game: &Game,
    move_file_paths: &[PathBuf],
) -> Result<Vec<VerificationCheckResult>, Error> {
    let mut recorded_files = Vec::new();
    for turn_number in (1..=game.turn().number).filter(|_| !move_file_paths.is_empty()) {
        recorded_files.extend(
            game.list_turn_move_file_references(turn_number)
                .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?,
        );
    }
    let verify_file_hash = |move_file_path: &PathBuf| {
        let sha256 = read_attachment_from_disk(process_context, move_file_path)?.sha256;
        let recorded_files_with_hash: Vec<_> = recorded_files
            .iter()
            .filter(|recorded_file| Some(recorded_file.move_file.sha256) == sha256)
            .collect();
        let verdict = if recorded_files_with_hash.is_empty() {
            Verdict::Contradicted
        } else {
            Verdict::Confirmed
        };
        let sanitized_display_path = sanitize_user_text(&move_file_path.to_string_lossy());
        Ok(VerificationCheckResult::new(
            verdict,
            describe_file_hash_matches(&sanitized_display_path, &recorded_files_with_hash),
        ))
    };
    move_file_paths.iter().map(verify_file_hash).collect()
}
