// Walks a player through the game's own steps, to a new character or up a level.

import { fallenDice, rollsToAssign } from "./builder-rolls.js";
import { optionCard, stepBody, whyClosed } from "./builder-steps.js";
import { nameOf } from "./character-files.js";
import { game } from "./data.js";
import { all, button, fill, icon, iconButton, make } from "./dom.js";
import { dropDraft, keepDraft, resumedDraft } from "./drafts.js";
import { tell } from "./notices.js";
import { random } from "./random.js";
import { show, truth } from "./runtime.js";
import { blankCharacter, characterWith, valuesOf } from "./sheet-copy.js";
import { Builder } from "./steps.js";
import { find, keep } from "./store.js";
import { go } from "./views.js";
import { say } from "./words.js";

/**
 * @typedef {import("./data.js").RuleSet} RuleSet
 * @typedef {import("./runtime.js").Known} Known
 * @typedef {import("./step-data.js").Step} Step
 * @typedef {import("./step-data.js").Choosing} Choosing
 */

const dice = () => random;

class Walk {
  element = make("div", { class: "app-stack app-builder" });
  /** What was chosen at each step that the player has answered. @type {{step: Step, chosen?: Choosing}[]} */
  answers = [];

  /**
   * @param {RuleSet} rules @param {Builder} builder
   * @param {{title: string, before?: Known, leave: () => void, done: (values: Known) => void}} about
   */
  constructor(rules, builder, about) {
    this.rules = rules;
    this.builder = builder;
    this.about = about;
    this.display();
  }

  /** The player is not asked about what the sheet hides. */
  step() {
    while (this.rules.hidden.includes(this.builder.step()?.id ?? "")) this.builder.chance();
    return this.builder.step();
  }

  /** @param {Step} step @param {Choosing} chosen */
  choose(step, chosen, times = 1) {
    for (let made = 0; made < times && this.builder.step()?.id === step.id; made++) {
      const closed = this.builder.choose(chosen);
      if (closed && !made) tell(whyClosed(closed), { isBrief: true });
      if (closed && !made) return;
      if (!closed) this.answers.push({ step, chosen });
    }
    this.display(step, fallenDice(this.builder, step, false));
  }

  /** @param {Step} step */
  leaveToChance(step) {
    this.builder.chance();
    this.answers.push({ step });
    this.display(undefined, fallenDice(this.builder, step, true));
  }

  /** The conditions of `require` that are broken already. Looking at any other would roll what it reads. */
  brokenSoFar() {
    const { character } = this.builder.state;
    const isSettled = (/** @type {number} */ place) => this.rules.required[place].every((id) => id in character.known);
    const conditions = this.about.before ? [] : this.builder.steps.conditions.filter((_, place) => isSettled(place));
    const broken = conditions.filter(([formula]) => !truth(character.evaluate(formula, "#looking") ?? true));
    return broken.map(([, words]) => words);
  }

  /** @param {string[]} unmet */
  refusal(unmet) {
    const again = () => {
      this.builder = new Builder(this.builder.program, this.builder.steps, dice);
      this.answers = [];
      this.display();
    };
    const reasons = unmet.map((words) => make("p", { class: "app-why" }, say("closed_where", { words })));
    const actions = make("div", { class: "app-actions" }, button({ class: "app-button" }, again, say("start_again")));
    return make("div", { class: "app-card app-unmet" }, ...reasons, actions);
  }

  undo() {
    do {
      if (!this.builder.undo()) return this.about.leave();
    } while (this.rules.hidden.includes(this.builder.step()?.id ?? ""));
    this.answers.pop();
    this.display();
  }

  /** The answers so far to a step that takes many. @param {Step} step */
  answersTo(step) {
    const isOther = (/** @type {{step: Step, chosen?: Choosing}} */ one) =>
      one.step.id !== step.id || one.step.level?.value !== step.level?.value || one.chosen === undefined;
    return this.answers.slice(this.answers.findLastIndex(isOther) + 1);
  }

  /** Takes back the last point that went to this score, and keeps the others. @param {Step} step @param {string} id */
  lower(step, id) {
    const own = this.answersTo(step);
    const undone = this.answers.splice(
      this.answers.length - own.length + own.findLastIndex((one) => one.chosen === id),
    );
    undone.forEach(() => this.builder.undo());
    for (const answer of undone.slice(1)) if (!this.builder.choose(answer.chosen ?? "")) this.answers.push(answer);
    this.display(step);
  }

  /** What is settled, or for an advance what has changed. */
  summary() {
    const values = this.builder.values();
    const lines = this.rules.summary.flatMap(([id, label]) => {
      const [now, before] = [values[id], this.about.before?.[id]].map((value) => show(value ?? null));
      const isIdle = this.about.before ? now === before : now === "0" || values[id] === false;
      if (!now || isIdle) return [];
      return [make("dt", {}, label), make("dd", {}, before && !Array.isArray(values[id]) ? `${before} → ${now}` : now)];
    });
    return (
      lines.length > 0 &&
      make(
        "div",
        { class: "app-card" },
        make("h3", { class: "app-heading" }, say("so_far")),
        make("dl", { class: "app-summary" }, ...lines),
      )
    );
  }

  /** @param {Step} step */
  asking(step) {
    const skip = () => {
      this.builder.skip();
      this.answers.push({ step });
      this.display();
    };
    // Points may be left unspent, but an entry that is due must be taken.
    const mayEnd =
      step.kind === "points" ||
      (step.kind === "choice" && (step.points !== null || step.options.every((one) => one.closed)));
    let goOn = mayEnd ? skip : undefined;
    const choice = step.kind === "choice" ? this.builder.steps.choices[step.id] : undefined;
    const body = stepBody(step, {
      onNext: (run) => (goOn = run),
      rolls: rollsToAssign(this.builder, step),
      rules: this.rules,
      choose: (chosen, times) => this.choose(step, chosen, times),
      wasRaised: (id) => this.answersTo(step).some((one) => one.chosen === id),
      lower: (id) => this.lower(step, id),
    });
    const isRoll = step.kind === "roll" || choice?.isRolled || choice?.die !== undefined;
    const label =
      step.kind === "roll" && step.words && step.words.length < 24
        ? say("roll_die", { die: step.words })
        : say(isRoll ? "roll" : "by_chance");
    const chance = button(
      { class: `app-button ${isRoll && !goOn ? "app-main" : ""}`, "data-key": "chance" },
      () => this.leaveToChance(step),
      icon("dice"),
      label,
    );
    const next = goOn && button({ class: "app-button app-main", "data-key": "next" }, goOn, say("next"));
    const rest = button(
      { class: "app-button app-plain" },
      () => {
        this.builder.finish();
        this.answers = this.builder.answers.map(() => ({ step }));
        this.display();
      },
      say("rest_by_chance"),
    );
    const description = this.rules.descriptions[step.id];
    const broken = this.brokenSoFar();
    return [
      broken.length > 0 && this.refusal(broken),
      step.level && make("p", { class: "app-heading" }, `${step.level.label} ${step.level.value}`),
      make("h3", { class: "app-title", tabindex: -1 }, step.label || say("scores")),
      description && make("p", {}, description),
      ...(choice?.isRolled ? [] : body),
      make("div", { class: "app-next" }, make("div", { class: "app-actions" }, chance, next), rest),
    ];
  }

  finished() {
    const values = this.builder.values();
    const unmet = this.builder.unmet();
    const name = make("input", { class: "app-field", value: show(values.name ?? null), autocomplete: "off" });
    const form = make(
      "form",
      { class: "app-stack" },
      !this.about.before && make("label", {}, make("b", {}, say("name")), name),
    );
    form.append(
      make("div", { class: "app-actions" }, make("button", { class: "app-button app-main" }, say("open_sheet"))),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.about.done({ ...values, name: name.value.trim() || null });
    });
    const title = make("h3", { class: "app-title", tabindex: -1 }, say(unmet.length ? "not_allowed" : "finished"));
    return [title, unmet.length ? this.refusal(unmet) : form];
  }

  /** @param {Step} [answered] If the same step goes on, the page keeps its place. @param {import("./dom.js").Child} [fallen] */
  display(answered, fallen) {
    const step = this.step();
    const key = document.activeElement?.getAttribute("data-key");
    const close = iconButton("close", say("close"), () => {
      if (!this.about.before) dropDraft();
      go("characters");
    });
    if (!this.about.before) keepDraft(this.rules.id, this.builder);
    const bar = make(
      "div",
      { class: "app-toolbar" },
      iconButton("back", say("back"), () => this.undo()),
      make("h2", { class: "app-title" }, this.about.title),
      close,
    );
    fill(this.element, bar, fallen, ...(step ? this.asking(step) : this.finished()), this.summary());
    const goesOn = step && step.id === answered?.id;
    const same =
      (goesOn || key === "chance") && all(this.element, "[data-key]:enabled").find((one) => one.dataset.key === key);
    (same || all(this.element, "h3")[0]).focus({ preventScroll: true });
    if (!goesOn) this.element.parentElement?.scrollTo(0, 0);
  }
}

/** @param {import("./data.js").Character} character @param {boolean} [replaces] */
function openNew(character, replaces) {
  go(`characters/sheet/${keep(character).id}`, replaces);
}

export function randomCharacter() {
  const made = game.rules.filter((rules) => rules.steps);
  const people = made.some((rules) => !rules.kind) ? made.filter((rules) => !rules.kind) : made;
  const rules = people[Math.floor(random() * people.length)];
  if (rules.steps) openNew(characterWith(rules, Builder.random(rules.program, rules.steps, dice)));
}

export function buildCharacter() {
  const page = make("div", {});
  /** @param {RuleSet} rules */
  const start = ({ program, steps }) => steps && new Builder(program, steps, dice);

  function leave() {
    dropDraft();
    if (game.rules.length > 1) offerRules();
    else go("characters");
  }

  /** @param {RuleSet} rules */
  function begin(rules, builder = start(rules)) {
    if (!builder) return openNew(blankCharacter(rules), true);
    /** @param {Known} values */
    const done = (values) => {
      openNew(characterWith(rules, values), true);
      dropDraft();
    };
    const title = game.rules.length > 1 ? rules.title : say("build_character");
    fill(page, new Walk(rules, builder, { title, leave, done }).element);
    page.parentElement?.scrollTo(0, 0);
    all(page, "h3")[0].focus({ preventScroll: true });
  }

  function offerRules() {
    const bar = make(
      "div",
      { class: "app-toolbar" },
      iconButton("back", say("back"), () => go("characters")),
      make("h2", { class: "app-title" }, say("build_character")),
    );
    const cards = game.rules.map((rules) =>
      optionCard({ name: rules.title, text: rules.description }, () => begin(rules)),
    );
    fill(
      page,
      make(
        "div",
        { class: "app-stack" },
        bar,
        make("h3", { class: "app-title" }, say("what_to_make")),
        make("div", { class: "app-options" }, ...cards),
      ),
    );
  }

  const draft = resumedDraft(start);
  if (draft) begin(draft.rules, draft.builder);
  else if (game.rules.length > 1) offerRules();
  else begin(game.rules[0]);
  return page;
}

/** The character stays as it was until the last step. @param {import("./store.js").Kept} one @param {RuleSet} rules @param {string} counter */
export function advanceCharacter(one, rules, counter) {
  const { id, character } = one;
  if (!character || !rules.steps?.counters.length) return null;
  const before = valuesOf(rules, character);
  const toSheet = () => go(`characters/sheet/${id}`, true);
  /** @param {Known} values */
  const done = (values) => {
    const advanced = keep(characterWith(rules, { ...before, ...values }, character), id);
    // Once it has been changed, in any tab, the earlier self comes back as a character of its own.
    const run = () => go(`characters/sheet/${keep(character, find(id) === advanced ? id : undefined).id}/undone`, true);
    tell(say("advanced", { name: nameOf(character) }), { endsWithEdit: true, action: { label: say("undo"), run } });
    toSheet();
  };
  const builder = Builder.advancing(rules.program, rules.steps, dice, before, counter);
  return new Walk(rules, builder, { title: nameOf(character), before, leave: toSheet, done }).element;
}
