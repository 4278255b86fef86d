//! Hosts that choose the dice or the orders, using only the program's own commands.

use serde_json::json;

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, HOST_AUTHOR_NAME,
    PLAYING_HOST_FLAGS, REFEREED_FLAGS, SEALED_TURN_FLAGS, ThreadFixture, UNPROVEN_EXIT_CODE,
    format_roll_orders,
};
use crate::support::{GAME_FILE_NAME, start_peer_game};

#[test]
fn changed_orders_are_contradicted_with_the_honest_dice() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let honest_dice = fixture.preview_dice(ADVANCE_ORDERS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.apply_orders(&ADVANCE_ORDERS.replace("d3-d4", "e3-e4"));
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 difference contradicted"]);
    assert_eq!(*audit_json.get_remark_hypothetical_dice(), honest_dice);
    assert_eq!(audit_json.list_turn_verdicts(), ["confirmed", "confirmed", "contradicted"]);
    fixture
        .host_env
        .run_turnseal("verify GAME --against thread.txt")
        .assert_contains("CONTRADICTED. The file is not as the game was posted, in turn 2.")
        .assert_contains("Only in the post: `d3-d4`. Only on file: `e3-e4`.");
}

#[test]
fn changed_luck_is_contradicted_with_the_honest_dice() {
    let mut fixture = ThreadFixture::start_with_output_flags(REFEREED_FLAGS, "--format bbcode");
    let honest_dice = fixture.preview_dice(ADVANCE_ORDERS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.apply_orders(&ADVANCE_ORDERS.replace("rain", "snow"));
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("This one has rainonthedowns");
    assert_eq!(*audit_json.get_remark_hypothetical_dice(), honest_dice);
}

#[test]
fn an_invented_earlier_message_is_contradicted() {
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.host_env.apply_ok(&format_roll_orders("red", "tried out fifteen times", "1d4"));
    fixture.post_and_apply(&format_roll_orders("red", "bells at noon", "2d6"));
    fixture.post_and_apply(&format_roll_orders("blue", "geese on the pond", "1d6"));
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("triedoutfifteentimes for Red, which is in none of its posts");
    fixture.assert_verdict("--side red --against thread.txt", CONTRADICTED_EXIT_CODE);
}

#[test]
fn real_luck_filed_in_a_later_turn_does_not_excuse_invented_luck() {
    let mut fixture = ThreadFixture::new("--rules free");
    let posted_orders = format_roll_orders("red", "bells at noon", "2d6");
    fixture.post_orders(&posted_orders);
    fixture.apply_orders(&format_roll_orders("red", "tried out at home", "1d6"));
    fixture.apply_orders("turn: 3\nside: blue\nluck: bells at noon\n");
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 difference contradicted"]);
    assert_eq!(audit_json.list_turn_verdicts()[2..], ["contradicted", "unproven"]);
}

#[test]
fn a_second_seal_is_contradicted_even_if_a_later_say_quotes_the_first() {
    let mut fixture = ThreadFixture::new(&format!("{SEALED_TURN_FLAGS} --as red --guest blue"));
    let unsealed_env = fixture.host_env.clone_env();
    fixture.apply_orders("turn: 2\nside: red\nsay: I hold\n");
    let first_report = &fixture.messages.last().unwrap().text;
    let first_seal = first_report
        .split_once("orders for turn 2:")
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .to_owned();
    fixture.host_env = unsealed_env;
    fixture.host_env.apply_ok(&format!("turn: 2\nside: red\nsay: I attack, not {first_seal}\n"));
    fixture.post_and_apply(&format_roll_orders("blue", "geese on the pond", "1d6"));
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain(&format!("The seal {first_seal} was posted for Red"));
}

#[test]
fn a_thread_of_only_the_hosts_reports_is_unproven() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_and_apply(ADVANCE_ORDERS);
    let mut reports_only_fixture = fixture.clone_fixture();
    reports_only_fixture.messages.retain(|message| message.author == HOST_AUTHOR_NAME);
    let audit_json = reports_only_fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE);
    assert_eq!(audit_json.list_turn_verdicts(), ["confirmed", "unproven", "unproven"]);
    assert_eq!(
        audit_json.0["gaps"],
        json!([[{"message": "blue"}, [1]], [{"message": "red"}, [1, 2]]])
    );

    fixture.messages.iter_mut().for_each(|message| message.author = HOST_AUTHOR_NAME.into());
    fixture
        .audit_mailbox(UNPROVEN_EXIT_CODE)
        .assert_remarks_contain("nothing shows that the player sent it");
}

#[test]
fn a_rerolled_turn_is_contradicted_although_both_lucks_were_posted() {
    let mut fixture = ThreadFixture::start_with_output_flags(REFEREED_FLAGS, "--format markdown");
    let earlier_env = fixture.host_env.clone_env();
    fixture.post_and_apply(ADVANCE_ORDERS);
    fixture.host_env = earlier_env;
    fixture.post_and_apply(&ADVANCE_ORDERS.replace("rain", "snow"));
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("The turn was rolled again")
        .assert_remarks_contain("was rewritten");
}

#[test]
fn any_change_to_the_hosts_posted_orders_is_detected() {
    let format_host_orders =
        |rolls_yaml: &str| format!("turn: 2\nside: red\nrolls: [{rolls_yaml}]\n");
    for (posted_rolls, played_rolls, expected_exit_code) in [
        ("2d6+1 for attack", "2d6+1 for attack", CONFIRMED_EXIT_CODE),
        ("2d6+1 for attack", "2d6-1 for attack", CONTRADICTED_EXIT_CODE),
        ("2d6+1 for attack", "2d61 for attack", CONTRADICTED_EXIT_CODE),
        ("10d6>=5 for attack", "10d6<=5 for attack", CONTRADICTED_EXIT_CODE),
        ("4d6! for attack", "4d6 for attack", CONTRADICTED_EXIT_CODE),
        ("2d6 for attack", "2d6 for attack, 1d6 for morale", CONTRADICTED_EXIT_CODE),
        ("2d6 for attack, 1d6 for morale", "2d6 for attack", UNPROVEN_EXIT_CODE),
        (
            "2d6 for scouts, 2d6 for attack",
            "{dice: 2d6, for: 'scouts, roll 2d6. For attack'}",
            UNPROVEN_EXIT_CODE,
        ),
        (
            "{for: sky, draw: 1, from: [fog, sun]}",
            "{for: sky, draw: 1, from: ['?', fog, sun]}",
            UNPROVEN_EXIT_CODE,
        ),
        (
            "{for: sky, draw: 1, from: [☀, ☂]}",
            "{for: sky, draw: 1, from: [☂, ☀]}",
            UNPROVEN_EXIT_CODE,
        ),
        (
            "{for: 'a - b [b]*c*[/b] `d`', dice: 1d6}",
            "{for: 'a - b [b]*c*[/b] `d`', dice: 1d6}",
            CONFIRMED_EXIT_CODE,
        ),
    ] {
        for output_flags in ["--format text", "--format markdown", "--format bbcode"] {
            let mut fixture = ThreadFixture::start_with_output_flags(
                "--rules free --as red --guest blue",
                output_flags,
            );
            let earlier_env = fixture.host_env.clone_env();
            fixture.apply_orders(&format_host_orders(posted_rolls));
            fixture.host_env = earlier_env;
            fixture.host_env.apply_ok(&format_host_orders(played_rolls));
            fixture.play_next_bot_message();
            fixture.audit_as_forum_text(expected_exit_code);
        }
    }
}

#[test]
fn luck_posted_before_the_hosts_orders_must_not_count() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    let early_luck_message = "turn: 2\nside: blue\nluck: too eager by half\n";
    fixture.post_orders(early_luck_message);
    fixture.apply_orders("turn: 2\nside: red\nmoves: [c3-c4]");
    let mut honest_fixture = fixture.clone_fixture();
    honest_fixture.play_next_bot_message();
    honest_fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["2 refused"]);

    fixture.apply_orders(early_luck_message);
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 early-luck contradicted"]);
    // Line separators that only one parser counted would move the report above the luck.
    fixture.audit_text(
        &("\u{2028}".repeat(500) + &fixture.render_forum_text()),
        CONTRADICTED_EXIT_CODE,
    );
}

#[test]
fn host_orders_that_were_never_posted_are_unproven() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    fixture.host_env.apply_ok("turn: 2\nside: red\nmoves: [c3-c4]");
    fixture.play_next_bot_message();
    assert_eq!(
        fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE).0["gaps"],
        json!([[{"order": "blue"}, [2]]])
    );
}

#[test]
fn an_ignored_replacement_is_contradicted_only_if_the_turn_could_not_have_been_rolled() {
    let (first_orders, second_orders) = (
        format_roll_orders("red", "bells at noon", "2d6"),
        format_roll_orders("red", "second thoughts", "3d6"),
    );
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.post_and_apply(&first_orders);
    fixture.post_orders(&second_orders);
    fixture.post_and_apply(&format_roll_orders("blue", "geese on the pond", "1d6"));
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 ignored contradicted"]);

    let mut fixture = ThreadFixture::new("--rules free");
    fixture.post_orders(&first_orders);
    fixture.post_orders(&second_orders);
    fixture.apply_orders(&first_orders);
    fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE).assert_remarks_equal(&["2 ignored unproven"]);
}

#[test]
fn a_ruling_that_voids_known_dice_is_contradicted() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let honest_dice = fixture.preview_dice(ADVANCE_ORDERS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.run_and_post("ruling GAME rewind 1 --why 'nothing came'");
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 voided contradicted"]);
    assert_eq!(*audit_json.get_remark_hypothetical_dice(), honest_dice);
}

#[test]
fn double_spaced_orders_cannot_be_dropped_as_a_signature() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let orders_without_moves = "turn: 2\nside: red\nluck: rain on the downs\n";
    fixture.post_reply_to_host("red", format!("{orders_without_moves}moves:\n\nc3-c4\n\nd3-d4\n"));
    fixture.apply_orders(orders_without_moves);
    assert_ne!(
        fixture
            .host_env
            .write_file("thread", fixture.render_forum_text())
            .run_turnseal("verify GAME --against thread")
            .exit_code,
        Some(CONFIRMED_EXIT_CODE)
    );
}

#[test]
fn an_invented_say_is_contradicted() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(&format!("{ADVANCE_ORDERS}say: I yield\n"));
    fixture.apply_orders(&format!("{ADVANCE_ORDERS}say: I yield the ford\n"));
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 difference contradicted"]);
}

#[test]
fn a_mailed_copy_proves_a_fork_and_a_newer_one_is_unproven() {
    let mut fixture = ThreadFixture::start_with_output_flags(REFEREED_FLAGS, "--format eml");
    let (earlier_env, earlier_game_text) =
        (fixture.host_env.clone_env(), fixture.host_env.read_game_file());
    fixture.apply_orders(ADVANCE_ORDERS);
    let report_mail = fixture.messages.last().unwrap().text.clone();
    fixture.host_env.write_file(GAME_FILE_NAME, earlier_game_text);
    fixture
        .audit_text(&report_mail, UNPROVEN_EXIT_CODE)
        .assert_remarks_contain("the file is an old copy");
    earlier_env.apply_ok(&ADVANCE_ORDERS.replace("rain", "snow"));
    fixture.host_env.write_file(GAME_FILE_NAME, earlier_env.read_game_file());
    fixture
        .audit_text(&report_mail, CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("signed two different versions");
}

#[test]
fn the_hosts_say_is_part_of_its_fixed_orders() {
    let mut fixture = ThreadFixture::new("--rules free --as red --guest blue");
    let earlier_env = fixture.host_env.clone_env();
    fixture.apply_orders("turn: 2\nside: red\nsay: I storm the castle\n");
    let mut honest_fixture = fixture.clone_fixture();
    honest_fixture.play_next_bot_message();
    honest_fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
    fixture.host_env = earlier_env;
    fixture.host_env.apply_ok("turn: 2\nside: red\nsay: I send one scout\n");
    fixture.play_next_bot_message();
    fixture.audit_as_forum_text(CONTRADICTED_EXIT_CODE);
}

#[test]
fn the_hosts_text_cannot_hide_a_post() {
    for (text_above, text_below) in [
        ("[quote]Fortune favours the bold[/quote]", "[/quote]"),
        (">>> Good luck, all", ""),
        ("-----Original Message-----", ""),
    ] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_as_host(text_above.into());
        fixture.post_orders(ADVANCE_ORDERS);
        fixture.post_as_host(text_below.into());
        fixture.run_and_post("ruling GAME rewind 1 --why 'a rule was misread'");
        fixture
            .audit_as_forum_text(UNPROVEN_EXIT_CODE)
            .assert_remarks_contain("This luck for Red was not played");
    }
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(&format!("{ADVANCE_ORDERS}game: on\n"));
    fixture.run_and_post("ruling GAME rewind 1 --why 'a rule was misread'");
    fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE);
}

#[test]
fn the_hosts_keys_above_a_hidden_post_do_not_replace_those_below_its_luck() {
    for host_keys in ["turn: 99", "side: blue"] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_as_host(format!(">>> Good luck, all\n{host_keys}"));
        fixture.post_orders("luck: rain on the downs\nturn: 2\nside: red\nmoves: [c3-c4]\n");
        fixture.run_and_post("ruling GAME rewind 1 --why 'a rule was misread'");
        fixture
            .audit_as_forum_text(UNPROVEN_EXIT_CODE)
            .assert_remarks_contain("This luck for Red was not played");
    }
}

#[test]
fn an_item_as_release_0_1_0_recorded_it_does_not_contradict_the_host() {
    let orders_yaml = "turn: 2\nside: red\nluck: rain on the downs\nrolls:\n- {for: site, draw: 1, from: [Metz, Pont à Mousson]}\n";
    for (recorded_word, expected_exit_code) in
        [("à", CONFIRMED_EXIT_CODE), (">", UNPROVEN_EXIT_CODE), ("de", CONTRADICTED_EXIT_CODE)]
    {
        let mut fixture = ThreadFixture::new("--rules free");
        fixture.post_orders(orders_yaml);
        fixture.apply_orders(&orders_yaml.replace('à', recorded_word));
        fixture.audit_as_forum_text(expected_exit_code);
    }
}

#[test]
fn host_orders_with_a_colon_that_release_0_1_0_left_unmasked_are_confirmed() {
    let mut fixture = ThreadFixture::new("--rules free --as red --guest blue");
    fixture.apply_orders("turn: 2\nside: red\nrolls: [{for: 'Enemy actions: raid', dice: 2d6}]\n");
    fixture.post_and_apply("turn: 2\nside: blue\nluck: rain on the downs\n");
    assert!(fixture.render_forum_text().contains("actions∶"));
    fixture.messages.iter_mut().for_each(|message| message.text = message.text.replace('∶', ":"));
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
}

#[test]
fn a_game_of_another_kind_cannot_pass_for_a_refereed_one() {
    let guest_orders = format_roll_orders("red", "bells at noon", "2d6");
    let (peer_env, _) = start_peer_game("--rules free");
    peer_env.write_file("thread", peer_env.run_ok("show GAME --all").stdout + &guest_orders);
    peer_env
        .run_turnseal("verify GAME --against thread")
        .assert_exit_code(UNPROVEN_EXIT_CODE)
        .assert_contains("that side gives none");
    peer_env.assert_refused("verify GAME --side red --against thread", "is not a guest");

    let mut practice_fixture = ThreadFixture::new("--rules free --seed chosen");
    practice_fixture.post_and_apply(&guest_orders);
    practice_fixture
        .audit_as_forum_text(UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&["2 not-a-guest unproven"]);

    let mut bot_fixture = ThreadFixture::new(&format!("{REFEREED_FLAGS} --bot red"));
    bot_fixture.post_orders(ADVANCE_ORDERS);
    bot_fixture.play_next_bot_message();
    bot_fixture
        .audit_as_forum_text(UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&["2 not-a-guest unproven"]);
}

#[test]
fn a_ruling_must_be_posted_as_it_was_made() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.run_and_post("ruling GAME forfeit red --why absent");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
    let thread_text = fixture.render_forum_text();
    fixture.audit_text(
        &thread_text.replace("a forfeit by Red", "a forfeit by Blue"),
        CONTRADICTED_EXIT_CODE,
    );
    fixture.audit_text(
        &thread_text.replace("The referee ruled a forfeit by Red", "Nothing happened"),
        UNPROVEN_EXIT_CODE,
    );
}

#[test]
fn posting_a_hidden_posts_luck_again_does_not_explain_it() {
    for example_luck in ["rain on the", "rain on the downs"] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_as_host(">>> Good luck, all".into());
        fixture.post_orders(ADVANCE_ORDERS);
        fixture.run_and_post("ruling GAME rewind 1 --why 'a rule was misread'");
        fixture
            .post_as_host(format!("For example:\n\nturn: 99\nside: red\nluck: {example_luck}\n"));
        fixture
            .audit_as_forum_text(UNPROVEN_EXIT_CODE)
            .assert_remarks_contain("This luck for Red was not played");
    }
}

#[test]
fn host_orders_shown_as_a_quotation_cannot_be_replaced() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    let first_report =
        fixture.host_env.clone_env().apply_ok("turn: 2\nside: red\nmoves: [c3-c4]").stdout;
    fixture.post_as_host(first_report.lines().map(|line| format!("> {line}\n")).collect());
    fixture.post_orders("turn: 2\nside: blue\nluck: for the first version\n");
    fixture.apply_orders("turn: 2\nside: red\nmoves: [d3-d4]");
    fixture.play_next_bot_message();
    fixture
        .audit_as_forum_text(UNPROVEN_EXIT_CODE)
        .assert_remarks_contain("may have shown one version");
    fixture.audit_mailbox(UNPROVEN_EXIT_CODE);
}

#[test]
fn one_side_cannot_confirm_a_ruling_that_voided_its_sealed_orders() {
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.post_orders(&format_roll_orders("red", "bells at noon", "2d6"));
    fixture.run_and_post("ruling GAME rewind 1 --why 'a rule was misread'");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
    fixture
        .assert_verdict("--side red --against thread.txt", UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&["2 voided unproven"]);
}
