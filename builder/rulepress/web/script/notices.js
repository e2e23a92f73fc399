// What the page has to tell: above the bar, until it is closed or outdated.

import { button, iconButton, make } from "./dom.js";
import { say } from "./words.js";

const BRIEF = 6000;
const notices = make("div", { role: "status" });
/** The last roll lies here too. */
export const dock = make("aside", { class: "app app-dock", "aria-label": say("messages") }, notices);

/**
 * @param {string} text
 * @param {{isBrief?: boolean, endsWithEdit?: boolean, action?: {label: string, run: () => void}}} [options]
 */
export function tell(text, { isBrief = false, endsWithEdit = false, action } = {}) {
  for (const earlier of [...notices.children]) {
    if (earlier.firstChild?.textContent === text || earlier.hasAttribute("data-brief")) earlier.remove();
  }
  const notice = make(
    "div",
    { class: "app-notice", "data-brief": isBrief, "data-until-edit": endsWithEdit },
    make("p", {}, text),
  );
  const close = () => notice.remove();
  if (action) {
    notice.append(
      button(
        { class: "app-button" },
        () => {
          close();
          action.run();
        },
        action.label,
      ),
    );
  }
  notice.append(iconButton("close", say("close"), close));
  notices.append(notice);
  if (isBrief) setTimeout(close, BRIEF);
}

export function noteEdit() {
  for (const notice of notices.querySelectorAll("[data-until-edit]")) notice.remove();
}
