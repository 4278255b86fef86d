//! Formats orders in the styles of real mail clients and forums.

/// A message's body, and its `Content-Type` if it is sent as a mail.
pub struct StyledMessage {
    pub content_type: &'static str,
    pub body: String,
    /// Whether the sender wrote anything but the orders.
    pub has_prose: bool,
}

pub const MESSAGE_STYLE_COUNT: usize = 6;

/// Wraps `orders_text` in the style with this `style_index`, as a reply that quotes `quoted_report_text`.
pub fn format_in_mail_client_style(
    style_index: usize,
    orders_text: &str,
    quoted_report_text: &str,
) -> StyledMessage {
    let quote_report = |quote_prefix: &str| {
        quoted_report_text.lines().flat_map(|line| [quote_prefix, line, "\n"]).collect::<String>()
    };
    let convert_to_html = |unescaped_text: &str| {
        unescaped_text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace("  ", "&nbsp; ")
            .replace('\n', "<br>")
    };
    let style_index = style_index % MESSAGE_STYLE_COUNT;
    let message_body = match style_index {
        0 => format!(
            "{orders_text}\nOn Thu, Jan 7, 2027 at 9:14 PM Ford Campaign Umpire <umpire@example.org>\nwrote:\n\n{}",
            quote_report("> ")
        ),
        1 => format!(
            "CAUTION: external mail.\r\n\r\nHallo,\r\n\r\n{}\r\nViele Grüße\r\nAda\r\n\r\nVon: Umpire <umpire@example.org>\r\nGesendet: Donnerstag, 7. Januar 2027 21:14\r\nAn: Ada\r\nBetreff: ford\r\n\r\n{quoted_report_text}",
            orders_text.replace('\n', "\r\n")
        ),
        2 => format!(
            "<div>{}</div><div class=\"yahoo_quoted\">{}</div>",
            convert_to_html(orders_text),
            convert_to_html(quoted_report_text)
        ),
        3 => format!(
            "Le 07/01/2027 à 21:14, Umpire a écrit :\n{}\nVoilà :\n\n{orders_text}\n-- \nAda",
            quote_report("| ")
        ),
        4 => format!(
            "{}\nSent from my phone",
            orders_text.replace("turn:", "Turn:").replace("side:", "Side:").replace("\n- ", "\n• ")
        ),
        _ => format!(
            "[q=\"Umpire\"]{quoted_report_text}[/q]\nSorry for the wait!\n[c]{}[/c]\nNote: away on Monday",
            orders_text.trim_end()
        ),
    };
    let content_type =
        if style_index == 2 { "text/html; charset=utf-8" } else { "text/plain; charset=utf-8" };
    StyledMessage { content_type, body: message_body, has_prose: ![0, 2].contains(&style_index) }
}
