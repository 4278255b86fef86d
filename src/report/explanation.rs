//! Explains how a die was derived, so that a player can verify it.

use serde::{Serialize, Serializer};

use super::check_commands::{VerificationCommand, list_verification_commands};
use super::create_titled_document;
use super::get_practice_warning;
use super::turn::{build_turn_combat_log, render_seed_text_block};
use crate::analysis::{DiceExplanation, ExplainedDie, RollLikelihood, SeedContribution};
use crate::dice::Digest;
use crate::document::wrap::wrap_text;
use crate::document::{
    Document, DocumentBlock, DocumentTable, capitalize, format_dice_number_range,
};
use crate::format::{GameKind, Record, RecordBody, SeatName};
use crate::game::Game;
use crate::protocol::Turn;

#[derive(Serialize)]
struct ExplanationJson<'a> {
    game_id: Digest,
    #[serde(rename = "turn")]
    turn_number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "warning")]
    practice_warning: Option<&'static str>,
    seed_text: &'a str,
    seed: Digest,
    #[serde(rename = "contributions")]
    seed_contributions: &'a [SeedContribution],
    dice: &'a [ExplainedDie],
    #[serde(rename = "likelihoods")]
    roll_likelihoods: &'a [RollLikelihood],
    #[serde(rename = "commands")]
    verification_commands: Vec<VerificationCommand>,
}

impl Serialize for DiceExplanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let explanation_json = ExplanationJson {
            game_id: self.game_id,
            turn_number: self.turn_number,
            practice_warning: get_practice_warning(&self.game_header),
            seed_text: &self.seed_text,
            seed: self.seed,
            seed_contributions: &self.seed_contributions,
            dice: &self.dice,
            roll_likelihoods: &self.roll_likelihoods,
            verification_commands: list_verification_commands(self),
        };
        explanation_json.serialize(serializer)
    }
}

/// Renders `explanation` as a document.
pub fn render_dice_explanation(game: &Game, explanation: &DiceExplanation) -> Document {
    let DiceExplanation {
        turn_number,
        replayed_turn: verified_turn,
        seed_contributions,
        seed_text,
        ..
    } = explanation;
    let mut document = render_explanation_introduction(game, explanation);
    document.append(render_roll_likelihoods(game, *turn_number, &explanation.roll_likelihoods));
    let contribution_texts = seed_contributions
        .iter()
        .map(|contribution| describe_seed_contribution(game, &verified_turn.turn, contribution));
    document.add_list(
        "The dice come from a seed. It was made from the game's id, the turn's number and only these:",
        contribution_texts.collect(),
    );
    document.add_text(match verified_turn.turn.game_kind {
            GameKind::Peer => "Each secret was promised before the orders, and revealed only once they were fixed. So \
                nobody knew the seed while anything could still change, and nobody could change it afterwards. Times come from the players' own clocks.",
            GameKind::Hosted => "The host promised its secret before it had any luck, and the guests gave their luck without \
                knowing that secret. So neither could choose the seed. Check in the thread that the promise came first and the luck is as posted; times here come from the host's own clock.",
            GameKind::Practice => "In a practice game the secrets come from the seed in the file, so anyone can foresee them.",
        });
    document.add_block(render_seed_text_block(seed_text));
    document.append(render_verification_steps(game, explanation));
    document
}

/// Renders the heading, and the combat log row of a single die or else the whole log.
fn render_explanation_introduction(
    game: &Game,
    DiceExplanation { turn_number, dice, replayed_turn: verified_turn, .. }: &DiceExplanation,
) -> Document {
    let turn_combat_log = build_turn_combat_log(game, &verified_turn.turn_result);
    let mut document;
    if let [explained_die] = &dice[..] {
        document = create_titled_document(
            game,
            [format!("die {turn_number}.{}", explained_die.die_number)],
        );
        document.add_text(describe_die(game, *turn_number, explained_die));
        document
            .blocks
            .extend(explained_die.rolled_face_meaning.clone().map(DocumentBlock::Paragraph));
        if let Some(combat_log_row) =
            turn_combat_log.find_row_with_die(explained_die.die_number - 1)
        {
            let labelled_combat_log_cells = [
                ("For", &combat_log_row.action_text),
                ("Rolled", &combat_log_row.rolled_faces_text),
                ("Result", &combat_log_row.result_text),
            ];
            document.add_list(
                "Its line in the combat log:",
                labelled_combat_log_cells
                    .map(|(cell_label, cell_text)| format!("{cell_label}: {cell_text}"))
                    .into(),
            );
        }
        document.blocks.extend(turn_combat_log.dice_legend_text.map(DocumentBlock::Paragraph));
    } else {
        document = create_titled_document(game, [format!("the dice of turn {turn_number}")]);
        if dice.is_empty() {
            document.add_text("This turn rolled no dice, but it still has a seed.");
        }
        turn_combat_log.add_to_report(&mut document, *turn_number);
    }
    document
}

fn describe_seed_contribution(
    game: &Game,
    turn_state: &Turn,
    contribution: &SeedContribution,
) -> String {
    let format_record_time = |optional_record: Option<&Record>| {
        optional_record
            .and_then(|turn_record| turn_record.timestamp)
            .map(|timestamp| format!(" at {timestamp}"))
            .unwrap_or_default()
    };
    let mut turn_records = turn_state.records().iter().map(|signed_record| signed_record.record());
    match contribution {
        SeedContribution::Luck { seat_name, luck_text } => {
            let luck_record = turn_records
                .find(|record| matches!(&record.body, RecordBody::SubmitOrdersAndLuck(commit) if commit.luck.as_ref() == Some(luck_text)));
            format!(
                "{} sent the luck {luck_text}, which was recorded{} in turn {}.",
                game.get_seat_display_name(seat_name),
                format_record_time(luck_record),
                turn_state.number
            )
        }
        SeedContribution::Secret { seat_name, secret, commitment } => {
            let reveal_record =
                turn_records.rfind(|record| record.signer_name.as_ref() == Some(seat_name));
            let (seat_display_name, commitment_time_text) = (
                capitalize(&game.get_seat_display_name(seat_name)),
                describe_secret_commitment_time(game, turn_state, seat_name),
            );
            format!(
                "{seat_display_name} published the promise {commitment} {commitment_time_text}, and revealed its secret {secret}{} in turn {}.",
                format_record_time(reveal_record),
                turn_state.number
            )
        }
    }
}

fn describe_secret_commitment_time(
    game: &Game,
    explained_turn_state: &Turn,
    seat_name: &SeatName,
) -> String {
    let find_commitment_record = |turn_number: u32| {
        let turn_signed_records =
            game.log.parse_records_of_turn(turn_number).unwrap_or_default().into_iter();
        turn_signed_records.map(|signed_record| signed_record.into_record()).find(|record| {
            record.signer_name.as_ref() == Some(seat_name)
                && !matches!(
                    record.body,
                    RecordBody::SubmitOrdersAndLuck(_)
                        | RecordBody::MissedTurn { .. }
                        | RecordBody::ExtendDeadline { .. }
                )
        })
    };
    let (occasion_text, commitment_timestamp) = match explained_turn_state.number - 1 {
        0 if *seat_name == game.header().founder => {
            ("in the game's first record".into(), game.header().timestamp)
        }
        0 => ("on joining".into(), find_commitment_record(1).and_then(|record| record.timestamp)),
        previous_turn_number => (
            format!("in turn {previous_turn_number}"),
            find_commitment_record(previous_turn_number).and_then(|record| record.timestamp),
        ),
    };
    commitment_timestamp
        .map(|commitment_timestamp| format!("at {commitment_timestamp} "))
        .unwrap_or_default()
        + &occasion_text
}

fn describe_die(game: &Game, turn_number: u32, explained_die: &ExplainedDie) -> String {
    let ExplainedDie {
        die_number, face_count, face, side, roll_purpose, success_thresholds, ..
    } = explained_die;
    let side_possessive =
        side.as_ref().map_or("a".into(), |side| format!("{}'s", game.get_seat_display_name(side)));
    let success_threshold_text = success_thresholds
        .first()
        .map(|min_face| format!(" It needed {min_face} or more."))
        .unwrap_or_default();
    format!(
        "Die {turn_number}.{die_number} is {side_possessive} {roll_purpose} die. It has {face_count} sides and shows {face}.{success_threshold_text}"
    )
}

fn render_roll_likelihoods(
    game: &Game,
    turn_number: u32,
    roll_likelihoods: &[RollLikelihood],
) -> Document {
    let create_row = |roll_likelihood: &RollLikelihood| {
        let RollLikelihood {
            first_and_last_die_numbers: [first_die_number, last_die_number],
            side,
            metric_name,
            rolled_score,
            expected_score,
            ..
        } = roll_likelihood;
        let mut row_cells = vec![
            format_dice_number_range(turn_number, &(first_die_number - 1..*last_die_number)),
            format!("{}'s {metric_name}", game.get_seat_display_name(side)),
            rolled_score.to_string(),
            format!("{expected_score:.2}"),
        ];
        row_cells.extend(
            [
                roll_likelihood.probability_exactly,
                roll_likelihood.probability_at_most,
                roll_likelihood.probability_at_least,
            ]
            .map(|probability| probability.to_string()),
        );
        row_cells
    };
    let mut document = Document::default();
    if !roll_likelihoods.is_empty() {
        document.add_text(
            "How often fair dice give exactly this result, this or less, and this or more:",
        );
        let column_headers =
            vec!["Dice", "Measure", "Result", "Average", "Exactly", "Or less", "Or more"];
        document.add_block(DocumentBlock::Table(DocumentTable {
            column_headings: column_headers,
            rows: roll_likelihoods.iter().map(create_row).collect(),
        }));
    }
    document
}

fn render_verification_steps(game: &Game, explanation: &DiceExplanation) -> Document {
    let mut step_captions = Vec::new();
    for contribution in &explanation.seed_contributions {
        if let SeedContribution::Secret { seat_name, .. } = contribution {
            step_captions.push(format!(
                "The secret of {} hashes to its promise:",
                game.get_seat_display_name(seat_name)
            ));
        }
    }
    step_captions.push("The seed text hashes to the seed:".into());
    step_captions.push(match &explanation.dice[..] {
        [ExplainedDie { die_number, face_count, face, keystream_word, keystream_word_number: word_number, .. }] => {
            let skipped_words_note = if *word_number > *die_number as u64 { " Words that would favour low faces are skipped." } else { "" };
            format!(
                "The seed is the key of a ChaCha20 stream, whose word number {word_number} is {keystream_word}.{skipped_words_note} \
                 Divide it by {face_count}: the remainder plus 1 is the face, {face}:"
            )
        }
        _ => "The seed is the key of a ChaCha20 stream. Each die takes its next 32-bit word, and shows \
            1 plus the remainder when that is divided by its number of sides:".into(),
    });
    let mut document = Document::default();
    document.add_text("To check this without Turnseal, paste each command into a shell. On macOS, write `shasum -a 256` for `sha256sum`.");
    for ((step_caption, VerificationCommand { command_line, expected_output }), step_number) in
        step_captions.iter().zip(&list_verification_commands(explanation)).zip(1..)
    {
        document.add_text(format!("{step_number}. {step_caption}"));
        document.add_block(DocumentBlock::Code(format!(
            "{command_line}\n{}",
            wrap_text(expected_output, "# prints ", "#   ")
        )));
    }
    document
}
