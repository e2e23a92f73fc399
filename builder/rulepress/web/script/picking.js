// Takes entries from a choice. It mirrors formula/choices.py.
import { amountOf, itemsOf, shuffled } from "./character.js";
import { compare, fraction, fractionText, show, smallWhole, subtract, truth } from "./runtime.js";

/** @import { Character } from "./character.js" */
/** @import { Fraction, Value } from "./runtime.js" */
/** @import { Answer, Asking, Choice, Choosing, Closed, Formula, Option, Taking } from "./step-data.js" */
/** @typedef {{place: number, option: Option | null, name: Value, cost: Fraction}} Taken */
/** @typedef {Taken & {option: Option, weight: number, preference: Fraction}} Lot */

const ROLLS_FOR_AN_OPEN_ENTRY = 300;

/** @param {Fraction} amount */
function asFloat(amount) {
  const [top, bottom = "1"] = fractionText(amount).split("/");
  return Number(top) / Number(bottom);
}

/** The first part of a condition that fails. @param {Character} character @param {Formula} where @returns {Closed} */
export function unmet(character, where, parameters = {}) {
  const part = character.steps.reasons[where]?.find(([formula]) => !truth(character.evaluate(formula, "#looking", parameters)));
  return { kind: "where", words: part?.[1] ?? "" };
}

export class Picking {
  /**
   * @param {Character} character @param {Choice} choice @param {string} owner whose dice it rolls
   * @param {Value[]} had @param {Fraction | null} points
   */
  constructor(character, choice, owner, had, points) {
    this.character = character;
    this.choice = choice;
    this.owner = owner;
    this.had = had;
    this.points = points;
    /** @type {Map<string, Option>} */
    this.byWord = new Map([...choice.options].reverse().flatMap((option) => option.words.map((word) => [word, option])));
    /** @type {Map<Formula, Value>} */
    this.results = new Map();
    /** @type {Lot[] | null} */
    this.found = null;
  }

  /** @param {Formula | undefined} formula @param {Option | null} option @param {Value} usual */
  result(formula, option, usual = null) {
    if (formula === undefined) return usual;
    if (option?.item !== undefined) return this.character.evaluate(formula, this.owner, { entry__name: option.item });
    if (!this.results.has(formula)) this.results.set(formula, this.character.evaluate(formula, this.owner));
    return this.results.get(formula) ?? null;
  }

  /** A spreadsheet's cell can only list them with commas. @param {Value} value */
  namesIn(value) {
    const texts = itemsOf(value).map(show);
    const names = texts.flatMap((text) => (this.byWord.has(text.toLowerCase()) ? text : text.split(",")));
    return names.map((name) => name.trim()).filter(Boolean);
  }

  /** @param {Formula} formula @param {Option} option */
  isNamedBy(formula, option) {
    return this.namesIn(this.result(formula, null)).some((name) => option.words.includes(name.toLowerCase()));
  }

  /** @returns {Option[]} */
  options() {
    if (!this.choice.isUnlisted) return this.choice.options;
    const names = new Map(this.namesIn(this.result(this.choice.among, null)).map((name) => [name.toLowerCase(), name]));
    return [...names].map(([word, item]) => ({ ...this.choice.options[0], words: [word], item }));
  }

  /** How often an entry is had, by its name or its label. @param {Value} name */
  times(name) {
    const word = show(name).toLowerCase(), words = this.byWord.get(word)?.words ?? [word];
    return this.had.filter((other) => words.includes(show(other).toLowerCase())).length;
  }

  /** @param {Option} option @param {Value} name */
  isUsedUp(option, name) {
    const taken = this.times(name), most = taken ? this.result(option.times, option) : null;
    return taken > 0 && compare(fraction(taken), truth(most) ? amountOf(most) : fraction(1)) >= 0;
  }

  /** @param {Option} option @returns {Closed | null} */
  brokenRule(option) {
    const { among, amongWords = "", without } = this.choice;
    if (among !== undefined && !this.isNamedBy(among, option)) return { kind: "among", words: amongWords };
    if (!truth(this.result(option.where, option, true))) return { kind: "where", words: "" };
    if (without !== undefined && this.isNamedBy(without, option)) return { kind: "had", words: "" };
    if (option.words.length && this.isUsedUp(option, option.words[0])) return { kind: "had", words: "" };
    const lacking = this.namesIn(this.result(option.needs, option)).filter((name) => !this.times(name));
    return lacking.length ? { kind: "needs", words: lacking.join(", ") } : null;
  }

  /** Nothing is paid for an entry that is picked, and not bought. @param {Option} option */
  price(option) {
    const cost = this.points ? this.result(option.cost, option, fraction(0)) : fraction(0);
    return cost === null ? null : amountOf(cost);
  }

  /** @param {Option} option @param {Fraction} price @returns {Closed | null} */
  beyondMeans(option, price) {
    if (!this.points) return null;
    if (compare(price, this.points) > 0) return { kind: "cost", words: show(price) };
    const used = this.had.reduce((sum, name) => Number(sum) + (this.byWord.get(show(name).toLowerCase())?.size ?? 1), 0);
    return Number(used) + (option.size ?? 1) > (this.choice.slots ?? Infinity) ? { kind: "room", words: "" } : null;
  }

  /** @param {Option} option @returns {Closed | null} */
  whyClosed(option) {
    const broken = this.brokenRule(option);
    if (broken?.kind === "where" && option.where !== undefined) {
      return unmet(this.character, option.where, { entry__name: option.item ?? null });
    }
    const price = broken ? null : this.price(option);
    return broken ?? (price ? this.beyondMeans(option, price) : { kind: "unsold", words: "" });
  }

  /** What chance may take now. */
  lots() {
    this.found ??= this.options().flatMap((option, place) => this.lot(option, place) ?? []);
    return this.found.filter((lot) => !this.beyondMeans(lot.option, lot.cost));
  }

  /** @param {Option} option @param {number} place @returns {Lot | null} */
  lot(option, place) {
    if (this.brokenRule(option)) return null;
    const weight = asFloat(amountOf(this.result(option.weight, option, true)));
    const cost = weight > 0 ? this.price(option) : null;
    const name = cost && this.result(option.name, option);
    if (cost === null || name === null) return null;
    return { place, option, name, cost, weight, preference: amountOf(this.result(option.preference, option)) };
  }

  /** One of the most preferred. */
  byChance() {
    const open = this.lots();
    const best = open.map((lot) => lot.preference).sort((a, b) => compare(b, a))[0];
    const lots = open.filter((lot) => compare(lot.preference, best) === 0);
    if (!lots.length) return null;
    for (let tries = this.choice.die === undefined ? 0 : ROLLS_FOR_AN_OPEN_ENTRY; tries > 0; tries--) {
      const name = show(this.character.evaluate(this.choice.die, this.owner));
      const rolled = lots.find((lot) => show(lot.name) === name);
      if (rolled) return rolled;
    }
    if (this.choice.die !== undefined) return null;
    let point = this.character.random(this.owner)() * lots.reduce((sum, lot) => sum + lot.weight, 0);
    return lots.find((lot) => (point -= lot.weight) < 0) ?? lots[lots.length - 1];
  }

  /** Options with one condition lie together in the pack. @param {number} count */
  fromShuffle(count) {
    /** @type {Map<Formula | undefined, Value[]>} */
    const alike = new Map();
    for (const option of this.choice.options.filter((one) => !this.brokenRule(one))) {
      alike.set(option.where, [...(alike.get(option.where) ?? []), ...itemsOf(this.result(option.name, option))]);
    }
    const pack = [...new Map([...alike.values()].flat().map((name) => [show(name), name])).values()];
    const places = shuffled(this.character.random(this.owner), pack.length).slice(0, count);
    return places.sort((a, b) => a - b).map((place) => pack[place]);
  }

  /** A name that the list lacks is a write-in. @param {Choosing} chosen @returns {Taken} */
  named(chosen) {
    const options = this.options(), place = options.findIndex((one) => one.words.includes(String(chosen).trim().toLowerCase()));
    if (place < 0) return { place: options.length, option: null, name: String(chosen).trim(), cost: fraction(0) };
    const option = options[place];
    return { place, option, name: this.result(option.name, option), cost: this.price(option) ?? fraction(0) };
  }

  /** @param {Taken} taken */
  take({ name, cost }) {
    this.had.push(name);
    if (this.points) this.points = subtract(this.points, cost);
    this.found &&= this.found.filter((lot) => show(lot.name) !== show(name) || !this.isUsedUp(lot.option, name));
  }

  /** The character has changed. */
  lookAgain() {
    this.results.clear();
    this.found = null;
  }

  /** @param {number} left @returns {Asking} */
  asking(left) {
    const { id, among, amongWords = "" } = this.choice;
    /** @param {Option} option */
    const offered = (option) => {
      const price = this.points && this.price(option);
      return { name: show(this.result(option.name, option)), cost: price && show(price), closed: this.whyClosed(option) };
    };
    return {
      id,
      label: this.character.label(id),
      question: () => {
        const options = this.options().filter((option) => option.words.length).map(offered);
        return { kind: "choice", left, points: this.points && show(this.points), taken: this.had.map(show), options };
      },
      refusal: (chosen) => {
        const { option, name } = this.named(chosen), word = show(name).toLowerCase();
        if (option) return this.whyClosed(option);
        if (!word || this.choice.shutOut?.includes(word)) return { kind: "where", words: "" };
        if (among !== undefined && !this.isNamedBy(among, { name: 0, words: [word] })) return { kind: "among", words: amongWords };
        return null;
      },
    };
  }
}

/**
 * Asks for one entry after another, until the rest are left to chance.
 * @param {Picking} picking @param {number} count @param {(taken: Taken) => void} then is told of each
 * @param {() => boolean} allAtOnce may make the whole choice by chance, and says whether it has
 * @returns {Taking}
 */
export function* pick(picking, count, then, allAtOnce = () => false) {
  let isLeftToChance = false;
  for (let left = count; left > 0; left--) {
    /** @type {Answer} */
    const answer = isLeftToChance ? "chance" : yield picking.asking(left);
    if (answer === "skip" || (answer === "chance" && left === count && allAtOnce())) return;
    isLeftToChance = answer === "chance";
    const taken = answer === "chance" ? picking.byChance() : picking.named(answer.chosen);
    if (!taken) return;
    picking.take(taken);
    then(taken);
    if (picking.choice.looksBack) picking.lookAgain();
  }
}

/** A new character's entries, in the list's order. @param {Character} character @param {Choice} choice @returns {Taking} */
export function* makeChoice(character, choice) {
  const { id } = choice, given = itemsOf(character.evaluate(choice.given));
  /** @param {Value[]} names */
  const keep = (names) => character.set(id, choice.several ? [...given, ...names] : [...given, ...names][0] ?? null);
  keep([]);
  const count = character.evaluate(choice.count, id), points = character.evaluate(choice.points, id);
  if (count === null || (points === null && choice.points !== undefined)) return;
  const picking = new Picking(character, choice, id, [...given], points === null ? null : amountOf(points));
  const most = Math.min(smallWhole(count), character.steps.limits.purchases);
  /** @type {Taken[]} */
  const taken = [];
  const then = (/** @type {Taken} */ one) => {
    taken.push(one);
    keep([...taken].sort((a, b) => a.place - b.place).map(({ name }) => name));
  };
  yield* pick(picking, most, then, () => {
    if (choice.method === "roll") character.set(id, character.evaluate(character.steps.values[id].rule, id));
    if (choice.method === "even") keep(picking.fromShuffle(most));
    return choice.method !== "weighted";
  });
}
