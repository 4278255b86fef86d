//! `--forum`: each forum's markup and post length, the remembered choice, and the picture.

use std::collections::BTreeSet;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::support::{
    MAX_POST_LENGTH_BY_FORUM, play_bot_game, split_at_post_separators, start_refereed_game,
};

const INJECTED_TEXT: &str = "[img]x[/img] [-]s[/-] [/c][/code][/o] <b>x</b> ||s|| @all **b** [a](http://x.org) ``` :cool: >!s!<";

/// Returns every report of a game in which a name, a `say`, a purpose and a reason hold markup, and
/// of a skirmish, in the markup of `output_flags`.
fn render_injected_reports(output_flags: &str) -> String {
    let referee_env = start_refereed_game("--rules free --player 'red=[img]<i>*x*`y`@all[/c]'");
    let roll_yaml = format!(" - for: \"{INJECTED_TEXT}\"\n   dice: d6\n");
    for (turn_and_side, roll_count) in [("2\nside: red", 1), ("3\nside: blue", 5)] {
        referee_env.apply_ok(&format!(
            "turn: {turn_and_side}\nluck: bells at noon {roll_count}\nsay: \"{INJECTED_TEXT}\"\nrolls:\n{}",
            roll_yaml.repeat(roll_count)
        ));
    }
    referee_env.run_ok(&format!("ruling GAME rewind 2 --why '{INJECTED_TEXT}'"));
    referee_env.run_ok("new skirmish.turnseal --scenario crossroads --seed x");
    referee_env
        .write_file("orders", "turn: 2\nside: red")
        .write_file("more-orders", "turn: 2\nside: blue");
    referee_env.run_ok("apply skirmish.turnseal orders more-orders");
    ["GAME --all", "GAME --all --brief", "GAME --all --width 40", "skirmish.turnseal --turn 2"]
        .map(|show_arguments| {
            referee_env
                .run_ok(&format!(
                    "show {show_arguments} {output_flags} --checker https://example.org/"
                ))
                .stdout
        })
        .join("\n")
}

/// Returns the name of each tag in `bbcode` that a forum could parse, outside `[code]` blocks.
fn collect_bbcode_tag_names(bbcode: &str) -> BTreeSet<String> {
    let mut parts_split_at_code_tag = bbcode.split("[code]");
    let mut text_outside_code_blocks = parts_split_at_code_tag.next().unwrap().to_owned();
    for text_part in parts_split_at_code_tag {
        assert_eq!(text_part.matches("[/code]").count(), 1, "{text_part}");
        text_outside_code_blocks.extend(["[code]", text_part.split_once("[/code]").unwrap().1]);
    }
    let tag_contents = text_outside_code_blocks
        .split('[')
        .skip(1)
        .filter_map(|text_after_bracket| text_after_bracket.split_once(']'))
        .map(|(tag_content, _)| tag_content);
    let tag_names = tag_contents
        .map(|tag_content| tag_content.trim_start_matches('/').split('=').next().unwrap());
    tag_names.filter(|tag_name| tag_name.is_ascii()).map(String::from).collect()
}

#[test]
fn bbcode_has_only_each_forums_stock_tags() {
    let phpbb_tags = ["*", "b", "code", "i", "list", "u", "url"];
    for (output_flags, expected_tags) in [
        ("--format bbcode", &phpbb_tags[..]),
        ("--forum phpbb", &phpbb_tags),
        ("--forum smf", &phpbb_tags),
        ("--forum xenforo", &["*", "b", "code", "i", "list", "spoiler", "u", "url"]),
        ("--forum bgg", &["b", "c", "i", "o", "u", "url"]),
    ] {
        let bbcode = render_injected_reports(output_flags);
        assert_eq!(
            Vec::from_iter(collect_bbcode_tag_names(&bbcode)),
            expected_tags,
            "{output_flags}"
        );
        assert!(!bbcode.contains("@all"), "{output_flags}");
    }
    let bgg_text = split_at_post_separators(&render_injected_reports("--forum bgg")).concat();
    assert!(!bgg_text.contains('<') && !bgg_text.contains(":cool:"));
    assert_eq!(bgg_text.matches("[c]").count(), bgg_text.matches("[/c]").count());
}

#[test]
fn markdown_has_only_each_forums_extensions() {
    for (forum_name, expected_features) in [
        ("discourse", &["details", "fence", "table"][..]),
        ("nodebb", &["fence", "table"]),
        ("reddit", &["indented code", "table"]),
        ("discord", &["fence"]),
    ] {
        let markdown =
            split_at_post_separators(&render_injected_reports(&format!("--forum {forum_name}")))
                .join("\n");
        let (mut used_features, mut is_in_list) = (BTreeSet::new(), false);
        for markdown_event in
            Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        {
            match markdown_event {
                Event::Start(Tag::Table(_)) => used_features.insert("table"),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                    used_features.insert("fence")
                }
                Event::Start(Tag::CodeBlock(_)) => used_features.insert("indented code"),
                Event::Html(html) if html.contains("details>") => used_features.insert("details"),
                Event::Start(Tag::Link { dest_url, .. })
                    if &*dest_url == "https://example.org/" =>
                {
                    true
                }
                Event::Start(Tag::List(_)) => std::mem::replace(&mut is_in_list, true),
                Event::End(pulldown_cmark::TagEnd::List(_)) => {
                    std::mem::replace(&mut is_in_list, false)
                }
                Event::Start(Tag::Paragraph) if is_in_list => {
                    panic!("{forum_name}: a block continues a list")
                }
                Event::Start(
                    Tag::Link { .. }
                    | Tag::Image { .. }
                    | Tag::Emphasis
                    | Tag::Strikethrough
                    | Tag::BlockQuote(_),
                )
                | Event::Html(_)
                | Event::InlineHtml(_) => panic!("{forum_name}: {markdown_event:?}"),
                _ => false,
            };
        }
        assert_eq!(Vec::from_iter(used_features), expected_features, "{forum_name}");
        assert!(!markdown.contains("@all"), "{forum_name}");
    }
}

#[test]
fn posts_fit_each_forums_limit_and_keep_every_die() {
    let env = play_bot_game("village", "x");
    let collect_die_numbers = |report_text: &str| {
        let die_range_tokens_in_report = report_text
            .split([' ', ':', '\n'])
            .filter(|word| word.starts_with("2.") && word.contains('-'));
        die_range_tokens_in_report.map(String::from).collect::<BTreeSet<_>>()
    };
    let expected_die_numbers = collect_die_numbers(&env.run_ok("show GAME --all").stdout);
    assert!(expected_die_numbers.len() > 20);
    for (forum_name, max_post_length) in MAX_POST_LENGTH_BY_FORUM {
        let stdout = env.run_ok(&format!("show GAME --all --forum {forum_name}")).stdout;
        assert!(
            split_at_post_separators(&stdout)
                .iter()
                .all(|post_text| post_text.chars().count() <= max_post_length),
            "{forum_name}"
        );
        assert_eq!(collect_die_numbers(&stdout), expected_die_numbers, "{forum_name}");
    }
}

#[test]
fn a_form_that_is_filled_in_within_a_pasted_report_is_played_in_every_forum() {
    for (forum_name, _) in MAX_POST_LENGTH_BY_FORUM {
        let referee_env = start_refereed_game("--scenario shield-wall");
        let report_text = referee_env
            .run_ok(&format!("show GAME --brief --width 40 --forum {forum_name}"))
            .stdout;
        let reply_text = report_text
            .replace("luck:\n", "luck: bells at noon\n")
            .replace("moves:\n", "moves: [c3-c4]\n");
        referee_env.apply_ok(&reply_text).assert_contains("c3 to c4");
    }
}

#[test]
fn a_game_remembers_its_forum_until_another_format_is_asked_for() {
    let referee_env = start_refereed_game("--scenario shield-wall --forum XenForo");
    referee_env.run_ok("new other.turnseal --rules free");
    let spoiler_output_predicate =
        |command_line| referee_env.run_ok(command_line).stdout.contains("[spoiler]");
    assert!(
        referee_env.apply_next_bot_orders().stdout.contains("[spoiler]")
            && spoiler_output_predicate("show GAME")
    );
    for command_line in
        ["show GAME --format text", "show GAME --format bbcode", "show other.turnseal", "form GAME"]
    {
        assert!(!spoiler_output_predicate(command_line), "{command_line}");
    }
    assert!(spoiler_output_predicate("show GAME"));
    assert!(
        !spoiler_output_predicate("show GAME --forum none")
            && !spoiler_output_predicate("show GAME")
    );
    for command_line in [
        "show GAME --forum vbulletin",
        "show GAME --forum smf --format json",
        "verify GAME --brief",
        "show GAME --width 39",
        "show GAME --brief -o x.png",
    ] {
        referee_env.run_turnseal(command_line).assert_exit_code(2);
    }
}

#[test]
fn a_post_file_gets_its_picture_and_replaces_only_earlier_results() {
    let referee_env = start_refereed_game("--scenario crossroads --forum discord");
    referee_env.write_file("post.png", "a photograph");
    referee_env.write_file("post-2.txt", "my notes");
    referee_env.apply_next_bot_orders();
    referee_env.write_file("orders", referee_env.suggest_next_bot_orders().unwrap());
    referee_env
        .run_ok("apply GAME orders -o post.txt")
        .assert_contains("post-2.txt")
        .assert_contains("post.png");
    assert!(referee_env.read_file("post.txt").starts_with("### ford"));
    assert_eq!(referee_env.read_file("post.png.old"), "a photograph");
    assert_eq!(referee_env.read_file("post-2.txt.old"), "my notes");
    referee_env.run_ok("show GAME -o post.txt");
    referee_env.run_ok("show GAME -o board.png");
    let [picture_bytes, expected_bytes] = ["post.png", "board.png"]
        .map(|file_name| std::fs::read(referee_env.get_path(file_name)).unwrap());
    assert!(picture_bytes == expected_bytes);

    referee_env.run_ok("show GAME --brief -o post.txt");
    assert!(
        !referee_env.get_path("post-2.txt.old.old").exists()
            && !referee_env.get_path("post-2.txt").exists()
    );
    assert!(!referee_env.get_path("post.png.old.old").exists());
    referee_env.run_ok("new free.turnseal --rules free --forum smf -o free.txt");
    referee_env.run_ok("show GAME --format text -o plain.txt");
    assert!(
        !referee_env.get_path("free.png").exists() && !referee_env.get_path("plain.png").exists()
    );
}
