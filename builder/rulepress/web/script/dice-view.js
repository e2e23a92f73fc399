// The dice tab: a handful of any dice, the game's own rolls, its tables, and the log.

import { rollFormula, rollTable } from "./book-dice.js";
import { game } from "./data.js";
import { all, button, fill, icon, iconButton, make, stepper } from "./dom.js";
import { fraction, roll, show } from "./runtime.js";
import { clearLog, dieShape, logList, showRoll } from "./tray.js";
import { say } from "./words.js";

const MOST_DICE = 100;

function handful() {
  /** @type {string[]} */
  let dice = [];
  let wasRolled = false;
  const bonus = stepper(say("modifier"), 0, update);
  const rollButton = button({ class: "app-button app-main" }, rollAll);

  function notation() {
    const counts = Object.keys(game.pad).map((die) => ({ die, count: dice.filter((one) => one === die).length }));
    const pool = counts
      .filter(({ count }) => count)
      .map(({ die, count }) => count + die)
      .join(" + ");
    return pool && bonus.value() ? `${pool} ${bonus.value() < 0 ? "−" : "+"} ${Math.abs(bonus.value())}` : pool;
  }

  function update() {
    rollButton.disabled = !dice.length;
    rollButton.textContent = dice.length ? say("roll_die", { die: notation() }) : say("tap_dice");
  }

  function rollAll() {
    wasRolled = true;
    const results = dice.map((die) => rollFormula(game.pad[die]));
    const total = results.reduce((sum, one) => sum + Number(show(one.value)), bonus.value());
    const fallen = results.flatMap((one) => one.dice);
    showRoll(notation(), { value: fraction(String(total)), outcome: null, dice: fallen, rows: [], error: "" }, rollAll);
  }

  const keys = Object.keys(game.pad).map((die) =>
    button(
      {},
      () => {
        dice = [...(wasRolled ? [] : dice), die].slice(0, MOST_DICE);
        wasRolled = false;
        update();
      },
      dieShape(die, die),
    ),
  );
  const clear = iconButton("close", say("clear"), () => {
    dice = [];
    bonus.set(0);
  });
  update();
  return make(
    "div",
    { class: "app-card" },
    make("div", { class: "app-pad" }, ...keys),
    bonus.element,
    make("div", { class: "app-actions" }, rollButton, clear),
  );
}

/** @param {import("./data.js").Asked} asked @param {number} least Where a number starts, if the game does not say. */
function fieldFor({ label, kind, start }, least) {
  if (kind === "tick") {
    const box = make("input", { type: "checkbox", class: "app-tick", checked: Boolean(start) });
    return { element: make("label", { class: "app-row" }, label, box), value: () => Number(box.checked) };
  }
  if (kind !== "die") return stepper(label, start || least);
  const sizes = [...new Set([4, 6, 8, 10, 12, 20, start])].sort((first, second) => first - second);
  const options = sizes.map((size) => make("option", { value: size, selected: size === start }, `d${size}`));
  const menu = make("select", { class: "app-field app-score" }, ...options);
  return { element: make("label", { class: "app-row" }, label, menu), value: () => Number(menu.value) };
}

/** @param {import("./data.js").NamedRoll} named */
function namedRoll(named) {
  /** @param {number[]} numbers The parameters, and then the inputs. */
  function told(numbers) {
    const values = numbers.map((number) => fraction(String(number)));
    const inputs = values.slice(named.parameters.length);
    const known = Object.fromEntries(named.inputs.map(({ id }, place) => [id, inputs[place]]));
    return { known, args: values.slice(0, named.parameters.length) };
  }
  const asked = [...named.parameters, ...named.inputs];
  // A number that counts dice starts at one, and a bonus at nothing.
  const usual = told(asked.map(({ start }) => start));
  const least = roll(game.programs[named.program], named.code, usual.known, () => 0.5, usual.args).dice.length ? 0 : 1;
  const controls = asked.map((one) => fieldFor(one, least));
  function rollIt() {
    const { known, args } = told(controls.map((field) => field.value()));
    const title = args.length ? `${named.label} (${args.map(show).join(", ")})` : named.label;
    showRoll(title, rollFormula(named, known, args), rollIt);
  }
  const fields = controls.map((field) => field.element);
  const control = button(
    { class: "app-button", "aria-label": say("roll_die", { die: named.label }) },
    rollIt,
    icon("dice"),
    say("roll"),
  );
  return make(
    "div",
    { class: "app-card app-named-roll" },
    make("div", { class: "app-row" }, make("h4", {}, named.label), control),
    ...fields,
  );
}

/** @type {import("./views.js").View} */
export const diceView = {
  name: "dice",
  open(panel, [number], isFirst) {
    if (isFirst) {
      const tables = game.tables.map(({ title, die }, place) =>
        make(
          "li",
          {},
          button({}, () => rollTable(place), title, make("small", {}, die)),
        ),
      );
      const clear = button({ class: "app-chip" }, clearLog, say("clear"));
      fill(
        panel,
        make("h2", { class: "app-title" }, say("dice")),
        handful(),
        game.rolls.length > 0 && make("h3", { class: "app-heading" }, say("rolls")),
        ...game.rolls.map(namedRoll),
        tables.length > 0 &&
          make(
            "details",
            { class: "app-tables" },
            make("summary", { class: "app-heading" }, say("tables")),
            make("ul", { class: "app-menu" }, ...tables),
          ),
        make("div", { class: "app-row" }, make("h3", { class: "app-heading" }, say("log")), clear),
        logList,
      );
    }
    const asked = number ? all(panel, ".app-named-roll")[Number(number)] : undefined;
    if (!asked) return;
    panel.scrollTop = asked.offsetTop - 16;
    asked.querySelector("button")?.focus({ preventScroll: true });
  },
};
