//! `turnseal roll`, and `verify` and `stats` on threads of single rolls.

mod beacon;
mod beacon_audit;
mod luck_audit;
mod notation;
mod opponent;
mod posts;
mod relay;
mod statistics;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::support::TestEnv;

const BEACON_TICKET_ID: &str = "0123456789abcdef";
/// When round 1000 was published: 2023-08-23 15:59:24 UTC.
const ROUND_1000_UNIX_TIME: i64 = 1_692_803_367 + 3 * 999;
const ROLLER_ADDRESS: &str = "alice@example.org";
const OPPONENT_ADDRESS: &str = "bea@example.org";

/// Returns the real signature of `beacon_round_number`, if it is one of the three in the test vectors.
fn find_drand_round_signature(beacon_round_number: u64) -> Option<String> {
    let vectors: Value = serde_json::from_str(include_str!("../../vectors/drand.json")).unwrap();
    vectors["signatures"][beacon_round_number.to_string()].as_str().map(String::from)
}

fn format_beacon_ticket(dice_notation: &str, beacon_round_number: u64, purpose: &str) -> String {
    format!(
        "turnseal/1 roll {dice_notation} drand={beacon_round_number} id={BEACON_TICKET_ID} for {purpose}"
    )
}

/// Returns the result of `ticket_text`, whose round is 1000.
fn resolve_beacon_ticket(env: &TestEnv, ticket_text: &str) -> String {
    let signature_hex = find_drand_round_signature(1000).unwrap();
    env.write_file("ticket", ticket_text);
    env.run_ok(&format!("roll --resolve ticket --signature {signature_hex}")).stdout
}

/// Returns the ticket's post and the result's.
fn roll_with_luck(env: &TestEnv, purpose: &str, luck_text: &str) -> (String, String) {
    let ticket_post = env.run_ok(&format!("roll 2d6+1 --for '{purpose}'")).stdout;
    (ticket_post, env.run_ok(&format!("roll --luck '{luck_text}'")).stdout)
}

fn prefix_lines_with_quote_marker(unquoted_text: &str) -> String {
    unquoted_text.lines().map(|line| format!("> {line}\n")).collect()
}

/// One entry of an mbox.
#[derive(Clone, Copy, Default)]
struct MboxTestMail<'a> {
    message_id: &'a str,
    sender: &'a str,
    parent_message_id: Option<&'a str>,
    /// `None` for the sender's own copy.
    received_unix_time: Option<i64>,
    /// Each ends with a line feed.
    extra_headers: &'a str,
    body: &'a str,
}

impl<'a> MboxTestMail<'a> {
    fn new(message_id: &'a str, sender_address: &'a str, body_text: &'a str) -> Self {
        Self { message_id, sender: sender_address, body: body_text, ..Self::default() }
    }

    fn with_parent(self, parent_message_id: &'a str) -> Self {
        Self { parent_message_id: Some(parent_message_id), ..self }
    }

    fn with_received_time(self, received_time: i64) -> Self {
        Self { received_unix_time: Some(received_time), ..self }
    }
}

fn format_received_header(unix_time: i64) -> String {
    let date = Timestamp::from_second(unix_time).unwrap().strftime("%a, %d %b %Y %H:%M:%S +0000");
    format!("Received: from a.example.org by b.example.org; {date}\n")
}

/// Every mail has a `Date` that is earlier than any round.
fn format_mails_as_mbox(mails: &[MboxTestMail]) -> String {
    let format_mail = |mail: &MboxTestMail| {
        let MboxTestMail { message_id, sender, extra_headers, body, .. } = mail;
        let received_header =
            mail.received_unix_time.map(format_received_header).unwrap_or_default();
        let reply_header = mail
            .parent_message_id
            .map(|parent_message_id| format!("In-Reply-To: <{parent_message_id}@example.org>\n"));
        format!(
            "From {sender} Sun Jan  1 00:00:00 2023\n{received_header}From: {sender}\n\
             Date: Sun, 01 Jan 2023 00:00:00 +0000\nSubject: Dice\nMessage-ID: <{message_id}@example.org>\n\
             {}{extra_headers}\n{body}\n\n",
            reply_header.unwrap_or_default()
        )
    };
    mails.iter().map(format_mail).collect()
}

/// Each message is its author, its time, whether it was edited, and its content.
fn format_discord_export(message_tuples: &[(&str, i64, bool, &str)]) -> String {
    let messages_json = message_tuples.iter().zip(1..).map(
        |(&(author, unix_time, is_edited, message_text), message_id)| {
            let timestamp = Timestamp::from_second(unix_time).unwrap().to_string();
            json!({
                "id": u64::to_string(&message_id),
                "timestamp": timestamp,
                "timestampEdited": is_edited.then_some(&timestamp),
                "author": {"id": author, "name": author, "isBot": author == "judge"},
                "content": message_text,
            })
        },
    );
    json!({"messages": messages_json.collect::<Value>()}).to_string()
}

/// Audits `thread_text` offline. Asserts the verdict, its exit status, and the kinds of each roll's
/// remarks, as in `"late; open repeated"` for two rolls.
#[track_caller]
fn assert_verdict_and_remarks(
    thread_text: &str,
    expected_verdict: &str,
    expected_remark_kinds_text: &str,
) -> Value {
    let env = TestEnv::new();
    let verify_output =
        env.write_file("thread", thread_text).run_turnseal("verify thread --offline --format json");
    let audit_json = verify_output.parse_json();
    let join_remark_kinds = |audited_roll_json: &Value| {
        let roll_findings_json = audited_roll_json["remarks"].as_array().unwrap().iter();
        roll_findings_json
            .map(|remark_json| remark_json["kind"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let audited_rolls_json =
        audit_json["rolls"].as_array().unwrap_or_else(|| panic!("{audit_json}"));
    assert_eq!(
        (
            audit_json["verdict"].as_str(),
            &*audited_rolls_json.iter().map(join_remark_kinds).collect::<Vec<_>>().join("; ")
        ),
        (Some(expected_verdict), expected_remark_kinds_text),
        "{thread_text}\n{audit_json:#}"
    );
    verify_output.assert_exit_code(match expected_verdict {
        "confirmed" => 0,
        "contradicted" => 1,
        _ => 4,
    });
    audit_json
}

/// Returns the SHA-256 of the output of `shell_command`, from `sha256sum`.
#[cfg(unix)]
fn hash_with_sha256sum(env: &TestEnv, shell_command: &str) -> String {
    env.run_shell(&format!("{shell_command} | sha256sum")).assert_exit_code(0).stdout[..64].into()
}

/// Returns the `dice` of a roll's JSON, from `sha256sum` and `openssl`.
#[cfg(unix)]
fn roll_with_openssl(env: &TestEnv, seed_text: &str, side_counts: &[u64]) -> Value {
    let seed_digest_hex = hash_with_sha256sum(env, &format!("printf %s '{seed_text}'"));
    let keystream_text = env
        .run_shell(&format!(
            "head -c 256 /dev/zero | openssl enc -chacha20 -K {seed_digest_hex} -iv {:032} | od -An -v -tu4",
            0
        ))
        .stdout;
    let mut keystream_words =
        keystream_text.split_whitespace().map(|word_text| word_text.parse::<u64>().unwrap());
    let roll_die = |&side_count: &u64| {
        let keystream_word = keystream_words
            .find(|&keystream_word| keystream_word < (1 << 32) - (1 << 32) % side_count)
            .unwrap();
        json!({"sides": side_count, "face": keystream_word % side_count + 1})
    };
    side_counts.iter().map(roll_die).collect()
}
