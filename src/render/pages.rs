//! Complete web pages. Each is one file, and is forbidden to use the network, except that the
//! checker may ask drand relays for a round.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::html::escape_html;
use super::picture;
use crate::dice::Digest;
use crate::document::{BoardScene, Document, DocumentBlock};

const PAGE_CSS: &str = include_str!("page/replay.css");
pub(super) const DIE_EXPLANATION_CSS: &str = include_str!("page/explain.css");
pub(super) const DIE_EXPLANATION_HTML: &str = include_str!("page/explain.html");
/// Audits a game file and a replay's logs, and explains a die. The replay and the checker share it.
pub(super) const AUDIT_JAVASCRIPT: &str = concat!(
    include_str!("page/common.js"),
    include_str!("page/crypto.js"),
    include_str!("page/records.js"),
    include_str!("page/die-meanings.js"),
    include_str!("page/audit.js"),
    include_str!("page/log.js"),
    include_str!("page/replay-audit.js"),
    include_str!("page/explain.js"),
);
const CHECKER_PAGE_JAVASCRIPT: &str = concat!(
    include_str!("page/log-text.js"),
    include_str!("page/report.js"),
    include_str!("page/zip.js"),
    include_str!("page/mail.js"),
    include_str!("page/vendor/bls.js"),
    include_str!("page/beacon.js"),
    include_str!("page/notation.js"),
    include_str!("page/ticket-text.js"),
    include_str!("page/ticket-audit.js"),
    include_str!("page/ticket-forms.js"),
    include_str!("page/input.js"),
    include_str!("page/checker.js"),
);

/// Renders the page's head. Its content security policy allows only `script_to_hash_for_csp` to run.
pub(super) fn render_html_head(page_title: &str, script_to_hash_for_csp: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{}'">
<title>{}</title>
<link rel="icon" href="data:,">
<style>{PAGE_CSS}</style>
<svg class="definitions" aria-hidden="true">{}</svg>
"#,
        STANDARD.encode(Digest::from_text(script_to_hash_for_csp).0),
        escape_html(page_title),
        picture::render_svg_definitions()
    )
}

/// Renders `document`, with each board as a `<figure>` whose content `render_board` returns.
pub(super) fn render_web_page_body(
    document: &Document,
    mut render_board: impl FnMut(&BoardScene) -> String,
) -> String {
    document.to_html(|_, block| match block {
        DocumentBlock::Board(board_scene) => {
            format!("<figure>{}</figure>", render_board(board_scene))
        }
        _ => String::new(),
    })
}

impl Document {
    /// Renders a complete HTML page, with each board as inline SVG.
    pub fn to_page(&self) -> String {
        format!(
            "{}<main>\n{}\n</main>\n</html>\n",
            render_html_head(self.get_title(), ""),
            render_web_page_body(self, picture::render_inline_svg)
        )
    }
}

/// Returns the page that checks a game file or a pasted report in the browser. It can connect only
/// to `relay_urls`, which have no spaces and no final slash.
pub fn render_checker_page(relay_urls: &[String]) -> String {
    let url_prefixes: Vec<_> =
        relay_urls.iter().map(|relay_url| escape_html(relay_url) + "/").collect();
    include_str!("page/checker.html")
        .replace("RELAY-URLS", &url_prefixes.join(" "))
        .replace("/*STYLE*/", &[include_str!("page/checker.css"), DIE_EXPLANATION_CSS].concat())
        .replace("<!--EXPLANATION-->", DIE_EXPLANATION_HTML)
        .replace("/*SCRIPT*/", &[AUDIT_JAVASCRIPT, CHECKER_PAGE_JAVASCRIPT].concat())
}
