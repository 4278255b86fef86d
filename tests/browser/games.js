// Valid games of each kind, played through the binary.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GameFixture, createGame, REPOSITORY_ROOT } from "./support.js";

let luckCounter = 0;
export const generateLuck = () => `some fresh luck ${++luckCounter}`;

/** No Brain with a referee: a setup turn with dice, then three turns that send `chatMessage`. */
export function playRefereedGame(chatMessage = "Yield the ford!") {
  const fixture = createGame("--rules no-brain --player red=Alice");
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  for (const turn of [2, 3, 4]) {
    const side = JSON.parse(fixture.runShow("--format", "json")).awaiting[0].seat;
    fixture.applyOrders({ turn, side, luck: generateLuck(), say: chatMessage });
  }
  return fixture;
}

/** Free play, with every kind of roll and annotation. Each roll is labelled `purpose`. */
export function playDiceGame(purpose = "Attack at 3:1") {
  const fixture = createGame("--rules free");
  for (const side of ["red", "blue"]) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  const diceExpressions = [
    "2d6+1",
    "4d6dl1",
    "9d2!",
    "9d3r1",
    "6d6>=5",
    "9d3t3f1",
    "9d3min2",
    "{d8,d6}kh1/2",
    "4dF",
    "d%+2d4",
    "30d1000000",
  ];
  const rolls = [
    ...diceExpressions.map((expression) => ({ dice: expression })),
    { shuffle: ["Ney", "Davout", "Soult"] },
  ];
  const rollsJson = JSON.stringify(rolls.map((roll) => ({ for: purpose, ...roll })));
  fixture.applyOrders({ turn: 2, side: "red", luck: generateLuck(), rolls: rollsJson });
  return fixture;
}

/** Red hosts and plays. Turn 4 is left open, with Red's orders committed. */
export function playHostedGame() {
  const fixture = createGame("--scenario shield-wall --as red --guest blue");
  fixture.applyOrders({ turn: 1, side: "blue", luck: generateLuck() });
  fixture.applyOrders({ turn: 2, side: "red", moves: "[c3-c4, d3-d4]" });
  fixture.applyOrders({ turn: 2, side: "blue", luck: generateLuck() });
  fixture.applyOrders({ turn: 3, side: "blue", luck: generateLuck() });
  const side = JSON.parse(fixture.runShow("--format", "json")).awaiting[0].seat;
  if (side === "red") fixture.applyOrders({ turn: 4, side });
  return fixture;
}

/** Sealed turns with a bot, superseded orders, a miss, and every ruling that needs no file. */
export function playGameWithRulings() {
  const flags = "--set sides=york,tudor,north-east,bot --set first=everyone --bot bot";
  const fixture = createGame(`--rules free ${flags}`);
  for (const side of ["york", "tudor"])
    fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  fixture.applyOrders({ turn: 1, side: "north-east", luck: generateLuck() });
  fixture.applyOrders({
    turn: 2,
    side: "york",
    luck: generateLuck(),
    say: "Café “ole” \\ \u{1f3b2}",
  });
  fixture.applyOrders({ turn: 2, side: "york", luck: generateLuck(), next: "everyone" });
  fixture.applyOrders({ turn: 2, side: "north-east", luck: generateLuck(), concede: true });
  fixture.runCommand("ruling miss tudor --why late");
  for (const side of ["york", "north-east"])
    fixture.applyOrders({ turn: 2, side, luck: generateLuck() });
  const rulings = ["replace tudor bot", "forfeit tudor", "draw", "rewind 1"];
  for (const ruling of rulings) fixture.runCommand(`ruling ${ruling} --why because`);
  return fixture;
}

/** Three peers: a sealed turn in which one concedes, a passed vote, and an open turn. */
export function playPeerGame() {
  const peers = ["york", "tudor", "percy"];
  const fixture = createGame(
    `--rules free --set sides=${peers} --set first=everyone --as york`,
    "york",
  );
  const revealSecrets = (sides) =>
    sides.forEach((storeName) => fixture.runCommand("apply", { storeName }));
  for (const storeName of peers.slice(1))
    fixture.runCommand(`join --as ${storeName}`, { storeName });
  revealSecrets(peers);
  fixture.applyOrders({ turn: 2, side: "york", say: "Peace?", next: "everyone" }, "york");
  fixture.applyOrders({ turn: 2, side: "tudor", propose: "rewind to 1" }, "tudor");
  fixture.applyOrders({ turn: 2, side: "percy", concede: true }, "percy");
  revealSecrets(peers);
  for (const side of ["york", "tudor"]) fixture.applyOrders({ turn: 3, side, agree: true }, side);
  revealSecrets(["york"]);
  fixture.applyOrders({ turn: 4, side: "york" }, "york");
  return fixture;
}

/** A skirmish between the armies of an example game, with the dice of their recovery. */
export function playCampaignGame() {
  const fixture = new GameFixture();
  const previousGamePath = join(REPOSITORY_ROOT, "examples/campaign/mill.turnseal");
  fixture.runBinary(["new", fixture.gamePath, "--after", previousGamePath]);
  for (const turn of [1, 2]) {
    for (const side of ["red", "blue"]) fixture.applyOrders({ turn, side, luck: generateLuck() });
  }
  return fixture;
}

/** `turn-order: any`, with a referee or with the further `flags`. Blue plays twice, then Red. */
export function playFirstComeGame(flags = "") {
  const fixture = createGame(`--rules free --set turn-order=any ${flags}`.trim());
  const guests = flags ? ["blue"] : ["red", "blue"];
  for (const side of guests) fixture.applyOrders({ turn: 1, side, luck: generateLuck() });
  for (const [index, side] of ["blue", "blue", "red"].entries()) {
    const turn = index + 2;
    fixture.applyOrders({ turn, side, luck: generateLuck(), rolls: "[2d6 for Attack]" });
    if (flags) fixture.applyOrders({ turn, side: "blue", luck: generateLuck() });
  }
  return fixture;
}

/** Three peers with `turn-order: any`: Percy's concession is overridden, and York yields. */
export function playFirstComePeerGame() {
  const peers = ["york", "tudor", "percy"];
  const flags = `--rules free --set sides=${peers} --set turn-order=any --as york`;
  const fixture = createGame(flags, "york");
  const applyForEachPeer = () =>
    peers.forEach((storeName) => fixture.runCommand("apply", { storeName }));
  for (const storeName of peers.slice(1))
    fixture.runCommand(`join --as ${storeName}`, { storeName });
  applyForEachPeer();
  fixture.applyOrders({ turn: 2, side: "percy", concede: true }, "percy");
  fixture.applyOrders({ turn: 2, side: "tudor", rolls: "[2d6 for Attack]" }, "tudor");
  // York has priority, and so yields only on its second command.
  applyForEachPeer();
  applyForEachPeer();
  return fixture;
}

/** Free play, in which the first turn's orders have a move file. */
export function playMoveFileGame() {
  const fixture = createGame("--rules free --seed x");
  const ordersPath = `${fixture.gamePath}.yaml`;
  writeFileSync(ordersPath, "turn: 2\nside: red\nrolls: [2d6 for Attack]\n");
  fixture.runBinary(["apply", fixture.gamePath, ordersPath, "--attach", ordersPath]);
  return fixture;
}
