//! The whole game as one web page, which shows one turn at a time and audits the game file that it
//! embeds. The text is plain HTML. The boards and the game file, which repeat themselves from turn
//! to turn, are compressed.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use rayon::prelude::*;

use super::html::escape_html;
use super::packed_boards::pack_board_svgs;
use super::pages::{
    AUDIT_JAVASCRIPT, DIE_EXPLANATION_CSS, DIE_EXPLANATION_HTML, render_html_head,
    render_web_page_body,
};
use super::picture::render_inline_svg;
use crate::format::Flaw;
use crate::game::Game;

/// The number of turns that are rendered in parallel, and whose boards are compressed together.
const TURN_BATCH_SIZE: u32 = 64;

/// HTML lets these be left out, and they are a fifth of a long log.
const OMITTABLE_END_TAGS: [&str; 4] = ["</td>", "</th>", "</tr>", "</li>"];

struct RenderedTurn {
    section_html: String,
    /// The SVG of each empty `<figure>` in `section_html`.
    lazy_loaded_board_svgs: Vec<String>,
}

/// Writes to `html_output_stream` the HTML that replays `game`, opening at `initial_turn`. It is
/// written in batches, so that a long game is never all in memory twice.
///
/// # Errors
/// If a turn fails the audit, or the page cannot be written.
pub fn write_replay(
    game: &Game,
    initial_turn: u32,
    html_output_stream: &mut dyn Write,
) -> io::Result<()> {
    let last_turn = game.log.closed();
    let inline_script = minify_script(&[AUDIT_JAVASCRIPT, include_str!("page/replay.js")].concat());
    write!(
        html_output_stream,
        r#"{}<style>{DIE_EXPLANATION_CSS}</style>
<nav aria-label="Turns" hidden><button id="back" aria-label="Previous turn">‹</button><input id="turn" type="range" min="0" max="{last_turn}" value="{initial_turn}" aria-label="Turn"><button id="on" aria-label="Next turn">›</button><output id="place"></output></nav>
<header hidden><div id="failure" role="alert"></div><details id="audit"><summary>Checking the dice…</summary></details></header>
<noscript><p>Scripts are off, so no die is checked, and only the last board is drawn.</p></noscript>
<main>
"#,
        render_html_head(game.name(), &inline_script)
    )?;
    for batch_first_turn in (0..=last_turn).step_by(TURN_BATCH_SIZE as usize) {
        let batch_last_turn = last_turn.min(batch_first_turn + TURN_BATCH_SIZE - 1);
        let rendered_turns: Result<Vec<_>, _> = (batch_first_turn..=batch_last_turn)
            .into_par_iter()
            .map(|turn_number| render_turn(game, turn_number))
            .collect();
        let rendered_turns = rendered_turns.map_err(io::Error::other)?;
        let board_svgs =
            rendered_turns.iter().flat_map(|rendered_turn| &rendered_turn.lazy_loaded_board_svgs);
        let compressed_boards_base64 =
            encode_gzip_base64(&pack_board_svgs(board_svgs.map(String::as_str)))?;
        let sections_html: String = rendered_turns
            .iter()
            .map(|rendered_turn| rendered_turn.section_html.as_str())
            .collect();
        writeln!(
            html_output_stream,
            "<div data-boards=\"{compressed_boards_base64}\">\n{sections_html}</div>"
        )?;
    }
    write!(
        html_output_stream,
        r#"</main>
<footer hidden>{DIE_EXPLANATION_HTML}<p><a id="save" download="{}">Save the game file</a> · Keys: ← → Home End. Or swipe.</p></footer>
<script id="game" type="application/gzip">{}</script>
<script>{inline_script}</script>
</html>
"#,
        escape_html(&game.file_name),
        encode_gzip_base64(game.log.text())?
    )
}

/// Renders the report of `turn_number`. Only the last turn has its board inline, for a reader
/// without scripts.
fn render_turn(game: &Game, turn_number: u32) -> Result<RenderedTurn, Flaw> {
    let mut lazy_loaded_board_svgs = Vec::new();
    let body_html = render_web_page_body(&game.report(turn_number, turn_number)?, |scene| {
        let board_svg = render_inline_svg(scene);
        if turn_number == game.log.closed() {
            return board_svg;
        }
        lazy_loaded_board_svgs.push(board_svg);
        String::new()
    });
    let body_html = OMITTABLE_END_TAGS
        .iter()
        .fold(body_html, |partly_stripped_html, end_tag| partly_stripped_html.replace(end_tag, ""));
    let section_html = format!(
        "<section id=\"turn-{turn_number}\" data-fingerprint=\"{}\">\n{body_html}\n</section>\n",
        game.log.compute_fingerprint(turn_number)
    );
    Ok(RenderedTurn { section_html, lazy_loaded_board_svgs })
}

fn encode_gzip_base64(uncompressed_text: &str) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(uncompressed_text.as_bytes())?;
    Ok(STANDARD.encode(encoder.finish()?))
}

/// Removes indentation, and each line that is blank or only a comment. `script` must have no
/// multi-line string. Line endings become LF, as they do before a browser hashes a script.
fn minify_script(script: &str) -> String {
    let mut is_in_block_comment = false;
    let mut code_lines = Vec::new();
    for mut script_line in script.lines().map(str::trim) {
        if is_in_block_comment || script_line.starts_with("/*") {
            let code_after_comment = script_line
                .split_once("*/")
                .map(|(_, text_after_comment)| text_after_comment.trim());
            is_in_block_comment = code_after_comment.is_none();
            script_line = code_after_comment.unwrap_or_default();
        }
        if !script_line.is_empty() && !script_line.starts_with("//") {
            code_lines.push(script_line);
        }
    }
    code_lines.join("\n")
}
