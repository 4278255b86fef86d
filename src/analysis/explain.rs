//! Shows how a turn's dice were derived from its seed.

use serde::Serialize;

use super::dice_statistics::list_roll_samples;
use crate::dice::{DiceStream, Digest, FloatProbability, Luck, SeedSecret};
use crate::format::{Header, RolledDie, SeatIndex, SeatName};
use crate::game::{Error, Game, VerifiedTurn};
use crate::protocol::Turn;
use crate::rules::RollSample;

#[derive(Debug)]
pub enum ExplainError {
    TurnZero,
    /// A ruling closed the turn before it was rolled.
    TurnClosedWithoutRolling {
        turn_number: u32,
    },
    UnknownDie {
        turn_number: u32,
        die_number: usize,
        die_count: usize,
    },
}

pub struct DiceExplanation {
    pub game_id: Digest,
    pub game_header: Header,
    pub turn_number: u32,
    pub seed_text: String,
    pub seed: Digest,
    pub seed_contributions: Vec<SeedContribution>,
    /// The requested die, or all dice of the turn.
    pub dice: Vec<ExplainedDie>,
    /// The probabilities of the rolls that include those dice.
    pub roll_likelihoods: Vec<RollLikelihood>,
    pub(crate) replayed_turn: VerifiedTurn,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum SeedContribution {
    Secret {
        #[serde(rename = "seat")]
        seat_name: SeatName,
        secret: SeedSecret,
        #[serde(rename = "promise")]
        commitment: Digest,
    },
    Luck {
        #[serde(rename = "seat")]
        seat_name: SeatName,
        #[serde(rename = "luck")]
        luck_text: Luck,
    },
}

#[derive(Serialize)]
pub struct ExplainedDie {
    #[serde(rename = "number")]
    pub die_number: usize,
    #[serde(rename = "sides")]
    pub face_count: u32,
    pub face: u32,
    pub side: Option<SeatName>,
    #[serde(rename = "purpose")]
    pub roll_purpose: String,
    /// The result, symbol or card that `face` gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "meaning")]
    pub rolled_face_meaning: Option<String>,
    #[serde(rename = "needs")]
    pub success_thresholds: Vec<u32>,
    /// The keystream word that determined `face`. `keystream_word_number` is its position, counted from 1.
    #[serde(rename = "word")]
    pub keystream_word: u32,
    #[serde(rename = "word_number")]
    pub keystream_word_number: u64,
}

/// One roll's score, and the probabilities that fair dice score exactly, at most and at least that.
#[derive(Serialize)]
pub struct RollLikelihood {
    /// The numbers of its first and last dice.
    #[serde(rename = "dice")]
    pub first_and_last_die_numbers: [usize; 2],
    pub side: SeatName,
    #[serde(rename = "measure")]
    pub metric_name: String,
    #[serde(rename = "score")]
    pub rolled_score: i64,
    #[serde(rename = "expected")]
    pub expected_score: f64,
    #[serde(rename = "exactly")]
    pub probability_exactly: FloatProbability,
    #[serde(rename = "at_most")]
    pub probability_at_most: FloatProbability,
    #[serde(rename = "at_least")]
    pub probability_at_least: FloatProbability,
}

impl From<RollSample> for RollLikelihood {
    fn from(
        RollSample {
            side_name: side,
            metric,
            die_index_range: die_indices,
            actual_score: sample_score,
            score_distribution,
        }: RollSample,
    ) -> Self {
        Self {
            first_and_last_die_numbers: [die_indices.start + 1, die_indices.end],
            side,
            metric_name: metric.name.into(),
            rolled_score: sample_score,
            expected_score: score_distribution.compute_mean(|&possible_score| possible_score),
            probability_exactly: score_distribution
                .sum_probability_where(|&possible_score| possible_score == sample_score),
            probability_at_most: score_distribution
                .sum_probability_where(|&possible_score| possible_score <= sample_score),
            probability_at_least: score_distribution
                .sum_probability_where(|&possible_score| possible_score >= sample_score),
        }
    }
}

/// Explains the dice of turn `turn_number`, or only the die `requested_die_number` if that is set.
///
/// # Errors
/// If there is no such turn or die, or the turn fails its audit.
pub fn explain_dice(
    game: &Game,
    turn_number: u32,
    requested_die_number: Option<usize>,
) -> Result<DiceExplanation, Error> {
    game.require_closed_turn(turn_number.max(1))?;
    if turn_number == 0 {
        return Err(Error::Domain(ExplainError::TurnZero.into()));
    }
    let verified_turn =
        game.replay_turn(turn_number).map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
    let seed_text = verified_turn.turn_result.seed_preimage_text.clone().ok_or_else(|| {
        Error::Domain(ExplainError::TurnClosedWithoutRolling { turn_number }.into())
    })?;
    let (turn_seed, seed_contributions) =
        (Digest::from_text(&seed_text), list_seed_contributions(&verified_turn.turn));
    let mut explained_dice = derive_explained_dice(turn_seed, &verified_turn.turn_result.dice);
    explained_dice.retain(|explained_die| {
        requested_die_number
            .is_none_or(|requested_number| explained_die.die_number == requested_number)
    });
    if let (Some(die_number), []) = (requested_die_number, &explained_dice[..]) {
        let rolled_die_count = verified_turn.turn_result.dice.len();
        let unknown_die_error =
            ExplainError::UnknownDie { turn_number, die_number, die_count: rolled_die_count };
        return Err(Error::Domain(unknown_die_error.into()));
    }
    if let Some(rules) = game.get_exact_revision_rules() {
        let die_indices: Vec<_> =
            explained_dice.iter().map(|explained_die| explained_die.die_number - 1).collect();
        let rolled_face_meanings =
            rules.list_die_meanings(&verified_turn.turn_result.rule_set_events, &die_indices);
        explained_dice.iter_mut().zip(rolled_face_meanings).for_each(
            |(explained_die, face_meaning)| explained_die.rolled_face_meaning = face_meaning,
        );
    }
    let mut roll_samples = list_roll_samples(game, &verified_turn.turn_result);
    roll_samples.retain(|roll_sample| {
        requested_die_number.is_none_or(|requested_number| {
            roll_sample.die_index_range.contains(&(requested_number - 1))
        })
    });
    let roll_likelihoods = roll_samples.into_iter().map(RollLikelihood::from).collect();
    Ok(DiceExplanation {
        game_header: game.header().clone(),
        game_id: game.log.game_id(),
        turn_number,
        seed_text,
        seed: turn_seed,
        seed_contributions,
        dice: explained_dice,
        roll_likelihoods,
        replayed_turn: verified_turn,
    })
}

fn list_seed_contributions(turn_state: &Turn) -> Vec<SeedContribution> {
    let get_contribution = |seat_index: SeatIndex| {
        let seat_name = turn_state.seats()[seat_index].name.clone();
        match turn_state.get_revealed_secret(seat_index) {
            Some(revealed_secret) => Some(SeedContribution::Secret {
                seat_name,
                secret: revealed_secret,
                commitment: revealed_secret.compute_commitment(),
            }),
            None => Some(SeedContribution::Luck {
                seat_name,
                luck_text: turn_state.get_luck_of_seat(seat_index)?.clone(),
            }),
        }
    };
    turn_state.iter_seat_indices().filter_map(get_contribution).collect()
}

fn derive_explained_dice(turn_seed: Digest, turn_dice: &[RolledDie]) -> Vec<ExplainedDie> {
    let mut dice_stream = DiceStream::new(turn_seed);
    let explain_die = |(rolled_die, die_number): (&RolledDie, usize)| {
        let (derived_face, keystream_word) =
            dice_stream.roll_die_and_get_word(rolled_die.face_count);
        let RolledDie {
            face_count,
            rolling_side: side,
            success_thresholds,
            purpose: roll_purpose,
            ..
        } = rolled_die.clone();
        let keystream_word_number = dice_stream.count_words_read();
        ExplainedDie {
            die_number,
            face_count,
            face: derived_face,
            side,
            roll_purpose: roll_purpose.into(),
            rolled_face_meaning: None,
            success_thresholds,
            keystream_word,
            keystream_word_number,
        }
    };
    turn_dice.iter().zip(1..).map(explain_die).collect()
}
