//! The page on which a player writes orders by tapping the board.

use std::sync::LazyLock;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;

use super::html::escape_html;
use super::picture::render_svg_with_geometry;
use crate::dice::Digest;
use crate::document::{CardOrCounterTileGroup, CardOrCounterTileKind, DisplayTile, to_single_line};
use crate::report::OrderSheet;

const SCRIPT_PARTS: [&str; 5] = [
    include_str!("page/order-plan.js"),
    include_str!("page/order-text.js"),
    include_str!("page/order-board.js"),
    include_str!("page/order-inputs.js"),
    include_str!("page/order-page.js"),
];

/// The page's script, and its hash for the content security policy.
static SCRIPT_AND_CSP_HASH: LazyLock<(String, String)> = LazyLock::new(|| {
    // A checkout on Windows may have CRLF line endings, which browsers normalize before hashing.
    let page_javascript = SCRIPT_PARTS.concat().replace('\r', "");
    let script_hash = STANDARD.encode(Digest::from_text(&page_javascript).0);
    (page_javascript, script_hash)
});

#[derive(Serialize)]
struct PageData<'a, Geometry> {
    geometry: Option<Geometry>,
    sheet: &'a OrderSheet,
}

fn render_tile_group(CardOrCounterTileGroup { title, tiles }: &CardOrCounterTileGroup) -> String {
    let escape_line = |unescaped_text: &str| escape_html(&to_single_line(unescaped_text));
    let render_tile = |DisplayTile { tile_kind, main_text: tile_text, caption }: &DisplayTile| {
        let tile_css_class = match tile_kind {
            CardOrCounterTileKind::Counter => "counter",
            CardOrCounterTileKind::FaceDown => "face-down",
            CardOrCounterTileKind::FaceUp => "face-up",
        };
        let (tile_text_html, caption_html) = (escape_line(tile_text), escape_line(caption));
        format!(
            r#"<li class="{tile_css_class}"><b>{tile_text_html}</b> <small>{caption_html}</small></li>"#
        )
    };
    let tiles_html: String = tiles.iter().map(render_tile).collect();
    format!(r#"<div><h2>{}</h2><ul class="tiles">{tiles_html}</ul></div>"#, escape_line(title))
}

/// Returns one page that needs no other file, and whose policy forbids it the network.
pub fn render_order_page(order_sheet: &OrderSheet) -> String {
    let (board_svg, board_geometry) =
        order_sheet.scene.as_ref().map(render_svg_with_geometry).unzip();
    let (page_javascript, script_hash) = &*SCRIPT_AND_CSP_HASH;
    let page_data =
        serde_json::to_string(&PageData { geometry: board_geometry, sheet: order_sheet })
            .expect("every map's keys are strings");
    format!(
        include_str!("page/order-page.html"),
        script_hash = script_hash,
        title = escape_html(&to_single_line(&order_sheet.title)),
        style = include_str!("page/order-page.css"),
        privacy_warning = escape_html(order_sheet.privacy_warning.as_deref().unwrap_or_default()),
        position_html =
            order_sheet.card_and_counter_groups.iter().map(render_tile_group).collect::<String>(),
        board_svg = board_svg.unwrap_or_default(),
        // Without this sign, no player's text can close the element.
        page_data = page_data.replace('<', "\\u003c"),
        script = page_javascript,
    )
}
