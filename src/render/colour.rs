//! ANSI colours for terminal output.

/// The ANSI codes for red and blue.
pub const SIDE_ANSI_COLOUR_CODES: [u8; 2] = [31, 34];

/// Whether to add terminal colours. They never convey information that the text does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourMode {
    /// No escape sequences, as for a file or a mail.
    Off,
    /// ANSI escape sequences, for a terminal.
    On,
}

impl ColourMode {
    /// Returns `unstyled_text` in the style that `ansi_code_number` selects, if colour is on.
    pub(super) fn apply_style(self, ansi_code_number: u8, unstyled_text: &str) -> String {
        if self == Self::On {
            format!("\x1b[{ansi_code_number}m{unstyled_text}\x1b[0m")
        } else {
            unstyled_text.into()
        }
    }
}
