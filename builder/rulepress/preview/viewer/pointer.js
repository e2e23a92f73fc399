// Pointing at a page, by mouse or by keys: a click shows the source, and on artwork a drag measures a rectangle.
// A spot is a page, with shares of its width and height.

import { askOrNull, clamp, cover, make, tell } from "./common.js";
import { editorLink } from "./editors.js";
import { current, desk, indexOf, scroller } from "./pages.js";

const SHORTEST_DRAG_MM = 1;
const STEP_MM = 1;
const LONG_STEP_MM = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pointer = make("div", { id: "pointer", tabIndex: -1, role: "application", ariaLabel: "Pointer" });
const rectangle = make("div", { id: "rectangle" });
let spot = null;
let corner = null;

const isArtwork = () => desk.classList.contains("artwork");
const sizeOf = (page) => [Number(page.firstChild.dataset.width), Number(page.firstChild.dataset.height)];

function spotAt(page, { clientX, clientY }) {
  const { x, y, width, height } = page.getBoundingClientRect();
  return { page, left: clamp((clientX - x) / width, 0, 1), top: clamp((clientY - y) / height, 0, 1) };
}

function point(next) {
  spot = next;
  if (pointer.parentNode !== spot.page) spot.page.append(pointer);
  cover(pointer, [spot.left, spot.top]);
}

async function showSource() {
  const { page, left, top } = spot;
  const answer = await askOrNull("source", { left, top, version: page.firstChild.dataset.version });
  if (answer?.source) tell(answer.isGuess ? "This is probably from " : "This is from ", editorLink(answer.source));
  else tell("No line of your files was found for this spot.");
}

/** Returns whether the two spots are far enough apart to mean a rectangle. */
function measure(from, to) {
  const [left, top] = [Math.min(from.left, to.left), Math.min(from.top, to.top)];
  const patch = [left, top, Math.abs(to.left - from.left), Math.abs(to.top - from.top)];
  const sides = patch.map((share, index) => Math.round(10 * share * sizeOf(from.page)[index % 2]) / 10);
  if (Math.max(sides[2], sides[3]) < SHORTEST_DRAG_MM) return false;
  const number = indexOf(from.page) + 1;
  const text = number > 1 ? `{at: [${sides.join(", ")}], page: ${number}}` : `[${sides.join(", ")}]`;
  const copy = make("button", {}, "Copy");
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  from.page.append(cover(rectangle, patch));
  tell("For sheet.place: ", make("code", {}, text), " ", copy);
  return true;
}

export function pointByKeys() {
  const page = current();
  if (!page) return;
  const frame = scroller.getBoundingClientRect();
  const middle = { clientX: frame.left + frame.width / 2, clientY: frame.top + frame.height / 3 };
  corner = null;
  point(spotAt(page, middle));
  pointer.focus();
  tell(`Arrows move the pointer, and Enter shows its source.${isArtwork() ? " Shift+arrows measure." : ""}`);
}

desk.addEventListener("pointerdown", (event) => {
  const page = event.target.closest(".page");
  corner = page && event.button === 0 && !event.target.closest("a") ? spotAt(page, event) : null;
  if (corner && isArtwork()) page.setPointerCapture(event.pointerId);
});
desk.addEventListener("pointermove", (event) => {
  if (corner && event.buttons && isArtwork()) measure(corner, spotAt(corner.page, event));
});
desk.addEventListener("pointerup", (event) => {
  if (!corner) return;
  const [from, to] = [corner, spotAt(corner.page, event)];
  corner = null;
  if (isArtwork() && measure(from, to)) return pointer.remove();
  rectangle.remove();
  point(to);
  showSource();
});

pointer.addEventListener("keydown", async (event) => {
  if (event.key === "Enter") {
    event.preventDefault();
    if (!corner) await showSource();
    document.querySelector("#told a, #told button")?.focus();
  } else if (event.key in ARROWS) {
    event.preventDefault();
    corner = event.shiftKey && isArtwork() ? (corner ?? spot) : null;
    const step = isArtwork() && !event.repeat ? STEP_MM : LONG_STEP_MM;
    const [across, down] = ARROWS[event.key].map((sign, side) => (sign * step) / sizeOf(spot.page)[side]);
    point({ page: spot.page, left: clamp(spot.left + across, 0, 1), top: clamp(spot.top + down, 0, 1) });
    pointer.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (corner) measure(corner, spot);
  }
});
addEventListener("keydown", (event) => event.key === "Escape" && pointer.remove());
