//! Applies inputs to a game file, runs the automatic steps of this machine's seats, and saves.

use std::cell::LazyCell;
use std::path::Path;

use super::game_file::GameFile;
use super::store::Store;
use crate::format::GameKind;
use crate::game::{Error, Game, MergeFailure, MergeOperation, get_path_file_name};
use crate::input::Source;
use crate::protocol::GameSecrets;
use crate::session::{
    Desk, Handling, IncomingRecords, ParsedMessage, SubmissionReceipt, SubmitMode, SubmitOptions,
    SubmitOutcome, is_already_applied, parse_message_with_last_reported_turn,
};

/// Whether `input_source` is a copy of a game, or contains a copy or a packet.
pub fn has_game_records(input_source: &Source) -> bool {
    !IncomingRecords::from_source(input_source).is_ok_and(|incoming_records| {
        incoming_records.is_empty() && incoming_records.packet_error.is_none()
    })
}

impl GameFile {
    /// Like [`GameFile::open`], but if `game_path` does not exist it is created from the first of
    /// `input_sources` that contains a game's header.
    ///
    /// # Errors
    /// If no input contains a header, or the file cannot be written.
    pub fn open_or_import(
        game_path: &Path,
        input_sources: &[Source],
        store: &Store,
    ) -> Result<Self, Error> {
        for input_source in input_sources.iter().filter(|_| !game_path.exists()) {
            let incoming_records = IncomingRecords::from_source(input_source)?;
            incoming_records.get_packet_error().map_or(Ok(()), Err)?;
            let Some(header_only_log) = incoming_records.extract_header_as_log() else { continue };
            let create_game = || {
                Game::from_header(header_only_log.clone(), &get_path_file_name(game_path))
                    .map_err(|flaw| Error::from_audit_flaw(&input_source.name, flaw))
            };
            incoming_records.merge_into(&mut create_game()?).map_err(
                |(message_part, merge_error)| {
                    Error::Merge(Box::new(MergeFailure {
                        source_name: message_part.name.clone(),
                        cause: merge_error,
                        operation: MergeOperation::Import,
                        evidence_path: None,
                    }))
                },
            )?;
            drop(Self::create(
                game_path,
                Desk::new(create_game()?, GameSecrets::default(), store.clock_and_entropy.clone()),
                store,
            )?);
        }
        Self::open(game_path, store)
    }

    /// Merges the game copies and packets in `input_sources`, submits their orders, runs the automatic
    /// steps of this machine's seats, and saves.
    ///
    /// Rolled dice are never rolled back. So if orders are rejected after earlier inputs have closed
    /// a turn, that turn is saved and the error is returned inside `Ok`.
    ///
    /// # Errors
    /// If an input is rejected and the game is unchanged, or on an I/O error.
    pub fn apply(
        &mut self,
        input_sources: &[Source],
        message_handling_options: Handling,
    ) -> Result<Option<Error>, Error> {
        self.update_stale_file()?;
        self.desk.game.require_exact_revision_rules()?;
        let (previous_closed_turn_count, deduplicate_after_turn_number) =
            (self.desk.game.log.closed(), self.was_stale.then_some(self.last_reported_turn));
        let submit_options = SubmitOptions {
            message_handling_options,
            deduplicate_after_turn_number,
            ..SubmitOptions::default()
        };
        let source_and_records_pairs =
            self.merge_input_records(input_sources).or_else(|merge_error| {
                self.record_exposed_luck(input_sources);
                self.save_secrets().and(Err(merge_error))
            })?;
        let submit_outcome = match self.parse_input_messages(&source_and_records_pairs) {
            Ok(parsed_messages) => self.desk.submit_messages(parsed_messages, submit_options),
            Err(error) => {
                self.record_exposed_luck(input_sources);
                SubmitOutcome { receipts: Vec::new(), error: Some(error) }
            }
        };
        let has_closed_turn =
            self.save_after_submission(&submit_outcome, previous_closed_turn_count)?;
        self.last_apply_receipts = submit_outcome.receipts;
        match submit_outcome.error {
            Some(submit_error) if !has_closed_turn => Err(submit_error),
            submit_error => Ok(submit_error),
        }
    }

    fn merge_input_records<'a>(
        &mut self,
        input_sources: &'a [Source],
    ) -> Result<Vec<(&'a Source, IncomingRecords<'a>)>, Error> {
        let mut source_and_records_pairs = Vec::new();
        for input_source in input_sources {
            let incoming_records = IncomingRecords::from_source(input_source)?;
            incoming_records.merge_into(&mut self.desk.game).map_err(
                |(message_part, merge_error)| {
                    let game_file_name = self.desk.game.file_name.clone();
                    self.handle_merge_failure(
                        &message_part.name,
                        &message_part.text,
                        merge_error,
                        MergeOperation::Apply { file_name: game_file_name },
                    )
                },
            )?;
            source_and_records_pairs.push((input_source, incoming_records));
        }
        Ok(source_and_records_pairs)
    }

    /// Records that the host has seen the luck in `input_sources`, although none of them is played.
    fn record_exposed_luck(&mut self, input_sources: &[Source]) {
        self.desk.submit_messages(
            input_sources.iter().map(ParsedMessage::from_source_without_parsing).collect(),
            SubmitOptions { submit_mode: SubmitMode::ValidateOnly, ..SubmitOptions::default() },
        );
    }

    /// Parses the orders in each input, skipping inputs that contain only records.
    fn parse_input_messages<'a>(
        &self,
        source_and_records_pairs: &[(&'a Source, IncomingRecords)],
    ) -> Result<Vec<ParsedMessage<'a>>, Error> {
        let (game, mut parsed_messages) = (&self.desk.game, Vec::new());
        let last_reported_turn =
            if self.was_stale { self.last_reported_turn } else { game.log.closed() };
        let lexicon = LazyCell::new(|| game.get_turn_lexicon(&game.open_turn));
        for (input_source, incoming_records) in source_and_records_pairs {
            let mut parsed_message = parse_message_with_last_reported_turn(
                game,
                input_source,
                last_reported_turn,
                &lexicon,
            )?;
            if !incoming_records.is_empty() {
                parsed_message.attach_slot_reader(&self.desk.secrets);
                // A peer who attaches the game may also include orders that are already in it.
                parsed_message
                    .current_submissions
                    .retain(|submission| !is_already_applied(game, submission));
                parsed_message
                    .stale_submission
                    .take_if(|submission| is_already_applied(game, submission));
            }
            match incoming_records.get_packet_error() {
                Some(packet_error) if parsed_message.is_empty() => return Err(packet_error),
                None if parsed_message.is_empty() && !incoming_records.is_empty() => {}
                _ => parsed_messages.push(parsed_message),
            }
        }
        Ok(parsed_messages)
    }

    /// Calls [`Desk::submit_messages`] with `parsed_message`, and saves the changes.
    ///
    /// # Errors
    /// On an I/O error.
    pub(crate) fn submit_message(
        &mut self,
        parsed_message: ParsedMessage,
        submit_options: SubmitOptions,
    ) -> Result<SubmitOutcome, Error> {
        let previous_closed_turn_count = self.desk.game.log.closed();
        let submit_outcome = self.desk.submit_messages(vec![parsed_message], submit_options);
        self.save_after_submission(&submit_outcome, previous_closed_turn_count)
            .map(|_| submit_outcome)
    }

    /// Stores a host's copies before the records that name them, so that a crash loses none.
    fn save_move_files(&self, submission_receipts: &[SubmissionReceipt]) -> Result<(), Error> {
        let is_hosted = self.desk.game.header().kind == GameKind::Hosted;
        let Some(store_directory) = self.locked_store_directory.as_ref().filter(|_| is_hosted)
        else {
            return Ok(());
        };
        submission_receipts
            .iter()
            .filter(|receipt| receipt.has_move_files())
            .flat_map(|receipt| &receipt.attached_files)
            .try_for_each(|attached_file| {
                store_directory.get_move_file_directory().save_file(attached_file)
            })
    }

    /// Returns whether more than `previous_closed_turn_count` turns are now closed. If not, an
    /// error leaves the game unchanged, and only the secrets are saved, since they record the
    /// exposed luck.
    fn save_after_submission(
        &mut self,
        submit_outcome: &SubmitOutcome,
        previous_closed_turn_count: u32,
    ) -> Result<bool, Error> {
        let has_closed_turn = self.desk.game.log.closed() > previous_closed_turn_count;
        if submit_outcome.error.is_none() || has_closed_turn {
            self.save_move_files(&submit_outcome.receipts)?;
            self.save()
        } else {
            self.save_secrets()
        }?;
        Ok(has_closed_turn)
    }
}
