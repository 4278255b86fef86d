//! Orders and scenarios in real-world formats produce the same game as the clean file.

mod ambiguity;
mod mails;
mod message_files;
mod posts;
mod properties;
mod quotations;
mod typing;
mod whole_games;

use crate::support::{GAME_FILE_NAME, TestEnv};

/// A scenario, and legal orders for its turn 2.
const CLEAN_ORDERS_BY_SCENARIO: [(&str, &str); 4] = [
    (
        "shield-wall",
        "turn: 2\nside: red\nsay: Café, señor: we are #1\nmoves:\n  - c3-c4\n  - d2-e2 with chief, 2 melee\nattacks:\n  - c4 at c5, advance\n",
    ),
    (
        "open-field",
        "turn: 2\nside: red\nsay: Café, señor: we are #1\nunits:\n  knights-1: advance 4.5\n  bows-1: go to 13 9, face north-east\n  general: join foot-1\n",
    ),
    (
        "crossroads",
        "turn: 2\nside: red\nsay: Café, señor: we are #1\nqueue:\n  - ned\n  - ralph\nplans:\n  ned: go to 10.5 9\n  sir-hugh: charge bertrand\n",
    ),
    (
        "table",
        "turn: 2\nside: red\nsay: Café, señor: we are #1\nrolls:\n  - 2d6+1 for Unit #3 at 3:1\n  - d20 for morale\n",
    ),
];

/// A practice game that is reset to turn 2 before each input.
struct ResettableGameFixture {
    env: TestEnv,
    initial_game_text: String,
    expected_game_text: String,
}

impl ResettableGameFixture {
    fn new(scenario_name: &str, clean_orders: &str) -> Self {
        let env = TestEnv::new();
        env.run_ok(&format!("new GAME --scenario {scenario_name} --seed x"));
        let initial_game_text = env.read_game_file();
        env.apply_ok(clean_orders);
        Self { expected_game_text: env.read_game_file(), env, initial_game_text }
    }

    fn reset_with_input(&self, input_bytes: impl AsRef<[u8]>) -> &TestEnv {
        self.env
            .write_file(GAME_FILE_NAME, &self.initial_game_text)
            .write_file("input", input_bytes)
    }

    #[track_caller]
    fn assert_parses_as_clean_orders(&self, input_bytes: impl AsRef<[u8]>) {
        let apply_output = self.reset_with_input(&input_bytes).run_turnseal("apply GAME input");
        assert!(
            self.env.read_game_file() == self.expected_game_text,
            "{}\n{}",
            String::from_utf8_lossy(input_bytes.as_ref()),
            apply_output.stderr
        );
    }

    #[track_caller]
    fn assert_refused(&self, input_bytes: impl AsRef<[u8]>, expected_error: &str) {
        self.reset_with_input(input_bytes).assert_refused("apply GAME input", expected_error);
    }

    fn render_report(&self, output_format: &str) -> String {
        self.reset_with_input("").run_ok(&format!("show GAME --format {output_format}")).stdout
    }
}

fn create_shield_wall_scenario_fixture() -> (ResettableGameFixture, &'static str) {
    (
        ResettableGameFixture::new(CLEAN_ORDERS_BY_SCENARIO[0].0, CLEAN_ORDERS_BY_SCENARIO[0].1),
        CLEAN_ORDERS_BY_SCENARIO[0].1,
    )
}

fn for_each_scenario(run_test: impl Fn(&ResettableGameFixture, &str)) {
    CLEAN_ORDERS_BY_SCENARIO.iter().for_each(|(scenario_name, orders_text)| {
        run_test(&ResettableGameFixture::new(scenario_name, orders_text), orders_text)
    });
}

fn prefix_lines(prefix: &str, text: &str) -> String {
    text.lines().flat_map(|line| [prefix, line, "\n"]).collect()
}

/// Applies `transform_line` to every line except free text, which is stored verbatim.
fn transform_order_lines(orders_text: &str, transform_line: impl Fn(&str) -> String) -> String {
    let free_text_line_predicate =
        |order_line: &str| order_line.starts_with("say") || order_line.contains(" for ");
    orders_text
        .lines()
        .map(|line| if free_text_line_predicate(line) { line.into() } else { transform_line(line) } + "\n")
        .collect()
}

fn build_mail(extra_headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let header_block = format!(
        "From: Alice <alice@example.org>\nTo: ref@example.org\nSubject: Re: ford\nMIME-Version: 1.0\n{extra_headers}\n\n"
    );
    [header_block.replace('\n', "\r\n").as_bytes(), body.as_ref()].concat()
}

fn build_multipart_mail(mime_subtype: &str, part_headers_and_bodies: &[(&str, &str)]) -> Vec<u8> {
    let joined_parts: String = part_headers_and_bodies
        .iter()
        .map(|(part_headers, part_body)| format!("--cut\n{part_headers}\n\n{part_body}\n"))
        .collect();
    build_mail(
        &format!("Content-Type: multipart/{mime_subtype}; boundary=cut"),
        joined_parts + "--cut--\n",
    )
}

fn encode_quoted_printable(bytes: &[u8]) -> String {
    let encode_line = |line: &[u8]| {
        let encode_chunk_as_hex_escapes =
            |chunk: &[u8]| chunk.iter().map(|byte| format!("={byte:02X}")).collect::<String>();
        line.chunks(20).map(encode_chunk_as_hex_escapes).collect::<Vec<_>>().join("=\r\n")
    };
    bytes.split(|&byte| byte == b'\n').map(encode_line).collect::<Vec<_>>().join("\r\n")
}

fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn convert_plain_text_to_html(text: &str) -> String {
    let render_line = |line: &str| {
        format!(
            "<div>{}</div>",
            if line.is_empty() { "<br>".into() } else { line.replace("  ", "&nbsp; ") }
        )
    };
    text.replace('&', "&amp;").replace('<', "&lt;").lines().map(render_line).collect()
}

const HTML_CONTENT_TYPE_HEADER: &str = "Content-Type: text/html; charset=utf-8";
const SUPERSEDED_ORDERS: &str = "turn: 2\nside: red\nconcede: true\n";
