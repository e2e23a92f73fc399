// The book's text as passages, each under a heading or an entry's name, and the search of them.

import { textOf } from "./dom.js";

/**
 * @typedef {object} Passage
 * @property {string} id
 * @property {string} title
 * @property {string} chapter
 * @property {Element[]} blocks
 * @property {string} text
 * @property {string} foldedTitle
 * @property {string} folded
 */

const STARTS = "h1[id], h2[id], h3[id], h4[id], h5[id], h6[id], [data-name]";
const UNREAD = ".app, .terms, svg, select, style";
/** @type {Passage[] | undefined} */
let read;
/** @type {Map<string, string>} */
const folds = new Map([
  ["’", "'"],
  ["−", "-"],
  ["–", "-"],
  ["\u00a0", " "],
  ["й", "й"],
  ["Й", "й"],
  ["ø", "o"],
  ["ł", "l"],
]);

/** Without capitals and accents. Each letter keeps its place. @param {string} text */
export function fold(text) {
  const plain = text.replace(/[^\0-\x7f]/g, (letter) => {
    if (!folds.has(letter)) folds.set(letter, letter.toLowerCase().normalize("NFD")[0]);
    return folds.get(letter) ?? letter;
  });
  return plain.toLowerCase();
}

/** @returns {Passage[]} */
export function passages() {
  if (read) return read;
  /** @type {Passage[]} */
  const found = (read = []);
  let chapter = "";
  /** @type {Passage | undefined} */
  let current;
  /** @param {Element} element */
  function take(element) {
    if (element.matches(UNREAD)) return;
    const outer = current;
    const name = element.getAttribute("data-name");
    if (element.matches(STARTS)) {
      const title = name ?? textOf(element);
      if (element.tagName === "H1") chapter = title;
      const isSameEntry = current?.title === title && !current.text && !name;
      const isInsideEntry = !name && element.matches(".entry-heading");
      if (!isSameEntry && !isInsideEntry) {
        found.push(
          (current = { id: element.id, title, chapter, blocks: [], text: "", foldedTitle: fold(title), folded: "" }),
        );
      }
      if (/^H\d$/.test(element.tagName) && !isInsideEntry) return;
    }
    if (element.matches("div, section, table, tbody, ul, ol, dl") && element.firstElementChild) {
      for (const child of element.children) take(child);
    } else if (current) {
      current.blocks.push(element);
      current.text += `${element.tagName === "TR" ? [...element.children].map(textOf).join(" · ") : textOf(element)} `;
    }
    // What follows a row or a box belongs to the heading above it.
    if (name && element.matches("tr, div")) current = outer;
  }
  for (const block of document.querySelector("main")?.children ?? []) take(block);
  for (const passage of found) passage.folded = fold(passage.text);
  return found;
}

/** @param {string} query */
export function wordsOf(query) {
  return fold(query.normalize("NFC")).split(/[\s&]+/).filter(Boolean);
}

/** 0 if a word is missing. A title counts for more than the text. @param {Passage} passage @param {string[]} words */
export function score({ foldedTitle, folded }, words) {
  const phrase = words.join(" ");
  let total = (foldedTitle === phrase ? 100 : 0) + (words.length > 1 && folded.includes(phrase) ? 6 : 0);
  for (const word of words) {
    if (foldedTitle.includes(word)) total += ` ${foldedTitle}`.includes(` ${word}`) ? 20 : 5;
    else if (folded.includes(word)) total += folded.includes(` ${word}`) ? 2 : 1;
    else return 0;
  }
  return total || 1;
}

/** The id of the entry or heading of that name. @param {string} name */
export function placeOf(name) {
  const wanted = fold(name.trim());
  return passages().find((passage) => passage.foldedTitle === wanted && !passage.id.startsWith("sheet"))?.id ?? null;
}
