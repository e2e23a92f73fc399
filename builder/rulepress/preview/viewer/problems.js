// The panel of errors and warnings. A new error opens it, and it closes again when all errors are mended.

import { counted, element, make } from "./common.js";
import { editorLink } from "./editors.js";

const panel = element("problems");
const button = element("show-problems");
let told = [];
let isOpenForErrors = false;

function open(isOpen, forErrors = false) {
  if (!isOpen && panel.contains(document.activeElement)) button.focus();
  panel.hidden = !isOpen;
  button.setAttribute("aria-expanded", isOpen);
  isOpenForErrors = forErrors;
}

function entry({ text, source }) {
  if (!source) return make("pre", {}, text);
  // The text starts with the file's whole path, for which the link stands.
  return make("pre", {}, editorLink(source), text.slice(text.search(/(?: \(cell \w+\))?: (?:error|warning): /)));
}

export function showProblems(problems) {
  if (JSON.stringify(problems) === JSON.stringify(told)) return;
  const errors = problems.filter((problem) => problem.severity === "error");
  const warnings = problems.filter((problem) => problem.severity === "warning");
  const hasNewError = errors.some((error) => !told.some((old) => old.text === error.text));
  told = problems;
  element("errors").replaceChildren(...errors.map(entry));
  element("warnings").replaceChildren(...warnings.map(entry));
  const counts = [[errors.length, "error"], [warnings.length, "warning"]].filter(([count]) => count);
  button.textContent = counts.map((count) => counted(...count)).join(", ") || "No problems";
  button.className = problems[0]?.severity ?? "";
  if (hasNewError && panel.hidden) open(true, true);
  if (!errors.length && isOpenForErrors) open(false);
}

/** An error that came up only when a page was drawn or searched. */
export function showFault(text) {
  if (!told.some((problem) => text.includes(problem.text) && problem.severity === "error")) {
    showProblems([{ severity: "error", text }, ...told]);
  }
}

button.addEventListener("click", () => {
  open(panel.hidden);
  if (!panel.hidden) element("problem-list").focus();
});
element("close-problems").addEventListener("click", () => open(false));
