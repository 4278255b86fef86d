//! What `verify` proves about tickets that an opponent's luck rolled.

use super::*;

const LUCK_TEXT: &str = "geese on the pond";
const LUCK_LINE: &str = "luck: geese on the pond";

fn create_ticket_and_result() -> (String, String) {
    roll_with_luck(&TestEnv::new(), "Attack on Smolensk", LUCK_TEXT)
}

/// Returns the roller's mailbox.
fn format_roll_mail_thread(ticket_post: &str, reply_text: &str, result_post: &str) -> String {
    format_mails_as_mbox(&[
        MboxTestMail::new("ticket", ROLLER_ADDRESS, ticket_post),
        MboxTestMail::new("reply", OPPONENT_ADDRESS, reply_text)
            .with_parent("ticket")
            .with_received_time(5000),
        MboxTestMail::new("spam", "shop@example.org", "Ten dice for the price of nine")
            .with_received_time(9000),
        MboxTestMail::new("result", ROLLER_ADDRESS, result_post).with_parent("reply"),
    ])
}

#[test]
fn reply_with_one_reading_is_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    for reply_text in [
        "Luck: Geese on the pond!".into(),
        format!("Hello Alice,\n\n{LUCK_LINE}\n\nBea\n-- \nSent from my telephone"),
        format!(
            "You will need it.\n**Luck:** {LUCK_TEXT}\nluck: a later thought\n{}",
            prefix_lines_with_quote_marker(&ticket_post)
        ),
    ] {
        let mailbox_text = format_roll_mail_thread(&ticket_post, &reply_text, &result_post);
        assert_eq!(
            assert_verdict_and_remarks(&mailbox_text, "confirmed", "luck-confirmed")["authors_checked"],
            true
        );
    }
    let chat_log =
        format!("13:00 <Alice> {ticket_post}13:01 <Bea> {LUCK_LINE}\n13:02 <Alice> {result_post}");
    assert_verdict_and_remarks(&chat_log, "confirmed", "luck-confirmed");
    let discord_export_text = format_discord_export(&[
        ("alice", 10, false, &ticket_post),
        ("bea", 10, false, LUCK_LINE),
        ("alice", 11, false, &result_post),
        ("bea", 12, false, "What a terrible roll"),
    ]);
    assert_verdict_and_remarks(&discord_export_text, "confirmed", "luck-confirmed");
}

#[test]
fn text_with_no_authors_is_confirmed_with_a_caveat() {
    let (env, (ticket_post, result_post)) = (TestEnv::new(), create_ticket_and_result());
    let ticket_line = ticket_post.lines().next().unwrap();
    for thread_text in [
        format!("{ticket_line}\nluck: {LUCK_TEXT}\n{result_post}"),
        format!("{ticket_line}\n\n{LUCK_LINE}\n{result_post}"),
        format!("Alice: {ticket_post}\nBea: {LUCK_LINE}\n\nAlice: {result_post}"),
        format!(
            "Joined in March 2019\n{ticket_post}\nJoined in March 2021\nTue 5 Jan, 9:05\n[quote]{ticket_line}[/quote]luck: {LUCK_TEXT}\n\n{result_post}"
        ),
    ] {
        assert_verdict_and_remarks(&thread_text, "confirmed", "luck-confirmed");
        env.write_file("thread", thread_text)
            .run_ok("verify thread")
            .assert_contains("does not show who wrote");
    }
    env.write_file("c", ticket_post).write_file("b", LUCK_LINE).write_file("a", result_post);
    env.run_ok("verify c b a");
    // The order of files is only the user's claim, so it contradicts nothing.
    env.run_turnseal("verify b c a").assert_exit_code(4);
    env.run_turnseal("verify a b c").assert_exit_code(4);
}

#[test]
fn reply_that_quotes_the_ticket_needs_no_original() {
    let (ticket_post, result_post) = create_ticket_and_result();
    let reply_text = &format!("{LUCK_LINE}\n\n{}", prefix_lines_with_quote_marker(&ticket_post));
    let mailbox_text = format_mails_as_mbox(&[
        MboxTestMail::new("reply", OPPONENT_ADDRESS, reply_text),
        MboxTestMail::new("result", ROLLER_ADDRESS, &result_post).with_parent("reply"),
    ]);
    assert_verdict_and_remarks(&mailbox_text, "confirmed", "luck-confirmed");
}

#[test]
fn result_alone_is_unproven() {
    let (ticket_post, result_post) = create_ticket_and_result();
    assert_verdict_and_remarks(&result_post, "unproven", "ticket-not-posted");
    assert_verdict_and_remarks(
        &format!("{LUCK_TEXT}\n\n{result_post}"),
        "unproven",
        "ticket-not-posted",
    );
    assert_verdict_and_remarks(
        &format!("{ticket_post}\n{result_post}\n{LUCK_TEXT}"),
        "unproven",
        "luck-not-in-reply",
    );
}

#[test]
fn luck_that_the_roller_could_choose_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    for (reply_text, expected_verdict, expected_remark_kind) in [
        (format!("{LUCK_TEXT}\nand ducks on the lake"), "unproven", "luck-chosen"),
        (format!("{LUCK_TEXT}\nluck: bells at noon"), "unproven", "luck-chosen"),
        (format!("luck: bells at noon\nluck: {LUCK_TEXT}"), "unproven", "luck-chosen"),
        (format!("three {LUCK_TEXT}"), "unproven", "luck-not-found"),
        (format!("> {LUCK_TEXT}"), "unproven", "luck-not-found"),
        (format!("ok\n-- \n{LUCK_TEXT}"), "unproven", "luck-not-in-reply"),
        (LUCK_TEXT.into(), "unproven", "luck-unlabelled"),
        (format!("{LUCK_LINE} - and may the best player win"), "unproven", "luck-replaced"),
        (format!("luck: good luck\n{LUCK_LINE}"), "confirmed", "luck-confirmed"),
        (format!("luck: here goes, {LUCK_TEXT}"), "unproven", "luck-replaced"),
        ("luck: bells at noon".into(), "contradicted", "luck-replaced"),
    ] {
        let mailbox_text = format_roll_mail_thread(&ticket_post, &reply_text, &result_post);
        assert_verdict_and_remarks(&mailbox_text, expected_verdict, expected_remark_kind);
    }
}

#[test]
fn luck_that_replaces_an_earlier_answer_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    let luck_line = &format!("luck: {LUCK_TEXT}");
    for first_parent_id in ["ticket", "other"] {
        let mailbox_text = format_mails_as_mbox(&[
            MboxTestMail::new("ticket", ROLLER_ADDRESS, &ticket_post).with_received_time(1000),
            MboxTestMail::new("first", OPPONENT_ADDRESS, "bells at noon")
                .with_parent(first_parent_id)
                .with_received_time(2000),
            MboxTestMail::new("second", OPPONENT_ADDRESS, luck_line)
                .with_parent("ticket")
                .with_received_time(3000),
            MboxTestMail::new("result", ROLLER_ADDRESS, &result_post).with_parent("second"),
        ]);
        assert_verdict_and_remarks(&mailbox_text, "unproven", "luck-chosen");
        assert_verdict_and_remarks(
            &mailbox_text.replace("bells at noon", "ok"),
            "confirmed",
            "luck-confirmed",
        );
    }
}

#[test]
fn luck_from_the_roller_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    let mailbox_text = format_roll_mail_thread(&ticket_post, LUCK_TEXT, &result_post);
    assert_verdict_and_remarks(
        &mailbox_text.replace(OPPONENT_ADDRESS, ROLLER_ADDRESS),
        "unproven",
        "luck-from-roller",
    );
    let mailbox_text = format_mails_as_mbox(&[MboxTestMail::new(
        "1",
        ROLLER_ADDRESS,
        &format!("{ticket_post}\n{LUCK_TEXT}\n\n{result_post}"),
    )]);
    assert_verdict_and_remarks(&mailbox_text, "unproven", "ticket-not-posted");
    // The opponent's copy of the ticket must not make the roller its opponent.
    let discord_export_text = format_discord_export(&[
        ("alice", 10, false, &prefix_lines_with_quote_marker(&ticket_post)),
        ("bea", 11, false, &ticket_post),
        ("alice", 12, false, LUCK_LINE),
        ("alice", 13, false, &result_post),
    ]);
    assert_verdict_and_remarks(&discord_export_text, "unproven", "luck-from-roller");
}

#[test]
fn luck_that_precedes_its_ticket_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    assert_verdict_and_remarks(
        &format!("{LUCK_TEXT}\n\n{ticket_post}\n{result_post}"),
        "contradicted",
        "luck-before-ticket",
    );
    assert_verdict_and_remarks(
        &format!("{LUCK_TEXT}\n\n{ticket_post}\n{LUCK_TEXT}\n\n{result_post}"),
        "unproven",
        "luck-predictable",
    );
    let (ticket_mail, luck_mail) = (
        MboxTestMail::new("ticket", ROLLER_ADDRESS, &ticket_post),
        MboxTestMail::new("luck", OPPONENT_ADDRESS, LUCK_LINE),
    );
    let result_mail =
        MboxTestMail::new("result", ROLLER_ADDRESS, &result_post).with_received_time(9000);
    let mailbox_text =
        format_mails_as_mbox(&[ticket_mail.with_parent("luck"), luck_mail, result_mail]);
    assert_verdict_and_remarks(&mailbox_text, "contradicted", "luck-before-ticket");
    // Mails that arrive within five minutes may have crossed.
    for (luck_time, expected_verdict, expected_remark_kind) in
        [(1300, "unproven", "luck-not-in-reply"), (1301, "confirmed", "luck-confirmed")]
    {
        let thread_mails = [
            ticket_mail.with_received_time(1000),
            luck_mail.with_received_time(luck_time),
            result_mail,
        ];
        assert_verdict_and_remarks(
            &format_mails_as_mbox(&thread_mails),
            expected_verdict,
            expected_remark_kind,
        );
    }
}

#[test]
fn ticket_or_result_that_was_changed_is_contradicted() {
    let env = TestEnv::new();
    let ticket_post = env.run_ok("roll 2d6+1 --for Attack").stdout;
    let other_luck_result_post = env.clone_env().run_ok("roll --luck 'bells at noon'").stdout;
    let result_post = env.run_ok(&format!("roll --luck '{LUCK_TEXT}'")).stdout;
    let ticket_secret_hex = &result_post.split_once("secret=").unwrap().1[..64];
    for (posted_text, expected_remark_kinds_text) in [
        (result_post.replace("for Attack", "for Rally"), "different-version luck-confirmed"),
        (result_post.replace("2d6+1", "1+2d6"), "different-version luck-confirmed"),
        (result_post.replace("Result: ", "Result: 1"), "false-result luck-confirmed"),
        (result_post.replace(ticket_secret_hex, &"0".repeat(64)), "false-result abandoned"),
        (format!("{result_post}\n{other_luck_result_post}"), "second-luck luck-confirmed"),
    ] {
        assert_verdict_and_remarks(
            &format_roll_mail_thread(&ticket_post, LUCK_LINE, &posted_text),
            "contradicted",
            expected_remark_kinds_text,
        );
    }
}

#[test]
fn quotation_that_differs_from_the_ticket_is_unproven() {
    // Either the roller edited the post, or the opponent misquoted it.
    let (ticket_post, result_post) = create_ticket_and_result();
    let quoted_ticket_post =
        prefix_lines_with_quote_marker(&ticket_post.replace("Smolensk", "Minsk"));
    let thread_text = format!("{ticket_post}\n{quoted_ticket_post}\n{LUCK_LINE}\n\n{result_post}");
    assert_verdict_and_remarks(&thread_text, "unproven", "different-version luck-confirmed");
}

#[test]
fn abandoned_open_and_repeated_tickets_are_listed() {
    let env = TestEnv::new();
    let (abandoned_post, _) = roll_with_luck(&env, "Attack", "bells at noon");
    let (ticket_post, result_post) = roll_with_luck(&env, "Attack", LUCK_TEXT);
    let open_post = env.run_ok("roll d6 --for Rally").stdout;
    let thread_text = format!(
        "{abandoned_post}\nbells at noon\n\n{ticket_post}\n{LUCK_LINE}\n\n{result_post}\n{open_post}"
    );
    assert_verdict_and_remarks(
        &thread_text,
        "unproven",
        "abandoned repeated; luck-confirmed repeated; open",
    );
}

#[test]
fn one_reply_rolls_several_tickets() {
    let env = TestEnv::new();
    let run_for_each_purpose = |roll_command: &str| {
        ["Attack", "Rally"]
            .map(|purpose| env.run_ok(&format!("{roll_command} --for {purpose}")).stdout)
            .join("\n")
    };
    let (ticket_posts, result_posts) = (
        run_for_each_purpose("roll 2d6"),
        run_for_each_purpose(&format!("roll --luck '{LUCK_TEXT}'")),
    );
    let mailbox_text = format_roll_mail_thread(&ticket_posts, LUCK_LINE, &result_posts);
    assert_verdict_and_remarks(&mailbox_text, "confirmed", "luck-confirmed; luck-confirmed");
}

#[test]
fn second_answer_in_a_text_with_no_authors_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    for first_answer in ["bells at noon", "OK, luck: bells at noon"] {
        assert_verdict_and_remarks(
            &format!("{ticket_post}\n{first_answer}\n\nluck: {LUCK_TEXT}\n\n{result_post}"),
            "unproven",
            "luck-chosen",
        );
    }
}

#[test]
fn purpose_that_could_end_on_either_of_two_lines_is_not_confirmed() {
    let (ticket_post, result_post) = create_ticket_and_result();
    let ticket_line = ticket_post.lines().next().unwrap();
    for ticket_text in [
        ticket_line.replace(" on Smolensk", "\non Smolensk"),
        format!("{ticket_line}\nand on Minsk"),
    ] {
        assert_verdict_and_remarks(
            &format_roll_mail_thread(&ticket_text, LUCK_LINE, &result_post),
            "unproven",
            "ambiguous-purpose luck-confirmed",
        );
    }
}

#[test]
fn luck_that_the_roller_wrote_or_could_expect_is_refused_and_not_confirmed() {
    let (env, (ticket_post, result_post)) = (TestEnv::new(), create_ticket_and_result());
    let suggesting_post = format!("{ticket_post}\nJust reply with {LUCK_TEXT}, Bea");
    assert_verdict_and_remarks(
        &format_roll_mail_thread(&suggesting_post, LUCK_TEXT, &result_post),
        "unproven",
        "luck-predictable",
    );
    env.run_ok("roll 2d6 --for 'Attack on Smolensk'");
    for luck_text in
        ["attack on Smolensk", "a few words of your own", "Good luck!", "Sent from my iPhone"]
    {
        env.run_turnseal(&format!("roll --luck '{luck_text}'"))
            .assert_exit_code(1)
            .assert_contains("could have guessed");
    }
    env.run_ok(&format!("roll --luck '{LUCK_TEXT}'"));
}

#[test]
fn wrapped_luck_is_read_whole() {
    let (first_line, second_line) = (
        "the geese are on the pond and the ducks are in the barn and nobody",
        "knows where the cat is",
    );
    for (luck_text, expected_verdict, expected_remark_kind) in [
        (format!("{first_line} {second_line}"), "confirmed", "luck-confirmed"),
        (first_line.into(), "unproven", "luck-replaced"),
    ] {
        let (ticket_post, result_post) = roll_with_luck(&TestEnv::new(), "Attack", &luck_text);
        let reply_text = format!("luck: {first_line}\n{second_line}");
        assert_verdict_and_remarks(
            &format_roll_mail_thread(&ticket_post, &reply_text, &result_post),
            expected_verdict,
            expected_remark_kind,
        );
    }
}

#[test]
fn remarks_and_trimmed_quotations_contradict_no_honest_roller() {
    let (ticket_post, result_post) = create_ticket_and_result();
    for (remark_text, expected_verdict, expected_remark_kinds_text) in [
        (".", "confirmed", "luck-confirmed"),
        ("\nThat is a retreat.", "confirmed", "luck-confirmed"),
        ("; 13 (dice: 6 6)", "contradicted", "false-result luck-confirmed"),
    ] {
        let result_post = result_post.replace(")\n", &format!("){remark_text}\n"));
        assert_verdict_and_remarks(
            &format_roll_mail_thread(&ticket_post, LUCK_LINE, &result_post),
            expected_verdict,
            expected_remark_kinds_text,
        );
    }
    let ticket_line = ticket_post.lines().next().unwrap();
    let trimmed_ticket = ticket_line.replace(" on Smolensk", "");
    assert_verdict_and_remarks(
        &format!("{ticket_post}\n{trimmed_ticket}\nluck: {LUCK_TEXT}\n{result_post}"),
        "unproven",
        "different-version luck-confirmed",
    );
    assert_verdict_and_remarks(
        &format!("{ticket_line} - your go\nluck: {LUCK_TEXT}\n{result_post}"),
        "unproven",
        "different-version luck-confirmed",
    );
}

#[test]
fn purpose_with_other_numbers_or_a_strikethrough_is_another_version() {
    for (purpose, edited_purpose) in
        [("Attack 1 23", "Attack 12 3"), ("Attack Minsk Kiev", "Attack ~~Minsk~~ Kiev")]
    {
        let (ticket_post, result_post) = roll_with_luck(&TestEnv::new(), purpose, LUCK_TEXT);
        let mailbox_text = format_roll_mail_thread(
            &ticket_post,
            LUCK_LINE,
            &result_post.replace(purpose, edited_purpose),
        );
        assert_verdict_and_remarks(&mailbox_text, "unproven", "different-version luck-confirmed");
    }
}
