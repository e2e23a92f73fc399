// A slow phone lays out only the first screen before it shows the page. The other chapters follow while it is idle.

import { all, targetOf } from "./dom.js";

const PAUSE = 60;

export function layOutChapters() {
  const waiting = all(document, "main > .chapter");
  /** @param {number} count */
  const layOut = (count) => waiting.splice(0, count).forEach((chapter) => chapter.classList.add("laid-out"));
  function next() {
    // A long chapter would hold up the letters that are being typed.
    if (!document.activeElement?.matches("[type=search]")) layOut(1);
    if (waiting.length) setTimeout(() => requestAnimationFrame(next), PAUSE);
  }
  // A jump lands true only when all above its target has its real height.
  const layOutAll = () => layOut(waiting.length);
  addEventListener("click", (event) => targetOf(event, "a[href^='#']:not([href^='#/'])") && layOutAll(), true);
  const target = document.getElementById(location.hash.slice(1));
  if (target || scrollY) layOutAll();
  if (!scrollY) target?.scrollIntoView();
  setTimeout(next, 5 * PAUSE);
}
