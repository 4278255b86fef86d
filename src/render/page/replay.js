// Steps through the turns of a replay page, and audits the game file embedded in the page.
/* global getElement, createElement, renderList, getVerdictTitle, createUncheckedVerdict, decodeBase64,
   decompress, matchFaces, parseDiceRange, readEmbeddedGame, listLogEntries, auditReplay,
   createDieButton, listenForDieQueries */
"use strict";

(() => {
  /** The horizontal distance that a swipe must exceed to change the turn. */
  const MIN_SWIPE_PIXELS = 60;

  const sections = [...document.querySelectorAll("section")];
  const slider = /** @type {HTMLInputElement} */ (getElement("turn"));
  const lastTurn = sections.length - 1;
  let currentTurn = 0;

  /** The boards of each batch of turns that has been shown. @type {Map<Element, Promise<string[]>>} */
  const boardsByBatch = new Map();
  const preparedSections = new Set();

  /** Returns the SVG of each board. `packed_boards.rs` defines the encoding. @param {string} base64Text */
  async function unpackBoards(base64Text) {
    const jsonBytes = await decompress(decodeBase64(base64Text), "gzip");
    /** @type {[string[][], number[][], number[]]} */
    const [templates, templateIndicesByBoard, differences] = JSON.parse(
      new TextDecoder().decode(jsonBytes),
    );
    const lastCoordinates = [0, 0];
    let differenceIndex = 0;
    /** @param {number} templateIndex */
    const unpackElement = (templateIndex) =>
      templates[templateIndex].reduce((markup, fragment, fragmentIndex) => {
        const axis = (fragmentIndex - 1) % 2;
        lastCoordinates[axis] += differences[differenceIndex++];
        return `${markup}${lastCoordinates[axis]}${fragment}`;
      });
    return templateIndicesByBoard.map((indices) => `<${indices.map(unpackElement).join("<")}`);
  }

  /** Draws the compressed boards of `section`. @param {HTMLElement} section */
  async function drawBoards(section) {
    const batch = /** @type {HTMLElement} */ (section.parentElement);
    const batchFigures = [...batch.querySelectorAll("figure")];
    for (const figure of section.querySelectorAll("figure")) {
      if (figure.firstChild) continue;
      const boardsPromise = boardsByBatch.get(batch) ?? unpackBoards(batch.dataset["boards"] ?? "");
      boardsByBatch.set(batch, boardsPromise);
      try {
        const svgText = (await boardsPromise)[batchFigures.indexOf(figure)];
        figure.append(new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement);
      } catch (error) {
        figure.append(`The board cannot be drawn. ${createUncheckedVerdict(error).headline}`);
      }
    }
  }

  /** Makes each face in the log of `section` a button. @param {HTMLElement} section */
  function addDieButtons(section) {
    for (const { cells, rolledElement, rolledOffset } of listLogEntries(section)) {
      const [range, faces] = [parseDiceRange(cells[0] ?? ""), matchFaces(cells[2] ?? "")];
      const textNode = rolledElement?.firstChild;
      if (faces.length !== range?.dieCount || !(textNode instanceof Text)) continue;
      // Replacing the last face first keeps the offsets of the others.
      for (const [index, { digits, offset }] of [...faces.entries()].reverse()) {
        const faceEnd = rolledOffset + offset + digits.length;
        if (faceEnd > textNode.length) break;
        textNode.splitText(faceEnd);
        const dieLabel = `${range.turn}.${range.firstDieNumber + index}`;
        textNode
          .splitText(rolledOffset + offset)
          .replaceWith(createDieButton(dieLabel, digits, digits));
      }
    }
  }

  /** @param {number} turn */
  function showTurn(turn) {
    sections[currentTurn].classList.remove("shown");
    currentTurn = Math.max(0, Math.min(lastTurn, turn));
    const section = sections[currentTurn];
    section.classList.add("shown");
    if (!preparedSections.has(section)) {
      preparedSections.add(section);
      addDieButtons(section);
      void drawBoards(section);
    }
    slider.value = String(currentTurn);
    slider.setAttribute("aria-valuetext", section.querySelector("h2")?.textContent ?? "");
    getElement("place").textContent = `${currentTurn} / ${lastTurn}`;
    // A button with the `disabled` attribute would lose the keyboard's focus.
    getElement("back").setAttribute("aria-disabled", String(currentTurn === 0));
    getElement("on").setAttribute("aria-disabled", String(currentTurn === lastTurn));
    scrollTo(0, 0);
    try {
      history.replaceState(null, "", `#turn-${currentTurn}`);
    } catch {
      // Safari throws after many calls in a few seconds, and so does a sandboxed preview.
    }
  }

  function showLinkedTurn() {
    const hashMatch = /^#turn-(\d+)$/.exec(location.hash);
    showTurn(Number(hashMatch ? hashMatch[1] : slider.value));
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const turn = {
      ArrowLeft: currentTurn - 1,
      ArrowRight: currentTurn + 1,
      Home: 0,
      End: lastTurn,
    }[event.key];
    const isEditingOrInDialog =
      event.target instanceof Element && event.target.closest("#die, dialog");
    if (turn === undefined || isEditingOrInDialog || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    showTurn(turn);
  }

  function listenForSwipes() {
    /** @type {Touch | undefined} */
    let startTouch;
    addEventListener("touchstart", (event) => {
      const controlAncestor =
        event.target instanceof Element && event.target.closest("nav, form, dialog");
      const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
      startTouch =
        controlAncestor || isZoomed || event.touches.length > 1 ? undefined : event.touches[0];
    });
    addEventListener("touchend", (event) => {
      const endTouch = event.changedTouches[0];
      if (!startTouch || !endTouch) return;
      const [deltaX, deltaY] = [
        endTouch.clientX - startTouch.clientX,
        endTouch.clientY - startTouch.clientY,
      ];
      if (Math.abs(deltaX) > Math.max(MIN_SWIPE_PIXELS, 2 * Math.abs(deltaY)))
        showTurn(currentTurn - Math.sign(deltaX));
    });
  }

  async function auditPage() {
    const gameText = await readEmbeddedGame(document);
    const gameBlob = new Blob([gameText], { type: "application/octet-stream" });
    getElement("save").setAttribute("href", URL.createObjectURL(gameBlob));
    return auditReplay(document, gameText);
  }

  /** @param {Verdict} verdict */
  function showAudit(verdict) {
    const { isPassed, headline, gameLines, checked, notChecked, failure } = verdict;
    const [auditDetails, title] = [getElement("audit"), getVerdictTitle(verdict)];
    const paragraphs = [
      ...(isPassed ? [headline] : []),
      ...gameLines,
      "This page checked itself. If you doubt whoever sent it, give it to a checker page from someone else.",
    ];
    auditDetails.className = failure ? "failed" : isPassed ? "passed" : "unsure";
    auditDetails.replaceChildren(
      createElement("summary", isPassed ? "Passed: the dice hold" : "What was checked"),
      ...paragraphs.map((text) => createElement("p", text)),
      ...renderList("Checked", checked),
      ...renderList("Not checked", notChecked),
    );
    auditDetails.hidden = !checked.length;
    if (isPassed) return;
    getElement("failure").className = auditDetails.className;
    getElement("failure").append(createElement("strong", title), ` ${headline} ${failure ?? ""}`);
    scrollTo(0, 0);
  }

  document.body.classList.add("stepping");
  for (const control of document.querySelectorAll("nav, header, footer, #explain"))
    control.removeAttribute("hidden");
  showLinkedTurn();
  addEventListener("hashchange", showLinkedTurn);
  addEventListener("keydown", handleKeyDown);
  slider.addEventListener("input", () => showTurn(Number(slider.value)));
  getElement("back").addEventListener("click", () => showTurn(currentTurn - 1));
  getElement("on").addEventListener("click", () => showTurn(currentTurn + 1));
  listenForSwipes();

  const verdictPromise = auditPage().catch(createUncheckedVerdict);
  listenForDieQueries(() => verdictPromise);
  void verdictPromise.then(showAudit);
})();
