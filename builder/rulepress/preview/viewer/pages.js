// The pages on the desk: their size, their order, and the reader's place among them.

import { clamp, element, make, offer, recall, remember, setting } from "./common.js";

const PIXELS_A_MM = 96 / 25.4;
const STEPS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
const PADDING = 12;
const WIDE_WINDOW = 1400;

export const scroller = document.querySelector("main");
export const desk = element("pages");
export const pages = desk.children;
export const events = new EventTarget();

const spreads = setting("spreads", innerWidth >= WIDE_WINDOW, arrange);
const guides = setting("guides", false, arrange);
let state = null;
/** "width", "page", or a multiple of the paper's true size. */
let zoom = recall("zoom") ?? "width";
let scale = 1;
/** A page, and the spot on it that lies at the top of the window. */
let place = null;
/** Where `restore` left the scroller. Only the reader's own scrolling changes the place. */
let restoredAt = "";
let windowWas = { ratio: devicePixelRatio, width: innerWidth };

const scrolledTo = () => `${scroller.scrollLeft} ${scroller.scrollTop}`;
const placeKey = () => `place ${state.game} ${state.view}`;
const isSpread = () => spreads.checked && pages.length > 1;
export const indexOf = (page) => [...pages].indexOf(page);
export const bleed = () => (guides.checked && state?.guides ? state.guides.bleed : 0);

function firstBelow(depth) {
  const line = scroller.getBoundingClientRect().top + depth;
  return [...pages].find((page) => page.getBoundingClientRect().bottom > line) ?? desk.lastChild;
}

/** The page that is being read: the one last gone to while it is in view, and else the one a third of the way down. */
export function current() {
  return place?.isChosen ? pages[place.index] : firstBelow(scroller.clientHeight / 3);
}

function notePlace(page = current(), isChosen = false) {
  if (!page) return;
  const box = page.getBoundingClientRect();
  const top = (scroller.getBoundingClientRect().top - box.top) / box.height;
  const across = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
  place = { name: page.firstChild.dataset.place, index: indexOf(page), top, across, isChosen };
  restoredAt = scrolledTo();
  remember(placeKey(), place);
  events.dispatchEvent(new Event("moved"));
}

function noteScrolling() {
  if (scrolledTo() !== restoredAt) notePlace(firstBelow(scroller.clientHeight / 3));
}

function restore() {
  if (place && pages.length) {
    const named = [...pages].find((page) => page.firstChild.dataset.place === place.name);
    const page = named ?? pages[Math.min(place.index, pages.length - 1)];
    const box = page.getBoundingClientRect();
    place.index = indexOf(page);
    scroller.scrollTop += box.top + place.top * box.height - scroller.getBoundingClientRect().top;
    scroller.scrollLeft = place.across * scroller.scrollWidth - scroller.clientWidth / 2;
  }
  restoredAt = scrolledTo();
  events.dispatchEvent(new Event("moved"));
}

/** `top` is a share of the page's height, and `room` a share of the window to leave above it. */
export function goTo(index, top = 0, room = 0) {
  const page = pages[clamp(index, 0, pages.length - 1)];
  if (!page) return;
  const box = page.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  scroller.scrollTop += box.top + top * box.height - frame.top - Math.max(PADDING, room * frame.height);
  if (box.right < frame.left + frame.width / 2 || box.left > frame.left + frame.width / 2) {
    scroller.scrollLeft += box.left + box.width / 2 - frame.left - frame.width / 2;
  }
  notePlace(page, true);
}

/** A step that the browser's Back button undoes. */
export function jumpTo(index, top) {
  noteScrolling();
  history.replaceState({ key: placeKey(), place }, "");
  goTo(index, top);
  history.pushState({ key: placeKey(), place }, "");
}

export function turn(step) {
  noteScrolling();
  goTo(indexOf(current()) + step * (isSpread() ? 2 : 1));
}

function fitted() {
  // The middle page's size, so that one turned page does not shrink a whole book.
  const middle = (side) => state.pages.map((page) => page[side]).sort((a, b) => a - b)[state.pages.length >> 1];
  const pixels = (side) => (middle(side) + 2 * bleed()) * PIXELS_A_MM;
  const across = (scroller.clientWidth - 2 * PADDING - 2) / pixels("width") / (isSpread() ? 2 : 1);
  const down = (scroller.clientHeight - 2 * PADDING) / pixels("height");
  return Math.max(0.05, zoom === "page" ? Math.min(across, down) : across);
}

function arrange() {
  const isFitted = typeof zoom === "string";
  const sizes = [...new Set(isFitted ? STEPS : [...STEPS, zoom])].sort((a, b) => a - b);
  const choices = sizes.map((size) => [size, `${Math.round(100 * size)}%`]);
  offer(element("zoom"), [["width", "Fit width"], ["page", "Fit page"], ...choices], zoom);
  if (!pages.length) return;
  scale = isFitted ? fitted() : zoom;
  const hasGuides = guides.checked && Boolean(state.guides);
  guides.disabled = !state.guides;
  element("legend").hidden = !hasGuides;
  desk.classList.toggle("guides", hasGuides);
  desk.classList.toggle("spreads", isSpread());
  desk.style.setProperty("--mm", `${scale * PIXELS_A_MM}px`);
  desk.style.setProperty("--bleed-mm", bleed());
  desk.style.setProperty("--safe-mm", state.guides?.safe ?? 0);
  restore();
}

export function zoomTo(wanted) {
  noteScrolling();
  remember("zoom", (zoom = wanted));
  arrange();
}

export function zoomBy(step) {
  const next = step > 0 ? STEPS.find((size) => size > scale * 1.02) : STEPS.findLast((size) => size < scale / 1.02);
  if (next) zoomTo(next);
}

export function showPages(next) {
  if (pages.length) noteScrolling();
  state = next;
  if (!pages.length) place = recall(placeKey());
  while (pages.length > state.pages.length) desk.lastChild.remove();
  state.pages.forEach((leaf, index) => {
    const page = pages[index] ?? desk.appendChild(make("div", { className: "page" }, make("img")));
    page.firstChild.alt = `Page ${index + 1}`;
    Object.assign(page.firstChild.dataset, leaf);
    page.style.setProperty("--width", leaf.width);
    page.style.setProperty("--height", leaf.height);
  });
  desk.classList.toggle("book", state.view === "rulebook.pdf");
  desk.classList.toggle("artwork", state.isArtwork);
  arrange();
}

export function clearPages() {
  noteScrolling();
  desk.replaceChildren();
}

new ResizeObserver(() => {
  // The browser's own zoom would do nothing to a page that went on fitting the window.
  const isBrowserZoom = devicePixelRatio !== windowWas.ratio && innerWidth !== windowWas.width;
  if (isBrowserZoom && pages.length) zoom = scale;
  windowWas = { ratio: devicePixelRatio, width: innerWidth };
  arrange();
}).observe(scroller);

scroller.addEventListener("scroll", noteScrolling);
addEventListener("popstate", ({ state: earlier }) => {
  if (!state || earlier?.key !== placeKey()) return;
  remember(placeKey(), (place = earlier.place));
  restore();
});
element("zoom").addEventListener("change", ({ target }) => zoomTo(Number(target.value) || target.value));
element("smaller").addEventListener("click", () => zoomBy(-1));
element("larger").addEventListener("click", () => zoomBy(1));
