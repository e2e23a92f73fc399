// Takes a character through one advance. It mirrors rules/characters/growth.py.
import { amountOf, below, itemsOf, rolling } from "./character.js";
import { Purchase, spend, wantedFirst } from "./dealing.js";
import { Picking, pick } from "./picking.js";
import { add, fraction, isNumber, show, smallWhole, subtract, truth } from "./runtime.js";

/** @import { Character } from "./character.js" */
/** @import { Fraction, Value } from "./runtime.js" */
/** @import { Choice, Counter, Gain, Raise, Reward, Taking } from "./step-data.js" */

const ATTRIBUTES = "attributes";

/** @param {Character} character @param {Counter} counter */
export function mayRise(character, counter) {
  return smallWhole(character.value(counter.id)) < (character.limit(character.steps.values[counter.id].high) ?? Infinity);
}

export class Growth {
  /** @param {Character} character */
  constructor(character) {
    this.character = character;
    this.steps = character.steps;
    /** Names the dice of the gain at hand. */
    this.dice = "";
  }

  /** @param {Counter} counter @returns {Taking} */
  *rise(counter) {
    const { character, steps } = this, level = smallWhole(character.value(counter.id)) + 1;
    const growing = steps.growing.filter((id) => !(counter.isPath && steps.afterPaths.includes(id)));
    const made = growing.filter((id) => (steps.deals[id]?.members[0] ?? id) in character.known);
    const allowances = made.map((id) => this.allowance(id));
    const following = steps.raises.filter((one) => one.follows && one.target in character.known);
    let raised = following.map((one) => character.evaluate(one.amount));
    character.change(counter.id, fraction(level));
    character.level = { counter: counter.id, label: counter.label, value: level };
    raised = this.follow(following, raised);
    for (const reward of counter.rewards.filter((one) => one.levels.some(([first, last]) => first <= level && level <= last))) {
      this.dice = `${counter.id} ${level} ${reward.label}`;
      character.rollConstantsAnew();
      yield* this.receive(yield* this.oneOf(reward));
    }
    this.follow(following, raised);
    for (const [place, id] of made.entries()) {
      this.dice = `${counter.id} ${level} ${id}`;
      const more = subtract(this.allowance(id), allowances[place]), choice = this.choice(id);
      if (more.sign > 0) yield* (choice ? this.pick(choice, smallWhole(more), null) : this.buyLevels(id, null));
    }
    character.level = null;
  }

  /** A new character's choice that has waited for the life paths. @param {string} id @returns {Taking} */
  *make(id) {
    const { character } = this, choice = this.choice(id) ?? this.steps.choices[id];
    this.dice = id;
    const count = smallWhole(amountOf(character.evaluate(choice.count, id)));
    yield* this.pick(choice, count, choice.points === undefined ? null : amountOf(character.evaluate(choice.points, id)));
  }

  /** @param {string} id @returns {Choice | null} */
  choice(id) {
    return Object.hasOwn(this.steps.laterChoices, id) ? this.steps.laterChoices[id] ?? this.steps.choices[id] : null;
  }

  /** @param {string} id */
  allowance(id) {
    return amountOf(this.character.evaluate(this.choice(id)?.count ?? this.steps.budgets[id].points));
  }

  /** @param {Raise[]} raises @param {Value[]} before */
  follow(raises, before) {
    const now = raises.map((one) => this.character.evaluate(one.amount));
    raises.forEach((one, place) => this.add(one.target, subtract(amountOf(now[place]), amountOf(before[place])), null));
    return now;
  }

  /** @param {number} count */
  anyOf(count) {
    return below(this.character.random(this.dice), count);
  }

  /** @param {Reward} reward @returns {Taking<Gain>} */
  *oneOf({ label, gains }) {
    if (gains.length === 1) return gains[0];
    const answer = yield {
      id: label,
      label,
      question: () => ({ kind: "either", gains: gains.map(({ label = "", kind, words = "" }) => ({ label, kind, words })) }),
      refusal: (chosen) => (typeof chosen === "number" && gains[chosen] ? null : { kind: "unfit", words: "" }),
    };
    if (typeof answer !== "string") return gains[Number(answer.chosen)];
    const roomy = gains.filter((gain) => this.hasRoom(gain)), open = roomy.length ? roomy : gains;
    return open[this.anyOf(open.length)];
  }

  /** @param {Gain} gain */
  hasRoom(gain) {
    const choice = this.choice(gain.target);
    if (gain.kind === "add") return true;
    if (choice) return this.picking(choice, null).lots().length > 0;
    const where = this.steps.deals[gain.target]?.where ?? {};
    const isOpen = (/** @type {string} */ id) => !(id in where) || truth(this.character.evaluate(where[id]));
    return this.purchases(gain.target, gain).some((one) => isOpen(one.id) && one.nextPrice());
  }

  /** @param {Gain} gain @returns {Taking} */
  *receive(gain) {
    const { character } = this, { target, kind } = gain, choice = this.choice(target);
    if (gain.rolls) yield rolling(target, gain.label ?? "", gain.words ?? "");
    const amount = character.evaluate(gain.amount, this.dice);
    if (choice && kind === "add") {
      const had = itemsOf(character.value(target)).map(show);
      for (const name of itemsOf(amount)) if (!had.includes(show(name))) this.take(choice, name);
    } else if (choice) {
      const isBought = kind === "points";
      yield* this.pick(choice, isBought ? this.steps.mostBought : smallWhole(amountOf(amount)), isBought ? amountOf(amount) : null);
    } else if (kind === "points" && target === ATTRIBUTES) {
      yield* this.buy(target, amountOf(amount), gain);
    } else if (kind === "points") {
      if (!gain.isInFormula) this.add(`${target}_left`, amount, null);
      yield* this.buyLevels(target, gain);
    } else if (!gain.isInFormula) {
      const keep = this.unspent([target]);
      this.add(target, amount, gain);
      keep();
    }
  }

  /** @param {string} id @param {Gain | null} gain */
  highest(id, gain) {
    const [, own, widest] = this.steps.values[id].later ?? [];
    return gain ? gain.highest ?? own : widest;
  }

  /** @param {string} id @param {Value} amount @param {Gain | null} gain */
  add(id, amount, gain) {
    if (!truth(amount)) return;
    const { character } = this, { kind } = character.program.values[id], value = character.value(id);
    const { later = [], isField } = this.steps.values[id];
    if (kind === "list") return character.change(id, [...itemsOf(value), ...itemsOf(amount)]);
    if (!isNumber(value) && !(value === null && isField)) return;
    const isDie = kind === "die" && value !== null;
    const total = isDie ? fraction(character.stepped(id, smallWhole(value), smallWhole(amount))) : add(amountOf(value), amountOf(amount));
    character.change(id, character.within(total, amountOf(value), later[0], this.highest(id, gain)));
  }

  /** A level that is given takes nothing from its budget. Gives a function that sees to that. @param {string[]} targets */
  unspent(targets) {
    const { character, steps } = this, deals = new Set(targets.map((id) => steps.values[id].deal ?? ""));
    const ids = [...deals].filter((id) => Object.hasOwn(steps.budgets, id)).sort().map((id) => `${id}_left`);
    const before = ids.map((id) => character.value(id));
    return () => ids.forEach((id, place) => show(character.value(id)) === show(before[place]) || character.change(id, before[place]));
  }

  /** @param {Choice} choice @param {Fraction | null} points */
  picking(choice, points) {
    return new Picking(this.character, choice, this.dice, itemsOf(this.character.value(choice.id)), points);
  }

  /** @param {Choice} choice @param {number} count @param {Fraction | null} points @returns {Taking} */
  *pick(choice, count, points) {
    const picking = this.picking(choice, points), most = Math.min(count, this.steps.limits.purchases);
    if (choice.several || !picking.had.length) yield* pick(picking, most, ({ name }) => this.take(choice, name));
  }

  /** The entry, and what it brings to the values that no formula keeps up to date. @param {Choice} choice @param {Value} name */
  take({ id, several }, name) {
    const { character } = this, raises = this.steps.raises.filter((one) => one.source === id);
    for (const one of raises) character.value(one.target);
    const keep = this.unspent(raises.map((one) => one.target)), had = itemsOf(character.value(id));
    character.set(id, name);
    const brought = raises.map((one) => character.evaluate(one.amount, this.dice));
    character.change(id, several ? [...had, name] : name);
    raises.forEach((one, place) => this.add(one.target, brought[place], null));
    keep();
  }

  /** @param {string} target a budget, or the attributes @param {Gain | null} gain */
  purchases(target, gain) {
    const { character } = this, deal = this.steps.deals[target];
    const members = (deal?.members ?? this.steps.attributes).filter((id) => isNumber(character.value(id)));
    const score = (/** @type {string} */ id) => smallWhole(character.value(id));
    return members.map((id) => new Purchase(character, id, score(id), character.limit(this.highest(id, gain)), deal?.costs[id]));
  }

  /** Points that could buy nothing before have been saved. @param {string} budget @param {Gain | null} gain */
  buyLevels(budget, gain) {
    return this.buy(budget, amountOf(this.character.value(`${budget}_left`)), gain);
  }

  /** @param {string} target @param {Fraction} points @param {Gain | null} gain @returns {Taking} */
  *buy(target, points, gain) {
    const { character, steps } = this, purchases = this.purchases(target, gain);
    const best = target === ATTRIBUTES ? wantedFirst(character, steps.bestFirst, steps.attributes) : [];
    const byChance = (/** @type {string[]} */ ids) => best.find((id) => ids.includes(id)) ?? ids[this.anyOf(ids.length)];
    const about = { id: target, label: steps.budgets[target]?.label ?? "" };
    yield* spend(about, points, purchases, steps.deals[target]?.where ?? {}, byChance);
    for (const { id, score } of purchases) if (score !== smallWhole(character.value(id))) character.change(id, fraction(score));
  }
}
