// Walks through the steps that make a character or take it up a level. At each, the player chooses or leaves it to chance.
import { Character, byChance, itemsOf, rolling } from "./character.js";
import { Dealer } from "./dealing.js";
import { Growth, mayRise } from "./growth.js";
import { makeChoice } from "./picking.js";
import { smallWhole, truth } from "./runtime.js";

/** @import { Known, Program } from "./runtime.js" */
/** @import { Answer, Asking, Choosing, Counter, Dice, Step, Steps, Taking } from "./step-data.js" */

const TRIES_TO_FINISH = 200;

/** @param {Program} program @param {Steps} steps @param {Dice} dice */
function newCharacter(program, steps, dice) {
  const made = new Character(program, steps, dice, (character, id) => {
    const { deal } = steps.values[id];
    byChance(deal === undefined ? makeChoice(character, steps.choices[id]) : new Dealer(character, deal, steps.deals[deal]).run());
  });
  for (const id of steps.afterPaths) {
    const { given, several } = steps.choices[id], names = itemsOf(made.evaluate(given));
    made.set(id, several ? names : names[0] ?? null);
  }
  return made;
}

/** @param {Character} character @param {Counter} path @returns {Taking} */
function* live(character, path) {
  for (let level = path.start + 1; level <= path.start + character.steps.limits.advances; level++) {
    character.rollConstantsAnew();
    if (!mayRise(character, path) || !truth(character.evaluate(path.condition, `${path.id} ${level}`))) return;
    yield* new Growth(character).rise(path);
  }
}

/** @param {Character} character @returns {Taking} */
function* livePaths(character) {
  const { beforePaths, afterPaths, counters } = character.steps;
  for (const id of beforePaths) character.value(id);
  for (const path of counters.filter((one) => one.isPath)) yield* live(character, path);
  for (const id of afterPaths) yield* new Growth(character).make(id);
}

/** @param {Character} character @returns {Taking} */
function* create(character) {
  const { steps } = character;
  for (const { kind, id, words = "" } of steps.order) {
    if (kind === "deal") yield* new Dealer(character, id, steps.deals[id]).run();
    else if (kind === "swaps" && steps.playersSwaps) yield* new Dealer(character, id, steps.playersSwaps).run();
    else if (kind === "paths") yield* livePaths(character);
    else if (kind === "choice") yield* makeChoice(character, steps.choices[id]);
    else {
      yield rolling(id, character.label(id), words);
      character.value(id);
    }
  }
}

/** @param {Character} character @param {Counter} counter @returns {Taking} */
function* advance(character, counter) {
  for (const [id, value] of Object.entries(character.steps.values)) {
    // A finished character's bases are past, and only its totals are kept.
    if (value.base || (!value.follows && !character.totals.has(id))) character.value(id);
  }
  if (mayRise(character, counter)) yield* new Growth(character).rise(counter);
}

/** The conditions of `require` that fail, in words. @param {Character} character */
function unmet(character, firstOnly = false) {
  /** @type {string[]} */
  const found = [];
  for (const [formula, words] of character.steps.conditions) {
    if (firstOnly && found.length) break;
    const result = character.evaluate(formula);
    if (result !== null && !truth(result)) found.push(words);
  }
  return found;
}

/** @param {Character} character @returns {Known} */
function valuesOf(character) {
  return Object.fromEntries(character.steps.wanted.map((id) => [id, character.value(id)]));
}

export class Builder {
  /**
   * For a new character, unless it is given one to advance.
   * @param {Program} program @param {Steps} steps @param {Dice} dice gives the random numbers of each roll, by a key
   * @param {{values: Known, counter: Counter}} [advancing]
   */
  constructor(program, steps, dice, advancing) {
    this.program = program;
    this.steps = steps;
    this.dice = dice;
    this.advancing = advancing;
    /** @type {Answer[]} */
    this.answers = [];
    /** The numbers that have fallen, so that undoing an answer changes no earlier roll. @type {Map<string, number[]>} */
    this.fallen = new Map();
    /** @type {Map<string, () => number>} */
    this.sources = new Map();
    this.state = this.replayed();
  }

  /** Takes a character up by one. @param {Program} program @param {Steps} steps @param {Dice} dice @param {Known} values @param {string} [id] of the counter */
  static advancing(program, steps, dice, values, id) {
    const counter = steps.counters.find((one) => (id ? one.id === id : !one.isPath)) ?? steps.counters[0];
    return new Builder(program, steps, dice, { values, counter });
  }

  /** Whether a character is short of a counter's `max`. @param {Program} program @param {Steps} steps @param {Known} values @param {Counter} counter */
  static mayAdvance(program, steps, values, counter) {
    const character = newCharacter(program, steps, () => Math.random);
    character.resume(values);
    return mayRise(character, counter);
  }

  /**
   * A whole character, as `rulepress roll` makes one from the same dice.
   * @param {Program} program @param {Steps} steps @param {Dice} dice @param {Record<string, number>} levels by counter
   */
  static random(program, steps, dice, levels = {}) {
    let character, attempt = 0;
    do {
      character = newCharacter(program, steps, dice);
      character.attempt = attempt++;
      byChance(livePaths(character));
    } while (unmet(character, true).length && attempt < steps.limits.attempts);
    character.attempt = 0;
    character.streams.clear();
    for (const counter of steps.counters) {
      const rises = Math.min((levels[counter.id] ?? 0) - smallWhole(character.value(counter.id)), steps.limits.advances);
      for (let rise = 0; rise < rises; rise++) byChance(advance(character, counter));
    }
    return valuesOf(character);
  }

  /** @type {Dice} */
  remembered = (key) => {
    const numbers = this.fallen.get(key) ?? [], source = this.sources.get(key) ?? this.dice(key);
    this.fallen.set(key, numbers);
    this.sources.set(key, source);
    let used = 0;
    return () => (numbers[used++] ??= source());
  };

  /** Starts again, and gives the same answers. */
  replayed() {
    const character = newCharacter(this.program, this.steps, this.remembered);
    if (this.advancing) character.resume(this.advancing.values);
    const taking = this.advancing ? advance(character, this.advancing.counter) : create(character);
    let next = taking.next();
    for (const answer of this.answers) next = taking.next(answer);
    return { character, taking, asking: /** @type {Asking | null} */ (next.done ? null : next.value) };
  }

  /** What waits for an answer, or null when the character is done. @returns {Step | null} */
  step() {
    const { asking, character } = this.state;
    return asking && { id: asking.id, label: asking.label, level: character.level, ...asking.question() };
  }

  /** Gives the rolls that followed. @param {Answer} answer */
  answer(answer) {
    const { asking, character, taking } = this.state;
    if (!asking) return [];
    character.rolls = [];
    this.answers.push(answer);
    const next = taking.next(answer);
    this.state.asking = next.done ? null : next.value;
    return character.rolls;
  }

  /** Gives null, or why that cannot be chosen. @param {Choosing} chosen */
  choose(chosen) {
    const closed = this.state.asking?.refusal(chosen) ?? null;
    if (!closed) this.answer({ chosen });
    return closed;
  }

  /** Leaves the rest of this step to chance, and gives the rolls. */
  chance() {
    return this.answer("chance");
  }

  /** Takes no more entries, or spends no more points. Any other step is left to chance. */
  skip() {
    this.answer("skip");
  }

  /** Leaves all further steps to chance, and rolls those again while a condition of `require` fails. */
  finish() {
    const answered = this.answers.length, fallen = new Map([...this.fallen].map(([key, numbers]) => [key, [...numbers]]));
    for (let tries = 1; ; tries++) {
      while (this.state.asking) this.answer("chance");
      if (!this.unmet().length || tries === TRIES_TO_FINISH || answered === this.answers.length) return;
      this.answers.length = answered;
      this.fallen = new Map([...fallen].map(([key, numbers]) => [key, [...numbers]]));
      this.state = this.replayed();
    }
  }

  /** Takes the last answer back. Gives whether there was one. */
  undo() {
    const answer = this.answers.pop();
    this.state = this.replayed();
    return answer !== undefined;
  }

  /** Once a new character is done: the conditions of `require` that it fails, in words. */
  unmet() {
    return this.state.asking || this.advancing ? [] : unmet(this.state.character);
  }

  /** Once it is done, all its values. Until then, those that are settled, as looking at others would roll them. */
  values() {
    const { asking, character } = this.state;
    if (!asking) return valuesOf(character);
    return Object.fromEntries(this.steps.wanted.filter((id) => id in character.known).map((id) => [id, character.known[id]]));
  }
}
