// Shows how a roll fell, die by die, and keeps a log of all rolls.

import { game } from "./data.js";
import { drawing, fill, iconButton, make } from "./dom.js";
import { dock } from "./notices.js";
import { show } from "./runtime.js";
import { say } from "./words.js";

/**
 * @typedef {import("./runtime.js").RollResult} RollResult
 * @typedef {Omit<RollResult, "value"> & {title: string, total: string, time: number}} Roll
 */

const LOG_KEY = `rulepress-log:${game.id}:${game.edition}`;
const LONGEST_LOG = 100;
const MOST_DICE_SHOWN = 60;
const SQUARE = "M5 2h14a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3z";
const KITE = "M12 .8 23.2 10v4.5L12 23.2.8 14.5V10z";
/** @type {Record<string, string>} */
const SHAPES = {
  d4: "M12 .8 23.4 21H.6z",
  d8: "M12 .6 23.4 12 12 23.4.6 12z",
  d10: KITE,
  d100: KITE,
  d12: "M12 .8 23.2 9l-4.3 13.2H5.1L.8 9z",
  d20: "M12 .6 22 6.3v11.4l-10 5.7-10-5.7V6.3z",
};

const tray = make("div", { class: "app-tray", hidden: true });
dock.append(make("div", { "aria-live": "polite" }, tray));
export const logList = make("ol", { class: "app-log" });
/** @type {Roll[]} */
let log = [];

/** @param {string} die Such as "d6". @param {string} face */
export function dieShape(die, face) {
  return make(
    "span",
    { class: "app-die", "data-long": face.length > 2, "data-words": face.length > 3 && face !== die },
    drawing(SHAPES[die] ?? SQUARE, ""),
    make("span", {}, face),
  );
}

/** @param {RollResult["dice"]} dice */
export function diceRow(dice) {
  const shapes = dice.slice(0, MOST_DICE_SHOWN).map(({ die, face, kept, note }) => {
    const shape = dieShape(die, face);
    shape.role = "img";
    shape.title = shape.ariaLabel = [`${die}: ${face}`, note ? say(`die_${note}`) : !kept && say("die_dropped")]
      .filter(Boolean)
      .join(", ");
    shape.toggleAttribute("data-dropped", !kept);
    return shape;
  });
  return make("span", { class: "app-dice" }, ...shapes, dice.length > MOST_DICE_SHOWN && "…");
}

/** @param {Roll} roll */
function rollCard({ title, total, outcome, dice, rows, error }) {
  const lines = rows.map(({ table, key, result }, place) => {
    const origin = (place > 0 || table !== title) && make("small", {}, `${table} ${key}`);
    return make("li", {}, origin, result);
  });
  return make(
    "div",
    { class: "app-roll" },
    make("p", { class: "app-roll-title" }, title),
    make(
      "p",
      { class: "app-roll-dice", "data-alone": !total && dice.length === 1 },
      diceRow(dice),
      total && make("b", { class: "app-total", "data-long": total.length > 6 }, total),
    ),
    outcome && make("p", { class: "app-outcome" }, outcome),
    lines.length > 0 && make("ul", {}, ...lines),
    error && make("p", {}, say("roll_failed")),
  );
}

/** @param {Roll} roll */
function logLine(roll) {
  const time = new Date(roll.time).toLocaleTimeString(document.documentElement.lang || undefined, {
    timeStyle: "short",
  });
  return make("li", {}, make("time", {}, time), rollCard(roll));
}

export function readLog() {
  try {
    log = JSON.parse(localStorage.getItem(LOG_KEY) ?? "[]");
    fill(logList, ...log.map(logLine));
  } catch {
    // The log is only a convenience, so one that is refused or damaged starts afresh.
    log = [];
  }
}

/** @param {Roll[]} rolls The newest first. */
function keep(rolls) {
  log = rolls.slice(0, LONGEST_LOG);
  try {
    localStorage.setItem(LOG_KEY, JSON.stringify(log));
  } catch {
    // It stays on the page.
  }
}

export function clearLog() {
  keep([]);
  fill(logList);
}

/** @param {string} title @param {RollResult} result @returns {Roll} */
export function logRoll(title, { value, ...rest }) {
  const shown = show(value);
  const isOneDie = rest.dice.length === 1 && rest.dice[0].face === shown;
  const isSaid = isOneDie || shown === rest.outcome || rest.rows.some((row) => row.result === shown);
  const roll = { ...rest, title, total: isSaid ? "" : shown.replace(/^-/, "−"), time: Date.now() };
  keep([roll, ...log]);
  logList.prepend(logLine(roll));
  logList.children[LONGEST_LOG]?.remove();
  return roll;
}

export function closeTray() {
  tray.hidden = true;
}

/** @param {string} title @param {RollResult} result @param {() => void} [again] */
export function showRoll(title, result, again) {
  const hadFocus = tray.contains(document.activeElement);
  const repeat = again && iconButton("redo", say("roll_again"), again);
  fill(tray, rollCard(logRoll(title, result)), make("div", {}, iconButton("close", say("close"), closeTray), repeat));
  tray.hidden = false;
  if (hadFocus) repeat?.focus();
}

addEventListener("hashchange", closeTray);
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || tray.hidden) return;
    event.preventDefault();
    closeTray();
  },
  true,
);
