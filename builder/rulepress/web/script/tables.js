// A table that is wider than the screen scrolls in its frame, and shows only whole columns.

import { all } from "./dom.js";

const ARROW = 12;

/** Half of 1d10 would read as 0. @param {HTMLElement} frame */
function hideScraps(frame) {
  const box = frame.getBoundingClientRect();
  const label = frame.querySelector(".row-label")?.getBoundingClientRect();
  const left = label?.right ?? box.left;
  const hasMore = frame.scrollLeft + frame.clientWidth < frame.scrollWidth - 2;
  const right = box.left + frame.clientLeft + frame.clientWidth - (hasMore ? ARROW : 0);
  frame.style.scrollPaddingLeft = `${label?.width ?? 0}px`;
  frame.style.setProperty("--scrolled", `${frame.scrollLeft}px`);
  frame.toggleAttribute("data-more", hasMore);
  const cells = all(frame, "td:not(.row-label), th:not(.row-label)");
  const areCut = cells.map((cell) => {
    const own = cell.getBoundingClientRect();
    const couldFit = own.width < right - left;
    return couldFit && ((own.left < left - 3 && own.right > left) || (own.right > right + 3 && own.left < right));
  });
  cells.forEach((cell, place) => cell.classList.toggle("cut", areCut[place]));
}

/** @param {HTMLElement} frame */
function measure(frame) {
  const fits = frame.scrollWidth <= frame.clientWidth + 1;
  frame.toggleAttribute("data-fits", fits);
  if (fits) frame.removeAttribute("tabindex");
  else frame.tabIndex = 0;
  if (!fits || frame.querySelector(".cut")) hideScraps(frame);
  if (fits) frame.removeAttribute("data-more");
}

/** A header cannot stick to the page from inside a frame that scrolls, so it is moved. @param {Element} frame */
function holdHeader(frame) {
  const header = frame.querySelector("thead");
  if (!header) return;
  const { top, height } = frame.getBoundingClientRect();
  const distance = frame.hasAttribute("data-fits") ? 0 : Math.min(-top, height - 2 * header.offsetHeight);
  header.style.translate = distance > 0 ? `0 ${distance}px` : "";
}

/** Each is measured only when it comes near the screen. */
export function watchTables() {
  /** @type {Set<Element>} */
  const nearby = new Set();
  addEventListener("scroll", () => nearby.forEach(holdHeader), { passive: true });
  const sizes = new ResizeObserver((changes) =>
    requestAnimationFrame(() => changes.forEach((one) => measure(/** @type {HTMLElement} */ (one.target)))),
  );
  const near = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) {
          sizes.observe(target);
          nearby.add(target);
          holdHeader(target);
        } else {
          sizes.unobserve(target);
          nearby.delete(target);
        }
      }
    },
    { rootMargin: "50%" },
  );
  for (const frame of all(document, "main .scrolls")) {
    near.observe(frame);
    frame.addEventListener("scroll", () => hideScraps(frame), { passive: true });
  }
}
