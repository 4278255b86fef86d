// Games of free play with decks, tables, counters and symbol dice.
import { generateLuck } from "./games.js";
import { GameFixture } from "./support.js";

const DEFAULT_CARDS = ["3 x Levy", "3 x Battle", "2 x Spy", "2 x Plot"];

/** Creates a game with one component of each kind. `flags` are further flags of `new`. */
export function createComponentGame(flags, { cards = DEFAULT_CARDS, columns = ["1:1", "2:1"], storeName } = {}) {
  const fixture = new GameFixture();
  const scenarioYaml = `rules: free
decks: {court: ${JSON.stringify(cards)}}
tables:
  crt: {dice: 1d6, columns: ${JSON.stringify(columns)}, rows: {1: [AE, AR], 2-4: [AR, EX], 5+: [DR, DE]}}
counters: {supply: {start: 2, min: 0, max: 3}}
dice: {battle: [sword, sword, sword, flag, flag, blank]}
`;
  fixture.writeFile("scenario.yaml", scenarioYaml);
  fixture.runCommand(`new --scenario scenario.yaml ${flags}`.trim(), { storeName });
  return fixture;
}

export const readJson = (fixture, args, options) =>
  JSON.parse(fixture.runBinary([args[0], fixture.gamePath, ...args.slice(1), "--format", "json"], options));

/** A practice game in which each side has three cards, and Red has a secret roll and is to play turn 3. */
export function createDealtGame(options) {
  const fixture = createComponentGame("--seed page", options);
  fixture.applyOrders({ turn: 2, side: "red", next: "red", actions: "[deal 3 from court, roll 1d1000000 secretly for Ambush]" });
  return fixture;
}

const OPENING_ORDERS = { turn: 2, side: "red", actions: "[deal 3 from court, roll 2d6 secretly for Ambush]" };

/** A refereed game that ends with the deck secret, after a deal, a steal and a played card. */
export function playRefereedCardGame() {
  const fixture = createComponentGame("");
  const applyOrders = (orders) => fixture.applyOrders({ ...orders, luck: generateLuck() });
  for (const side of ["red", "blue"]) applyOrders({ turn: 1, side });
  applyOrders(OPENING_ORDERS);
  const [card] = readJson(fixture, ["show", "--side", "blue"]).hand.court;
  applyOrders({ turn: 3, side: "blue", actions: `[play ${card}, steal 1 from red]` });
  applyOrders({ turn: 4, side: "red", concede: true });
  return fixture;
}

/** A finished game of two peers. `waitingTexts` has its file at each point where it waited for a deal. */
export function playPeerCardGame() {
  const fixture = Object.assign(createComponentGame("--as red", { storeName: "red" }), { waitingTexts: [] });
  const finishTurn = () => {
    for (;;) {
      const [{ seat, needs } = {}] = readJson(fixture, ["show"]).awaiting;
      if (needs === "deal") fixture.waitingTexts.push(fixture.text);
      else if (needs !== "reveal") return;
      fixture.runCommand("apply", { storeName: seat });
    }
  };
  fixture.runCommand("join --as blue", { storeName: "blue" });
  finishTurn();
  const laterOrders = [
    { turn: 3, side: "blue", actions: "[steal 1 from red]" },
    { turn: 4, side: "red", concede: true },
  ];
  for (const orders of [OPENING_ORDERS, ...laterOrders]) {
    fixture.applyOrders(orders, orders.side);
    finishTurn();
  }
  return fixture;
}
