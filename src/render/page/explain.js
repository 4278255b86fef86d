// Explains a die from a verdict: whose it was, what it was for, and where it came from.
/* global formatCount, getElement, createElement, renderList */
/* exported createDieButton, listenForDieQueries */
"use strict";

/** Why nobody could choose the seed, for each kind of game. */
const SEED_ASSURANCES = new Map([
  ["peer", "Each secret was promised before the orders, and revealed only once they were fixed."],
  [
    "practice",
    "In a practice game the secrets come from the seed in the file, so anyone can foresee them.",
  ],
]);
const DEFAULT_SEED_ASSURANCE =
  "Nobody could choose the seed if each promise was posted before the luck. Check that in the thread, and that the luck is as posted.";

/** @type {(dieLabel: string, text: string, face: number | string) => HTMLElement} */
function createDieButton(dieLabel, text, face) {
  const button = createElement("button", text, "die");
  button.dataset["die"] = dieLabel;
  button.setAttribute("aria-label", `${face}, die ${dieLabel}`);
  button.setAttribute("aria-haspopup", "dialog");
  return button;
}

/** @type {(contribution: Contribution, turn: number, seatLabel: string) => string} */
function describeContribution(contribution, turn, seatLabel) {
  if ("luck" in contribution) return `${seatLabel} sent the luck ${contribution.luck}.`;
  const { secret, promise, isPromiseChecked } = contribution;
  const occasion = turn === 1 ? "at the start of the game" : `in turn ${turn - 1}`;
  return isPromiseChecked
    ? `${seatLabel} published the promise ${promise} ${occasion}, and revealed its secret ${secret} in turn ${turn}. The secret keeps the promise.`
    : `${seatLabel} revealed the secret ${secret}. Its promise was not pasted: it must be ${promise}, published ${occasion}.`;
}

/** @type {(verdict: Verdict, turn: Turn, dieNumber: number) => Node[]} */
function renderDieExplanation({ kind, seatLabels }, verifiedTurn, dieNumber) {
  const { turn, dice, seedText, contributions, logRows } = verifiedTurn;
  const { sides, face, side, purpose, declaredPurpose, meaning, needs, word, wordNumber } =
    dice[dieNumber - 1];
  const getSeatLabel = (/** @type {string} */ seat) => seatLabels.get(seat) ?? seat;
  const logRow = logRows.find(
    ({ firstDieNumber, dieCount, text }) =>
      text && dieNumber >= firstDieNumber && dieNumber < firstDieNumber + dieCount,
  );
  const claims = [
    side && `Rolled by: ${getSeatLabel(side)}`,
    purpose && `Purpose: ${purpose}${declaredPurpose ? `, for “${declaredPurpose}”` : ""}`,
    meaning,
    needs?.[0] && `Needed: ${needs[0]} or more`,
    logRow && `Its line in the combat log: ${logRow.text}`,
  ].filter((claim) => typeof claim === "string");
  return [
    createElement("p", `It has ${sides} sides and shows ${face}.`),
    ...renderList("What it was for, as recorded", claims),
    ...renderList(
      "Its seed was made from the game's id, the turn's number and only these",
      contributions.map((part) => describeContribution(part, turn, getSeatLabel(part.seat))),
    ),
    createElement("p", SEED_ASSURANCES.get(kind) ?? DEFAULT_SEED_ASSURANCE),
    ...renderList("How the seed gives the face", [
      `Seed text: ${seedText}`,
      `Its SHA-256 hash is the key of a ChaCha20 stream, whose word number ${wordNumber} is ${word}.`,
      `Divide that by ${sides}: the remainder plus 1 is the face, ${face}.`,
    ]),
  ];
}

/** Opens the dialog for `query`, such as `2.3`. @type {(verdict: Verdict, query: string) => void} */
function showDieExplanation(verdict, query) {
  // A phone's keypad has a decimal comma in many languages.
  const [, turn, dieNumber] = (/^\s*(?:di[ec]+ +)?(\d+)[.,](\d+)\s*$/i.exec(query) ?? []).map(
    Number,
  );
  const verifiedTurn = verdict.turns.find((candidate) => candidate.turn === turn);
  const renderContent = () => {
    const renderMessage = (/** @type {string} */ text) => [createElement("p", text)];
    if (!verdict.turns.length)
      return renderMessage(`No die was verified. ${verdict.headline} ${verdict.failure ?? ""}`);
    if (turn === undefined)
      return renderMessage("Type a turn, a dot and a die's number, such as 2.3.");
    if (!verifiedTurn)
      return renderMessage(`Turn ${turn} is not among the turns that were checked.`);
    if (!verifiedTurn.dice[dieNumber - 1])
      return renderMessage(
        `Turn ${turn} has ${formatCount(verifiedTurn.dice.length, "die", "dice")}.`,
      );
    return renderDieExplanation(verdict, verifiedTurn, dieNumber);
  };
  getElement("explanation-title").textContent =
    turn === undefined ? "Which die?" : `Die ${turn}.${dieNumber}`;
  getElement("explanation-text").replaceChildren(...renderContent());
  /** @type {HTMLDialogElement} */ (getElement("explanation")).showModal();
}

/** Explains each die that is tapped or typed. @param {() => Promise<Verdict> | Verdict} getVerdict */
function listenForDieQueries(getVerdict) {
  const dialog = /** @type {HTMLDialogElement} */ (getElement("explanation"));
  const explainDie = async (/** @type {string} */ query) =>
    showDieExplanation(await getVerdict(), query);
  getElement("close-explanation").addEventListener("click", () => dialog.close());
  getElement("explain").addEventListener("submit", (event) => {
    event.preventDefault();
    void explainDie(/** @type {HTMLInputElement} */ (getElement("die")).value);
  });
  document.addEventListener("click", ({ target }) => {
    const dieLabel = target instanceof HTMLElement && target.dataset["die"];
    if (dieLabel) void explainDie(dieLabel);
  });
}
