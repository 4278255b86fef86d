// Audits the game file in a replay page, and compares what a page or a mail shows with it.
/* global ValidationError, UncheckableError, ensure, formatCount, createVerdict, decodeBase64,
   decompress, auditGame, parseLogRow, compareDiceWithLog */
/* exported readEmbeddedGame, listLogEntries, parseHtmlLogRows, compareWithShownReports,
   auditReplay */
"use strict";

/** Returns the text of the game file in `replayDocument`. @param {Document} replayDocument */
async function readEmbeddedGame(replayDocument) {
  const gameElement = replayDocument.querySelector("script#game");
  if (!gameElement)
    throw new UncheckableError("This web page carries no game file. Copy its text and paste that.");
  const content = gameElement.textContent ?? "";
  // Release 0.1.0 embeds escaped text.
  if (gameElement.getAttribute("type") === "text/plain")
    return content.replaceAll("&lt;", "<").replaceAll("&amp;", "&");
  return new TextDecoder().decode(await decompress(decodeBase64(content), "gzip"));
}

/**
 * Lists the rows of each combat log in `container`: those of a table, and the line in a summary
 * that stands for a log of one row. A row's faces start at `rolledOffset` in `rolledElement`.
 * @type {(container: ParentNode) =>
 *   {cells: string[], rolledElement: Element, rolledOffset: number}[]}
 */
function listLogEntries(container) {
  const tableEntries = [...container.querySelectorAll("table")]
    .filter((table) => table.rows[0]?.textContent === "DiceForRolledResult")
    .flatMap((table) => [...table.rows].slice(1))
    .map(({ cells }) => ({
      cells: Array.from(cells, (cell) => cell.textContent ?? ""),
      rolledElement: cells[2],
      rolledOffset: 0,
    }));
  const summaryEntries = [...container.querySelectorAll(".summary > li")].flatMap((item) => {
    const match = /^(\[dic?e (\S+): )([^\]]*)\] (.*)/.exec(item.textContent ?? "");
    if (!match) return [];
    const [, prefix, diceRange, faces, text] = match;
    return [{ cells: [diceRange, text, faces], rolledElement: item, rolledOffset: prefix.length }];
  });
  return [...tableEntries, ...summaryEntries];
}

const parseHtmlLogRows = (/** @type {ParentNode} */ container) =>
  listLogEntries(container).flatMap(({ cells }) => parseLogRow(cells));

/**
 * Compares the game that `verdict` passed with the reports that came with it, and returns the
 * verdict on both. Each die of a turn in `fingerprints` must be in `logRows` if `isLogRequired`.
 * @param {Verdict} verdict
 * @param {{carrierName: string, fingerprints: string[], logRows: LogRow[], isLogRequired: boolean}}
 *   shownReports `carrierName` is "page" or "mail".
 * @returns {Verdict}
 */
function compareWithShownReports(verdict, { carrierName, fingerprints, logRows, isLogRequired }) {
  if (!verdict.isPassed) return verdict;
  const { turns } = verdict;
  /** @type {string[]} */
  const gaps = [];
  let comparedDiceCount = 0;
  try {
    for (const fingerprint of fingerprints) {
      const expectedFingerprint = turns[parseInt(fingerprint, 10)]?.fingerprint ?? "no such turn";
      ensure(
        fingerprint === expectedFingerprint,
        `It shows the fingerprint ${fingerprint}, but the game file has ${expectedFingerprint}.`,
      );
    }
    for (const row of logRows) {
      ensure(
        turns[row.turn],
        `It shows dice of turn ${row.turn}, which the game file does not have.`,
      );
      turns[row.turn].logRows.push(row);
    }
    for (const { turn, dice, logRows: turnRows } of turns) {
      const { comparedCount, unreadRowNotes } = compareDiceWithLog(turn, dice, turnRows);
      comparedDiceCount += comparedCount;
      gaps.push(...unreadRowNotes);
      if (isLogRequired && !unreadRowNotes.length && comparedCount < dice.length)
        gaps.push(
          `The log of turn ${turn} leaves out ${formatCount(dice.length - comparedCount, "die", "dice")}.`,
        );
    }
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    const headline = `This ${carrierName} differs from the game file that it carries.`;
    return createVerdict({ headline, failure: error.message });
  }
  const comparedDiceText = formatCount(comparedDiceCount, "die", "dice");
  return {
    ...verdict,
    isPassed: !gaps.length,
    headline: gaps.length
      ? `The game file holds, but not all of the log matches it. ${gaps[0]}`
      : verdict.headline,
    checked: [
      ...verdict.checked,
      `The ${carrierName}'s combat log shows the true face of ${comparedDiceText}.`,
    ],
    notChecked: [
      ...gaps,
      ...verdict.notChecked,
      `The ${carrierName}'s other words, and its pictures.`,
    ],
  };
}

/** @type {(replayDocument: Document, gameText: string) => Promise<Verdict>} */
async function auditReplay(replayDocument, gameText) {
  const sections = [...replayDocument.querySelectorAll("section")];
  // The last block of a report is its fingerprint. A player's text is never last.
  const fingerprints = sections.flatMap((section) => [
    section.dataset["fingerprint"] ?? "(none)",
    section.lastElementChild?.textContent?.trim().split(/\s+/).at(-1) ?? "(none)",
  ]);
  const logRows = parseHtmlLogRows(replayDocument);
  const shownReports = { carrierName: "page", fingerprints, logRows, isLogRequired: true };
  return compareWithShownReports(await auditGame(gameText), shownReports);
}
