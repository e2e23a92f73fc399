// Search as you type, over the whole book or over one collection, whose fields are then filters.

import { game } from "./data.js";
import { all, button, fill, icon, make, targetOf } from "./dom.js";
import { fold, passages, score, wordsOf } from "./passages.js";
import { say } from "./words.js";

/** @typedef {import("./passages.js").Passage} Passage */

const AT_ONCE = 30;
const SCREENFUL = 10;
const TYPING_PAUSE = 150;
const BEFORE = 40;
const EXCERPT = 130;
const input = make("input", {
  type: "search",
  placeholder: say("search"),
  "aria-label": say("search"),
  autocomplete: "off",
});
const scopes = make("div", { class: "app-chips", role: "group", "aria-label": say("filter") });
const facets = make("div", { class: "app-facets" });
const count = make("p", { class: "app-quiet", role: "status" });
const results = make("ul", { class: "app-results" });
/** @type {import("./data.js").Collection | undefined} */
let collection;
/** @type {Map<string, Passage> | undefined} */
let byId;
let restToCome = 0;

/** The text with each of the words marked. @param {string} text @param {string[]} words */
function marked(text, words) {
  const folded = fold(text);
  const pieces = [];
  let done = 0;
  for (let place = 0; place < text.length; place++) {
    const word = words.find((one) => folded.startsWith(one, place));
    // A single letter would be marked all over.
    if (!word || (/^[a-zа-я]$/.test(word) && /\p{L}/u.test(folded.charAt(place - 1)))) continue;
    pieces.push(text.slice(done, place), make("mark", {}, text.slice(place, (done = place + word.length))));
    place = done - 1;
  }
  return [...pieces, text.slice(done)];
}

/** @param {Passage} passage @param {string[]} words */
function excerpt({ text, folded, foldedTitle }, words) {
  const wanted = [words.join(" "), ...words].filter((word) => !foldedTitle.includes(word));
  const first = wanted.map((word) => folded.indexOf(word)).find((place) => place >= 0) ?? 0;
  const start = first > BEFORE ? text.lastIndexOf(" ", first - BEFORE) + 1 : 0;
  const end =
    text.length - start > EXCERPT ? Math.max(text.lastIndexOf(" ", start + EXCERPT), first + 20) : text.length;
  return `${start ? "… " : ""}${text.slice(start, end)}${end < text.length - 1 ? " …" : ""}`;
}

/** @param {Passage} passage @param {string[]} words */
function result(passage, words) {
  const link = make(
    "a",
    { href: `#${passage.id}` },
    make("b", {}, ...marked(passage.title, words)),
    !collection && passage.chapter !== passage.title && make("small", {}, passage.chapter),
    make("span", {}, ...marked(excerpt(passage, words), words)),
  );
  link.addEventListener("click", () => setTimeout(() => showMatch(passage, words), 50));
  return make("li", {}, link);
}

/** A long section's match may lie far below its heading. @param {Passage} passage @param {string[]} words */
function showMatch(passage, words) {
  const wanted = words.filter((word) => !passage.foldedTitle.includes(word));
  const block = passage.blocks.find((one) => wanted.some((word) => fold(one.textContent ?? "").includes(word)));
  for (const earlier of all(document, ".app-found")) earlier.classList.remove("app-found");
  block?.classList.add("app-found");
  if (block && block.getBoundingClientRect().bottom > innerHeight * 0.7) block.scrollIntoView({ block: "center" });
}

/** @returns {Passage[]} */
function candidates() {
  if (!collection) return passages();
  const places = (byId ??= new Map(passages().map((passage) => [passage.id, passage])));
  const chosen = all(facets, "select").map((select) => /** @type {HTMLSelectElement} */ (select).selectedIndex - 1);
  const entries = collection.entries.filter((entry) =>
    chosen.every((value, facet) => value < 0 || entry.values[facet].includes(value)),
  );
  return entries.flatMap((entry) => places.get(entry.id) ?? []);
}

function search() {
  const words = wordsOf(input.value);
  const scored =
    words.length || collection ? candidates().map((passage) => ({ passage, score: score(passage, words) })) : [];
  const found = scored.filter((one) => one.score).sort((first, second) => second.score - first.score);
  count.textContent =
    words.length || collection
      ? say(found.length ? "found" : "nothing_found", { count: found.length })
      : say("search_hint");
  /** @param {number} end */
  function listTo(end) {
    results.append(...found.slice(results.childElementCount, end).map((one) => result(one.passage, words)));
  }
  /** @param {number} end */
  function listWithButton(end) {
    listTo(end);
    if (found.length <= end) return;
    const more = make(
      "li",
      {},
      button(
        { class: "app-button" },
        () => {
          more.remove();
          listWithButton(end + AT_ONCE);
          all(results, "a")[end].focus();
        },
        say("show_more"),
      ),
    );
    results.append(more);
  }
  fill(results);
  // What lies below the screen waits, so that each letter is answered at once on a slow phone.
  listTo(SCREENFUL);
  clearTimeout(restToCome);
  restToCome = setTimeout(() => listWithButton(AT_ONCE), TYPING_PAUSE);
}

/** @param {import("./data.js").Collection | undefined} chosen */
function searchIn(chosen) {
  collection = chosen;
  all(scopes, "button").forEach((chip, place) => (chip.ariaPressed = String(game.collections[place - 1] === chosen)));
  const menus = (chosen?.facets ?? []).map(({ label, values }) => {
    const options = [say("any"), ...values].map((value) => make("option", {}, value));
    return make("label", {}, make("span", {}, label), make("select", {}, ...options));
  });
  fill(facets, ...menus);
  search();
}

/** Puts a way to its filters above each long run of a collection's entries. */
export function offerFilters() {
  for (const start of all(document, "main [data-filter]")) {
    const place = Number(start.dataset.filter);
    const link = make(
      "a",
      { class: "app-chip", href: `#/search/${place}` },
      icon("filter"),
      `${say("filter")}: ${game.collections[place].label}`,
    );
    (start.closest(".scrolls") ?? start).before(make("p", { class: "app app-offer" }, link));
  }
}

/** @type {import("./views.js").View} */
export const searchView = {
  name: "search",
  open(panel, [place], isFirst) {
    if (isFirst) {
      // The book is read while the player reaches for the keys.
      setTimeout(passages);
      const choices = game.collections.length ? [undefined, ...game.collections] : [];
      fill(
        scopes,
        ...choices.map((one) => button({ class: "app-chip" }, () => searchIn(one), one?.label ?? say("whole_book"))),
      );
      const form = make("form", { role: "search", class: "app-search" }, icon("search"), input);
      fill(panel, form, choices.length > 0 && scopes, facets, count, results);
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        all(results, "a")[0]?.focus();
      });
      panel.addEventListener("input", (event) => targetOf(event, "input, select") && search());
    }
    if (isFirst || place) searchIn(game.collections[Number(place)]);
    // Coming back to results, a phone's keyboard would only cover them.
    if (!place && document.activeElement === panel && (!input.value || matchMedia("(hover)").matches)) input.focus();
  },
};
