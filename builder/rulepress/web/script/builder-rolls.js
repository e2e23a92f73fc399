// The dice that fell at a step of the builder, each under the name of what it was rolled for.

import { make } from "./dom.js";
import { show } from "./runtime.js";
import { diceRow, logRoll } from "./tray.js";
import { say } from "./words.js";

/** @typedef {import("./steps.js").Builder} Builder @typedef {import("./step-data.js").Step} Step */

/** A roll's owner is a value's id, which an advance puts after its counter and level. @param {Builder} builder @param {string} owner */
function ownerOf({ steps, state }, owner) {
  const words = owner.split(" ");
  const id = [words[words.length - 1], words[0]].find((word) => Object.hasOwn(steps.values, word)) ?? "";
  return state.character.totals.get(id) ?? id;
}

/** Scores that may change places are rolled on the way to their step. @param {Builder} builder @param {?Step} step */
export function rollsToAssign(builder, step) {
  const { rolls } = builder.state.character;
  const members = step?.kind === "assign" && step.swaps !== null ? step.members : [];
  return members.flatMap(({ id }) => rolls.findLast((roll) => ownerOf(builder, roll.owner) === id) ?? []);
}

/** @param {string} label @param {import("./runtime.js").RollResult["dice"]} dice @param {string} value */
function line(label, dice, value) {
  const total = value && make("b", { class: "app-total", "data-long": value.length > 6 }, value);
  const result = make("p", { class: "app-roll-dice" }, dice.length > 0 && diceRow(dice), total);
  return make("div", {}, make("small", {}, label), result);
}

/** Also logs them. @param {Builder} builder @param {Step} step The one just answered. @param {boolean} wasChance */
export function fallenDice(builder, step, wasChance) {
  const { character } = builder.state;
  const shownElsewhere = rollsToAssign(builder, builder.step());
  const rolls = character.rolls.filter((roll) => !shownElsewhere.includes(roll));
  const value = wasChance ? show(builder.values()[step.id] ?? null) : "";
  const own = rolls.filter((roll) => ownerOf(builder, roll.owner) === step.id);
  const label = step.label || say("scores");
  const lines =
    value || own.length
      ? [
          line(
            label,
            own.flatMap((roll) => roll.dice),
            value,
          ),
        ]
      : [];
  for (const roll of rolls) {
    const id = ownerOf(builder, roll.owner);
    const title = (id && character.label(id)) || label;
    const result = typeof roll.value === "boolean" ? say(roll.value ? "yes" : "no") : show(roll.value);
    logRoll(title, { ...roll, value: result });
    if (!own.includes(roll)) lines.push(line(title, roll.dice, result));
  }
  return lines.length > 0 && make("div", { class: "app-card app-fallen", role: "status" }, ...lines);
}
