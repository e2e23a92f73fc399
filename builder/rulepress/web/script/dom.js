// Makes elements. A string is always text, so nothing that a player types or a link carries can become markup.

/** @typedef {Node | string | null | undefined | false} Child */

const ICONS = {
  book: "M12 6C10 4.5 7 4 3 4v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
  contents: "M9 6h12M9 12h12M9 18h12M3.5 6h1M3.5 12h1M3.5 18h1",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
  dice: "M12 2.5 20.5 7v10L12 21.5 3.5 17V7zM12 7.5l4.5 8h-9zM12 2.5v5M20.5 17l-4-1.5M3.5 17l4-1.5",
  characters: "M12 3.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c0-4 3-6.5 8-6.5s8 2.5 8 6.5",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  undo: "M8 5 3.5 9.5 8 14M4 9.5h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4.5 4.5L16 14M20 9.5H10a5 5 0 0 0 0 10h3",
  more: "M5 12h.5M11.75 12h.5M18.5 12h.5",
  filter: "M4 6h16M7 12h10M10 18h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes] One that is false or null is left off.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {Parameters<typeof make>[1]} attributes @param {() => void} onClick @param {Child[]} children */
export function button(attributes, onClick, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => onClick());
  return element;
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} onClick */
export function iconButton(name, label, onClick) {
  return button({ class: "app-icon-button", "aria-label": label, title: label }, onClick, icon(name));
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return drawing(ICONS[name], "app-icon");
}

/** @param {string} path On a grid of 24. @param {string} className */
export function drawing(path, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
export function all(parent, selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];
}

/** The element of that kind in which an event happened. @param {Event} event @param {string} selector */
export function targetOf(event, selector) {
  return /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);
}

/** @param {Node} node */
export function textOf(node) {
  return (node.textContent ?? "").replace(/\s+/g, " ").trim();
}

/**
 * A number between a minus and a plus.
 * @param {string} label @param {number} start @param {(value: number) => void} [onChange]
 */
export function stepper(label, start, onChange = () => {}) {
  const input = make("input", { type: "number", value: start, "aria-label": label });
  const value = () => Math.trunc(input.valueAsNumber) || 0;
  /** @param {number} to */
  const set = (to) => {
    input.value = String(to);
    onChange(to);
  };
  input.addEventListener("input", () => onChange(value()));
  const less = iconButton("minus", `${label} −1`, () => set(value() - 1));
  const more = iconButton("plus", `${label} +1`, () => set(value() + 1));
  const element = make(
    "div",
    { class: "app-row" },
    make("span", {}, label),
    make("span", { class: "app-stepper" }, less, input, more),
  );
  return { element, value, set };
}
