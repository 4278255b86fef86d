// Hashes, signatures and dice, as docs/file-format.md defines them.
/* global ValidationError, UncheckableError, ensure, decodeBase64 */
/* exported computeSha256, createDieRoller, rollDice, verifySignature, derivePublicKey */
"use strict";

const encodeUtf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const decodeHex = (/** @type {string} */ hexDigits) =>
  Uint8Array.from(hexDigits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const encodeHex = (/** @type {Iterable<number>} */ bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Returns WebCrypto, which a browser offers only in a secure context. */
function getSubtleCrypto() {
  if (globalThis.crypto?.subtle) return crypto.subtle;
  throw new UncheckableError(
    "This browser offers no WebCrypto here. Save this page and open the saved file, or open it at an https address.",
  );
}

const computeSha256 = async (/** @type {string} */ text) =>
  encodeHex(new Uint8Array(await getSubtleCrypto().digest("SHA-256", encodeUtf8(text))));

/** @type {(format: "raw" | "pkcs8", hexDigits: string, usage: KeyUsage) => Promise<CryptoKey>} */
const importEd25519Key = (format, hexDigits, usage) =>
  getSubtleCrypto()
    .importKey(format, decodeHex(hexDigits), "Ed25519", true, [usage])
    .catch((error) => {
      if (error.name === "DataError") throw new ValidationError("A key is not an Ed25519 key.");
      throw new UncheckableError(
        "This page needs Ed25519 signatures: use Chrome 137, Firefox 129, Safari 17 or a newer browser.",
      );
    });

/**
 * Yields the 32-bit words of the ChaCha20 keystream (RFC 8439), with a zero nonce.
 * @param {string} seed The key, in hexadecimal.
 */
function* generateKeystream(seed) {
  const initialBytes = new DataView(
    decodeHex(encodeHex(encodeUtf8("expand 32-byte k")) + seed + "00".repeat(16)).buffer,
  );
  const initialState = Uint32Array.from({ length: 16 }, (_, index) =>
    initialBytes.getUint32(4 * index, true),
  );
  for (; ; initialState[12]++) {
    const state = initialState.slice();
    for (let quarterRound = 0; quarterRound < 80; quarterRound++) {
      const diagonalOffset = (quarterRound >> 2) & 1; // Four columns, then four diagonals.
      const [a, b, c, d] = [0, 1, 2, 3].map(
        (row) => 4 * row + ((quarterRound + diagonalOffset * row) & 3),
      );
      for (const [sumIndex, addendIndex, rotatedIndex, rotationBits] of [
        [a, b, d, 16],
        [c, d, b, 12],
        [a, b, d, 8],
        [c, d, b, 7],
      ]) {
        state[sumIndex] += state[addendIndex];
        state[rotatedIndex] ^= state[sumIndex];
        state[rotatedIndex] =
          (state[rotatedIndex] << rotationBits) | (state[rotatedIndex] >>> (32 - rotationBits));
      }
    }
    yield* state.map((word, index) => word + initialState[index]);
  }
}

/**
 * Returns a function that rolls the next die, deterministically from `seedText`.
 * @type {(seedText: string) => Promise<(sideCount: number) => Die>}
 */
async function createDieRoller(seedText) {
  const keystream = generateKeystream(await computeSha256(seedText));
  let wordNumber = 0;
  return (sideCount) => {
    ensure(sideCount >= 2 && sideCount <= 1e6, `No die has ${sideCount} sides.`);
    for (;;) {
      const word = Number(keystream.next().value);
      wordNumber++;
      if (word < 2 ** 32 - (2 ** 32 % sideCount))
        return { sides: sideCount, face: (word % sideCount) + 1, word, wordNumber };
    }
  };
}

/** @type {(seedText: string, sideCounts: number[]) => Promise<Die[]>} */
async function rollDice(seedText, sideCounts) {
  return sideCounts.map(await createDieRoller(seedText));
}

/**
 * Verifies an Ed25519 `signature` of `body`. Throws on a weak key or a non-canonical signature.
 * @type {(publicKey: string, signature: string, body: string) => Promise<boolean>}
 */
async function verifySignature(publicKey, signature, body) {
  const decodeLittleEndian = (/** @type {string} */ hexDigits) =>
    BigInt("0x" + encodeHex(decodeHex(hexDigits).reverse()));
  const fieldPrime = 2n ** 255n - 19n;
  const groupOrder = 2n ** 252n + 27742317777372353535851937790883648493n;
  const orderEightY = 0x7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7n;
  // Compares y with that of every small-order point. Anyone can sign for such a key, and
  // browsers accept it.
  const hasSmallOrder = (/** @type {string} */ point) =>
    [0n, 1n, fieldPrime - 1n, orderEightY, fieldPrime - orderEightY].includes(
      (decodeLittleEndian(point) % 2n ** 255n) % fieldPrime,
    );
  ensure(!hasSmallOrder(publicKey), "A key is weak: anyone could sign with it.");
  const isCanonical =
    !hasSmallOrder(signature.slice(0, 64)) && decodeLittleEndian(signature.slice(64)) < groupOrder;
  ensure(isCanonical, "A signature is not in canonical form.");
  const cryptoKey = await importEd25519Key("raw", publicKey, "verify");
  return crypto.subtle.verify("Ed25519", cryptoKey, decodeHex(signature), encodeUtf8(body));
}

/**
 * Returns the Ed25519 public key of `privateKey`, which WebCrypto imports as PKCS #8.
 * @param {string} privateKey
 */
async function derivePublicKey(privateKey) {
  const pkcs8 = "302e020100300506032b657004220420" + privateKey;
  const cryptoKey = await importEd25519Key("pkcs8", pkcs8, "sign");
  const { x: publicKeyBase64Url = "" } = await crypto.subtle.exportKey("jwk", cryptoKey);
  return encodeHex(decodeBase64(publicKeyBase64Url.replace(/-/g, "+").replace(/_/g, "/")));
}
