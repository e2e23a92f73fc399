// The player's characters, and the ways to get another.

import { randomCharacter } from "./builder.js";
import { LINK, nameOf, readFile, readLink, rulesOf } from "./character-files.js";
import { game } from "./data.js";
import { button, icon, make } from "./dom.js";
import { tell } from "./notices.js";
import { add, remove, saveToFile } from "./saving.js";
import { everyone } from "./store.js";
import { go } from "./views.js";
import { say } from "./words.js";

/** @param {import("./store.js").Kept} one */
function card(one) {
  const name = nameOf(one.character);
  const rules = one.character && rulesOf(one.character);
  const date = new Date(one.time).toLocaleDateString(document.documentElement.lang || undefined, {
    dateStyle: "medium",
  });
  const about = rules
    ? [rules.title !== name && rules.title, one.isSafe ? date : say("unsaved")]
    : [say(one.character ? "no_sheet" : "damaged")];
  const face = [
    make("span", { class: "app-initial", "aria-hidden": "true" }, [...name][0].toUpperCase()),
    make("div", {}, make("b", {}, name), make("small", {}, about.filter(Boolean).join(" · "))),
  ];
  if (rules) return make("a", { class: "app-card app-person", href: `#/characters/sheet/${one.id}` }, ...face);
  const save = button({ class: "app-button" }, () => saveToFile([one]), say("save_file"));
  const actions = make(
    "div",
    { class: "app-actions" },
    save,
    button({ class: "app-button" }, () => remove(one), say("delete")),
  );
  return make("div", { class: "app-card" }, make("div", { class: "app-person" }, ...face), actions);
}

function fileButton() {
  const input = make("input", { type: "file", accept: ".json,application/json", multiple: true, hidden: true });
  input.addEventListener("change", async () => {
    let path = "characters";
    for (const file of input.files ?? []) {
      if (/\.(ya?ml|pdf)$/i.test(file.name)) tell(say("only_json"));
      else path = add(await readFile(file));
    }
    go(input.files?.length === 1 ? path : "characters");
  });
  return [button({ class: "app-button" }, () => input.click(), say("load_file")), input];
}

/** A link that was made from a file on one device names a path that another lacks, so it can be pasted too. */
function linkForm() {
  const input = make("input", {
    class: "app-field",
    "aria-label": say("load_link"),
    placeholder: say("load_link"),
    autocomplete: "off",
    required: true,
  });
  const form = make("form", { class: "app-row" }, input, make("button", { class: "app-button" }, say("open")));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    go(add(await readLink(input.value.trim().split(LINK).pop() ?? "")));
  });
  return form;
}

/** The two quick ways to a new character. */
export function starters() {
  return [
    make("a", { class: "app-button app-main", href: "#/characters/new" }, icon("plus"), say("build_character")),
    game.rules.some((rules) => rules.steps) &&
      button({ class: "app-button" }, randomCharacter, icon("dice"), say("random_character")),
  ];
}

export function characterList() {
  const characters = everyone();
  const sound = characters.filter((one) => one.character);
  const saveAll = sound.length > 0 && button({ class: "app-button" }, () => saveToFile(sound), say("save_all"));
  return [
    make("h2", { class: "app-title" }, say("characters")),
    make("div", { class: "app-actions" }, ...starters()),
    ...characters.map(card),
    make("p", { class: "app-quiet" }, say("storage_note")),
    make("div", { class: "app-actions" }, ...fileButton(), saveAll),
    linkForm(),
  ];
}
