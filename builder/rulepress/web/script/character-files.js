// A character as a file or a link. The file is the JSON that `rulepress roll --json` prints.

import { game } from "./data.js";
import { make } from "./dom.js";
import { fold } from "./passages.js";
import { say } from "./words.js";

/** @typedef {import("./data.js").Character} Character */

const MOST_BYTES = 2_000_000;
const MOST_CHARACTERS = 200;
export const LINK = "#/characters/link/";

/** @param {unknown} value @returns {value is Record<string, any>} */
function isMapping(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keys that we do not know stay in it. @param {unknown} value @returns {?Character} */
export function asCharacter(value) {
  if (!isMapping(value) || !isMapping(value.values)) return null;
  const texts = [value.name, value.genre, value.playbook, value.kind];
  if (!texts.every((text) => text == null || typeof text === "string")) return null;
  const options = Array.isArray(value.options) ? value.options : [];
  return { ...value, name: value.name ?? "", genre: value.genre ?? null, options, values: value.values };
}

/** All of them, or none if any is damaged. @param {string} text */
function charactersIn(text) {
  try {
    const listed = [JSON.parse(text)].flat();
    const characters = listed.flatMap((item) => asCharacter(item) ?? []);
    return characters.length === listed.length && listed.length <= MOST_CHARACTERS ? characters : [];
  } catch {
    return [];
  }
}

/** @param {Character} character */
export function rulesOf(character) {
  /** @param {?string | undefined} id */
  const plain = (id) => fold(id ?? "").replace(/[^\p{L}\p{N}]/gu, "");
  const fitting = game.rules.filter((rules) => plain(rules.playbook) === plain(character.playbook));
  // A playbook brings its kind, and a game with one genre needs no word of it.
  return fitting.find(
    (rules) =>
      (plain(rules.kind) === plain(character.kind) || (rules.playbook && !character.kind)) &&
      (plain(rules.genre) === plain(character.genre) || (!character.genre && fitting.length === 1)),
  );
}

/** @param {?Character} character */
export function nameOf(character) {
  return character?.name.trim() || (character && rulesOf(character)?.title) || say("character");
}

/** @param {File} file */
export async function readFile(file) {
  return file.size > MOST_BYTES ? [] : charactersIn(await file.text().catch(() => ""));
}

/** @param {string} name Without its ending. @param {string} text */
export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const plain = name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase()
    .slice(0, 60);
  make("a", { href: address, download: `${plain || "character"}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Character[]} characters */
export function fileText(characters) {
  return `${JSON.stringify(characters, null, 2)}\n`;
}

/** The character is after the #, which a browser sends to no server. @param {Character} character */
export async function linkTo(character) {
  const packed = new Blob([JSON.stringify(character)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + LINK + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A short link can unpack to any size, so it is read no further than the limit. @param {string} letters */
export async function readLink(letters) {
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const pieces = [];
    for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
      if ((size += next.value.length) > MOST_BYTES) return [];
      pieces.push(next.value);
    }
    return charactersIn(await new Blob(pieces).text());
  } catch {
    return [];
  }
}
