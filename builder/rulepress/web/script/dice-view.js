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

/** @param {import("./data.js").NamedRoll} named */
function namedRoll(named) {
  // A number that counts dice starts at one, and a bonus at nothing.
  const zeros = Object.fromEntries(named.inputs.map(({ id }) => [id, fraction(0)]));
  const trial = roll(
    game.programs[named.program],
    named.code,
    zeros,
    () => 0.5,
    named.parameters.map(({ start }) => fraction(start)),
  );
  const least = trial.dice.length ? 0 : 1;
  const parameters = named.parameters.map(({ label, start }) => stepper(label, start || least));
  const inputs = named.inputs.map(({ id, label }) => ({ id, field: stepper(label, least) }));
  function rollIt() {
    const known = Object.fromEntries(inputs.map(({ id, field }) => [id, fraction(String(field.value()))]));
    const args = parameters.map((field) => field.value());
    const title = args.length ? `${named.label} (${args.join(", ")})` : named.label;
    showRoll(
      title,
      rollFormula(
        named,
        known,
        args.map((value) => fraction(String(value))),
      ),
      rollIt,
    );
  }
  const fields = [...parameters, ...inputs.map((one) => one.field)].map((field) => field.element);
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
