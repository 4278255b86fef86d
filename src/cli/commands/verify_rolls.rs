//! `verify` on a thread of single rolls.

use crate::analysis::{Thread, Verdict};
use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::roll_input::BeaconArgs;
use crate::cli::{CommandResult, ExitStatus};
use crate::report::RollAuditReport;

pub fn verify_thread_rolls(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    thread: &Thread,
    beacon_args: &BeaconArgs,
) -> CommandResult {
    let roll_audit = &beacon_args.audit_rolls(process_context, output_writer, thread);
    let audit_report = RollAuditReport { thread, audit: roll_audit };
    match output_writer.is_json() {
        true => output_writer.write_json(&audit_report.to_json())?,
        false => output_writer.write_document(&audit_report.to_document())?,
    }
    Ok(match roll_audit.get_verdict() {
        Verdict::Confirmed => ExitStatus::Success,
        Verdict::Unproven => ExitStatus::Unproven,
        Verdict::Contradicted => ExitStatus::Failure,
    })
}
