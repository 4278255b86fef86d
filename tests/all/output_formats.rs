//! Every output format for every rule set, and the escaping of player text in each.

use std::collections::BTreeSet;

use mail_parser::MessageParser;
use pulldown_cmark::{Event, Options, Parser, Tag};
use resvg::usvg::roxmltree;
use turnseal::internals::rulesets::RULE_SETS;

use crate::support::{GAME_FILE_NAME, TestEnv, start_refereed_game};

fn decode_png(png_bytes: &[u8]) -> (usize, Vec<u8>) {
    let mut png_reader = png::Decoder::new(std::io::Cursor::new(png_bytes)).read_info().unwrap();
    let mut pixel_bytes = vec![0; png_reader.output_buffer_size().unwrap()];
    (png_reader.next_frame(&mut pixel_bytes).unwrap().width as usize, pixel_bytes)
}

fn extract_svg_texts(svg_source: &str) -> Vec<String> {
    let svg_document = roxmltree::Document::parse(svg_source).unwrap();
    svg_document
        .descendants()
        .filter(|svg_node| svg_node.has_tag_name("text"))
        .map(|svg_node| svg_node.text().unwrap_or_default().into())
        .collect()
}

fn create_markdown_parser(markdown_text: &str) -> Parser<'_> {
    Parser::new_ext(
        markdown_text,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH,
    )
}

#[test]
fn every_scenario_has_every_format() {
    for built_in_scenario in RULE_SETS.iter().flat_map(|rule_set| rule_set.info.scenarios) {
        let referee_env = start_refereed_game(&format!("--scenario {}", built_in_scenario.name));
        (0..2).for_each(|_| drop(referee_env.apply_next_bot_orders()));
        let game_fingerprint_line = format!(
            "Fingerprint: {}",
            referee_env.get_game_status()["fingerprint"].as_str().unwrap()
        );
        for extension in ["md", "bbcode", "html", "eml", "svg", "png"] {
            referee_env.run_ok(&format!("show GAME -o out.{extension}"));
        }
        for (extension, collapsible_tag) in
            [("md", "<details>"), ("bbcode", "[code]"), ("html", "<details>")]
        {
            let report_text = referee_env.read_file(&format!("out.{extension}"));
            assert!(report_text.contains(&game_fingerprint_line), "{report_text}");
            assert!(
                report_text.find(collapsible_tag).unwrap()
                    < report_text.find("referee promises").unwrap(),
                "{report_text}"
            );
        }
        assert_eq!(
            referee_env.read_file("out.html").matches("<section ").count() as u64,
            1 + referee_env.get_game_status()["turn"].as_u64().unwrap()
        );
        assert!(extract_svg_texts(&referee_env.read_file("out.svg"))[0].starts_with("ford · "));
        let png_bytes = std::fs::read(referee_env.get_path("out.png")).unwrap();
        let (image_width, pixel_bytes) = decode_png(&png_bytes);
        let dark_title_byte_count = pixel_bytes[..image_width * 60 * 3]
            .iter()
            .filter(|&&channel_value| channel_value < 80)
            .count();
        assert!(dark_title_byte_count > 3000, "the text is missing from the picture");

        let raw_mail = referee_env.read_file("out.eml");
        let parsed_mail = MessageParser::new().parse(&raw_mail).unwrap();
        assert_eq!(
            parsed_mail.body_text(0).unwrap().replace('\r', ""),
            referee_env.run_ok("show GAME").stdout
        );
        let find_attachment = |attachment_name| {
            parsed_mail
                .attachments()
                .find(|attachment| attachment.attachment_name() == Some(attachment_name))
        };
        assert!(
            find_attachment(GAME_FILE_NAME).unwrap().decoded()
                == referee_env.read_game_file().as_bytes()
        );
        if built_in_scenario.name != "table" {
            let board_attachment = find_attachment("board.png").unwrap();
            assert!(
                board_attachment.decoded() == png_bytes
                    && parsed_mail
                        .body_html(0)
                        .unwrap()
                        .contains(&format!("cid:{}", board_attachment.content_id().unwrap()))
            );
        }
    }
}

#[test]
fn picture_legend_matches_played_or_planned_actions() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed hastings");
    let list_legend_keys = |svg_source: String| {
        let svg_texts = extract_svg_texts(&svg_source);
        ["move", "retreat", "shot", "blow", "lost"]
            .into_iter()
            .filter(|legend_key| svg_texts.iter().any(|svg_text| svg_text == legend_key))
            .collect::<Vec<_>>()
    };
    assert!(list_legend_keys(env.run_ok("show GAME --format svg").stdout).is_empty());
    env.write_file("orders", std::fs::read("examples/ford/turn-02-red.yaml").unwrap());
    assert_eq!(
        list_legend_keys(env.run_ok("check GAME orders --format svg").stdout),
        ["move", "shot", "blow"]
    );
    assert!(
        list_legend_keys(env.run_ok("apply GAME orders --format svg").stdout).contains(&"retreat")
    );
    for (scenario_name, orders_yaml) in
        [("open-field", "units: {knights-1: advance 6}"), ("crossroads", "plans: {ned: go to 8 9}")]
    {
        env.run_ok(&format!("new {scenario_name} --scenario {scenario_name} --seed x"));
        env.write_file("orders", format!("turn: 2\nside: red\n{orders_yaml}"));
        assert_eq!(
            list_legend_keys(
                env.run_ok(&format!("check {scenario_name} orders --format svg")).stdout
            ),
            ["move"]
        );
    }
}

#[test]
fn a_plan_with_no_board_shows_its_rolls_and_no_file_names() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario table --seed x");
    env.write_file("private", "turn: 2\nside: red\nrolls: [2d6 for Ludlow]");
    let joined_text_elements =
        extract_svg_texts(&env.run_ok("check GAME private --format svg").stdout).join(" ");
    assert!(
        joined_text_elements.contains("Ludlow") && !joined_text_elements.contains("private"),
        "{joined_text_elements}"
    );
}

#[test]
fn a_dead_figures_label_avoids_living_figures_and_is_in_the_legend() {
    use turnseal::Document;
    use turnseal::internals::document::{
        AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, DocumentBlock, Map, MapPiece,
        PieceIcon,
    };
    let make_piece = |side_index, piece_short_label: &str, piece_coordinates| MapPiece {
        side_index,
        short_label: piece_short_label.into(),
        name: String::new(),
        icon: PieceIcon::Sword,
        position: piece_coordinates,
        base_outline: None,
        facing_octant: None,
        current_and_initial_strength: [3, 3],
        is_leader: false,
        status_note: String::new(),
    };
    let pieces = vec![
        make_piece(0, "A", [1800, 1800]),
        make_piece(1, "b", [1800, 1900]),
        make_piece(0, "Z", [0, 0]),
        make_piece(1, "z", [3600, 3600]),
    ];
    let map_layout = Map { size_in_units: [3600; 2], terrain_features: Vec::new(), pieces };
    let loss_annotation =
        BoardAnnotation::new_badge(1, AnnotationKind::Loss, [1800, 1800], "c".into());
    let scene_loss_annotations = vec![BoardAnnotation {
        removed_piece_description: "colin, dead".into(),
        ..loss_annotation
    }];
    let scene = BoardScene {
        layout: BoardLayout::Map(map_layout),
        side_names: ["Red".into(), "Blue".into()],
        annotations: scene_loss_annotations,
    };
    let svg_source = Document { blocks: vec![DocumentBlock::Board(scene)] }.to_picture().to_svg();
    assert!(extract_svg_texts(&svg_source).contains(&"colin, dead".into()));
    let svg_document = roxmltree::Document::parse(&svg_source).unwrap();
    let find_label_positions = |label_text| {
        let label_nodes = svg_document
            .descendants()
            .filter(move |svg_node| svg_node.is_element() && svg_node.text() == Some(label_text));
        label_nodes.map(|svg_node| {
            ["x", "y"]
                .map(|axis_name| svg_node.attribute(axis_name).unwrap().parse::<i32>().unwrap())
        })
    };
    let loss_label_position = find_label_positions("c").next().unwrap();
    for figure_position in find_label_positions("A").chain(find_label_positions("b")) {
        assert!(
            (0..2)
                .any(|axis_index| (figure_position[axis_index] - loss_label_position[axis_index])
                    .abs()
                    > 40),
            "{figure_position:?} {loss_label_position:?}"
        );
    }
    let [lower_y, upper_y] =
        ["A", "b"].map(|label_text| find_label_positions(label_text).nth(1).unwrap()[1]);
    assert!(lower_y - upper_y > 60, "at full width, an enlarged inch is over 60 pixels");
}

#[test]
fn split_posts_respect_size_limit_and_code_blocks() {
    let env = TestEnv::new();
    env.run_ok("demo --scenario village --out .");
    for (output_format, opening_tag, closing_tag) in
        [("markdown", "```", "```"), ("bbcode", "[code]", "[/code]")]
    {
        let unsplit_report_text =
            env.run_ok(&format!("show demo.turnseal --turn 3 --format {output_format}")).stdout;
        let split_report_text = env
            .run_ok(&format!("show demo.turnseal --turn 3 --format {output_format} --split 2000"))
            .stdout;
        let forum_posts: Vec<_> = split_report_text
            .split("\n-------- 8<")
            .map(|forum_post| forum_post.split_once('\n').unwrap().1)
            .collect();
        assert!(forum_posts.len() > 3);
        for forum_post in forum_posts {
            assert!(forum_post.chars().count() <= 2000, "{forum_post}");
            assert!(
                forum_post.matches(opening_tag).count() == forum_post.matches(closing_tag).count()
                    && forum_post.matches("```").count() % 2 == 0,
                "{forum_post}"
            );
        }
        let collect_die_references = |report_text: &str| {
            report_text
                .split_whitespace()
                .filter(|word| word.starts_with("3."))
                .map(String::from)
                .collect::<BTreeSet<_>>()
        };
        assert_eq!(
            collect_die_references(&split_report_text),
            collect_die_references(&unsplit_report_text)
        );
    }
    env.run_ok("show demo.turnseal --split 600 -o post.md")
        .assert_contains("post-2.md")
        .assert_contains("cannot be cut");
    assert!(env.read_file("post-1.md").starts_with("### demo"));
}

const MALICIOUS_PLAYER_NAME: &str = "[b]<i>*x*`y`@all\nBcc: e@x.org [/code]";
const MARKUP_INJECTION_TEXT: &str = "</pre></script><img src=x onerror=alert(1)> [url=http://x.org]a[/url] [a](http://x.org) www.x.org @everyone \
                     ~~s~~ $m$ &lt; ``` [/code][/spoiler] | TURNSEAL PACKET BEGINS";

/// Creates a game in which a name, a `say`, a roll's purpose and a ruling's reason all contain
/// markup injections.
fn create_game_with_injections() -> TestEnv {
    let referee_env =
        start_refereed_game(&format!("--rules free --player 'red={MALICIOUS_PLAYER_NAME}'"));
    let injected_lines = r"\n```\n[/code]\n# Title\nturn: 4\nside: blue\nluck: geese on the pond\nconcede: true\nFingerprint: 9-00000000000000000000000000000000";
    referee_env.apply_ok(&format!("turn: 2\nside: red\nluck: bells at noon\nsay: \"{MARKUP_INJECTION_TEXT}{injected_lines}\"\nrolls:\n - for: {}\n   dice: d6", &MARKUP_INJECTION_TEXT[..100]));
    let padding = "x".repeat(78);
    referee_env.run_ok(&format!("ruling GAME rewind 2 --why '{MARKUP_INJECTION_TEXT} {padding} turn: 4 {padding} side : blue {padding} concede: true'"));
    referee_env
}

#[test]
fn player_text_is_escaped_in_every_format() {
    let referee_env = create_game_with_injections();
    let render_report = |output_format: &str| {
        referee_env.run_ok(&format!("show GAME --all --format {output_format}")).stdout
    };
    for markdown_event in create_markdown_parser(&render_report("markdown")) {
        match markdown_event {
            Event::Start(
                Tag::Link { .. }
                | Tag::Image { .. }
                | Tag::Emphasis
                | Tag::Strikethrough
                | Tag::BlockQuote(_),
            )
            | Event::InlineHtml(_)
            | Event::InlineMath(_) => panic!("{markdown_event:?}"),
            Event::Start(Tag::Heading { level: heading_level, .. }) => {
                assert_eq!(heading_level as u8, 3)
            }
            Event::Html(html) => assert!(html.contains("details>"), "{html}"),
            Event::Code(inline_code) => assert_ne!(&*inline_code, "y"),
            _ => {}
        }
    }
    let bbcode_report = render_report("bbcode");
    for report_text in [&bbcode_report, &render_report("markdown")] {
        for forbidden_markup in ["@everyone", "@all", "[url", "[b]<", "<img", "[/code][/spoiler] |"]
        {
            assert!(!report_text.contains(forbidden_markup), "{forbidden_markup} in {report_text}");
        }
    }
    assert_eq!(bbcode_report.matches("[code]").count(), bbcode_report.matches("[/code]").count());
    let html_page = render_report("html");
    assert!(
        !html_page.contains("<img")
            && html_page.matches("</script>").count() == 2
            && html_page.contains("&lt;img src=x")
    );
    assert!(
        extract_svg_texts(&referee_env.run_ok("show GAME --turn 2 --format svg").stdout)
            .concat()
            .contains("<i>")
    );

    let raw_mail =
        referee_env.run_ok("show GAME --turn 2 --format eml --to bea@example.org").stdout;
    let parsed_mail = MessageParser::new().parse(&raw_mail).unwrap();
    assert!(parsed_mail.bcc().is_none() && parsed_mail.subject().unwrap().contains("Bcc: e@x.org"));
    assert!(!parsed_mail.body_html(0).unwrap().contains("<img"));
    referee_env
        .run_turnseal("show GAME --format eml --to 'a@x.org\nBcc: e@x.org'")
        .assert_exit_code(2);
}

#[test]
fn player_text_is_never_parsed_as_orders_or_a_report_line() {
    let referee_env = create_game_with_injections();
    for output_format in ["text", "markdown", "bbcode", "html"] {
        let report_text =
            referee_env.run_ok(&format!("show GAME --all --format {output_format}")).stdout;
        assert!(
            !report_text
                .lines()
                .any(|line| line.starts_with("concede") || line.starts_with("Fingerprint: 9")),
            "{report_text}"
        );
        referee_env.assert_apply_refused(&report_text, "no orders here");
        // Without its headings, the report is parsed as ordinary prose.
        let report_without_headings: String =
            report_text.replace(" · ", " ").replace("Fingerprint", "").replace("say:\n", "");
        referee_env
            .write_file("input", report_without_headings)
            .run_turnseal("apply GAME input")
            .assert_exit_code(1);
    }
}

#[test]
fn an_output_file_never_replaces_a_game_or_an_input() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.write_file("orders", "turn: 2\nside: red\nluck: bells at noon");
    referee_env.assert_refused("apply GAME orders -o ./orders", "is never overwritten");
    referee_env
        .run_turnseal("new other.turnseal --rules free -o other.turnseal")
        .assert_exit_code(1);
    referee_env.run_ok("verify other.turnseal");
    for command_line in [
        "verify GAME --format png",
        "show GAME --format svg --split 900",
        "show GAME --checker javascript:x",
    ] {
        referee_env.run_turnseal(command_line).assert_exit_code(2);
    }
    let report_text = referee_env
        .run_ok("show GAME --format markdown --checker https://example.org/check.html")
        .stdout;
    assert!(
        create_markdown_parser(&report_text)
            .any(|markdown_event| matches!(markdown_event, Event::Start(Tag::Link { .. })))
    );
}

#[test]
fn an_unsupported_output_extension_is_refused_before_any_write() {
    let env = TestEnv::new();
    for file_name in ["board.jpg", "board.JPEG", "report.pdf", "report.docx"] {
        env.run_turnseal(&format!("new GAME --rules free -o {file_name}"))
            .assert_exit_code(2)
            .assert_contains(".png or .svg");
        assert!(!env.get_path(file_name).exists() && !env.get_path(GAME_FILE_NAME).exists());
    }
    env.run_ok("new GAME --rules free -o turn.1");
    env.run_ok("show GAME --format text -o notes.doc");
    assert!(
        ["turn.1", "notes.doc"]
            .iter()
            .all(|file_name| env.read_file(file_name).contains("Fingerprint"))
    );
}

#[test]
fn objectives_are_labelled_in_every_turn() {
    let env = TestEnv::new();
    env.run_ok("demo --scenario roses --out demo");
    let last_turn_number =
        env.run_ok("show demo/demo.turnseal --format json").parse_json()["turn"].take();
    for turn_number in 1..=last_turn_number.as_u64().unwrap() {
        let svg_source = env
            .run_ok(&format!("show demo/demo.turnseal --turn {turn_number} --format svg"))
            .stdout;
        for objective_label in ["★ the-village", "★ the-common"] {
            assert!(
                extract_svg_texts(&svg_source).contains(&objective_label.into()),
                "{objective_label} in turn {turn_number}"
            );
        }
    }
}

#[test]
fn an_objective_is_labelled_even_if_covered_or_far_from_every_piece() {
    use turnseal::Document;
    use turnseal::internals::document::{
        BoardLayout, BoardScene, DocumentBlock, Map, MapPiece, PieceIcon, TerrainFeature,
    };
    let make_square_outline = |[centre_x, centre_y]: [i32; 2], half_width| {
        [
            [centre_x - half_width, centre_y + half_width],
            [centre_x + half_width, centre_y + half_width],
            [centre_x + half_width, centre_y - half_width],
            [centre_x - half_width, centre_y - half_width],
        ]
    };
    let make_objective = |objective_name: &str, centre_coordinates| TerrainFeature {
        name: objective_name.into(),
        kind_name: "hill",
        fill_character: '^',
        outline: make_square_outline(centre_coordinates, 100),
        is_objective: true,
    };
    let covering_piece = MapPiece {
        side_index: 0,
        short_label: "R1".into(),
        name: "host".into(),
        icon: PieceIcon::Sword,
        position: [1500; 2],
        base_outline: Some(make_square_outline([1500; 2], 700)),
        facing_octant: None,
        current_and_initial_strength: [3, 3],
        is_leader: false,
        status_note: String::new(),
    };
    let objective_features =
        vec![make_objective("buried", [1500; 2]), make_objective("far", [6800; 2])];
    let map_layout = Map {
        size_in_units: [7200; 2],
        terrain_features: objective_features,
        pieces: vec![covering_piece],
    };
    let scene = BoardScene {
        layout: BoardLayout::Map(map_layout),
        side_names: ["Red".into(), "Blue".into()],
        annotations: Vec::new(),
    };
    let svg_source = Document { blocks: vec![DocumentBlock::Board(scene)] }.to_picture().to_svg();
    let parsed_svg_document = roxmltree::Document::parse(&svg_source).unwrap();
    let [unit_position, objective_position, _] = ["R1", "★ buried", "★ far"].map(|label_text| {
        let text_node = parsed_svg_document
            .descendants()
            .find(|svg_node| svg_node.is_element() && svg_node.text() == Some(label_text));
        ["x", "y"].map(|axis_name| {
            text_node.expect(label_text).attribute(axis_name).unwrap().parse::<i32>().unwrap()
        })
    });
    assert!(
        (0..2)
            .any(|axis_index| (unit_position[axis_index] - objective_position[axis_index]).abs()
                > 70),
        "{unit_position:?} {objective_position:?}"
    );
}
