//! The one path from a message to a signed record, for the library, `apply`, `check` and the judge:
//!
//! ```text
//! Source -> OrderBlock -> UnvalidatedSubmission -> ValidatedSubmission -> signed record
//! ```

mod first_come;
mod form_comments;
mod intent;
mod message;
mod move_files;
mod orders;
mod raw;
mod sealed;
mod selection;
mod submit;
mod timing;
mod validation;

pub use self::form_comments::{
    LUCK_FIELD_COMMENT, SUBMIT_FIELD_COMMENT, VOTE_FIELD_COMMENT, format_forces_as_comments,
};
pub use self::intent::{
    HoldReason, find_amendments_in_confirmation, find_hold_reason, format_judge_mail_subject,
    is_judge_subject,
};
pub use self::message::{
    ParsedMessage, is_submission_for_game, parse_message, parse_message_with_last_reported_turn,
};
pub use self::move_files::{
    MAX_TOTAL_MOVE_FILE_BYTES, attach_mail_files_to_submission, check_attachment_limits,
};
pub use self::orders::{list_order_lines, read_orders};
pub use self::raw::UnvalidatedSubmission;
pub use self::selection::Pick;
pub use self::submit::{
    AuthenticatedSender, Handling, SubmissionReceipt, SubmitMode, SubmitOptions, SubmitOutcome,
};
pub use self::timing::is_already_applied;
pub use self::validation::{ValidatedSubmission, needs_luck_from};
