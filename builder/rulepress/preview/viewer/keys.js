// The keys. A letter counts only outside the boxes that are typed in.

import { element } from "./common.js";
import { scroller, turn, zoomBy, zoomTo } from "./pages.js";
import { pointByKeys } from "./pointer.js";

const click = (id) => () => element(id).click();
const typeIn = (id) => () => {
  element(id).focus();
  element(id).select();
};

const KEYS = {
  ArrowLeft: () => turn(-1),
  ArrowRight: () => turn(1),
  "+": () => zoomBy(1),
  "=": () => zoomBy(1),
  "-": () => zoomBy(-1),
  0: () => zoomTo(1),
  w: () => zoomTo("width"),
  p: () => zoomTo("page"),
  s: click("spreads"),
  b: click("guides"),
  f: click("follow"),
  o: click("show-outline"),
  e: click("show-problems"),
  "?": click("show-keys"),
  g: typeIn("number"),
  "/": typeIn("words"),
  c: pointByKeys,
};

function actionFor(event) {
  if (event.defaultPrevented || element("keys").open) return null;
  if (event.key === "Escape") return () => scroller.focus();
  // The browser's own search would find nothing in pictures.
  if (event.ctrlKey || event.metaKey) return event.key === "f" ? typeIn("words") : null;
  if (event.altKey || event.target.matches("select, input:not([type=checkbox])")) return null;
  // On a page that is wider than the window, the arrows scroll until they reach its edge.
  const { scrollLeft, scrollWidth, clientWidth } = scroller;
  const room = { ArrowLeft: scrollLeft, ArrowRight: scrollWidth - clientWidth - scrollLeft };
  return room[event.key] > 1 ? null : KEYS[event.key];
}

addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
element("show-keys").addEventListener("click", () => element("keys").showModal());
