//! Mails with attachments.

use base64::prelude::{BASE64_STANDARD, Engine};

pub const MULTIPART_CONTENT_TYPE: &str = "multipart/mixed; boundary=cut";
/// The SHA-256 of `abc`, from FIPS 180-2.
pub const ABC_SHA256: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// Returns a MIME part with `part_headers`, each of which ends in a line feed.
pub fn build_mime_part(part_headers: &str, content_bytes: &[u8]) -> String {
    let encoded_lines: Vec<_> =
        content_bytes.chunks(57).map(|chunk| BASE64_STANDARD.encode(chunk)).collect();
    format!(
        "--cut\n{part_headers}Content-Transfer-Encoding: base64\n\n{}\n",
        encoded_lines.join("\n")
    )
}

pub fn build_attachment(file_name: &str, content_bytes: &[u8]) -> String {
    let part_headers = format!(
        "Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=\"{file_name}\"\n"
    );
    build_mime_part(&part_headers, content_bytes)
}

/// Returns the body of a mail of [`MULTIPART_CONTENT_TYPE`].
pub fn build_multipart_body(plain_text: &str, mime_parts: &[String]) -> String {
    format!("--cut\nContent-Type: text/plain\n\n{plain_text}\n{}--cut--\n", mime_parts.concat())
}

pub fn build_mail_with_parts(plain_text: &str, mime_parts: &[String]) -> String {
    let multipart_body = build_multipart_body(plain_text, mime_parts);
    format!(
        "From: red@example.org\nSubject: ford\nContent-Type: {MULTIPART_CONTENT_TYPE}\n\n{multipart_body}"
    )
}
