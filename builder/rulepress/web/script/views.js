// The bar of tabs, and the views that lie over the book. Each has an address such as #/search, so Back works.

import { all, icon, make } from "./dom.js";
import { say } from "./words.js";

/**
 * @typedef {object} View
 * @property {Parameters<typeof icon>[0]} name Its icon, its word and the start of its address.
 * @property {boolean} [isWide] On a large screen it takes the place of the book. The others stand beside it.
 * @property {(panel: HTMLElement, path: string[], isFirst: boolean) => void} open
 */

const LARGE = matchMedia("(min-width: 60rem)");
/** @type {{view: View, tab: HTMLAnchorElement, panel: HTMLElement, wasOpened: boolean}[]} */
const tabs = [];
const bookTab = tabFor("book");
let beside = "contents";
let front = "book";

/** @param {View["name"]} name */
function tabFor(name) {
  return make("a", { href: `#/${name}`, class: `app-tab-${name}` }, icon(name), make("span", {}, say(name)));
}

/** @param {string} path Such as "characters/new". @param {boolean} [replaces] Whether Back should skip where we are. */
export function go(path, replaces = false) {
  if (location.hash === `#/${path}`) route();
  else if (replaces) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

/** All that a view covers. */
export function bookParts() {
  return all(document, "body > :not(.app, script, style), .app-start");
}

function route() {
  const [name, ...path] = location.hash.startsWith("#/") ? location.hash.slice(2).split("/") : ["book"];
  const current = tabs.find((tab) => tab.view.name === name);
  if (current && !current.view.isWide) beside = name;
  if (current?.view.isWide) current.tab.href = location.hash;
  // On a large screen, opening a view at the side leaves the book or the sheet where it is.
  if (!current || current.view.isWide || !LARGE.matches) front = current ? name : "book";
  else if (!tabs.some((one) => one.view.name === front && one.view.isWide)) front = "book";
  const coversBook = front !== "book";
  document.documentElement.dataset.view = front;
  for (const part of bookParts()) part.inert = coversBook;
  bookTab.ariaCurrent = coversBook ? null : "page";
  for (const one of tabs) {
    const wasShown = !one.panel.inert;
    const isShown = one.view.name === front || (LARGE.matches && one.view.name === beside);
    one.panel.inert = !isShown;
    one.tab.ariaCurrent = isShown ? "page" : null;
    if (one === current) one.panel.focus({ preventScroll: true });
    if (one === current || (isShown && !wasShown)) {
      one.view.open(one.panel, one === current ? path : [], !one.wasOpened);
      one.wasOpened = true;
    }
  }
}

/** @param {View[]} views */
export function startViews(views) {
  for (const view of views) {
    const className = `app app-view ${view.isWide ? "app-wide" : "app-side"}`;
    const panel = make("section", {
      class: className,
      id: `view-${view.name}`,
      "aria-label": say(view.name),
      tabindex: -1,
      inert: true,
    });
    tabs.push({ view, tab: tabFor(view.name), panel, wasOpened: false });
  }
  const bar = make("nav", { class: "app app-bar", "aria-label": say("menu") }, bookTab, ...tabs.map((one) => one.tab));
  document.body.prepend(bar, ...tabs.map((one) => one.panel));
  document.documentElement.classList.add("scripted");
  addEventListener("hashchange", route);
  LARGE.addEventListener("change", route);
  addEventListener("keydown", shortcut);
  route();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/" && !isTyping) {
    event.preventDefault();
    go("search");
  } else if (event.key === "Escape" && location.hash.startsWith(`#/${beside}`)) {
    (tabs.find((one) => one.view.isWide && one.view.name === front)?.tab ?? bookTab).click();
    bookTab.focus();
  }
}
