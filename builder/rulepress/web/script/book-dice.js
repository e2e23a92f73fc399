// Rolls the dice, the tables and the named rolls that stand in the text.

import { game } from "./data.js";
import { all, button, icon, make, targetOf, textOf } from "./dom.js";
import { random } from "./random.js";
import { roll, show } from "./runtime.js";
import { showRoll } from "./tray.js";
import { say } from "./words.js";

/** @typedef {import("./runtime.js").RollResult} RollResult */

const DEEPEST = 8;

/**
 * @param {import("./data.js").Formula} formula
 * @param {import("./runtime.js").Known} [known]
 * @param {import("./runtime.js").Value[]} [args]
 */
export function rollFormula({ program, code }, known = {}, args = []) {
  return roll(game.programs[program], code, known, random, args);
}

/** @param {HTMLElement} element */
function rollDice(element) {
  showRoll(textOf(element), rollFormula(game.dice[Number(element.dataset.dice)]), () => rollDice(element));
}

/** @param {HTMLElement} key @param {number} total */
function holds(key, total) {
  /** @type {[?number, ?number][]} */
  const spans = JSON.parse(key.dataset.results ?? "[]");
  return spans.some(([low, high]) => (low ?? total) <= total && total <= (high ?? total));
}

/** The cells that follow a key, each after its heading if there are several. @param {HTMLElement} key */
function rowText(key) {
  const headings = [...(key.closest("table")?.tHead?.rows[0]?.cells ?? [])].map(textOf);
  const row = [...(key.parentElement?.children ?? [])];
  const start = row.indexOf(key) + 1;
  const end = row.findIndex((cell, place) => place >= start && cell.hasAttribute("data-results"));
  const cells = row.map((cell, place) => ({ text: textOf(cell), heading: headings[place] }));
  const filled = cells.slice(start, end < 0 ? undefined : end).filter((cell) => cell.text);
  return filled.map(({ text, heading }) => (heading && filled.length > 1 ? `${heading}: ${text}` : text)).join("\n");
}

/**
 * Rolls on a table, and on those that its row leads to.
 * @param {number} number @param {RollResult} result Gains the dice and the rows. @param {number} depth
 */
function rollOn(number, result, depth) {
  const table = game.tables[number];
  const die = rollFormula(table.formula);
  const keys = all(document, `main [data-table="${number}"] [data-results]`);
  const key = keys.find((one) => holds(one, Number(show(die.value))));
  for (const one of keys) one.parentElement?.classList.toggle("app-found", one.parentElement === key?.parentElement);
  result.dice.push(...die.dice);
  if (!depth) result.value = die.value;
  if (!key) {
    result.error = "no row";
    return;
  }
  result.rows.push({ table: table.title, key: show(die.value), result: rowText(key) });
  const follow = table.follows[key.dataset.results ?? ""];
  if (follow) {
    const inner = rollFormula(follow);
    result.dice.push(...inner.dice);
    result.rows.push(...inner.rows);
    result.error ||= inner.error;
    const text = show(inner.value);
    if (inner.rows.at(-1)?.result !== text) result.rows.push({ table: "→", key: "", result: text });
  }
  for (const next of depth < DEEPEST && !follow ? JSON.parse(key.dataset.leads ?? "[]") : [])
    rollOn(next, result, depth + 1);
}

/** @param {number} number */
export function rollTable(number) {
  /** @type {RollResult} */
  const result = { value: null, outcome: null, dice: [], rows: [], error: "" };
  rollOn(number, result, 0);
  showRoll(game.tables[number].title, result, () => rollTable(number));
}

/** @param {HTMLElement} place @param {HTMLElement} control */
function offer(place, control) {
  (place.closest(".scrolls") ?? place).before(make("p", { class: "app app-offer" }, control));
}

export function offerDice() {
  for (const element of all(document, "main [data-dice]")) {
    element.role = "button";
    element.tabIndex = 0;
  }
  game.tables.forEach(({ title, die }, number) => {
    const label = say("roll_die", { die });
    const control = button(
      { class: "app-chip", "aria-label": `${label}: ${title}` },
      () => rollTable(number),
      icon("dice"),
      label,
    );
    for (const table of all(document, `main [data-table="${number}"]`).slice(0, 1)) offer(table, control);
  });
  for (const place of all(document, "main [data-roll]")) {
    const number = Number(place.dataset.roll);
    offer(place, make("a", { class: "app-chip", href: `#/dice/${number}` }, icon("dice"), game.rolls[number].label));
  }
  document.addEventListener("click", (event) => {
    const element = targetOf(event, "[data-dice]");
    if (element) rollDice(element);
  });
  document.addEventListener("keydown", (event) => {
    const element = targetOf(event, "[data-dice]");
    if (!element || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    rollDice(element);
  });
}
