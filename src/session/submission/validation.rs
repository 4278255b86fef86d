//! Validates a submission against the open turn and the rules. It needs no key, and rolls no dice.

use super::message::is_submission_for_game;
use super::orders::read_orders;
use super::raw::{UnvalidatedSubmission, trim_trailing_punctuation};
use super::timing::{check_orders_allowed, check_submission_timing};
use crate::dice::Luck;
use crate::format::{ActionKind, AuditErrorKind, Orders, SeatIndex, SeatName};
use crate::game::{Error, Game};
use crate::input::{
    Diagnostic, DiagnosticKind, Diagnostics, FieldReader, YamlNode, to_normalized_word_string,
};
use crate::session::InputHint;

/// A submission that the open turn can accept.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidatedSubmission {
    pub seat_index: SeatIndex,
    /// `None` if the submission has only luck.
    pub orders: Option<Orders>,
    /// `None` unless the turn needs luck from this side.
    pub luck: Option<Luck>,
    /// The value of `say` in a submission that has only luck.
    pub player_comment: Option<String>,
}

/// Whether it is an error to leave out luck that the turn needs.
#[derive(Clone, Copy, PartialEq)]
pub enum LuckRequirement {
    Required,
    Optional,
}

/// # Errors
/// Returns every diagnostic for `submission`.
pub(super) fn validate_submission(
    game: &Game,
    submission: &UnvalidatedSubmission,
    luck_requirement: LuckRequirement,
) -> Result<ValidatedSubmission, Error> {
    submission.require_yaml_mapping()?;
    game.require_exact_revision_rules()?;
    game.decode_position(game.open_turn.get_starting_game_state().position.as_ref()).map_err(
        |position_error| {
            game.to_audit_error(
                AuditErrorKind::InvalidPosition(position_error)
                    .into_flaw_at_turn(game.log.closed()),
            )
        },
    )?;
    let mut diagnostics = submission.diagnostics.clone();
    let validated_submission =
        validate_metadata_and_orders(game, submission, luck_requirement, &mut diagnostics);
    let validated_submission = diagnostics.ok_or_record(validated_submission);
    diagnostics
        .into_result(validated_submission)
        .map_err(|diagnostics| Error::from_diagnostics(submission.extracted_source(), diagnostics))
}

/// Errors that make the rest meaningless are returned; the others go in `diagnostics`.
fn validate_metadata_and_orders(
    game: &Game,
    submission: &UnvalidatedSubmission,
    luck_requirement: LuckRequirement,
    diagnostics: &mut Diagnostics,
) -> Result<ValidatedSubmission, Diagnostic> {
    let (open_turn, mut field_reader) = (&game.open_turn, submission.create_field_reader());
    if !is_submission_for_game(game, submission) {
        let submitted_game_name = submission.get_field_text("game").unwrap_or_default().into();
        return Err(submission.create_diagnostic_at_key(
            "game",
            DiagnosticKind::OtherGame {
                named_game: submitted_game_name,
                actual_game: game.name().into(),
            },
        ));
    }
    let turn_number = diagnostics
        .ok_or_record(read_turn_number(game, &mut field_reader))
        .unwrap_or(open_turn.number);
    let seat_index = match (
        read_side_seat_index(game, &mut field_reader),
        &open_turn.list_pending_seats()[..],
    ) {
        (Ok(seat_index), _) => seat_index,
        (Err(diagnostic), &[(only_pending_seat_index, ActionKind::Orders)]) => {
            diagnostics.add(diagnostic);
            only_pending_seat_index
        }
        (Err(diagnostic), _) => return Err(diagnostic),
    };
    check_submission_timing(game, submission, turn_number, seat_index)?;
    field_reader.read_field("submit", diagnostics, |submit_node| {
        submit_node
            .parse_bool()
            .map_err(|diagnostic| diagnostic.with_hint(InputHint::AllowedSubmitValues))
    });
    let luck = diagnostics
        .ok_or_record(read_luck(game, seat_index, &mut field_reader, luck_requirement))
        .flatten();
    if open_turn.get_pending_action(seat_index) == Some(ActionKind::Luck)
        && !submission.has_orders()
    {
        let player_comment =
            field_reader.read_field("say", diagnostics, YamlNode::as_text).map(String::from);
        return Ok(ValidatedSubmission { seat_index, orders: None, luck, player_comment });
    }
    check_orders_allowed(game, submission, seat_index)?;
    let parsed_orders = Some(read_orders(game, open_turn, seat_index, submission, diagnostics));
    Ok(ValidatedSubmission { seat_index, orders: parsed_orders, luck, player_comment: None })
}

fn read_turn_number(game: &Game, field_reader: &mut FieldReader) -> Result<u32, Diagnostic> {
    let turn_number = field_reader.require_field("turn").and_then(|turn_node| {
        YamlNode::from_text(turn_node.line_number, trim_trailing_punctuation(turn_node.as_text()?))
            .parse_integer_in_range(1..=u32::MAX)
    });
    turn_number
        .map_err(|diagnostic| diagnostic.with_hint(InputHint::ExpectedTurn(game.open_turn.number)))
}

fn read_side_seat_index(
    game: &Game,
    field_reader: &mut FieldReader,
) -> Result<SeatIndex, Diagnostic> {
    let side_names: Vec<_> = game.iter_side_names().map(SeatName::as_str).collect();
    let side_node = field_reader
        .require_field("side")
        .map_err(|diagnostic| diagnostic.with_suggestion_or_choices("", &side_names))?;
    let raw_side_name = side_node.as_text()?;
    let seat_index = trim_trailing_punctuation(raw_side_name)
        .parse()
        .ok()
        .and_then(|side_name| game.find_seat_index_of_side(&side_name).ok());
    seat_index.ok_or_else(|| {
        let side_matching_display_name = game.iter_side_names().find(|side| {
            to_normalized_word_string(&side.to_display_name())
                == to_normalized_word_string(raw_side_name)
        });
        side_node
            .create_diagnostic(DiagnosticKind::UnknownName {
                raw: raw_side_name.into(),
                expected: "a side",
            })
            .with_suggestion_or_choices(
                side_matching_display_name.map_or(raw_side_name, SeatName::as_str),
                &side_names,
            )
    })
}

/// Whether the open turn still needs luck from `seat_index`.
pub fn needs_luck_from(game: &Game, seat_index: SeatIndex) -> bool {
    game.open_turn.get_luck_of_seat(seat_index).is_none()
        && game.open_turn.list_luck_providers().contains(&seat_index)
}

fn read_luck(
    game: &Game,
    seat_index: SeatIndex,
    field_reader: &mut FieldReader,
    luck_requirement: LuckRequirement,
) -> Result<Option<Luck>, Diagnostic> {
    let luck_node = match field_reader.get("luck") {
        _ if !needs_luck_from(game, seat_index) => return Ok(None),
        Some(luck_node) => luck_node,
        None if luck_requirement == LuckRequirement::Optional => return Ok(None),
        None => {
            return Err(Diagnostic::new(
                field_reader.get_key_line_number("luck"),
                DiagnosticKind::MissingLuck,
            ));
        }
    };
    let luck = Luck::normalize(luck_node.as_text()?)
        .map_err(|error| luck_node.create_diagnostic(DiagnosticKind::InvalidLuck(error)))?;
    match game.log.iter_luck_values().find(|&(_, used_luck)| used_luck == luck.as_str()) {
        Some((turn_number, _)) => {
            Err(luck_node.create_diagnostic(DiagnosticKind::ReusedLuck { turn: turn_number }))
        }
        None if luck.is_documentation_example() => {
            Err(luck_node.create_diagnostic(DiagnosticKind::ExampleLuck))
        }
        None => Ok(Some(luck)),
    }
}
