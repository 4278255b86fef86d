//! Renders an audit's result and its trust assumptions.

use super::create_titled_document;
use super::get_host_display_name;
use super::incidents::describe_incident;
use super::opening_post::{describe_parent_game_resumption, describe_seats};
use super::turn::render_turn_fingerprint_block;
use crate::analysis::Verdict;
use crate::document::{Document, format_count};
use crate::format::{GameKind, Header, SeatRole};
use crate::game::{Audit, CompletedDealsSummary, Game};

/// The result of comparing a game with other files, fingerprints or its thread.
#[derive(Default)]
pub struct ExternalEvidenceComparison {
    /// `None` if nothing failed and the game was not compared with its thread.
    pub verdict: Option<Verdict>,
    /// The result of each comparison, in order of severity.
    pub result_messages: Vec<String>,
    pub details_document: Document,
    pub is_parent_game_compared: bool,
}

/// Renders the audit of a file that is sound in itself, and the result of `evidence_comparison`.
pub fn render_passed_audit(
    game: &Game,
    audit: &Audit,
    evidence_comparison: ExternalEvidenceComparison,
) -> Document {
    let (mut document, turn_count_text) = (
        create_titled_document(game, ["audit".into()]),
        format_count(game.log.closed(), "turn", "turns"),
    );
    let mut check_descriptions = vec![
        format!(
            "{}, and the order of all records",
            format_count(audit.signatures, "signature", "signatures")
        ),
        format!(
            "{} against the promises made before them",
            format_count(audit.secret_count, "secret", "secrets")
        ),
        format!(
            "every seed, and {} rolled again from the seeds",
            format_count(audit.dice, "die", "dice")
        ),
    ];
    let mut evidence_comparison_messages = evidence_comparison.result_messages.into_iter();
    if let Some(evidence_verdict) = evidence_comparison.verdict {
        let uppercase_verdict_name = evidence_verdict.to_string().to_uppercase();
        document.add_text(format!(
            "{uppercase_verdict_name}. {}",
            evidence_comparison_messages.next().unwrap_or_default()
        ));
    } else if audit.has_checked_rules {
        document.add_text(format_verified_file_headline(
            game,
            &turn_count_text,
            evidence_comparison.is_parent_game_compared,
        ));
    }
    if audit.has_checked_rules {
        check_descriptions.push(
            "every order against the rules, and every turn played again to the same result".into(),
        );
    } else {
        let Header { rule_set_name, rules_revision, .. } = game.header();
        document.add_text(format!(
            "The dice and signatures of {turn_count_text} are valid, but the rules were not rechecked: this \
                 release does not have revision {rules_revision} of `{rule_set_name}`."
        ));
    }
    match game.summarize_completed_deals() {
        Some(CompletedDealsSummary::Referee {
            disclosed_or_opened_slot_count: slot_count,
            is_secret_published: true,
        }) => check_descriptions.push(format!(
            "{} against the deck secret that the referee promised",
            format_count(slot_count, "hidden card or roll", "hidden cards and rolls")
        )),
        Some(CompletedDealsSummary::Referee {
            disclosed_or_opened_slot_count: slot_count, ..
        }) => {
            check_descriptions.push(
                "every card and secret roll that was played, against its hash and its holder"
                    .into(),
            );
            document.add_text(format!(
                "Not yet audited: that {} dealt fairly. The referee's deck secret proves it, and is published when the game ends.",
                format_count(slot_count, "hidden card or roll was", "hidden cards and rolls were")
            ));
        }
        Some(CompletedDealsSummary::Peers {
            completed_shuffle_pass_count: shuffle_pass_count,
            published_share_count: share_count,
        }) => check_descriptions.push(format!(
            "the proofs of {}, {} and every card that was played",
            format_count(shuffle_pass_count, "shuffle", "shuffles"),
            format_count(share_count, "decryption share", "decryption shares")
        )),
        None => {}
    }
    if audit.is_last_result_unconfirmed {
        document.add_text(
            "Nobody has signed or built on the last result, so it was not checked either.",
        );
    }
    evidence_comparison_messages
        .for_each(|comparison_message| document.add_text(comparison_message));
    document.append(evidence_comparison.details_document);
    document.add_list("What was checked:", check_descriptions);
    document.add_list("What had to be trusted:", list_trust_assumptions(game));
    if !game.is_practice() {
        document.append(describe_seats(game, game.open_turn.seats()));
    }
    game.header().parent_games.iter().for_each(|parent_game| {
        document.add_text(describe_parent_game_resumption(game, parent_game))
    });
    let incident_descriptions = audit.incidents.iter().map(|(turn_number, incident)| {
        format!("Turn {turn_number}: {}", describe_incident(game, incident))
    });
    document.add_list("Rulings, corrections and other events:", incident_descriptions.collect());
    document.add_block(render_turn_fingerprint_block(game, game.log.closed()));
    document
}

/// States what the file alone proves, and what it leaves to a comparison.
fn format_verified_file_headline(
    game: &Game,
    turn_count_text: &str,
    is_parent_game_compared: bool,
) -> String {
    let optional_caveats = [
        (game.header().kind == GameKind::Hosted).then_some(
            "To check that the host entered the guests' orders and luck as they were posted, add `--against THREAD`.",
        ),
        (!game.header().parent_games.is_empty() && !is_parent_game_compared)
            .then_some("To check that it starts where the earlier game stopped, give that game's file too."),
    ];
    match &optional_caveats.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => format!("Verified: {turn_count_text}, and nothing is wrong."),
        applicable_caveats => {
            format!(
                "Verified: {turn_count_text}, as the file has them. {}",
                applicable_caveats.join(" ")
            )
        }
    }
}

/// Lists the trust assumptions: what the file alone cannot prove about `game`.
pub fn list_trust_assumptions(game: &Game) -> Vec<String> {
    let (host_display_name, mut assumptions) = (get_host_display_name(game), Vec::new());
    match game.header().kind {
            GameKind::Practice => return vec!["Whoever played: anyone with the seed can foresee every die, and sign any record.".into()],
            GameKind::Peer => assumptions.extend([
                "Nobody, for the dice: no player could bias or foresee them. A player can stop answering having seen them, and the file then shows who stopped.".into(),
                "That each key is its player's. Anyone can join, so confirm the key fingerprints.".into(),
                "That a player who restored a backup gave it the last file that they sent. Otherwise they could be led to sign a turn twice.".into(),
            ]),
            GameKind::Hosted => assumptions.extend([
                format!("That {host_display_name}, as host, did not tell a player the dice in advance, or guess a guest's luck."),
                format!(
                    "That {host_display_name} entered each message as it was sent. The host sees each result first, and could \
                     ignore or alter a message, void a turn or rewrite history. All of those show against the \
                     thread, which `--against` compares with this file."
                ),
                "That each guest has checked its own private messages, with `--against` and `--side`.".into(),
                "The host's judgement of late or illegal orders, as it may have known what being strict or lenient would bring. Any such turns are listed below.".into(),
            ]),
        }
    assumptions.extend(game.summarize_completed_deals().map(|dealing_summary| match dealing_summary {
        CompletedDealsSummary::Referee { .. } => "That the referee, who sees every hand and secret roll, told each player only its own.".into(),
        CompletedDealsSummary::Peers { .. } => "The cryptography that hides the cards, which has had no outside audit.".into(),
    }));
    if game.turn().seats().iter().any(|seat| seat.role == SeatRole::Bot) {
        assumptions.push(format!(
            "That the bot's orders are its own, since {host_display_name} signs them."
        ));
    }
    assumptions
        .push("That nobody abandoned an earlier set-up and started this game instead.".into());
    assumptions
}
