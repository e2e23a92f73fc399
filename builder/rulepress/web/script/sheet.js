// The living sheet: binds the HTML of web/sheet.py to one character, and keeps the steps to undo.

import { all, icon, make } from "./dom.js";
import { bindBox, bindPicture, bindSlots, bindText, bindTrack } from "./sheet-controls.js";
import { characterOf, stateOf } from "./sheet-file.js";
import { addRolls, diceButton } from "./sheet-rolls.js";
import { variableOf, withValue, withoutCalculated, workOut } from "./sheet-values.js";
import { say } from "./words.js";

/**
 * @typedef {import("./sheet-values.js").SheetData} SheetData
 * @typedef {import("./sheet-values.js").SheetState} SheetState
 * @typedef {import("./sheet-values.js").Character} Character
 * @typedef {import("./runtime.js").Known} Known
 * @typedef {object} SheetHooks
 * @property {(character: any) => void} onChange
 * @property {(title: string, result: import("./runtime.js").RollResult) => void} onRoll
 * @property {(name: string) => string | null | undefined} placeOf The id of a heading or an entry in the book.
 */

const MOST_UNDONE = 200;

/** @param {HTMLElement} element Is or holds a `.sheet`. @param {SheetData} data @param {SheetHooks} hooks */
export function mountSheet(element, data, hooks) {
  const sheet = /** @type {HTMLElement} */ (element.querySelector(".sheet") ?? element);
  let state = stateOf(data, {}, false).state;
  let { known } = workOut(data, state.entered);
  /** @type {SheetState[]} */
  let past = [];
  /** @type {SheetState[]} */
  let future = [];
  /** @type {Element | undefined} */
  let lastTypedIn;
  /** @type {(() => void)[]} */
  const shows = [];
  const character = () => characterOf(data, state);
  const rolling = { data, values: () => Object.assign(Object.create(null), known), onRoll: hooks.onRoll };

  /** @param {SheetState} next */
  function display(next) {
    state = next;
    known = workOut(data, state.entered).known;
    shows.forEach((show) => show());
  }

  /** @param {SheetState} next @param {Element} [typedIn] */
  function change(next, typedIn) {
    const before = JSON.stringify(character());
    const old = state;
    display(next);
    if (JSON.stringify(character()) === before) return;
    if (!typedIn || typedIn !== lastTypedIn) past = [...past.slice(-MOST_UNDONE), old];
    [future, lastTypedIn] = [[], typedIn];
    hooks.onChange(character());
  }

  /** @param {SheetState[]} from @param {SheetState[]} to */
  function travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(state);
    lastTypedIn = undefined;
    display(next);
    hooks.onChange(character());
  }

  /** @param {SheetState} next */
  function start(next) {
    [past, future, lastTypedIn] = [[], [], undefined];
    display(next);
  }

  const [types, menus] = [new Map(data.types), new Map(data.menus)];
  /** @param {string} id @returns {import("./sheet-controls.js").Binding} */
  const binding = (id) => ({
    data,
    variable: variableOf(data, id),
    type: types.get(id),
    menu: menus.get(id),
    value: () => state.entered.get(id) ?? known[id],
    isTypedOver: () => state.entered.has(id) && Boolean(variableOf(data, id).code) && !data.current.includes(id),
    set: (value, typedIn) => change(withValue(data, state, id, value), typedIn),
    beside(input) {
      const { kind } = variableOf(data, id);
      if (kind === "number" || (!input.matches(".sheet-text") && kind !== "die")) return () => {};
      const both = [ruleLink(input, () => input.value, hooks), diceButton(input, rolling)];
      return () => both.forEach((show) => show());
    },
  });
  for (const control of all(sheet, "[data-id], [data-list]")) {
    const id = control.dataset.id ?? control.dataset.list ?? "";
    const input = /** @type {HTMLInputElement} */ (control);
    if (!variableOf(data, id)) {
      control.addEventListener("input", () => change({ ...state, file: { ...state.file, description: input.value } }, control));
      shows.push(() => void (input.value = String(state.file.description ?? "")));
    } else if (control.dataset.list) shows.push(bindSlots(control, binding(id)));
    else if (control.matches(".sheet-frame")) shows.push(bindPicture(control, binding(id)));
    else if (control.matches(".sheet-track")) shows.push(bindTrack(control, binding(id)));
    else shows.push((input.type === "checkbox" ? bindBox : bindText)(input, binding(id)));
  }
  sheet.addEventListener("focusout", () => (lastTypedIn = undefined));
  addRolls(sheet, rolling);
  addRuleLinks(sheet, hooks);
  sheet.classList.add("is-live");
  display(state);

  return {
    character,
    values: rolling.values,
    /**
     * Gives the ids of the values that these rules have no place for.
     * @param {any} loaded @param {boolean} [recalculates] For a character of another version, whose numbers are stale.
     */
    load(loaded, recalculates = false) {
      const found = stateOf(data, loaded, recalculates);
      start(found.state);
      return found.unknown;
    },
    /** From the stack machine's values. @param {Known} values @param {Character} [earlier] Whose other keys are kept. */
    loadValues(values, earlier = {}) {
      const own = Object.entries(values).filter(([id]) => variableOf(data, id));
      start({ entered: withoutCalculated(data, new Map(own), false), file: stateOf(data, earlier, false).state.file });
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
  };
}

/** A link after an element, to where the book tells of a name. @param {Element} after @param {() => string} name @param {SheetHooks} hooks */
function ruleLink(after, name, hooks) {
  const link = make("a", { class: "sheet-action", hidden: true }, icon("book"));
  after.after(link);
  return () => {
    const place = name() && hooks.placeOf(name());
    link.hidden = !place;
    if (!place) return;
    link.setAttribute("href", `#${place}`);
    link.setAttribute("aria-label", `${say("book")}: ${name()}`);
  };
}

/** @param {HTMLElement} sheet @param {SheetHooks} hooks */
function addRuleLinks(sheet, hooks) {
  for (const named of all(sheet, ".sheet-heading, .sheet-label, [data-entry]")) {
    const name = named.dataset.entry ?? named.firstChild?.textContent?.trim() ?? "";
    const isToldHere = named.closest("label, .sheet-marks")?.nextElementSibling?.matches(".sheet-rule");
    const repeatsHeading = !named.matches("h3") && named.closest(".sheet-section")?.querySelector("h3")?.textContent === name;
    if (isToldHere || repeatsHeading || !hooks.placeOf(name)) continue;
    const opener = named.closest("button");
    const holder = make("span");
    if (opener) {
      const both = make("span");
      opener.replaceWith(both);
      both.append(opener, holder);
    } else named.append(holder);
    ruleLink(holder, () => name, hooks)();
  }
}
