//! Finds the submissions in one message: its text and its attachments.

use super::move_files::attach_mail_files_to_submission;
use super::raw::UnvalidatedSubmission;
use crate::format::Log;
use crate::game::{Error, Game};
use crate::input::{
    AttachmentNames, Diagnostic, DiagnosticKind, Lexicon, NonBlockTextSummary, Source,
    extract_blocks, find_amendment_queries, normalize_key,
};
use crate::protocol::GameSecrets;
use crate::session::SlotReader;

/// More sets of orders than any one turn could require.
const MAX_SUBMISSIONS_PER_MESSAGE: usize = 100;
/// How many of a mail's unread attachments a diagnostic names.
const MAX_ATTACHMENTS_IN_DIAGNOSTIC: usize = 5;
/// The minimum length of a game id prefix that identifies the game.
const MIN_GAME_ID_PREFIX_LENGTH: usize = 8;

pub struct ParsedMessage<'a> {
    pub input_source: &'a Source,
    /// The submissions for this game and for a turn that is not yet reported, in message order.
    pub current_submissions: Vec<UnvalidatedSubmission>,
    /// The latest of the other submissions. It is used only to report why none can be played.
    pub stale_submission: Option<UnvalidatedSubmission>,
    /// Whether the sender wrote anything outside the orders.
    pub has_text_outside_orders: bool,
    quoted_orders_line_number: Option<u32>,
    has_blank_form: bool,
    is_bare_yaml: bool,
}

impl<'a> ParsedMessage<'a> {
    /// Creates the message for a `input_source` that could not be parsed. Only its luck lines are read.
    pub fn from_source_without_parsing(input_source: &'a Source) -> Self {
        Self {
            input_source,
            current_submissions: Vec::new(),
            stale_submission: None,
            has_text_outside_orders: false,
            quoted_orders_line_number: None,
            has_blank_form: false,
            is_bare_yaml: false,
        }
    }

    /// Creates a message that consists of `input_source`, a block that was extracted earlier.
    pub fn from_order_block(input_source: &'a Source) -> Self {
        let mut submission = UnvalidatedSubmission::from_single_block_source(input_source.clone());
        attach_mail_files_to_submission(input_source, &[], &mut submission);
        Self {
            current_submissions: vec![submission],
            ..Self::from_source_without_parsing(input_source)
        }
    }

    /// Lets the submissions be validated against the hands that `local_game_secrets` can read.
    pub fn attach_slot_reader(&mut self, local_game_secrets: &GameSecrets) {
        if local_game_secrets.master_secrets.is_empty() {
            return;
        }
        let slot_reader = SlotReader::new(local_game_secrets);
        for submission in self.current_submissions.iter_mut().chain(&mut self.stale_submission) {
            submission.slot_reader = slot_reader.clone();
        }
    }

    pub fn iter_submissions(&self) -> impl Iterator<Item = &UnvalidatedSubmission> {
        self.current_submissions.iter().chain(&self.stale_submission)
    }

    pub fn is_empty(&self) -> bool {
        self.iter_submissions().next().is_none()
    }

    /// Returns the error that explains why the message has no orders.
    pub(super) fn get_no_orders_error(&self) -> Error {
        let input_source = self.input_source;
        if self.is_bare_yaml
            && !self.has_blank_form
            && let Err(yaml_error) = UnvalidatedSubmission::from_single_block_source(Source::new(
                &input_source.name,
                &input_source.text,
            ))
            .require_yaml_mapping()
        {
            return yaml_error;
        }
        let unread_attachments =
            input_source.mail.iter().flat_map(|mail_metadata| &mail_metadata.unread_attachments);
        let attachment_names = AttachmentNames(
            unread_attachments.take(MAX_ATTACHMENTS_IN_DIAGNOSTIC).cloned().collect(),
        );
        let diagnostic = match self.quoted_orders_line_number {
            _ if self.has_blank_form => Diagnostic::new(0, DiagnosticKind::OnlyBlankForm),
            Some(line_number) => Diagnostic::new(line_number, DiagnosticKind::OnlyQuotedOrders),
            None if attachment_names.0.is_empty() => Diagnostic::new(0, DiagnosticKind::NoOrders),
            None => Diagnostic::new(
                0,
                DiagnosticKind::UnreadableAttachments { attachments: attachment_names },
            ),
        };
        Error::from_diagnostics(input_source, vec![diagnostic])
    }
}

/// Whether `submission` names this game, or none.
pub fn is_submission_for_game(game: &Game, submission: &UnvalidatedSubmission) -> bool {
    submission.get_field_text("game").map(normalize_key).is_none_or(|game_reference| {
        let game_reference = game_reference.strip_suffix(".turnseal").unwrap_or(&game_reference);
        let is_game_id_prefix = game_reference.len() >= MIN_GAME_ID_PREFIX_LENGTH
            && game.log.game_id().to_string().starts_with(game_reference);
        let file_stem = crate::game::get_game_file_stem(&game.file_name);
        is_game_id_prefix
            || game_reference == normalize_key(game.name())
            || game_reference == normalize_key(file_stem)
    })
}

/// Finds the submissions in `input_source`, for the open turn.
///
/// # Errors
/// If it exceeds a limit.
pub fn parse_message<'a>(
    game: &Game,
    input_source: &'a Source,
) -> Result<ParsedMessage<'a>, Error> {
    parse_message_with_last_reported_turn(
        game,
        input_source,
        game.log.closed(),
        &game.get_turn_lexicon(&game.open_turn),
    )
}

/// Like [`parse_message`], but submissions for turns up to `last_reported_turn` are stale.
pub fn parse_message_with_last_reported_turn<'a>(
    game: &Game,
    input_source: &'a Source,
    last_reported_turn: u32,
    lexicon: &Lexicon,
) -> Result<ParsedMessage<'a>, Error> {
    let (mut current_submissions, mut blank_form_blocks) = (Vec::new(), Vec::new());
    let (mut stale_submission, mut has_blank_form) = (None::<UnvalidatedSubmission>, false);
    let rank_stale_submission = |submission: &UnvalidatedSubmission| {
        (is_submission_for_game(game, submission), submission.parse_turn_number())
    };
    let mut add_submission = |submission: UnvalidatedSubmission| {
        // Without a side, the block may be the rest of current orders, after a mistyped turn.
        let is_stale = submission.parse_side_name().is_some()
            && submission
                .parse_turn_number()
                .is_some_and(|turn_number| turn_number <= last_reported_turn);
        if is_stale || !is_submission_for_game(game, &submission) {
            stale_submission = stale_submission
                .take()
                .into_iter()
                .chain([submission])
                .max_by_key(rank_stale_submission);
        } else if current_submissions.len() <= MAX_SUBMISSIONS_PER_MESSAGE {
            current_submissions.push(submission);
        }
    };
    let (mut block_extractions, mut filled_form_count, mut order_part_names) =
        (Vec::new(), 0, Vec::new());
    for message_part in
        input_source.iter_parts().filter(|message_part| !Log::is_game_file(&message_part.text))
    {
        let extraction_result = extract_blocks(message_part, lexicon, |order_block| {
            has_blank_form |= order_block.is_blank_form;
            if order_part_names.last() != Some(&message_part.name) {
                order_part_names.push(message_part.name.clone());
            }
            if !order_block.is_blank_form {
                filled_form_count += 1;
                add_submission(UnvalidatedSubmission::parse(order_block));
            } else if !order_block.is_in_pasted_report
                && blank_form_blocks.len() <= MAX_SUBMISSIONS_PER_MESSAGE
            {
                blank_form_blocks.push(order_block);
            }
        });
        block_extractions.push(extraction_result.map_err(|size_limit_error| {
            Error::from_oversized_source(message_part, size_limit_error)
        })?);
    }
    // A blank form means the default orders, but only if the message has no filled form.
    if filled_form_count == 0 {
        blank_form_blocks.into_iter().map(UnvalidatedSubmission::parse).for_each(add_submission);
    }
    if current_submissions.len() > MAX_SUBMISSIONS_PER_MESSAGE {
        let too_many_sets_diagnostic_kind =
            DiagnosticKind::TooManySets { limit: MAX_SUBMISSIONS_PER_MESSAGE };
        return Err(Error::from_diagnostics(
            input_source,
            vec![Diagnostic::new(0, too_many_sets_diagnostic_kind)],
        ));
    }
    for submission in current_submissions.iter_mut().chain(&mut stale_submission) {
        attach_mail_files_to_submission(input_source, &order_part_names, submission);
    }
    // The text of a mail can amend the orders that are attached to it.
    if input_source.mail.is_some()
        && current_submissions
            .iter()
            .all(|submission| submission.extracted_source().name != input_source.name)
    {
        for UnvalidatedSubmission { order_block: submission_block, .. } in &mut current_submissions
        {
            submission_block.confirmation_queries.extend(find_amendment_queries(
                input_source,
                submission_block,
                lexicon,
            ));
        }
    }
    Ok(ParsedMessage {
        input_source,
        current_submissions,
        stale_submission,
        has_text_outside_orders: block_extractions
            .iter()
            .any(|block_extraction| block_extraction.has_text_outside_blocks),
        quoted_orders_line_number: block_extractions
            .first()
            .and_then(|body_extraction| body_extraction.first_quoted_anchor_line_number),
        has_blank_form,
        is_bare_yaml: input_source.mail.is_none()
            && block_extractions.iter().all(NonBlockTextSummary::is_bare_yaml),
    })
}
