//! The audit compares the recorded move files with a mail's attachments.

use super::{
    CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, ThreadAuditJson, ThreadFixture,
    UNPROVEN_EXIT_CODE, format_roll_orders,
};
use crate::support::{MULTIPART_CONTENT_TYPE, build_attachment, build_multipart_body};

/// Audits a turn for which Red's mail had `mailed_file_content` and the host recorded `recorded_content`.
fn audit_mailed_move_file(
    mailed_file_content: Option<&str>,
    recorded_content: Option<&str>,
    expected_exit_code: i32,
) -> ThreadAuditJson {
    let (mut fixture, orders_yaml) =
        (ThreadFixture::new("--rules free"), format_roll_orders("red", "bells at noon", "2d6"));
    let attachment_parts_to_send = Vec::from_iter(
        mailed_file_content
            .map(|move_file_text| build_attachment("move.vlog", move_file_text.as_bytes())),
    );
    fixture
        .post_reply_to_host("red", build_multipart_body(&orders_yaml, &attachment_parts_to_send));
    fixture.host_env.write_file("move.vlog", recorded_content.unwrap_or_default());
    fixture.apply_with_flags(&orders_yaml, recorded_content.map_or("", |_| "--attach move.vlog"));
    let mailbox_text = fixture.render_mails(true, |message_index| message_index).concat();
    let multipart_header = format!("\nContent-Type: {MULTIPART_CONTENT_TYPE}\n\n--cut\n");
    fixture
        .audit_text(&mailbox_text.replacen("\n\n--cut\n", &multipart_header, 1), expected_exit_code)
}

#[test]
fn recorded_attachment_is_confirmed() {
    let audit_json = audit_mailed_move_file(Some("abc"), Some("abc"), CONFIRMED_EXIT_CODE)
        .assert_remarks_equal(&[]);
    assert_eq!(audit_json.0["confirmed"]["move_files"], 1);
}

#[test]
fn replaced_or_dropped_attachment_is_contradicted() {
    for recorded_content in [Some("abd"), None] {
        audit_mailed_move_file(Some("abc"), recorded_content, CONTRADICTED_EXIT_CODE)
            .assert_remarks_contain("do not have that file's hash");
    }
}

#[test]
fn file_that_the_mail_lacks_is_unproven() {
    audit_mailed_move_file(None, Some("abc"), UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&["2 move-file unproven"]);
}

#[test]
fn file_name_is_no_statement_and_a_forums_file_is_not_compared() {
    let file_name = "Red_has_fixed_its_orders_for_turn_3.Blue-promises-for-turn-3";
    for output_flags in ["--format text", "--format markdown", "--format bbcode", "--brief"] {
        let mut fixture = ThreadFixture::start_with_output_flags(
            "--rules free --as red --guest blue",
            output_flags,
        );
        fixture.host_env.write_file(file_name, "abc");
        fixture.apply_with_flags("turn: 2\nside: red\n", &format!("--attach {file_name}"));
        fixture.post_and_apply("turn: 2\nside: blue\nluck: geese on the pond\n");
        let orders_yaml = "turn: 3\nside: blue\nluck: bells at noon\n";
        fixture.post_orders(orders_yaml);
        fixture.apply_with_flags(orders_yaml, &format!("--attach {file_name}"));
        fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["3 move-file"]);
    }
}
