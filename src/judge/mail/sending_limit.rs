//! Recognizes a provider's refusal to send more of the account's mail. Providers report it with a
//! permanent status, although it ends by itself and does not depend on the recipient.

/// In lower case: Gmail's enhanced status code, Microsoft's codes and exception, and common phrases.
const SENDING_LIMIT_MARKERS: [&str; 14] = [
    " 5.4.5 ",
    " 5.1.90 ",
    " 5.7.232 ",
    " 5.7.233 ",
    "submissionquotaexceeded",
    "outboundspamexception",
    "bad outbound sender",
    "sending limit",
    "sending quota",
    "sending rate",
    "limit for sending",
    "daily limit",
    "daily message quota",
    "relay limit",
];

/// Whether `response_text`, an SMTP response or a bounce's explanation, reports such a limit.
pub fn is_sending_limit_message(response_text: &str) -> bool {
    let normalized_text = format!(
        " {} ",
        response_text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    );
    SENDING_LIMIT_MARKERS.iter().any(|marker_phrase| normalized_text.contains(marker_phrase))
}
