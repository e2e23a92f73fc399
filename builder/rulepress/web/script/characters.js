// The characters tab: the list, the builder and the living sheet, each under an address of its own.

import { advanceCharacter, buildCharacter } from "./builder.js";
import { nameOf, readLink, rulesOf } from "./character-files.js";
import { characterList, starters } from "./character-list.js";
import { game } from "./data.js";
import { button, fill, icon, make, targetOf } from "./dom.js";
import { tell } from "./notices.js";
import { add, saveToFile } from "./saving.js";
import { blankCharacter, blankSheet } from "./sheet-copy.js";
import { sheetPage } from "./sheet-page.js";
import { everyone, find, keep, openStore } from "./store.js";
import { go } from "./views.js";
import { say } from "./words.js";

/** The path that the panel shows. A visit to the rules leaves it as it is, with its place and what can be undone. */
let shown = "";
/** @type {HTMLElement | undefined} */
let panel;

/** @param {string[]} path @returns {import("./dom.js").Child[]} */
function pageFor([name, id, counter = ""]) {
  const one = find(id);
  const rules = one?.character && rulesOf(one.character);
  if (name === "new") return [buildCharacter()];
  if (name === "sheet" && one && rules) return sheetPage(one, rules);
  if (name === "advance" && one && rules) return [advanceCharacter(one, rules, decodeURIComponent(counter))];
  shown = "";
  return characterList();
}

/** @param {string[]} path */
function show(path) {
  if (!panel) return;
  shown = path.join("/");
  fill(panel, ...pageFor(path));
}

/** @type {Parameters<typeof openStore>[0]} */
function tellOf(event, one) {
  const name = nameOf(one.character);
  const isOpen = `${shown}/`.startsWith(`sheet/${one.id}/`);
  if (event === "refused") {
    tell(say("not_stored"), {
      action: { label: say("save_file"), run: () => saveToFile(everyone().filter((other) => !other.isSafe)) },
    });
  } else if (event === "both kept") {
    tell(say("both_kept", { name }));
  } else if (isOpen && event === "deleted elsewhere") {
    tell(say("deleted_elsewhere", { name }));
  } else if (isOpen) {
    show(["sheet", one.id]);
    tell(say("changed_elsewhere", { name }));
  } else if (!shown) {
    show([]);
  }
}

export function offerCharacters() {
  openStore(tellOf);
  document
    .querySelector("body > header")
    ?.after(make("nav", { class: "app app-start", "aria-label": say("characters") }, ...starters()));
  for (const rules of game.rules) {
    const use = () => go(`characters/sheet/${keep(blankCharacter(rules)).id}`);
    const control = button({ class: "app-chip" }, use, icon("plus"), say("blank_sheet"));
    document.getElementById(rules.id)?.after(make("p", { class: "app app-offer" }, control));
    // What was written on the book's own copy would be lost.
    for (const kind of ["beforeinput", "click"]) {
      blankSheet(rules)?.addEventListener(kind, (event) => {
        if (!targetOf(event, "input, textarea, select, button")) return;
        event.preventDefault();
        tell(say("only_to_read"), { isBrief: true, action: { label: say("blank_sheet"), run: use } });
      });
    }
  }
}

/** @type {import("./views.js").View} */
export const charactersView = {
  name: "characters",
  isWide: true,
  open(element, path) {
    panel = element;
    if (path[0] === "link") {
      readLink(path[1] ?? "").then((characters) => go(add(characters), true));
    } else if (!shown || shown !== path.join("/")) {
      show(path);
      element.scrollTop = 0;
    }
  },
};
