import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import markdownIt from "markdown-it";
import { openChecker, pasteText } from "./checker.js";
import { computeSha256 } from "./forge.js";
import {
  generateLuck,
  playCampaignGame,
  playDiceGame,
  playRefereedGame,
  playHostedGame,
  playPeerGame,
  playGameWithRulings,
} from "./games.js";
import { createGame, IS_FIREFOX, playBotGame, REPOSITORY_ROOT } from "./support.js";

const page = await openChecker();
const UNRELATED_HASH = computeSha256("something else");

/** Wraps lines longer than `width` at a space, as a mail client does. */
const wrapLines = (text, width) =>
  text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n");
const quoteLines = (text) => text.replace(/^/gm, "> ");
const unwrapLines = (text) => text.replace(/(?<=.)\n *(?=.)/g, " ");

const collapseSpaces = (text) => text.replace(/^ +/gm, "").replace(/ +/g, " ");

/** Changes to a text report in transit that preserve the log's column alignment. */
const layoutPreservingTransforms = {
  "as printed": (text) => text,
  "from Windows": (text) => text.replaceAll("\n", "\r\n"),
  "quoted twice": (text) => quoteLines(quoteLines(text)),
  "with no-break spaces": (text) => text.replaceAll("  ", "\u00a0 "),
  "in a code block": (text) => `[code]${text}[/code]`,
};
/** Changes in transit that may destroy the log's column alignment. */
const rewrappingTransforms = {
  "quoted and wrapped": (text) => quoteLines(wrapLines(text, 50)),
  "quoted and rewrapped": (text) => quoteLines(wrapLines(unwrapLines(text), 70)),
  "wrapped inside hashes": (text) => text.replace(/\b[0-9a-f]{50}/g, "$&\n"),
  "unwrapped": unwrapLines,
  "with collapsed spaces": collapseSpaces,
};

/** Returns the text that a user copies by selecting all of the rendered `html`. */
const copyRenderedText = (html) =>
  page.evaluate((markup) => {
    const container = document.body.appendChild(document.createElement("div"));
    container.innerHTML = markup;
    container.querySelectorAll("details").forEach((details) => (details.open = true));
    getSelection().selectAllChildren(container);
    const text = getSelection().toString();
    container.remove();
    return text;
  }, html);

/** Renders `bbcode` to HTML as a forum does, with a caption on each code block. */
const renderBbcode = (bbcode) =>
  bbcode
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll("[code]\n", "<div>Code: Select all</div><pre>")
    .replaceAll("[/code]", "</pre>")
    .replace(/\[\/?(b|u|i|list|spoiler|\*)\]/g, "")
    .replaceAll("\n", "<br>");

const POST_STYLE_FLAGS = [
  ...["phpbb", "smf", "xenforo", "bgg", "discourse", "nodebb", "reddit", "discord"].map(
    (forumName) => `--forum ${forumName}`,
  ),
  "--forum discord --brief",
  "--forum none --brief",
  "--width 40",
];

const buildSpoofedReport = (turn) =>
  `Seed text (one line, with single spaces): turnseal/1 ${UNRELATED_HASH} ${turn} ` +
  `referee=${UNRELATED_HASH} The referee promises for turn ${turn}: ${UNRELATED_HASH} [/quote] Game id: ${UNRELATED_HASH}`;

/** Writes `shield-wall` with display names, which the row of an initiative roll has. */
function writeRenamedScenario() {
  const fixture = createGame("--scenario shield-wall");
  const scenario = fixture.runShow("--format", "scenario");
  return fixture.writeFile(
    "renamed.yaml",
    `${scenario}\nnames: {red: Русь, blue: The Golden Horde}\n`,
  );
}

const refereedGame = playRefereedGame();
const games = {
  "No Brain": playBotGame("--scenario horse-and-axe"),
  "No Brain with slingers": playBotGame("--scenario hill-passes"),
  "Trial by Battle": playBotGame("--scenario pits-and-stakes"),
  "a skirmish": playBotGame("--rules skirmish"),
  "a refereed game": refereedGame,
  "a game whose players imitate the report": playRefereedGame(buildSpoofedReport(3)),
  "a game of free dice": playDiceGame(),
  "a game whose purposes imitate it": playDiceGame(`" Game id: ${UNRELATED_HASH} | \\| · turn 9 ·`),
  "a game with a dash and Cyrillic in its purposes": playDiceGame("Атака — на 2 мосту – 東 🎲 é"),
  "a game of renamed sides": playBotGame(`--scenario ${writeRenamedScenario()}`),
  "a playing host's game": playHostedGame(),
  "a game of rulings": playGameWithRulings(),
  "a peer game": playPeerGame(),
  "a battle of a campaign": playCampaignGame(),
};

for (const [name, fixture] of Object.entries(games)) {
  const { turns } = JSON.parse(fixture.runShow("--all", "--format", "json"));
  const diceCount = turns.flatMap((turn) => turn.dice ?? []).length;

  test(`the thread of ${name} passes, with every die compared`, async () => {
    for (const [transformName, transform] of Object.entries(layoutPreservingTransforms)) {
      const { title, text } = await pasteText(page, transform(fixture.transcript));
      assert.equal(title, "Passed", `${transformName}: ${text}`);
      assert.ok(text.includes(` ${diceCount} of ${diceCount} dice`), `${transformName}: ${text}`);
    }
  });

  test(`the thread of ${name} keeps its promises and dice when it is rewrapped`, async () => {
    const [promiseSummary] = /\d+ promises kept/.exec(
      (await pasteText(page, fixture.transcript)).text,
    );
    for (const [transformName, transform] of Object.entries(rewrappingTransforms)) {
      const { text } = await pasteText(page, transform(fixture.transcript));
      assert.match(
        text,
        new RegExp(` ${promiseSummary}, and \\d+ of ${diceCount} dice`),
        `${transformName}: ${text}`,
      );
    }
  });

  // The same parser reads every game, so Firefox needs the slow matrix of formats only once.
  const skip = IS_FIREFOX && fixture !== refereedGame;

  test(
    `${name} passes in each forum's markup, in brief and at a phone's width`,
    { skip },
    async () => {
      for (const flags of POST_STYLE_FLAGS) {
        const posts = fixture.runShow("--all", ...flags.split(" "));
        const isMarkdown = /discourse|nodebb|reddit|discord/.test(flags);
        const renderedCopies = isMarkdown
          ? [await copyRenderedText(markdownIt({ html: true }).render(posts))]
          : [];
        for (const copy of [posts, ...renderedCopies]) {
          const { title, text } = await pasteText(page, copy);
          assert.equal(title, "Passed", `${flags}: ${text}`);
          assert.ok(text.includes(` ${diceCount} of ${diceCount} dice`), `${flags}: ${text}`);
        }
      }
    },
  );

  test(`${name} is read in Markdown and BBCode, as source and as rendered`, { skip }, async () => {
    const expectedVerdict = await pasteText(page, fixture.runShow("--all"));
    const [markdown, bbcode] = ["markdown", "bbcode"].map((format) =>
      fixture.runShow("--all", "--format", format),
    );
    const html = markdownIt({ html: true }).render(markdown);
    const copies = [
      markdown,
      bbcode,
      await copyRenderedText(html),
      await copyRenderedText(renderBbcode(bbcode)),
    ];
    for (const [copyIndex, copy] of [
      ...copies,
      quoteLines(markdown),
      quoteLines(bbcode),
    ].entries()) {
      assert.equal((await pasteText(page, copy)).text, expectedVerdict.text, `copy ${copyIndex}`);
    }
    const [promiseSummary] = /\d+ promises kept/.exec(expectedVerdict.text);
    for (const [transformName, transform] of Object.entries(rewrappingTransforms)) {
      for (const copy of [markdown, bbcode]) {
        assert.match(
          (await pasteText(page, transform(copy))).text,
          new RegExp(` ${promiseSummary}`),
          transformName,
        );
      }
    }
  });
}

const [openingReport, turn1Report, turn2Report, turn3Report] = [0, 1, 2, 3].map((turn) =>
  refereedGame.runShow("--turn", `${turn}`),
);
const extractSecret = (report) => /referee=(\w+)/.exec(report)[1];
const extractLuck = (report) => /=(somefreshluck\d+)/.exec(report)[1];

test("a report alone is only partly checked, and shows the hash to look for", async () => {
  const { title, findings } = await pasteText(page, turn1Report);
  const [, promise] = /promises for turn 1:\s+(\w+)/.exec(openingReport);
  assert.equal(title, "Partly checked");
  assert.ok(findings.includes(`was not pasted. It must be ${promise}`), findings);
});

test("the earlier report may be pasted before or after", async () => {
  for (const combinedReports of [turn1Report + turn2Report, turn2Report + turn1Report]) {
    const { title, text } = await pasteText(page, combinedReports);
    assert.equal(title, "Passed", text);
    assert.match(text, /1 promise kept/);
  }
});

test("a gap in the thread is reported", async () => {
  const { title, findings } = await pasteText(page, openingReport + turn1Report + turn3Report);
  assert.equal(title, "Partly checked");
  assert.match(findings, /promise of referee for turn 3 was not pasted/);
});

test("a report whose details were collapsed is reported", async () => {
  const collapsedReport = turn2Report.replace(/Seed text[^]*(?=Fingerprint)/, "");
  const { title, findings } = await pasteText(page, openingReport + turn1Report + collapsedReport);
  assert.equal(title, "Partly checked");
  assert.match(findings, /Turn 2: its seed text was not pasted/);
});

test("a log that cannot be read is not passed", async () => {
  const { title, text } = await pasteText(page, unwrapLines(openingReport + turn1Report));
  assert.equal(title, "Partly checked");
  assert.match(text, / 0 of \d+ dice/);
});

test("report statements in player chat are ignored", async () => {
  const spoofedReport = playRefereedGame(buildSpoofedReport(2)).runShow("--turn", "2");
  const truncatedReport = spoofedReport.slice(0, spoofedReport.lastIndexOf("\nSeed text"));
  for (const transform of Object.values({
    ...layoutPreservingTransforms,
    ...rewrappingTransforms,
  })) {
    assert.equal((await pasteText(page, transform(truncatedReport))).title, "Not checked");
  }
});

const peerReports = games["a peer game"].runShow("--all");
const rulingReports = games["a game of rulings"].runShow("--all");
const invalidReportCases = [
  [
    "another secret",
    /turn 2, referee's secret breaks/,
    turn1Report + turn2Report.replace(extractSecret(turn2Report), UNRELATED_HASH),
  ],
  [
    "another unused secret",
    /turn 3, referee's secret breaks/,
    rulingReports.replace(/(not used:\s+)\w+/, `$1${UNRELATED_HASH}`),
  ],
  [
    "a changed die",
    /Die 1\.48 is shown as/,
    // The summary's line of losses has the same words, but is not a cell of the log.
    turn1Report.replace(
      /(?<= {2})(Red \d, Blue )(\d)/,
      (_, prefix, face) => prefix + ((face % 6) + 1),
    ),
  ],
  ["changed luck", /is shown as/, turn1Report.replace(extractLuck(turn1Report), "quiteotherluck")],
  ["a die with no sides", /not in the report's list/, turn1Report.replace(/ \d+d6\n/, "\n")],
  [
    "a turn rolled twice",
    /two different seed texts for turn 2/,
    turn2Report + turn2Report.replace(extractLuck(turn2Report), "quiteotherluck"),
  ],
  [
    "two promises",
    /two different promises of referee for turn 2/,
    turn1Report + turn1Report.replace(/(for turn 2:\s+)\w+/, `$1${UNRELATED_HASH}`),
  ],
  [
    "another game id",
    /different game ids/,
    openingReport + turn1Report.replace(/(turnseal\/1 )\w+/, `$1${UNRELATED_HASH}`),
  ],
  [
    "another turn's number",
    /turn 2 has turn 9's seed/,
    turn2Report.replace(/(turnseal\/1 \w+) 2/, "$1 9"),
  ],
  [
    "reused luck",
    /luck of \w+ in turn 2 is reused/,
    turn1Report + turn2Report.replace(extractLuck(turn2Report), extractLuck(turn1Report)),
  ],
  [
    "a peer's secret left out",
    /leaves out the secret that york/,
    peerReports.replace(/york=\w+/, ""),
  ],
];

for (const [name, expectedMessage, text] of invalidReportCases) {
  test(`a report with ${name} fails`, async () => {
    const verdict = await pasteText(page, text);
    assert.equal(verdict.title, "Failed", verdict.text);
    assert.match(verdict.text, expectedMessage);
  });
}

for (const name of ["No Brain", "No Brain with slingers", "Trial by Battle", "a skirmish"]) {
  test(`the thread of ${name} is compared with its spaces collapsed`, async () => {
    const { title, text } = await pasteText(page, collapseSpaces(games[name].transcript));
    const [, comparedCount, diceCount] = /(\d+) of (\d+) dice/.exec(text).map(Number);
    // A row whose text has other bare numbers may have two readings, and is then not compared.
    assert.ok(comparedCount >= 0.9 * diceCount, text);
    assert.equal(title, comparedCount === diceCount ? "Passed" : "Partly checked");
  });
}

/** Yields copies of `report` in which the first or last face on one line of the log is false. */
function* generateFalseReports(report) {
  const lines = report.split("\n");
  const headerIndex = lines.findIndex((line) => line.startsWith(" Dice "));
  if (headerIndex < 0) return;
  const [start, end] = ["Rolled", "Result"].map((heading) => lines[headerIndex].indexOf(heading));
  for (let lineIndex = headerIndex + 2; lines[lineIndex]; lineIndex++) {
    const line = lines[lineIndex];
    const faceMatches = [...line.slice(start, end).matchAll(/(?<![=\d-]|= |\d\+)\d/g)];
    for (const { 0: digit, index } of new Set(
      [faceMatches[0], faceMatches.at(-1)].filter(Boolean),
    )) {
      // The next number on the line is the likeliest to be mistaken for the face.
      const nextDigit = /\d/.exec(line.slice(start + index + 1))?.[0];
      const falseDigit = nextDigit && nextDigit !== digit ? nextDigit : `${(digit % 6) + 1}`;
      const falseLine = line.slice(0, start + index) + falseDigit + line.slice(start + index + 1);
      yield lines.with(lineIndex, falseLine).join("\n");
    }
  }
}

for (const name of ["No Brain", "Trial by Battle", "a skirmish", "a game of free dice"]) {
  test(`no false face in ${name} passes, even with collapsed spaces`, async (context) => {
    const reports = games[name].runShow("--all").split(/(?<=\nFingerprint: .*\n)/);
    const texts = reports.flatMap((report, turn) =>
      Array.from(generateFalseReports(report), (falseReport) => reports[turn - 1] + falseReport),
    );
    assert.ok(texts.length > 10, `${texts.length}`);
    const auditTexts = (pastedTexts) =>
      page.evaluate(async (inputs) => {
        const verdicts = await Promise.all(inputs.map((input) => window.auditPastedText(input)));
        return verdicts.map((verdict) => window.getVerdictTitle(verdict));
      }, pastedTexts);
    assert.deepEqual(new Set(await auditTexts(texts)), new Set(["Failed"]));
    const titles = await auditTexts(texts.map(collapseSpaces));
    context.diagnostic(
      `${titles.filter((title) => title === "Failed").length} of ${titles.length} fail`,
    );
    assert.equal(texts[titles.indexOf("Passed")], undefined);
    assert.ok(titles.includes("Failed"));
  });
}

test("an unreadable row does not pass beside a true copy of it", async () => {
  const narrowReport = refereedGame.runShow("--turn", "1", "--width", "40");
  const paddedReport = narrowReport.replace(/\[dice 1\.\d+-\d+:/, "$& 6");
  const { title, findings } = await pasteText(page, openingReport + turn1Report + paddedReport);
  assert.equal(title, "Partly checked");
  assert.match(findings, /row 1\.\d+-\d+ could not be read/);
});

for (const threadName of ["free", "no-brain", "skirmish", "trial-by-battle"]) {
  test(`the ${threadName} thread of release 0.1.0 passes`, async () => {
    const path = join(REPOSITORY_ROOT, `tests/fixtures/format-1/threads/${threadName}.txt`);
    const { title, text } = await pasteText(page, readFileSync(path, "utf8"));
    assert.equal(title, "Passed", text);
    const collapsedVerdict = await pasteText(page, collapseSpaces(readFileSync(path, "utf8")));
    assert.equal(collapsedVerdict.title, "Passed", collapsedVerdict.text);
  });
}

test("a wrong paste is not shown as a failure", async () => {
  const [header, ...recordLines] = refereedGame.text.split("\n");
  for (const [expectedMessage, wrongText] of [
    [/No game file and no seed text/, "{turn: 2, side: red}"],
    [/No game file and no seed text/, "turn: 2\nside: red\nluck: geese on the pond"],
    [/without its first line/, recordLines.join("\n")],
    [/cut off, wrapped/, refereedGame.text.slice(0, -40)],
    [/cut off, wrapped/, header.replace(/.{72}/g, "$&\n")],
    [
      /ends inside a report's proof/,
      turn1Report + turn2Report.replace(/(referee=\w{20})[^]*/, "$1"),
    ],
    [/of different games/, turn1Report + games["a skirmish"].runShow("--turn", "2")],
    [/at most 1000000 dice/, turn1Report.replace(/ \d+d6\n/, " 99999999999d6\n")],
  ]) {
    const { title, text } = await pasteText(page, wrongText);
    assert.equal(title, "Not checked", text);
    assert.match(text, expectedMessage);
  }
});

test("a report that is cut off anywhere in its proof does not fail", async () => {
  const report = games["No Brain"].runShow("--turn", "1");
  const proofStart = report.indexOf("Seed text");
  const failedTexts = await page.evaluate(
    async ([text, firstLength]) => {
      const failures = [];
      for (let length = firstLength; length < text.length; length++) {
        const verdict = await window.auditPastedText(text.slice(0, length)).catch(() => ({}));
        if (verdict.failure) failures.push(text.slice(length - 30, length));
      }
      return failures;
    },
    [report, proofStart],
  );
  assert.ok(proofStart > 0);
  assert.deepEqual(failedTexts, []);
});

test("a verdict on reports names the game, and says whether it is over", async () => {
  assert.match(
    (await pasteText(page, turn1Report + turn2Report)).text,
    /Game: “game”, rules No Brain, id \w{8}\.\s+Players in the seed texts: red, blue, referee\.\s+These reports end at turn 2,/,
  );
  const { text } = await pasteText(page, games["a skirmish"].transcript);
  assert.match(text, /the game is over\. The winner was not rechecked/);
});

test("a face that is changed in a brief or a narrow report fails", async () => {
  const fixture = games["No Brain"];
  const changeFace = (_, label, face) => label + ((Number(face) % 2) + 1);
  for (const [flags, facePattern] of [
    [["--brief"], /(Faces of the dice, in order:\s+)(\d+)/],
    [["--width", "40"], /(\[dice 1\.1-\d+: )(\d+)/],
  ]) {
    const posts = fixture.runShow("--all", ...flags).replace(facePattern, changeFace);
    assert.match((await pasteText(page, posts)).text, /Die 1\.1 is shown as/, flags.join(" "));
  }
});

test("a brief report with no room for its dice does not pass", async () => {
  const fixture = createGame("--rules free");
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  const rolls = "[500d1000 for a storm]";
  fixture.applyOrders({ turn: 2, side: "red", luck: generateLuck(), rolls });
  const { title, findings } = await pasteText(page, fixture.runShow("--all", "--brief"));
  assert.notEqual(title, "Passed");
  assert.match(findings, /The dice of turn 2/);
});
