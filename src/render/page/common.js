// Errors, verdicts and DOM helpers that the replay's and the checker's scripts share.
/* exported ValidationError, UncheckableError, ensure, formatCount, yieldPeriodically,
   createVerdict, createUncheckedVerdict, getVerdictTitle, describePracticeStatus, getElement,
   createElement, renderList, decodeBase64, decompress, MAX_FILE_BYTES */
"use strict";

/**
 * @typedef {{sides: number, face: number, word: number, wordNumber: number, side?: string,
 *   purpose?: string, declaredPurpose?: string, meaning?: string, needs?: number[]}} Die
 *   `word` is the keystream word
 *   that gave `face`. `declaredPurpose` is a player's own text, in free play.
 * @typedef {{seat: string, luck: string} |
 *   {seat: string, secret: string, promise: string, isPromiseChecked: boolean}} Contribution
 * @typedef {{turn: number, fingerprint: string, seedText: string | null, dice: Die[],
 *   contributions: Contribution[], logRows: LogRow[]}} Turn
 * @typedef {object} Verdict
 * @property {boolean} isPassed If false while `failure` is null, the check is incomplete.
 * @property {string} headline
 * @property {string[]} gameLines The game's name, its players and whether it is finished.
 * @property {string[]} checked
 * @property {string[]} notChecked
 * @property {string | null} failure
 * @property {Turn[]} turns The verified closed turns.
 * @property {string} kind The game's kind, or "" if it is unknown.
 * @property {Map<string, string>} seatLabels Each seat's display name, by its id.
 */

const MAX_FILE_BYTES = 256 * 2 ** 20;

/** The input is proved to be false or inconsistent. */
class ValidationError extends Error {}
/** The input or the browser allows no check, which proves nothing about the game. */
class UncheckableError extends Error {}

/**
 * Throws a `ValidationError` with `message` if `condition` is falsy.
 * @type {(condition: unknown, message: string) => asserts condition}
 */
const ensure = (condition, message) => {
  if (!condition) throw new ValidationError(message);
};

const formatCount = (
  /** @type {number} */ count,
  /** @type {string} */ singular,
  plural = singular + "s",
) => `${count} ${count === 1 ? singular : plural}`;

/** Yields to the event loop every 50 iterations, since awaiting WebCrypto may never yield. */
const yieldPeriodically = (/** @type {number} */ iteration) =>
  iteration % 50 || document.hidden || new Promise((resolve) => setTimeout(resolve));

/** @type {(fields: Partial<Verdict>) => Verdict} */
const createVerdict = (fields) => ({
  isPassed: false,
  headline: "",
  gameLines: [],
  checked: [],
  notChecked: [],
  failure: null,
  turns: [],
  kind: "",
  seatLabels: new Map(),
  ...fields,
});

/** Returns the verdict for a check that threw `error`. @param {unknown} error */
const createUncheckedVerdict = (error) =>
  createVerdict({
    headline:
      error instanceof UncheckableError
        ? error.message
        : `This browser could not finish the check. Try a newer one. (${error})`,
  });

/** @param {Verdict} verdict */
function getVerdictTitle({ isPassed, failure, checked }) {
  if (failure) return "Failed";
  if (isPassed) return "Passed";
  return checked.length ? "Partly checked" : "Not checked";
}

/** @type {(isPractice: boolean, hasPracticeAncestor: boolean) => string} */
const describePracticeStatus = (isPractice, hasPracticeAncestor) =>
  (isPractice ? "Practice: the dice can be foreseen. " : "") +
  (hasPracticeAncestor ? "This game descends from a practice game. " : "");

const getElement = (/** @type {string} */ elementId) =>
  /** @type {HTMLElement} */ (document.getElementById(elementId));

/** @type {(tagName: string, text?: string, className?: string) => HTMLElement} */
const createElement = (tagName, text = "", className = "") =>
  Object.assign(document.createElement(tagName), { textContent: text, className });

/** Returns a heading and a list, or nothing. @type {(title: string, items: string[]) => Node[]} */
function renderList(title, items) {
  const list = createElement("ul");
  for (const item of items) list.append(createElement("li", item));
  return items.length ? [createElement("h2", title), list] : [];
}

/** @param {string} base64Text */
function decodeBase64(base64Text) {
  try {
    return Uint8Array.from(atob(base64Text), (character) => character.charCodeAt(0));
  } catch {
    throw new UncheckableError("The file is damaged: its base64 data cannot be read.");
  }
}

/**
 * Decompresses `bytes`. Throws if the data is damaged or the result exceeds `MAX_FILE_BYTES`.
 * @type {(bytes: Uint8Array<ArrayBuffer>, format: CompressionFormat) =>
 *   Promise<Uint8Array<ArrayBuffer>>}
 */
async function decompress(bytes, format) {
  if (!globalThis.DecompressionStream)
    throw new UncheckableError("This browser cannot read compressed data. Use a newer one.");
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  const chunks = [];
  for (let byteCount = 0; byteCount <= MAX_FILE_BYTES;) {
    const { value: chunk } = await reader.read().catch(() => {
      throw new UncheckableError("The file is damaged: its compressed data cannot be read.");
    });
    if (!chunk) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(chunk);
    byteCount += chunk.length;
  }
  throw new UncheckableError("The file expands beyond the limit of 256 MiB.");
}
