// The player's characters. The browser's storage is only a convenience: whatever it does, nothing on the page is lost.

import { asCharacter } from "./character-files.js";
import { game } from "./data.js";

/**
 * @typedef {import("./data.js").Character} Character
 * @typedef {object} Kept
 * @property {string} id
 * @property {?Character} character Null if what is stored is damaged.
 * @property {string} version Of the game, when it was last changed.
 * @property {number} time
 * @property {?string} stored Its text in the storage, as this tab last saw it.
 * @property {boolean} isSafe Whether the storage, or a file, has it as it is now.
 * @typedef {"refused" | "both kept" | "changed elsewhere" | "deleted elsewhere"} Event
 */

const PREFIX = `rulepress:${game.id}:${game.edition}:`;
/** @type {Map<string, Kept>} */
const kept = new Map();
/** @type {(event: Event, one: Kept) => void} */
let notify = () => {};

/** @param {string} id @param {string} stored @returns {Kept} */
function parsed(id, stored) {
  const damaged = { id, character: null, version: "", time: 0, stored, isSafe: true };
  try {
    const { character, version, time } = JSON.parse(stored);
    return { ...damaged, character: asCharacter(character), version: String(version ?? ""), time: Number(time) || 0 };
  } catch {
    return damaged;
  }
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Kept} one */
function write(one) {
  const text = JSON.stringify({ character: one.character, version: one.version, time: one.time });
  try {
    const there = localStorage.getItem(PREFIX + one.id);
    // Another tab has written since this one looked, as happens when a phone puts a tab to sleep.
    if (there !== null && there !== one.stored) {
      const other = parsed(newId(), there);
      localStorage.setItem(PREFIX + other.id, there);
      kept.set(other.id, other);
      one.stored = there;
      notify("both kept", one);
    }
    localStorage.setItem(PREFIX + one.id, text);
    Object.assign(one, { stored: text, isSafe: true });
  } catch {
    one.isSafe = false;
    notify("refused", one);
  }
}

/** @param {Character} character @param {string} [id] Without it, a new one is added. */
export function keep(character, id = newId()) {
  const one = {
    id,
    character,
    version: game.version,
    time: Date.now(),
    stored: kept.get(id)?.stored ?? null,
    isSafe: false,
  };
  kept.set(id, one);
  write(one);
  return one;
}

/** Returns what undoes it. @param {Kept} one */
export function discard(one) {
  kept.delete(one.id);
  try {
    if (localStorage.getItem(PREFIX + one.id) === one.stored) localStorage.removeItem(PREFIX + one.id);
  } catch {
    // It was never stored.
  }
  return () => (one.character ? keep(one.character, one.id) : kept.set(one.id, one));
}

/** @param {string} id */
export function find(id) {
  return kept.get(id);
}

/** The last changed first. */
export function everyone() {
  return [...kept.values()].sort((first, second) => second.time - first.time);
}

/** @param {StorageEvent} event */
function followOtherTab({ key, newValue }) {
  // With no key, all was cleared.
  const ids = key === null ? [...kept.keys()] : key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [];
  for (const id of ids) {
    const own = kept.get(id);
    if (own && !own.isSafe) continue;
    if (newValue !== null) {
      const one = parsed(id, newValue);
      kept.set(id, one);
      notify("changed elsewhere", one);
    } else if (own) {
      kept.delete(id);
      notify("deleted elsewhere", own);
    }
  }
}

/** @param {typeof notify} listener */
export function openStore(listener) {
  notify = listener;
  try {
    for (const key of Object.keys(localStorage).filter((one) => one.startsWith(PREFIX))) {
      const id = key.slice(PREFIX.length);
      kept.set(id, parsed(id, localStorage.getItem(key) ?? ""));
    }
  } catch {
    // The first change tells of it.
  }
  addEventListener("storage", followOtherTab);
  addEventListener("beforeunload", (event) => {
    if (everyone().some((one) => !one.isSafe)) event.preventDefault();
  });
}
