// Single rolls in the checker page: creating a beacon ticket, resolving one, and checking a result.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildBundle, BUNDLE_PATH } from "./bundle-bls.js";
import { openChecker, pasteText, uploadFile } from "./checker.js";
import { createGame, GameFixture, REPOSITORY_ROOT } from "./support.js";

const { signatures } = JSON.parse(readFileSync(join(REPOSITORY_ROOT, "tests/vectors/drand.json")));
const CHAIN_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
const ROUND_1000_TIME_MS = Date.parse("2023-08-23T15:59:24Z");
const TICKET_ID = "0123456789abcdef";

/** Serves an honest relay under `/honest`, and under `/lying` one that has only round 123's signature. */
const requestedPaths = [];
const server = createServer(({ url }, response) => {
  requestedPaths.push(url);
  const [, relayName, chainHash, , round] = url.split("/");
  if (relayName === "dead") return response.destroy();
  const signature = chainHash === CHAIN_HASH && signatures[relayName === "lying" ? 123 : round];
  response.writeHead(signature ? 200 : 404, { "Access-Control-Allow-Origin": "*" });
  response.end(JSON.stringify({ round: Number(round), signature }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const getRelayUrl = (relayName) => `http://127.0.0.1:${server.address().port}/${relayName}`;

const page = await openChecker({ relayUrls: [getRelayUrl("honest")] });
const fixture = new GameFixture();

const formatTicket = (notation, round = 1000, purpose = "Attack on Smolensk") =>
  `turnseal/1 roll ${notation} drand=${round} id=${TICKET_ID} for ${purpose}`;
const resolveWithProgram = (input, flags = []) =>
  fixture.runBinary(["roll", "--resolve", "-", "--signature", signatures[1000], ...flags], {
    input,
  });

/** Clicks the resolve button, waits, and returns the form's text and its first result. */
const clickResolve = (checkerPage, signature = "") =>
  checkerPage.evaluate(async (typedSignature) => {
    const output = document.getElementById("resolution");
    document.getElementById("signature").value = typedSignature;
    document.getElementById("resolve").click();
    for (let pollCount = 0; output.ariaBusy === "true" && pollCount < 20_000; pollCount++)
      await new Promise((resolve) => setTimeout(resolve, 5));
    return { text: output.textContent, post: output.querySelector("pre")?.textContent ?? null };
  }, signature);

/** Creates a ticket at `timeMs` on the page's clock, and returns the form's text and the post. */
const createTicket = (notation, purpose, timeMs = ROUND_1000_TIME_MS - 120_000) =>
  page.evaluate(
    (fields) => {
      const [output, getSystemTime] = [document.getElementById("new-ticket"), Date.now];
      document.getElementById("expression").value = fields.notation;
      document.getElementById("purpose").value = fields.purpose;
      window.Date.now = () => fields.timeMs;
      document.getElementById("create-ticket").click();
      window.Date.now = getSystemTime;
      return { text: output.textContent, post: output.querySelector("pre")?.textContent ?? null };
    },
    { notation, purpose, timeMs },
  );

const hashWithSha256sum = (input) => execFileSync("sha256sum", { input }).toString().slice(0, 64);

function rollWithOpenssl(seedText, sideCounts) {
  const keystream = execFileSync(
    "openssl",
    ["enc", "-chacha20", "-K", hashWithSha256sum(seedText), "-iv", "0".repeat(32)],
    { input: Buffer.alloc(4 * sideCounts.length) },
  );
  return sideCounts.map((sideCount, index) => {
    const word = keystream.readUInt32LE(4 * index);
    assert.ok(word < 2 ** 32 - (2 ** 32 % sideCount));
    return (word % sideCount) + 1;
  });
}

test("real rounds resolve through a relay to the faces of sha256sum and openssl", async () => {
  assert.deepEqual(Object.keys(signatures), ["123", "1000", "12040883"]);
  for (const [round, signature] of Object.entries(signatures)) {
    const randomness = hashWithSha256sum(Buffer.from(signature, "hex"));
    const seedText = `turnseal/1 roll id=${TICKET_ID} drand=${round}:${randomness}`;
    const [first, second, third] = rollWithOpenssl(seedText, [6, 6, 1_000_000]);
    const ticket = formatTicket("2d6+d1000000+1", round);
    requestedPaths.length = 0;
    assert.equal((await pasteText(page, ticket)).title, "Not checked");
    assert.deepEqual(requestedPaths, []);

    const { post } = await clickResolve(page);
    const resultText = `${first + second + third + 1} (dice: ${first} ${second}, ${third})`;
    assert.equal(
      post,
      `${ticket}\nResult: ${resultText}\nSeed text: ${seedText}\nSignature: ${signature}\n`,
    );
    assert.ok((await pasteText(page, post)).findings.includes(`gives ${resultText}`));
    assert.deepEqual(requestedPaths, [`/honest/${CHAIN_HASH}/public/${round}`]);
  }
});

test("the page and the program give the same result for each ticket that the page makes", async () => {
  const notations = `2D6 + 1, d%, 1d66, d6*10+d6, (d8-1)*10-3d4, 1-2*(d6+0), 20d2!, 4d6dl1, 9d3kh2,
    9d3kl, 9d3dh4, 8d2!kh3, 10d6>=5, 3d6cs>4, 2d6t5, d6t4, 3#2d6; 2#4d6t3; d8, 12d6<3, 12d4=2, d6>=4, d6<4, (2d6)<=7, (2d6)>7, d20+5>=15`;
  for (const notation of notations.split(",").map((text) => text.replaceAll(";", ","))) {
    const { post: ticketPost, text } = await createTicket(notation, " Атака  <b> & `x` ");
    assert.match(
      ticketPost ?? text,
      /^turnseal\/1 roll .+ drand=1000 id=[0-9a-f]{16} for Атака <b> & 'x'\nIt counts only if posted, and not edited, before 2023-08-23 15:59:24 UTC\.\n$/,
    );
    const { post } = await clickResolve(page, signatures[1000]);
    assert.equal(post, resolveWithProgram(ticketPost));
  }
  assert.match((await createTicket("d6", "", ROUND_1000_TIME_MS - 119_999)).post, /drand=1001 /);
});

test("no ticket is made that the program would refuse or read otherwise", async () => {
  const notations = `, 7, d1, 0d6, d66, 10001d6, 2 3d6, 2d6>=5, 3d6>4, 101#d6, 3#5000d6, (2d6)t7, 3d6>=1, 3d6>6, 3d6=7, 5+d20>=15, 4d6dl4,
    3d6!>=5, (2d6, 2d6 bridge, 3x2d6, +d20, d1000000*d1000000*d1000000`;
  for (const notation of notations.split(",")) {
    const { post, text } = await createTicket(notation, "Attack");
    assert.equal(post, null, notation);
    assert.match(text, /This page rolls only/);
  }
  for (const purpose of ["a [/code] b", "Result: 6 (dice: 6)", "hit on 4+", "flank +1", "x".repeat(201)])
    assert.equal((await createTicket("d6", purpose)).post, null);
});

test("resolving waits for the round", async () => {
  await createTicket("2d6", "Attack");
  requestedPaths.length = 0;
  const waitingText = await page.evaluate((timeMs) => {
    window.getSystemTime = Date.now;
    window.Date.now = () => timeMs;
    document.getElementById("signature").value = "";
    document.getElementById("resolve").click();
    return document.getElementById("resolution").textContent;
  }, ROUND_1000_TIME_MS - 90_000);
  assert.match(waitingText, /^Waiting 90 s for round 1000 of drand/);
  assert.deepEqual(requestedPaths, []);
  const resolvedText = await page.evaluate(async () => {
    const output = document.getElementById("resolution");
    window.Date.now = window.getSystemTime;
    for (let pollCount = 0; output.ariaBusy === "true" && pollCount < 20_000; pollCount++)
      await new Promise((resolve) => setTimeout(resolve, 5));
    return output.textContent;
  });
  assert.match(resolvedText, /^2d6 for “Attack” gives \d+ .*before 2023-08-23 15:59:24 UTC/);
});

test("a wrong signature, an unknown round and a dead relay give errors and no dice", async () => {
  const failingPage = await openChecker({ relayUrls: ["dead", "lying"].map(getRelayUrl) });
  await pasteText(failingPage, formatTicket("2d6"));
  const { text, post } = await clickResolve(failingPage);
  assert.match(text, /dead\/ is unreachable; \S+lying\/ returned an invalid signature/);
  assert.equal(post, null);
  const negatedSignature = `9${signatures[1000].slice(1)}`;
  for (const signature of [signatures[123], negatedSignature, "c".padEnd(96, "0"), "xyz"])
    assert.deepEqual(await clickResolve(failingPage, signature), {
      text: "That is not drand's signature of round 1000.",
      post: null,
    });
  await pasteText(page, formatTicket("2d6", 5));
  assert.match((await clickResolve(page)).text, /does not have that round/);
});

test("a true result is only partly checked, with what to compare by eye", async () => {
  const ticket = formatTicket("d6 * 10+d6", 1000, "Attack <img src=x> on the *left* of Smolensk");
  const plainPost = resolveWithProgram(ticket);
  const forumPosts = ["discord", "bgg", "reddit"].map((forumName) =>
    resolveWithProgram(ticket, ["--forum", forumName]),
  );
  const wrappedPost = plainPost.replaceAll(" ", "\n> ");
  for (const post of [plainPost, ...forumPosts, wrappedPost, `${ticket}\n\n${plainPost}`]) {
    const { title, findings } = await pasteText(page, post);
    assert.equal(title, "Partly checked", post);
    assert.match(findings, /<img src=x>.* gives \d+ .*before 2023-08-23 15:59:24 UTC/);
  }
  const mailText = resolveWithProgram(ticket, ["--format", "eml"]);
  assert.match((await uploadFile(page, mailText)).findings, / gives \d+ /);

  fixture.runBinary(["roll", "3d6", "--for", "Rally"]);
  const luckPost = fixture.runBinary(["roll", "--luck", "geese on the pond"]);
  const { title, findings } = await pasteText(page, luckPost);
  assert.equal(title, "Partly checked");
  assert.match(findings, / gives \d+ .*replied with the words “geeseonthepond”/);
  const falsePost = luckPost.replace(/secret=\w+/, `secret=${"0".repeat(64)}`);
  assert.match((await pasteText(page, falsePost)).text, /^Failed.*does not hash to/s);
});

test("a false or edited result fails", async () => {
  const ticket = formatTicket("2d6+1");
  const post = resolveWithProgram(ticket);
  const falseDeadline = "It counts only if posted, and not edited, before 2023-08-23 16:59:24 UTC.";
  for (const [falsePost, expectedPattern] of [
    [post.replace("Result: ", "Result: 1"), /its seed gives/],
    [post.replace("(dice: ", "(dice: 6 "), /its seed gives/],
    [post.replace("2d6+1", "2d6+2"), /its seed gives/],
    [post.replace(signatures[1000], signatures[123]), /not drand's signature of round 1000/],
    [post.replace("id=0", "id=1"), /does not follow from the ticket/],
    [`${ticket}\n\n${post.replace("Smolensk", "Minsk")}`, /two versions/],
    [`${ticket}\n${falseDeadline}\n\n${post}`, /states a false time/],
  ]) {
    const { title, text } = await pasteText(page, falsePost);
    assert.equal(title, "Failed", falsePost);
    assert.match(text, expectedPattern);
  }
});

test("what the page cannot check is listed", async () => {
  const post = resolveWithProgram(formatTicket("2d6"));
  assert.equal((await pasteText(page, post.slice(0, -9))).title, "Not checked");
  const repeatedText = `${formatTicket("2d6").replace("id=0", "id=1")}\n\n${post}`;
  assert.match((await pasteText(page, repeatedText)).findings, /no result here.*of the 2 tickets/);
  const { findings } = await pasteText(page, resolveWithProgram(formatTicket("4dF")));
  assert.match(findings, /Only the seed text of 4dF.*The dice and the total of 4dF/);
  assert.doesNotMatch(findings, / gives /);
});

test("the page can connect only to its relays, which by default are drand's", () => {
  const listAllowedUrls = (flags) =>
    /connect-src ([^;]*);/.exec(fixture.runBinary(["checker", ...flags]))[1].split(" ");
  assert.deepEqual(listAllowedUrls([]), [
    "https://api.drand.sh/",
    "https://api2.drand.sh/",
    "https://api3.drand.sh/",
    "https://drand.cloudflare.com/",
  ]);
  assert.deepEqual(listAllowedUrls(["--relay", getRelayUrl("a")]), [`${getRelayUrl("a")}/`]);
  assert.throws(() => listAllowedUrls(["--relay", `${getRelayUrl("a")}; img-src *`]));
});

test("the vendored library is the build of the pinned packages, and only the checker has it", () => {
  assert.ok(readFileSync(BUNDLE_PATH, "utf8") === buildBundle(), "run `npm run bundle`");
  assert.match(fixture.runBinary(["checker"]), /Copyright \(c\) 2022 Paul Miller/);
  const replayHtml = createGame("--rules free --seed x").runShow("--format", "html");
  assert.doesNotMatch(replayHtml, /loadNobleBls|connect-src/);
});
