//! Saved mails, in every encoding and layout.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    HTML_CONTENT_TYPE_HEADER, ResettableGameFixture, SUPERSEDED_ORDERS, build_mail,
    build_multipart_mail, convert_plain_text_to_html, create_shield_wall_scenario_fixture,
    encode_quoted_printable, encode_utf16, for_each_scenario, prefix_lines,
};

#[test]
fn orders_are_parsed_from_saved_mail() {
    for_each_scenario(|fixture, orders_text| {
        let (report_text, plain_content_type_header) =
            (fixture.render_report("text"), "Content-Type: text/plain; charset=utf-8");
        let body_without_quotation = format!(
            "Hi Sam,\n\nHere are my orders:\n\n{orders_text}\nCheers,\nAlice\n-- \nTel: 555 0100\n"
        );
        let body_with_quotation = format!(
            "{body_without_quotation}\nOn Mon, 4 Jan 2027, Sam wrote:\n{}",
            prefix_lines("> ", &(report_text.clone() + SUPERSEDED_ORDERS))
        );
        let windows_1252_body = encoding_rs::WINDOWS_1252.encode(&body_without_quotation).0;
        let html_body = format!(
            "<html><body>{}<blockquote>{}</blockquote></body></html>",
            convert_plain_text_to_html(&body_without_quotation),
            convert_plain_text_to_html(SUPERSEDED_ORDERS)
        );
        let format_flowed_body = prefix_lines(" ", &body_without_quotation)
            .replace("señor: ", "señor: \n")
            .replace(" -- ", "-- ");
        let build_mail_with_attachment = |content_type: &str, attachment_bytes: &[u8]| {
            let attachment_headers = format!(
                "Content-Type: {content_type}\nContent-Disposition: attachment; filename=orders.yaml\nContent-Transfer-Encoding: base64"
            );
            build_multipart_mail(
                "mixed",
                &[
                    (
                        plain_content_type_header,
                        &format!("Attached.\n\n{}", prefix_lines("> ", &report_text)),
                    ),
                    (&attachment_headers, &STANDARD.encode(attachment_bytes)),
                ],
            )
        };
        let mail_variants = [
            build_mail(plain_content_type_header, &body_with_quotation),
            [
                b"From alice@example.org Mon Jan  4 10:00:00 2027\n",
                &build_mail(plain_content_type_header, &body_with_quotation)[..],
            ]
            .concat(),
            build_mail(
                plain_content_type_header,
                format!("{}\n{orders_text}\nAlice", prefix_lines("> ", &report_text)),
            ),
            build_mail(
                plain_content_type_header,
                format!(
                    "{body_without_quotation}\n________________________________\nFrom: Sam\nSent: Monday\nTo: Alice\nSubject: ford\n\n{report_text}{SUPERSEDED_ORDERS}"
                ),
            ),
            build_mail(
                plain_content_type_header,
                format!(
                    "{body_without_quotation}\n-----Original Message-----\n{SUPERSEDED_ORDERS}"
                ),
            ),
            build_mail(
                plain_content_type_header,
                format!(
                    "{body_without_quotation}\nOn Monday, 4 January 2027, Sam wrote:\n\n{SUPERSEDED_ORDERS}"
                ),
            ),
            build_mail(
                &format!("{plain_content_type_header}\nContent-Transfer-Encoding: base64"),
                STANDARD.encode(&body_with_quotation),
            ),
            build_mail(
                &format!(
                    "{plain_content_type_header}\nContent-Transfer-Encoding: quoted-printable"
                ),
                encode_quoted_printable(body_with_quotation.as_bytes()),
            ),
            build_mail("Content-Type: text/plain; charset=windows-1252", &windows_1252_body),
            build_mail(
                "Content-Type: text/plain; charset=iso-8859-15\nContent-Transfer-Encoding: quoted-printable",
                encode_quoted_printable(&windows_1252_body),
            ),
            build_mail(
                "Content-Type: text/plain; charset=gb18030",
                encoding_rs::GB18030.encode(&body_without_quotation).0,
            ),
            build_mail(&format!("{plain_content_type_header}; format=flowed"), &format_flowed_body),
            build_mail(
                &format!("{plain_content_type_header}; format=flowed; delsp=yes"),
                format_flowed_body.replace(": \n", ":  \n").replace("turn", "tu \nrn"),
            ),
            build_mail("Content-Type: text/html; charset=utf-8", &html_body),
            build_mail(
                "Content-Type: text/html; charset=utf-8",
                prefix_lines("", orders_text)
                    .replace('\n', "<br>\n")
                    .replace("turn:", "<b>turn:</b>"),
            ),
            build_mail(
                "Content-Type: text/html; charset=utf-8",
                format!("<p>Orders</p><pre>{orders_text}<s>concede: true</s></pre>"),
            ),
            build_multipart_mail(
                "alternative",
                &[
                    (plain_content_type_header, &body_with_quotation),
                    ("Content-Type: text/html; charset=utf-8", &html_body),
                ],
            ),
            build_mail_with_attachment("application/octet-stream", orders_text.as_bytes()),
            build_mail_with_attachment("text/plain", &encode_utf16(orders_text)),
            build_multipart_mail(
                "mixed",
                &[
                    (plain_content_type_header, &body_without_quotation),
                    ("Content-Type: application/x-yaml; name=o.yaml", orders_text),
                ],
            ),
        ];
        mail_variants
            .iter()
            .for_each(|mail_variant| fixture.assert_parses_as_clean_orders(mail_variant));
    });
}

#[test]
fn a_line_that_a_mail_client_wrapped_is_rejoined() {
    let long_say_line = "say: We shall hold this ford against all comers, for as long as the river runs and the crows fly";
    let fixture = ResettableGameFixture::new(
        "shield-wall",
        &format!("turn: 2\nside: red\n{long_say_line}\nmoves: [c3-c4]"),
    );
    let wrapped_comment =
        "# Unlisted squares pick their own targets. To choose: `- c4 at c5,\nadvance`";
    fixture.assert_parses_as_clean_orders(format!(
        "turn: 2\nside: red\n{}\n{wrapped_comment}\nmoves: [c3-c4]",
        long_say_line.replace("river ", "river\n")
    ));
}

#[test]
fn peer_accepts_generated_eml_file() {
    let (red_env, blue_env) = crate::support::start_peer_game("--scenario shield-wall");
    red_env
        .write_file("orders", "turn: 2\nside: red\nmoves: [c3-c4]")
        .run_ok("apply GAME orders -o turn.eml");
    blue_env.apply_ok(&red_env.read_file("turn.eml")).assert_contains("c4 attacks c5");
    assert_eq!(blue_env.get_game_status()["turn"], 2);
}

#[test]
fn wrapped_last_order_is_rejoined_at_any_width() {
    for (scenario_name, yaml_section_key, order_line) in [
        (
            "crossroads",
            "plans",
            "piers: shoot bertrand else jehan else colin, go to 24.5 12.5, keep away 8, shoot nearest",
        ),
        (
            "table",
            "rolls",
            "- 2d6+1 for Attack on Ludlow by the Earl of March and his men, with the guns in support",
        ),
    ] {
        let build_orders =
            |order_line: &str| format!("turn: 2\nside: red\n{yaml_section_key}:\n{order_line}\n");
        let indented_order_line = format!("  {order_line}");
        let fixture =
            ResettableGameFixture::new(scenario_name, &build_orders(&indented_order_line));
        for (wrap_width, sign_off) in (40..80)
            .step_by(2)
            .zip(["", "Thanks, Alice", "cheers", "Nice move there, Sam", "\nAlice"].iter().cycle())
        {
            let wrap_options = textwrap::Options::new(wrap_width)
                .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
            fixture.assert_parses_as_clean_orders(
                build_orders(&textwrap::fill(&indented_order_line, wrap_options)) + sign_off,
            );
        }
    }
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    fixture.assert_parses_as_clean_orders(orders_text.replace(", advance", ",\nadvance"));
}

#[test]
fn html_strikethrough_text_is_ignored() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for strikethrough_html in [
        "<div><span style='text-decoration: Line-Through'>- e3 <b>holds</b></span></div>",
        "<div style='text-decoration-line:line-through'>- e3 holds</div>",
        "<div><strike>- e3 <s>holds</s></strike></div>",
        "<ul><li><del>e3 holds</del></li></ul>",
    ] {
        let (html_body, plain_body) = (
            convert_plain_text_to_html(orders_text) + strikethrough_html,
            format!("{orders_text}  - e3 holds"),
        );
        fixture.assert_parses_as_clean_orders(build_mail(HTML_CONTENT_TYPE_HEADER, &html_body));
        fixture.assert_parses_as_clean_orders(build_multipart_mail(
            "alternative",
            &[("Content-Type: text/plain", &plain_body), (HTML_CONTENT_TYPE_HEADER, &html_body)],
        ));
    }
}

#[test]
fn borderless_blockquote_is_not_a_quotation() {
    for_each_scenario(|fixture, orders_text| {
        let convert_indent_to_blockquote = |line: &str| match line.strip_prefix("  ") {
            Some(unindented_line) => format!(
                "<blockquote style='margin:0 0 0 40px;border:none'>{}</blockquote>",
                convert_plain_text_to_html(unindented_line)
            ),
            None => convert_plain_text_to_html(line),
        };
        let orders_html: String = orders_text.lines().map(convert_indent_to_blockquote).collect();
        let bordered_blockquote_html = format!(
            "<blockquote style='border:none;border-left:solid 1pt'>{}</blockquote>",
            convert_plain_text_to_html(SUPERSEDED_ORDERS)
        );
        fixture.assert_parses_as_clean_orders(build_mail(
            HTML_CONTENT_TYPE_HEADER,
            orders_html + &bordered_blockquote_html,
        ));
    });
}

#[test]
fn each_of_outlooks_paragraphs_is_one_line() {
    let paragraph_texts = ["Hi", "&nbsp;", "turn: 2", "side: red", "moves:", "&nbsp; - d3-z9"];
    let html_body = paragraph_texts
        .map(|paragraph_text| format!("<p class=MsoNormal>{paragraph_text}<o:p></o:p></p>\n"))
        .concat();
    create_shield_wall_scenario_fixture().0.assert_refused(
        build_mail(HTML_CONTENT_TYPE_HEADER, html_body),
        "line 6: expected a square",
    );
}

#[test]
fn html_limit_applies_to_nesting_depth_not_length() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    fixture.assert_parses_as_clean_orders(build_mail(
        HTML_CONTENT_TYPE_HEADER,
        "<p>Hi<br><b>Sam</b>".repeat(600) + &convert_plain_text_to_html(orders_text),
    ));
    fixture.assert_refused(
        build_mail(HTML_CONTENT_TYPE_HEADER, "<blockquote>".repeat(501)),
        "limit of 500 tags",
    );
}

#[test]
fn signature_line_is_not_parsed_as_key() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    fixture.assert_parses_as_clean_orders(format!("{orders_text}\n-- \nAlice\nturn: of the screw"));
    fixture.assert_parses_as_clean_orders(format!("Hi\n-- \nAlice\n{orders_text}"));
}
