// Reads and writes tickets and results, as docs/file-format.md defines them.
/* global UncheckableError, formatRoundTime */
/* exported hasRollMarker, parsePostedTickets, normalizePurpose, formatTicketPost,
   formatResultPost */
"use strict";

/**
 * @typedef {object} Ticket
 * @property {string} notation
 * @property {string} id A beacon ticket's id, or else the promise.
 * @property {number} round 0 unless it is a beacon ticket.
 * @property {string} purpose
 * @typedef {object} PostDetails
 * @property {boolean} isPurposeComplete If false, a wrapped purpose may continue on the next line.
 * @property {string} [statedDeadline]
 * @property {{resultText: string, seedText: string, signature: string}} [result]
 * @typedef {Ticket & PostDetails} PostedTicket
 */

const MAX_PURPOSE_LENGTH = 200;
const DEADLINE_LABEL = "It counts only if posted, and not edited, before";
/** A target or a modifier, such as `4+`, `>=5`, `+1` or `-2`. */
const PURPOSE_NOTATION_PATTERN =
  /\b\d+\+|(?:\+|[≤≥]|(?<![-=])[<>]=?) ?d?\d+\b|(?<=^|[\s(,]|drm)[-−]\d+\b/i;
const ROLL_MARKER_PATTERN = /turnseal\/1[\s>]+roll/i;
/** Each space in `source` matches any whitespace, since a post may have been wrapped again. */
const compileWrappedPattern = (/** @type {string} */ source) =>
  new RegExp(source.replaceAll(" ", "\\s+"), "s");
const TICKET_PATTERN = compileWrappedPattern(
  "^(.{1,1024}?)(?:promise=([0-9a-f]{64})|drand=([1-9]\\d{0,9}) id=([0-9a-f]{16})) for (\\S.*)",
);
const PURPOSE_END_PATTERN = compileWrappedPattern(
  `Result:(?=[^(]{0,200}\\(dice:)|To roll it, reply|${DEADLINE_LABEL}`,
);
const DEADLINE_PATTERN = compileWrappedPattern(`^${DEADLINE_LABEL} (\\S+ \\S+ UTC)`);
const SEED_PATTERN = compileWrappedPattern(
  "^ (?:(secret=[0-9a-f]{64} luck=[a-z0-9]{8,200})(?![a-zA-Z0-9])|" +
    "(id=[0-9a-f]{16} drand=\\d+:[0-9a-f]{64}) Signature: ([0-9a-f]{96})\\b)",
);

const hasRollMarker = (/** @type {string} */ text) => ROLL_MARKER_PATTERN.test(text);
const collapseWhitespace = (/** @type {string} */ text) => text.trim().replace(/\s+/g, " ");
const removeInvisibleCharacters = (/** @type {string} */ text) =>
  text.normalize("NFC").replace(/[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "");

/** Removes quote marks and forum tags. The end of a block becomes a blank line. */
const stripPostMarkup = (/** @type {string} */ text) =>
  removeInvisibleCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/^[> \t]+/gm, "")
    .replace(/`|\[\/(?:code|c|quote|q)\]/g, "\n\n")
    .replace(/\[\/?(?:b|i|u|code|c|spoiler|o|quote)(?:=[^[\]\n]*)?\]/gi, "")
    .replaceAll("＜", "<");

/**
 * Parses the text after a marker. `nextText` is the text after the next marker.
 * @type {(text: string, nextText: string) => PostedTicket | undefined}
 */
function parsePostedTicket(text, nextText) {
  const [, notation, promise, round = "0", id, tail] = TICKET_PATTERN.exec(text) ?? [];
  if (!tail) return undefined;
  const labelIndex = PURPOSE_END_PATTERN.exec(tail)?.index;
  const isPurposeComplete =
    labelIndex !== undefined && !tail.slice(0, labelIndex).trim().includes("\n\n");
  const purpose = collapseWhitespace(
    isPurposeComplete ? tail.slice(0, labelIndex) : tail.split("\n", 1)[0],
  );
  if ([...purpose].length > MAX_PURPOSE_LENGTH) return undefined;
  const contextText = isPurposeComplete ? tail.slice(labelIndex) : "";
  const ticket = {
    notation: collapseWhitespace(notation.replaceAll("\\", "")),
    id: id ?? promise,
    round: Number(round),
    purpose,
    isPurposeComplete,
  };
  if (!contextText.startsWith("Result:")) {
    const statedDeadline = DEADLINE_PATTERN.exec(contextText)?.[1];
    return { ...ticket, statedDeadline: statedDeadline && collapseWhitespace(statedDeadline) };
  }
  const resultText = /^Result:(.*)Seed\s+text:\s*$/s.exec(contextText)?.[1];
  const [, opponentSeed, beaconSeed, signature = ""] = SEED_PATTERN.exec(nextText) ?? [];
  if (!resultText || !(opponentSeed ?? beaconSeed)) return undefined;
  const seedText = `turnseal/1 roll ${collapseWhitespace(opponentSeed ?? beaconSeed)}`;
  return { ...ticket, result: { resultText: collapseWhitespace(resultText), seedText, signature } };
}

/** Returns each ticket in `text`, and the number of malformed ones. @param {string} text */
function parsePostedTickets(text) {
  const pieces = stripPostMarkup(text).split(ROLL_MARKER_PATTERN).slice(1);
  const tickets = [];
  let malformedCount = 0;
  for (let pieceIndex = 0; pieceIndex < pieces.length; pieceIndex++) {
    const ticket = parsePostedTicket(pieces[pieceIndex], pieces[pieceIndex + 1] ?? "");
    if (ticket) tickets.push(ticket);
    else malformedCount++;
    if (/Seed\s+text:\s*$/.test(pieces[pieceIndex])) pieceIndex++;
  }
  return { tickets, malformedCount };
}

/** Returns a typed purpose as one line. Throws if an audit could misread it. @param {string} text */
function normalizePurpose(text) {
  const purpose = collapseWhitespace(removeInvisibleCharacters(text)).replaceAll("`", "'");
  if ([...purpose].length > MAX_PURPOSE_LENGTH)
    throw new UncheckableError(`The purpose has more than ${MAX_PURPOSE_LENGTH} characters.`);
  const reservedText = /[[\p{Cc}]|turnseal\/1|result:|seed text:|to roll it,|it counts only if/iu.exec(
    purpose.normalize("NFKC"),
  );
  if (reservedText) throw new UncheckableError(`Write the purpose without “${reservedText[0]}”.`);
  const notationText = PURPOSE_NOTATION_PATTERN.exec(purpose.replace(/["“][^"”]*["”]/g, ""))?.[0];
  if (notationText)
    throw new UncheckableError(
      `“${notationText}” in the purpose does not change the roll. Put it in the dice, or keep it as a note in double quotes.`,
    );
  return purpose || "no stated purpose";
}

const formatBeaconTicket = (/** @type {Ticket} */ { notation, round, id, purpose }) =>
  `turnseal/1 roll ${notation} drand=${round} id=${id} for ${purpose}`;

const formatTicketPost = (/** @type {Ticket} */ ticket) =>
  `${formatBeaconTicket(ticket)}\n${DEADLINE_LABEL} ${formatRoundTime(ticket.round)}.\n`;

/** @type {(ticket: Ticket, result: NonNullable<PostDetails["result"]>) => string} */
const formatResultPost = (ticket, { resultText, seedText, signature }) =>
  `${formatBeaconTicket(ticket)}\nResult: ${resultText}\nSeed text: ${seedText}\nSignature: ${signature}\n`;
