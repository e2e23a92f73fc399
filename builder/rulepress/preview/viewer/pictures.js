// Fetches the picture and the links of each page in view.

import { address, askOrNull, cover, make } from "./common.js";
import { bleed, events, jumpTo, pages, scroller } from "./pages.js";
import { showFault } from "./problems.js";

const AHEAD = 300;
/** By page, what was last asked for. */
let pictureAsked = new WeakMap();
let linksAsked = new WeakMap();
let isLoading = false;

function pagesInView() {
  const frame = scroller.getBoundingClientRect();
  const away = (page) => {
    const box = page.getBoundingClientRect();
    return Math.max(frame.top - box.bottom, box.top - frame.bottom);
  };
  return [...pages].filter((page) => away(page) < AHEAD).sort((one, other) => away(one) - away(other));
}

function pictureAddress(page) {
  const width = Math.round(page.firstChild.getBoundingClientRect().width * devicePixelRatio);
  return address("page", { width, bleed: bleed(), version: page.firstChild.dataset.version });
}

async function loadPicture(page) {
  const picture = make("img", { src: pictureAddress(page) });
  pictureAsked.set(page, pictureAddress(page));
  try {
    await picture.decode();
    page.firstChild.src = picture.src;
  } catch {
    const answer = await fetch(picture.src).catch(() => null);
    if (answer?.status === 422) showFault(await answer.text());
  }
}

function linkOver({ patch, url, place }) {
  const title = place ? `Go to page ${place[0] + 1}` : url;
  const link = make("a", place ? { href: "#", title } : { href: url, title, target: "_blank", rel: "noreferrer" });
  link.addEventListener("click", (event) => {
    if (!place) return;
    event.preventDefault();
    jumpTo(...place);
    scroller.focus();
  });
  return cover(link, patch);
}

async function loadLinks(page) {
  linksAsked.set(page, true);
  const links = await askOrNull("links", { version: page.firstChild.dataset.version });
  if (!links || page.dataset.links === JSON.stringify(links)) return;
  page.dataset.links = JSON.stringify(links);
  page.querySelectorAll("a").forEach((link) => link.remove());
  page.append(...links.map(linkOver));
}

// One thing at a time, the nearest picture first, so that a save never waits behind pages that nobody looks at.
async function load() {
  if (isLoading) return;
  const near = pagesInView();
  const stale = near.find((page) => pictureAsked.get(page) !== pictureAddress(page));
  const unlinked = near.find((page) => !linksAsked.has(page));
  if (!stale && !unlinked) return;
  isLoading = true;
  await (stale ? loadPicture(stale) : loadLinks(unlinked));
  isLoading = false;
  load();
}

/** What failed is tried again, and links may lead elsewhere now. Unchanged pictures come from the browser's cache. */
export function renewPictures() {
  pictureAsked = new WeakMap();
  linksAsked = new WeakMap();
  load();
}

events.addEventListener("moved", load);
