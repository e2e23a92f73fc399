// Between a sheet's state and a character file. What these rules have no place for is given back as it came.

import { fromJson, givenValues, toJson, variableOf, withoutCalculated, workOut } from "./sheet-values.js";

/**
 * @typedef {import("./sheet-values.js").SheetData} SheetData
 * @typedef {import("./sheet-values.js").SheetState} SheetState
 * @typedef {import("./sheet-values.js").Character} Character
 * @typedef {import("./runtime.js").Value} Value
 * @typedef {Record<string, unknown>} Row
 */

/** @param {unknown} value @returns {value is Row} */
function isMapping(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {SheetData} data @param {Character} character @param {boolean} recalculates
 * @returns {{state: SheetState, unknown: string[]}}
 */
export function stateOf(data, character, recalculates) {
  const types = new Map(data.types);
  const values = givenValues(data);
  /** @type {[string, unknown][]} */
  const left = [];
  if (character.name !== undefined) values.set("name", String(character.name ?? "") || null);
  for (const [id, typed] of Object.entries(isMapping(character.values) ? character.values : {})) {
    const type = types.get(id);
    if (type?.name === "rows") {
      const others = readRows(data, id, type, typed, values);
      if (others.some((row) => Object.keys(row).length)) left.push([id, others]);
    } else if (!type || isMapping(typed)) left.push([id, typed]);
    else if (variableOf(data, id)) values.set(id, fromJson(variableOf(data, id), typed));
  }
  const file = { ...character, values: Object.fromEntries(left) };
  return { state: { entered: withoutCalculated(data, values, recalculates), file }, unknown: left.map(([id]) => id) };
}

/**
 * Puts the cells into `values`. Gives what has no place: for each row its unknown cells, and then whole rows.
 * @param {SheetData} data @param {string} id @param {any} type @param {unknown} typed @param {Map<string, Value>} values
 */
function readRows(data, id, type, typed, values) {
  /** @type {Row[]} */
  const others = type.rows.map(() => ({}));
  asRows(type, typed).forEach((row, index) => {
    const name = String(row.name).toLowerCase();
    const isNamed = (/** @type {string} */ one, /** @type {number} */ at) => [one.toLowerCase(), type.rows[at]].includes(name);
    const place = type.names.length ? type.names.findIndex(isNamed) : index;
    if (!type.rows[place]) return void others.push(row);
    for (const [column, cell] of Object.entries(row)) {
      const cellId = `${id}__${type.rows[place]}__${column}`;
      if (variableOf(data, cellId) && !isMapping(cell)) values.set(cellId, fromJson(variableOf(data, cellId), cell));
      else if (!type.columns.includes(column) && !(column === "name" && type.names.length)) {
        others[place] = { ...others[place], [column]: cell };
      }
    }
  });
  return others;
}

/** A file may also give rows by their names, or by their first column alone. @param {any} type @param {unknown} typed @returns {Row[]} */
function asRows(type, typed) {
  const [first] = type.columns;
  if (isMapping(typed) && type.names.length) {
    return Object.entries(typed).map(([name, row]) => ({ ...(isMapping(row) ? row : { [first]: row }), name }));
  }
  return [typed].flat().map((row) => {
    if (isMapping(row) || !row) return isMapping(row) ? row : {};
    return type.names.length ? { name: row, [type.marks[0] ?? first]: true } : { [first]: row };
  });
}

/** As `rulepress roll --json` prints it. @param {SheetData} data @param {SheetState} state @returns {Character} */
export function characterOf(data, state) {
  const { known } = workOut(data, state.entered);
  const left = new Map(Object.entries(state.file.values ?? {}));
  /** @param {string} id */
  const written = (id) => toJson(variableOf(data, id), state.entered.get(id) ?? known[id]);
  const values = new Map();
  for (const [id, type] of data.types) {
    if (type.name === "rows") values.set(id, writtenRows(data, id, type, written, left.get(id)));
    else if (variableOf(data, id)) values.set(id, left.has(id) && !state.entered.has(id) ? left.get(id) : written(id));
  }
  for (const [id, typed] of left) if (!values.has(id)) values.set(id, typed);
  const { genre, playbook, kind, options } = data.rules;
  const rules = { genre, ...(playbook ? { playbook } : {}), ...(kind ? { kind } : {}), options };
  const name = { name: String(written("name")) };
  return { ...name, ...rules, ...state.file, ...name, values: Object.fromEntries(values) };
}

/** @param {SheetData} data @param {string} id @param {any} type @param {(id: string) => unknown} written @param {any} others */
function writtenRows(data, id, type, written, others = []) {
  /** @type {Row[]} */
  const rows = type.rows.map((/** @type {string} */ row, /** @type {number} */ place) => {
    const columns = type.columns.filter((/** @type {string} */ column) => variableOf(data, `${id}__${row}__${column}`));
    const isAbsent = (/** @type {string} */ column) => type.spans.some((/** @type {any[]} */ span) => `${span}` === `${row},${column},0`);
    /** @type {[string, unknown][]} */
    const cells = columns.filter((/** @type {string} */ one) => !isAbsent(one)).map((/** @type {string} */ one) => [one, written(`${id}__${row}__${one}`)]);
    if (type.names.length) return { name: type.names[place], ...Object.fromEntries(cells), ...others[place] };
    const isInUse = cells.some(([column, cell]) => (type.marks.includes(column) ? cell : `${cell}` !== ""));
    return { ...(isInUse ? Object.fromEntries(cells) : {}), ...others[place] };
  });
  rows.push(...others.slice(rows.length));
  while (rows.length && !Object.keys(rows[rows.length - 1]).length) rows.pop();
  return rows;
}
