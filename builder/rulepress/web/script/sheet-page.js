// One character's living sheet, under a bar that undoes, saves, prints and advances.

import { linkTo, nameOf } from "./character-files.js";
import { game } from "./data.js";
import { all, button, fill, iconButton, make, targetOf, textOf } from "./dom.js";
import { noteEdit, tell } from "./notices.js";
import { remove, saveToFile } from "./saving.js";
import { copyOfSheet } from "./sheet-copy.js";
import { Builder } from "./steps.js";
import { keep } from "./store.js";
import { go } from "./views.js";
import { say } from "./words.js";

/** @typedef {import("./data.js").Character} Character @typedef {import("./store.js").Kept} Kept */

const FEWEST_TO_JUMP = 4;

/** A menu that opens under its button. @param {"more" | "contents"} name @param {() => [string, () => void][]} choices */
function menuButton(name, choices) {
  const menu = make("ul", { class: "app-menu", hidden: true });
  /** @param {boolean} isOpen */
  const set = (isOpen) => {
    menu.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    if (isOpen) fill(menu, ...choices().map(([label, run]) => make("li", {}, button({}, run, label))));
  };
  const opener = iconButton(name, say(name), () => set(Boolean(menu.hidden)));
  const holder = make("div", {}, opener, menu);
  menu.addEventListener("click", () => set(false));
  holder.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    set(false);
    opener.focus();
  });
  opener.ariaExpanded = "false";
  return { holder, close: () => set(false) };
}

/** A menu of the sheet's sections. @param {HTMLElement} sheet */
function jumpList(sheet) {
  const headings = all(sheet, ".sheet-heading");
  /** @param {HTMLElement} heading */
  const jump = (heading) => {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  };
  const shown = () => headings.filter((heading) => heading.offsetParent);
  const list = menuButton("contents", () => shown().map((heading) => [textOf(heading), () => jump(heading)]));
  list.holder.hidden = headings.length < FEWEST_TO_JUMP;
  return list;
}

/** Where the clipboard is refused, as in a frame on another site, the link is shown to be copied by hand. @param {Character} character @param {HTMLElement} place */
async function shareLink(character, place) {
  const link = await linkTo(character);
  const field = make("input", { class: "app-field", readonly: true, value: link });
  fill(place, make("label", { class: "app-quiet" }, say("link_shown"), field));
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(link);
    tell(say("link_copied"), { isBrief: true });
  } catch {
    // It is selected.
  }
}

/** @param {Character} character @param {string[]} ids */
function keptValues(character, ids) {
  const lines = ids.flatMap((id) => {
    const value = character.values[id];
    return [
      make("dt", {}, id),
      make("dd", { class: "app-raw" }, typeof value === "string" ? value : JSON.stringify(value)),
    ];
  });
  return make(
    "div",
    { class: "app-card" },
    make("p", {}, say("unknown_values")),
    make("dl", { class: "app-summary" }, ...lines),
  );
}

/** @param {Kept} opened @param {import("./data.js").RuleSet} rules */
export function sheetPage(opened, rules) {
  let one = opened;
  const loaded = /** @type {Character} */ (opened.character);
  const title = make("h2", { class: "app-title" });
  const link = make("div", { class: "app-unprinted" });
  const {
    element,
    sheet,
    character: current,
  } = copyOfSheet(rules, (character) => {
    one = keep(character, one.id);
    fill(link);
    noteEdit();
    update();
  });
  const isOlder = one.version !== game.version;
  const unknown = sheet.load(loaded, isOlder);
  const undo = iconButton("undo", say("undo"), sheet.undo);
  const redo = iconButton("redo", say("redo"), sheet.redo);

  function saveAsShown() {
    if (one.version !== game.version) one = keep(current(), one.id);
    saveToFile([one]);
  }

  function update() {
    title.textContent = nameOf(one.character);
    undo.disabled = !sheet.canUndo();
    redo.disabled = !sheet.canRedo();
  }

  /** @returns {[string, () => void][]} */
  function advances() {
    const { steps, program } = rules;
    const open = steps?.counters.filter((counter) => Builder.mayAdvance(program, steps, sheet.values(), counter)) ?? [];
    return open.map(({ id, label }) => [
      `${say("advance")}: ${label}`,
      () => go(`characters/advance/${one.id}/${encodeURIComponent(id)}`),
    ]);
  }

  const menu = menuButton("more", () => [
    ...advances(),
    [say("save_file"), saveAsShown],
    [say("save_link"), () => shareLink(current(), link)],
    [say("print"), () => setTimeout(print)],
    [say("delete"), () => remove(one)],
  ]);
  const sections = jumpList(element);
  for (const [one, other] of [[menu, sections], [sections, menu]]) {
    element.addEventListener("pointerdown", one.close);
    other.holder.addEventListener("click", one.close);
  }
  element.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || targetOf(event, "textarea")) return;
    event.preventDefault();
    (event.shiftKey ? sheet.redo : sheet.undo)();
  });
  update();
  const back = iconButton("back", say("characters"), () => go("characters"));
  const save = button({ class: "app-button" }, saveAsShown, say("save_file"));
  const share = button({ class: "app-button" }, () => shareLink(current(), link), say("save_link"));
  return [
    make("div", { class: "app-toolbar" }, back, title, sections.holder, undo, redo, menu.holder),
    link,
    isOlder && make("p", { class: "app-card app-unprinted" }, say("other_version", { version: one.version || "?" })),
    make("p", { class: "app-heading" }, `${game.title} · ${rules.title}`),
    element,
    unknown.length > 0 && keptValues(loaded, unknown),
    make(
      "div",
      { class: "app-unprinted app-stack" },
      make("p", { class: "app-quiet" }, say("storage_note")),
      make("div", { class: "app-actions" }, save, share),
    ),
  ];
}
