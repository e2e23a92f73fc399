// One character's values: what was entered, what follows from it, and the character file that holds them.

import { coerce, fraction, read, readNumber, run, show } from "./runtime.js";

/**
 * @typedef {import("./runtime.js").Value} Value
 * @typedef {import("./runtime.js").Known} Known
 * @typedef {import("./runtime.js").Program} Program
 * @typedef {import("./runtime.js").Code} Code
 * @typedef {{label: string, parameters: string[], code: Code}} NamedRoll
 * @typedef {object} SheetData What web/sheet.py writes.
 * @property {{genre: string | null, playbook: string | null, kind: string | null, options: string[]}} rules
 * @property {Program} program
 * @property {string[]} order Each value after those that it reads.
 * @property {[string, any][]} types Of the values in a character file.
 * @property {[string, Code][]} given
 * @property {string[]} current
 * @property {[string, string[]][]} menus
 * @property {[string, string][]} pictures Each path, with its picture as an address.
 * @property {{program: Program, rolls: NamedRoll[]}} rolling
 * @property {[string, [string, string][]][]} rollable
 * @property {string} decimal_mark
 * @property {string} group_marks
 * @typedef {{name?: string, description?: string, values?: Record<string, unknown>, [key: string]: unknown}} Character
 * @typedef {object} SheetState It is never changed, so undo only keeps the old ones.
 * @property {Map<string, Value>} entered With what was typed over a formula. A list keeps its empty slots, as "".
 * @property {Character} file All else that the character's file held, which is given back as it came.
 */

/** @param {SheetData} data @param {string} id */
export function variableOf(data, id) {
  return Object.hasOwn(data.program.values, id) ? data.program.values[id] : undefined;
}

/**
 * @param {SheetData} data @param {Map<string, Value>} entered
 * @returns {{known: Known, derived: Map<string, Value>}} All values, and what each formula gives.
 */
export function workOut(data, entered) {
  /** @type {Known} */
  const known = Object.create(null);
  const derived = new Map();
  for (const id of data.order) {
    const variable = data.program.values[id];
    if (variable.code) derived.set(id, coerce(variable, run(data.program, variable.code, known)));
    known[id] = entered.has(id) ? usable(variable, entered.get(id) ?? null) : (derived.get(id) ?? coerce(variable, null));
  }
  return { known, derived };
}

/** Formulas skip empty slots, and take several answers to a choice of one for none. @param {any} variable @param {Value} value */
function usable(variable, value) {
  if (!Array.isArray(value)) return coerce(variable, value);
  return variable.kind === "list" ? value.filter((item) => item !== "") : coerce(variable, null);
}

/**
 * What was typed over a formula stays until that formula gives something else. *Now* stays until it is full again.
 * @param {SheetData} data @param {SheetState} state @param {string} id @param {Value} value
 * @returns {SheetState}
 */
export function withValue(data, state, id, value) {
  const before = workOut(data, state.entered).derived;
  const entered = new Map(state.entered).set(id, value);
  if (before.has(id) && (value === null || show(value) === show(before.get(id) ?? null))) entered.delete(id);
  for (const other of data.order.filter((one) => one !== id && entered.has(one) && before.has(one))) {
    const now = workOut(data, entered).derived.get(other) ?? null;
    if (!data.current.includes(other) && show(now) !== show(before.get(other) ?? null)) entered.delete(other);
  }
  return { ...state, entered };
}

/**
 * Drops each calculated value that its formula gives anyway, or with `all` every one but *Now*.
 * @param {SheetData} data @param {Map<string, Value>} values @param {boolean} all
 */
export function withoutCalculated(data, values, all) {
  /** @type {Known} */
  const known = Object.create(null);
  const entered = new Map(values);
  for (const id of data.order) {
    const variable = data.program.values[id];
    const derived = variable.code ? coerce(variable, run(data.program, variable.code, known)) : coerce(variable, null);
    const value = entered.get(id) ?? null;
    const follows = value === null || show(value) === show(derived) || (all && !data.current.includes(id));
    if (variable.code && follows) entered.delete(id);
    known[id] = entered.has(id) ? usable(variable, value) : derived;
  }
  return entered;
}

/** @param {SheetData} data @returns {Map<string, Value>} */
export function givenValues(data) {
  return new Map(data.given.map(([id, code]) => [id, run(data.program, code, {})]));
}

/** As a character file's value is read. @param {any} variable @param {unknown} typed @returns {Value} */
export function fromJson(variable, typed) {
  if (Array.isArray(typed)) return typed.map((item) => String(item ?? "").trim());
  if (variable.kind === "tick") return typed === true || /^(yes|true|on)$/i.test(String(typed));
  if (typed === true && variable.kind === "number") return coerce(variable, fraction(1));
  return read(variable, typeof typed === "boolean" ? show(typed) : String(typed ?? ""));
}

/** As to_json in values.py. @param {any} variable @param {Value} value @returns {unknown} */
export function toJson(variable, value) {
  if (Array.isArray(value)) return value.map((item) => toJson(variable, item));
  if (value === null || typeof value !== "object") return value ?? "";
  const text = show(value);
  const isPlain = readNumber(text) && !text.includes("/") && !variable.steps.includes(text) && text.length < 16;
  return isPlain ? Number(text) : text;
}
