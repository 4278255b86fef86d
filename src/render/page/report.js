// Checks pasted reports against each other, as "Reports" in docs/file-format.md describes them.
/* global ValidationError, UncheckableError, ensure, computeSha256, rollDice, formatCount,
   yieldPeriodically, createVerdict, describePracticeStatus, compareDiceWithLog, splitLines,
   stripMarkup, parseMarkedUpLogRow, parseLogLines, parseTextTable */
/* exported auditReports, extractProseAndLogRows */
"use strict";

/**
 * @typedef {{seedText?: string, unusedSecret?: string, sides?: string, faces?: string,
 *   promises: Map<string, string>}} TurnReport
 */

const MAX_DICE_COUNT = 1_000_000;

/** Returns the distinct `[game, rule set]` of the reports' headings. @param {string[]} paragraphs */
function listTitles(paragraphs) {
  const titles = paragraphs.flatMap((paragraph) =>
    paragraph
      .split("\n")
      .flatMap(
        (line) => /^[# ]*([^·]{1,200} · [^·]{1,40}) · turn \d/.exec(stripMarkup(line))?.[1] ?? [],
      ),
  );
  return [...new Set(titles)].map((title) => title.split(" · "));
}

/**
 * Separates the report's generated prose from its combat logs and from player chat, since a
 * player could spoof report statements in either.
 * @param {Line[]} lines
 */
function extractProseAndLogRows(lines) {
  /** @type {LogRow[][]} */
  const rows = [];
  let prose = "";
  for (let lineIndex = 0; lineIndex < lines.length; lineIndex++) {
    const { text } = lines[lineIndex];
    /** Consumes a block. In rewrapped mail, quoted lines may not match `continuationPattern`. */
    const consumeBlock = (/** @type {RegExp} */ continuationPattern) => {
      const block = [text];
      for (let nextLine; (nextLine = lines[lineIndex + 1])?.text.trim(); lineIndex++) {
        if (!nextLine.quoteDepth && !continuationPattern.test(nextLine.text)) break;
        block.push(nextLine.text);
      }
      return block;
    };
    const rewrappedChatMatch = /(?:says:|```|\[c(?:ode)?\])\s+\|/.exec(text);
    if (/^(\[c(ode)?\]|```)? *Dice +For +Rolled\b/.test(text)) {
      rows.push(parseTextTable(consumeBlock(/^(?!Seed text \()/)));
    } else if (text.startsWith("|") && lines[lineIndex + 1]?.text.startsWith("|---")) {
      // Chat lines have a space after `|`, so they cannot form a Markdown table's delimiter row.
      for (const line of consumeBlock(/^/)) {
        const cells = line.replace(/\\[\\|]/g, "?").split("|");
        if (cells[4]) rows.push(parseMarkedUpLogRow(cells.slice(1)));
      }
    } else if (/^\s*\|/.test(text)) {
      consumeBlock(/^\s*\|/);
    } else if (rewrappedChatMatch) {
      prose += `${text.slice(0, rewrappedChatMatch.index)}\n`;
      consumeBlock(/^/);
    } else if (/^[\d.\- ]*\t.*\t/.test(text)) {
      rows.push(parseMarkedUpLogRow(text.split("\t")));
    } else prose += `${text}\n`;
  }
  // Names, reasons and purposes are in quotation marks. After a digit, `"` means inches. A map
  // draws hedges with it, and a copied page may have no blank line between the map and the proof.
  /** @type {string[]} */
  const quotations = [];
  const redactQuotation = (/** @type {string} */ quotation) =>
    `“${quotations.push(quotation) - 1}”`;
  const redactedParagraphs = prose
    .split(/\n\s*\n|\n(?=To check the dice:?\n)/)
    .map((paragraph) =>
      paragraph.replace(/“[^”]{0,2000}”?|(?<!\S)"[^"]{0,2000}"?/g, redactQuotation),
    );
  const restoreQuotations = (/** @type {LogRow} */ row) => ({
    ...row,
    text: row.text?.replace(/“(\d+)”/g, (_, index) => stripMarkup(quotations[index] ?? "")),
  });
  rows.push(redactedParagraphs.flatMap(parseLogLines).map(restoreQuotations));
  // Rejoins 64-digit hashes that line wrapping has split.
  const normalizedProse = stripMarkup(redactedParagraphs.join(" ")).replace(
    /\b([0-9a-f]{20,63}) (?=([0-9a-f]+)\b)/g,
    (match, hashPrefix, hashSuffix) =>
      hashPrefix.length + hashSuffix.length === 64 ? hashPrefix : match,
  );
  return { rows: rows.flat(), prose: normalizedProse, titles: listTitles(redactedParagraphs) };
}

const STATEMENT_PATTERN = new RegExp(
  [
    /· turn (?<heading>\d+) ·/,
    /(?:Game id: |Fingerprint: 0-)(?<id>[0-9a-f]{32})/,
    /Fingerprint: /,
    /(?<seat>[\w-]{1,32}) promises for turn (?<turn>\d+): (?<promise>[0-9a-f]{64})\b/,
    /Seed text \(one line, with single spaces\): (?<seed>turnseal\/1(?: [a-z0-9=-]+(?!\S))+)/,
    /Sides of the dice, in order:(?<sides>(?: \d*d\d+(?!\S))+)(?: Faces of the dice, in order:(?<faces>(?: \d+(?!\S))+))?/,
    /The secret that was not used: (?<unused>[0-9a-f]{64})\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/**
 * Collects the statements in `prose` by turn. Throws if two statements conflict.
 * @param {string} prose
 * @param {boolean} hasSeveralTitles Whether the headings name more than one game.
 */
function parseTurnReports(prose, hasSeveralTitles) {
  /** @type {Map<number, TurnReport>} */
  const reportsByTurn = new Map();
  const gameIds = new Set();
  const getOrCreateReport = (/** @type {number} */ turn) =>
    reportsByTurn.get(turn) ??
    /** @type {TurnReport} */ (reportsByTurn.set(turn, { promises: new Map() }).get(turn));
  /** @type {(previousValue: string | undefined, newValue: string, description: string) =>
   *   string} */
  const ensureConsistent = (previousValue, newValue, description) => {
    ensure(
      !previousValue || previousValue === newValue,
      `There are two different ${description}. See who posted each.`,
    );
    return newValue;
  };
  // Under one name, a second id may be a forged seed text. Under another name, it is another game.
  const addGameId = (/** @type {string} */ gameId) => {
    if (gameIds.add(gameId.slice(0, 32)).size > 1 && hasSeveralTitles)
      throw new UncheckableError("These reports are of different games. Paste one game at a time.");
  };
  let [headingTurn, seedTurn] = [0, 0];
  for (const { 0: statement, index, groups = {} } of prose.matchAll(STATEMENT_PATTERN)) {
    // Every report has more text after these, and a value that is cut off would look false.
    const isLastStatement = /^( \S*)?$/.test(prose.slice(index + statement.length));
    if (isLastStatement && (groups.seed || groups.sides))
      throw new UncheckableError("The text ends inside a report's proof. Paste the whole report.");
    if (groups.id) addGameId(groups.id);
    if (groups.heading || statement.startsWith("Fingerprint: "))
      headingTurn = Number(groups.heading ?? 0);
    if (groups.promise) {
      const [seat, { promises }] = [
        groups.seat.toLowerCase(),
        getOrCreateReport(Number(groups.turn)),
      ];
      const description = `promises of ${seat} for turn ${groups.turn}`;
      promises.set(seat, ensureConsistent(promises.get(seat), groups.promise, description));
    } else if (groups.unused && headingTurn) {
      getOrCreateReport(headingTurn).unusedSecret = ensureConsistent(
        getOrCreateReport(headingTurn).unusedSecret,
        groups.unused,
        `secrets for turn ${headingTurn}`,
      );
    } else if (groups.sides && seedTurn) {
      getOrCreateReport(seedTurn).sides = ensureConsistent(
        getOrCreateReport(seedTurn).sides,
        groups.sides,
        `lists of dice for turn ${seedTurn}`,
      );
      if (groups.faces)
        getOrCreateReport(seedTurn).faces = ensureConsistent(
          getOrCreateReport(seedTurn).faces,
          groups.faces,
          `lists of faces for turn ${seedTurn}`,
        );
    }
    seedTurn = 0;
    if (!groups.seed) continue;
    const [, gameId, turn, seedParts] =
      /^\S+ ([0-9a-f]{64}) ([1-9]\d{0,8}) (.+)/.exec(groups.seed) ?? [];
    ensure(seedParts, "A seed text is malformed or cut short.");
    addGameId(gameId);
    seedTurn = Number(turn);
    ensure(
      !headingTurn || headingTurn === seedTurn,
      `The report of turn ${headingTurn} has turn ${turn}'s seed.`,
    );
    // Rewrapping can split a token that is longer than a line.
    const seedText = `turnseal/1 ${gameId} ${turn} ${seedParts.replace(/ (?![a-z0-9-]+=)/g, "")}`;
    getOrCreateReport(seedTurn).seedText = ensureConsistent(
      getOrCreateReport(seedTurn).seedText,
      seedText,
      `seed texts for turn ${turn}`,
    );
    headingTurn = 0;
  }
  ensure(gameIds.size < 2, "These reports have one game's name, but different game ids.");
  return { reportsByTurn, gameId: [...gameIds][0] };
}

/**
 * Verifies a turn's secrets against their promises. The other seed parts are luck, and are added
 * to `usedLuck`.
 * @type {(turn: number, report: TurnReport, usedLuck: Set<string>) =>
 *   Promise<{verifiedPromiseCount: number, uncheckedNotes: string[], luck: string[],
 *   contributions: Contribution[]}>}
 */
async function checkSecrets(turn, { seedText, unusedSecret, promises }, usedLuck) {
  ensure(!(seedText && unusedSecret), `Turn ${turn} was both rolled and closed unrolled.`);
  const seedParts = seedText?.split(" ").slice(3) ?? [`referee=${unusedSecret}`];
  const entropyBySeat = new Map(
    seedParts.map((seedPart) => [seedPart.split("=")[0], seedPart.split("=")[1]]),
  );
  const isWellFormed = seedParts.every((seedPart) =>
    /^[a-z0-9-]{1,32}=[a-z0-9]{8,200}$/.test(seedPart),
  );
  ensure(
    isWellFormed && entropyBySeat.size === seedParts.length,
    `The seed text of turn ${turn} is malformed.`,
  );
  const missingSeat = [...promises.keys()].find((seat) => !entropyBySeat.has(seat));
  ensure(
    !missingSeat,
    `The seed text of turn ${turn} leaves out the secret that ${missingSeat} promised.`,
  );
  /** @type {string[][]} */
  const [uncheckedNotes, luckEntries] = [[], []];
  /** @type {Contribution[]} */
  const contributions = [];
  for (const [seat, entropy] of entropyBySeat) {
    const [hash, promise] = [await computeSha256(entropy), promises.get(seat)];
    ensure(!promise || promise === hash, `In turn ${turn}, ${seat}'s secret breaks its promise.`);
    if (promise || /^[0-9a-f]{64}$/.test(entropy)) {
      contributions.push({ seat, secret: entropy, promise: hash, isPromiseChecked: !!promise });
      if (!promise)
        uncheckedNotes.push(
          `The promise of ${seat} for turn ${turn} was not pasted. It must be ${hash}.`,
        );
    } else {
      contributions.push({ seat, luck: entropy });
      ensure(!usedLuck.has(entropy), `The luck of ${seat} in turn ${turn} is reused.`);
      usedLuck.add(entropy);
      luckEntries.push(`${seat}=${entropy}`);
    }
  }
  return { verifiedPromiseCount: promises.size, uncheckedNotes, luck: luckEntries, contributions };
}

/**
 * Expands `2d6 d4` to `[6, 6, 4]`. Throws if there are more than `remainingDiceCount` dice.
 * @type {(diceList: string, remainingDiceCount: number) => number[]}
 */
const parseSideCounts = (diceList, remainingDiceCount) =>
  [...diceList.matchAll(/(\d*)d(\d+)/g)].flatMap(([, repeatCount, sides]) => {
    if ((remainingDiceCount -= Number(repeatCount || 1)) < 0)
      throw new UncheckableError(`This page checks at most ${MAX_DICE_COUNT} dice at once.`);
    return Array(Number(repeatCount || 1)).fill(Number(sides));
  });

/** @type {(prose: string, titles: string[][], gameId: string | undefined, turns: Turn[]) => string[]} */
function describeReportedGame(prose, [title], gameId, turns) {
  const seats = new Set(
    turns.flatMap(({ contributions }) => contributions.map(({ seat }) => seat)),
  );
  const name = title ? `“${title[0]}”, rules ${title[1]}` : "not named in this text";
  return [
    `Game: ${name}${gameId ? `, id ${gameId.slice(0, 8)}` : ""}.`,
    `Players in the seed texts: ${[...seats].join(", ")}.`,
    prose.includes("The game is over")
      ? "A report says that the game is over. The winner was not rechecked."
      : `These reports end at turn ${turns.at(-1)?.turn}, and do not say that the game is over.`,
  ];
}

/** @type {(text: string, otherLogRows: LogRow[]) => Promise<Verdict>} */
async function verifyReports(text, otherLogRows) {
  const verdict = createVerdict({});
  const { turns, checked, notChecked } = verdict;
  const { rows: textLogRows, prose, titles } = extractProseAndLogRows(splitLines(text));
  const rows = [...textLogRows, ...otherLogRows];
  const { reportsByTurn, gameId } = parseTurnReports(prose, titles.length > 1);
  const closedReports = [...reportsByTurn].filter(
    ([, report]) => report.seedText ?? report.unusedSecret,
  );
  if (!closedReports.length)
    throw new UncheckableError(
      "No game file and no seed text was found. Paste a turn's whole report, with its details opened.",
    );
  let firstUnreadRowNote = "";
  const usedLuck = new Set(["crowsoverthebarley"]);
  let [verifiedPromiseCount, rolledDiceCount, comparedDiceCount, isFullyChecked, lastLuckNote] = [
    0,
    0,
    0,
    true,
    "",
  ];
  for (const [turn, report] of closedReports.sort(([a], [b]) => a - b)) {
    await yieldPeriodically(turns.length);
    const secretCheck = await checkSecrets(turn, report, usedLuck);
    const dice = await rollDice(
      report.seedText ?? "",
      parseSideCounts(report.sides ?? "", MAX_DICE_COUNT - rolledDiceCount),
    );
    const logRows = rows.filter((row) => row.turn === turn);
    const faces = report.faces?.trim().split(" ").map(Number);
    if (faces) logRows.push({ turn, firstDieNumber: 1, dieCount: faces.length, faces });
    const { comparedCount: turnComparedCount, unreadRowNotes } = compareDiceWithLog(
      turn,
      dice,
      report.sides ? logRows : [],
    );
    const isDiceListMissing =
      !report.sides &&
      (logRows.length > 0 ||
        prose.includes(`The dice of turn ${turn} are only in its full report`));
    notChecked.push(...secretCheck.uncheckedNotes, ...unreadRowNotes);
    if (unreadRowNotes.length) firstUnreadRowNote ||= ` ${unreadRowNotes[0]}`;
    if (isDiceListMissing)
      notChecked.push(`The dice of turn ${turn}: their sides were not pasted.`);
    if (turnComparedCount < dice.length) {
      const uncomparedDiceText = formatCount(dice.length - turnComparedCount, "die", "dice");
      notChecked.push(
        `${uncomparedDiceText} in the log of turn ${turn}: compare it with the list below.`,
      );
    }
    // The earliest of several reports supplies the next promise; its own is necessarily absent.
    const isPromiseOptional = !turns.length && closedReports.length > 1;
    isFullyChecked &&=
      turnComparedCount === dice.length &&
      !unreadRowNotes.length &&
      !isDiceListMissing &&
      (isPromiseOptional ||
        (secretCheck.verifiedPromiseCount > 0 && !secretCheck.uncheckedNotes.length));
    [verifiedPromiseCount, rolledDiceCount, comparedDiceCount] = [
      verifiedPromiseCount + secretCheck.verifiedPromiseCount,
      rolledDiceCount + dice.length,
      comparedDiceCount + turnComparedCount,
    ];
    if (secretCheck.luck.length)
      lastLuckNote = ` In turn ${turn} it is ${secretCheck.luck.join(", ")}.`;
    const [{ contributions }, { seedText = null }] = [secretCheck, report];
    turns.push({ turn, fingerprint: "", seedText, dice, contributions, logRows });
  }
  // A report whose details were collapsed when it was copied has a fingerprint and no seed.
  const fingerprintedTurns = Array.from(prose.matchAll(/Fingerprint: (\d+)-/g), ([, turn]) =>
    Number(turn),
  );
  const turnsWithoutSeed = new Set([
    ...fingerprintedTurns.filter((turn) => turn > turns[0].turn),
    ...rows.map((row) => row.turn),
  ]);
  for (const { turn } of turns) turnsWithoutSeed.delete(turn);
  for (const turn of turnsWithoutSeed)
    notChecked.push(`Turn ${turn}: its seed text was not pasted.`);
  const promiseSummary = `${formatCount(verifiedPromiseCount, "promise")} kept`;
  const diceSummary = `${comparedDiceCount} of ${formatCount(rolledDiceCount, "die", "dice")} compared with the log`;
  if (verifiedPromiseCount)
    checked.push(`Each secret whose promise was pasted keeps it: ${promiseSummary}.`);
  if (rolledDiceCount)
    checked.push(`The dice were worked out again from each seed text: ${diceSummary}.`);
  notChecked.push(
    `That each seed text has the luck that the guests posted, and nothing more.${lastLuckNote}`,
    "That each promise was posted before its turn's orders and luck, and never edited.",
    "The game's rules: which dice were due, what they did, and who won.",
    "Signatures, seals and fingerprints, which need the game file.",
  );
  const isPractice = /the dice can be foreseen/.test(prose);
  const hasPracticeAncestor = /descends from a practice game/.test(prose);
  verdict.isPassed = isFullyChecked && !turnsWithoutSeed.size;
  verdict.headline =
    describePracticeStatus(isPractice, hasPracticeAncestor) +
    `${formatCount(turns.length, "turn")}: ${promiseSummary}, and ${diceSummary}.` +
    (verifiedPromiseCount ? "" : " Paste the report before it too, to check the promise.") +
    firstUnreadRowNote;
  verdict.gameLines = describeReportedGame(prose, titles, gameId, turns);
  verdict.kind = isPractice ? "practice" : "";
  return verdict;
}

/**
 * Audits the reports in `text`. `isPassed` is true only if all secrets and dice were compared.
 * @param {string} text
 * @param {LogRow[]} otherLogRows The rows of another copy of the logs, such as a mail's HTML part.
 * @returns {Promise<Verdict>}
 * @throws {UncheckableError} If `text` has no whole report, or those of several games.
 */
async function auditReports(text, otherLogRows = []) {
  try {
    return await verifyReports(text, otherLogRows);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return createVerdict({
      headline: "These reports do not hold together.",
      failure: error.message,
    });
  }
}
