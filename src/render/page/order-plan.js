// A plan is a list of choices from the menu. This file applies the menu's counters and limits to it,
// and knows no game: src/document/order_menu.rs describes the data.
/* exported addPick, removePick, describeOdds, listOfferedChoices, findPick, fillPoint, getChoice,
   locatePiece, isShaded */
"use strict";

/**
 * @typedef {[number, number]} Point
 * @typedef {{shadedRuns: [number, number, number][], isExclusive: boolean, halfFootprint?: Point,
 *   shadingLegend: string}} PointArea
 * @typedef {{position: Point, halfSize: Point}} TapBox
 * @typedef {{target?: TapBox | {pieceName: string}, label: string, sectionKey: string, text: string, slot: string, rank: number,
 *   arrow?: [string, Point], area?: PointArea, counterChanges?: [string, number][],
 *   odds?: {counterGroups: string[][], texts: Record<string, string>},
 *   requiredCounters?: string[], redirectedSectionKey?: string, scaledCounterChanges?: [string, number][],
 *   counterReset?: [string, string | null]}} MenuChoice
 * @typedef {{label: string, initialValue: number, min: number, max: number}} NumberInput
 * @typedef {{label: string, maxLength: number, options: string[]}} TextInput
 * @typedef {{title: string, numberInput?: NumberInput, textInput?: TextInput, choices: MenuChoice[]}} ChoiceGroup
 * @typedef {{name: string, description: string, position?: Point, halfSize: Point, halfFootprint?: Point,
 *   hasSteps: boolean, groups: ChoiceGroup[]}} MenuPiece
 * @typedef {{key: string, layout: string | {typedList: {label: string, example: string}}}} OrderSection
 * @typedef {{notice: string | null, sections: OrderSection[], pieces: MenuPiece[], initialCounts: Record<string, number>,
 *   limits: {counters: string[], minSum?: number, maxSum: number, countsEachOnce: boolean, reason: string}[]}} OrderMenu
 * @typedef {{pictureSize: Point, origin: Point, scale: Point, oddColumnOffset: number,
 *   mapSize: Point | null, unitsPerInch: number}} BoardGeometry
 * @typedef {{title: string, notes: string[], fingerprint: string, headerText: string,
 *   footerText: string, luckLengthRange: Point | null, recipientAddresses: string[] | null,
 *   menu: OrderMenu}} OrderSheet
 * @typedef {{pieceIndex: number, groupIndex: number, choiceIndex: number, point?: Point, filledChoice?: MenuChoice,
 *   isTyped?: boolean}} ChoicePick One chosen order. `point` is in inches. A repeatable choice has a
 *   `filledChoice` with the values of its inputs, and a typed line has one with its text.
 */

/** @type {{sheet: OrderSheet, geometry: BoardGeometry | null}} */
const { sheet: orderSheet, geometry: boardGeometry } = JSON.parse(
  document.getElementById("page-data")?.textContent ?? "",
);
const orderMenu = orderSheet.menu;

const getChoice = (/** @type {ChoicePick} */ { pieceIndex, groupIndex, choiceIndex, filledChoice }) =>
  filledChoice ?? orderMenu.pieces[pieceIndex].groups[groupIndex].choices[choiceIndex];

/** Puts the point of `pick`, if it has one, into a choice's label or text. */
const fillPoint = (/** @type {string} */ template, /** @type {ChoicePick} */ pick) =>
  pick.filledChoice ? template : template.replace("{point}", pick.point?.join(" ") ?? "a point");

/** Returns the one of `picks` that has the choice of `pick`, at any point. */
const findPick = (/** @type {ChoicePick[]} */ picks, /** @type {ChoicePick} */ pick) =>
  picks.find((otherPick) => getChoice(otherPick) === getChoice(pick));

/** Returns a function that sums some counters after `picks`. @param {ChoicePick[]} picks */
function createCounterSummer(picks) {
  const counts = new Map(Object.entries(orderMenu.initialCounts));
  const addToCounter = (/** @type {string} */ counter, /** @type {number} */ change) =>
    counts.set(counter, (counts.get(counter) ?? 0) + change);
  for (const { counterReset, counterChanges = [] } of picks.map(getChoice)) {
    if (counterReset?.[1]) addToCounter(counterReset[1], counts.get(counterReset[0]) ?? 0);
    if (counterReset) counts.delete(counterReset[0]);
    for (const [counter, change] of counterChanges) addToCounter(counter, change);
  }
  return (/** @type {string[]} */ counters, maxEach = Infinity) =>
    counters.reduce((sum, counter) => sum + Math.min(counts.get(counter) ?? 0, maxEach), 0);
}

/** Returns those of `candidates` whose required counters are positive after `picks`. */
function filterAvailable(/** @type {ChoicePick[]} */ picks, /** @type {ChoicePick[]} */ candidates) {
  const sumCounters = createCounterSummer(picks);
  return candidates.filter((pick) => {
    const { requiredCounters } = getChoice(pick);
    return !requiredCounters || sumCounters(requiredCounters) > 0;
  });
}

/** Returns the choices of a piece that are offered after `picks`. */
function listOfferedChoices(/** @type {ChoicePick[]} */ picks, /** @type {number} */ pieceIndex) {
  const candidates = orderMenu.pieces[pieceIndex].groups.flatMap(({ choices }, groupIndex) =>
    choices.map((_, choiceIndex) => ({ pieceIndex, groupIndex, choiceIndex })),
  );
  return filterAvailable(picks, candidates);
}

/** Returns where a piece stands after any of `picks` that places it, and that choice's footprint. */
function locatePiece(/** @type {ChoicePick[]} */ picks, /** @type {number} */ pieceIndex) {
  const { name, position, halfSize, halfFootprint } = orderMenu.pieces[pieceIndex];
  const pick = picks.find((pick) => pick.pieceIndex === pieceIndex && getChoice(pick).area?.isExclusive);
  if (!pick?.point) return { name, position, halfSize, halfFootprint, isPlaced: false };
  const placedFootprint = getChoice(pick).area?.halfFootprint;
  const placedPosition = /** @type {Point} */ (pick.point.map((inches) => inches * (boardGeometry?.unitsPerInch ?? 1)));
  return { name, position: placedPosition, halfSize: placedFootprint ?? halfSize, halfFootprint: placedFootprint, isPlaced: true };
}

/** Returns why two pieces overlap after `picks`, if one that was placed does. @param {ChoicePick[]} picks */
function findOverlap(picks) {
  const footprints = orderMenu.pieces.flatMap((_, pieceIndex) => {
    const { name, position, halfFootprint, isPlaced } = locatePiece(picks, pieceIndex);
    return position && halfFootprint ? [{ name, centre: position, halfSize: halfFootprint, isPlaced }] : [];
  });
  for (const placed of footprints.filter(({ isPlaced }) => isPlaced)) {
    const overlapsPlaced = (/** @type {typeof placed} */ other) =>
      other !== placed &&
      [0, 1].every(
        (axis) =>
          Math.abs(other.centre[axis] - placed.centre[axis]) < other.halfSize[axis] + placed.halfSize[axis],
      );
    const other = footprints.find(overlapsPlaced);
    if (other) return `${placed.name} would overlap ${other.name}.`;
  }
  return undefined;
}

/** Returns the reason of the first limit that `picks` break. @param {ChoicePick[]} picks */
function findBrokenLimit(picks) {
  // A typed line may change any counter, so no limit applies after it.
  const typedIndex = picks.findIndex(({ isTyped }) => isTyped);
  const sumCounters = createCounterSummer(typedIndex < 0 ? picks : picks.slice(0, typedIndex));
  const brokenLimit = orderMenu.limits.find(({ counters, minSum = -Infinity, maxSum, countsEachOnce }) => {
    const sum = sumCounters(counters, countsEachOnce ? 1 : Infinity);
    return sum < minSum || sum > maxSum;
  });
  return brokenLimit?.reason ?? findOverlap(picks);
}

const isShaded = (/** @type {PointArea} */ area, /** @type {Point} */ [x, y]) =>
  area.shadedRuns.some(([runY, firstX, lastX]) => runY === y && firstX <= x && x <= lastX);

/** Returns why the point of `pick` is refused, if it is. @param {ChoicePick} pick */
function findPointError(pick) {
  const { area } = getChoice(pick);
  if (!area || !pick.point) return undefined;
  const isOnMap = pick.point.every(
    (inches, axis) => Number.isInteger(inches) && inches >= 0 && inches <= (boardGeometry?.mapSize?.[axis] ?? 0),
  );
  if (!isOnMap) return "Give a point on the table, in whole inches.";
  return area.isExclusive && !isShaded(area, pick.point) ? "That point is outside the shaded ground." : undefined;
}

/**
 * Returns `picks` with `pick` in place of any in its slot, and without those that are then no longer
 * offered; or why it is refused.
 * @type {(picks: ChoicePick[], pick: ChoicePick) => {picks: ChoicePick[], refusal?: string}}
 */
function addPick(picks, pick) {
  const slotIndex = pick.filledChoice ? -1 : picks.findIndex(
    (otherPick) => otherPick.pieceIndex === pick.pieceIndex && getChoice(otherPick).slot === getChoice(pick).slot,
  );
  const candidates = slotIndex < 0 ? [...picks, pick] : picks.with(slotIndex, pick);
  const newPicks = filterAvailable(candidates, candidates);
  const refusal = findPointError(pick) ?? findBrokenLimit(newPicks);
  return refusal ? { picks, refusal } : { picks: newPicks };
}

/**
 * Returns `picks` without `removedPick`, and without any that depended on it.
 * @type {(picks: ChoicePick[], removedPick: ChoicePick) => ChoicePick[]}
 */
function removePick(picks, removedPick) {
  let keptPicks = picks.filter((pick) => pick !== removedPick);
  // Repeatable choices are played in order, so the limits must hold after each one.
  if (removedPick.filledChoice || findBrokenLimit(keptPicks)) {
    const candidates = keptPicks;
    keptPicks = [];
    for (const pick of candidates) if (!findBrokenLimit([...keptPicks, pick])) keptPicks.push(pick);
  }
  return filterAvailable(keptPicks, keptPicks);
}

/** Returns the odds of `pick` after `picks`, or an empty string. */
function describeOdds(/** @type {ChoicePick[]} */ picks, /** @type {ChoicePick} */ pick) {
  const { odds } = getChoice(pick);
  const sumCounters = createCounterSummer(picks);
  return odds?.texts[odds.counterGroups.map((counters) => sumCounters(counters)).join(",")] ?? "";
}
