import assert from "node:assert/strict";
import { test } from "node:test";
import { uploadFile, openChecker } from "./checker.js";
import {
  toCanonicalJson,
  forgeGame,
  derivePublicKey,
  parseRecords,
  computeSha256,
  signRecord,
} from "./forge.js";
import {
  playRefereedGame,
  playHostedGame,
  playPeerGame,
  playGameWithRulings,
  playFirstComeGame,
  playFirstComePeerGame,
} from "./games.js";
import { playBotGame } from "./support.js";

const page = await openChecker();
const UNRELATED_HASH = computeSha256("something else");

/** Returns a game's text and a `forge` function. `signerStores` lists `[seat, storeName]` pairs. */
function createForgeableGame(fixture, signerStores) {
  const masterSecrets = Object.fromEntries(
    signerStores.map(([seat, storeName]) => [seat, fixture.exportMasterSecret(storeName)]),
  );
  const { text } = fixture;
  return {
    text,
    masterSecrets,
    forge: (mutateRecords, preservedFields) =>
      forgeGame(text, masterSecrets, mutateRecords, preservedFields),
  };
}

const refereedGame = createForgeableGame(playRefereedGame(), [["referee"]]);
const hostedGame = createForgeableGame(playHostedGame(), [["red"]]);
const gameWithRulings = createForgeableGame(playGameWithRulings(), [["referee"]]);
const peerGame = createForgeableGame(
  playPeerGame(),
  ["york", "tudor", "percy"].map((seat) => [seat, seat]),
);
const firstComeGame = createForgeableGame(playFirstComeGame(), [["referee"]]);
const firstComeHostedGame = createForgeableGame(playFirstComeGame("--as red --guest blue"), [
  ["red"],
]);
const firstComePeerGame = createForgeableGame(
  playFirstComePeerGame(),
  ["york", "tudor", "percy"].map((seat) => [seat, seat]),
);
const practiceGameText = playBotGame("--rules no-brain", "x").text;
const practiceMasterSecrets = { referee: computeSha256("turnseal/1 practice x") };

const refereedLines = refereedGame.text.trim().split("\n");
const spliceLines = (...spliceArguments) => refereedLines.toSpliced(...spliceArguments).join("\n");
const forgePracticeHeader = (overrides, masterSecret) =>
  signRecord({ ...parseRecords(practiceGameText)[0], ...overrides }, masterSecret);
const findRecordIndex = (records, turn, kind) =>
  records.findIndex((record) => record.turn === turn && record.act[kind]);
const removeRecord = (turn, kind) => (_, records) =>
  records.splice(findRecordIndex(records, turn, kind), 1);
const swapWithNextRecord = (turn, kind) => (_, records) => {
  const recordIndex = findRecordIndex(records, turn, kind);
  records.splice(recordIndex, 2, records[recordIndex + 1], records[recordIndex]);
};
const insertBeforeReveal = (turn, act) => (_, records) => {
  const recordIndex = findRecordIndex(records, turn, "reveal");
  records.splice(recordIndex, 0, { ...records[recordIndex], act });
};

/** Adds the group order to the signature's scalar S, which non-strict verifiers accept. */
function makeSignatureUnreduced(line) {
  const { record, sig: signature } = JSON.parse(line);
  const reverseHexBytes = (hexDigits) => Buffer.from(hexDigits, "hex").reverse().toString("hex");
  const groupOrder = 2n ** 252n + 27742317777372353535851937790883648493n;
  const unreducedScalar = BigInt(`0x${reverseHexBytes(signature.slice(64))}`) + groupOrder;
  return toCanonicalJson({
    record,
    sig: signature.slice(0, 64) + reverseHexBytes(unreducedScalar.toString(16).padStart(64, "0")),
  });
}

/** With the identity point as key, R = the base point and S = 1 verify for any message. */
function forgeWeakKeyHeader() {
  const [record] = parseRecords(refereedGame.text);
  record.seats.at(-1).key = "01".padEnd(64, "0");
  return toCanonicalJson({ record, sig: "58".padEnd(64, "6") + "01".padEnd(64, "0") });
}

const invalidFileCases = [
  ["a truncated line", /not JSON/, refereedGame.text.slice(0, -40)],
  ["a space", /canonical spelling/, refereedGame.text.replace('"n":1', '"n": 1')],
  ["a repeated field", /canonical spelling/, refereedGame.text.replace('"n":1', '"n":7,"n":1')],
  ["a fraction", /not an integer/, refereedGame.text.replace('"n":1', '"n":1.5')],
  ["deep nesting", /more than 32 deep/, `{"record":${"[".repeat(99)}${"]".repeat(99)}}`],
  [
    "an empty field",
    /empty field/,
    refereedGame.forge((findAct) => (findAct(2, "reveal").opens = [])),
  ],
  ["markup", /“<b>x” is unknown/, refereedGame.forge((findAct) => (findAct(2, "fix")["<b>x"] = 1))],
  [
    "a missing field",
    /“secret” is missing/,
    refereedGame.forge((findAct) => delete findAct(2, "reveal").secret),
  ],
  ["a modified header", /founder's signature/, refereedGame.text.replace("Alice", "Alica")],
  ["changed orders", /turn 2[^]*signature of referee/, refereedGame.text.replace("Yield", "Wield")],
  [
    "a missing signature",
    /signature of referee/,
    spliceLines(1, 1, refereedLines[1].replace(/,"sig".*/, "}")),
  ],
  [
    "an unreduced signature",
    /canonical form/,
    spliceLines(1, 1, makeSignatureUnreduced(refereedLines[1])),
  ],
  ["a weak key", /key is weak/, forgeWeakKeyHeader()],
  [
    "a second side's claim",
    /red gave orders out of turn/,
    firstComeGame.forge(insertBeforeReveal(2, { fix: { side: "red", orders: {} } })),
  ],
  [
    "luck in a claim to a playing host",
    /luck that it did not owe/,
    firstComeHostedGame.forge((findAct) => (findAct(2, "fix").luck = "withtheclaim")),
  ],
  [
    "a reveal before a peer has yielded",
    /still owed/,
    firstComePeerGame.forge(removeRecord(2, "fix")),
  ],
  [
    "an overridden concession that takes effect",
    /seat of percy without cause/,
    firstComePeerGame.forge((findAct) => (findAct(2, "result").status.seats[2].out = true)),
  ],
  ["a dropped record", /misnumbered/, spliceLines(1, 1)],
  ["a repeated record", /misnumbered/, spliceLines(1, 0, refereedLines[1])],
  ["a dropped turn", /missing or moved/, spliceLines(1, 4)],
  ["another game's record", /another game/, spliceLines(1, 1, hostedGame.text.split("\n")[1])],
  [
    "a fork",
    /A fork: referee/,
    spliceLines(
      2,
      0,
      signRecord(
        { ...parseRecords(refereedLines[1])[0], at: 1 },
        refereedGame.masterSecrets.referee,
      ),
    ),
  ],
  [
    "a rewritten turn",
    /turn 3[^]*hash chain/,
    refereedGame.forge((findAct) => (findAct(2, "fix").orders.say = "Hello"), ["prev"]),
  ],
  ["peers' records swapped", /out of order/, peerGame.forge(swapWithNextRecord(2, "fix"))],
  [
    "a changed die",
    /Die 1\.3 is recorded as/,
    refereedGame.forge((findAct) => findAct(1, "result").dice[2].face++),
  ],
  [
    "an impossible die",
    /No die has 0/,
    refereedGame.forge((findAct) => (findAct(1, "result").dice[0].sides = 0)),
  ],
  [
    "another secret",
    /breaks its promise/,
    refereedGame.forge((findAct) => (findAct(2, "reveal").secret = UNRELATED_HASH)),
  ],
  [
    "a swapped promise",
    /changes the next promise/,
    refereedGame.forge(
      (findAct) => (findAct(2, "result").status.seats[2].promise = UNRELATED_HASH),
    ),
  ],
  [
    "orders changed after the reveal",
    /names other orders/,
    refereedGame.forge((findAct) => (findAct(2, "fix").orders.say = "Hello"), ["fixed"]),
  ],
  [
    "a padded seed text",
    /seed text is not/,
    refereedGame.forge((findAct) => (findAct(2, "result").seed_text += " x=1")),
  ],
  [
    "luck outside the seed",
    /seed text is not/,
    refereedGame.forge((findAct) => (findAct(2, "fix").luck = "quiteotherluck")),
  ],
  [
    "reused luck",
    /is reused/,
    refereedGame.forge((findAct) => (findAct(3, "fix").luck = findAct(2, "fix").luck)),
  ],
  [
    "orders with no luck",
    /gave no luck/,
    refereedGame.forge((findAct) => delete findAct(2, "fix").luck),
  ],
  [
    "a second luck",
    /luck that it did not owe/,
    refereedGame.forge(insertBeforeReveal(1, { fix: { side: "red", luck: "asecondtry" } })),
  ],
  ["an early reveal", /still owed/, refereedGame.forge(removeRecord(2, "fix"))],
  [
    "orders out of turn",
    /out of turn/,
    refereedGame.forge((findAct) => (findAct(1, "fix").orders = {})),
  ],
  [
    "a host ordering after the luck",
    /after hearing from/,
    hostedGame.forge(swapWithNextRecord(2, "fix")),
  ],
  [
    "a host ordering twice",
    /changed its final orders/,
    hostedGame.forge(insertBeforeReveal(2, { fix: { side: "red", orders: {} } })),
  ],
  [
    "a playing host's ruling",
    /Only a referee/,
    hostedGame.forge(insertBeforeReveal(2, { miss: { side: "blue", why: "late" } })),
  ],
  [
    "a miss that discards good luck",
    /owed nothing/,
    refereedGame.forge(insertBeforeReveal(1, { miss: { side: "red", why: "late" } })),
  ],
  [
    "a broken seal",
    /break their seal/,
    peerGame.forge((findAct) => (findAct(2, "reveal").opens[0].orders.say = "War!")),
  ],
  [
    "an unopened seal",
    /did not open/,
    gameWithRulings.forge((findAct) => findAct(2, "reveal").opens.pop()),
  ],
  [
    "dice in a ruling",
    /rolls no dice/,
    gameWithRulings.forge((findAct) =>
      findAct(3, "result").dice.push({ sides: 6, face: 6, purpose: "x" }),
    ),
  ],
  ["a peer left out of the seed", /closed before york/, peerGame.forge(removeRecord(2, "reveal"))],
  [
    "a peer ordering for another",
    /york acts for tudor/,
    peerGame.forge((findAct) => (findAct(2, "fix").side = "tudor")),
  ],
  [
    "a peer eliminated without cause",
    /seat of tudor without cause/,
    peerGame.forge((findAct) => (findAct(1, "result").status.seats[1].out = true)),
  ],
  [
    "a peer's key swapped",
    /seat of tudor without cause/,
    peerGame.forge(
      (findAct) => (findAct(1, "result").status.seats[1].key = derivePublicKey(UNRELATED_HASH)),
    ),
  ],
  [
    "a key in two seats",
    /key that is taken/,
    peerGame.forge(
      (findAct) => (findAct(1, "join").key = derivePublicKey(peerGame.masterSecrets.york)),
    ),
  ],
  [
    "play after the end",
    /already over/,
    refereedGame.forge((findAct) => (findAct(2, "result").status.outcome = { ending: "played" })),
  ],
  [
    "a mismatched practice seed",
    /key does not follow/,
    forgePracticeHeader({ seed: "y" }, practiceMasterSecrets.referee),
  ],
  [
    "a chosen practice secret",
    /secret does not follow/,
    forgeGame(practiceGameText, practiceMasterSecrets, (findAct) => {
      findAct(1, "reveal").promise = findAct(1, "result").status.seats[2].promise =
        computeSha256(UNRELATED_HASH);
      findAct(2, "reveal").secret = UNRELATED_HASH;
    }),
  ],
];

test("forging with no mutation returns the same file", () => {
  for (const game of [refereedGame, hostedGame, gameWithRulings, peerGame]) {
    assert.equal(
      game.forge(() => {}),
      game.text,
    );
  }
});

test("a file of another format is not checked", async () => {
  const header = forgePracticeHeader({ format: 2 }, practiceMasterSecrets.referee);
  assert.match((await uploadFile(page, header)).text, /^Not checked\s+.*only format 1/);
});

for (const [name, expectedMessage, content] of invalidFileCases) {
  test(`${name} fails`, async () => {
    const { title, text } = await uploadFile(page, content);
    assert.equal(title, "Failed", text);
    assert.match(text, expectedMessage);
  });
}
