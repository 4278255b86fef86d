//! Renders HTML as the text that its writer saw. Quoted lines start with `>`, as in a plain mail.

use std::ops::Deref;

use html2text::{Element, Handle};

use super::error::ReadError;

const MAX_HTML_TAG_COUNT: usize = 40_000;
/// Parsing time is quadratic in the nesting depth.
const MAX_HTML_NESTING_DEPTH: usize = 500;
/// Tags that need not be closed.
const OPTIONAL_END_TAG_NAMES: [&str; 14] =
    ["", "br", "col", "dd", "dt", "hr", "img", "li", "link", "meta", "p", "td", "tr", "wbr"];
/// Parts of the `class`, `id` or `name` that mail programs set on the element around an older mail.
const QUOTE_ATTRIBUTE_SUBSTRINGS: [&str; 10] = [
    "gmail_quote",
    "yahoo_quoted",
    "protonmail_quote",
    "zmail_extra",
    "moz-forward-container",
    "messagereplysection",
    "olk_src_body_section",
    "mail-editor-reference-message-container",
    "originalmessage",
    "quoted-content",
];
/// Whole class names that forums set on a quotation. Longer names that contain `quote` also mark
/// posts that can be quoted.
const FORUM_QUOTE_CLASS_NAMES: [&str; 8] = [
    "quote",
    "quotemain",
    "quotecontent",
    "quote_container",
    "bbcode_quote",
    "bbcodeblock--quote",
    "ipsquote",
    "ipsquote_contents",
];
/// Wide enough that no line is wrapped.
const UNWRAPPED_RENDER_WIDTH: usize = 1 << 16;

/// Whether `text` is a whole page, or a part of one such as a post.
pub(super) fn is_html(text: &str) -> bool {
    let trimmed_text = text.trim();
    let text_starts_with = |document_start_tag: &&str| {
        trimmed_text
            .get(..document_start_tag.len())
            .is_some_and(|text_prefix| text_prefix.eq_ignore_ascii_case(document_start_tag))
    };
    let has_break_or_code_tag =
        || ["<br", "</code>"].iter().any(|tag_prefix| trimmed_text.contains(tag_prefix));
    ["<!doctype html", "<html"].iter().any(text_starts_with)
        || (trimmed_text.starts_with('<') && trimmed_text.ends_with('>') && has_break_or_code_tag())
}

pub fn has_strikethrough_text(html: &str) -> bool {
    let lowercase_html = html.to_ascii_lowercase();
    ["line-through", "<s>", "<s ", "<strike", "<del"]
        .iter()
        .any(|strikethrough_marker| lowercase_html.contains(strikethrough_marker))
}

pub fn render_html_as_text(html: &str) -> Result<String, ReadError> {
    if memchr::memchr_iter(b'<', html.as_bytes()).count() > MAX_HTML_TAG_COUNT {
        return Err(ReadError::TooManyHtmlTags { limit: MAX_HTML_TAG_COUNT });
    }
    if estimate_nesting_depth(html) > MAX_HTML_NESTING_DEPTH {
        return Err(ReadError::HtmlNestingTooDeep { limit: MAX_HTML_NESTING_DEPTH });
    }
    let renderer_config = html2text::config::rich().raw_mode(true).allow_width_overflow();
    let rendered_text_result = renderer_config.parse_html(html.as_bytes()).and_then(|dom| {
        retag_elements_by_appearance(&dom.document);
        renderer_config
            .render_to_string(renderer_config.dom_to_render_tree(&dom)?, UNWRAPPED_RENDER_WIDTH)
    });
    rendered_text_result.map_err(|render_error| std::io::Error::other(render_error).into())
}

/// Returns the approximate maximum nesting depth of the tags in `html`.
fn estimate_nesting_depth(html: &str) -> usize {
    let nesting_depths = html.split('<').skip(1).scan(0_usize, |nesting_depth, tag_text| {
        let tag_name = tag_text
            .trim_start_matches('/')
            .split(|tag_character: char| !tag_character.is_ascii_alphabetic())
            .next()?;
        if !OPTIONAL_END_TAG_NAMES
            .iter()
            .any(|unpaired_tag| tag_name.eq_ignore_ascii_case(unpaired_tag))
        {
            *nesting_depth = if tag_text.starts_with('/') {
                nesting_depth.saturating_sub(1)
            } else {
                *nesting_depth + 1
            };
        }
        Some(*nesting_depth)
    });
    nesting_depths.max().unwrap_or(0)
}

/// The kinds of element that enclose a node.
#[derive(Clone, Copy, Default)]
struct EnclosingHtmlElementFlags {
    is_in_strikethrough: bool,
    is_in_quotation: bool,
    is_in_code: bool,
}

/// `html2text` ignores styles, so each element gets the tag that matches its appearance.
fn retag_elements_by_appearance(root_node: &Handle) {
    let mut pending_nodes = vec![(root_node.clone(), EnclosingHtmlElementFlags::default())];
    while let Some((parent_node, ancestor_flags)) = pending_nodes.pop() {
        let mut child_nodes = parent_node.children.borrow_mut();
        // Outlook puts the older mail after its header element, not inside it.
        if let Some(reply_header_index) = child_nodes
            .iter()
            .position(is_outlook_reply_header_node)
            .filter(|_| !ancestor_flags.is_in_quotation)
        {
            let quoted_nodes = child_nodes.split_off(reply_header_index);
            child_nodes.push(clone_element_with_tag(
                &quoted_nodes[0].clone(),
                "blockquote",
                quoted_nodes,
            ));
        }
        for child_node in child_nodes.iter_mut() {
            let Some(tag_name) = child_node.element_name() else {
                if ancestor_flags.is_in_strikethrough {
                    *child_node =
                        clone_element_with_tag(&parent_node, "s", vec![child_node.clone()]);
                }
                continue;
            };
            let (style_attribute, class_attribute) = (
                get_normalized_html_attribute(child_node, "style"),
                get_normalized_html_attribute(child_node, "class"),
            );
            let is_strikethrough_tag = ["s", "strike", "del"].contains(&&*tag_name);
            let is_outermost_quote_container =
                !ancestor_flags.is_in_quotation && is_quote_container(child_node);
            let is_quotation = is_outermost_quote_container
                || (tag_name == "blockquote" && !is_indent_blockquote(child_node));
            let new_tag_name = match &*tag_name {
                "blockquote" if ancestor_flags.is_in_quotation => Some("div"),
                "blockquote" if !is_quotation => Some("dd"),
                _ if is_outermost_quote_container => Some("blockquote"),
                // `html2text` would join the text on the two sides of a rule.
                "hr" => Some("br"),
                "p" if class_attribute.contains("mso") || style_attribute.contains("margin:0") => {
                    Some("div")
                }
                "code" | "tt" if !ancestor_flags.is_in_code => {
                    choose_code_block_html_tag(child_node)
                }
                _ => is_strikethrough_tag.then_some("span"),
            };
            if let Some(new_tag_name) = new_tag_name {
                *child_node =
                    clone_element_with_tag(child_node, new_tag_name, child_node.children.take());
            }
            let child_ancestor_flags = EnclosingHtmlElementFlags {
                is_in_strikethrough: ancestor_flags.is_in_strikethrough
                    || is_strikethrough_tag
                    || style_attribute.contains("line-through"),
                is_in_quotation: ancestor_flags.is_in_quotation || is_quotation,
                is_in_code: ancestor_flags.is_in_code
                    || ["pre", "code", "tt"].contains(&&*tag_name),
            };
            pending_nodes.push((child_node.clone(), child_ancestor_flags));
        }
    }
}

fn is_outlook_reply_header_node(node: &Handle) -> bool {
    get_normalized_html_attribute(node, "id").ends_with("divrplyfwdmsg")
}

/// Whether a mail program or a forum marks `node` as containing an older message. Around a
/// `<blockquote>` it is only a wrapper, in which the sender may have answered inline.
fn is_quote_container(node: &Handle) -> bool {
    let is_quote_marking_attribute = |attribute_name| {
        let attribute_value = get_normalized_html_attribute(node, attribute_name);
        QUOTE_ATTRIBUTE_SUBSTRINGS
            .iter()
            .any(|container_name| attribute_value.contains(container_name))
    };
    let is_blockquote = |child_node: &Handle| {
        child_node.element_name().is_some_and(|tag_name| tag_name == "blockquote")
    };
    let has_forum_quote_class = list_html_attribute_words(node, "class")
        .iter()
        .any(|class_name| FORUM_QUOTE_CLASS_NAMES.contains(&&**class_name));
    // Outlook draws a bar beside an older mail.
    let has_left_border = node.element_name().is_some_and(|tag_name| tag_name == "div")
        && get_normalized_html_attribute(node, "style").split(';').any(|css_declaration| {
            css_declaration.starts_with("border-left:") && css_declaration.contains("solid")
        });
    (["class", "id", "name"].into_iter().any(is_quote_marking_attribute)
        || has_forum_quote_class
        || has_left_border)
        && !node.children.borrow().iter().any(is_blockquote)
}

/// A mail program's indent button makes a quotation with no bar beside it.
fn is_indent_blockquote(blockquote_node: &Handle) -> bool {
    let style_attribute = get_normalized_html_attribute(blockquote_node, "style");
    ["border:none", "border:mediumnone", "border-style:none"]
        .iter()
        .any(|css_declaration| style_attribute.contains(css_declaration))
        && !style_attribute.contains("border-left")
        && !get_normalized_html_attribute(blockquote_node, "class").contains("quote")
        && get_normalized_html_attribute(blockquote_node, "type") != "cite"
}

/// Returns the tag that separates multi-line inline `code_node` from the prose around it, as a forum's
/// style sheet does. Without `<br>`, its own line ends count only if they separate keys.
fn choose_code_block_html_tag(code_node: &Handle) -> Option<&'static str> {
    let mut serialized_node_bytes = Vec::new();
    code_node.serialize(&mut serialized_node_bytes).ok()?;
    let code_node_html = String::from_utf8_lossy(&serialized_node_bytes);
    if code_node_html.contains("<br") {
        return Some("p");
    }
    (code_node_html.lines().filter(|line| line.contains(':')).count() > 1).then_some("pre")
}

/// Returns the attribute `attribute_name` of `node` in lower case, with no spaces.
fn get_normalized_html_attribute(node: &Handle, attribute_name: &str) -> String {
    list_html_attribute_words(node, attribute_name).concat()
}

/// Returns the words of the attribute `attribute_name` of `node`, in lower case.
fn list_html_attribute_words(node: &Handle, attribute_name: &str) -> Vec<String> {
    let Element { attrs: html_attributes, .. } = &node.data else { return Vec::new() };
    let html_attributes = html_attributes.borrow();
    let matching_attributes =
        html_attributes.iter().filter(|attribute| &*attribute.name.local == attribute_name);
    matching_attributes
        .flat_map(|attribute| attribute.value.split_whitespace())
        .map(str::to_lowercase)
        .collect()
}

fn clone_element_with_tag(
    element_node: &Handle,
    tag_name: &str,
    child_nodes: Vec<Handle>,
) -> Handle {
    let mut node_data = element_node.data.clone();
    if let Element { name: qualified_tag_name, .. } = &mut node_data {
        qualified_tag_name.local = tag_name.into();
    }
    let new_node = <Handle as Deref>::Target::new(node_data);
    new_node.children.replace(child_nodes);
    new_node
}
