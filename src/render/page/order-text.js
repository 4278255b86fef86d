// Writes a plan and the typed fields as orders.
/* global orderSheet, orderMenu, getChoice, fillPoint */
/* exported writeOrders, findLuckError, createMailLink, sortPicks, quoteTypedText, splitTypedLines */
"use strict";

/** Returns `text` in double quotes. A backtick is escaped, as three would close a code block. */
const toQuotedScalar = (/** @type {string} */ text) => JSON.stringify(text).replaceAll("`", "\\x60");

/** Quotes a player's text unless YAML would read it as it stands. @param {string} text */
const quoteTypedText = (text) =>
  /^[\p{L}\p{N}][\p{L}\p{N} .,!?'+-]*$/u.test(text) && !/^(null|true|false)$/i.test(text)
    ? text
    : toQuotedScalar(text);

const splitTypedLines = (/** @type {string} */ text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** Returns `picks` in the order in which they are written. @param {ChoicePick[]} picks */
const sortPicks = (picks) => picks.toSorted((first, second) => getChoice(first).rank - getChoice(second).rank);

/** Returns the choices in `picks` that write to `sectionKey`. */
function listSectionPicks(/** @type {ChoicePick[]} */ picks, /** @type {string} */ sectionKey) {
  const getSectionKey = (/** @type {ChoicePick} */ pick) => {
    const redirection = picks.find(
      (otherPick) =>
        otherPick.pieceIndex === pick.pieceIndex &&
        getChoice(otherPick).redirectedSectionKey === getChoice(pick).sectionKey,
    );
    return getChoice(redirection ?? pick).sectionKey;
  };
  return sortPicks(picks).filter((pick) => getChoice(pick).text && getSectionKey(pick) === sectionKey);
}

/**
 * Returns what follows the key of `section`: the rest of its line, and then any lines below it.
 * @type {(section: OrderSection, picks: ChoicePick[], typedText: string) => string[] | undefined}
 */
function writeSectionValue({ key, layout }, picks, typedText) {
  const sectionPicks = listSectionPicks(picks, key);
  const writePick = (/** @type {ChoicePick} */ pick) => fillPoint(getChoice(pick).text, pick);
  const texts = [...sectionPicks.map(writePick), ...splitTypedLines(typedText).map(quoteTypedText)];
  if (!texts.length) return undefined;
  if (layout === "scalar") return [` ${texts[0]}`];
  if (layout === "inlineList") return [` [${texts.join(", ")}]`];
  if (layout !== "pieceMapping") return ["", ...texts.map((text) => `  - ${text}`)];
  const pieceIndices = [...new Set(sectionPicks.map(({ pieceIndex }) => pieceIndex))];
  const writeEntry = (/** @type {number} */ pieceIndex) => {
    const pieceTexts = sectionPicks.filter((pick) => pick.pieceIndex === pieceIndex).map(writePick);
    return `  ${orderMenu.pieces[pieceIndex].name}: ${pieceTexts.join(", ")}`;
  };
  return ["", ...pieceIndices.map(writeEntry)];
}

/** @type {(picks: ChoicePick[], typedFields: Record<string, string>) => string} */
function writeOrders(picks, typedFields) {
  const [luck, say] = ["luck", "say"].map((key) => typedFields[key]?.trim() ?? "");
  const lines = [orderSheet.headerText.trimEnd()];
  if (orderSheet.luckLengthRange) lines.push(`luck: ${luck && quoteTypedText(luck)}`.trimEnd());
  let openParentKey = "";
  for (const section of orderMenu.sections) {
    const [restOfLine, ...linesBelow] = writeSectionValue(section, picks, typedFields[section.key] ?? "") ?? [];
    if (restOfLine === undefined) continue;
    const [key, parentKey] = section.key.split(".").toReversed();
    if (parentKey && parentKey !== openParentKey) lines.push(`${(openParentKey = parentKey)}:`);
    lines.push(...[`${key}:${restOfLine}`, ...linesBelow].map((line) => (parentKey ? `  ${line}` : line)));
  }
  // The quotes keep a mail's signature from continuing it.
  if (say) lines.push(`say: ${toQuotedScalar(say)}`);
  return `${lines.join("\n")}\n${orderSheet.footerText}`;
}

/** Returns why `luck` cannot be sent, if it cannot. @param {string} luck */
function findLuckError(luck) {
  if (!orderSheet.luckLengthRange) return undefined;
  const [minLength, maxLength] = orderSheet.luckLengthRange;
  const { length } = luck.normalize("NFKD").replace(/[^a-z0-9]/gi, "");
  if (length < minLength) return `Type your luck first: at least ${minLength} letters (a to z) or digits.`;
  return length > maxLength ? `Your luck has more than ${maxLength} letters and digits.` : undefined;
}

/** Returns a `mailto:` address, encoded as in RFC 6068. @param {string} ordersText */
function createMailLink(ordersText) {
  const encodeField = (/** @type {string} */ text) => encodeURIComponent(text.toWellFormed());
  const recipients = (orderSheet.recipientAddresses ?? []).map((address) => encodeField(address).replace("%40", "@"));
  const body = encodeField(ordersText.replaceAll("\n", "\r\n"));
  return `mailto:${recipients.join(",")}?subject=${encodeField(orderSheet.title)}&body=${body}`;
}
