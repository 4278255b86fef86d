//! The signed records in a message: copies of the game file, and packets.

use crate::format::{Log, PacketError, packet};
use crate::game::{Error, Game, MergeError};
use crate::input::{Source, strip_reports};

#[derive(Default)]
pub struct IncomingRecords<'a> {
    pub game_copies: Vec<(&'a Source, Log)>,
    /// The record lines of the intact packets in each message part.
    pub decoded_packets: Vec<(&'a Source, String)>,
    /// A reply may quote half of an old packet, so this is an error only if there are no records.
    pub packet_error: Option<(&'a Source, PacketError)>,
}

impl<'a> IncomingRecords<'a> {
    pub fn from_source(input_source: &'a Source) -> Result<Self, Error> {
        let mut incoming_records = Self::default();
        for message_part in input_source.iter_parts() {
            if Log::is_game_file(&message_part.text) {
                let game_log = Log::parse(message_part.text.clone());
                incoming_records.game_copies.push((
                    message_part,
                    game_log.map_err(|flaw| Error::from_audit_flaw(&message_part.name, flaw))?,
                ));
                continue;
            }
            let (mut combined_packet_text, packet_results) =
                (String::new(), packet::decode_packets(&strip_reports(&message_part.text)));
            for packet_result in packet_results {
                match packet_result {
                    Ok(packet_text) => combined_packet_text += &packet_text,
                    Err(packet_error) => {
                        incoming_records.packet_error = Some((message_part, packet_error))
                    }
                }
            }
            incoming_records.decoded_packets.extend(
                (!combined_packet_text.is_empty()).then_some((message_part, combined_packet_text)),
            );
        }
        Ok(incoming_records)
    }

    pub fn is_empty(&self) -> bool {
        self.game_copies.is_empty() && self.decoded_packets.is_empty()
    }

    pub fn get_packet_error(&self) -> Option<Error> {
        let (message_part, packet_error) =
            self.packet_error.as_ref().filter(|_| self.is_empty())?;
        Some(Error::Packet { name: message_part.name.clone(), cause: packet_error.clone() })
    }

    /// Returns a log that contains only the game's header, if the message includes the header.
    pub fn extract_header_as_log(&self) -> Option<Log> {
        let header_log_from_copy = self
            .game_copies
            .first()
            .map(|(_, game_log)| Log::from_header(game_log.signed_header().clone()));
        let mut decoded_record_lines =
            self.decoded_packets.iter().flat_map(|(_, packet_lines)| packet_lines.lines());
        header_log_from_copy.or_else(|| {
            decoded_record_lines.find_map(|record_line| Log::parse(record_line.into()).ok())
        })
    }

    /// Merges every record into `game`. An error includes the message part that caused it.
    pub fn merge_into(&self, game: &mut Game) -> Result<(), (&'a Source, MergeError)> {
        self.game_copies.iter().try_for_each(|(message_part, game_log)| {
            game.merge(game_log).map_err(|merge_error| (*message_part, merge_error))
        })?;
        self.decoded_packets.iter().try_for_each(|(message_part, packet_text)| {
            game.merge_packet(packet_text).map_err(|merge_error| (*message_part, merge_error))
        })
    }
}
