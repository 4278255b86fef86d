//! Quoted orders are never acted on.

use turnseal::internals::input::{LineOrigin, MessageLines};

use super::{
    CLEAN_ORDERS_BY_SCENARIO, HTML_CONTENT_TYPE_HEADER, ResettableGameFixture, SUPERSEDED_ORDERS,
    build_mail, build_multipart_mail, convert_plain_text_to_html,
    create_shield_wall_scenario_fixture, prefix_lines,
};

#[test]
fn quoted_orders_are_never_applied() {
    let (fixture, _) = create_shield_wall_scenario_fixture();
    let assert_refused = |message_bytes: &[u8], expected_error| {
        drop(
            fixture
                .reset_with_input(message_bytes)
                .assert_refused("apply GAME input", expected_error),
        )
    };
    assert_refused(
        format!("Thanks!\n{}", prefix_lines("> ", SUPERSEDED_ORDERS)).as_bytes(),
        "line 2: there are no orders here but quoted ones",
    );
    assert_refused(format!("[quote]{SUPERSEDED_ORDERS}[/quote]").as_bytes(), "quoted");
    assert_refused(
        &build_mail(
            "Content-Type: text/html",
            format!(
                "Ignore this<blockquote>{}</blockquote>",
                convert_plain_text_to_html(SUPERSEDED_ORDERS)
            ),
        ),
        "quoted",
    );
    assert_refused(
        &build_multipart_mail(
            "mixed",
            &[
                ("Content-Type: text/plain", "See"),
                (
                    "Content-Type: message/rfc822; name=old.eml",
                    &format!("Subject: x\n\n{SUPERSEDED_ORDERS}"),
                ),
            ],
        ),
        "`old.eml` is not plain text",
    );
    for output_format in ["text", "markdown", "bbcode", "eml"] {
        assert_refused(
            fixture
                .render_report(output_format)
                .split("Content-Type: application/octet-stream")
                .next()
                .unwrap()
                .as_bytes(),
            "only a report's blank form",
        );
    }
}

#[test]
fn a_quoted_mails_headers_are_detected_by_their_structure() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for quoted_header_block in [
        "Lähettäjä: Sam\nLähetetty: maanantai\nVastaanottaja: Alice\nAihe: turn 2",
        "Feladó: Sam <sam@example.org>\nElküldve: 2027. január 4. 9:00\nTárgy: ford",
        "差出人: Sam\n送信日時: 2027年1月4日 9:00\n宛先: alice@example.org\n件名: ford",
    ] {
        fixture.assert_refused(
            format!("Ignore those.\n\n{quoted_header_block}\n\n{SUPERSEDED_ORDERS}"),
            "quoted",
        );
        fixture.assert_parses_as_clean_orders(format!(
            "{orders_text}\n{quoted_header_block}\n\n{SUPERSEDED_ORDERS}"
        ));
    }
    fixture.assert_parses_as_clean_orders(format!(
        "Alice\nPosts: 12\nJoined: 4 Jan 2019\nLocation: Leeds\nEmail: a@example.org\n\n{orders_text}"
    ));
}

#[test]
fn forum_quotation_ends_at_expand_marker() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    let forum_quotation = format!(
        "Alice said:\nBea said:\nHello\nClick to expand...\n\n{SUPERSEDED_ORDERS}Click to expand...\n"
    );
    fixture.assert_refused(format!("{forum_quotation}Ignore those"), "quoted");
    fixture.assert_refused(format!("Alice said:\n{SUPERSEDED_ORDERS}\nIgnore those"), "quoted");
    fixture.assert_parses_as_clean_orders(format!("{forum_quotation}{orders_text}"));
    fixture.assert_parses_as_clean_orders(format!(
        "Bea said:\nYour move\n{orders_text}\n{forum_quotation}"
    ));
    fixture.assert_parses_as_clean_orders(format!("As I said:\n{orders_text}"));
}

#[test]
fn in_a_thread_an_open_quotation_stops_at_the_next_new_report() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    let first_report = fixture.render_report("text");
    let second_report = fixture.reset_with_input("").apply_ok(orders_text).stdout;
    for quotation_start_marker in ["[quote]", "-----Original Message-----"] {
        let get_last_line_origin = |thread_text: String| {
            MessageLines::new(&thread_text, false).iter_origins_and_lines().last().unwrap().0
        };
        assert_eq!(
            get_last_line_origin(format!(
                "{first_report}{quotation_start_marker}\n{first_report}{second_report}Next"
            )),
            LineOrigin::WrittenBySender
        );
        assert_eq!(
            get_last_line_origin(format!(
                "{second_report}{quotation_start_marker}\n{second_report}{first_report}Next"
            )),
            LineOrigin::Quoted
        );
        assert_eq!(
            get_last_line_origin(format!(
                "{quotation_start_marker}\n{first_report}{second_report}Next"
            )),
            LineOrigin::Quoted
        );
    }
}

#[test]
fn error_names_key_left_in_reply_quotation() {
    for ((scenario_name, orders_text), section_key_line) in
        CLEAN_ORDERS_BY_SCENARIO.iter().zip(["moves:", "units:", "queue:", "rolls:"])
    {
        let fixture = ResettableGameFixture::new(scenario_name, orders_text);
        fixture.assert_refused(
            orders_text.replace(section_key_line, &format!("> {section_key_line}")),
            &format!("line 4: `{section_key_line}` is quoted"),
        );
        fixture.assert_parses_as_clean_orders(
            orders_text
                .replace(section_key_line, &format!("> {section_key_line}\n{section_key_line}")),
        );
    }
}

#[test]
fn attribution_line_is_detected_in_any_language() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for attribution_line in [
        "Le jeu. 7 janv. 2027 à 21:14, Sam <sam@example.org> a écrit :",
        "2027年1月7日(木) 21:14 Sam <sam@example.org>:",
        "чт, 7 янв. 2027 г. в 21:14, Sam Long-Winded of the Ford <\nsam@example.org>:",
        "W dniu 7.01.2027 o 21:14, Sam pisze:",
        "Sam <sam@example.org> kirjoitti:",
        "-------- Mensaje original --------",
        "2027-01-07 21:14 GMT+01:00 Sam",
        "On Jan 7, 2027, at 9:14 PM, Sam Long-Winded\n<sam@example.org>\nwrote:",
        "От: Sam\nОтправлено: 7 января 2027 г. 21:14\nКому: Alice",
    ] {
        let plain_content_type_header = "Content-Type: text/plain; charset=utf-8";
        fixture.assert_refused(
            build_mail(
                plain_content_type_header,
                format!("Thanks\n\n{attribution_line}\n\n{SUPERSEDED_ORDERS}"),
            ),
            "quot",
        );
        fixture.assert_parses_as_clean_orders(build_mail(
            plain_content_type_header,
            format!("{orders_text}\n{attribution_line}\n\n{SUPERSEDED_ORDERS}"),
        ));
        fixture.assert_parses_as_clean_orders(build_mail(
            plain_content_type_header,
            format!("{attribution_line}\n{}\n{orders_text}", prefix_lines("> ", SUPERSEDED_ORDERS)),
        ));
    }
}

#[test]
fn an_order_on_the_line_of_a_quotation_is_kept() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    let attribution_line = "On Thursday, 7 January 2027 at 21:14, Sam <sam@example.org> wrote:";
    fixture.assert_parses_as_clean_orders(format!(
        "{}    {attribution_line}\n{SUPERSEDED_ORDERS}",
        orders_text.trim_end()
    ));
    fixture.assert_parses_as_clean_orders(format!(
        "{} [quote]{SUPERSEDED_ORDERS}[/quote]",
        orders_text.trim_end()
    ));
}

#[test]
fn uncertain_authorship_requires_referee_confirmation() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for ambiguous_heading in [
        "My orders of 8 January 2027:",
        "----- ORDERS -----",
        "Bea wrote: ↑Thu Jan 07, 2027\nHurry up",
    ] {
        let post_text = format!("{ambiguous_heading}\n\n{orders_text}");
        fixture.assert_refused(&post_text, "line 1: this line may introduce a quotation");
        fixture.reset_with_input(&post_text).run_ok("apply GAME input --orders-only");
        assert!(fixture.env.read_game_file() == fixture.expected_game_text);
        fixture.assert_refused(
            format!("{SUPERSEDED_ORDERS}\n{post_text}"),
            "different sets of orders",
        );
    }
}

#[test]
fn mail_client_div_is_quotation_unless_it_wraps_blockquote() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for quotation_html_template in
        ["<div class='yahoo_quoted'>OLD</div>", "<div id='divRplyFwdMsg'>Sam</div><div>OLD</div>"]
    {
        let quotation_html =
            quotation_html_template.replace("OLD", &convert_plain_text_to_html(SUPERSEDED_ORDERS));
        fixture.assert_refused(
            build_multipart_mail(
                "alternative",
                &[
                    ("Content-Type: text/plain", SUPERSEDED_ORDERS),
                    (HTML_CONTENT_TYPE_HEADER, &quotation_html),
                ],
            ),
            "quoted",
        );
        fixture.assert_parses_as_clean_orders(build_mail(
            HTML_CONTENT_TYPE_HEADER,
            convert_plain_text_to_html(orders_text) + &quotation_html,
        ));
    }
    let inline_reply_html = format!(
        "<div class='gmail_quote'><blockquote>{}</blockquote>{}</div>",
        convert_plain_text_to_html(SUPERSEDED_ORDERS),
        convert_plain_text_to_html(orders_text)
    );
    fixture.assert_parses_as_clean_orders(build_mail(HTML_CONTENT_TYPE_HEADER, inline_reply_html));
}

#[test]
fn localized_forum_quotation_labels_are_detected() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for quotation_label in [
        "2 hours ago, Alice said:",
        "Alice schrieb:",
        "Alice a écrit :",
        "Alice писал(а):",
        "Quote:",
        "Zitat von Alice",
    ] {
        fixture
            .assert_refused(format!("Thanks\n\n{quotation_label}\n{orders_text}"), "quoted ones");
        fixture.assert_refused(
            format!("Thanks\n\n{quotation_label}\n\n{orders_text}"),
            "may be someone else's",
        );
    }
    fixture.assert_parses_as_clean_orders(format!("Alice said:\nGood luck\n\n{orders_text}"));
    for div_attributes in ["class='post quote'", "style='border:none;border-left:solid blue 1.5pt'"]
    {
        let quoted_orders_html = format!(
            "<p>Thanks</p><div {div_attributes}>{}</div>",
            convert_plain_text_to_html(orders_text)
        );
        fixture.assert_refused(
            build_mail(HTML_CONTENT_TYPE_HEADER, quoted_orders_html),
            "quoted ones",
        );
    }
    fixture.assert_parses_as_clean_orders(build_mail(
        HTML_CONTENT_TYPE_HEADER,
        format!("<div class='js-selectToQuote'>{}</div>", convert_plain_text_to_html(orders_text)),
    ));
}
