// The number and the text that a group's repeatable choices take, and lines that are typed whole.
/* global orderMenu, getChoice, quoteTypedText, splitTypedLines */
/* exported renderGroupInputs, fillChoice, createTypedPicks */
"use strict";

const [NUMBER_PLACEHOLDER, TEXT_PLACEHOLDER] = ["\x01", "\x02"];

/** @type {(labelText: string, field: HTMLElement) => HTMLElement} */
const createInputLabel = (labelText, field) =>
  Object.assign(document.createElement("label"), { textContent: labelText, htmlFor: field.id });

/** Returns a labelled number field between two buttons that step it. @param {NumberInput} numberInput */
function renderNumberInput({ label, initialValue, min, max }) {
  const field = Object.assign(document.createElement("input"), { id: "input-number", type: "number", min, max, value: initialValue });
  const createStepButton = (/** @type {string} */ textContent, /** @type {string} */ verb, /** @type {number} */ step) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent, ariaLabel: `${verb}: ${label}` });
    button.addEventListener("click", () => {
      field.valueAsNumber = Math.min(max, Math.max(min, Math.round(field.valueAsNumber || 0) + step));
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  };
  const stepper = Object.assign(document.createElement("div"), { className: "stepper" });
  stepper.append(createStepButton("−", "Decrease", -1), field, createStepButton("+", "Increase", 1));
  return [createInputLabel(label, field), stepper];
}

/** @param {TextInput} textInput */
function renderTextInput({ label, maxLength, options }) {
  const field = options.length ? document.createElement("select") : Object.assign(document.createElement("input"), { maxLength });
  field.id = "input-text";
  if (options.length) field.append(...["", ...options].map((option) => new Option(option, option)));
  return [createInputLabel(label, field), field];
}

/**
 * Fills `container` with the inputs of the selected group, unless it has them already.
 * @type {(container: HTMLElement, selection: {pieceIndex: number, groupIndex: number}, handleInput: () => void) => void}
 */
function renderGroupInputs(container, { pieceIndex, groupIndex }, handleInput) {
  if (container.dataset["group"] === `${pieceIndex} ${groupIndex}`) return;
  const { numberInput, textInput } = orderMenu.pieces[pieceIndex].groups[groupIndex];
  container.dataset["group"] = `${pieceIndex} ${groupIndex}`;
  container.oninput = handleInput;
  container.replaceChildren(...(textInput ? renderTextInput(textInput) : []), ...(numberInput ? renderNumberInput(numberInput) : []));
}

/** Escapes, in the quoted parts of `yaml`, backticks and what the referee would undo as autocorrection. */
const escapePunctuation = (/** @type {string} */ yaml) =>
  yaml.replace(/[^\p{L} -_a-~]/gu, (character) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`);

/**
 * Returns the choice of `pick` with the values of the inputs in `container`, and why they are invalid, if they are.
 * @type {(pick: ChoicePick, container: HTMLElement) => {filledChoice: MenuChoice, inputError?: string}}
 */
function fillChoice(pick, container) {
  const { numberInput, textInput } = orderMenu.pieces[pick.pieceIndex].groups[pick.groupIndex];
  const { label, text, odds, counterChanges = [], scaledCounterChanges = [], ...otherFields } = getChoice(pick);
  const getField = (/** @type {string} */ selector) => /** @type {HTMLInputElement | null} */ (container.querySelector(selector));
  const numberValue = getField("#input-number")?.valueAsNumber ?? 0;
  const textValue = getField("#input-text")?.value.trim().toWellFormed() ?? "";
  const fillTemplate = (/** @type {string} */ template, /** @type {string} */ textReplacement) =>
    template.replace(NUMBER_PLACEHOLDER, String(Number.isNaN(numberValue) ? "…" : numberValue)).replace(TEXT_PLACEHOLDER, () => textReplacement);
  const scaledChanges = scaledCounterChanges.map(([counter, factor]) => /** @type {[string, number]} */ ([counter, factor * numberValue]));
  const filledChoice = {
    ...otherFields,
    label: fillTemplate(label, textValue ? `"${textValue}"` : "…"),
    text: escapePunctuation(fillTemplate(text, JSON.stringify(textValue))),
    counterChanges: [...counterChanges, ...scaledChanges],
    odds: odds && { counterGroups: [], texts: { "": odds.texts[numberValue] ?? odds.texts[""] ?? "" } },
  };
  if (numberInput && !(Number.isInteger(numberValue) && numberValue >= numberInput.min && numberValue <= numberInput.max))
    return { filledChoice, inputError: `“${numberInput.label}” must be a whole number from ${numberInput.min} to ${numberInput.max}.` };
  return { filledChoice, inputError: textInput && !textValue ? `Fill in “${textInput.label}” first.` : undefined };
}

/** Returns a pick for each line of `typedText`. @type {(sectionKey: string, typedText: string) => ChoicePick[]} */
const createTypedPicks = (sectionKey, typedText) =>
  splitTypedLines(typedText).map((line) => ({
    pieceIndex: -1,
    groupIndex: -1,
    choiceIndex: -1,
    isTyped: true,
    filledChoice: { label: line, text: quoteTypedText(line), sectionKey, slot: "", rank: 0 },
  }));
