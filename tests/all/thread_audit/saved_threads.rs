//! The forms in which a thread is saved, and threads that release 0.1.0 posted.

use std::fs;
use std::path::Path;

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, HOST_AUTHOR_NAME,
    PLAYING_HOST_FLAGS, REFEREED_FLAGS, SEALED_TURN_FLAGS, ThreadFixture, ThreadMessage,
    UNPROVEN_EXIT_CODE, format_roll_orders,
};
use crate::support::{GAME_FILE_NAME, TestEnv};

#[test]
fn threads_posted_by_the_first_release_are_confirmed() {
    let thread_paths =
        fs::read_dir("tests/fixtures/format-1/threads").unwrap().map(|entry| entry.unwrap().path());
    let thread_paths: Vec<_> =
        thread_paths.filter(|path| path.extension().unwrap() != "turnseal").collect();
    assert!(!thread_paths.is_empty());
    for thread_path in thread_paths {
        let (reader_env, read_fixture) = (TestEnv::new(), |path: &Path| fs::read(path).unwrap());
        reader_env
            .write_file(GAME_FILE_NAME, read_fixture(&thread_path.with_extension("turnseal")));
        reader_env
            .write_file("thread", read_fixture(&thread_path))
            .run_ok("verify GAME --against thread")
            .assert_contains("CONFIRMED");
    }
}

#[test]
fn an_unrelated_text_is_unproven() {
    let fixture = ThreadFixture::new(REFEREED_FLAGS);
    let other_game_post = TestEnv::new().run_ok("new bridge.turnseal --rules no-brain").stdout;
    for unrelated_text in ["", "Nice game, all!", &other_game_post] {
        fixture.audit_text(unrelated_text, UNPROVEN_EXIT_CODE);
        fixture
            .host_env
            .run_turnseal("verify GAME --against thread.txt")
            .assert_contains("UNPROVEN. Nothing of this game");
    }
    fixture.host_env.assert_refused("verify GAME --against GAME", "is a game file, not a thread");
}

/// Saves each message as a file, and returns the file names.
fn write_message_files(fixture: &ThreadFixture) -> Vec<String> {
    let write_message = |(message_index, message): (usize, &ThreadMessage)| {
        let file_name = format!("{}-{message_index:02}.txt", message.author);
        fixture.host_env.write_file(&file_name, &message.text);
        file_name
    };
    fixture.messages.iter().enumerate().map(write_message).collect()
}

#[test]
fn posts_may_be_newest_first_or_in_separate_files() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    (0..5).for_each(|_| fixture.play_next_bot_message());
    let mut file_names = write_message_files(&fixture);
    fixture.assert_verdict(&format!("--against {}", file_names.join(" ")), CONFIRMED_EXIT_CODE);
    file_names.sort();
    fixture
        .assert_verdict(&format!("--against {}", file_names.join(" ")), UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&[]);
    file_names.reverse();
    fixture
        .assert_verdict(&format!("--against {}", file_names.join(" ")), UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&[]);
    fixture.messages.reverse();
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
}

#[test]
fn a_private_message_given_after_the_thread_is_neither_late_nor_in_order() {
    let red_orders = format_roll_orders("red", "bells at noon", "2d6");
    let (mut honest_fixture, mut cheating_fixture) =
        (ThreadFixture::new(SEALED_TURN_FLAGS), ThreadFixture::new(SEALED_TURN_FLAGS));
    honest_fixture.apply_orders(&red_orders);
    cheating_fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    for (mut fixture, expected_remarks) in
        [(honest_fixture, &[][..]), (cheating_fixture, &["2 ignored unproven"])]
    {
        fixture.apply_orders(&format_roll_orders("blue", "geese on the pond", "1d6"));
        fixture
            .host_env
            .write_file("thread", fixture.render_forum_text())
            .write_file("private", &red_orders);
        fixture
            .assert_verdict("--side red --against thread private", UNPROVEN_EXIT_CODE)
            .assert_remarks_equal(expected_remarks);
    }
}

#[test]
fn a_chat_log_names_its_authors() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_reply_to_host("red", ADVANCE_ORDERS.into());
    let mut cheating_fixture = fixture.clone_fixture();
    fixture.apply_orders(ADVANCE_ORDERS);
    cheating_fixture.post_reply_to_host(HOST_AUTHOR_NAME, ADVANCE_ORDERS.replace("rain", "snow"));
    cheating_fixture.apply_orders(&ADVANCE_ORDERS.replace("rain", "snow"));
    let chat_message_formatters: [fn(&ThreadMessage) -> String; 3] = [
        |message| format!("[04/01/2027, 13:17:00] {} Lee: {}", message.author, message.text),
        |message| format!("1/4/27, 1:17 PM - {}: {}", message.author, message.text),
        |message| {
            message
                .text
                .lines()
                .map(|line| format!("[13:17] <{}> {line}\n", message.author))
                .collect()
        },
    ];
    for format_message in chat_message_formatters {
        let render_chat_log = |fixture: &ThreadFixture| {
            fixture.messages.iter().map(format_message).collect::<String>()
        };
        assert_eq!(
            fixture.audit_text(&render_chat_log(&fixture), CONFIRMED_EXIT_CODE).0["authors_checked"],
            true
        );
        cheating_fixture.audit_text(&render_chat_log(&cheating_fixture), CONTRADICTED_EXIT_CODE);
    }
    assert_eq!(fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).0["authors_checked"], false);
}

#[test]
fn orders_in_a_pages_inline_code_are_compared() {
    for (applied_orders, expected_exit_code) in [
        (ADVANCE_ORDERS.into(), CONFIRMED_EXIT_CODE),
        (ADVANCE_ORDERS.replace("downs", "hills"), CONTRADICTED_EXIT_CODE),
    ] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        let thread_text_before_orders = fixture.render_forum_text();
        fixture.apply_orders(&applied_orders);
        let post_html = format!(
            "<p>Mine are <code>{}</code> and good luck</p>",
            ADVANCE_ORDERS.trim_end().replace('\n', "<br>")
        );
        let turn_report_text = &fixture.messages.last().unwrap().text;
        fixture.audit_text(
            &format!(
                "<html><pre>{thread_text_before_orders}</pre>{post_html}<pre>{turn_report_text}</pre>"
            ),
            expected_exit_code,
        );
    }
}

#[test]
fn a_forums_text_directly_below_a_post_is_not_part_of_it() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_reply_to_host("red", format!("{ADVANCE_ORDERS}Top\nReply with quote\n"));
    fixture.apply_orders(ADVANCE_ORDERS);
    let blue_orders = "turn: 3\nside: blue\nluck: geese on the pond\nsay: Hold fast\nBea\n";
    fixture.post_reply_to_host("blue", format!("{blue_orders}Top\n"));
    fixture.apply_orders(blue_orders);
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}

#[test]
fn a_chat_message_does_not_continue_another_authors_orders() {
    for (host_text, host_command) in [
        ("concede: true\n", "apply GAME input"),
        ("game: on\n", "ruling GAME rewind 1 --why again"),
        ("submit: no\n", "ruling GAME rewind 1 --why again"),
    ] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_reply_to_host("red", ADVANCE_ORDERS.into());
        fixture.post_as_host(host_text.into());
        fixture.host_env.write_file("input", format!("{ADVANCE_ORDERS}{host_text}"));
        fixture.run_and_post(host_command);
        let format_message = |message_to_format: &ThreadMessage| {
            format!("1/4/27, 1:17 PM - {}: {}", message_to_format.author, message_to_format.text)
        };
        fixture.audit_text(
            &fixture.messages.iter().map(format_message).collect::<String>(),
            CONTRADICTED_EXIT_CODE,
        );
    }
}

#[test]
fn games_of_the_same_name_may_follow_each_other_in_one_thread() {
    let mut fixtures = [ThreadFixture::new(REFEREED_FLAGS), ThreadFixture::new(REFEREED_FLAGS)];
    fixtures.iter_mut().for_each(ThreadFixture::play_next_bot_message);
    let thread_text = fixtures.each_ref().map(ThreadFixture::render_forum_text).concat();
    for fixture in &fixtures {
        fixture.audit_text(&thread_text, CONFIRMED_EXIT_CODE);
    }
    // A host that runs both at once could keep whichever had the better dice.
    let [mut first_fixture, second_fixture] = fixtures;
    first_fixture.messages.insert(1, second_fixture.messages[0].clone());
    first_fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE);
}

#[test]
fn a_later_game_of_the_same_name_does_not_hide_that_a_file_is_cut_short() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let game_text_before_orders = fixture.host_env.read_game_file();
    fixture.post_and_apply(ADVANCE_ORDERS);
    fixture.host_env.write_file(GAME_FILE_NAME, game_text_before_orders);
    fixture.audit_text(
        &(fixture.render_forum_text() + &ThreadFixture::new(REFEREED_FLAGS).render_forum_text()),
        UNPROVEN_EXIT_CODE,
    );
}

#[test]
fn a_markdown_report_with_no_form_leaves_no_code_block_open() {
    let mut fixture = ThreadFixture::start_with_output_flags(REFEREED_FLAGS, "--format markdown");
    fixture.post_reply_to_host("red", format!("Re: The ford\nPost by Alice\n\n{ADVANCE_ORDERS}"));
    fixture.apply_orders(ADVANCE_ORDERS);
    fixture.run_and_post("ruling GAME draw --why dusk");
    fixture.messages.reverse();
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}
