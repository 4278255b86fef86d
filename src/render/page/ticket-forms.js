// The checker's forms that create a beacon ticket and resolve one.
/* global UncheckableError, getElement, createElement, encodeHex, findRoundAfter,
   getRoundTime, formatRoundTime, isRoundSignature, fetchRoundSignature, parseExpression,
   rollExpression, normalizePurpose, formatTicketPost, formatResultPost, buildBeaconSeedText,
   describeTicket, describeTicketCondition, createUncheckedVerdict */
/* exported showResolveForm */
"use strict";

/** A relay may lag behind the beacon, or the device's clock may be fast, by about this much. */
const MAX_PUBLICATION_LAG_MS = 15_000;
const MAX_WAIT_MS = 31 * 24 * 3600 * 1000;

/** The tickets that the resolve form is for. Replacing the array cancels any work on the old one. */
let ticketsToResolve = /** @type {Ticket[]} */ ([]);

const getInputValue = (/** @type {string} */ elementId) =>
  /** @type {HTMLInputElement} */ (getElement(elementId)).value;
const sleep = (/** @type {number} */ durationMs) =>
  new Promise((resolve) => setTimeout(resolve, durationMs));
const renderError = (/** @type {unknown} */ error) =>
  createElement("p", createUncheckedVerdict(error).headline, "unsure");

/** Returns `postText` in a block, and a button that copies it. @param {string} postText */
function renderPost(postText) {
  const [block, button] = [createElement("pre", postText), createElement("button", "Copy")];
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(postText);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy the selected text yourself";
    }
  });
  return [block, button];
}

/** Shows the resolve form for `tickets`, or hides it if there are none. @param {Ticket[]} tickets */
function showResolveForm(tickets) {
  ticketsToResolve = [...tickets];
  getElement("resolve-form").hidden = !tickets.length;
  getElement("resolution").replaceChildren();
}

function createTicket() {
  const round = findRoundAfter(Date.now() + 1000 * Number(getInputValue("delay")));
  if (round < 1) throw new UncheckableError("drand has no round now. Check this device's clock.");
  return {
    notation: parseExpression(getInputValue("expression")).text,
    purpose: normalizePurpose(getInputValue("purpose")),
    id: encodeHex(crypto.getRandomValues(new Uint8Array(8))),
    round,
  };
}

/**
 * Returns the signature of `round` once it is published. `showProgress` throws to cancel.
 * @type {(round: number, showProgress: (message: string) => void) => Promise<string>}
 */
async function waitForSignature(round, showProgress) {
  const getRemainingMs = () => getRoundTime(round) - Date.now();
  const roundText = `round ${round} of drand, which is due at ${formatRoundTime(round)}`;
  if (getRemainingMs() > MAX_WAIT_MS)
    throw new UncheckableError(`This ticket names ${roundText}. That is over 30 days away.`);
  while (getRemainingMs() > 0) {
    showProgress(`Waiting ${Math.ceil(getRemainingMs() / 1000)} s for ${roundText}.`);
    await sleep(Math.min(getRemainingMs(), 1000));
  }
  for (;;) {
    showProgress(`Fetching round ${round} of drand…`);
    try {
      return await fetchRoundSignature(round);
    } catch (error) {
      if (-getRemainingMs() > MAX_PUBLICATION_LAG_MS) throw error;
      await sleep(2000);
    }
  }
}

/** @type {(ticket: Ticket, showProgress: (message: string) => void) => Promise<Node[]>} */
async function resolveTicket(ticket, showProgress) {
  const expression = parseExpression(ticket.notation);
  const typedSignature = getInputValue("signature").trim().toLowerCase();
  if (typedSignature && !(await isRoundSignature(ticket.round, typedSignature)))
    throw new UncheckableError(`That is not drand's signature of round ${ticket.round}.`);
  const signature = typedSignature || (await waitForSignature(ticket.round, showProgress));
  const seedText = await buildBeaconSeedText(ticket, signature);
  const resultText = await rollExpression(expression, seedText);
  return [
    createElement("strong", `${describeTicket(ticket)} gives ${resultText}`),
    createElement("p", describeTicketCondition(ticket)),
    ...renderPost(formatResultPost(ticket, { resultText, seedText, signature })),
  ];
}

async function resolveTickets() {
  showResolveForm(ticketsToResolve);
  const [tickets, output] = [ticketsToResolve, getElement("resolution")];
  output.ariaBusy = "true";
  for (const ticket of tickets.toSorted((left, right) => left.round - right.round)) {
    const section = output.appendChild(createElement("div"));
    const showProgress = (/** @type {string} */ message) => {
      if (tickets !== ticketsToResolve) throw new UncheckableError("Cancelled.");
      section.replaceChildren(createElement("p", message));
    };
    const nodes = await resolveTicket(ticket, showProgress).catch((error) => [renderError(error)]);
    if (tickets !== ticketsToResolve) return;
    section.replaceChildren(...nodes);
  }
  output.ariaBusy = "false";
}

getElement("create-ticket").addEventListener("click", () => {
  const output = getElement("new-ticket");
  try {
    const ticket = createTicket();
    output.replaceChildren(
      createElement("p", "Post both lines now. Then anybody can resolve the ticket."),
      ...renderPost(formatTicketPost(ticket)),
    );
    showResolveForm([ticket]);
  } catch (error) {
    output.replaceChildren(renderError(error));
  }
});
getElement("resolve").addEventListener("click", () => void resolveTickets());
