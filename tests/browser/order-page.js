// Drives the order page as a player with a phone does.
import { join } from "node:path";
import { openPage } from "./support.js";

export const PHONE_OPTIONS = { viewport: { width: 390, height: 844 }, hasTouch: true };

/** Writes the order page of `side`, and opens it in `page` or in a new tab. */
export async function openOrderPage(fixture, side, { page, flags = [], ...options } = {}) {
  const path = join(fixture.directory, "orders.html");
  fixture.runBinary(["form", fixture.gamePath, "--side", side, "-o", path, ...flags]);
  if (!page) return openPage(path, { ...PHONE_OPTIONS, ...options });
  await page.reload();
  return page;
}

export const readOrders = (page) => page.inputValue("#orders");

/** Returns the lines under "Your plan", without their odds. */
export const readPlan = (page) =>
  page.$$eval("#plan span", (spans) => spans.map((span) => span.firstChild.textContent));

/** Taps the point at the fractions `[x, y]` of the box of the element at `index` in `selector`. */
export async function tapElement(page, selector, index = 0, fractions = [0.5, 0.5]) {
  const [x, y] = await page.evaluate(
    ([selector, index, fractions]) => {
      const element = document.querySelectorAll(selector)[index];
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + width * fractions[0], top + height * fractions[1]];
    },
    [selector, index, fractions],
  );
  await page.touchscreen.tap(x, y);
}

/** Returns a seeded generator of numbers in [0, 1), with the constants of Numerical Recipes. */
export function createRandomGenerator(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** What can be tapped, and its weight. Refused choices are tapped like any other. */
const TAP_WEIGHTS = [
  ["#pieces button", 2],
  ["#selection:not([hidden]) #groups button", 3],
  ["#selection:not([hidden]) #choices > button", 6],
  ["#board .target", 3],
  ["#board .shading rect", 4],
  ["#board-section:not([hidden]) #board", 3],
  ["#plan button", 0.4],
  ["#undo:enabled", 0.4],
];

export async function tapAtRandom(page, generateRandom) {
  const elementCounts = await page.evaluate(
    (selectors) => selectors.map((selector) => document.querySelectorAll(selector).length),
    TAP_WEIGHTS.map(([selector]) => selector),
  );
  const weights = TAP_WEIGHTS.map(([, weight], index) => (elementCounts[index] ? weight : 0));
  let remainingWeight = generateRandom() * weights.reduce((sum, weight) => sum + weight);
  const kindIndex = weights.findIndex((weight) => (remainingWeight -= weight) < 0);
  const [selector] = TAP_WEIGHTS[kindIndex];
  const fractions = selector.includes("#board") ? [generateRandom(), generateRandom()] : undefined;
  const elementIndex = Math.floor(generateRandom() * elementCounts[kindIndex]);
  await tapElement(page, selector, elementIndex, fractions);
}
