//! Tickets and results survive forums and mail programs.

use proptest::prelude::*;
use pulldown_cmark::{Event, Parser};

use super::*;
use crate::support::create_proptest_runner_with_cases;

const PURPOSE: &str =
    "Attack *now* on_the_left <b> @everyone [img] at Смоленск, with the whole of the Guard";

/// Returns a confirmed thread whose two posts are written with `output_format_flags`.
fn create_thread(output_format_flags: &str) -> String {
    let env = TestEnv::new();
    let ticket_post = env
        .run_ok(&format!("roll 'd6*10+d6*2+(5d6>=2)' --for '{PURPOSE}' {output_format_flags}"))
        .stdout;
    let result_post =
        env.run_ok(&format!("roll --luck 'geese on the pond' {output_format_flags}")).stdout;
    assert!(result_post.lines().count() <= 6, "{result_post}");
    format!("{ticket_post}\nluck: geese on the pond\n\n{result_post}")
}

/// Returns the text that a reader copies from the rendered `markdown`.
fn render_markdown_as_text(markdown: &str) -> String {
    let render_event = |event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.into_string(),
        Event::SoftBreak => " ".into(),
        Event::End(pulldown_cmark::TagEnd::Paragraph | pulldown_cmark::TagEnd::CodeBlock) => {
            "\n\n".into()
        }
        _ => String::new(),
    };
    Parser::new(markdown).map(render_event).collect()
}

#[test]
fn every_forum_format_is_read_back() {
    for output_format_flags in
        ["--format markdown", "--format bbcode", "--forum bgg", "--forum reddit", "--forum discord"]
    {
        let thread_text = create_thread(output_format_flags);
        assert!(!thread_text.contains("@everyone"), "{thread_text}");
        let audit_json = assert_verdict_and_remarks(&thread_text, "confirmed", "luck-confirmed");
        assert_eq!(audit_json["rolls"][0]["purpose"], PURPOSE);
    }
}

#[test]
fn plain_roll_posts_verify_after_reformatting() {
    let original_thread_text = create_thread("");
    let markdown_rendered_text = render_markdown_as_text(&original_thread_text);
    assert!(markdown_rendered_text.contains("Attack now"), "{markdown_rendered_text}");
    let build_wrap_options = |width| {
        textwrap::Options::new(width)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
    };
    for altered_text in [
        markdown_rendered_text,
        textwrap::fill(&original_thread_text, build_wrap_options(72)),
        textwrap::fill(&original_thread_text, build_wrap_options(30)),
        original_thread_text.replace('\n', "\r\n\r\n"),
        original_thread_text.replace(' ', "\u{a0}").replace("turnseal", "Turnseal"),
        original_thread_text.replace('*', "\\*"),
    ] {
        let audit_json = assert_verdict_and_remarks(&altered_text, "confirmed", "luck-confirmed");
        assert_eq!(audit_json["rolls"][0]["expression"], "d6*10+d6*2+(5d6>=2)");
    }
}

#[test]
fn purpose_cannot_control_a_terminal_or_add_a_line() {
    let env = TestEnv::new();
    let ticket_line = format_beacon_ticket("d6", 1000, "red\u{1b}[31m\u{202e}text");
    let audit_output =
        env.write_file("thread", &ticket_line).run_turnseal("verify thread --offline");
    let ticket_post = env.run_ok("roll d6 --for 'one\ntwo\u{7}'").stdout;
    for output_text in
        [audit_output.stdout, resolve_beacon_ticket(&env, &ticket_line), ticket_post.clone()]
    {
        assert!(
            output_text.contains('\u{fffd}')
                && !output_text.contains(['\u{1b}', '\u{7}', '\u{202e}'])
        );
    }
    assert_eq!(ticket_post.lines().count(), 2);
}

#[test]
fn edit_of_a_result_is_never_confirmed_as_another_roll() {
    let (env, ticket_line) = (TestEnv::new(), format_beacon_ticket("2d6+1", 1000, "Attack é"));
    let result_post = resolve_beacon_ticket(&env, &ticket_line);
    let result_line = result_post.lines().nth(1).unwrap();
    let edit_strategy = (0..result_post.chars().count(), 0..4_usize, "[0-9a-fé=:( \n`>]{0,2}");
    let test_result = create_proptest_runner_with_cases(300).run(
        &edit_strategy,
        |(edit_start_index, deleted_character_count, inserted_text)| {
            let mut post_characters: Vec<_> = result_post.chars().collect();
            post_characters.splice(
                edit_start_index
                    ..(edit_start_index + deleted_character_count).min(post_characters.len()),
                inserted_text.chars(),
            );
            let edited_post = String::from_iter(post_characters);
            let thread_mails = [
                MboxTestMail::new("1", ROLLER_ADDRESS, &ticket_line)
                    .with_received_time(ROUND_1000_UNIX_TIME - 60),
                MboxTestMail::new("2", ROLLER_ADDRESS, &edited_post)
                    .with_received_time(ROUND_1000_UNIX_TIME + 60),
            ];
            let verify_output = env
                .write_file("in.mbox", format_mails_as_mbox(&thread_mails))
                .run_turnseal("verify in.mbox --offline --format json");
            if verify_output.exit_code == Some(0) {
                prop_assert_eq!(
                    &verify_output.parse_json()["rolls"][0]["post"],
                    &json!(result_post)
                );
                let strip_whitespace_and_backticks =
                    |unstripped_text: &str| unstripped_text.replace([' ', '\n', '`'], "");
                prop_assert!(
                    strip_whitespace_and_backticks(&edited_post)
                        .contains(&strip_whitespace_and_backticks(result_line)),
                    "{edited_post}"
                );
            }
            Ok(())
        },
    );
    test_result.unwrap();
}
