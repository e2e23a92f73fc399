// Rolls from a sheet: the game's named rolls with a character's numbers, and dice that stand in a field.

import { all, button, icon, make, stepper } from "./dom.js";
import { tell } from "./notices.js";
import { random } from "./random.js";
import { readNumber, roll, show } from "./runtime.js";
import { say } from "./words.js";

/**
 * @typedef {import("./sheet-values.js").SheetData} SheetData
 * @typedef {import("./sheet-values.js").NamedRoll} NamedRoll
 * @typedef {import("./runtime.js").Known} Known
 * @typedef {object} Rolling
 * @property {SheetData} data
 * @property {() => Known} values
 * @property {(title: string, result: import("./runtime.js").RollResult) => void} onRoll
 * @typedef {{named: NamedRoll, id: string, label: string}} Offer A roll, and the value that is its first argument.
 */

const DICE = /\b\d{0,2}d\d{1,3}(?:\s?[+−-]\s?\d{1,3}\b)?(?![\w%])/i;
const WHOLE_SCORE = /^(score|attribute|stat|skill|rating|target)$/;

/** A button for the first dice in a field's text, which is hidden while it has none. @param {HTMLInputElement} input @param {Rolling} rolling */
export function diceButton(input, rolling) {
  const dice = () => DICE.exec(input.value)?.[0].replace("−", "-") ?? "";
  const rollThem = () => {
    const code = [["plain", dice()], ["rolling", "roll", 1]];
    rolling.onRoll(`${input.getAttribute("aria-label")}: ${dice()}`, roll(rolling.data.rolling.program, code, rolling.values(), random));
  };
  const element = button({ class: "sheet-action", hidden: true }, rollThem, icon("dice"));
  input.after(element);
  return () => {
    element.hidden = !dice();
    if (dice()) element.setAttribute("aria-label", say("roll_die", { die: dice() }));
  };
}

/** @param {HTMLElement} sheet @param {Rolling} rolling */
export function addRolls(sheet, rolling) {
  const { rolls } = rolling.data.rolling;
  const labels = new Map(all(sheet, "[data-of]").map((label) => [label.dataset.of, label]));
  const cells = new Map(all(sheet, "input[data-id]").map((input) => [input.dataset.id, input]));
  for (const [id, numbers] of rolling.data.rollable) {
    const offers = rolls.filter((named) => named.parameters.length).flatMap((named) => offersOf(named, numbers, rolling.data));
    const [label, cell] = [labels.get(id), cells.get(id)];
    if (!offers.length || !(label || cell)) continue;
    const title = label?.firstChild?.textContent?.trim() ?? cell?.getAttribute("aria-label") ?? "";
    const attributes = { class: label ? "sheet-roll-label" : "sheet-action", "aria-label": say("roll_die", { die: title }) };
    const element = button(attributes, () => choose(element, title, offers, rolling), icon("dice"));
    (label ?? cell)?.after(element);
    if (label) element.prepend(label);
  }
  const own = rolls.filter((named) => !named.parameters.length);
  const buttons = own.map((named) => button({ class: "app-button" }, () => rollNamed(named, named.label, [], rolling), icon("dice"), named.label));
  if (own.length) sheet.firstElementChild?.after(make("div", { class: "app-actions sheet-own-rolls" }, ...buttons));
}

/**
 * A parameter takes the aspect that it is named after. Otherwise it takes the modifiers, if there are any.
 * @param {NamedRoll} named @param {[string, string][]} numbers @param {SheetData} data @returns {Offer[]}
 */
function offersOf(named, [own, ...aspects], data) {
  const [parameter] = named.parameters;
  const alike = aspects.filter(([id]) => id.endsWith(`_${parameter}`));
  const signed = aspects.filter(([id]) => data.program.values[id].signed);
  const usual = WHOLE_SCORE.test(parameter) || !signed.length ? [own] : signed;
  return (alike.length && !signed.length ? alike : usual).map(([id, label]) => ({ named, id, label }));
}

/** @param {NamedRoll} named @param {string} title @param {import("./runtime.js").Value[]} args @param {Rolling} rolling */
function rollNamed(named, title, args, rolling) {
  rolling.onRoll(title, roll(rolling.data.rolling.program, named.code, rolling.values(), random, args));
}

/** Rolls at once if there is nothing to ask. @param {HTMLElement} opener @param {string} title @param {Offer[]} offers @param {Rolling} rolling */
function choose(opener, title, offers, rolling) {
  const further = [...new Set(offers.flatMap(({ named }) => named.parameters.slice(1)))];
  const steppers = new Map(further.map((name) => [name, stepper(name.replaceAll("_", " "), 0)]));
  const words = (/** @type {Offer} */ { id, label }) => `${label} ${show(rolling.values()[id])}`.trim();
  const rollOffer = (/** @type {Offer} */ offer) => {
    if (rolling.values()[offer.id] === null) return tell(say("fill_in", { name: title }), { isBrief: true });
    const others = offer.named.parameters.slice(1).map((name) => readNumber(String(steppers.get(name)?.value())));
    rollNamed(offer.named, `${title}: ${offer.named.label} (${words(offer)})`, [rolling.values()[offer.id], ...others], rolling);
  };
  if (offers.length === 1 && !further.length) return rollOffer(offers[0]);
  const sheet = /** @type {HTMLElement} */ (opener.closest(".sheet"));
  const wasOpen = opener.getAttribute("aria-expanded") === "true";
  all(sheet, ".sheet-chooser").forEach((chooser) => chooser.remove());
  all(sheet, "[aria-expanded]").forEach((other) => other.setAttribute("aria-expanded", "false"));
  if (wasOpen) return;
  const buttons = offers.map((offer) => button({ class: "app-button" }, () => rollOffer(offer), `${offer.named.label} (${words(offer)})`));
  const asked = [...steppers.values()].map(({ element }) => element);
  const chooser = make("div", { class: "app-card sheet-chooser" }, make("h4", {}, title), ...asked, make("div", { class: "app-actions" }, ...buttons));
  lastInLine(/** @type {HTMLElement} */ (opener.closest(".sheet-row, .sheet-grid > *, .sheet-item"))).after(chooser);
  opener.setAttribute("aria-expanded", "true");
  buttons[0].focus();
}

/** So that what opens under an item does not part it from its neighbours. @param {Element} element */
function lastInLine(element) {
  const { bottom } = element.getBoundingClientRect();
  while (element.nextElementSibling && element.nextElementSibling.getBoundingClientRect().top < bottom - 1) element = element.nextElementSibling;
  return element;
}
