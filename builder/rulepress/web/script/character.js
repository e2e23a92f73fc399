// One character's values while it is made or advances. It mirrors rules/characters/roller.py.
import { add, coerce, compare, fraction, isNumber, number, roll, show, smallWhole, subtract } from "./runtime.js";

/** @import { Fraction, Known, Program, RollResult, Value } from "./runtime.js" */
/** @import { Asking, Dice, Formula, Steps, Taking } from "./step-data.js" */

const SMALLEST_DIE = 4, LARGEST_DIE = 12, SIDES_PER_SIZE = 2;

/** A blank is nothing. @param {Value} value */
export function amountOf(value) {
  return isNumber(value) ? number(value) : fraction(0);
}

/** @param {Value} value @returns {Value[]} */
export function itemsOf(value) {
  return (Array.isArray(value) ? value : [value]).filter((item) => item !== null && item !== "");
}

/** The items of a list, less one for each of `taken`. @param {Value} names @param {Value} taken */
export function withoutEach(names, taken) {
  const words = itemsOf(taken).map((name) => show(name).toLowerCase());
  return itemsOf(names).filter((name) => {
    const place = words.indexOf(show(name).toLowerCase());
    return place < 0 || !words.splice(place, 1);
  });
}

/** @param {() => number} random @param {number} size */
export function below(random, size) {
  return Math.floor(random() * size);
}

/** @param {() => number} random @param {number} size */
export function shuffled(random, size) {
  const lots = Array.from({ length: size }, random);
  return [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
}

/** Leaves every step to chance. @template Result @param {Taking<Result>} taking */
export function byChance(taking) {
  let next = taking.next();
  while (!next.done) next = taking.next("chance");
  return next.value;
}

/** A step with nothing to choose. @param {string} id @param {string} label @param {string} words @returns {Asking} */
export function rolling(id, label, words) {
  return { id, label, question: () => ({ kind: "roll", words }), refusal: () => null };
}

export class Character {
  /**
   * @param {Program} program @param {Steps} steps @param {Dice} dice
   * @param {(character: Character, id: string) => void} make settles a dealt or drawn value that is needed before its turn
   */
  constructor(program, steps, dice, make) {
    this.program = program;
    this.steps = steps;
    this.dice = dice;
    this.make = make;
    this.attempt = 0;
    /** @type {Known} */
    this.known = Object.create(null);
    /** Values that differ from their formulas. @type {Map<string, {base: Value, total: Value}>} */
    this.adjusted = new Map();
    /** @type {Map<string, () => number>} */
    this.streams = new Map();
    /** By the id of a base. */
    this.totals = new Map(Object.entries(steps.values).flatMap(([id, value]) => (value.base ? [[value.base, id]] : [])));
    /** The rolls since a builder last looked. @type {(RollResult & {owner: string})[]} */
    this.rolls = [];
    /** The advance that is under way. @type {{counter: string, label: string, value: number} | null} */
    this.level = null;
    this.rollConstantsAnew();
  }

  /** With `hit_die: 1d8`, each advance has a roll of its own. Each constant has its own dice. */
  rollConstantsAnew() {
    const constants = Object.create(null), rolled = Object.create(null);
    for (const [id, variable] of Object.entries(this.program.values)) {
      const get = () => {
        if (!(id in rolled)) this.note(roll(this.program, [["name", id]], { "#constants": rolled }, this.random(id)), id);
        return rolled[id] ?? null;
      };
      if (variable.constant) Object.defineProperty(constants, id, { get });
    }
    this.known["#constants"] = constants;
  }

  /** @param {string} owner */
  freshRandom(owner) {
    return this.dice(`${this.totals.get(owner) ?? owner}/${this.attempt}`);
  }

  /** @param {string} owner */
  random(owner) {
    return () => {
      const stream = this.streams.get(owner) ?? this.freshRandom(owner);
      this.streams.set(owner, stream);
      return stream();
    };
  }

  /** @param {RollResult} result @param {string} owner */
  note(result, owner) {
    if (result.dice.length) this.rolls.push({ ...result, owner });
    return result.value;
  }

  /** @param {Formula | null | undefined} formula @param {string} owner whose dice it rolls @param {Known} parameters */
  evaluate(formula, owner = "", parameters = {}) {
    if (formula === null || formula === undefined) return null;
    const code = this.steps.formulas[formula];
    return this.note(roll(this.program, code, this.known, this.random(owner), parameters, (id) => this.value(id)), owner);
  }

  /** @param {Formula | null | undefined} formula */
  limit(formula) {
    const value = this.evaluate(formula);
    return isNumber(value) ? smallWhole(value) : null;
  }

  /** @param {string} id @returns {Value} */
  value(id) {
    if (id in this.known) return this.known[id];
    const { deal, rule } = this.steps.values[id];
    if (this.adjusted.has(id)) this.known[id] = this.adjustedValue(id);
    else if (deal !== undefined || (rule === undefined && id in this.steps.choices)) this.make(this, id);
    else this.set(id, this.evaluate(rule, id));
    return this.known[id];
  }

  /** @param {string} id @param {Value} value */
  set(id, value) {
    this.known[id] = this.coerced(id, value);
  }

  /** @param {string} id @param {Value} value */
  coerced(id, value) {
    return coerce(this.program.values[id], value);
  }

  /** @param {string} id */
  label(id) {
    return this.steps.values[id].label ?? "";
  }

  /** @param {string} id */
  baseOf(id) {
    return this.steps.values[id].base ?? id;
  }

  /** A die goes from size to size. @param {string} id @param {number} score @param {number} steps */
  stepped(id, score, steps) {
    if (this.program.values[id].kind !== "die") return score + steps;
    if (score < SMALLEST_DIE || score > LARGEST_DIE || score % SIDES_PER_SIZE) return score;
    return Math.max(SMALLEST_DIE, Math.min(LARGEST_DIE, score + steps * SIDES_PER_SIZE));
  }

  /** All that follows from the value is worked out anew. @param {string} id @param {Value} value */
  change(id, value) {
    if (this.steps.values[id].follows) this.adjusted.set(id, { base: this.byFormula(id), total: value });
    else this.set(id, value);
    for (const other of Object.keys(this.known)) if (this.steps.values[other]?.follows) delete this.known[other];
  }

  /** Takes up a finished character, so that it can advance. @param {Known} values */
  resume(values) {
    const ids = Object.keys(values).filter((id) => Object.hasOwn(this.steps.values, id));
    for (const id of ids) this.set(id, values[id]);
    for (const counter of this.steps.counters) {
      if (!isNumber(values[counter.id] ?? null)) this.set(counter.id, fraction(counter.start));
    }
    const following = ids.filter((id) => this.steps.values[id].follows);
    for (const id of following) this.findBase(id);
    for (const id of following) {
      const base = this.byFormula(id), total = this.known[id];
      if (show(base) !== show(total) || Array.isArray(total)) this.adjusted.set(id, { base, total });
    }
  }

  /** A sheet has only the total of a base that was rolled. @param {string} id */
  findBase(id) {
    const { base, raisedBy } = this.steps.values[id], total = this.known[id];
    if (!base || this.steps.values[base].follows) return;
    this.known[base] = total;
    const added = this.evaluate(raisedBy, id);
    if (Array.isArray(total)) this.set(base, withoutEach(total, added));
    else if (!isNumber(total)) return;
    else if (this.program.values[id].kind !== "die") this.set(base, subtract(number(total), amountOf(added)));
    else this.set(base, fraction(this.stepped(id, smallWhole(total), -smallWhole(amountOf(added)))));
  }

  /** @param {string} id */
  byFormula(id) {
    return this.coerced(id, this.evaluate(this.steps.values[id].rule, id));
  }

  /** The total moves as far as its base has moved. What a player keeps count of in a field stays. @param {string} id */
  adjustedValue(id) {
    const { base = null, total = null } = this.adjusted.get(id) ?? {};
    const { isTally, low, high } = this.steps.values[id], now = this.byFormula(id);
    if (Array.isArray(total)) return [...withoutEach(total, withoutEach(base, now)), ...withoutEach(now, base)];
    if (isTally || ![base, total, now].every(isNumber)) return this.coerced(id, total);
    return this.coerced(id, this.within(add(number(total), subtract(number(now), number(base))), number(total), low, high));
  }

  /**
   * Up to a limit, but never back from beyond it.
   * @param {Fraction} to @param {Fraction} from @param {Formula | null | undefined} low @param {Formula | null | undefined} high
   */
  within(to, from, low, high) {
    for (const [formula, direction] of /** @type {const} */ ([[high, 1], [low, -1]])) {
      const limit = this.limit(formula);
      if (limit === null) continue;
      const end = compare(from, fraction(limit)) * direction > 0 ? from : fraction(limit);
      if (compare(to, end) * direction > 0) to = end;
    }
    return to;
  }
}
