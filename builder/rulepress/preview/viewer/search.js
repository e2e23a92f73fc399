// Search. It needs the whole book joined, so a save never repeats it: the next Enter does.

import { GameFault, ask, cover, element, make } from "./common.js";
import { asStep, current, desk, goTo, indexOf, pages } from "./pages.js";
import { showFault } from "./problems.js";

const box = element("words");
const matches = element("matches");
/** Each hit is its marks. Null when the words or the pages have changed. */
let hits = null;
let chosen = 0;
let isCutShort = false;
let searching = new AbortController();

export function forgetSearch() {
  searching.abort();
  hits = null;
  matches.textContent = "";
  desk.querySelectorAll("mark").forEach((mark) => mark.remove());
}

function choose(number) {
  hits[chosen]?.marks.forEach((mark) => mark.classList.remove("current"));
  matches.textContent = "No matches";
  if (!hits.length) return;
  chosen = (number + hits.length) % hits.length;
  const { page, patches, marks } = hits[chosen];
  marks.forEach((mark) => mark.classList.add("current"));
  matches.textContent = `${chosen + 1} of ${hits.length}${isCutShort ? "+" : ""}`;
  goTo(page, patches[0][1], 0.3);
  marks[0].scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function find(step) {
  if (hits) return choose(chosen + step);
  forgetSearch();
  if (!box.value.trim() || !pages.length) return;
  const { signal } = (searching = new AbortController());
  matches.textContent = "Searching…";
  try {
    ({ hits, isCutShort } = await ask("search", { words: box.value }, signal));
  } catch (error) {
    if (error instanceof GameFault) showFault(error.message);
    if (!signal.aborted) matches.textContent = "The search failed";
    return;
  }
  for (const hit of hits) {
    hit.marks = hit.patches.map((patch) => cover(make("mark"), patch));
    pages[hit.page]?.append(...hit.marks);
  }
  const here = indexOf(current());
  const first = Math.max(0, hits.findIndex((hit) => hit.page >= here)) + Math.min(0, step);
  if (hits.length) asStep(() => choose(first));
  else choose(0);
}

box.addEventListener("input", forgetSearch);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.shiftKey) return;
  event.preventDefault();
  find(-1);
});
element("earlier").addEventListener("click", () => find(-1));
element("search").addEventListener("submit", (event) => {
  event.preventDefault();
  find(1);
});
