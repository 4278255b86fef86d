//! A game together with its secrets. It validates submissions, and is the only code that signs.

mod campaign;
mod dealing;
mod desk;
mod diagnostic;
mod first_come;
mod proposal;
mod records;
mod referee;
mod scenario_text;
mod seat;
mod setup;
mod slot_reader;
mod submission;

pub use self::campaign::{
    ArmyImport, Reinforcements, apply_game_revision_and_armies, format_scenario_without_armies,
};
pub use self::desk::Desk;
pub use self::diagnostic::{InputHint, MoveFileError, PickError, ProposalError};
pub use self::proposal::read_edit_ruling;
pub use self::records::IncomingRecords;
pub use self::referee::{Decision, check_decision_not_repeated, has_decision_matching_reason};
pub use self::scenario_text::{load_scenario, read_scenario_with_parser};
pub use self::setup::Setup;
pub use self::slot_reader::SlotReader;
pub use self::submission::{
    AuthenticatedSender, Handling, HoldReason, LUCK_FIELD_COMMENT, MAX_TOTAL_MOVE_FILE_BYTES,
    ParsedMessage, Pick, SUBMIT_FIELD_COMMENT, SubmissionReceipt, SubmitMode, SubmitOptions,
    SubmitOutcome, UnvalidatedSubmission, VOTE_FIELD_COMMENT, ValidatedSubmission,
    attach_mail_files_to_submission, check_attachment_limits, find_amendments_in_confirmation,
    find_hold_reason, format_forces_as_comments, format_judge_mail_subject, is_already_applied,
    is_judge_subject, is_submission_for_game, list_order_lines, needs_luck_from, parse_message,
    parse_message_with_last_reported_turn, read_orders,
};
