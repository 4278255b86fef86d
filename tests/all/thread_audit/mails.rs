//! Mails are ordered by threading and `Received` headers, and attributed by their senders.

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, HOST_AUTHOR_NAME,
    PLAYING_HOST_FLAGS, REFEREED_FLAGS, SEALED_TURN_FLAGS, ThreadFixture, ThreadMessage,
    UNPROVEN_EXIT_CODE, format_roll_orders,
};

#[test]
fn a_backdated_ruling_does_not_make_a_mail_late() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(ADVANCE_ORDERS);
    let ruling_index = fixture.messages.len();
    fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    fixture.play_next_bot_message();
    let choose_forged_date_hour = |message_index| {
        if message_index == ruling_index { message_index - 2 } else { message_index }
    };
    fixture
        .audit_text(
            &fixture.render_mails(true, choose_forged_date_hour).concat(),
            CONTRADICTED_EXIT_CODE,
        )
        .assert_remarks_equal(&["2 ignored contradicted"]);
    fixture
        .audit_text(
            &fixture.render_mails(false, choose_forged_date_hour).concat(),
            UNPROVEN_EXIT_CODE,
        )
        .assert_remarks_equal(&["2 ignored unproven"]);
}

#[test]
fn wrong_clocks_and_the_order_of_the_mailbox_do_not_matter() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    (0..5).for_each(|_| fixture.play_next_bot_message());
    for has_received_headers in [true, false] {
        let mut raw_mails =
            fixture.render_mails(has_received_headers, |message_index| 100 - message_index);
        raw_mails.reverse();
        fixture.audit_text(&raw_mails.concat(), CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
    }
    fixture.messages.iter_mut().for_each(|message| message.parent_index = None);
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE);
    fixture.audit_text(
        &fixture.render_mails(false, |message_index| message_index).concat(),
        UNPROVEN_EXIT_CODE,
    );
}

#[test]
fn a_quotation_shows_what_its_sender_had_seen() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    (0..3).for_each(|_| fixture.play_next_bot_message());
    for message_index in 0..fixture.messages.len() {
        if let Some(parent_index) = fixture.messages[message_index].parent_index.take() {
            let quoted_parent_text: String = fixture.messages[parent_index]
                .text
                .lines()
                .map(|line| format!("> {line}\n"))
                .collect();
            fixture.messages[message_index].text += &format!("\n{quoted_parent_text}");
        }
    }
    fixture.audit_text(
        &fixture.render_mails(false, |message_index| message_index).concat(),
        CONFIRMED_EXIT_CODE,
    );
}

#[test]
fn the_host_cannot_backdate_a_mail_through_message_ids() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    let (prompt_index, early_luck_message) =
        (fixture.messages.len(), "turn: 2\nside: blue\nluck: too eager by half\n");
    fixture.post_as_host("Your luck, please.".into());
    fixture.post_orders(early_luck_message);
    let orders_index = fixture.messages.len();
    fixture.apply_orders("turn: 2\nside: red\nmoves: [c3-c4]");
    fixture.apply_orders(early_luck_message);
    let reused_id_mailbox =
        fixture.render_mails(false, |message_index| message_index).concat().replace(
            &format!("Message-ID: <{orders_index}@"),
            &format!("Message-ID: <{prompt_index}@"),
        );
    fixture.audit_text(&reused_id_mailbox, UNPROVEN_EXIT_CODE);
    fixture.messages[prompt_index].parent_index = Some(orders_index);
    fixture.audit_text(
        &fixture.render_mails(false, |message_index| message_index).concat(),
        UNPROVEN_EXIT_CODE,
    );
    fixture.audit_mailbox(CONTRADICTED_EXIT_CODE);
}

#[test]
fn mails_that_may_have_crossed_are_unproven() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let post_hour = fixture.messages.len();
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    fixture.play_next_bot_message();
    let mailbox_text = fixture.render_mails(true, |message_index| message_index).concat();
    for (post_minute, expected_exit_code) in
        [(54, CONTRADICTED_EXIT_CODE), (56, UNPROVEN_EXIT_CODE)]
    {
        fixture.audit_text(
            &mailbox_text.replace(
                &format!(" {post_hour:02}:00:00"),
                &format!(" {post_hour:02}:{post_minute}:00"),
            ),
            expected_exit_code,
        );
    }
}

#[test]
fn only_a_sides_own_sender_can_confirm_its_records() {
    let planted_orders = format_roll_orders("red", "tried out at home", "1d4");
    for (planting_author, expected_exit_code) in [
        (HOST_AUTHOR_NAME, CONTRADICTED_EXIT_CODE),
        ("blue", CONTRADICTED_EXIT_CODE),
        ("accomplice", UNPROVEN_EXIT_CODE),
    ] {
        let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
        fixture.post_reply_to_host(planting_author, planted_orders.clone());
        fixture.apply_orders(&planted_orders);
        fixture.post_and_apply(&format_roll_orders("red", "bells at noon", "2d6"));
        fixture.post_and_apply(&format_roll_orders("blue", "geese on the pond", "1d6"));
        fixture.audit_mailbox(expected_exit_code);
    }
}

#[test]
fn a_replaced_player_may_write_from_a_new_address() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.run_and_post("ruling GAME replace red Carol --why 'moved away'");
    let replacement_player_orders = ADVANCE_ORDERS.replace("turn: 2", "turn: 3");
    fixture.post_reply_to_host("carol", replacement_player_orders.clone());
    fixture.apply_orders(&replacement_player_orders);
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}

#[test]
fn a_mailing_list_may_replace_every_senders_address() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_and_apply(ADVANCE_ORDERS);
    let mut mailbox_text = fixture.render_mails(true, |message_index| message_index).concat();
    for author in [HOST_AUTHOR_NAME, "red", "blue"] {
        mailbox_text = mailbox_text.replace(
            &format!("From: {author}@example.org"),
            &format!("List-Id: <club.example.org>\nFrom: {author} via Club <club@example.org>"),
        );
    }
    fixture.audit_text(&mailbox_text, CONFIRMED_EXIT_CODE);
}

#[test]
fn a_mailbox_may_hold_other_games_copies_and_reply_cycles() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.post_orders(
        &(ADVANCE_ORDERS.replace("rain", "hail") + "\n> bridge · No Brain · turn 1 · set-up\n"),
    );
    fixture.apply_orders(ADVANCE_ORDERS);
    let cycle_start_index = fixture.messages.len();
    for parent_index in [cycle_start_index + 1, cycle_start_index] {
        fixture.messages.push(ThreadMessage {
            author: "red".into(),
            text: "Well played".into(),
            parent_index: Some(parent_index),
        });
    }
    let mailbox_texts = [true, false].map(|has_received_headers| {
        fixture.render_mails(has_received_headers, |message_index| message_index).concat()
    });
    fixture.audit_text(&mailbox_texts.concat(), CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}

#[test]
fn a_ruling_cannot_take_the_id_of_the_mail_that_was_answered() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let report_index = fixture.messages.len() - 1;
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    fixture.play_next_bot_message();
    let [report_header, ruling_header] = [report_index, report_index + 2]
        .map(|message_index| format!("Message-ID: <{message_index}@example.org>\n"));
    for (has_received_headers, kept_header) in
        [(true, ""), (true, &*report_header), (false, &*report_header)]
    {
        let mailbox_text = fixture
            .render_mails(has_received_headers, |message_index| message_index)
            .concat()
            .replace(&report_header, &format!("{kept_header}Message-ID: <other@example.org>\n"))
            .replace(&ruling_header, &report_header);
        fixture.host_env.write_file("mailbox", mailbox_text);
        assert_ne!(fixture.run_audit("--against mailbox").exit_code, Some(CONFIRMED_EXIT_CODE));
    }
}

#[test]
fn a_quoted_ruling_does_not_make_a_mail_late() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let planted_text = "> ford · No Brain · turn 2 · Red\n> The referee ruled that Red missed the turn in our last game.";
    fixture.post_reply_to_host("red", format!("{ADVANCE_ORDERS}\n{planted_text}\n"));
    fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    fixture.play_next_bot_message();
    fixture.audit_mailbox(CONTRADICTED_EXIT_CODE).assert_remarks_equal(&["2 ignored contradicted"]);
}

#[test]
fn a_mail_with_no_address_is_not_the_guests() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_reply_to_host("nobody", ADVANCE_ORDERS.into());
    fixture.apply_orders(ADVANCE_ORDERS);
    let mailbox_text = fixture.render_mails(true, |message_index| message_index).concat();
    for from_header in ["From: Referee", "From: <>"] {
        fixture.audit_text(
            &mailbox_text.replace("From: nobody@example.org", from_header),
            UNPROVEN_EXIT_CODE,
        );
    }
}

#[test]
fn a_mail_whose_last_line_is_invalid_need_not_be_played() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture
        .post_reply_to_host("red", "turn: 2\nside: red\nluck: rain on the downs\nzzzz: x\n".into());
    fixture.run_and_post("ruling GAME miss red --why silence");
    fixture.play_next_bot_message();
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["2 refused"]);
}

#[test]
fn a_missed_sides_mail_that_seems_to_be_for_another_game_is_unproven() {
    for mail_text in [
        format!("{ADVANCE_ORDERS}\n> mill · Free play · turn 7 · Red\n"),
        format!("game: fords\n{ADVANCE_ORDERS}"),
    ] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_reply_to_host("red", mail_text);
        fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
        fixture.play_next_bot_message();
        fixture.audit_mailbox(UNPROVEN_EXIT_CODE).assert_remarks_equal(&["2 author unproven"]);
    }
}
