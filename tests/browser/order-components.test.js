// The order page of a game with decks, tables, counters and symbol dice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createComponentGame, createDealtGame, readJson } from "./component-games.js";
import { createRandomGenerator, openOrderPage, readOrders, readPlan, tapAtRandom } from "./order-page.js";

const getButton = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const readActions = async (fixture, page) =>
  readJson(fixture, ["check", "-"], { input: await readOrders(page) }).orders.play?.actions ?? [];

async function tapButtons(page, ...names) {
  for (const name of names) await getButton(page, name).first().tap({ force: true });
}

test("tapped and typed actions are written in the order chosen, and survive a reload", async () => {
  const fixture = createDealtGame();
  const [card] = readJson(fixture, ["show", "--side", "red"]).hand.court;
  const page = await openOrderPage(fixture, "red");
  assert.match(await page.innerText("#privacy-warning"), /private.*only Red/);
  assert.match(await page.innerText("#position"), new RegExp(`${card}[^]*2\\s+supply[^]*4\\s+draw pile`));
  await tapButtons(page, "Hand from court", `Play "${card}"`, "Table crt", "Increase: Modifier", /^Roll on "2:1"/);
  assert.equal(await page.textContent("#status"), "Fill in “Purpose” first.");
  await page.getByLabel("Purpose").fill("Kiev");
  assert.match(await getButton(page, /^Roll on "2:1"/).innerText(), /"EX" 50.00% \(1\/2\), "DE" 50.00%/);
  await tapButtons(page, /^Roll on "2:1"/);
  await page.fill("#field-actions", "if Kiev is DE then supply +1");
  await tapButtons(page, "Add these lines to the plan", "Dice battle", "Increase: Dice");
  await page.getByLabel("Purpose").fill("Flank");
  await tapButtons(page, /^Roll 2/, "Counter supply", "Subtract 1", "Secret rolls", 'Open "Ambush"');
  await tapButtons(page, "Deck court", "Draw 1", "Reveal 1", "Reshuffle the discards", "Deal", "Deal 1 to each side");
  await page.fill("#field-actions", "2d6 for Weather");
  await page.reload();
  assert.deepEqual(await readActions(fixture, page), [
    { deck: "court", do: "play", card },
    { table: "crt", column: "2:1", modifier: 1, for: "Kiev" },
    { if: { for: "Kiev", is: ["DE"] }, counter: "supply", add: 1 },
    { roll: 2, die: "battle", for: "Flank" },
    { counter: "supply", add: -1 },
    { open: "Ambush" },
    { deck: "court", do: "draw", count: 1 },
    { deck: "court", do: "reveal", count: 1 },
    { deck: "court", do: "reshuffle" },
    { deck: "court", do: "deal", count: 1 },
    { dice: "2d6", for: "Weather" },
  ]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(page.unexpectedEvents, []);
});

test("limits hold after each action, and a removal drops the actions that needed it", async () => {
  const page = await openOrderPage(createDealtGame(), "red");
  await tapButtons(page, "Counter supply", "Add 1", /^Add 1/);
  assert.equal(await page.textContent("#status"), "The counter must stay from 0 to 3.");
  await tapButtons(page, "Deck court");
  await page.fill("#input-number", "4");
  await tapButtons(page, "Reveal 4", /^Draw 4/);
  assert.equal(await page.textContent("#status"), "The draw pile has too few cards.");
  await tapButtons(page, "Reshuffle the discards", "Reveal 4", "Reshuffle the discards");
  await page.tap("#remove-2");
  assert.deepEqual(await readPlan(page), ["Counter supply: Add 1", "Deck court: Reveal 4", "Deck court: Reshuffle the discards"]);
});

test("the public page offers every unseen card, and writes a face-down card as its slot", async () => {
  const fixture = createDealtGame();
  const { hand, slots } = readJson(fixture, ["show", "--side", "red"]);
  const page = await openOrderPage(fixture, "red", { flags: ["--public"] });
  assert.ok(await page.isHidden("#privacy-warning"));
  await tapButtons(page, "Hand from court");
  assert.deepEqual(await page.locator("option").allTextContents(), ["", "Levy", "Battle", "Spy", "Plot"]);
  await page.selectOption("#input-text", hand.court[0]);
  await tapButtons(page, /^Discard/, "Face down", `Discard slot ${slots.court[1]} face down`);
  assert.deepEqual(await readActions(fixture, page), [
    { deck: "court", do: "discard-held", card: hand.court[0] },
    { deck: "court", do: "discard-face-down", slot: slots.court[1] },
  ]);
});

test("a game whose host plays offers no hidden action", async () => {
  const fixture = createComponentGame("--as red --guest blue");
  fixture.applyOrders({ turn: 1, side: "blue", luck: "wind on the moor" });
  const page = await openOrderPage(fixture, "red");
  await tapButtons(page, "Deck court");
  assert.deepEqual(await page.locator("#groups button, #choices button").allTextContents(), ["Draw pile", "Reveal 1", "Reshuffle the discards"]);
});

test("cards, columns and purposes stay text", async () => {
  const texts = ["</script><img src=x>", "a, b: {point} $& #1", "``` if it's \"so\" \\", "Вперёд 🎲 for 7"];
  for (const text of texts) {
    const fixture = createDealtGame({ cards: [`9 x ${text}`], columns: [text, "other"] });
    const page = await openOrderPage(fixture, "red");
    assert.equal(await page.textContent("#position b"), text);
    await tapButtons(page, "Hand from court", /^Play "/, "Table crt");
    await page.getByLabel("Purpose").fill(`${text} “x” – y`);
    await tapButtons(page, /^Roll on/);
    assert.doesNotMatch(await readOrders(page), /`/);
    assert.deepEqual(await readActions(fixture, page), [
      { deck: "court", do: "play", card: text },
      { table: "crt", column: text, modifier: 0, for: `${text} “x” – y` },
    ]);
    assert.deepEqual(page.unexpectedEvents, []);
  }
});

test("random taps write actions that are all played", async () => {
  const [fixture, generateRandom] = [createDealtGame(), createRandomGenerator(Number(process.env.TAP_SEED ?? 1))];
  let [page, totalActionCount] = [undefined, 0];
  for (let turn = 3; turn < 9; turn++) {
    const [{ seat }] = readJson(fixture, ["show"]).awaiting;
    page = await openOrderPage(fixture, seat, { page });
    for (let tapCount = 0; tapCount < 40; tapCount++) {
      await tapAtRandom(page, generateRandom);
      if (await page.isVisible("#input-text")) await page.fill("#input-text", "Attack");
    }
    const plan = await readPlan(page);
    const actionCount = plan.filter((line) => !line.startsWith("Next turn")).length;
    assert.equal((await readActions(fixture, page)).length, actionCount);
    totalActionCount += actionCount;
    const orders = (await readOrders(page)).replace(/^next: .*\n/m, "");
    assert.doesNotMatch(fixture.applyOrders(orders), /Skipped/, orders);
  }
  assert.ok(totalActionCount > 25, `${totalActionCount} actions`);
  assert.deepEqual(page.unexpectedEvents, []);
});
