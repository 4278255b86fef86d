//! Posts on forums and in chat.

use super::{
    CLEAN_ORDERS_BY_SCENARIO, ResettableGameFixture, SUPERSEDED_ORDERS,
    create_shield_wall_scenario_fixture, for_each_scenario, prefix_lines, transform_order_lines,
};
use crate::support::TestEnv;

#[test]
fn orders_are_parsed_from_forum_post() {
    for_each_scenario(|fixture, orders_text| {
        let unindented_orders = prefix_lines("", &orders_text.replace("\n  ", "\n"));
        let post_variants = [
            format!("Right, here goes.\n[code]\n{orders_text}[/code]\nYour move!"),
            format!("Here: [CODE=yaml]{}[/CODE] good luck", orders_text.trim_end()),
            format!("Take this\n```yaml\n{orders_text}```\n- c5 was a mistake, I know"),
            format!("```{}```", orders_text.trim_end()),
            format!(
                "Alice\nPosts: 12\nJoined: 2019\nRe: Ford\n\nSorry for the wait :)\n{orders_text}PS: see you at 10:30\nhttps://example.org/blog"
            ),
            format!("Orders:\n{}\n- Alice", prefix_lines("    ", orders_text)),
            format!("Mine:\n\n{unindented_orders}\nThanks all."),
            format!(
                "[quote=\"Bea\" post_id=3]\n[quote]old[/quote]\n{SUPERSEDED_ORDERS}say: [/quote] ha\n[/quote]\n{orders_text}"
            ),
            format!("[quote]{}[/quote]\n{orders_text}", fixture.render_report("bbcode")),
            format!("{}\nAlice, Tuesday\n{orders_text}", fixture.render_report("text")),
            format!("{orders_text}\n{}", fixture.render_report("markdown")),
            format!("Last time:\nturn: 1\nside: red\nconcede: true\n\nAnd now:\n{orders_text}"),
            format!("{orders_text}\nIn case it was lost:\n{orders_text}"),
            transform_order_lines(orders_text, |order_line| {
                order_line.replace("turn:", "**turn:**").replace("side: red", "[b]side: red[/b]")
            }) + "~~concede: true~~",
        ];
        post_variants.iter().for_each(|post_text| fixture.assert_parses_as_clean_orders(post_text));
        let report_with_blank_form = fixture.render_report("text");
        let (form_start_offset, form_end_offset) = (
            report_with_blank_form.find("turn: 2\n").unwrap(),
            report_with_blank_form.find("Fingerprint").unwrap(),
        );
        fixture.assert_parses_as_clean_orders(
            [
                &report_with_blank_form[..form_start_offset],
                orders_text,
                &report_with_blank_form[form_end_offset..],
            ]
            .concat(),
        );
    });
}

#[test]
fn orders_are_parsed_from_html_code_element() {
    for_each_scenario(|fixture, orders_text| {
        for orders_html in [
            orders_text.replace('\n', "<br>"),
            orders_text.replace('\n', "<br />\n").replace("  ", "&nbsp; "),
            orders_text.replace("turn", "<span>turn</span>"),
        ] {
            let post_html = format!(
                "<div>Here are mine: <code>{}</code> good luck</div>",
                orders_html.trim_end()
            );
            fixture
                .assert_parses_as_clean_orders(format!("<!doctype html><p>Alice</p>{post_html}"));
            fixture.assert_parses_as_clean_orders(&post_html);
            fixture.assert_refused(format!("<blockquote>{post_html}</blockquote>"), "quoted");
        }
    });
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    let page_html = orders_text.replace('\n', "<br>").replace("chief, 2", "<code>chief,\n2</code>");
    fixture.assert_parses_as_clean_orders(format!("<html>{page_html}"));
}

#[test]
fn prose_below_the_orders_is_ignored() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    for prose in [
        "Questions:\n- can archers shoot over?\n- when is the deadline?",
        "EDIT: fixed a typo",
        "Also, nice move on c5!",
        "And c5 is going to hurt",
        "Nice move on c5 last turn.\n\ngamer42 posted on Monday",
    ] {
        fixture.assert_parses_as_clean_orders(format!("{orders_text}\n{prose}"));
        fixture.assert_parses_as_clean_orders(format!(
            "{}\n{prose}",
            orders_text.replace("\n  ", "\n")
        ));
    }
}

#[test]
fn a_heading_is_a_key_but_a_comment_is_not() {
    let (fixture, orders_text) = create_shield_wall_scenario_fixture();
    fixture.assert_parses_as_clean_orders(
        orders_text.replace("attacks:", "## Attacks:").replace("moves:", "### Moves"),
    );
    fixture.assert_parses_as_clean_orders(orders_text.replace("  - d2", "# attacks:\n  - d2"));
}

#[test]
fn the_last_unit_may_have_lost_its_indent() {
    let (scenario_name, orders_text) = CLEAN_ORDERS_BY_SCENARIO[1];
    ResettableGameFixture::new(scenario_name, orders_text)
        .assert_parses_as_clean_orders(orders_text.replace("  general", "\ngeneral"));
}

#[test]
fn markup_in_free_text_is_stored_verbatim() {
    for markup_text in ["a ``` b", "[code]turn: 3", "a [/code]", "[quote] b"] {
        for roll_order_yaml in
            [format!("1d6 for {markup_text}"), format!("{{dice: 1d6, for: \"{markup_text}\"}}")]
        {
            let env = TestEnv::new();
            env.run_ok("new GAME --scenario table --seed x");
            let report_text = env
                .apply_ok(&format!(
                    "turn: 2\nside: red\nsay: {markup_text}\nrolls:\n  - {roll_order_yaml}"
                ))
                .stdout;
            let game_text = env.read_game_file();
            assert!(game_text.contains(&format!("\"for\":\"{markup_text}\"")), "{game_text}");
            env.apply_ok(&report_text.replace("\nrolls:", "\nrolls:\n  - 1d6 for the reply"))
                .assert_contains("the reply");
        }
    }
}
