// The order page's controls and saved state. All text is inserted through `textContent`.
/* global orderSheet, orderMenu, boardGeometry, getChoice, fillPoint, findPick, addPick, removePick,
   describeOdds, listOfferedChoices, sortPicks, writeOrders, findLuckError, createMailLink,
   drawOverlay, interpretTap, renderGroupInputs, fillChoice, createTypedPicks */
"use strict";

(() => {
  const MAX_UNDO_COUNT = 200;
  /** A saved plan holds indices into the menu, so it is only valid for this turn, side and menu. */
  const STORAGE_KEY = `turnseal ${orderSheet.fingerprint} ${orderSheet.headerText} ${JSON.stringify(orderMenu).length}`;

  const getElement = (/** @type {string} */ elementId) =>
    /** @type {HTMLElement} */ (document.getElementById(elementId));
  const ordersOutput = /** @type {HTMLTextAreaElement} */ (getElement("orders"));

  /** @type {{picks: ChoicePick[], undoStack: ChoicePick[][], typedFields: Record<string, string>}} */
  let savedState = { picks: [], undoStack: [], typedFields: {} };
  /** @type {{pieceIndex: number, groupIndex: number} | undefined} */
  let selection;
  let canSave = true;
  const hasRepeatableChoices = orderMenu.pieces.some(({ groups }) => groups.some(({ choices }) => choices.some(({ slot }) => !slot)));

  /** Runs `accessStorage`. A browser may refuse storage to a file, and the page then says so. */
  function tryStorage(/** @type {() => void} */ accessStorage) {
    try {
      accessStorage();
    } catch {
      canSave = false;
    }
  }

  /** @type {<Tag extends keyof HTMLElementTagNameMap>(tagName: Tag, text?: string) => HTMLElementTagNameMap[Tag]} */
  const createElement = (tagName, text = "") =>
    Object.assign(document.createElement(tagName), { textContent: text });

  /** `buttonId` stays the same when the page is redrawn, so that the button keeps the focus. */
  function createButton(
    /** @type {string} */ buttonId,
    /** @type {string} */ label,
    /** @type {() => void} */ handleClick,
    /** @type {boolean | undefined} */ isPressed = undefined,
  ) {
    const button = Object.assign(createElement("button", label), { id: buttonId, type: "button" });
    if (isPressed !== undefined) button.setAttribute("aria-pressed", String(isPressed));
    button.addEventListener("click", handleClick);
    return button;
  }

  const describePick = (/** @type {ChoicePick} */ pick) =>
    `${orderMenu.pieces[pick.pieceIndex]?.name ?? "Typed"}: ${fillPoint(getChoice(pick).label, pick)}`;
  const listSelectablePieceIndices = () =>
    [...orderMenu.pieces.keys()].filter((pieceIndex) => listOfferedChoices(savedState.picks, pieceIndex).length);
  const isAllowed = (/** @type {ChoicePick} */ pick) => Boolean(getChoice(pick).area) || !addPick(savedState.picks, pick).refusal;
  const listSelectionChoices = () => (selection ? listOfferedChoices(savedState.picks, selection.pieceIndex) : []);

  /** Replaces the plan, and says what changed besides `change`. */
  function setPicks(/** @type {ChoicePick[]} */ picks, /** @type {string} */ change, /** @type {ChoicePick} */ changedPick) {
    const droppedPicks = savedState.picks.filter((pick) => pick !== changedPick && !picks.includes(pick));
    savedState.undoStack = [...savedState.undoStack, savedState.picks].slice(-MAX_UNDO_COUNT);
    savedState.picks = picks;
    renderPage([change, ...droppedPicks.map((pick) => `Removed ${describePick(pick)}.`)].join(" "));
  }

  const deletePick = (/** @type {ChoicePick} */ pick) =>
    setPicks(removePick(savedState.picks, pick), `Removed ${describePick(pick)}.`, pick);

  /** Adds `pick` to the plan or, if it is there already, removes it. Returns whether that was allowed. */
  function togglePick(/** @type {ChoicePick} */ pick) {
    const existingPick = findPick(savedState.picks, pick);
    const { picks, refusal } = addPick(savedState.picks, pick);
    if (existingPick && String(existingPick.point) === String(pick.point)) deletePick(existingPick);
    else if (refusal) renderPage(refusal);
    else setPicks(picks, `${describePick(pick)}.`, pick);
    return !refusal;
  }

  function selectPiece(/** @type {number | undefined} */ pieceIndex) {
    const offeredChoices = pieceIndex === undefined ? [] : listOfferedChoices(savedState.picks, pieceIndex);
    selection = pieceIndex === selection?.pieceIndex ? undefined : (offeredChoices.find(isAllowed) ?? offeredChoices[0]);
    renderPage();
    const groupStrip = getElement("groups");
    const activeTab = groupStrip.querySelector('[aria-pressed="true"]');
    groupStrip.scrollBy((activeTab ?? groupStrip).getBoundingClientRect().left - groupStrip.getBoundingClientRect().left - 4, 0);
  }

  /** Returns the coordinate fields of a choice that takes a point, for those who do not tap. */
  function renderPointEntry(/** @type {ChoicePick} */ pick) {
    const entry = Object.assign(createElement("div"), { className: "point-entry" });
    const chosenPoint = findPick(savedState.picks, pick)?.point;
    const inputs = ["Inches east", "Inches north"].map((labelText, axis) => {
      const input = Object.assign(createElement("input"), { id: `point-${axis}`, type: "number", min: "0" });
      input.value = String(chosenPoint?.[axis] ?? "");
      const label = createElement("label", labelText);
      label.append(input);
      entry.append(label);
      return input;
    });
    const addPoint = () => togglePick({ ...pick, point: [inputs[0].valueAsNumber, inputs[1].valueAsNumber] });
    for (const input of inputs) input.addEventListener("keydown", ({ key }) => key === "Enter" && addPoint());
    entry.prepend(createElement("small", getChoice(pick).area?.shadingLegend));
    entry.append(createButton("add-point", fillPoint(getChoice(pick).label, pick), addPoint));
    return entry;
  }

  /** Returns the button of a choice that each tap appends to the plan. */
  function renderRepeatableChoice(/** @type {ChoicePick} */ pick) {
    const { filledChoice, inputError } = fillChoice(pick, getElement("inputs"));
    const filledPick = { ...pick, filledChoice };
    const refusal = inputError ?? addPick(savedState.picks, filledPick).refusal;
    const appendPick = () => (refusal ? renderPage(refusal) : togglePick(filledPick));
    const button = createButton(`choice-${pick.choiceIndex}`, filledChoice.label, appendPick);
    if (refusal) button.setAttribute("aria-disabled", "true");
    button.append(createElement("small", (inputError ? "" : refusal) ?? ""), createElement("small", describeOdds([], filledPick)));
    return button;
  }

  function renderChoice(/** @type {ChoicePick} */ pick) {
    if (!getChoice(pick).slot) return renderRepeatableChoice(pick);
    if (getChoice(pick).area) return renderPointEntry(pick);
    const isChosen = Boolean(findPick(savedState.picks, pick));
    const button = createButton(`choice-${pick.choiceIndex}`, getChoice(pick).label, () => togglePick(pick), isChosen);
    const refusal = isChosen ? undefined : addPick(savedState.picks, pick).refusal;
    if (refusal) button.setAttribute("aria-disabled", "true");
    button.append(createElement("small", refusal ?? describeOdds(savedState.picks, pick)));
    return button;
  }

  function renderSelection() {
    const offeredChoices = listSelectionChoices();
    if (!offeredChoices.some(({ groupIndex }) => groupIndex === selection?.groupIndex)) selection = offeredChoices[0];
    const activeChoices = offeredChoices.filter(({ groupIndex }) => groupIndex === selection?.groupIndex);
    const piece = selection && orderMenu.pieces[selection.pieceIndex];
    drawOverlay(getElement("board"), savedState.picks, selection?.pieceIndex, activeChoices.filter(isAllowed));
    getElement("selection").hidden = !piece;
    if (!selection || !piece) return;
    const { pieceIndex, groupIndex: activeGroupIndex } = selection;
    const renderGroupButton = (/** @type {number} */ groupIndex) => {
      const activateGroup = () => {
        selection = { pieceIndex, groupIndex };
        renderPage();
      };
      return createButton(`group-${groupIndex}`, piece.groups[groupIndex].title, activateGroup, groupIndex === activeGroupIndex);
    };
    getElement("selection-name").textContent = piece.name;
    getElement("selection-description").textContent = piece.description;
    getElement("groups").replaceChildren(...[...new Set(offeredChoices.map(({ groupIndex }) => groupIndex))].map(renderGroupButton));
    renderGroupInputs(getElement("inputs"), selection, renderSelection);
    getElement("choices").replaceChildren(...activeChoices.map(renderChoice));
  }

  /** Scrolls a zoomed board, but not the page. */
  function centreBoardOnSelection() {
    const boardWindow = getElement("board-window");
    const windowBox = boardWindow.getBoundingClientRect();
    const pieceBox = boardWindow.querySelector(".selected")?.getBoundingClientRect() ?? windowBox;
    boardWindow.scrollBy(
      pieceBox.left - windowBox.left + (pieceBox.width - windowBox.width) / 2,
      pieceBox.top - windowBox.top + (pieceBox.height - windowBox.height) / 2,
    );
  }

  function renderPieceButton(/** @type {number} */ pieceIndex) {
    const selectAndFocus = () => {
      selectPiece(pieceIndex);
      centreBoardOnSelection();
      if (selection) getElement("selection-name").focus();
    };
    return createButton(`piece-${pieceIndex}`, orderMenu.pieces[pieceIndex].name, selectAndFocus, pieceIndex === selection?.pieceIndex);
  }

  function renderPlanItem(/** @type {ChoicePick} */ pick, /** @type {number} */ itemIndex) {
    const [item, row, text] = [createElement("li"), createElement("div"), createElement("span", describePick(pick))];
    const removeButton = createButton(`remove-${itemIndex}`, "Remove", () => deletePick(pick));
    removeButton.setAttribute("aria-label", `Remove ${describePick(pick)}`);
    text.append(createElement("small", describeOdds(savedState.picks, pick)));
    row.append(text, removeButton);
    item.append(row);
    return item;
  }

  /** Saves the state, and writes the orders. They can be sent only with valid luck. */
  function renderOrders() {
    tryStorage(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(savedState)));
    const luckError = findLuckError(savedState.typedFields["luck"] ?? "");
    ordersOutput.value = writeOrders(savedState.picks, savedState.typedFields);
    ordersOutput.rows = ordersOutput.value.split("\n").length;
    const storageWarning = canSave ? "" : "This browser does not let the page save your plan. Do not reload it.";
    getElement("send-status").textContent = luckError ?? storageWarning;
    for (const elementId of ["copy", "mail"]) getElement(elementId).setAttribute("aria-disabled", String(Boolean(luckError)));
    if (luckError) getElement("mail").removeAttribute("href");
    else getElement("mail").setAttribute("href", createMailLink(ordersOutput.value));
  }

  function renderPage(statusText = "") {
    const focusedElementId = document.activeElement?.id;
    const pieceIndices = listSelectablePieceIndices();
    renderSelection();
    getElement("pieces").replaceChildren(...pieceIndices.map(renderPieceButton));
    getElement("plan").replaceChildren(...sortPicks(savedState.picks).map(renderPlanItem));
    getElement("plan-section").hidden = !savedState.picks.length;
    getElement("undo").toggleAttribute("disabled", !savedState.undoStack.length);
    const promptText = selection ? "Choose an order." : "Tap one of your pieces, or its name. Any that you skip follow their defaults.";
    const componentPromptText = hasRepeatableChoices ? "Tap a name, and then an action. Actions are played in the order of your plan." : "";
    getElement("status").textContent = statusText || (boardGeometry && pieceIndices.length ? promptText : componentPromptText);
    renderOrders();
    if (focusedElementId) (document.getElementById(focusedElementId) ?? getElement("undo")).focus({ preventScroll: true });
  }

  /** @type {(key: string, labelText: string, helpText: string, tagName?: "input" | "textarea") => void} */
  function addTypedField(key, labelText, helpText, tagName = "input") {
    const field = Object.assign(createElement(tagName), { id: `field-${key}`, value: savedState.typedFields[key] ?? "" });
    const label = Object.assign(createElement("label", labelText), { htmlFor: field.id });
    // A browser must not offer an earlier turn's luck.
    field.autocomplete = "off";
    field.addEventListener("input", () => {
      savedState.typedFields[key] = field.value;
      renderOrders();
    });
    label.append(createElement("small", helpText));
    getElement("fields").append(label, field);
  }

  /** Adds a button that moves the lines typed for `sectionKey` to the plan, so that taps can follow them. */
  function addTypedLinesButton(/** @type {string} */ sectionKey) {
    const moveLinesToPlan = () => {
      const field = /** @type {HTMLTextAreaElement} */ (getElement(`field-${sectionKey}`));
      const typedPicks = createTypedPicks(sectionKey, field.value);
      if (!typedPicks.length) return field.focus();
      savedState.typedFields[sectionKey] = field.value = "";
      setPicks([...savedState.picks, ...typedPicks], "Added the typed lines.", typedPicks[0]);
    };
    getElement("fields").append(createButton(`add-typed-${sectionKey}`, "Add these lines to the plan", moveLinesToPlan));
  }

  function handleBoardTap(/** @type {MouseEvent} */ tap) {
    const { pick, pieceIndex, refusal } = interpretTap(
      getElement("board"), tap, savedState.picks, listSelectionChoices(), selection?.groupIndex ?? -1, listSelectablePieceIndices(),
    );
    if (refusal) return renderPage(refusal);
    if (!pick) return selectPiece(pieceIndex);
    // Otherwise the next tap on a neighbouring piece would change this order.
    if (togglePick(pick) && !orderMenu.pieces[pick.pieceIndex].hasSteps) {
      // A unit that has moved may have a shot to choose.
      const canTargetAfterMove = (/** @type {ChoicePick} */ nextPick) =>
        getChoice(pick).area && getChoice(nextPick).target && getChoice(nextPick).slot !== getChoice(pick).slot && isAllowed(nextPick);
      selection = listSelectionChoices().find(canTargetAfterMove);
      renderPage(getElement("status").textContent ?? "");
    }
  }

  async function copyOrders() {
    if (findLuckError(savedState.typedFields["luck"] ?? "")) return getElement("field-luck").focus();
    ordersOutput.select();
    // Outside a secure context there is no clipboard, and the selected text is copied by hand.
    const copyResult = navigator.clipboard?.writeText(ordersOutput.value).then(() => true, () => false);
    getElement("send-status").textContent = (await copyResult) ? "Copied." : "The orders are selected. Copy them now.";
  }

  tryStorage(() => (savedState = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") ?? savedState));
  for (const { key, layout } of orderMenu.sections) {
    if (typeof layout === "string") continue;
    addTypedField(key, layout.typedList.label, `For example: ${layout.typedList.example}`, "textarea");
    if (hasRepeatableChoices) addTypedLinesButton(key);
  }
  if (orderSheet.luckLengthRange)
    addTypedField("luck", "Your luck", "Type a few random words that nobody could guess. They go into the dice, so this page never suggests any.");
  addTypedField("say", "Say something", "Optional. It is shown in the report.");
  getElement("notes").append(...orderSheet.notes.map((note) => createElement("p", note)));
  getElement("board").addEventListener("click", handleBoardTap);
  getElement("done").addEventListener("click", () => {
    const pieceButtonId = `piece-${selection?.pieceIndex}`;
    selectPiece(undefined);
    document.getElementById(pieceButtonId)?.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && selection && getElement("done").click());
  getElement("undo").addEventListener("click", () => {
    savedState.picks = savedState.undoStack.pop() ?? [];
    renderPage("Undone.");
  });
  getElement("zoom").addEventListener("click", () => {
    getElement("zoom").setAttribute("aria-pressed", String(getElement("board").classList.toggle("zoomed")));
    centreBoardOnSelection();
  });
  getElement("copy").addEventListener("click", copyOrders);
  getElement("no-script").remove();
  getElement("notice").textContent = orderMenu.notice;
  getElement("odds-note").hidden = !boardGeometry?.mapSize;
  getElement("controls").hidden = false;
  getElement("board-section").hidden = !boardGeometry;
  getElement("mail").hidden = !orderSheet.recipientAddresses;
  getElement("zoom").hidden = !boardGeometry?.mapSize;
  renderPage();
})();
