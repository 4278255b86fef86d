//! The signed records that came with the posts, as copies of the game or as packets.

use std::collections::BTreeSet;

use super::thread::{Location, Thread};
use crate::analysis::thread_audit::ThreadAuditError;
use crate::dice::Digest;
use crate::format::Log;
use crate::game::{Error, Fork, Game, MergeError};
use crate::session::IncomingRecords;

#[derive(Default)]
pub struct AttachedRecords {
    pub located_forks: Vec<(Location, Fork)>,
    /// The messages with valid records that the game file lacks.
    pub newer_record_locations: Vec<Location>,
    pub merged_packet_count: usize,
    /// The last closed turn of any copy that agrees with the game file.
    last_copied_turn_number: Option<u32>,
    packet_line_hashes: BTreeSet<Digest>,
}

impl AttachedRecords {
    /// # Errors
    /// If a source is itself a game file, and so no evidence of anything posted.
    pub fn collect(game: &Game, thread: &Thread) -> Result<Self, Error> {
        let (mut attached_records, mut merged_game) = (Self::default(), None);
        for (source_index, input_source) in thread.sources.iter().enumerate() {
            if Log::is_game_file(&input_source.text) {
                let input_name = input_source.name.clone();
                return Err(Error::Domain(ThreadAuditError::InputIsGameFile { input_name }.into()));
            }
            // Anybody can send a corrupt file, so only a valid signature is evidence.
            let Some(incoming_records) = IncomingRecords::from_source(input_source)
                .ok()
                .filter(|parsed_records| !parsed_records.is_empty())
            else {
                continue;
            };
            let merged_game = match &mut merged_game {
                Some(merged_game) => merged_game,
                None => merged_game.insert(
                    Game::open_unchecked(game.log.clone(), &game.file_name)
                        .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?,
                ),
            };
            let message_location = Location { source_index, line_number: 0 };
            attached_records.merge_message(merged_game, &incoming_records, message_location);
        }
        Ok(attached_records)
    }

    /// Merges each part separately, so that an invalid one cannot hide a fork in another.
    fn merge_message(
        &mut self,
        game: &mut Game,
        incoming_records: &IncomingRecords,
        message_location: Location,
    ) {
        let pre_merge_log_byte_length = game.log.text().len();
        for (_, copy_log) in &incoming_records.game_copies {
            if self.check_merge_result(game.merge(copy_log), message_location) {
                self.last_copied_turn_number =
                    self.last_copied_turn_number.max(Some(copy_log.closed()));
            }
        }
        for (_, packet_text) in &incoming_records.decoded_packets {
            if self.check_merge_result(game.merge_packet(packet_text), message_location) {
                self.merged_packet_count += 1;
                self.packet_line_hashes.extend(packet_text.lines().map(Digest::from_text));
            }
        }
        if game.log.text().len() > pre_merge_log_byte_length {
            self.newer_record_locations.push(message_location);
        }
    }

    /// Records a fork, and returns whether the merge succeeded.
    fn check_merge_result(
        &mut self,
        merge_result: Result<(), MergeError>,
        message_location: Location,
    ) -> bool {
        if let Err(MergeError::Fork(detected_fork)) = &merge_result {
            self.located_forks.push((message_location, detected_fork.clone()));
        }
        merge_result.is_ok()
    }

    /// Whether every signed record of a peer game's closed turn `turn_number` is in a copy or a packet.
    pub fn has_all_turn_records(&self, game_log: &Log, turn_number: u32) -> bool {
        let mut signed_lines: Vec<_> = game_log.get_turn_text(turn_number).lines().collect();
        // A peer game's result is unsigned, and each reader computes it.
        signed_lines.pop_if(|_| turn_number > 0);
        self.last_copied_turn_number >= Some(turn_number)
            || signed_lines.iter().all(|signed_line| {
                self.packet_line_hashes.contains(&Digest::from_text(signed_line))
            })
    }
}
