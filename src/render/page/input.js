// Recognizes what the checker was given, and audits it: a game file, a zip archive, a replay page,
// a saved mail, reports, or single rolls.
/* global UncheckableError, auditGame, auditReports, auditReplay, readEmbeddedGame, parseHtmlLogRows,
   compareWithShownReports, extractProseAndLogRows, splitLines, isZipArchive, readZipEntries,
   isMail, listMailParts, hasRollMarker, auditRolls */
/* exported auditFile, auditPastedText */
"use strict";

const isGameFile = (/** @type {string} */ text) => /^\s*\{"record":/.test(text);
const isWebPage = (/** @type {string} */ text) => /^\s*<(?:!doctype html|html)/i.test(text);
/** The result is inert: it runs no script and loads nothing. @param {string} html */
const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");

/** Decodes UTF-8, or UTF-16 with a byte-order mark. @param {Uint8Array} bytes */
const decodeText = (bytes) =>
  new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);

/**
 * Returns the only game file among `files` and the archives in them, if there is one.
 * @param {Uint8Array<ArrayBuffer>[]} files
 */
async function findGameText(files) {
  const unpackedFiles = [];
  for (const bytes of files)
    unpackedFiles.push(...(isZipArchive(bytes) ? await readZipEntries(bytes) : [bytes]));
  const gameTexts = unpackedFiles.map(decodeText).filter(isGameFile);
  if (gameTexts.length > 1)
    throw new UncheckableError(
      `This file holds ${gameTexts.length} game files. Check one at a time.`,
    );
  return gameTexts.at(0);
}

/**
 * A player can put a ticket in a report, so a text with any report is audited as reports.
 * @type {(text: string, otherLogRows?: LogRow[]) => Promise<CheckerVerdict>}
 */
async function auditPosts(text, otherLogRows) {
  if (!hasRollMarker(text)) return auditReports(text, otherLogRows);
  if (!/Fingerprint:\s+\d+-|turnseal\/1\s+[0-9a-f]{64}/.test(text)) return auditRolls(text);
  const verdict = await auditReports(text, otherLogRows);
  verdict.notChecked.push("The single rolls in this text. Paste them without the reports.");
  return verdict;
}

/** Audits the attached game with the mail's reports, or else those alone. @param {string} mailText */
async function auditMail(mailText) {
  const parts = listMailParts(mailText);
  const listTexts = (/** @type {string} */ mediaType) =>
    parts.filter((part) => part.mediaType === mediaType).map(({ bytes }) => decodeText(bytes));
  const plainText = listTexts("text/plain")
    .filter((text) => !isGameFile(text))
    .join("\n\n");
  const gameText = await findGameText(parts.map(({ bytes }) => bytes));
  const htmlLogRows = listTexts("text/html").map(parseHtml).flatMap(parseHtmlLogRows);
  if (!gameText) return auditPosts(plainText, htmlLogRows);
  const { rows, prose } = extractProseAndLogRows(splitLines(plainText));
  return compareWithShownReports(await auditGame(gameText), {
    carrierName: "mail",
    fingerprints: prose.match(/(?<=Fingerprint: )\d+-[0-9a-f]{32}/g) ?? [],
    logRows: [...rows, ...htmlLogRows],
    isLogRequired: false,
  });
}

/** @param {string} text */
async function auditText(text) {
  if (isGameFile(text)) {
    if (/^\s*\{"record":\{"act":/.test(text))
      throw new UncheckableError("This is part of a game file, without its first line.");
    return auditGame(text);
  }
  if (isMail(text)) return auditMail(text);
  if (!isWebPage(text)) return auditPosts(text);
  const replayDocument = parseHtml(text);
  return auditReplay(replayDocument, await readEmbeddedGame(replayDocument));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function auditFile(bytes) {
  if (!isZipArchive(bytes)) return auditText(decodeText(bytes));
  const gameText = await findGameText([bytes]);
  if (!gameText) throw new UncheckableError("This archive holds no game file.");
  return auditText(gameText);
}

/** Audits `text`, in which a broken line is a fault of the copy. @param {string} text */
function auditPastedText(text) {
  const isBrokenLine = (/** @type {string} */ line) =>
    line.trim() && !/^\s*\{"record":.*(?:\}|"sig":"[0-9a-f]{128}")\}\s*$/s.test(line);
  if (isGameFile(text) && text.split(/\r\n?|\n/).some(isBrokenLine))
    throw new UncheckableError(
      "This copy of a game file is cut off, wrapped or mixed with other text. Choose the file itself.",
    );
  return auditText(text);
}
