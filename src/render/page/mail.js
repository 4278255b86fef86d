// Lists the parts of a saved mail (RFC 5322, RFC 2045 and RFC 2046).
/* global decodeBase64, encodeUtf8 */
/* exported isMail, listMailParts */
"use strict";

/** @typedef {{mediaType: string, bytes: Uint8Array<ArrayBuffer>}} MailPart */

const MAX_MAIL_DEPTH = 16;

/** Returns the unfolded header and the body of a mail or a part. @param {string} entityText */
function splitMailEntity(entityText) {
  const { index = entityText.length, 0: separator = "" } =
    /^\r?\n|\r?\n\r?\n/.exec(entityText) ?? {};
  const header = entityText.slice(0, index).replace(/\r?\n[ \t]+/g, " ");
  return { header, body: entityText.slice(index + separator.length) };
}

/** Whether `text` starts with a MIME header. @param {string} text */
const isMail = (text) =>
  /^(?:From |[!-9;-~]+:)/.test(text) && /^Content-Type:/im.test(splitMailEntity(text).header);

/** @param {string} body */
function decodeQuotedPrintable(body) {
  const pieces = body.replace(/=[ \t]*\r?\n/g, "").split(/=([0-9A-F]{2})/i);
  return Uint8Array.from(
    pieces.flatMap((piece, index) => (index % 2 ? parseInt(piece, 16) : [...encodeUtf8(piece)])),
  );
}

/** Returns each leaf part, decoded. @type {(entityText: string, depth?: number) => MailPart[]} */
function listMailParts(entityText, depth = 0) {
  const { header, body } = splitMailEntity(entityText);
  const contentType = /^Content-Type:\s*(.*)/im.exec(header)?.[1] ?? "text/plain";
  const mediaType = contentType.split(";")[0].trim().toLowerCase();
  const boundary = /;\s*boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(contentType)?.slice(1).join("");
  if (depth < MAX_MAIL_DEPTH && mediaType === "message/rfc822")
    return listMailParts(body, depth + 1);
  if (depth < MAX_MAIL_DEPTH && mediaType.startsWith("multipart/") && boundary)
    return `\n${body}`
      .split(`\n--${boundary}`)
      .slice(1)
      .filter((partText) => !partText.startsWith("--"))
      .flatMap((partText) => listMailParts(partText.replace(/^.*\r?\n|\r$/g, ""), depth + 1));
  const encoding = /^Content-Transfer-Encoding:\s*(\S+)/im.exec(header)?.[1].toLowerCase();
  if (encoding === "base64") return [{ mediaType, bytes: decodeBase64(body) }];
  const bytes = encoding === "quoted-printable" ? decodeQuotedPrintable(body) : encodeUtf8(body);
  return [{ mediaType, bytes }];
}
