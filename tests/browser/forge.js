// Forgeries that a keyholder could make: modified records with new signatures and hash chain.
import { createHash, createPrivateKey, createPublicKey, sign } from "node:crypto";

export const computeSha256 = (text) => createHash("sha256").update(text).digest("hex");

export function toCanonicalJson(value) {
  const sortKeys = (_, fieldValue) =>
    fieldValue?.constructor === Object
      ? Object.fromEntries(Object.entries(fieldValue).sort(([a], [b]) => (a < b ? -1 : 1)))
      : fieldValue;
  return JSON.stringify(value, sortKeys);
}

function derivePrivateKey(masterSecret) {
  const pkcs8Hex = `302e020100300506032b657004220420${computeSha256(`turnseal/1 key ${masterSecret}`)}`;
  return createPrivateKey({ key: Buffer.from(pkcs8Hex, "hex"), format: "der", type: "pkcs8" });
}

export const derivePublicKey = (masterSecret) =>
  createPublicKey(derivePrivateKey(masterSecret))
    .export({ format: "der", type: "spki" })
    .toString("hex", 12);

export const signRecord = (record, masterSecret) =>
  toCanonicalJson({
    record,
    sig:
      masterSecret &&
      sign(null, Buffer.from(toCanonicalJson(record)), derivePrivateKey(masterSecret)).toString(
        "hex",
      ),
  });

export const parseRecords = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).record);

/**
 * Calls `mutateRecords(findAct, records)`, then recomputes every signature and each of `n`, `prev`
 * and `fixed` that is not in `preservedFields`, so that the mutation is the only defect.
 */
export function forgeGame(text, masterSecrets, mutateRecords, preservedFields = []) {
  const records = parseRecords(text);
  const findAct = (turn, kind, matchIndex = 0) =>
    records.filter((record) => record.turn === turn && record.act[kind])[matchIndex].act[kind];
  mutateRecords(findAct, records);
  const hashRecords = (recordsToHash) =>
    computeSha256(recordsToHash.map(toCanonicalJson).join("\n"));
  let [previousHash, turnRecords] = [hashRecords(records.slice(0, 1)), []];
  for (const record of records.slice(1)) {
    const sequenceNumber = record.by
      ? turnRecords.filter(({ by }) => by === record.by).length + 1
      : 0;
    if (!preservedFields.includes("n")) record.n = sequenceNumber;
    if (!preservedFields.includes("prev")) record.prev = previousHash;
    if (record.act.reveal && !preservedFields.includes("fixed")) {
      record.act.reveal.fixed = hashRecords(turnRecords.filter(({ act }) => !act.reveal));
    }
    turnRecords.push(record);
    if (record.act.result) [previousHash, turnRecords] = [hashRecords(turnRecords), []];
  }
  return records.map((record) => `${signRecord(record, masterSecrets[record.by])}\n`).join("");
}
