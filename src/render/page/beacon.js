// drand's quicknet: the time of a round, its signature, and the page's only network requests.
/* global UncheckableError, loadNobleBls, getSubtleCrypto, decodeHex, encodeHex */
/* exported getRoundTime, formatRoundTime, findRoundAfter, isRoundSignature, computeRandomness,
   fetchRoundSignature */
"use strict";

const CHAIN_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
const BEACON_PUBLIC_KEY =
  "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c" +
  "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb" +
  "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
const DOMAIN_SEPARATION_TAG = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const GENESIS_TIME_MS = 1_692_803_367_000;
const ROUND_PERIOD_MS = 3000;
const RELAY_TIMEOUT_MS = 10_000;

/** Loaded on first use, so that checking a game does not pay for it. */
let blsLibrary = /** @type {ReturnType<typeof loadNobleBls> | undefined} */ (undefined);

/** Returns when `round` is published, in milliseconds since 1970. @param {number} round */
const getRoundTime = (round) => GENESIS_TIME_MS + ROUND_PERIOD_MS * (round - 1);

const formatRoundTime = (/** @type {number} */ round) =>
  new Date(getRoundTime(round)).toISOString().replace("T", " ").replace(".000Z", " UTC");

/** Returns the first round that is published at `timeMs` or later. @param {number} timeMs */
const findRoundAfter = (timeMs) => Math.ceil((timeMs - GENESIS_TIME_MS) / ROUND_PERIOD_MS) + 1;

const hashBytes = async (/** @type {BufferSource} */ bytes) =>
  new Uint8Array(await getSubtleCrypto().digest("SHA-256", bytes));

const computeRandomness = async (/** @type {string} */ signature) =>
  encodeHex(await hashBytes(decodeHex(signature)));

/** @type {(round: number, signature: string) => Promise<boolean>} */
async function isRoundSignature(round, signature) {
  const message = await hashBytes(decodeHex(round.toString(16).padStart(16, "0")));
  const { shortSignatures } = (blsLibrary ??= loadNobleBls());
  const hashedMessage = shortSignatures.hash(message, DOMAIN_SEPARATION_TAG);
  try {
    const point = shortSignatures.Signature.fromHex(signature);
    // The bytes are hashed, so a second encoding of the point would give a choice of dice.
    return (
      shortSignatures.Signature.toHex(point) === signature &&
      shortSignatures.verify(point, hashedMessage, decodeHex(BEACON_PUBLIC_KEY))
    );
  } catch {
    // The library throws if `signature` is not a point of the group.
    return false;
  }
}

/** @type {(relayUrl: string, round: number) => Promise<{signature?: string, failure?: string}>} */
async function queryRelay(relayUrl, round) {
  const response = await fetch(`${relayUrl}${CHAIN_HASH}/public/${round}`, {
    cache: "no-store",
    credentials: "omit",
    redirect: "error",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(RELAY_TIMEOUT_MS),
  }).catch(() => undefined);
  if (!response) return { failure: "is unreachable" };
  if ([404, 425].includes(response.status)) return { failure: "does not have that round" };
  if (!response.ok) return { failure: `returned HTTP status ${response.status}` };
  const signature = (await response.json().catch(() => undefined))?.signature;
  if (typeof signature !== "string") return { failure: "returned no signature" };
  const isValid = await isRoundSignature(round, signature);
  return isValid ? { signature } : { failure: "returned an invalid signature" };
}

/** Returns the verified signature from the first relay that has it. @param {number} round */
async function fetchRoundSignature(round) {
  const relayList = document.querySelector("meta[name=drand-relays]")?.getAttribute("content");
  const failures = [];
  for (const relayUrl of relayList?.split(" ") ?? []) {
    const { signature, failure } = await queryRelay(relayUrl, round);
    if (signature) return signature;
    failures.push(`${relayUrl} ${failure}`);
  }
  throw new UncheckableError(
    `Cannot fetch round ${round} of drand: ${failures.join("; ")}. The ticket still stands. Try again later.`,
  );
}
