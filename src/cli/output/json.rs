//! Writes JSON that is safe for a terminal. JSON itself escapes only ASCII control characters.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use crate::document::is_unsafe_char;

struct TerminalSafeJsonFormatter;

impl Formatter for TerminalSafeJsonFormatter {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        fragment.split_inclusive(is_unsafe_char).try_for_each(|fragment_part| {
            match fragment_part.char_indices().next_back() {
                Some((last_character_offset, last_character)) if is_unsafe_char(last_character) => {
                    write!(
                        writer,
                        "{}\\u{:04x}",
                        &fragment_part[..last_character_offset],
                        u32::from(last_character)
                    )
                }
                _ => writer.write_all(fragment_part.as_bytes()),
            }
        })
    }

    fn write_raw_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        self.write_string_fragment(writer, fragment)
    }
}

pub fn write_json_line(writer: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut buffered_writer = BufWriter::new(writer);
    value.serialize(&mut Serializer::with_formatter(
        &mut buffered_writer,
        TerminalSafeJsonFormatter,
    ))?;
    buffered_writer.write_all(b"\n")?;
    buffered_writer.flush()
}
