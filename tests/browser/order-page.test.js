// The order page's controls, by touch and by keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generateLuck, playPeerGame, playRefereedGame } from "./games.js";
import { openOrderPage, readOrders, readPlan } from "./order-page.js";
import { createGame } from "./support.js";

/** Creates a practice game, in which Blue passes if it has the first move. */
function createGameForRed(flags) {
  const fixture = createGame(`${flags} --seed page`);
  if (readJson(fixture, ["show"]).awaiting[0].seat === "blue") fixture.applyOrders({ turn: 2, side: "blue" });
  return fixture;
}
const createShieldWall = () => createGameForRed("--scenario shield-wall");
const getButton = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const readJson = (fixture, args, input) => JSON.parse(fixture.runBinary([args[0], fixture.gamePath, ...args.slice(1), "--format", "json"], { input }));

/** Taps below the picture's own `columnLabel` and level with its `rowLabel`, whatever the page's geometry says. */
async function tapBoardLabels(page, columnLabel, rowLabel = columnLabel) {
  const locateLabel = (label) => page.locator("#board text").getByText(label, { exact: true }).first();
  await locateLabel(rowLabel).scrollIntoViewIfNeeded();
  const [{ x, width }, { y, height }] = await Promise.all([columnLabel, rowLabel].map((label) => locateLabel(label).boundingBox()));
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}
const tapSquare = (page, [file, rank]) => tapBoardLabels(page, file, rank);

test("taps on the board write a move, which is drawn, undone and kept over a reload", async () => {
  const page = await openOrderPage(createShieldWall(), "red");
  for (const square of ["c3", "c4", "d3", "d4"]) await tapSquare(page, square);
  assert.match(await readOrders(page), /^moves:\n {2}- c3-c4\n {2}- d3-d4\n$/m);
  assert.equal(await page.locator(".arrow:not(.halo)").count(), 2);

  await page.fill("#field-say", "Forward!");
  await page.reload();
  assert.deepEqual(await readPlan(page), ["c3: Move to c4", "d3: Move to d4"]);
  assert.equal(await page.inputValue("#field-say"), "Forward!");
  await getButton(page, "Undo").tap();
  assert.deepEqual(await readPlan(page), ["c3: Move to c4"]);
  assert.equal(await page.locator(".arrow:not(.halo)").count(), 1);
  assert.deepEqual(page.unexpectedEvents, []);
});

test("a saved plan is not offered for another turn", async () => {
  const fixture = createShieldWall();
  const page = await openOrderPage(fixture, "red");
  for (const square of ["c3", "c4"]) await tapSquare(page, square);
  fixture.applyOrders(await readOrders(page));
  await openOrderPage(fixture, readJson(fixture, ["show"]).awaiting[0].seat, { page });
  assert.deepEqual(await readPlan(page), []);
});

test("a tap on a map gives the point under it, also when zoomed", async () => {
  const page = await openOrderPage(createGameForRed("--scenario roses"), "red");
  for (const shouldZoom of [false, true]) {
    if (shouldZoom) await getButton(page, "Zoom").tap();
    await getButton(page, "prickers").tap();
    // The scenario has this hill from 21 to 27 inches east, and from 16 to 20 north.
    await tapBoardLabels(page, /the-common/);
    assert.match(await readOrders(page), /prickers: move toward 2[345] 1[789]\n/);
    // Light cavalry may shoot after the move, so the unit stays selected.
    assert.equal(await page.textContent('#groups [aria-pressed="true"]'), "Shoot");
    await getButton(page, "Undo").tap();
    await page.keyboard.press("Escape");
  }
});

test("a zoomed board shows the piece that is selected", async () => {
  const page = await openOrderPage(createGameForRed("--scenario roses"), "red");
  await getButton(page, "Zoom").tap();
  await getButton(page, "prickers").tap();
  const [pieceBox, windowBox] = await Promise.all([".selected", "#board-window"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(pieceBox.x > windowBox.x && pieceBox.x < windowBox.x + windowBox.width);
  assert.ok(pieceBox.y > windowBox.y && pieceBox.y < windowBox.y + windowBox.height);
});

test("the odds of a choice are those that check gives", async () => {
  const fixture = createGame("--scenario tourney --seed page");
  const page = await openOrderPage(fixture, "red");
  await page.locator("#pieces button").first().tap();
  await getButton(page, "Charge").tap();
  await page.locator("#choices button:has(small:not(:empty))").first().tap();
  const shownOdds = await page.locator("#plan small").textContent();
  assert.match(shownOdds, /\d+% to kill/);
  assert.ok(readJson(fixture, ["check", "-"], await readOrders(page)).odds.includes(shownOdds), shownOdds);
});

test("a choice that breaks a limit is refused with the reason", async () => {
  const fixture = createGameForRed("--scenario shield-wall --set moves-per-turn=1");
  const page = await openOrderPage(fixture, "red");
  for (const square of ["c3", "c4", "d3", "d4"]) await tapSquare(page, square);
  assert.deepEqual(await readPlan(page), ["c3: Move to c4"]);
  assert.match(await page.textContent("#status"), /in a turn/);
});

test("the luck is the player's, and nothing can be sent without it", async () => {
  const fixture = playRefereedGame();
  const { seat, turn } = readJson(fixture, ["show"]).awaiting[0];
  const options = { flags: ["--to", "referee+ford@example.org"], permissions: ["clipboard-read", "clipboard-write"] };
  const page = await openOrderPage(fixture, seat, options);
  assert.equal(await page.inputValue("#field-luck"), "");
  assert.match(await readOrders(page), /^luck:$/m);
  await page.fill("#field-luck", "short");
  assert.equal(await page.getAttribute("#mail", "href"), null);
  assert.match(await page.textContent("#send-status"), /at least 8 letters/);

  await page.fill("#field-luck", "Geese & ganders: 100% #1");
  await getButton(page, "Copy").tap();
  const copiedText = await page.evaluate(() => navigator.clipboard.readText());
  const link = new URL(await page.getAttribute("#mail", "href"));
  assert.equal(decodeURIComponent(link.pathname), "referee+ford@example.org");
  assert.equal(link.searchParams.get("body"), copiedText.replaceAll("\n", "\r\n"));
  assert.match(fixture.applyOrders(copiedText), new RegExp(`turn ${turn}[^]*geeseganders1001`));
});

test("typed text arrives as it was typed", async () => {
  const fixture = createGame("--rules free --seed page");
  const page = await openOrderPage(fixture, "red");
  await page.fill("#field-rolls", "2d6+1 for Attack: #3 at 3:1\n\n  d20 for weather  ");
  for (const text of ["yes", "No. 5: [b]go[/b] # now", "\"$&\" \\ 'x'", "concede: true", "Вперёд 🎲", "007", "```"]) {
    await page.fill("#field-say", text);
    const { orders } = readJson(fixture, ["check", "-"], await readOrders(page));
    assert.equal(orders.say, text);
    assert.deepEqual(orders.play.rolls.map((roll) => [roll.dice, roll.for]), [["2d6+1", "Attack: #3 at 3:1"], ["d20", "weather"]]);
  }
});

test("a whole order is written with the keyboard, and every control has a name", async () => {
  const fixture = createGameForRed("--scenario roses");
  const page = await openOrderPage(fixture, "red", { hasTouch: false });
  const tabTo = async (name) => {
    const isFocused = () => page.evaluate((name) => (document.activeElement.labels?.[0] ?? document.activeElement).textContent === name, name);
    for (let pressCount = 0; !(await isFocused()); pressCount++) {
      assert.ok(pressCount < 60, `${name} cannot be reached`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("prickers");
  await page.keyboard.press("Enter");
  for (const [label, inches] of [["Inches east", "28"], ["Inches north", "9"]]) {
    await tabTo(label);
    await page.keyboard.type(inches);
  }
  await tabTo("Move toward a point");
  await page.keyboard.press("Enter");
  assert.match(await readOrders(page), /prickers: move toward 28 9\n/);
  assert.equal(await page.textContent("#status"), "prickers: Move toward 28 9.");
  assert.equal(await page.evaluate(() => document.activeElement.id), "add-point");
  assert.doesNotMatch(await page.locator("main").ariaSnapshot(), /- (button|link|textbox|spinbutton)(?! ")/);
});

for (const scenario of ["shield-wall", "roses", "village", "table"]) {
  test(`${scenario} fits a phone, with controls that a finger can hit`, async () => {
    const fixture = createGame(`--scenario ${scenario} --seed page`);
    const page = await openOrderPage(fixture, readJson(fixture, ["show"]).awaiting[0].seat);
    await page.locator("#pieces button").first().tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    const heights = await page.locator("button:visible").evaluateAll((buttons) => buttons.map((button) => button.offsetHeight));
    assert.ok(Math.min(...heights) >= 44);
  });
}

test("names and messages stay text", async () => {
  const markup = "</script><img/src=x>";
  const fixture = createGame(`--scenario shield-wall --player red=${markup} --player blue=${markup}`);
  fixture.applyOrders({ turn: 1, side: "blue", luck: generateLuck(), say: JSON.stringify(markup) });
  const page = await openOrderPage(fixture, "red");
  assert.ok((await page.textContent("h1")).includes(markup));
  assert.ok((await page.textContent("#notes")).includes(markup));
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(page.unexpectedEvents, []);
  await page.fill("#field-luck", generateLuck());
  fixture.applyOrders(await readOrders(page));
  assert.equal(readJson(fixture, ["show"]).turn, 1);
});

test("the page is the same whatever the opponent has sealed", async () => {
  const fixture = createGame("--scenario village");
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  const readPageData = async () => {
    const page = await openOrderPage(fixture, "red");
    const { notes, ...sheet } = JSON.parse(await page.textContent("#page-data")).sheet;
    assert.match(notes.join(), /privately/);
    return [sheet, await page.innerHTML("#board")];
  };
  const dataBefore = await readPageData();
  fixture.applyOrders({ turn: 2, side: "blue", luck: "hiddenluckofblue", say: "hidden words", plans: "{luca: hold}" });
  assert.deepEqual(await readPageData(), dataBefore);
  assert.doesNotMatch(readFileSync(join(fixture.directory, "orders.html"), "utf8"), /hiddenluck|hidden words/);
});

test("a peer votes on the page, and is asked for no luck", async () => {
  const fixture = playPeerGame();
  fixture.applyOrders({ turn: 4, side: "tudor", propose: "draw" }, "tudor");
  for (const storeName of ["york", "percy", "tudor", "york"]) fixture.runCommand("apply", { storeName });
  const page = await openOrderPage(fixture, "york");
  assert.equal(await page.locator("#field-luck").count(), 0);
  await getButton(page, "Your vote").tap();
  await getButton(page, "Do not agree").tap();
  assert.match(await readOrders(page), /^agree: false$/m);
  fixture.applyOrders(await readOrders(page), "york");
});

/** Returns the fourth-round position of `open-field` between simple bots, where the lines are about to meet. */
function playOpenField() {
  const fixture = createGame("--scenario open-field --seed q");
  for (let turnCount = 0; turnCount < 4; turnCount++)
    fixture.applyOrders(fixture.runBinary(["form", fixture.gamePath, "--suggest", "--bot", "simple"]));
  return fixture;
}

/** Taps a point of a map, in inches, by the labels of its axes. */
async function tapPoint(page, point) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const [zeroBoxes, thirtyBoxes] = await Promise.all(["0", "30"].map(async (label) =>
    Promise.all((await page.locator("#board text").getByText(label, { exact: true }).all()).map((text) => text.boundingBox()))));
  const [xAxisBoxes, yAxisBoxes] = [(first, second) => second.y - first.y, (first, second) => first.x - second.x].map((compare) =>
    [zeroBoxes, thirtyBoxes].map((boxes) => boxes.toSorted(compare)[0]));
  const interpolate = ([start, end], inches) => start + ((end - start) * inches) / 30;
  await page.touchscreen.tap(
    interpolate(xAxisBoxes.map(({ x, width }) => x + width / 2), point[0]),
    interpolate(yAxisBoxes.map(({ y, height }) => y + height / 2), point[1]),
  );
}

const locateUnit = (fixture, unitName) =>
  readJson(fixture, ["show"]).state.units.find(({ name }) => name === unitName).at.map((length) => length / 100);

test("a tap on the middle of any target attacks it", async () => {
  const fixture = playOpenField();
  const page = await openOrderPage(fixture, "red");
  let attackCount = 0;
  for (const unitName of await page.locator("#pieces button").allTextContents()) {
    await getButton(page, unitName).tap();
    const groupButton = page.locator("#groups button").filter({ hasText: /^(Charge|Shoot)$/ }).first();
    const attackLabels = (await groupButton.count()) ? (await groupButton.tap(), await page.$$eval("#choices > button", (buttons) => buttons.map((button) => button.firstChild.textContent))) : [];
    await getButton(page, "Done").tap();
    for (const attackLabel of attackLabels.filter((label) => label !== "Hold fire")) {
      await getButton(page, unitName).tap();
      await tapPoint(page, locateUnit(fixture, attackLabel.split(" ")[1]));
      assert.deepEqual(await readPlan(page), [`${unitName}: ${attackLabel}`]);
      await getButton(page, "Undo").tap();
      attackCount++;
    }
  }
  assert.ok(attackCount >= 4, `${attackCount} attacks`);
});

test("a unit cannot be both charged and shot, and a tap on one out of reach is no order", async () => {
  const page = await openOrderPage(playOpenField(), "red");
  await getButton(page, "knights-1").tap();
  await tapPoint(page, [34, 34]);
  assert.deepEqual(await readPlan(page), []);
  await getButton(page, /^Charge horse-2/).tap();
  await getButton(page, "bows-1").tap();
  await getButton(page, "Shoot").tap();
  assert.match(await getButton(page, /^Shoot horse-2/).textContent(), /cannot be shot in a melee/);
});

test("in deployment, a piece is tapped where it has been placed", async () => {
  const fixture = createGame("--scenario pits-and-stakes --set deployment=players --seed page");
  const page = await openOrderPage(fixture, "blue");
  const vacatedPoint = locateUnit(fixture, "west-bows");
  for (const [unitName, point] of [["west-bows", [10, 35]], ["retinue", vacatedPoint], ["general", [10, 35]]]) {
    await getButton(page, unitName).tap();
    await tapPoint(page, point);
  }
  assert.deepEqual(readJson(fixture, ["check", "-"], await readOrders(page)).orders.play.units.map((order) => order.do.go), [
    { to: [1000, 3500] },
    { to: vacatedPoint.map((inches) => inches * 100) },
    { join: "west-bows" },
  ]);
});

test("a hex board is shown whole, and an activation's roll is given", async () => {
  const hexPage = await openOrderPage(createGameForRed("--scenario shield-wall --set hexes=true"), "red");
  const [boardBox, windowBox] = await Promise.all(["#board", "#board-window"].map((selector) => hexPage.locator(selector).boundingBox()));
  assert.equal(windowBox.height, boardBox.height);
  const fixture = createGame("--scenario crossroads --set pace=activation --seed q");
  const [rollText] = fixture.runBinary(["form", fixture.gamePath]).match(/Actions rolled: \d/);
  const page = await openOrderPage(fixture, readJson(fixture, ["show"]).awaiting[0].seat);
  assert.ok((await page.textContent("#notice")).startsWith(rollText));
});
