// Whole games by random taps on the order page. Three environment variables widen the sample.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandomGenerator, openOrderPage, readOrders, readPlan, tapAtRandom } from "./order-page.js";
import { RESTATE_BY_RULES } from "./recorded-orders.js";
import { createGame } from "./support.js";

const SEQUENCES_PER_TURN = Number(process.env.SEQUENCES_PER_TURN ?? 2);
const TAP_SEED = Number(process.env.TAP_SEED ?? 1);
const MAX_TAP_COUNT = Number(process.env.MAX_TAP_COUNT ?? 30);
const GAMES = [
  ["no-brain", "--scenario shield-wall --set round-limit=8"],
  ["trial-by-battle", "--scenario pits-and-stakes --set deployment=players --set round-limit=7"],
  ["skirmish", "--scenario crossroads --set round-limit=6"],
];

/** Returns the JSON of `check`, whose exit status is not 0 for faulty orders. */
function checkOrders(fixture, input) {
  try {
    return JSON.parse(fixture.runBinary(["check", fixture.gamePath, "-", "--format", "json"], { input }));
  } catch (error) {
    return JSON.parse(error.stdout);
  }
}

/** Drops what only the page adds: capitals, distances, and a choice that restates the default. */
const normalizePlan = (plan) =>
  plan
    .map((line) => line.toLowerCase().replace(/ \([\d.]+"\)$/, ""))
    .filter((line) => !line.includes("left to right"));

for (const [rules, flags] of GAMES) {
  test(`${rules} is played to the end by taps, and no order is misread`, async (context) => {
    const fixture = createGame(`${flags} --seed taps${TAP_SEED}`);
    const generateRandom = createRandomGenerator(TAP_SEED);
    const refusals = [];
    let [page, sequenceCount, orderCount] = [undefined, 0, 0];
    for (let view; !(view = JSON.parse(fixture.runShow("--format", "json"))).over; ) {
      let acceptedOrders;
      for (let sequenceIndex = 0; sequenceIndex < SEQUENCES_PER_TURN || !acceptedOrders; sequenceIndex++) {
        await page?.evaluate(() => localStorage.clear());
        page = await openOrderPage(fixture, view.awaiting[0].seat, { page });
        for (let tapCount = Math.ceil(generateRandom() * MAX_TAP_COUNT); tapCount--; )
          await tapAtRandom(page, generateRandom);
        const [plan, ordersText] = [normalizePlan(await readPlan(page)), await readOrders(page)];
        const result = checkOrders(fixture, ordersText);
        sequenceCount++;
        if (!result.ok) {
          refusals.push(`${ordersText}${JSON.stringify(result.faults ?? result)}`);
          continue;
        }
        const recordedPlan = RESTATE_BY_RULES[rules](result.orders.play ?? {}, plan);
        assert.deepEqual(recordedPlan.toSorted(), plan.toSorted(), ordersText + JSON.stringify(result.orders));
        [acceptedOrders, orderCount] = [ordersText, orderCount + plan.length];
      }
      fixture.applyOrders(acceptedOrders);
    }
    context.diagnostic(`${sequenceCount} sequences, ${orderCount} orders, ${refusals.length} refused`);
    refusals.forEach((refusal) => context.diagnostic(refusal));
    assert.ok(refusals.length <= sequenceCount * 0.05, refusals.join("\n"));
    assert.ok(orderCount > sequenceCount, `only ${orderCount} orders were tapped`);
    assert.deepEqual(page.unexpectedEvents, []);
    fixture.runCommand("verify");
  });
}
