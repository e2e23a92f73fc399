// The contents, opened at the section that is being read.

import { all, fill, make } from "./dom.js";
import { say } from "./words.js";

/** @param {HTMLElement} panel @param {ScrollLogicalPosition} block */
function markPlace(panel, block) {
  const links = all(panel, "li a");
  /** @param {HTMLElement} link */
  const isPassed = (link) => {
    const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    return Boolean(heading && heading.getBoundingClientRect().top < innerHeight / 6);
  };
  const current = scrollY ? links.filter(isPassed).pop() : undefined;
  if (current?.ariaCurrent && block === "nearest") return;
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  if (!current) return;
  const top = current.offsetTop - panel.scrollTop;
  if (block === "center" || top < 0 || top > panel.clientHeight - 60)
    panel.scrollTop = current.offsetTop - panel.clientHeight / 3;
  if (document.activeElement === panel) current.focus({ preventScroll: true });
}

/** @type {import("./views.js").View} */
export const contentsView = {
  name: "contents",
  open(panel, path, isFirst) {
    if (isFirst) {
      const list = document.querySelector("#contents ul")?.cloneNode(true);
      fill(panel, make("h2", { class: "app-title" }, say("contents")), make("div", { class: "contents-list" }, list));
      let waiting = 0;
      addEventListener("scroll", () => {
        clearTimeout(waiting);
        waiting = setTimeout(() => panel.inert || markPlace(panel, "nearest"), 120);
      });
    }
    markPlace(panel, "center");
  },
};
