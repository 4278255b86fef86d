//! Lengths, and their text form.

use std::fmt;

/// Hundredths of an inch.
pub type Length = i32;

pub const INCH: Length = 100;

/// A length as its number of inches, exactly: "4", "4.5", "3.18".
pub struct InchesDisplay(pub Length);

impl fmt::Display for InchesDisplay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign_prefix, absolute_hundredths) =
            (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let decimal_text =
            format!("{sign_prefix}{}.{:02}", absolute_hundredths / 100, absolute_hundredths % 100);
        f.write_str(decimal_text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Rounds `length` up to a tenth of an inch, so that what is out of range never prints as in range.
pub fn round_up_to_tenth_inch(length: Length) -> InchesDisplay {
    InchesDisplay(length.saturating_add(9) / 10 * 10)
}
