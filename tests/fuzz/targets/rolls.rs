//! The fuzz target for threads of single rolls.

use turnseal::internals::analysis::{Thread, ThreadRolls};
use turnseal::internals::report::RollAuditReport;
use turnseal::{Digest, Source, UnixTime};

use super::play;

pub fn fuzz_roll_thread(fuzz_input: &[u8]) {
    let parsed_thread = &Thread::new(Source::decode_all("input", fuzz_input).unwrap_or_default());
    let thread_rolls = ThreadRolls::collect(parsed_thread);
    let roll_audit =
        &thread_rolls.audit(&thread_rolls.collect_posted_beacon_rounds(), UnixTime(1_800_000_000));
    let roll_audit_report = RollAuditReport { thread: parsed_thread, audit: roll_audit };
    roll_audit_report.to_json();
    play::render_markdown_and_svg(&roll_audit_report.to_document());
}

pub fn list_roll_thread_seeds() -> Vec<Vec<u8>> {
    let ticket_secret = Digest::from_text("fuzz");
    let ticket_line = format!(
        "turnseal/1 roll 2d6+1,2#1d8 promise={} for Attack",
        Digest::from_text(&ticket_secret.to_string())
    );
    let thread_text = format!(
        "{ticket_line}\nTo roll it, reply with \"luck:\" and a few words of your own.\n\n> {ticket_line}\nluck: geese on the pond\n\n\
         {ticket_line}\nResult: 8 (dice: 3 4); 1 (dice: 1); 2 (dice: 2)\nSeed text: turnseal/1 roll secret={ticket_secret} luck=geeseonthepond\n"
    );
    let beacon_ticket_post = "turnseal/1 roll 1d20 drand=1000 id=0123456789abcdef for Rally\n\
                       It counts only if posted, and not edited, before 2023-08-23 15:59:24 UTC.\n";
    let mail_text = format!(
        "From a Mon Jan  4 12:00:00 2027\nFrom: a@example.org\nMessage-ID: <1@example.org>\nSubject: x\n\n{thread_text}"
    );
    [thread_text, beacon_ticket_post.into(), mail_text].map(String::into_bytes).into()
}
