// Saves and loads characters for the player, and says what happened.

import { download, fileText, nameOf } from "./character-files.js";
import { game } from "./data.js";
import { tell } from "./notices.js";
import { discard, everyone, keep } from "./store.js";
import { go } from "./views.js";
import { say } from "./words.js";

/** @typedef {import("./store.js").Kept} Kept */

/** @param {Kept[]} chosen */
export function saveToFile(chosen) {
  const characters = chosen.flatMap((one) => one.character ?? []);
  const name = chosen.length === 1 ? nameOf(chosen[0].character) : `${game.title} ${say("characters")}`;
  download(name, characters.length ? fileText(characters) : (chosen[0].stored ?? ""));
  for (const one of chosen) one.isSafe = true;
}

/** Nothing is replaced: each is added, unless the very same is there already. @param {import("./data.js").Character[]} characters */
export function add(characters) {
  if (!characters.length) tell(say("damaged_file"));
  const added = characters.map((character) => {
    const text = JSON.stringify(character);
    return everyone().find((one) => JSON.stringify(one.character) === text) ?? keep(character);
  });
  return added.length === 1 ? `characters/sheet/${added[0].id}` : "characters";
}

/** @param {Kept} one */
export function remove(one) {
  const restore = discard(one);
  const run = () => {
    restore();
    go("characters");
  };
  tell(say("deleted", { name: nameOf(one.character) }), { action: { label: say("undo"), run } });
  go("characters", true);
}
