// The rows of a combat log, and their comparison with the dice that a seed gives.
/* global ensure */
/* exported matchFaces, parseDiceRange, parseLogRow, compareDiceWithLog */
"use strict";

/**
 * @typedef {object} LogRow
 * @property {number} turn
 * @property {number} firstDieNumber
 * @property {number} dieCount
 * @property {number[] | null} faces Null if the row has no reading with one face for each die.
 * @property {number[]} [allNumbers] Set if the columns were lost, so that `faces` is an inference.
 * @property {string} [text] What the row says that the dice were for, and what they did.
 */

/**
 * Returns each face in the `Rolled` cell with its offset, or `[]` if the cell has other text.
 * @param {string} rolledCell
 */
function matchFaces(rolledCell) {
  // `6+2 = 8` and `Army 1 4, Army 2 5` are two faces each.
  const pairMatch =
    /^(\d+)\+(\d+) = \d+$/d.exec(rolledCell) ??
    /^\p{Lu}[^,]{0,99} (\d+), \p{Lu}[^,]{0,99} (\d+)$/du.exec(rolledCell);
  if (pairMatch)
    return [1, 2].map((group) => ({
      digits: pairMatch[group],
      offset: pairMatch.indices?.[group]?.[0] ?? 0,
    }));
  // `+1` is a modifier and `=-1` is a face's value. `r`, `f`, `!`, `*` and brackets are marks.
  // A group of faces may follow the name of who rolled it, as in `3, slinger 1`.
  const facesText = rolledCell.replace(
    /(?<=^|, )\p{L}[^\d,]{0,99}(?<= )|(\+|=-?)\d+|(?<=\d)[rf]\b|[()!,*]/gu,
    (annotation) => " ".repeat(annotation.length),
  );
  const matches = /^[\d ]*$/.test(facesText) ? facesText.matchAll(/\d+/g) : [];
  return Array.from(matches, ({ 0: digits, index: offset }) => ({ digits, offset }));
}

/** Parses a `Dice` cell such as `7.1-4`. @param {string} diceRangeCell */
function parseDiceRange(diceRangeCell) {
  const match = /^(\d+)\.(\d+)(?:-(\d+))?$/.exec(diceRangeCell);
  if (!match) return null;
  const [turn, firstDieNumber] = [Number(match[1]), Number(match[2])];
  return { turn, firstDieNumber, dieCount: Number(match[3] ?? match[2]) - firstDieNumber + 1 };
}

/**
 * Parses the four cells of a log's row. Returns `[]` if the row names no dice.
 * @type {(cells: string[]) => LogRow[]}
 */
function parseLogRow([diceRangeCell = "", forCell = "", rolledCell = "", resultCell = ""]) {
  const range = parseDiceRange(diceRangeCell);
  if (!range) return [];
  const faces = matchFaces(rolledCell).map(({ digits }) => Number(digits));
  const text = [forCell.replace(/^- /, ""), resultCell].filter(Boolean).join(" → ");
  return [{ ...range, faces: faces.length === range.dieCount ? faces : null, text }];
}

/** @type {(items: number[], sequence: number[]) => boolean} */
function isSubsequence(items, sequence) {
  let matchedCount = 0;
  for (const value of sequence) if (value === items[matchedCount]) matchedCount++;
  return matchedCount === items.length;
}

/**
 * Compares `dice` with the faces in `rows`, and throws if one differs. A row that cannot be read
 * gets a note, since it may show a false face even if another row has the true one.
 * @type {(turn: number, dice: Die[], rows: LogRow[]) =>
 *   {comparedCount: number, unreadRowNotes: string[]}}
 */
function compareDiceWithLog(turn, dice, rows) {
  const [comparedDieNumbers, unreadRowNotes] = [new Set(), new Set()];
  for (const { firstDieNumber, dieCount, faces, allNumbers } of rows) {
    const lastDieNumber = firstDieNumber + dieCount - 1;
    const rowLabel = `${turn}.${firstDieNumber}${dieCount > 1 ? `-${lastDieNumber}` : ""}`;
    const expectedFaces = dice.slice(firstDieNumber - 1, lastDieNumber).map(({ face }) => face);
    ensure(
      !faces || expectedFaces.length === dieCount,
      `Die ${turn}.${lastDieNumber} is in the log, but not in the report's list of dice.`,
    );
    const expectedText = expectedFaces.slice(0, 40).join(" ") + (dieCount > 40 ? " …" : "");
    // An inferred reading may be wrong, so such a row is proved false only if no reading fits.
    ensure(
      !allNumbers || isSubsequence(expectedFaces, allNumbers),
      `The log's row ${rowLabel} does not show what the seed gives: ${expectedText}.`,
    );
    if (!faces || (allNumbers && `${faces}` !== `${expectedFaces}`)) {
      const problem = faces ? `seems to show ${faces.slice(0, 40).join(" ")}` : "could not be read";
      unreadRowNotes.add(`The log's row ${rowLabel} ${problem}. It must show ${expectedText}.`);
      continue;
    }
    faces.forEach((loggedFace, index) => {
      ensure(
        loggedFace === expectedFaces[index],
        `Die ${turn}.${firstDieNumber + index} is shown as ${loggedFace}, but the seed gives ${expectedFaces[index]}.`,
      );
      comparedDieNumbers.add(firstDieNumber + index);
    });
  }
  return { comparedCount: comparedDieNumbers.size, unreadRowNotes: [...unreadRowNotes] };
}
