// Helpers that operate the checker page through its user interface.
import { join } from "node:path";
import { GameFixture, openPage } from "./support.js";

export function openChecker({ relayUrls = [], ...options } = {}) {
  const fixture = new GameFixture();
  const relayFlags = relayUrls.flatMap((relayUrl) => ["--relay", relayUrl]);
  fixture.runBinary(["checker", "-o", "check.html", ...relayFlags]);
  return openPage(join(fixture.directory, "check.html"), options);
}

/** Waits for the verdict, and returns its title, its full text and the findings. */
export const waitForVerdict = (page) =>
  page.evaluate(async () => {
    const getTitle = () => document.querySelector("#verdict strong")?.textContent ?? "Checking";
    for (let pollCount = 0; getTitle().startsWith("Checking") && pollCount < 20_000; pollCount++)
      await new Promise((resolve) => setTimeout(resolve, 5));
    return {
      title: getTitle(),
      text: document.getElementById("verdict").innerText,
      findings: document.getElementById("findings").textContent,
    };
  });

/** Waits for the dialog that explains a die, closes it, and returns its text. */
export async function readExplanation(page) {
  const text = await page.evaluate(async () => {
    const dialog = document.getElementById("explanation");
    for (let pollCount = 0; !dialog.open && pollCount < 6_000; pollCount++)
      await new Promise((resolve) => setTimeout(resolve, 5));
    return dialog.innerText;
  });
  await page.click("#close-explanation");
  return text;
}

export async function explainTypedDie(page, query) {
  await page.fill("#die", query);
  await page.click("#explain button");
  return readExplanation(page);
}

/** Returns the phrases of a die's explanation, from the program's `explain --format json`. */
export function listExpectedPhrases(fixture, dieLabel) {
  const {
    dice,
    contributions,
    seed_text: seedText,
  } = JSON.parse(fixture.runBinary(["explain", fixture.gamePath, dieLabel, "--format", "json"]));
  const [{ sides, face, word, word_number: wordNumber, side, purpose }] = dice;
  return {
    fromSeed: [
      `Die ${dieLabel}`,
      `It has ${sides} sides and shows ${face}.`,
      `word number ${wordNumber} is ${word}.`,
      seedText,
      ...contributions.flatMap(({ luck, promise, secret }) =>
        luck ? [`sent the luck ${luck}`] : [`the promise ${promise}`, `its secret ${secret}`],
      ),
    ],
    fromFile: [`Rolled by: ${side[0].toUpperCase()}${side.slice(1)}`, `Purpose: ${purpose}`],
  };
}

export async function uploadFile(page, content) {
  const file = { name: "game.turnseal", mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.evaluate(() => document.getElementById("verdict").replaceChildren());
  await page.setInputFiles("#file", file);
  return waitForVerdict(page);
}

export async function pasteText(page, text) {
  await page.evaluate((pastedText) => {
    document.getElementById("text").value = pastedText;
    document.getElementById("check").click();
  }, text);
  return waitForVerdict(page);
}
