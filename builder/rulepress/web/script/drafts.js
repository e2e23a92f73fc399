// A half-made character outlives a reload, which a phone may make unasked.

import { game } from "./data.js";

const KEY = `rulepress-draft:${game.id}:${game.edition}:${game.version}`;

/** @param {string} rules The id of the rule set. @param {import("./steps.js").Builder} builder */
export function keepDraft(rules, { answers, fallen }) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ rules, answers, fallen: [...fallen] }));
  } catch {
    // It is still on the page.
  }
}

export function dropDraft() {
  try {
    sessionStorage.removeItem(KEY);
  } catch {
    // None was kept.
  }
}

/**
 * The same answers and the same dice, given again. Null if there is no draft, or it no longer fits the game.
 * @param {(rules: import("./data.js").RuleSet) => import("./steps.js").Builder | null} start
 */
export function resumedDraft(start) {
  try {
    const draft = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    const rules = game.rules.find((one) => one.id === draft.rules);
    const builder = rules && start(rules);
    if (!rules || !builder) return null;
    builder.answers = draft.answers;
    builder.fallen = new Map(draft.fallen);
    builder.state = builder.replayed();
    return { rules, builder };
  } catch {
    return null;
  }
}
