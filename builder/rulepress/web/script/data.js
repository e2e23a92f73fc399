// What web/page.py tells the script of the game.

/**
 * @typedef {import("./runtime.js").Code} Code
 * @typedef {{name: string, genre: ?string, playbook?: ?string, kind?: ?string, options: string[], values: Record<string, unknown>,
 *   write_ins?: string[]}} Character
 * @typedef {{program: number, code: Code}} Formula
 * @typedef {{id: string, label: string, kind: string, start: number}} Asked What a roll must be told.
 * @typedef {Formula & {label: string, parameters: Asked[], inputs: Asked[]}} NamedRoll
 * @typedef {{title: string, die: string, formula: Formula, follows: Record<string, ?Formula>}} RollTable
 * @typedef {{label: string, values: string[]}} Facet
 * @typedef {{id: string, values: number[][]}} Entry For each facet, the places of its values.
 * @typedef {{label: string, facets: Facet[], entries: Entry[]}} Collection
 * @typedef {object} RuleSet
 * @property {string} id Of its heading in the book.
 * @property {string} title
 * @property {string} description
 * @property {?string} genre
 * @property {?string} playbook
 * @property {?string} kind
 * @property {any} sheet
 * @property {?import("./step-data.js").Steps} steps Null if the script cannot make such a character.
 * @property {import("./runtime.js").Program} program Of the steps.
 * @property {string[]} hidden
 * @property {string[][]} required For each condition of the steps, the values that it reads.
 * @property {string[]} choices The ids of the values that are taken from a list.
 * @property {[string, string][]} summary The ids and labels of what the builder lists.
 * @property {Record<string, string>} descriptions
 * @typedef {object} Game
 * @property {string} id
 * @property {string} edition
 * @property {string} title
 * @property {string} version
 * @property {Record<string, string>} words
 * @property {import("./runtime.js").Program[]} programs
 * @property {Formula[]} dice Those in the text, by their `data-dice`.
 * @property {Record<string, Formula>} pad
 * @property {NamedRoll[]} rolls
 * @property {RollTable[]} tables
 * @property {Collection[]} collections
 * @property {RuleSet[]} rules
 */

/**
 * Undoes web/packing.py. What was written once is one object, so nothing may change it.
 * @param {{shared: unknown[], root: unknown}} packed
 * @returns {any}
 */
function unpack({ shared, root }) {
  /** @type {unknown[]} */
  const made = [];
  /** @param {any} item @returns {unknown} */
  function expand(item) {
    if (typeof item === "string" && item[0] === "~")
      return item[1] === "~" ? item.slice(1) : made[Number(item.slice(1))];
    if (Array.isArray(item)) return item.map(expand);
    if (item === null || typeof item !== "object") return item;
    return Object.fromEntries(Object.entries(item).map(([key, value]) => [key, expand(value)]));
  }
  for (const item of shared) made.push(expand(item));
  return expand(root);
}

/** @type {Game} */
export const game = unpack(JSON.parse(document.getElementById("game-data")?.textContent ?? ""));
