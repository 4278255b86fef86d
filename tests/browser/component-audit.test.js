// The checker and the replay page, on games with components and hidden cards.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explainTypedDie, openChecker, readExplanation, uploadFile } from "./checker.js";
import { createDealtGame, playPeerCardGame, playRefereedCardGame, readJson } from "./component-games.js";
import { openPage } from "./support.js";

const checkerPage = await openChecker();
const [refereedGame, peerGame] = [playRefereedCardGame(), playPeerCardGame()];
const isDealLine = (line) => Boolean(JSON.parse(line).record.act?.deal);

async function assertPasses(gameText, expectedPatterns) {
  const { title, text, findings } = await uploadFile(checkerPage, gameText);
  assert.match(title, /^Pass/i, text);
  for (const pattern of expectedPatterns) assert.match(text + findings, pattern);
}

test("a refereed game with hidden cards passes, and its unchecked hashes are listed", async () => {
  const uncheckedPattern = /The hidden cards and secret rolls: that each was played as it was dealt/;
  await assertPasses(refereedGame.text, [/Finished in turn 4/, uncheckedPattern]);
  const lines = refereedGame.text.trim().split("\n");
  await assertPasses(lines.slice(0, lines.findIndex(isDealLine)).join("\n"), [/Not finished: the file ends in turn 2/]);
});

test("a peer game with hidden cards passes at each deal and at its end, and its unchecked proofs are listed", async () => {
  const uncheckedPattern = /the proofs of the card keys, the shuffles, the decryption shares/;
  assert.ok(peerGame.waitingTexts.length >= 2);
  for (const gameText of peerGame.waitingTexts) await assertPasses(gameText, [/Not finished/, uncheckedPattern]);
  await assertPasses(peerGame.text, [/Finished in turn 4/, uncheckedPattern]);
});

for (const [kind, fixture] of Object.entries({ refereed: refereedGame, peer: peerGame })) {
  test(`a ${kind} game fails if any deal is removed, or swapped with a neighbouring record`, async () => {
    const lines = fixture.text.trim().split("\n");
    const dealIndices = [...lines.keys()].filter((index) => isDealLine(lines[index]));
    assert.ok(dealIndices.length >= 2);
    for (const index of dealIndices) {
      const swapWith = (otherIndex) => lines.with(index, lines[otherIndex]).with(otherIndex, lines[index]);
      const edits = { removed: lines.toSpliced(index, 1), earlier: swapWith(index - 1), later: swapWith(index + 1) };
      for (const [editName, editedLines] of Object.entries(edits)) {
        const { title } = await uploadFile(checkerPage, editedLines.join("\n"));
        assert.match(title, /^Fail/i, `line ${index + 1} ${editName}`);
      }
    }
  });
}

function playEveryKindOfDie() {
  const fixture = createDealtGame();
  const actions = "[roll crt 2:1 -1 for Kiev, roll 2 battle for Flank, reveal 1 from court, draw 1 from court for Supply, steal 1 from blue, discard 1 at random, supply -1]";
  fixture.applyOrders({ turn: 3, side: "red", actions });
  return fixture;
}

test("the checker gives each die the meaning that `explain` does", async () => {
  const fixture = playEveryKindOfDie();
  await uploadFile(checkerPage, fixture.text);
  const normalize = (text) => text.replace(/["“”]/g, "").toLowerCase();
  const { dice } = readJson(fixture, ["explain", "3"]);
  assert.equal(dice.length, 7);
  for (const { number, meaning } of dice) {
    const explanation = await explainTypedDie(checkerPage, `3.${number}`);
    assert.ok(normalize(explanation).includes(normalize(meaning)), `${meaning}\n${explanation}`);
  }
  assert.match(await explainTypedDie(checkerPage, "3.5"), /Purpose: draw, for “Supply”/);
});

test("the replay shows each turn's position and no hidden value, and explains a tapped die", async () => {
  const fixture = playEveryKindOfDie();
  const path = fixture.writeFile("replay.html", fixture.runShow("--format", "html", "--turn", "2"));
  const page = await openPage(path, { viewport: { width: 390, height: 844 }, hasTouch: true });
  assert.equal(await page.locator("#audit[class]").getAttribute("class"), "passed");
  const dealText = await page.locator("section:visible").innerText();
  assert.match(dealText, /"supply" is 2\.\s+Deck "court" has 4 cards to draw\. Hands: Red 3, Blue 3\.\s+Secret roll "Ambush"/);
  assert.doesNotMatch(dealText, /Levy|Battle|Spy|Plot/);
  const [{ total }] = readJson(fixture, ["show", "--side", "red"]).secret_rolls;
  assert.doesNotMatch(await page.textContent("main"), new RegExp(`\\b${total}\\b`));
  await page.keyboard.press("ArrowRight");
  assert.match(await page.locator("section:visible").innerText(), /From 2 to 1[^]*"supply" is 1\.[^]*Hands: Red 4, Blue 2\./);
  await page.tap('[data-die="3.2"]');
  assert.match(await readExplanation(page), /for “Flank”\s+On a “battle” die, that face is “(sword|flag|blank)”/);
  assert.deepEqual(page.unexpectedEvents, []);
});
