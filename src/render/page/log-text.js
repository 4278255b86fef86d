// Reads the rows of a combat log from pasted text, in each layout that a report or a forum gives it.
/* global matchFaces, parseDiceRange, parseLogRow */
/* exported splitLines, stripMarkup, parseMarkedUpLogRow, parseLogLines, parseTextTable */
"use strict";

/** @typedef {{text: string, quoteDepth: number}} Line A line without its leading `>` markers. */

/** @param {string} text @returns {Line[]} */
function splitLines(text) {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .split(/\r\n?|\n/)
    .map((line) => {
      const [quotePrefix] = /^(?:\s{0,3}> ?)*/.exec(line) ?? [""];
      const content = line.slice(quotePrefix.length).replaceAll("\u00a0", " ");
      return { text: content, quoteDepth: quotePrefix.split(">").length - 1 };
    });
}

/** Removes Markdown, BBCode and HTML markup, and collapses whitespace. @param {string} text */
const stripMarkup = (text) =>
  text
    .replace(
      /\\(\W|_)|<\/?[a-z]{1,10}>|\[\/?[a-z*]{1,10}(?:=[^\]]{0,80})?\]|[*`~]/gi,
      (_, escaped) => escaped ?? " ",
    )
    .replace(/\s+/g, " ")
    .trim();

const parseMarkedUpLogRow = (/** @type {string[]} */ cells) => parseLogRow(cells.map(stripMarkup));

/**
 * Parses the rows of a log that has a line for each, such as `[dice 2.1-2: 3 4] Red rolls 2d6`.
 * Firefox copies a list item with an indent and no bullet.
 * @param {string} paragraph
 */
const parseLogLines = (paragraph) =>
  Array.from(
    paragraph.matchAll(
      /^[ \t]*(?:[-*•] |\[\*\])?\\?\[di(?:c)?e\s+([\d.-]+):([^\]]{0,5000})\](.*(?:\n {2}[^-*•[\s].*)*)/gm,
    ),
    ([, diceRangeCell, rolledCell, text]) =>
      parseMarkedUpLogRow([diceRangeCell, text, rolledCell.replace(/\\$/, "")]),
  ).flat();

const ZERO_WIDTH_PATTERN = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH_PATTERN =
  /[\p{Emoji_Presentation}\p{sc=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/u;

/** Returns the text in each terminal column of `line`. @param {string} line */
function splitIntoColumns(line) {
  /** @type {string[]} */
  const columns = [];
  for (const character of line) {
    if (ZERO_WIDTH_PATTERN.test(character)) columns.push((columns.pop() ?? "") + character);
    else if (DOUBLE_WIDTH_PATTERN.test(character)) columns.push(character, "");
    else columns.push(character);
  }
  return columns;
}

/** Parses a fixed-width table, if all of it is still aligned. @param {string[]} table */
function parseAlignedTable([firstLine, ...lines]) {
  const header = firstLine.replace(/^Dice/, " Dice"); // Some forums trim the start of a code block.
  if (!/^ *Dice {2,}For {2,}Rolled {2,}Result *$/.test(header)) return null;
  const cellStarts = [0, ...["For", "Rolled", "Result"].map((heading) => header.indexOf(heading))];
  /** @type {string[][]} */
  const rows = [];
  for (const line of lines.filter((line) => !/^\s*─/.test(line))) {
    const columns = splitIntoColumns(line.replace(/\[\/c(ode)?\]$|^\s*```$/, ""));
    const hasGapBeforeEachCell = cellStarts
      .slice(1)
      .every((start) => columns.slice(start - 2, start).every((column) => column === " "));
    const cells = cellStarts.map((start, index) =>
      columns.slice(start, cellStarts[index + 1]).join(""),
    );
    if (!hasGapBeforeEachCell || /^ +\S/.test(cells[2])) return null;
    if (cells[0].trim() || !rows.length) rows.push(cells);
    else
      rows[rows.length - 1] = rows[rows.length - 1].map((cell, index) => `${cell} ${cells[index]}`);
  }
  return rows.flatMap(parseMarkedUpLogRow);
}

/** The rule sets' phrases in `For` and `Result` that contain a number that is not a face. */
const NUMERIC_PHRASE_PATTERN = new RegExp(
  [
    /(?<!\S)"[^"]*"|“[^”]*”/,
    /\(\d+ of \d+\)|draws \d+ of \d+|\d+ (?:figures?|left|hits?|actions?)\b|; \d+/,
    /(?:attacks|shoots) [a-z]\d+(?: in cover)?, \d+/,
    /\d+ (?:melee|projectile)(?:, \d+|(?= killed| driven))|\d+ \(\d+ [+-]|\d+(?::|, needing \d+)/,
    /(?:to|at) [\d.]+,(?: [\d.]+(?=[;,]|$))?|(?:against|beats) \d+(?= \(|$)/,
    /(?:round|Total|plus|minus|show|needs|loses) \d+/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** The `Rolled` column is at least as wide as its heading, so shorter text is never wrapped. */
const MIN_ROLLED_COLUMN_WIDTH = "Rolled".length;
const MAX_READING_COUNT = 64;

/** Faces with their annotations, and with the name of who rolled them after a comma. */
const FACE_RUN_PATTERN =
  /(?<!\S)(?:(?:\d+|\(\d+[r!]?\))[r!*]*(?:(?:\+|=-?)\d+)?\*?(?:,(?: \p{L}[\p{L} -]{0,40}(?= \d))?)?(?: |$))+/gu;

/**
 * Lists each text in a collapsed `line` that could be its part of the `Rolled` cell: a run of
 * faces, with or without a number at either end that may belong to the next cell.
 * @param {string} line
 */
function listRolledCandidates(line) {
  const sumMatch = /\d+\+\d+ = \d+/.exec(line);
  if (sumMatch) return [sumMatch[0]];
  const maskedLine = line.replace(NUMERIC_PHRASE_PATTERN, "#");
  return [...maskedLine.matchAll(FACE_RUN_PATTERN)].flatMap(({ 0: run, index }) => {
    const candidates = [run];
    // A figure's Bravery ends its `For` cell, unless it was wrapped to the next line.
    if (maskedLine.endsWith("Bravery ", index)) candidates.push(run.replace(/^\d+ /, ""));
    // A masked phrase already starts the `Result` cell.
    if (/[^#]/.test(maskedLine.charAt(index + run.length)))
      candidates.push(...candidates.map((candidate) => candidate.replace(/ \d+ $/, "")));
    return [...new Set(candidates.map((candidate) => candidate.trim()))];
  });
}

/**
 * Infers the faces of a row whose columns were lost. Returns null unless exactly one reading of
 * `lines` has `dieCount` faces.
 * @type {(lines: string[], dieCount: number) => number[] | null}
 */
function inferFaces(lines, dieCount) {
  const completeReadings = new Set();
  let partialReadings = [/** @type {string[]} */ ([])];
  for (const line of lines) {
    const candidates = listRolledCandidates(line);
    partialReadings = partialReadings.flatMap((reading) =>
      candidates.flatMap((candidate) => {
        const faces = [...reading, ...matchFaces(candidate).map(({ digits }) => digits)];
        if (faces.length === dieCount) completeReadings.add(faces.join(" "));
        const canWrap = candidate.length + 2 > MIN_ROLLED_COLUMN_WIDTH;
        return faces.length < dieCount && canWrap ? [faces] : [];
      }),
    );
    if (partialReadings.length > MAX_READING_COUNT) return null;
  }
  return completeReadings.size === 1 ? [...completeReadings][0].split(" ").map(Number) : null;
}

/**
 * Parses a fixed-width table whose spaces were collapsed, or whose lines were wrapped again.
 * @type {(table: string[]) => LogRow[]}
 */
function parseCollapsedTable(table) {
  const lines = table.map((line) => line.replace(/\s+/g, " ").trim());
  const rowStarts = lines.flatMap((line, lineIndex) => {
    const range = parseDiceRange(line.split(" ")[0]);
    return range && line.includes(" ") ? [{ range, lineIndex }] : [];
  });
  // A wrapped coordinate looks like a die's number, so a row must continue the previous row's dice.
  const chainedStarts = rowStarts.slice(0, 1);
  for (const start of rowStarts) {
    const { turn, firstDieNumber, dieCount } = chainedStarts[chainedStarts.length - 1].range;
    if (
      start.range.turn === turn &&
      start.range.firstDieNumber === firstDieNumber + Math.max(dieCount, 1)
    )
      chainedStarts.push(start);
  }
  return chainedStarts.map(({ range, lineIndex }, rowIndex) => {
    const rowLines = lines.slice(lineIndex, chainedStarts[rowIndex + 1]?.lineIndex);
    rowLines[0] = rowLines[0].replace(/^\S+ /, "");
    const hasRival = rowStarts.some(
      (rival) =>
        rival.lineIndex !== lineIndex &&
        rival.range.turn === range.turn &&
        rival.range.firstDieNumber === range.firstDieNumber,
    );
    if (hasRival) return { ...range, faces: null };
    const text = rowLines.join(" ");
    const allNumbers = (text.match(/\d+/g) ?? []).map(Number);
    return { ...range, faces: inferFaces(rowLines, range.dieCount), allNumbers, text };
  });
}

const parseTextTable = (/** @type {string[]} */ table) =>
  parseAlignedTable(table) ?? parseCollapsedTable(table);
