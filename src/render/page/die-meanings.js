// Reads from the events of free play what each die was for, and what it meant.
/* exported mapDieDescriptions */
"use strict";

/**
 * Returns a sentence on the die at `indexInEvent` of `event`, unless its face is just a number.
 * @type {(event: any, indexInEvent: number) => string | undefined}
 */
function describeDieMeaning(event, indexInEvent) {
  // A forged file may have any value in any field.
  const toText = (/** @type {unknown} */ value) => (typeof value === "object" ? "" : String(value));
  const quote = (/** @type {unknown} */ value) => `“${toText(value)}”`;
  const result = quote((event.symbols ?? event.cards ?? event.items)?.[indexInEvent]);
  switch (event.type) {
    case "table": {
      const columnText = event.column ? ` column ${quote(event.column)}` : "";
      const modifierText = event.modifier ? ` with +${toText(event.modifier)}`.replace("+-", "-") : "";
      return `It was rolled on ${quote(event.table)}${columnText}${modifierText}, where the total ${toText(event.total)} gives ${quote(event.result)}.`;
    }
    case "symbols":
      return `On a ${quote(event.die)} die, that face is ${result}.`;
    case "drew":
      return `It picked ${result} from the list.`;
    case "revealed":
      return `It picked ${result} from the draw pile of ${quote(event.deck)}.`;
    case "hand":
      if (event.cards) return `It picked ${result} from the hand of ${quote(event.side)}.`;
      return event.action?.from
        ? `It picked a hidden card from the hand of ${quote(event.action.from)}.`
        : `It picked a hidden card from the draw pile of ${quote(event.action?.deck)}.`;
    default:
      return undefined;
  }
}

/**
 * Returns the declared purpose and the meaning of each die, by its number.
 * @type {(events: unknown) => Map<number, {declaredPurpose?: string, meaning?: string}>}
 */
const mapDieDescriptions = (events) =>
  new Map(
    [events].flat().flatMap((/** @type {any} */ event) => {
      const declaredPurpose = [event?.for, event?.action?.for].find((text) => typeof text === "string");
      return [event?.dice ?? []]
        .flat()
        .map((dieNumber, index) => [dieNumber, { declaredPurpose, meaning: describeDieMeaning(event, index) }]);
    }),
  );
