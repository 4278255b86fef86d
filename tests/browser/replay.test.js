// The page that `show --format html` writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { explainTypedDie, listExpectedPhrases, readExplanation } from "./checker.js";
import { playCampaignGame, playDiceGame, playGameWithRulings, playPeerGame } from "./games.js";
import { playBotGame, createGame, openPage } from "./support.js";

const openReplay = (fixture, options, transformHtml = (html) => html) =>
  openPage(
    fixture.writeFile(
      "replay.html",
      transformHtml(fixture.runShow("--format", "html", "--turn", "2")),
    ),
    options,
  );
const getVisibleHeading = (page) => page.locator("section:visible > h2").innerText();
const PHONE_OPTIONS = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const getAuditStatus = (page) => page.locator("#audit[class]").getAttribute("class");

for (const scenario of ["horse-and-axe", "roses", "crossroads"]) {
  test(`${scenario} is replayed by keyboard, with no network`, async () => {
    const fixture = playBotGame(`--scenario ${scenario}`);
    const lastTurn = JSON.parse(fixture.runShow("--format", "json")).turn;
    const page = await openReplay(fixture);
    assert.match(await getVisibleHeading(page), /turn 2 /);
    assert.ok((await page.locator("section:visible figure > svg").boundingBox()).height > 300);
    for (const [key, expectedHeading] of [
      ["ArrowRight", /turn 3 /],
      ["ArrowLeft", /turn 2 /],
      ["End", new RegExp(`turn ${lastTurn} `)],
      ["ArrowRight", new RegExp(`turn ${lastTurn} `)],
      ["Home", /a new game/],
    ]) {
      await page.keyboard.press(key);
      assert.match(await getVisibleHeading(page), expectedHeading);
    }
    assert.equal(await getAuditStatus(page), "passed");
    assert.deepEqual(page.unexpectedEvents, []);
  });
}

test("tap and swipe change the turn on mobile, with no horizontal overflow", async () => {
  const mobileOptions = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await openReplay(playBotGame("--scenario roses"), mobileOptions);
  await page.tap("#on");
  assert.match(await getVisibleHeading(page), /turn 3 /);
  const cdpSession = await page.context().newCDPSession(page);
  const dispatchSwipe = async (startPoint, endPoint) => {
    await page.locator("section:visible figure > svg").waitFor();
    // Chromium acknowledges a touch before it runs passive listeners. This one runs after the page's.
    await page.evaluate(`
      document.body.removeAttribute("data-touch-ended");
      addEventListener("touchend", () => document.body.toggleAttribute("data-touch-ended"), { once: true });`);
    for (const [type, points] of [
      ["touchStart", [startPoint]],
      ["touchMove", [endPoint]],
      ["touchEnd", []],
    ]) {
      await cdpSession.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y]) => ({ x, y })),
      });
    }
    await page.locator("body[data-touch-ended]").waitFor();
  };
  await dispatchSwipe([300, 300], [100, 310]);
  assert.match(await getVisibleHeading(page), /turn 4 /);
  await dispatchSwipe([200, 400], [190, 200]);
  assert.match(await getVisibleHeading(page), /turn 4 /);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("a link to a turn shows its heading below the navigation bar", async () => {
  const fixture = playBotGame("--scenario roses");
  for (const width of [360, 1280]) {
    const page = await openReplay(fixture, { viewport: { width, height: 600 } });
    const turnUrl = new URL("#turn-3", page.url()).href;
    await page.goto("about:blank");
    await page.goto(turnUrl);
    assert.match(await getVisibleHeading(page), /turn 3 /);
    const [navigationBox, headingBox] = await Promise.all(
      ["nav", "section:visible > h2"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(
      headingBox.y >= navigationBox.y + navigationBox.height,
      `${headingBox.y} at ${width}`,
    );
  }
});

test("player text is escaped, and the game file downloads unchanged", async () => {
  const chatMessage = "</script><!-- &lt; <img src=x onerror=alert(1)>";
  const fixture = createGame("--rules free --seed x --player red=<b>Al</b>");
  fixture.applyOrders({ turn: 2, side: "red", say: chatMessage, rolls: "[d6 for <i>x</i>]" });
  const page = await openReplay(fixture);
  assert.equal(await page.locator(".said").innerText(), `  | ${chatMessage}`);
  assert.equal(await getAuditStatus(page), "passed");
  assert.match(await explainTypedDie(page, "2.1"), /Red \(“<b>Al<\/b>”\)[^]*<i>/);
  assert.equal(await page.locator("img, b, i").count(), 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(readFileSync(await download.path(), "utf8"), fixture.text);
});

const changeFace = (_, prefix, face) => prefix + ((Number(face) % 2) + 1);
const editEmbeddedGame = (html, editText) =>
  html.replace(/(?<=type="application\/gzip">)[^<]+/, (base64Text) =>
    gzipSync(editText(`${gunzipSync(Buffer.from(base64Text, "base64"))}`)).toString("base64"),
  );
const FIRST_FACE_PATTERN = /(<td>1\.1-\d+<td>[^<]*<td>)(\d+)/;
const tribesGame = playBotGame("--scenario tribes");

for (const [name, expectedText, transformHtml] of [
  [
    "a changed game file",
    /^Failed\s+The game file fails at turn 1\. Line \d+: The signature of referee is false/,
    (html) => editEmbeddedGame(html, (text) => text.replace(/("face":)(\d+)/, changeFace)),
  ],
  [
    "a changed face in its log",
    /^Failed\s+This page differs.*Die 1\.1 is shown as/,
    (html) => html.replace(FIRST_FACE_PATTERN, changeFace),
  ],
  [
    "another turn's fingerprint",
    /^Failed\s.*shows the fingerprint 2-0{32}/,
    (html) => html.replace(/data-fingerprint="2-\w+/, `data-fingerprint="2-${"0".repeat(32)}`),
  ],
  [
    "a changed fingerprint in its text",
    /^Failed\s.*shows the fingerprint 2-0{32}/,
    (html) => html.replace(/Fingerprint: 2-\w+/, `Fingerprint: 2-${"0".repeat(32)}`),
  ],
  [
    "a face in words",
    /^Partly checked\s.*row 1\.1-\d+ could not be read/,
    (html) => html.replace(FIRST_FACE_PATTERN, "$1six"),
  ],
  [
    "a row left out",
    /^Partly checked\s.*The log of turn 1 leaves out/,
    (html) => html.replace(/<tr><td>1\.1-.*?(?=<tr>)/, ""),
  ],
  [
    "damaged data",
    /^Not checked\s+The file is damaged/,
    (html) => html.replace(/(?<=type="application\/gzip">.{100}).{40}/, ""),
  ],
]) {
  test(`a page with ${name} says so first`, async () => {
    const page = await openReplay(tribesGame, PHONE_OPTIONS, transformHtml);
    assert.notEqual(await getAuditStatus(page), "passed");
    const alert = page.getByRole("alert");
    assert.match(await alert.innerText(), expectedText);
    assert.doesNotMatch(await page.innerText("body"), /dice hold/);
    const { y: alertY } = await alert.boundingBox();
    assert.ok(alertY > 0 && alertY < (await page.locator("main").boundingBox()).y, `${alertY}`);
  });
}

test("the face in the summary of a single roll is compared, and can be tapped", async () => {
  const fixture = createGame("--rules free --seed x");
  fixture.applyOrders({ turn: 2, side: "red", rolls: "[2d6 for a charge]" });
  const page = await openReplay(fixture);
  await page.click('.summary [data-die="2.2"]');
  assert.match(await readExplanation(page), /Die 2\.2[^]*for “a charge”/);
  const falsePage = await openReplay(fixture, {}, (html) =>
    html.replace(/(\[dice 2\.1-2: )(\d)/, changeFace),
  );
  assert.equal(await getAuditStatus(falsePage), "failed");
});

test("the replay of every kind of game passes", async () => {
  // The log of this scenario names who rolled each group of faces.
  assert.equal(
    await getAuditStatus(await openReplay(playBotGame("--scenario hill-passes"))),
    "passed",
  );
  for (const playGame of [playDiceGame, playGameWithRulings, playPeerGame, playCampaignGame])
    assert.equal(await getAuditStatus(await openReplay(playGame())), "passed", playGame.name);
});

test("the address follows the turn, and a step starts at the top", async () => {
  const page = await openReplay(playBotGame("--scenario roses"), PHONE_OPTIONS);
  assert.match(page.url(), /#turn-2$/);
  assert.ok(await page.evaluate(() => (scrollTo(0, 400), scrollY > 100)));
  await page.tap("#on");
  assert.deepEqual(await page.evaluate(() => [location.hash, scrollY]), ["#turn-3", 0]);
  await page.reload();
  assert.match(await getVisibleHeading(page), /turn 3 /);
});

for (const scenario of ["horse-and-axe", "roses", "crossroads"]) {
  test(`nothing in ${scenario} is cut off at 390 px`, async () => {
    const fixture = playBotGame(`--scenario ${scenario}`);
    const page = await openReplay(fixture, PHONE_OPTIONS);
    await page.keyboard.press("Home");
    for (let turn = 0; turn < (await page.locator("section").count()); turn++) {
      const clippedTexts = await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        return [...document.querySelectorAll("html, .shown :is(pre, .table)")]
          .filter((element) => element.scrollWidth > Math.min(390, element.clientWidth))
          .map((element) => element.textContent.slice(0, 80));
      });
      assert.deepEqual(clippedTexts, [], `turn ${turn}`);
      await page.keyboard.press("ArrowRight");
    }
  });

  test(`a compressed board of ${scenario} is the one that a shorter game has inline`, async () => {
    const fixture = playBotGame(`--scenario ${scenario}`);
    const readBoard = async () =>
      (await openReplay(fixture)).locator("section:visible figure > svg").innerHTML();
    const decompressedBoard = await readBoard();
    const lines = fixture.text.trim().split("\n");
    const linesToTurn2 = lines.filter((line) => !(JSON.parse(line).record.turn > 2));
    fixture.gamePath = fixture.writeFile("short.turnseal", `${linesToTurn2.join("\n")}\n`);
    assert.equal(decompressedBoard, await readBoard());
  });

  test(`the board of ${scenario} takes half of a desktop's width`, async () => {
    const viewport = { width: 1366, height: 768 };
    const page = await openReplay(playBotGame(`--scenario ${scenario}`), { viewport });
    const { width } = await page
      .locator("section:visible figure > svg > rect")
      .first()
      .boundingBox();
    assert.ok(width >= viewport.width / 2, `${width}`);
  });
}

test("a die is explained by a tap, by the keyboard and by its number", async () => {
  const fixture = playDiceGame();
  const page = await openReplay(fixture, PHONE_OPTIONS);
  const { fromSeed, fromFile } = listExpectedPhrases(fixture, "2.3");
  const dieButton = page.getByRole("button", { name: /^\d, die 2\.3$/ });
  await dieButton.tap();
  const explanation = await readExplanation(page);
  for (const phrase of [...fromSeed, ...fromFile, "Attack at 3:1", "in turn 1, and revealed"])
    assert.ok(explanation.includes(phrase), `${phrase} in ${explanation}`);
  assert.equal(await explainTypedDie(page, "2.3"), explanation);

  await dieButton.press("Enter");
  await page.getByRole("dialog", { name: "Die 2.3" }).waitFor();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.die), "2.3");
  await page.getByLabel("type its number").press("Home");
  assert.match(await getVisibleHeading(page), /turn 2 /);
});

test("every control has a name, and the slider speaks the turn's title", async () => {
  const page = await openReplay(tribesGame);
  await page.getByRole("img", { name: "The board" }).waitFor();
  assert.doesNotMatch(
    await page.locator("body").ariaSnapshot(),
    /- (button|slider|textbox|link|img)(:|$)/m,
  );
  await page.getByRole("button", { name: "Previous turn" }).press("Enter");
  const slider = page.getByRole("slider", { name: "Turn" });
  assert.equal(await slider.getAttribute("aria-valuetext"), await getVisibleHeading(page));
  await page.keyboard.press("Enter");
  assert.equal(await page.getAttribute("#back:focus", "aria-disabled"), "true");
});

test("without scripts, every turn is shown, and the last board", async () => {
  const page = await openReplay(playBotGame("--scenario shield-wall"), {
    javaScriptEnabled: false,
  });
  assert.equal(
    await page.locator("section:visible").count(),
    await page.locator("section").count(),
  );
  assert.ok(await page.locator("section:last-child figure > svg").isVisible());
});
