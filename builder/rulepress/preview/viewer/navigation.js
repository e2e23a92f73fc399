// The page box and the outline.

import { askOrNull, element, make, recall, remember } from "./common.js";
import { current, events, indexOf, jumpTo, pages, readingAt, scroller } from "./pages.js";

/** A share of a page. A heading this far below the line being read counts as reached. */
const NEAR = 0.15;
const box = element("number");
const outline = element("outline");
const button = element("show-outline");

function markPlace() {
  const number = pages.length ? indexOf(current()) + 1 : "";
  if (document.activeElement !== box) box.value = number;
  const lines = [...outline.querySelectorAll("a")];
  const reading = readingAt();
  const passed = lines.filter((one) => Number(one.dataset.at) <= reading + NEAR);
  // In two columns, a later heading can stand higher on the page.
  const line = passed.find((one) => Math.abs(one.dataset.at - reading) < 0.002) ?? passed.at(-1);
  if (line && line.ariaCurrent !== "true") line.scrollIntoView({ block: "nearest" });
  lines.forEach((one) => {
    one.ariaCurrent = one === line ? "true" : null;
    // The outline is one stop for Tab, and the arrows move within it.
    one.tabIndex = one === (line ?? lines[0]) ? 0 : -1;
  });
}

function lineOf({ level, title, place }) {
  const line = make("a", { href: "#", className: level === 1 ? "top" : "" }, title);
  line.dataset.page = place[0] + 1;
  line.dataset.at = place[0] + place[1];
  line.style.setProperty("--level", level);
  line.addEventListener("click", (event) => {
    event.preventDefault();
    jumpTo(...place);
  });
  return line;
}

export async function renewOutline() {
  if (outline.hidden) return;
  const lines = (await askOrNull("outline")) ?? [];
  if (outline.dataset.lines === JSON.stringify(lines)) return;
  outline.dataset.lines = JSON.stringify(lines);
  outline.replaceChildren(...lines.map(lineOf));
  markPlace();
}

function open(isOpen) {
  outline.hidden = !isOpen;
  button.setAttribute("aria-expanded", isOpen);
  remember("outline", isOpen);
}

button.addEventListener("click", async () => {
  open(outline.hidden);
  await renewOutline();
  (outline.hidden ? scroller : outline.querySelector("[tabindex='0']"))?.focus();
});
outline.addEventListener("keydown", (event) => {
  const { previousSibling, nextSibling } = event.target;
  const line = { ArrowUp: previousSibling, ArrowDown: nextSibling, Home: outline.firstChild, End: outline.lastChild };
  if (!(event.key in line)) return;
  event.preventDefault();
  line[event.key]?.focus();
});
box.addEventListener("focus", () => box.select());
box.addEventListener("blur", markPlace);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (pages.length && /^\s*\d+\s*$/.test(box.value)) jumpTo(box.value - 1);
  scroller.focus();
});
events.addEventListener("moved", markPlace);
open(recall("outline") ?? false);
