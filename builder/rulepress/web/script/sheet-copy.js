// A living copy of one of the blank sheets in the book.

import { all, make } from "./dom.js";
import { placeOf } from "./passages.js";
import { show } from "./runtime.js";
import { mountSheet } from "./sheet.js";
import { showRoll } from "./tray.js";

/** @typedef {import("./data.js").Character} Character @typedef {import("./data.js").RuleSet} RuleSet */

/** @param {RuleSet} rules */
export function blankSheet(rules) {
  return document.querySelector(`[data-sheet="${rules.id}"]`);
}

/** @param {RuleSet} rules @param {(character: Character) => void} [onChange] */
export function copyOfSheet(rules, onChange = () => {}) {
  const element = make("div", {}, ...[...(blankSheet(rules)?.childNodes ?? [])].map((node) => node.cloneNode(true)));
  const hooks = { onChange: () => onChange(character()), onRoll: showRoll, placeOf };
  const sheet = mountSheet(element, rules.sheet, hooks);
  const printed = all(element, "[data-entry]").map((one) => one.dataset.entry ?? "");
  /** @type {Map<string, string[]>} */
  const menus = new Map(rules.sheet.menus);

  /** What a player typed is meant, or the command line would take it for a misspelling. @returns {Character} */
  function character() {
    const { write_ins: _, ...file } = /** @type {Character} */ (sheet.character());
    const values = sheet.values();
    const typed = rules.choices.flatMap((id) => {
      const listed = menus.get(id) ?? printed;
      return [values[id] ?? []]
        .flat()
        .map(show)
        .filter((name) => name && listed.length && !listed.includes(name));
    });
    return typed.length ? { ...file, write_ins: [...new Set(typed)] } : file;
  }

  return { element, sheet, character };
}

/** @param {RuleSet} rules @returns {Character} */
export function blankCharacter(rules) {
  return copyOfSheet(rules).character();
}

/** @param {RuleSet} rules @param {import("./runtime.js").Known} values @param {Character} [earlier] @returns {Character} */
export function characterWith(rules, values, earlier) {
  const { sheet, character } = copyOfSheet(rules);
  sheet.loadValues(values, earlier);
  return character();
}

/** @param {RuleSet} rules @param {Character} character */
export function valuesOf(rules, character) {
  const { sheet } = copyOfSheet(rules);
  sheet.load(character);
  return sheet.values();
}
