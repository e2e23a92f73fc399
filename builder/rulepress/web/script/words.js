// The page's own words, in the book's language.

import { game } from "./data.js";

/** @param {string} key Of templates/labels/. @param {Record<string, string | number>} [values] For each {name} in it. */
export function say(key, values = {}) {
  return (game.words[key] ?? key).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
