// Checks pasted tickets and results. A paste has no neutral clock and no authors, so the best
// verdict is "Partly checked", with what to compare by eye.
/* global ValidationError, UncheckableError, ensure, createVerdict, formatCount, yieldPeriodically,
   computeSha256, isRoundSignature, computeRandomness, formatRoundTime, parseExpression,
   rollExpression, parsePostedTickets, collapseWhitespace */
/* exported auditRolls, buildBeaconSeedText, describeTicket, describeTicketCondition */
"use strict";

/** @typedef {Verdict & {unresolvedTickets?: Ticket[]}} CheckerVerdict */

const describeTicket = (/** @type {Ticket} */ { notation, purpose }) =>
  `${notation} for “${purpose}”`;
const toPurposeKey = (/** @type {Ticket} */ { purpose }) =>
  purpose.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(ticket: Ticket, signature: string) => Promise<string>} */
const buildBeaconSeedText = async ({ id, round }, signature) =>
  `turnseal/1 roll id=${id} drand=${round}:${await computeRandomness(signature)}`;

/** Returns what only the thread can show. @type {(ticket: Ticket, seedText?: string) => string} */
const describeTicketCondition = (ticket, seedText = "") =>
  `${describeTicket(ticket)} counts only if its ticket was posted, and not edited, before ` +
  (ticket.round
    ? `${formatRoundTime(ticket.round)}.`
    : `the opponent replied with the words “${seedText.split("luck=")[1]}”.`);

/** @type {(first: PostedTicket, second: PostedTicket) => boolean} */
function isSameVersion(first, second) {
  /** @type {(ticket: PostedTicket, other: PostedTicket) => boolean} */
  const mayBeStartOf = (ticket, other) =>
    !ticket.isPurposeComplete && toPurposeKey(other).startsWith(toPurposeKey(ticket));
  return (
    first.round === second.round &&
    first.notation.replaceAll(" ", "") === second.notation.replaceAll(" ", "") &&
    (toPurposeKey(first) === toPurposeKey(second) ||
      mayBeStartOf(first, second) ||
      mayBeStartOf(second, first))
  );
}

/** @type {(ticket: Ticket, result: NonNullable<PostDetails["result"]>) => Promise<void>} */
async function verifySeedText(ticket, { seedText, signature }) {
  const subject = `In the result of ${describeTicket(ticket)},`;
  if (ticket.round) {
    ensure(
      await isRoundSignature(ticket.round, signature),
      `${subject} the signature is not drand's signature of round ${ticket.round}.`,
    );
    ensure(
      seedText === (await buildBeaconSeedText(ticket, signature)),
      `${subject} the seed text does not follow from the ticket and the signature.`,
    );
  } else {
    const secret = /secret=(\w+)/.exec(seedText)?.[1];
    ensure(
      secret && (await computeSha256(secret)) === ticket.id,
      `${subject} the secret does not hash to the ticket's promise.`,
    );
  }
}

/**
 * Checks the `copies` of one ticket, and adds what it finds to `verdict`.
 * @type {(copies: PostedTicket[], verdict: Required<CheckerVerdict>) => Promise<void>}
 */
async function checkTicketCopies(copies, verdict) {
  const ticket = copies.find(({ isPurposeComplete }) => isPurposeComplete) ?? copies[0];
  const description = describeTicket(ticket);
  for (const copy of copies) {
    ensure(
      isSameVersion(ticket, copy),
      `One ticket has two versions: ${description}, and ${describeTicket(copy)}.`,
    );
    ensure(
      !copy.round || !copy.statedDeadline || copy.statedDeadline === formatRoundTime(copy.round),
      `The post of ${description} states a false time. Its round is at ${formatRoundTime(copy.round)}.`,
    );
  }
  const allResults = copies.flatMap(({ result }) => result ?? []);
  const results = [...new Map(allResults.map((item) => [JSON.stringify(item), item])).values()];
  if (!results.length) {
    verdict.notChecked.push(`${description} has no result here.`);
    if (ticket.round) verdict.unresolvedTickets.push(ticket);
    return;
  }
  const [{ seedText }] = results;
  for (const result of results) {
    await verifySeedText(ticket, result);
    ensure(result.seedText === seedText, `${description} was rolled twice, with different luck.`);
  }
  verdict.notChecked.push(describeTicketCondition(ticket, seedText));
  const source = ticket.round ? `round ${ticket.round} of drand` : "the promised secret";
  try {
    const expectedText = await rollExpression(parseExpression(ticket.notation), seedText);
    const removeMarks = (/** @type {string} */ text) =>
      collapseWhitespace(text.replace(/[*\\]/g, ""));
    // A comment may follow the faces.
    const isTrueResult = (/** @type {string} */ postedText, /** @type {string} */ trueText) =>
      postedText.startsWith(trueText) && !postedText.includes("(dice:", trueText.length);
    ensure(
      results.every(({ resultText }) => isTrueResult(removeMarks(resultText), removeMarks(expectedText))),
      `The result of ${description} is false: its seed gives ${expectedText}.`,
    );
    verdict.checked.push(`${description} gives ${expectedText}, from ${source}.`);
  } catch (error) {
    if (!(error instanceof UncheckableError)) throw error;
    verdict.checked.push(`Only the seed text of ${description}: it comes from ${source}.`);
    verdict.notChecked.push(`The dice and the total of ${description}. ${error.message}`);
  }
}

/** @type {(text: string) => Promise<CheckerVerdict>} */
async function auditRolls(text) {
  const { tickets, malformedCount } = parsePostedTickets(text);
  const copiesByTicket = [...Map.groupBy(tickets, ({ id }) => id).values()];
  /** @type {Required<CheckerVerdict>} */
  const verdict = { ...createVerdict({}), unresolvedTickets: [] };
  try {
    for (const [ticketIndex, copies] of copiesByTicket.entries()) {
      await checkTicketCopies(copies, verdict);
      await yieldPeriodically(ticketIndex * 10 + 10);
    }
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return createVerdict({ headline: "This roll does not hold together.", failure: error.message });
  }
  const firstCopies = copiesByTicket.map(([ticket]) => ticket);
  for (const [ticket, ...repeats] of Map.groupBy(firstCopies, toPurposeKey).values())
    if (repeats.length)
      verdict.notChecked.push(
        `Which of the ${repeats.length + 1} tickets for “${ticket.purpose}” counts.`,
      );
  if (malformedCount)
    verdict.notChecked.push(
      `${formatCount(malformedCount, "ticket or result is", "tickets or results are")} damaged or cut off.`,
    );
  verdict.headline = verdict.checked.length
    ? "Nothing here is proved false. Whether a roll counts depends on when its ticket was posted: compare the list below with the thread."
    : "There is no whole result here to check.";
  return verdict;
}
