// What the checker page reads besides a plain game file, and what its verdict says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateRawSync } from "node:zlib";
import {
  explainTypedDie,
  listExpectedPhrases,
  openChecker,
  pasteText,
  readExplanation,
  uploadFile,
} from "./checker.js";
import { playDiceGame, playRefereedGame } from "./games.js";
import { createGame, playBotGame, REPOSITORY_ROOT } from "./support.js";

const page = await openChecker();
const diceGame = playDiceGame("Атака & <b>");
const expectedVerdict = await uploadFile(page, diceGame.text);
const [replayHtml, mailText] = ["html", "eml"].map((format) =>
  diceGame.runShow("--format", format),
);
const FIRST_FACE_PATTERN = /(<td>2\.1-2<td>[^<]*<td>)(\d)/;
const changeFace = (_, prefix, face) => prefix + ((Number(face) % 6) + 1);

function sendZip(fixture) {
  fixture.runBinary(["send", fixture.gamePath, "-o", "game.zip"]);
  return readFileSync(join(fixture.directory, "game.zip"));
}

/** Builds a zip archive of `contents`, with an archive comment. */
function buildZip(contents, { method = 8, flags = 0 } = {}) {
  const pack = (...fields) =>
    Buffer.concat(
      fields.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)),
    );
  let [body, directory] = [Buffer.of(), Buffer.of()];
  for (const [index, content] of contents.entries()) {
    const [name, bytes] = [Buffer.from(`files/${index}.txt`), Buffer.from(content)];
    const data = method ? deflateRawSync(bytes) : bytes;
    const sizes = pack(
      [4, crc32(bytes)],
      [4, data.length],
      [4, bytes.length],
      [2, name.length],
      [2, 0],
    );
    const header = Buffer.concat([pack([2, 20], [2, flags], [2, method], [4, 0]), sizes]);
    const location = Buffer.concat([Buffer.alloc(10), pack([4, body.length]), name]);
    directory = Buffer.concat([directory, pack([4, 0x02014b50], [2, 20]), header, location]);
    body = Buffer.concat([body, pack([4, 0x04034b50]), header, name, data]);
  }
  const counts = pack([4, 0x06054b50], [4, 0], [2, contents.length], [2, contents.length]);
  const end = pack([4, directory.length], [4, body.length], [2, 2]);
  return Buffer.concat([body, directory, counts, end, Buffer.from("hi")]);
}

/** Builds a mail from `[mediaType, content]` pairs. */
const buildMail = (...parts) =>
  [
    "From: host@example.org\nContent-Type: multipart/mixed;\n boundary=part\n",
    ...parts.map(
      ([mediaType, content]) =>
        `--part\nContent-Type: ${mediaType}\nContent-Transfer-Encoding: base64\n\n` +
        Buffer.from(content).toString("base64"),
    ),
    "--part--\n",
  ].join("\n");

for (const [name, content] of Object.entries({
  "the zip that `send` writes": sendZip(diceGame),
  "a zip with other files": buildZip(["Read me", diceGame.text, ""]),
  "an uncompressed zip": buildZip([diceGame.text], { method: 0 }),
  "a replay page": replayHtml,
  "a mail": mailText,
  "a mail with Unix line endings": mailText.replaceAll("\r\n", "\n"),
  "a forwarded mail": `Subject: Fwd\nContent-Type: message/rfc822\n\n${mailText}`,
  "a zip in a mail": buildMail(["application/zip", sendZip(diceGame)]),
})) {
  test(`the game in ${name} is checked`, async () => {
    assert.equal(expectedVerdict.title, "Passed");
    assert.equal((await uploadFile(page, content)).text, expectedVerdict.text);
  });
}

test("the log of a replay page and of a mail is compared with the game", async () => {
  const { dice } = JSON.parse(diceGame.runShow("--format", "json")).turns.at(-1);
  for (const content of [replayHtml, mailText])
    assert.ok(
      (await uploadFile(page, content)).findings.includes(`true face of ${dice.length} dice`),
    );
  const report = diceGame.runShow();
  const falseHtml = replayHtml.replace(FIRST_FACE_PATTERN, changeFace);
  const falseReport = diceGame
    .runShow("--width", "40")
    .replace(/(\[dice 2\.1-2: )(\d)/, changeFace);
  for (const content of [
    falseHtml,
    buildMail(["text/plain", falseReport], ["application/octet-stream", diceGame.text]),
    buildMail(["text/plain", report], ["text/html", falseHtml], ["text/plain", diceGame.text]),
    buildMail(["text/plain", report], ["text/html", falseHtml]),
  ]) {
    assert.match((await uploadFile(page, content)).text, /^Failed[^]*Die 2\.1 is shown as/);
  }
});

test("a mail with no game file is checked as reports", async () => {
  const { text } = await uploadFile(page, buildMail(["text/plain", diceGame.transcript]));
  assert.match(text, /^Passed\s+2 turns: 2 promises kept/);
});

test("a replay page of release 0.1.0 is checked", async () => {
  const readFixture = (extension) =>
    readFileSync(
      join(REPOSITORY_ROOT, `tests/fixtures/format-1/free-unfinished.${extension}`),
      "utf8",
    );
  const { title, text } = await uploadFile(page, readFixture("html"));
  assert.equal(title, "Passed", text);
  assert.equal(text, (await uploadFile(page, readFixture("turnseal"))).text);
  const falseHtml = readFixture("html").replace(
    /(<td>2\.1[-\d]*<\/td><td>[^<]*<\/td><td>)(\d)/,
    changeFace,
  );
  assert.match((await uploadFile(page, falseHtml)).text, /^Failed[^]*Die 2\.1 is shown as/);
});

test("a file with no readable game is not checked, and says why", async () => {
  const zipBytes = sendZip(diceGame);
  for (const [expectedMessage, content] of [
    [/holds no game file/, buildZip(["Read me"])],
    [/holds 2 game files/, buildZip([diceGame.text, diceGame.text])],
    [/encrypted/, buildZip([diceGame.text], { flags: 1 })],
    [/damaged or cut off/, zipBytes.subarray(0, -30)],
    [/compressed data cannot be read/, Buffer.from(zipBytes).fill(0xff, 43, 60)],
    [/carries no game file/, "<!doctype html><script>document.title = 'ran'</script><p>Hello"],
  ]) {
    const { title, text } = await uploadFile(page, content);
    assert.equal(title, "Not checked", text);
    assert.match(text, expectedMessage);
  }
  assert.equal(await page.evaluate(() => document.title), "Check a Turnseal game");
});

test("a verdict names the game, its players and whether it is finished", async () => {
  const fixture = playRefereedGame();
  const [, gameId] = /Game id:\s+(\w{8})/.exec(fixture.transcript);
  assert.deepEqual((await uploadFile(page, fixture.text)).text.split(/\n+/).slice(2, 5), [
    `Game: “game”, rules no-brain, id ${gameId}.`,
    "Players: Red (“Alice”), guest; Blue, guest; Referee, host.",
    "Not finished: the file ends in turn 5.",
  ]);
  const finishedGame = playBotGame("--scenario shield-wall");
  const [, winner] = /The game is over: (\w+) wins/.exec(finishedGame.transcript);
  assert.match(
    (await uploadFile(page, finishedGame.text)).text,
    new RegExp(
      `Finished in turn \\d+\\. The file says that ${winner} won\\. The winner was not rechecked`,
    ),
  );
  fixture.runCommand("ruling draw --why dusk");
  assert.match((await uploadFile(page, fixture.text)).text, /says that it is a draw/);
});

test("a verdict goes when the text changes", async () => {
  assert.equal((await pasteText(page, diceGame.text)).title, "Passed");
  await page.fill("#text", "x");
  const visibleText = await page.evaluate(() => document.body.innerText);
  assert.doesNotMatch(visibleText, /Passed|Checked|Tap a die|fingerprint/);
});

test("a die is explained from a game file and from reports, as by the program", async () => {
  const { fromSeed, fromFile } = listExpectedPhrases(diceGame, "2.3");
  const logPhrase = 'Red rolls 4d6dl1 for "Атака & ';
  for (const [content, expectedPhrases] of [
    [diceGame.transcript, [...fromSeed, logPhrase]],
    [diceGame.runShow("--all", "--width", "40"), [...fromSeed, logPhrase]],
    [diceGame.text, [...fromSeed, ...fromFile, "for “Атака & <b>”"]],
  ]) {
    await uploadFile(page, content);
    const explanation = await explainTypedDie(page, "2.3");
    for (const phrase of expectedPhrases)
      assert.ok(explanation.includes(phrase), `${phrase} in ${explanation}`);
    await page.click("#findings summary");
    await page.click('[data-die="2.3"]');
    assert.equal(await readExplanation(page), explanation);
  }
  assert.match(await explainTypedDie(page, "2.999"), /Turn 2 has \d+ dice/);
  assert.match(await explainTypedDie(page, "9.1"), /Turn 9 is not among/);
  assert.match(await explainTypedDie(page, "six"), /Type a turn, a dot/);
});

test("a promise that was not pasted is not said to be kept", async () => {
  await pasteText(page, diceGame.runShow("--turn", "2"));
  const explanation = await explainTypedDie(page, "2.1");
  assert.match(explanation, /Its promise was not pasted/);
  assert.doesNotMatch(explanation, /keeps the promise/);
});

test("users' text stays text", async () => {
  const fixture = createGame("--rules free --seed x --player red=<b>Al</b>");
  fixture.applyOrders({ turn: 2, side: "red", rolls: "[d6 for <img src=x>]" });
  const { text } = await uploadFile(page, fixture.runShow("--format", "html"));
  assert.match(text, /Red \(“<b>Al<\/b>”\)/);
  assert.match(await explainTypedDie(page, "2.1"), /<img src=x>/);
  assert.equal(await page.evaluate(() => document.querySelectorAll("img, b").length), 0);
  assert.deepEqual(page.unexpectedEvents, []);
});

test("every field has a label, and the verdict is announced", async () => {
  const { unlabelledIds, verdictRole } = await page.evaluate(() => ({
    unlabelledIds: [...document.querySelectorAll("input, textarea")]
      .filter(({ labels }) => !labels.length)
      .map(({ id }) => id),
    verdictRole: document.getElementById("verdict").role,
  }));
  assert.deepEqual([unlabelledIds, verdictRole], [[], "status"]);
});
