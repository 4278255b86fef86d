// Rolls the common part of the dice notation, as docs/dice-notation.md defines it. Every expression
// that this parser accepts has the same meaning in the program.
/* global UncheckableError, createDieRoller */
/* exported parseExpression, rollExpression */
"use strict";

/**
 * @typedef {{rollFace: (sideCount: number) => number, poolTexts: string[]}} RollState
 * @typedef {{evaluate: (state: RollState) => number, maxMagnitude: number}} Term
 * @typedef {{term: Term, formatTotal: (total: number) => string}} Roll
 * @typedef {{text: string, rolls: Roll[]}} Expression `text` is its form in a ticket.
 */

const MAX_NOTATION_LENGTH = 64;
const MAX_EXPRESSION_DICE_COUNT = 10_000;
const MAX_ROLL_COUNT = 100;
const MAX_CHAIN_LENGTH = 10;
const POOL_PATTERN = /^([1-9]\d*)?d([1-9]\d*|%)(!)?(?:(kh|kl|dh|dl)([1-9]\d*)?)?/;
/** @type {Record<string, (value: number, target: number) => boolean>} */
const COMPARISONS = {
  "<": (value, target) => value < target,
  "<=": (value, target) => value <= target,
  "=": (value, target) => value === target,
  ">=": (value, target) => value >= target,
  ">": (value, target) => value > target,
};

/** @type {(condition: unknown) => asserts condition} */
const requireSupported = (condition) => {
  if (!condition)
    throw new UncheckableError(
      "This page rolls only dice such as 2d6+1, 3#2d6, 4d6dl1, 3d6!, 6d6t5 and (2d6)<=7. The program rolls the rest of the notation.",
    );
};

/**
 * With `isSuccess`, the pool's value is the number of dice that pass.
 * @type {(poolMatch: RegExpExecArray, isSuccess?: (face: number) => boolean) =>
 *   Term & {dieCount: number, sideCount: number}}
 */
function createPoolTerm([, countText, sidesText, explosion, selector, selectedText], isSuccess) {
  const [dieCount, selectedCount] = [Number(countText ?? 1), Number(selectedText ?? 1)];
  const sideCount = sidesText === "%" ? 100 : Number(sidesText);
  // `d66` is refused as ambiguous.
  requireSupported(sideCount >= 2 && sideCount <= 1e6 && (countText || !/^666?$/.test(sidesText)));
  requireSupported(!selector || selectedCount < dieCount);
  /** The range of the kept dice, when all are sorted from the lowest. */
  const [startRank, endRank] = {
    kh: [dieCount - selectedCount, dieCount],
    kl: [0, selectedCount],
    dh: [0, dieCount - selectedCount],
    dl: [selectedCount, dieCount],
  }[selector] ?? [0, dieCount];
  const sumFaces = (/** @type {number[]} */ faces) => faces.reduce((sum, face) => sum + face, 0);
  const evaluate = (/** @type {RollState} */ { rollFace, poolTexts }) => {
    const chains = Array.from({ length: dieCount }, () => {
      const faces = [rollFace(sideCount)];
      while (explosion && faces.at(-1) === sideCount && faces.length < MAX_CHAIN_LENGTH)
        faces.push(rollFace(sideCount));
      return faces;
    });
    const rankedChains = chains.toSorted((left, right) => sumFaces(left) - sumFaces(right));
    const keptChains = new Set(rankedChains.slice(startRank, endRank));
    const formatChain = (/** @type {number[]} */ faces) =>
      keptChains.has(faces)
        ? faces.join("! ") + (isSuccess?.(faces[0]) ? "*" : "")
        : `(${faces.join("! ")})`;
    poolTexts.push(chains.map(formatChain).join(" "));
    const keptFaces = [...keptChains].flat();
    return isSuccess ? keptFaces.filter(isSuccess).length : sumFaces(keptFaces);
  };
  return { evaluate, maxMagnitude: dieCount * sideCount * MAX_CHAIN_LENGTH, dieCount, sideCount };
}

/** Parses pools and numbers that are joined by `+`, `-`, `*` and brackets. @param {string} text */
function parseArithmetic(text) {
  let [remainingText, totalDieCount] = [text, 0];
  const takeMatch = (/** @type {RegExp} */ pattern) => {
    const match = pattern.exec(remainingText);
    remainingText = remainingText.slice(match?.[0].length ?? 0);
    return match;
  };
  /** @type {() => Term} */
  const parseOperand = () => {
    const poolMatch = takeMatch(POOL_PATTERN);
    if (poolMatch) {
      const pool = createPoolTerm(poolMatch);
      totalDieCount += pool.dieCount;
      return pool;
    }
    const numberText = takeMatch(/^(?:0|[1-9]\d{0,8})/)?.[0];
    if (numberText) return { evaluate: () => Number(numberText), maxMagnitude: Number(numberText) };
    requireSupported(takeMatch(/^\(/));
    const term = parseSum();
    requireSupported(takeMatch(/^\)/));
    return term;
  };
  /** @type {(operatorPattern: RegExp, parseTerm: () => Term) => Term} */
  const parseChain = (operatorPattern, parseTerm) => {
    let term = parseTerm();
    for (let match; (match = takeMatch(operatorPattern)); ) {
      const [left, operator, right] = [term, match[0], parseTerm()];
      /** @type {(left: number, right: number, sign: number) => number} */
      const combine = (left, right, sign) =>
        operator === "*" ? left * right : left + sign * right;
      term = {
        evaluate: (state) =>
          combine(left.evaluate(state), right.evaluate(state), operator === "-" ? -1 : 1),
        maxMagnitude: combine(left.maxMagnitude, right.maxMagnitude, 1),
      };
      requireSupported(term.maxMagnitude <= Number.MAX_SAFE_INTEGER);
    }
    return term;
  };
  const parseSum = () => parseChain(/^[+-]/, () => parseChain(/^\*/, parseOperand));
  const term = parseSum();
  requireSupported(!remainingText && totalDieCount >= 1);
  return { ...term, dieCount: totalDieCount };
}

const formatTestResult = (/** @type {number} */ total) => (total ? "pass" : "fail");
const formatSuccessCount = (/** @type {number} */ total) =>
  `${total} ${total === 1 ? "success" : "successes"}`;

/**
 * Parses one roll, in lower case and without spaces.
 * @type {(text: string) => Roll & {term: {dieCount: number}}}
 */
function parseRoll(text) {
  const testMatch = /^([^<=>]+?)(t|(?:cs)?(?:[<>]=?|=))([1-9]\d{0,8})$/.exec(text);
  if (!testMatch) return { term: parseArithmetic(text), formatTotal: String };
  const [, testedText, testToken, targetText] = testMatch;
  const [target, isExplicitCount] = [Number(targetText), /^[tc]/.test(testToken)];
  const comparison = testToken.replace("cs", "").replace("t", ">=");
  const isSuccess = (/** @type {number} */ value) => COMPARISONS[comparison](value, target);
  const total = parseArithmetic(testedText);
  if (!isExplicitCount && /(?:\)|[-+*]\d+)$/.test(testedText)) {
    const evaluate = (/** @type {RollState} */ state) => Number(isSuccess(total.evaluate(state)));
    return { term: { ...total, evaluate }, formatTotal: formatTestResult };
  }
  const poolMatch = /^\d*d(?:\d+|%)$/.test(testedText) && POOL_PATTERN.exec(testedText);
  requireSupported(poolMatch);
  const pool = createPoolTerm(poolMatch, isSuccess);
  /** Whether some values from `min` to `max` pass and others fail. */
  const canVary = (/** @type {number} */ min, /** @type {number} */ max) =>
    new Set([min, Math.max(min, Math.min(target, max)), max].map(isSuccess)).size === 2;
  // The program refuses a test that every face passes or fails, and one that could mean the total.
  const isSingleDie = pool.dieCount === 1;
  requireSupported(canVary(1, pool.sideCount));
  requireSupported(
    isExplicitCount || isSingleDie || !canVary(pool.dieCount, pool.dieCount * pool.sideCount),
  );
  return { term: pool, formatTotal: isSingleDie ? formatTestResult : formatSuccessCount };
}

/** Throws an `UncheckableError` if this page cannot roll `notation`. @param {string} notation */
function parseExpression(notation) {
  const compactText = notation.toLowerCase().replace(/\s/g, "");
  // A space may separate two tokens that would otherwise read as one.
  requireSupported(compactText.length <= MAX_NOTATION_LENGTH && !/[\w<>]\s+[\w=]/.test(notation));
  const rolls = compactText.split(",").flatMap((itemText) => {
    const [repeatText = "", repeatCount = 1] = /^([2-9]|[1-9]\d{1,2})#/.exec(itemText) ?? [];
    const roll = parseRoll(itemText.slice(repeatText.length));
    return Array.from({ length: Number(repeatCount) }, () => roll);
  });
  const dieCount = rolls.reduce((sum, { term }) => sum + term.dieCount, 0);
  requireSupported(rolls.length <= MAX_ROLL_COUNT && dieCount <= MAX_EXPRESSION_DICE_COUNT);
  return { text: compactText.replaceAll("*", " * ").replaceAll(",", ", "), rolls };
}

/**
 * Returns each total and its faces as a result states them, such as `8 (dice: 3 4); 5 (dice: 5)`.
 * @type {(expression: Expression, seedText: string) => Promise<string>}
 */
async function rollExpression({ rolls }, seedText) {
  const rollDie = await createDieRoller(seedText);
  const resultTexts = rolls.map(({ term, formatTotal }) => {
    /** @type {RollState} */
    const state = { rollFace: (sideCount) => rollDie(sideCount).face, poolTexts: [] };
    const total = term.evaluate(state);
    return `${formatTotal(total)} (dice: ${state.poolTexts.join(", ")})`;
  });
  return resultTexts.join("; ");
}
