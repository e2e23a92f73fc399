// The pages on the desk: their size, their order, and the reader's place among them.

import { clamp, cover, element, make, offer, recall, remember, setting } from "./common.js";

const PIXELS_A_MM = 96 / 25.4;
const STEPS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
const PADDING = 12;
const WIDE_WINDOW = 1400;
/** Another edition may lack the nearest. */
const ANCHORS_NOTED = 5;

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
/** A page, the spot on it that lies at the top of the window, and the anchors before that. */
let place = null;
let awaitedPlace = null;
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

/** Each with how many pages lie before it, as a fraction. */
function anchors() {
  return state.pages
    .flatMap((page, index) => Object.entries(page.anchors).map(([name, top]) => ({ name, at: index + top })))
    .sort((one, other) => one.at - other.at);
}

/** How many pages lie before the line that is being read, as a fraction. */
export function readingAt() {
  const page = current();
  if (!page) return 0;
  const box = page.getBoundingClientRect();
  const line = scroller.getBoundingClientRect().top + scroller.clientHeight / 3;
  return indexOf(page) + (place?.isChosen ? place.chosenTop + 0.001 : clamp((line - box.top) / box.height, 0, 0.999));
}

function notePlace(page = current(), chosenTop = null) {
  if (!page) return;
  const box = page.getBoundingClientRect();
  const top = (scroller.getBoundingClientRect().top - box.top) / box.height;
  const across = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
  place = { index: indexOf(page), top, across, isChosen: chosenTop !== null, chosenTop };
  const reading = readingAt();
  const all = anchors();
  // On a page that was turned to, its first heading says more than the last one of the page before.
  const own = all.find((anchor) => anchor.at > reading && Math.floor(anchor.at) === place.index);
  const before = all.filter((anchor) => anchor.at <= reading).slice(-ANCHORS_NOTED).reverse();
  place.anchors = own && !(before[0]?.at >= place.index) ? [own, ...before] : before;
  restoredAt = scrolledTo();
  remember(placeKey(), place);
  events.dispatchEvent(new Event("moved"));
}

function noteScrolling() {
  if (scrolledTo() !== restoredAt) notePlace(firstBelow(scroller.clientHeight / 3));
}

/** If the text that was being read is now on another page, the place moves with it. */
function followAnchor() {
  const now = new Map(anchors().map(({ name, at }) => [name, at]));
  const anchor = place.anchors?.find(({ name }) => now.has(name));
  if (!anchor) return;
  const turned = Math.floor(now.get(anchor.name)) - Math.floor(anchor.at);
  if (turned) {
    const slid = now.get(anchor.name) - anchor.at - turned;
    place.index = Math.max(0, place.index + turned);
    place.top += slid;
    if (place.isChosen) place.chosenTop += slid;
  }
  place.anchors = place.anchors.filter(({ name }) => now.has(name)).map(({ name }) => ({ name, at: now.get(name) }));
}

function restore() {
  if (place && pages.length) {
    followAnchor();
    const page = pages[Math.min(place.index, pages.length - 1)];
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
  notePlace(page, top);
}

/** What `move` does becomes a step that the browser's Back button undoes. */
export function asStep(move) {
  noteScrolling();
  if (!place) notePlace();
  history.replaceState({ place }, "");
  history.pushState({}, "");
  move();
  if (pages.length) history.replaceState({ place }, "");
}

export const jumpTo = (index, top) => asStep(() => goTo(index, top));

/** Goes back to a place in the history, in the pages shown or in the next to come. */
export function returnTo(earlier) {
  if (!pages.length) awaitedPlace = earlier;
  else if (earlier) {
    remember(placeKey(), (place = earlier));
    restore();
  }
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
  if (!pages.length) place = awaitedPlace ?? recall(placeKey());
  awaitedPlace = null;
  while (pages.length > state.pages.length) desk.lastChild.remove();
  state.pages.forEach((leaf, index) => {
    const page = pages[index] ?? desk.appendChild(make("div", { className: "page" }, make("img")));
    page.firstChild.alt = `Page ${index + 1}`;
    const { version, width, height, fields } = leaf;
    Object.assign(page.firstChild.dataset, { version, width, height, anchors: Object.keys(leaf.anchors).join(" ") });
    page.querySelectorAll(".field").forEach((field) => field.remove());
    page.append(...fields.map((patch) => cover(make("div", { className: "field" }), patch)));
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
element("zoom").addEventListener("change", ({ target }) => zoomTo(Number(target.value) || target.value));
element("smaller").addEventListener("click", () => zoomBy(-1));
element("larger").addEventListener("click", () => zoomBy(1));
