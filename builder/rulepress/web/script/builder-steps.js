// What the builder shows for each kind of step. steps.js decides what is open, and why not.

import { all, button, fill, icon, make, textOf } from "./dom.js";
import { fold, passages } from "./passages.js";
import { blankSheet } from "./sheet-copy.js";
import { diceRow } from "./tray.js";
import { say } from "./words.js";

/**
 * @typedef {import("./step-data.js").Step} Step
 * @typedef {import("./step-data.js").Closed} Closed
 * @typedef {object} Answering
 * @property {import("./data.js").RuleSet} rules
 * @property {(chosen: import("./step-data.js").Choosing, times?: number) => void} choose
 * @property {(id: string) => boolean} wasRaised In this step.
 * @property {(id: string) => void} lower
 * @property {(run: () => void) => void} onNext Says what the button Next does.
 * @property {import("./runtime.js").RollResult[]} rolls Those that gave the scores to assign.
 */

const LONG_LIST = 12;
const FEW_CLOSED = 4;
const LONGEST_TEXT = 240;
const MANY_POINTS = 40;

/** @param {Closed} closed */
export function whyClosed({ kind, words }) {
  return say(`closed_${kind}${!words && kind === "where" ? "_unsaid" : words && kind === "unfit" ? "_swaps" : ""}`, {
    words,
  });
}

/** With a dot after each line that is no sentence, such as "Range 60 feet". @param {Element[]} blocks */
function inOneLine(blocks) {
  const lines = blocks.flatMap((block) => {
    const copy = /** @type {Element} */ (block.cloneNode(true));
    for (const end of all(copy, "br, p, td, th")) end.after("\0");
    return textOf(copy).split("\0");
  });
  const said = lines.map((line) => line.trim()).filter(Boolean);
  return said.map((line, place) => (place === said.length - 1 || /[.:!?…·][)”]?$/.test(line) ? line : `${line} ·`)).join(" ");
}

/** What the page itself says of each name: on the sheet, as an entry or in a table's row. @param {Answering["rules"]} rules */
function textsOf(rules) {
  /** @type {Map<string, () => string>} */
  const texts = new Map();
  for (const row of all(document, "main table:not(.score-table) tbody tr")) {
    const headings = [...(row.closest("table")?.tHead?.rows[0]?.cells ?? [])].map(textOf);
    const cells = [...row.children].map((cell, place) => ({
      text: textOf(cell),
      heading: headings[place] ?? "",
      isKey: cell.matches(".key"),
    }));
    const [name, ...others] = cells.filter((cell) => cell.text && !cell.isKey);
    const told = others.map(({ text, heading }) =>
      others.length > 1 || text.length < 12 ? `${heading} ${text}` : text,
    );
    if (name && told.length && !texts.has(fold(name.text))) texts.set(fold(name.text), () => told.join(" · "));
  }
  for (const { foldedTitle, blocks, id } of passages()) {
    if (
      document.getElementById(id)?.matches("[data-name]:not(tr)") ||
      (!texts.has(foldedTitle) && !id.startsWith("sheet"))
    )
      texts.set(foldedTitle, () => inOneLine(blocks));
  }
  for (const named of all(blankSheet(rules) ?? document, "[data-entry]")) {
    const rule = named.closest("label, .sheet-marks")?.nextElementSibling;
    if (rule?.matches(".sheet-rule")) texts.set(fold(named.dataset.entry ?? ""), () => textOf(rule));
  }
  return texts;
}

/** @type {Map<string, Map<string, () => string>>} */
const textsByRules = new Map();

/** @param {string} name @param {Answering["rules"]} rules */
function textFor(name, rules) {
  if (!textsByRules.has(rules.id)) textsByRules.set(rules.id, textsOf(rules));
  const text = textsByRules.get(rules.id)?.get(fold(name))?.().trim() ?? "";
  return text.length > LONGEST_TEXT ? `${text.slice(0, text.lastIndexOf(" ", LONGEST_TEXT))}\u00a0…` : text;
}

/** @param {{name: string, text?: string, cost?: ?string, why?: ?string}} option @param {() => void} choose */
export function optionCard({ name, text, cost, why }, choose) {
  const lines = [
    make("span", { class: "app-row" }, make("b", {}, name), cost && make("small", {}, cost)),
    why && make("em", { class: "app-why" }, why),
    text && make("small", {}, text),
  ];
  return why
    ? make("div", { class: "app-card app-option app-closed" }, ...lines)
    : button({ class: "app-card app-option" }, choose, ...lines);
}

/** @param {Extract<Step, {kind: "choice"}>} step @param {Answering} answering */
function choiceBody(step, { rules, choose, onNext }) {
  const ownName =
    step.id === "name" &&
    make("input", { class: "app-field", "aria-label": say("name"), placeholder: say("name"), autocomplete: "off" });
  if (ownName) onNext(() => (ownName.value.trim() ? choose(ownName.value) : ownName.focus()));
  const list = make("div", { class: "app-options" });
  const isBare = step.options.length > 6 && step.options.every(({ name, closed }) => !closed && !textFor(name, rules));
  list.classList.toggle("app-short-options", isBare);
  /** @param {(typeof step.options)[number]} option */
  const card = ({ name, cost, closed }) => {
    const about = {
      name,
      text: textFor(name, rules),
      cost: cost && say("costs", { words: cost }),
      why: closed && whyClosed(closed),
    };
    return optionCard(about, () => choose(name));
  };
  /** @param {string} wanted */
  function offer(wanted) {
    const options = step.options.filter(
      ({ name, closed }) => fold(name).includes(wanted) && !(closed && step.taken.includes(name)),
    );
    const closed = options.filter((one) => one.closed).map(card);
    const folded = closed.length > FEW_CLOSED && !wanted;
    const rest = folded
      ? [
          make(
            "details",
            { class: "app-options" },
            make("summary", { class: "app-heading" }, say("closed_options", { count: closed.length })),
            ...closed,
          ),
        ]
      : closed;
    fill(list, ...options.filter((one) => !one.closed).map(card), ...rest);
  }
  offer("");
  const filter =
    step.options.length > LONG_LIST &&
    !isBare &&
    make("input", { class: "app-field", type: "search", placeholder: say("search"), "aria-label": say("search") });
  if (filter) filter.addEventListener("input", () => offer(fold(filter.value.trim())));
  const status =
    step.points === null
      ? say(step.taken.length ? "choose_more" : "choose").replace("#", String(step.left))
      : say("to_spend", { words: step.points });
  return [
    ownName,
    make("p", { class: "app-status" }, status),
    step.taken.length > 0 && make("p", {}, `✓ ${step.taken.join(", ")}`),
    filter,
    list,
  ];
}

/** @param {Extract<Step, {kind: "points"}>} step @param {Answering} answering */
function pointsBody(step, { choose, wasRaised, lower }) {
  const rows = step.members.map(({ id, label, score, price, closed }) => {
    /** @param {string} name @param {boolean} isOpen @param {() => void} run @param {import("./dom.js").Child} sign */
    const key = (name, isOpen, run, sign) =>
      button(
        { class: "app-icon-button", "aria-label": `${label} ${name}`, "data-key": `${id} ${name}`, disabled: !isOpen },
        run,
        sign,
      );
    const ten = Number(step.points) >= MANY_POINTS && key("+10", !closed, () => choose(id, 10), "+10");
    const stepper = make(
      "span",
      { class: "app-stepper" },
      key("−1", wasRaised(id), () => lower(id), icon("minus")),
      make("output", {}, score),
      key("+1", !closed, () => choose(id), icon("plus")),
      ten,
    );
    const remark = closed ? whyClosed(closed) : price !== "1" && say("costs", { words: price ?? "" });
    return make(
      "li",
      { class: "app-row" },
      make("span", {}, make("b", {}, label), remark && make("small", { class: "app-remark" }, remark)),
      stepper,
    );
  });
  return [
    make("p", { class: "app-status" }, say("to_spend", { words: step.points })),
    make("ul", { class: "app-menu app-points" }, ...rows),
  ];
}

/** Taking a score that another has gives that one yours. @param {Extract<Step, {kind: "assign"}>} step @param {Answering} answering */
function assignBody(step, { choose, onNext, rolls }) {
  let scores = [...step.scores[0]];
  const list = make("ul", { class: "app-menu app-points" });
  const menus = step.members.map(() => make("select", { class: "app-field app-score" }));
  function display() {
    const offered = [...new Set(scores)].sort((first, second) => second.localeCompare(first, "en", { numeric: true }));
    menus.forEach((menu, place) =>
      fill(menu, ...offered.map((score) => make("option", { selected: score === scores[place] }, score))),
    );
  }
  menus.forEach((menu, place) =>
    menu.addEventListener("change", () => {
      const other = scores.findLastIndex((score) => score === menu.value);
      [scores[place], scores[other]] = [scores[other], scores[place]];
      display();
    }),
  );
  step.members.forEach(({ label }, place) => {
    menus[place].ariaLabel = label;
    list.append(
      make("li", { class: "app-row" }, make("b", {}, label), rolls[place] && diceRow(rolls[place].dice), menus[place]),
    );
  });
  display();
  const arrays = step.scores.map((array) =>
    button(
      { class: "app-chip" },
      () => {
        scores = [...array];
        display();
      },
      array.join(", "),
    ),
  );
  onNext(() => choose(Object.fromEntries(step.members.map(({ id }, place) => [id, scores[place]]))));
  const isLimited = step.swaps !== null && step.swaps < step.members.length - 1;
  return [
    make("p", { class: "app-status" }, isLimited ? say("may_swap", { words: step.swaps ?? 0 }) : say("assign_scores")),
    arrays.length > 1 && make("div", { class: "app-actions" }, ...arrays),
    list,
  ];
}

/** @param {import("./step-data.js").Gain["kind"]} kind @param {string} amount */
function gainText(kind, amount) {
  if (kind === "pick") return say("choose").replace("#", amount);
  return kind === "points" ? `${say("points")}: ${amount}` : amount.replace(/^(?![−-])/, "+");
}

/** @param {Step} step @param {Answering} answering @returns {import("./dom.js").Child[]} */
export function stepBody(step, answering) {
  switch (step.kind) {
    case "choice":
      return choiceBody(step, answering);
    case "points":
      return pointsBody(step, answering);
    case "assign":
      return assignBody(step, answering);
    case "either":
      return [
        make(
          "div",
          { class: "app-options" },
          ...step.gains.map(({ label, kind, words }, place) =>
            optionCard({ name: label || say("scores"), text: gainText(kind, words) }, () => answering.choose(place)),
          ),
        ),
      ];
    default:
      return [];
  }
}
