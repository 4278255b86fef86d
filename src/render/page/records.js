// Parses the lines of a game file: canonical JSON, and the schema of each record.
/* global ValidationError, ensure */
/* exported HEADER_SCHEMA, RECORD_SCHEMA, parseSignedRecord */
"use strict";

/** Encodes `value` as canonical JSON. @type {(value: any, depth?: number) => string} */
function toCanonicalJson(value, depth = 0) {
  ensure(typeof value !== "number" || Number.isSafeInteger(value), "A number is not an integer.");
  ensure(typeof value !== "string" || !/\p{Cs}/u.test(value), "A text is not Unicode.");
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  ensure(depth < 32, "A record is nested more than 32 deep.");
  if (Array.isArray(value)) return `[${value.map((item) => toCanonicalJson(item, depth + 1))}]`;
  const keys = Object.keys(value).sort();
  ensure(!/\P{ASCII}/u.test(keys.join("")), "A field's name is not ASCII.");
  return `{${keys.map((key) => JSON.stringify(key) + ":" + toCanonicalJson(value[key], depth + 1))}}`;
}

// Record schemas. `?` marks an optional field, `[X]` is an array of X, and `ANY_VALUE` matches a
// value that the audit does not inspect.
const [ANY_VALUE, HASH_PATTERN, NAME_PATTERN] = [null, /^[0-9a-f]{64}$/, /^[a-z0-9-]{1,32}$/];
const SEATS_SCHEMA = [
  {
    name: NAME_PATTERN,
    role: /^(peer|host|guest|bot)$/,
    "player?": ANY_VALUE,
    "key?": HASH_PATTERN,
    "promise?": HASH_PATTERN,
    "out?": "boolean",
  },
];
const ORDERS_SCHEMA = {
  "play?": ANY_VALUE,
  "say?": ANY_VALUE,
  "concede?": "boolean",
  "propose?": ANY_VALUE,
  "agree?": "boolean",
  "files?": ANY_VALUE,
};
const HEADER_SCHEMA = {
  format: "number",
  kind: /^(hosted|peer|practice)$/,
  rules: ANY_VALUE,
  revision: ANY_VALUE,
  scenario: ANY_VALUE,
  seats: SEATS_SCHEMA,
  by: NAME_PATTERN,
  "name?": ANY_VALUE,
  "release?": ANY_VALUE,
  "nonce?": ANY_VALUE,
  "at?": ANY_VALUE,
  "seed?": "string",
  "deadline?": ANY_VALUE,
  "follows?": ANY_VALUE,
  "from_practice?": "boolean",
  "start?": ANY_VALUE,
  "armies?": ANY_VALUE,
};
const RECORD_SCHEMA = {
  game: HASH_PATTERN,
  turn: "number",
  prev: HASH_PATTERN,
  "by?": NAME_PATTERN,
  n: "number",
  "at?": ANY_VALUE,
  act: {
    "join?": { key: HASH_PATTERN, promise: HASH_PATTERN, "player?": ANY_VALUE },
    "fix?": {
      side: NAME_PATTERN,
      "orders?": ORDERS_SCHEMA,
      "seal?": HASH_PATTERN,
      "luck?": /^[a-z0-9]{8,200}$/,
      "say?": ANY_VALUE,
      "corrected?": ANY_VALUE,
      "resent?": ANY_VALUE,
    },
    "miss?": { side: NAME_PATTERN, why: ANY_VALUE },
    "extend?": { "until?": ANY_VALUE, why: ANY_VALUE },
    "reveal?": {
      secret: HASH_PATTERN,
      fixed: HASH_PATTERN,
      promise: HASH_PATTERN,
      "opens?": [{ side: NAME_PATTERN, salt: HASH_PATTERN, orders: ORDERS_SCHEMA }],
      "card_key?": ANY_VALUE,
      "claims?": ANY_VALUE,
    },
    "deal?": {
      step: "number",
      after: HASH_PATTERN,
      "referee?": ANY_VALUE,
      "shuffle?": ANY_VALUE,
      "shares?": ANY_VALUE,
    },
    "rule?": { ruling: ANY_VALUE, why: ANY_VALUE, secret: HASH_PATTERN, promise: HASH_PATTERN },
    "result?": {
      "seed_text?": "string",
      events: ANY_VALUE,
      "marks?": ANY_VALUE,
      dice: [
        {
          sides: "number",
          face: "number",
          purpose: ANY_VALUE,
          "side?": ANY_VALUE,
          "needs?": ANY_VALUE,
        },
      ],
      status: {
        seats: SEATS_SCHEMA,
        due: [NAME_PATTERN],
        "any?": "boolean",
        "position?": ANY_VALUE,
        "vote?": ANY_VALUE,
        "outcome?": ANY_VALUE,
      },
    },
  },
};

/**
 * Throws a `ValidationError` if `value` does not match `schema`.
 * @type {(value: any, schema: any, fieldName: string) => void}
 */
function validateSchema(value, schema, fieldName) {
  const message = `The field “${fieldName}” is missing or malformed.`;
  if (schema === ANY_VALUE) return ensure(value !== undefined, message);
  if (typeof schema === "string") return ensure(typeof value === schema, message);
  if (schema instanceof RegExp)
    return ensure(typeof value === "string" && schema.test(value), message);
  ensure(
    value && typeof value === "object" && Array.isArray(value) === Array.isArray(schema),
    message,
  );
  if (Array.isArray(value))
    return value.forEach((item) => validateSchema(item, schema[0], fieldName));
  for (const key of Object.keys(value)) {
    const isKnown =
      !key.endsWith("?") && [key, key + "?"].some((schemaKey) => Object.hasOwn(schema, schemaKey));
    ensure(isKnown, `The field “${key.slice(0, 40)}” is unknown to this checker.`);
  }
  for (const [schemaKey, fieldSchema] of Object.entries(schema)) {
    const key = schemaKey.replace("?", "");
    if (key === schemaKey) validateSchema(value[key], fieldSchema, key);
    else if (key in value) {
      const isEmpty = [null, false].includes(value[key]) || toCanonicalJson(value[key]) === "[]";
      ensure(!isEmpty, `The empty field “${key}” is not in canonical spelling.`);
      validateSchema(value[key], fieldSchema, key);
    }
  }
}

/** @type {(line: string, schema: {}) => {record: any, sig?: string, body: string}} */
function parseSignedRecord(line, schema) {
  let signedRecord;
  try {
    signedRecord = JSON.parse(line);
  } catch {
    throw new ValidationError("It is not JSON, or is cut off.");
  }
  // Nesting is counted from the record, which is one level inside the line.
  ensure(toCanonicalJson(signedRecord, -1) === line, "It is not in canonical spelling.");
  validateSchema(signedRecord, { record: schema, "sig?": /^[0-9a-f]{128}$/ }, "line");
  return { ...signedRecord, body: toCanonicalJson(signedRecord.record) };
}
