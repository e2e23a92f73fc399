// The controls of a living sheet. Each binds itself to one value, and gives the function that shows that value.

import { all, button, drawing, fill, icon, make, targetOf } from "./dom.js";
import { HOLDERS, coerce, localNumber, plainNumber, read, readNumber, show } from "./runtime.js";

/**
 * @typedef {import("./runtime.js").Value} Value
 * @typedef {object} Binding One value, as a control sees it.
 * @property {import("./sheet-values.js").SheetData} data
 * @property {any} variable
 * @property {any} type
 * @property {string[] | undefined} menu
 * @property {() => Value} value A list with its empty slots.
 * @property {() => boolean} isTypedOver
 * @property {(value: Value, typedIn?: Element) => void} set What is typed in one place is one step to undo.
 * @property {(input: HTMLInputElement) => () => void} beside Adds the buttons that follow from a text.
 */

const CHEVRON = "M6 9l6 6 6-6";

/** @param {Value} value @returns {string[]} */
function textsOf(value) {
  return [value].flat().flatMap((item) => (item === null ? [] : [show(/** @type {Value} */ (item))]));
}

/** @param {Binding} bound */
function numberOf(bound) {
  const value = bound.value();
  return value === null || Array.isArray(value) ? null : levelOf(value);
}

/** A named level has its number too. @param {Value} value */
function levelOf(value) {
  const plain = typeof value === "object" ? show(coerce({ kind: "number", steps: [] }, value)) : show(value);
  return readNumber(plain) ? Number(plain) : null;
}

/** @param {Binding} bound @param {number} number */
function setNumber(bound, number) {
  bound.set(coerce(bound.variable, readNumber(String(number))));
}

/** @param {"plus" | "minus"} name @param {string} label @param {() => void} onClick */
function stepButton(name, label, onClick) {
  return button({ class: "sheet-action", "aria-label": `${label} ${name === "plus" ? "+1" : "−1"}` }, onClick, icon(name));
}

/** A menu beside a field, which can still be typed in. @param {HTMLInputElement} input @param {string[]} names */
function addMenu(input, names) {
  const select = make("select", { "aria-label": input.getAttribute("aria-label") }, make("option"));
  // A spellbook may have hundreds of entries for each of its lines.
  const offer = () => {
    if (select.length === 1) select.append(...names.map((name) => make("option", {}, name)));
    select.value = input.value;
  };
  for (const event of ["focus", "pointerdown"]) select.addEventListener(event, offer);
  select.addEventListener("input", (event) => event.stopPropagation());
  select.addEventListener("change", (event) => {
    event.stopPropagation();
    input.value = select.value;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  input.after(make("span", { class: "sheet-pick" }, drawing(CHEVRON, "app-icon"), select));
}

/** @param {HTMLInputElement} input @param {Binding} bound */
export function bindText(input, bound) {
  const isNumber = bound.variable.kind === "number";
  const typed = () => read(bound.variable, isNumber ? plainNumber(bound.data, input.value.trim()) : input.value);
  const text = () => (isNumber ? localNumber(bound.data, show(bound.value())) : show(bound.value()));
  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
    bound.set(typed(), input);
    isTyping = false;
  });
  input.addEventListener("change", () => bound.set(typed(), input));
  if (input.matches(".sheet-now")) {
    const label = input.getAttribute("aria-label") ?? "";
    const steps = make("span", { class: "sheet-steps" });
    input.replaceWith(steps);
    const step = (/** @type {number} */ by) => () => setNumber(bound, (numberOf(bound) ?? 0) + by);
    steps.append(stepButton("minus", label, step(-1)), input, stepButton("plus", label, step(1)));
  }
  const showBeside = input.matches("input, .sheet-wrapped") ? bound.beside(input) : () => {};
  if (bound.menu) addMenu(input, bound.menu);
  return () => {
    if (!isTyping) input.value = text();
    input.classList.toggle("is-changed", bound.isTypedOver());
    showBeside();
  };
}

/** A tick, or one entry of a checklist. @param {HTMLInputElement} box @param {Binding} bound */
export function bindBox(box, bound) {
  const isOwn = (/** @type {string} */ name) => name.toLowerCase() === box.value.toLowerCase();
  box.addEventListener("change", () => {
    if (bound.variable.kind === "tick") return bound.set(box.checked);
    if (bound.variable.kind !== "list") return bound.set(box.checked ? read(bound.variable, box.value) : null);
    const others = textsOf(bound.value()).filter((name) => !isOwn(name));
    bound.set(box.checked ? [...others, box.value] : others);
  });
  return () => {
    box.checked = bound.variable.kind === "tick" ? bound.value() === true : textsOf(bound.value()).some(isOwn);
  };
}

/** The page has only the pictures that the rules name. Any other path is kept, unseen. @param {HTMLElement} frame @param {Binding} bound */
export function bindPicture(frame, bound) {
  const pictures = new Map(bound.data.pictures);
  return () => {
    const src = pictures.get(show(bound.value()));
    if (src !== frame.querySelector("img")?.src) fill(frame, src && make("img", { src, alt: frame.dataset.label }));
  };
}

/** Boxes, dots, a meter or a clock: one slider. @param {HTMLElement} track @param {Binding} bound */
export function bindTrack(track, bound) {
  const boxes = all(track, "[data-n]");
  const numbers = boxes.map((box) => Number(box.dataset.n));
  const [label, ticks, isMeter] = [track.dataset.label ?? "", Number(track.dataset.ticks ?? 1), track.matches(".sheet-meter")];
  const [lowest, highest] = [isMeter ? numbers[0] : 0, numbers[numbers.length - 1]];
  const move = (/** @type {number} */ to) => setNumber(bound, Math.max(lowest, Math.min(to, Math.max(highest, numberOf(bound) ?? 0))));
  const step = (/** @type {number} */ by) => move((numberOf(bound) ?? 0) + by);
  const attributes = { role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": lowest, "aria-valuemax": highest };
  for (const [name, value] of Object.entries(attributes)) track.setAttribute(name, String(value));
  track.addEventListener("click", (event) => {
    const box = targetOf(event, "[data-n]");
    if (!box) return;
    const [number, now] = [Number(box.dataset.n), numberOf(bound) ?? 0];
    if (ticks > 1 && now < number && now >= number - ticks) step(1);
    else move(number === now && !isMeter ? number - ticks : number);
  });
  track.addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, Home: -Infinity, End: Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  if (ticks > 1) track.after(make("span", { class: "sheet-steps" }, stepButton("minus", label, () => step(-1)), stepButton("plus", label, () => step(1))));
  const beyond = make("b");
  track.after(beyond);
  return () => {
    const now = numberOf(bound);
    track.setAttribute("aria-valuenow", String(now ?? 0));
    track.setAttribute("aria-valuetext", show(bound.value()) || "–");
    boxes.forEach((box, place) => {
      box.classList.toggle("on", isMeter ? numbers[place] === now : numbers[place] <= (now ?? 0));
      if (ticks > 1) box.dataset.strokes = String(Math.max(0, Math.min(ticks, (now ?? 0) - numbers[place] + ticks)));
    });
    // What the boxes cannot show is said in words.
    beyond.textContent = now === null || now < lowest || now > highest ? show(bound.value()) : "";
    beyond.hidden = !beyond.textContent;
  };
}

/** A list's slots, or the lines for what a checklist lacks. It grows with its value. @param {HTMLElement} list @param {Binding} bound */
export function bindSlots(list, bound) {
  const names = (bound.type?.name === "checklist" ? bound.type.names : []).map((/** @type {string} */ name) => name.toLowerCase());
  const isListed = (/** @type {string} */ text) => names.includes(text.toLowerCase());
  const isSized = bound.type?.name === "sized";
  /** @type {{input: HTMLInputElement, showBeside: () => void}[]} */
  const slots = [];
  const adopt = (/** @type {HTMLInputElement} */ input) => {
    slots.push({ input, showBeside: bound.beside(input) });
    if (bound.menu) addMenu(input, bound.menu);
  };
  all(list, "input").forEach((input) => adopt(/** @type {HTMLInputElement} */ (input)));
  const addSlot = () => {
    const input = make("input", { class: "sheet-text", "aria-label": `${list.dataset.label} ${slots.length + 1}` });
    list.append(make("p", {}, input));
    adopt(input);
    return input;
  };
  const printed = slots.length;
  const showsAll = isSized || list.matches(".sheet-pockets");
  const more = stepButton("plus", list.dataset.label ?? "", () => addSlot().focus());
  if (printed && !isSized) list.after(more);
  /** @type {EventTarget | null} */
  let typingIn = null;
  const commit = (/** @type {Event} */ event) => {
    const texts = slots.map(({ input }) => input.value.trim());
    const typedIn = /** @type {Element} */ (event.target);
    if (isSized) return bound.set(HOLDERS.sized.value(texts, bound.type), typedIn);
    while (texts.length && !texts[texts.length - 1]) texts.pop();
    const written = names.length ? texts.filter(Boolean) : texts;
    if (bound.variable.kind !== "list") return bound.set(read(bound.variable, written[0] ?? ""), typedIn);
    bound.set([...textsOf(bound.value()).filter(isListed), ...written], typedIn);
  };
  list.addEventListener("change", commit);
  list.addEventListener("input", (event) => {
    typingIn = event.target;
    commit(event);
    typingIn = null;
  });
  return () => {
    let texts = textsOf(bound.value()).filter((text) => !isListed(text));
    if (isSized) texts = HOLDERS.sized.texts(texts.filter(Boolean), Math.max(printed, slotsFor(texts, bound.type)), bound.type);
    while (slots.length < texts.length) addSlot();
    more.hidden = texts.length < slots.length;
    slots.forEach(({ input, showBeside }, place) => {
      if (!typingIn) input.value = texts[place] ?? "";
      // A phone has no room for more than one empty line.
      input.parentElement?.classList.toggle("is-unused", !showsAll && place > texts.length && input !== document.activeElement);
      showBeside();
    });
  };
}

/** How many fields a list of sized items needs. @param {string[]} items @param {{sizes: [string, number][]}} type */
function slotsFor(items, type) {
  const sizes = new Map(type.sizes);
  const forWeightless = type.sizes.some(([, size]) => size === 0) ? 1 : 0;
  return items.filter(Boolean).reduce((sum, item) => sum + (sizes.get(item.toLowerCase()) ?? 1), forWeightless);
}
