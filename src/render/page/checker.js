// The checker page: reads a file or pasted text, and displays the verdict. All text is inserted
// through `textContent`.
/* global UncheckableError, MAX_FILE_BYTES, auditFile, auditPastedText, formatCount, createVerdict,
   createUncheckedVerdict, getVerdictTitle, getElement, createElement, renderList, createDieButton,
   listenForDieQueries, showResolveForm */
"use strict";

/** A textarea takes seconds to lay out more characters than this. */
const MAX_DISPLAYED_TEXT_LENGTH = 200_000;

const fileInput = /** @type {HTMLInputElement} */ (getElement("file"));
const textInput = /** @type {HTMLTextAreaElement} */ (getElement("text"));
const fingerprintInput = /** @type {HTMLInputElement} */ (getElement("posted"));

let displayedVerdict = createVerdict({});
/** Incremented for each check, so that a slow check cannot overwrite a newer verdict. */
let latestCheckId = 0;

/** @type {(elementId: string, statusClass: string, title: string, ...lines: string[]) => void} */
function showStatus(elementId, statusClass, title, ...lines) {
  getElement(elementId).className = statusClass;
  getElement(elementId).replaceChildren(
    createElement("strong", title),
    ...lines.map((line) => createElement("p", line)),
  );
}

/** Returns a `<details>` element that renders its dice when first opened. @param {Turn} turn */
function renderTurnDetails({ turn, fingerprint, seedText, dice }) {
  const details = createElement("details");
  details.append(
    createElement("summary", `Turn ${turn}: ${formatCount(dice.length, "die", "dice")}`),
  );
  const renderContent = () => {
    if (fingerprint) details.append(createElement("code", `Fingerprint: ${fingerprint}`));
    details.append(
      createElement("code", seedText ? `Seed text: ${seedText}` : "A ruling, with no seed."),
    );
    const diceList = details.appendChild(createElement("div", "", "dice"));
    dice.forEach(({ sides, face }, index) => {
      const dieLabel = `${turn}.${index + 1}`;
      diceList.append(createDieButton(dieLabel, `${dieLabel} (d${sides}): ${face}`, face));
    });
  };
  details.addEventListener("toggle", renderContent, { once: true });
  return details;
}

function compareFingerprints() {
  const postedFingerprints = fingerprintInput.value
    .toLowerCase()
    .replaceAll("\\", "")
    .match(/\d+-[0-9a-f]{32}\b/g);
  const parseTurnNumber = (/** @type {string} */ fingerprint) => parseInt(fingerprint, 10);
  const getFileFingerprint = (/** @type {string} */ fingerprint) =>
    displayedVerdict.turns[parseTurnNumber(fingerprint)]?.fingerprint;
  const mismatchedFingerprint = postedFingerprints?.find(
    (fingerprint) =>
      getFileFingerprint(fingerprint) && getFileFingerprint(fingerprint) !== fingerprint,
  );
  const futureFingerprint = postedFingerprints?.find(
    (fingerprint) => !getFileFingerprint(fingerprint),
  );
  /** @type {(statusClass: string, title: string, line: string) => void} */
  const showComparison = (statusClass, title, line) =>
    showStatus("comparison", statusClass, title, line);
  getElement("comparison").hidden = !fingerprintInput.value.trim();
  if (!postedFingerprints)
    showComparison("unsure", "Not a fingerprint", "One is a turn, a hyphen and 32 digits.");
  else if (mismatchedFingerprint)
    showComparison(
      "fail",
      "Different",
      `This is another history: the file has ${getFileFingerprint(mismatchedFingerprint)}.`,
    );
  else if (futureFingerprint)
    showComparison(
      "unsure",
      "Not compared",
      `This file ends before turn ${parseTurnNumber(futureFingerprint)}.`,
    );
  else {
    const lastTurn = Math.max(...postedFingerprints.map(parseTurnNumber));
    showComparison(
      "pass",
      "The same",
      `This file is the very game that was posted, up to turn ${lastTurn}.`,
    );
  }
}

/** @param {CheckerVerdict} verdict */
function showVerdict(verdict) {
  const { isPassed, headline, gameLines, checked, notChecked, failure, turns } = verdict;
  const fingerprint = turns.at(-1)?.fingerprint;
  const statusClass = failure ? "fail" : isPassed ? "pass" : "unsure";
  const lines = [headline, ...(failure ? [failure] : gameLines)];
  showStatus("verdict", statusClass, getVerdictTitle(verdict), ...lines);
  if (fingerprint)
    getElement("verdict").append(
      createElement("p", "Fingerprint:"),
      createElement("code", fingerprint),
    );
  displayedVerdict = verdict;
  showResolveForm(verdict.unresolvedTickets ?? []);
  getElement("compare").hidden = !fingerprint;
  getElement("explain").hidden = !turns.some(({ dice }) => dice.length);
  compareFingerprints();
  const findings = getElement("findings");
  findings.append(...renderList("Checked", checked), ...renderList("Not checked", notChecked));
  const playedTurns = turns.filter(({ turn }) => turn > 0).reverse();
  if (playedTurns.length) findings.append(createElement("h2", "The dice, as worked out here"));
  for (const turn of playedTurns) findings.append(renderTurnDetails(turn));
}

/** Removes the verdict, and discards that of any check that is still running. */
function clearVerdict() {
  latestCheckId++;
  showResolveForm([]);
  getElement("verdict").className = "";
  for (const elementId of ["verdict", "findings"]) getElement(elementId).replaceChildren();
  for (const elementId of ["compare", "explain"]) getElement(elementId).hidden = true;
}

/** @param {() => Promise<Verdict>} auditInput */
async function runCheck(auditInput) {
  clearVerdict();
  const checkId = latestCheckId;
  showStatus("verdict", "unsure", "Checking…");
  const verdict = await auditInput().catch(createUncheckedVerdict);
  if (checkId !== latestCheckId) return;
  showVerdict(verdict);
  getElement("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
function checkFile(file) {
  textInput.value = "";
  void runCheck(async () => {
    if (file.size > MAX_FILE_BYTES)
      throw new UncheckableError("The file is over the limit of 256 MiB.");
    return auditFile(new Uint8Array(await file.arrayBuffer()));
  });
}

/** @param {string} text */
function checkText(text) {
  fileInput.value = "";
  void runCheck(async () => auditPastedText(text));
}

listenForDieQueries(() => displayedVerdict);
textInput.addEventListener("input", clearVerdict);
// Clears the selection, so that selecting the same file again fires `change` and rechecks it.
fileInput.addEventListener("click", () => (fileInput.value = ""));
fileInput.addEventListener(
  "change",
  () => fileInput.files?.length && checkFile(fileInput.files[0]),
);
getElement("check").addEventListener("click", () => {
  if (fileInput.files?.length && !textInput.value.trim()) checkFile(fileInput.files[0]);
  else checkText(textInput.value);
});
fingerprintInput.addEventListener("input", compareFingerprints);
textInput.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.length <= MAX_DISPLAYED_TEXT_LENGTH) return;
  event.preventDefault();
  checkText(`${textInput.value}\n\n${text}`);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  fileInput.files = event.dataTransfer.files;
  checkFile(event.dataTransfer.files[0]);
});
