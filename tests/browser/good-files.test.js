import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { uploadFile, openChecker, pasteText, waitForVerdict } from "./checker.js";
import {
  playCampaignGame,
  playDiceGame,
  playFirstComeGame,
  playFirstComePeerGame,
  playRefereedGame,
  playHostedGame,
  generateLuck,
  playMoveFileGame,
  playPeerGame,
  playGameWithRulings,
} from "./games.js";
import { GameFixture, playBotGame, createGame, IS_FIREFOX, REPOSITORY_ROOT } from "./support.js";

const page = await openChecker();
const fordGameText = readFileSync(join(REPOSITORY_ROOT, "examples/ford/ford.turnseal"), "utf8");

function playResumedGame() {
  const fixture = new GameFixture();
  fixture.runBinary(["new", fixture.gamePath, "--resume", playHostedGame().gamePath]);
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  return fixture;
}

const gameFactories = {
  "No Brain": () => playBotGame("--rules no-brain"),
  "Trial by Battle": () => playBotGame("--rules trial-by-battle"),
  "a skirmish": () => playBotGame("--rules skirmish"),
  "a game of free dice": playDiceGame,
  "a refereed game": playRefereedGame,
  "a playing host's game": playHostedGame,
  "a game of seals, a miss and rulings": playGameWithRulings,
  "a peer game with a vote": playPeerGame,
  "a refereed game in any turn order": playFirstComeGame,
  "a playing host's game in any turn order": () => playFirstComeGame("--as red --guest blue"),
  "a peer game in any turn order": playFirstComePeerGame,
  "a game with a move file": playMoveFileGame,
  "a resumed game": playResumedGame,
  "a battle of a campaign": playCampaignGame,
};

for (const [name, playGame] of Object.entries(gameFactories)) {
  test(`${name} passes, with the program's fingerprint and dice`, async () => {
    const fixture = playGame();
    const { kind, fingerprint, turns } = JSON.parse(fixture.runShow("--all", "--format", "json"));
    const { title, text, findings } = await uploadFile(page, fixture.text);
    assert.equal(title, "Passed", text);
    assert.ok(text.includes(fingerprint), text);
    assert.ok(text.includes(` ${turns.flatMap(({ dice }) => dice ?? []).length} dice`), text);
    assert.equal(text.includes("the dice can be foreseen"), kind === "practice");
    assert.equal(findings.includes("The carried armies"), playGame === playCampaignGame);
    assert.match(findings, /Not checked.*The game's rules.*The thread/);
  });
}

test("a game passes at every stage of every turn", async () => {
  const lines = playGameWithRulings().text.trim().split("\n");
  for (let lineCount = 1; lineCount < lines.length; lineCount++) {
    const { title, text } = await pasteText(page, lines.slice(0, lineCount).join("\n"));
    assert.equal(title, "Passed", text);
  }
});

test("a new game claims no dice", async () => {
  const { text } = await uploadFile(page, createGame("--rules no-brain --as red").text);
  assert.match(text, /no turn has been rolled yet/);
});

test("the dice are those of the test vectors", async () => {
  const { turns } = JSON.parse(
    readFileSync(join(REPOSITORY_ROOT, "tests/vectors/dice.json"), "utf8"),
  );
  const rollInPage = ({ seed_text: seedText, sides }) => window.rollDice(seedText, sides);
  assert.ok(turns.length > 0);
  for (const turn of turns) {
    assert.deepEqual(
      (await page.evaluate(rollInPage, turn)).map(({ face }) => face),
      turn.faces,
    );
  }
});

test("the verdict is independent of encoding and line endings", async () => {
  const windowsText = `\ufeff${fordGameText.replaceAll("\n", "\r\n\r\n")}`;
  const utf16Bytes = Buffer.from(windowsText, "utf16le");
  const { text } = await uploadFile(page, fordGameText);
  assert.match(text, /^Passed/);
  for (const encodedContent of [windowsText, utf16Bytes, Buffer.from(utf16Bytes).swap16()]) {
    assert.equal((await uploadFile(page, encodedContent)).text, text);
  }
  assert.equal((await pasteText(page, fordGameText)).text, text);
});

test("a dropped file is checked", async () => {
  await pasteText(page, "");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "ford.turnseal"));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("h1").dispatchEvent(event);
  }, fordGameText);
  assert.equal((await waitForVerdict(page)).title, "Passed");
});

test("a posted fingerprint is compared with the file's", async () => {
  const fixture = playBotGame("--rules no-brain");
  const postedFingerprint = fixture.runShow("--turn", "2").trim().split("\n").at(-1);
  const compareFingerprint = async (text) => {
    await page.fill("#posted", text);
    return page.textContent("#comparison strong");
  };
  await uploadFile(page, fixture.text);
  assert.equal(await compareFingerprint(postedFingerprint), "The same");
  assert.equal(await compareFingerprint(postedFingerprint.replace("2-", "3-")), "Different");
  assert.equal(await compareFingerprint(postedFingerprint.replace("2-", "999-")), "Not compared");
  assert.equal(await compareFingerprint(postedFingerprint.slice(0, -1)), "Not a fingerprint");
});

test("input with nothing to check is reported as not checked", async () => {
  for (const content of ["", "\n\n", "Dear all, the dice were fine.", Buffer.from([0xff, 0, 7])]) {
    assert.equal((await uploadFile(page, content)).title, "Not checked");
  }
});

test("a browser without Ed25519 reports the missing support and does not pass", async () => {
  const oldBrowserPage = await openChecker();
  await oldBrowserPage.evaluate(() => {
    crypto.subtle.importKey = () => Promise.reject(new DOMException("", "NotSupportedError"));
  });
  const { title, text } = await uploadFile(oldBrowserPage, fordGameText);
  assert.equal(title, "Not checked");
  assert.match(text, /needs Ed25519/);
});

test("a browser without WebCrypto is told what to do", async () => {
  const insecurePage = await openChecker();
  await insecurePage.evaluate(() => void delete Crypto.prototype.subtle);
  for (const input of [fordGameText, playDiceGame().transcript]) {
    const { title, text } = await pasteText(insecurePage, input);
    assert.equal(title, "Not checked");
    assert.match(text, /^Not checked\s+This browser offers no WebCrypto here\. Save this page/);
  }
});

test("an audit yields to the event loop", async () => {
  const hasYielded = await page.evaluate(async (text) => {
    let hasTimerFired = false;
    setTimeout(() => (hasTimerFired = true));
    await window.auditGame(text);
    return hasTimerFired;
  }, fordGameText);
  assert.ok(hasYielded);
});

test("the page fits a mobile viewport", { skip: IS_FIREFOX }, async () => {
  const mobilePage = await openChecker({ viewport: { width: 320, height: 640 }, isMobile: true });
  await uploadFile(mobilePage, fordGameText);
  await mobilePage.click("summary");
  await mobilePage.waitForSelector(".dice");
  assert.deepEqual((await mobilePage.locator(".dice button").allTextContents()).slice(0, 2), [
    "6.1 (d6): 6",
    "6.2 (d6): 1",
  ]);
  assert.equal(await mobilePage.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("the page raises no error, makes no request, and its CSP blocks fetch", async () => {
  assert.deepEqual(page.unexpectedEvents, []);
  const violatedDirective = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) =>
          resolve(event.effectiveDirective),
        );
        fetch("data:,").then(
          () => resolve("allowed"),
          () => {},
        );
      }),
  );
  assert.equal(violatedDirective, "connect-src");
});

test("a game that descends from a practice game says so", async () => {
  const fixture = new GameFixture();
  const practiceGame = createGame("--rules free --seed hastings");
  fixture.runBinary(["new", fixture.gamePath, "--resume", practiceGame.gamePath]);
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  const { title, text } = await uploadFile(page, fixture.text);
  assert.equal(title, "Passed", text);
  assert.match(text, /This game descends from a practice game/);
  const reportVerdict = await pasteText(page, fixture.runShow("--all"));
  assert.match(reportVerdict.text, /This game descends from a practice game/);
});
