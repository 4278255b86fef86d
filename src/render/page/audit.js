// Audits a Turnseal game file. It follows docs/file-format.md, and shares no code with the program.
/* global ValidationError, UncheckableError, ensure, formatCount, yieldPeriodically, createVerdict,
   describePracticeStatus, computeSha256, rollDice, verifySignature, derivePublicKey,
   toCanonicalJson, HEADER_SCHEMA, RECORD_SCHEMA, parseSignedRecord, mapDieDescriptions */
/* exported auditGame */
"use strict";

/**
 * @typedef {{name: string, role: string, player?: string, key?: string, promise?: string,
 *   out?: true}} Seat
 * @typedef {{seats: Seat[], due: string[], any?: true, position?: {}, vote?: {},
 *   outcome?: {winner?: string}}} Status
 * @typedef {{concede?: true, agree?: true}} Orders
 * @typedef {{side: string, orders?: Orders, seal?: string, luck?: string}} Commit
 * @typedef {{secret: string, promise: string, fixed?: string,
 *   claims?: unknown, opens?: {side: string, salt: string, orders: Orders}[]}} Reveal
 * @typedef {{step: number, after: string}} Deal
 * @typedef {{seed_text?: string, dice: Die[], events: unknown, status: Status}} TurnResult
 * @typedef {{game: string, turn: number, prev: string, by?: string, n: number, act: {fix?: Commit,
 *   join?: {key: string, promise: string}, miss?: {side: string}, extend?: {}, reveal?: Reveal,
 *   rule?: Reveal, deal?: Deal, result?: TurnResult}}} GameRecord
 * @typedef {{kind: string, by: string, seats: Seat[], seed?: string, name?: string, rules: string,
 *   scenario: {names?: Record<string, string>} | null}} Header
 * @typedef {{id: string, kind: string, masterSecret?: string, previousHash: string, status: Status,
 *   header: Header, usedLuck: Set<string>, hasImportedArmies: boolean, hasPracticeAncestor: boolean,
 *   hasHiddenValues?: boolean}} Game
 * @typedef {{inputBodies: string[], recordBodies: Map<string, string>, lastSortKey: number,
 *   hasGuestCommitted: boolean, orders: Map<string, Orders>, seals: Map<string, string>,
 *   luck: Map<string, string>, missedSides: Set<string>, reveals: Map<string, Reveal>,
 *   yieldedSides: Set<string>, hasRuling: boolean, dealStep: number, stepHash: string}} OpenTurn
 */

/**
 * Validates the header record and returns the initial state.
 * @param {string} line
 * @returns {Promise<Game>}
 */
async function auditHeader(line) {
  const { record, sig: signature, body } = parseSignedRecord(line, HEADER_SCHEMA);
  if (record.format !== 1) throw new UncheckableError("This checker knows only format 1.");
  const { kind, by: signerName, seats, seed } = /** @type {Header} */ (record);
  const founderKey = seats.find((seat) => seat.name === signerName)?.key;
  ensure(
    founderKey && signature && (await verifySignature(founderKey, signature, body)),
    "The founder's signature is false.",
  );
  ensure(new Set(seats.map((seat) => seat.name)).size === seats.length, "Two seats share a name.");
  for (const { name, role, key, promise } of seats) {
    const allowedRoles =
      kind === "peer" ? ["peer"] : name === signerName ? ["host"] : ["guest", "bot"];
    const isValidSeat =
      allowedRoles.includes(role) && (name === signerName ? promise : !key && !promise);
    ensure(isValidSeat, `The seat ${name} has the wrong role, key or promise for a ${kind} game.`);
  }
  ensure((kind === "practice") === (seed !== undefined), "Only a practice game has a seed.");
  const masterSecret =
    seed === undefined ? seed : await computeSha256(`turnseal/1 practice ${seed}`);
  const expectedKey =
    masterSecret && (await derivePublicKey(await computeSha256(`turnseal/1 key ${masterSecret}`)));
  ensure(
    !expectedKey || expectedKey === founderKey,
    "The key does not follow from the practice seed.",
  );
  const gameId = await computeSha256(body);
  const hasImportedArmies = "armies" in record;
  return {
    id: gameId,
    header: record,
    kind,
    masterSecret,
    previousHash: gameId,
    status: { seats, due: [] },
    usedLuck: new Set(),
    hasImportedArmies,
    hasPracticeAncestor: "from_practice" in record,
  };
}

/** @returns {OpenTurn} */
const createOpenTurn = () => ({
  inputBodies: [],
  recordBodies: new Map(),
  lastSortKey: 0,
  hasGuestCommitted: false,
  hasRuling: false,
  dealStep: 0,
  stepHash: "",
  orders: new Map(),
  seals: new Map(),
  luck: new Map(),
  missedSides: new Set(),
  yieldedSides: new Set(),
  reveals: new Map(),
});

const listKeyholders = (/** @type {Status} */ { seats }) =>
  seats.filter(({ role, out: isOut }) => role === "host" || (role === "peer" && !isOut));

/** Whether only one of the due sides plays this turn. @param {Status} status */
const isFirstCome = ({ any, vote }) => !!any && !vote;

/**
 * Returns the seats that must submit orders this turn. In a first-come turn that is the claiming
 * seat, or every candidate until there is one.
 * @type {(status: Status, openTurn: OpenTurn) => Seat[]}
 */
function listOrderingSeats(status, { orders }) {
  const { seats, due: dueSides, vote } = status;
  const dueSeats = seats.filter(({ name, role, out: isOut }) =>
    vote ? !isOut && role !== "bot" && name !== "referee" : dueSides.includes(name),
  );
  if (!isFirstCome(status)) return dueSeats;
  const claimingSide = dueSides.find((side) => orders.has(side));
  return dueSeats.filter(({ name, role }) => role !== "bot" && name === (claimingSide ?? name));
}

/**
 * Returns the peers that have signed neither orders nor a yield in a first-come turn.
 * @type {(game: Game, openTurn: OpenTurn) => Seat[]}
 */
const listUndecidedPeers = ({ kind, status }, { orders, yieldedSides }) =>
  kind === "peer" && isFirstCome(status)
    ? listKeyholders(status).filter(({ name }) => !orders.has(name) && !yieldedSides.has(name))
    : [];

/**
 * Returns the guests that must provide luck this turn.
 * @type {(game: Game, openTurn: OpenTurn) => Seat[]}
 */
function listLuckProviders({ kind, status }, openTurn) {
  const { missedSides, orders } = openTurn;
  const hasReferee = status.seats.some(({ name }) => name === "referee");
  if (kind !== "hosted" || (isFirstCome(status) && !hasReferee && !orders.size)) return [];
  const guests = status.seats.filter(
    (seat) => seat.role === "guest" && !seat.out && !missedSides.has(seat.name),
  );
  const activeGuests = status.position
    ? guests.filter((seat) => listOrderingSeats(status, openTurn).includes(seat))
    : guests;
  return activeGuests.length ? activeGuests : guests.slice(0, 1);
}

/** @type {(game: Game, openTurn: OpenTurn, signer: Seat, commit: Commit) => void} */
function auditCommit(game, openTurn, signer, { side, orders, seal, luck }) {
  const orderingSeats = listOrderingSeats(game.status, openTurn);
  const seat = game.status.seats.find(({ name }) => name === side);
  ensure(seat && (seat === signer || signer.role === "host"), `${signer.name} acts for ${side}.`);
  // A claim changes who owes luck, so this is computed before the orders are recorded.
  const isLuckRequired =
    listLuckProviders(game, openTurn).includes(seat) && !openTurn.luck.has(side);
  const isUndecidedPeer = listUndecidedPeers(game, openTurn).includes(seat);
  if (game.kind === "peer" && isFirstCome(game.status)) {
    ensure(isUndecidedPeer, `${side} had already given orders or yielded the turn.`);
    if (!orders && !seal) openTurn.yieldedSides.add(side);
  }
  if (orders || seal) {
    ensure(isUndecidedPeer || orderingSeats.includes(seat), `${side} gave orders out of turn.`);
    const isSealed =
      orderingSeats.length > 1 && game.kind !== "practice" && !isFirstCome(game.status);
    ensure(isSealed ? !orders : !seal, `The orders of ${side} are wrongly sealed or unsealed.`);
    ensure(
      seat.role === "guest" || !openTurn.orders.has(side),
      `${side} changed its final orders.`,
    );
    openTurn.orders.set(side, orders ?? {});
    if (seal) openTurn.seals.set(side, seal);
  }
  const isHostCommitLate =
    game.kind === "hosted" && seat.role !== "guest" && openTurn.hasGuestCommitted;
  ensure(!isHostCommitLate, `The host fixed the orders of ${side} after hearing from a guest.`);
  openTurn.hasGuestCommitted ||= seat.role === "guest";
  ensure(
    isLuckRequired === !!luck,
    `${side} gave ${luck ? "luck that it did not owe" : "no luck"}.`,
  );
  if (!luck) return;
  ensure(
    !game.usedLuck.has(luck) && luck !== "crowsoverthebarley",
    `The luck of ${side} is reused.`,
  );
  game.usedLuck.add(luck);
  openTurn.luck.set(side, luck);
}

/**
 * @type {(game: Game, openTurn: OpenTurn, signer: Seat, turn: number, reveal: Reveal) =>
 *   Promise<void>}
 */
async function auditReveal(game, openTurn, { name, role, promise }, turn, reveal) {
  ensure(
    (await computeSha256(reveal.secret)) === promise,
    `The secret of ${name} breaks its promise.`,
  );
  const expectedSecret =
    game.masterSecret && (await computeSha256(`turnseal/1 secret ${turn} ${game.masterSecret}`));
  ensure(
    !expectedSecret || expectedSecret === reveal.secret,
    "The secret does not follow from the practice seed.",
  );
  openTurn.reveals.set(name, reveal);
  if (openTurn.hasRuling) return;
  const hasAllInputs =
    listKeyholders(game.status).every(({ key }) => key) &&
    !listUndecidedPeers(game, openTurn).length &&
    listOrderingSeats(game.status, openTurn).every((seat) => openTurn.orders.has(seat.name)) &&
    listLuckProviders(game, openTurn).every((seat) => openTurn.luck.has(seat.name));
  ensure(hasAllInputs, `${name} revealed while a key, orders or luck was still owed.`);
  ensure(game.kind !== "hosted" || openTurn.luck.size, "The host revealed with no guest's luck.");
  const inputsHash = await computeSha256(openTurn.inputBodies.join("\n"));
  ensure(
    reveal.fixed === inputsHash,
    `The reveal of ${name} names other orders or luck than the file's.`,
  );
  const sealedSides = game.status.seats
    .map((seat) => seat.name)
    .filter((side) => openTurn.seals.has(side) && (role === "host" || side === name));
  const openings = reveal.opens ?? [];
  ensure(
    `${openings.map(({ side }) => side)}` === `${sealedSides}`,
    `${name} did not open just its seals.`,
  );
  for (const { side, salt, orders } of openings) {
    const sealPreimage = `turnseal/1 seal ${game.id} ${turn} ${side} ${salt} ${toCanonicalJson(orders)}`;
    ensure(
      (await computeSha256(sealPreimage)) === openTurn.seals.get(side),
      `The orders of ${side} break their seal.`,
    );
    openTurn.orders.set(side, orders);
  }
}

/** @type {(seats: Seat[], openTurn: OpenTurn) => Contribution[]} */
const listContributions = (seats, openTurn) =>
  seats.flatMap(
    /** @returns {Contribution[]} */ ({ name: seat, promise = "" }) => {
      const [secret, luck] = [openTurn.reveals.get(seat)?.secret, openTurn.luck.get(seat)];
      if (secret) return [{ seat, secret, promise, isPromiseChecked: true }];
      return luck ? [{ seat, luck }] : [];
    },
  );

/** @type {(game: Game, openTurn: OpenTurn, turn: number, result: TurnResult) => Promise<Turn>} */
async function closeTurn(
  game,
  openTurn,
  turn,
  { seed_text: recordedSeedText, dice, events, status },
) {
  const { seats, vote } = game.status;
  const unrevealedSeat = listKeyholders(game.status).find(
    ({ name }) => !openTurn.reveals.has(name),
  );
  ensure(!unrevealedSeat, `The turn was closed before ${unrevealedSeat?.name} revealed.`);
  const contributions = listContributions(seats, openTurn);
  const seedParts = contributions.map(
    (part) => `${part.seat}=${"secret" in part ? part.secret : part.luck}`,
  );
  const seedText = openTurn.hasRuling
    ? null
    : `turnseal/1 ${game.id} ${turn} ${seedParts.join(" ")}`;
  ensure(
    (recordedSeedText ?? null) === seedText,
    "The seed text is not the recorded secrets and luck.",
  );
  ensure(seedText || !dice.length, "A ruling rolls no dice.");
  const expectedDice = await rollDice(
    seedText ?? "",
    dice.map(({ sides }) => sides),
  );
  expectedDice.forEach(({ face }, index) =>
    ensure(
      face === dice[index].face,
      `Die ${turn}.${index + 1} is recorded as ${dice[index].face}, but the seed gives ${face}.`,
    ),
  );
  // The seats determine the inputs of the next seed, so every seat change must be justified.
  const playedOrders = new Map(
    listOrderingSeats(game.status, openTurn).map(({ name }) => [name, openTurn.orders.get(name)]),
  );
  const isVotePassed = vote && [...playedOrders.values()].every((orders) => orders?.agree);
  ensure(status.seats.length === seats.length, "The result adds or drops a seat.");
  seats.forEach(({ name, role, key, out: isOut }, index) => {
    const nextSeat = status.seats[index];
    const canLeave =
      openTurn.hasRuling || isVotePassed || status.outcome || playedOrders.get(name)?.concede;
    const isValidTransition =
      nextSeat.name === name &&
      nextSeat.key === key &&
      (nextSeat.out === isOut || canLeave) &&
      (nextSeat.role === role ||
        (openTurn.hasRuling && !key && ["guest", "bot"].includes(nextSeat.role)));
    ensure(isValidTransition, `The result changes the seat of ${name} without cause.`);
    const nextPromise = openTurn.reveals.get(name)?.promise;
    ensure(nextSeat.promise === nextPromise, `The result changes the next promise of ${name}.`);
  });
  const dieDescriptions = mapDieDescriptions(events);
  game.status = status;
  game.previousHash = await computeSha256([...openTurn.recordBodies.values()].join("\n"));
  return {
    turn,
    fingerprint: `${turn}-${game.previousHash.slice(0, 32)}`,
    seedText,
    dice: expectedDice.map((die, index) => ({
      ...dice[index],
      ...die,
      ...dieDescriptions.get(index + 1),
    })),
    contributions,
    logRows: [],
  };
}

/**
 * Checks that `deal` follows every reveal and names the records before its step.
 * @type {(game: Game, openTurn: OpenTurn, deal: Deal) => Promise<void>}
 */
async function auditDeal(game, openTurn, { step, after }) {
  const hasAllReveals = listKeyholders(game.status).every(({ name }) => openTurn.reveals.has(name));
  ensure(hasAllReveals && step >= 1, "A deal is out of order.");
  if (step > openTurn.dealStep) {
    openTurn.dealStep = step;
    openTurn.stepHash = await computeSha256([...openTurn.recordBodies.values()].join("\n"));
  }
  ensure(after === openTurn.stepHash, "A deal names other records than those before it.");
}

/**
 * Validates a record after the header, and returns the turn that it closes, if any.
 * @type {(game: Game, openTurn: OpenTurn, turn: number, line: string) => Promise<Turn | void>}
 */
async function auditRecord(game, openTurn, turn, line) {
  const { record, sig: signature, body } = parseSignedRecord(line, RECORD_SCHEMA);
  const {
    act,
    by: signerName,
    n: sequenceNumber,
    prev: previousHash,
  } = /** @type {GameRecord} */ (record);
  const { seats, outcome } = game.status;
  ensure(Object.keys(act).length === 1, "A record must hold one act.");
  ensure(record.game === game.id, "The record belongs to another game.");
  ensure(record.turn === turn, `The record is of turn ${record.turn}: some are missing or moved.`);
  ensure(
    previousHash === game.previousHash,
    "The hash chain is broken: the turn before is not the one signed for.",
  );
  ensure(!outcome || act.rule || openTurn.hasRuling, "The game was already over.");
  const existingBody = openTurn.recordBodies.get(`${signerName} ${sequenceNumber}`);
  if (act.result && game.kind === "peer") {
    ensure(
      !signerName && !signature && sequenceNumber === 0,
      "A peer game's result has no signer.",
    );
    openTurn.recordBodies.set("result", body);
    return closeTurn(game, openTurn, turn, act.result);
  }
  const signer = listKeyholders(game.status).find(({ name }) => name === signerName);
  ensure(signer, `${signerName ?? "Nobody"} signs here, but holds no key in this turn.`);
  if (act.join) {
    const isAvailable = !signer.key && !seats.some(({ key }) => key === act.join?.key);
    ensure(turn === 1 && isAvailable, `${signerName} joins with a seat or key that is taken.`);
    Object.assign(signer, { key: act.join.key, promise: act.join.promise });
  }
  const isSignatureValid =
    signer.key && signature && (await verifySignature(signer.key, signature, body));
  ensure(
    isSignatureValid,
    `The signature of ${signerName} is false: the record was changed, or another signed it.`,
  );
  ensure(
    !existingBody || existingBody === body,
    `A fork: ${signerName} signed two different records numbered ${sequenceNumber}.`,
  );
  const isNextInSequence =
    !existingBody &&
    (sequenceNumber === 1 || openTurn.recordBodies.has(`${signerName} ${sequenceNumber - 1}`));
  ensure(
    isNextInSequence,
    `The records of ${signerName} are misnumbered: one is missing, repeated or moved.`,
  );
  const reveal = act.reveal ?? act.rule;
  if (act.deal) await auditDeal(game, openTurn, act.deal);
  const groupIndex = act.result ? Infinity : act.deal ? 1 + act.deal.step : reveal ? 1 : 0;
  const sortKey = groupIndex * seats.length + seats.indexOf(signer);
  ensure(
    sortKey >= openTurn.lastSortKey && (act.result || act.deal || !openTurn.reveals.has(signer.name)),
    "It is out of order.",
  );
  ensure(
    signerName === "referee" || !(act.miss || act.extend || act.rule),
    "Only a referee may rule.",
  );
  openTurn.lastSortKey = sortKey;
  openTurn.hasRuling ||= !!act.rule;
  openTurn.recordBodies.set(`${signerName} ${sequenceNumber}`, body);
  if (act.result) return closeTurn(game, openTurn, turn, act.result);
  game.hasHiddenValues ||= !!(act.deal ?? reveal?.claims);
  if (act.deal) return;
  if (reveal) return auditReveal(game, openTurn, signer, turn, reveal);
  openTurn.inputBodies.push(body);
  if (act.fix) auditCommit(game, openTurn, signer, act.fix);
  if (act.miss) {
    const { side } = act.miss;
    const hasPendingInput =
      (!openTurn.orders.has(side) &&
        listOrderingSeats(game.status, openTurn).some((seat) => seat.name === side)) ||
      (!openTurn.luck.has(side) &&
        listLuckProviders(game, openTurn).some((seat) => seat.name === side));
    ensure(hasPendingInput && !isFirstCome(game.status), `${side} was ruled late, but owed nothing.`);
    if (!openTurn.orders.has(side)) openTurn.orders.set(side, {});
    openTurn.missedSides.add(side);
    openTurn.luck.clear();
  }
}

/** Returns each seat's display name, with its player's name in brackets. @param {Game} game */
function getSeatLabels({ header, status }) {
  const displayNames = new Map(Object.entries(header.scenario?.names ?? {}));
  const formatLabel = (/** @type {Seat} */ { name, player }) =>
    (displayNames.get(name) ?? name[0].toUpperCase() + name.slice(1)) +
    (player ? ` (“${player}”)` : "");
  return new Map(status.seats.map((seat) => [seat.name, formatLabel(seat)]));
}

/** @type {(game: Game, seatLabels: Map<string, string>, lastTurn: number) => string[]} */
function describeGame({ id, header, status: { seats, outcome } }, seatLabels, lastTurn) {
  const players = seats.map(({ name, role }) => `${seatLabels.get(name)}, ${role}`);
  const result = outcome?.winner
    ? `${seatLabels.get(outcome.winner) ?? "an unknown side"} won`
    : "it is a draw";
  return [
    `Game: ${header.name ? `“${header.name}”` : "unnamed"}, rules ${header.rules}, id ${id.slice(0, 8)}.`,
    `Players: ${players.join("; ")}.`,
    outcome
      ? `Finished in turn ${lastTurn}. The file says that ${result}. The winner was not rechecked.`
      : `Not finished: the file ends in turn ${lastTurn + 1}.`,
  ];
}

const UNCHECKED_DEALING_TEXTS = {
  peer:
    "The hidden cards and secret rolls: the proofs of the card keys, the shuffles, the decryption " +
    "shares and what was played. “turnseal verify” checks those.",
  referee:
    "The hidden cards and secret rolls: that each was played as it was dealt, and dealt as the " +
    "deck secret gives. “turnseal verify” checks the first, and the second once the game ends.",
};

/** Builds the verdict of a successful audit. @type {(game: Game, turns: Turn[]) => Verdict} */
function buildPassingVerdict(game, turns) {
  const { kind, status, hasImportedArmies, hasPracticeAncestor } = game;
  const diceCountText = formatCount(
    turns.reduce((sum, turn) => sum + turn.dice.length, 0),
    "die",
    "dice",
  );
  const summary =
    turns.length === 1
      ? "The signatures hold, but no turn has been rolled yet."
      : `The signatures, promises and dice hold: ${formatCount(turns.length - 1, "turn")}, ${diceCountText}.`;
  const keyDescriptions = status.seats.flatMap(({ name, key }) =>
    key ? `${name} ${key.slice(0, 32)}` : [],
  );
  const unrolledTurns = turns
    .slice(1)
    .filter(({ seedText }) => !seedText)
    .map(({ turn }) => turn);
  const checked = [
    "Every record is spelt canonically, numbered in order and chained to the turn before.",
    `Every signature is true. The keys are: ${keyDescriptions.join(", ")}.`,
    "Each secret keeps its promise, and its reveal names the turn's orders and opens its seals.",
    "Each seed text is exactly the recorded secrets and luck, and no luck is used twice.",
    "Every recorded die is the one that its seed gives.",
  ];
  const notChecked = [
    "The game's rules: which dice were due, what they did, and who won. “turnseal verify” checks those.",
    "The thread: that the orders and luck are the ones posted. Compare a posted fingerprint.",
    ...(game.hasHiddenValues ? [UNCHECKED_DEALING_TEXTS[kind === "peer" ? "peer" : "referee"]] : []),
    ...(hasImportedArmies
      ? ["The carried armies: “turnseal verify” needs their earlier games too."]
      : []),
    kind === "peer"
      ? "Whose keys these are, and the last result, which nobody has signed for yet."
      : "Whether the host tipped off a player, or was fair in any ruling.",
    ...(unrolledTurns.length
      ? [`Why a ruling left these turns unrolled: ${unrolledTurns.join(", ")}.`]
      : []),
  ];
  const headline = describePracticeStatus(kind === "practice", hasPracticeAncestor) + summary;
  const seatLabels = getSeatLabels(game);
  const gameLines = describeGame(game, seatLabels, turns.length - 1);
  return {
    isPassed: true,
    failure: null,
    headline,
    gameLines,
    checked,
    notChecked,
    turns,
    kind,
    seatLabels,
  };
}

/**
 * Audits the `text` of a game file. The verdict's `turns` starts at turn 0.
 * @param {string} text
 * @returns {Promise<Verdict>}
 * @throws {UncheckableError} If `text` is empty, or the browser lacks an algorithm.
 */
async function auditGame(text) {
  /** @type {Turn[]} */
  const turns = [];
  /** @type {Game | undefined} */
  let game;
  let openTurn = createOpenTurn();
  for (const [lineIndex, line] of text
    .trimStart()
    .split(/\r\n?|\n/)
    .map((rawLine) => rawLine.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, ""))
    .entries()) {
    await yieldPeriodically(lineIndex);
    try {
      if (line && !game) {
        game = await auditHeader(line);
        const fingerprint = `0-${game.id.slice(0, 32)}`;
        turns.push({
          turn: 0,
          fingerprint,
          seedText: null,
          dice: [],
          contributions: [],
          logRows: [],
        });
      } else if (line && game) {
        const closedTurn = await auditRecord(game, openTurn, turns.length, line);
        if (closedTurn) [turns[closedTurn.turn], openTurn] = [closedTurn, createOpenTurn()];
      }
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      return createVerdict({
        headline: `The game file fails at turn ${turns.length}.`,
        failure: `Line ${lineIndex + 1}: ${error.message}`,
      });
    }
  }
  if (!game) throw new UncheckableError("There is no game to check.");
  return buildPassingVerdict(game, turns);
}
