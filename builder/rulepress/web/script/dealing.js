// Settles values that belong together, and spends points. It mirrors dealer.py and buying.py in rules/characters/.
import { amountOf, below, itemsOf, shuffled } from "./character.js";
import { unmet } from "./picking.js";
import { add, compare, fraction, isNumber, show, smallWhole, subtract, truth } from "./runtime.js";

/** @import { Character } from "./character.js" */
/** @import { Fraction } from "./runtime.js" */
/** @import { Answer, Asking, Choosing, Closed, Deal, Formula, Taking } from "./step-data.js" */
/** @typedef {Map<string, number>} Scores */

/** A score that points may raise. With no `cost`, each step takes one point. */
export class Purchase {
  /** @param {Character} character @param {string} id @param {number} score @param {number | null} highest @param {Formula} [cost] */
  constructor(character, id, score, highest, cost) {
    this.character = character;
    this.id = id;
    this.score = score;
    this.highest = highest;
    this.cost = cost;
  }

  /** The whole price of a score. */
  price(score = this.score) {
    return amountOf(this.character.evaluate(this.cost, "", { score: fraction(score) }));
  }

  /** Null at the top. */
  nextPrice() {
    const above = this.character.stepped(this.id, this.score, 1);
    if (above === this.score || above > (this.highest ?? Infinity)) return null;
    return this.cost === undefined ? fraction(1) : subtract(this.price(above), this.price());
  }
}

/**
 * Raises one score at a time. Gives the points that are left, and whether the player has had a say.
 * @param {{id: string, label: string}} about @param {Fraction} points @param {Purchase[]} purchases
 * @param {Record<string, Formula>} where @param {(affordable: string[]) => string} byChance
 * @returns {Taking<{left: Fraction, isChosen: boolean}>}
 */
export function* spend(about, points, purchases, where, byChance) {
  const prices = new Map(purchases.map((one) => [one.id, one.nextPrice()]));
  const shut = new Set(purchases.filter((one) => one.id in where && !truth(one.character.evaluate(where[one.id]))));
  /** @param {Purchase | undefined} one @returns {Closed | null} */
  const closed = (one) => {
    if (!one) return { kind: "unfit", words: "" };
    if (shut.has(one)) return unmet(one.character, where[one.id]);
    const price = prices.get(one.id);
    return !price ? { kind: "top", words: "" } : compare(price, points) > 0 ? { kind: "cost", words: show(price) } : null;
  };
  /** @param {Purchase} one */
  const member = (one) => {
    const { character, id } = one, price = prices.get(id), score = show(character.coerced(id, fraction(one.score)));
    return { id, label: character.label(id), score, price: price ? show(price) : null, closed: closed(one) };
  };
  /** @type {Asking} */
  const asking = {
    ...about,
    question: () => ({ kind: "points", points: show(points), members: purchases.map(member) }),
    refusal: (chosen) => closed(purchases.find((one) => one.id === chosen)),
  };
  let isChosen = false, isLeftToChance = false;
  for (let steps = purchases[0]?.character.steps.limits.purchases ?? 0; steps > 0; steps--) {
    const affordable = purchases.filter((one) => !shut.has(one) && !closed(one)).map((one) => one.id);
    /** @type {Answer} */
    const answer = !affordable.length ? "skip" : isLeftToChance ? "chance" : yield asking;
    if (answer === "skip") break;
    isLeftToChance = answer === "chance";
    isChosen ||= !isLeftToChance;
    const id = answer === "chance" ? byChance(affordable) : answer.chosen;
    for (const one of purchases.filter((other) => other.id === id)) {
      points = subtract(points, prices.get(one.id) ?? fraction(0));
      one.score = one.character.stepped(one.id, one.score, 1);
      prices.set(one.id, one.nextPrice());
    }
  }
  return { left: points, isChosen };
}

/** The members that `best_first` names, in its order. @param {Character} character @param {Formula | null | undefined} formula @param {string[]} members */
export function wantedFirst(character, formula, members) {
  const plain = (/** @type {string} */ text) => text.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{N}\p{M}]+/gu, " ").trim();
  const find = (/** @type {string} */ name) => members.find((id) => [id, character.label(id)].map(plain).includes(plain(name)));
  const names = itemsOf(character.evaluate(formula)).map(show).flatMap((text) => (find(text) ? text : text.split(",")));
  return [...new Set(names.flatMap((name) => find(name) ?? []))];
}

/** How many times two scores must change places. @param {string[]} from @param {string[]} to */
function swapsBetween(from, to) {
  const now = [...from], wrong = () => [...now.keys()].filter((place) => now[place] !== to[place]);
  let swaps = 0;
  for (let places = wrong(); places.length; places = wrong(), swaps++) {
    const [first] = places, fitting = places.filter((place) => now[place] === to[first]);
    const other = fitting.find((place) => to[place] === now[first]) ?? fitting[0];
    [now[first], now[other]] = [now[other], now[first]];
  }
  return swaps;
}

export class Dealer {
  /** @param {Character} character @param {string} id @param {Deal} deal */
  constructor(character, id, deal) {
    this.character = character;
    this.id = id;
    this.deal = deal;
    this.random = character.freshRandom(id);
  }

  /** Deals scores as they are before any raise. @returns {Taking} */
  *run() {
    const { character, deal } = this;
    const scores = yield* (deal.points === undefined ? this.assigned() : this.bought());
    for (const id of deal.members) {
      const score = scores.get(id);
      character.set(character.baseOf(id), score === undefined ? null : fraction(score));
    }
  }

  /** @param {string} id @param {"low" | "high"} end */
  limit(id, end) {
    return this.character.limit(this.character.steps.values[this.character.baseOf(id)][end]);
  }

  /** @param {number[]} scores @returns {Scores} */
  bestFirst(scores) {
    const { members, bestFirst } = this.deal, wanted = wantedFirst(this.character, bestFirst, members);
    const order = new Set([...wanted, ...shuffled(this.random, members.length).map((place) => members[place])]);
    const falling = [...scores].sort((a, b) => b - a);
    return new Map([...order].slice(0, scores.length).map((id, place) => [id, falling[place]]));
  }

  /** Each wanted member in turn takes the best score that none before it has. @param {number[]} rolled @returns {Scores} */
  swapped(rolled) {
    const { members, bestFirst } = this.deal, scores = [...rolled];
    let swaps = this.deal.swaps, unserved = [...members.keys()];
    for (const own of wantedFirst(this.character, bestFirst, members).map((id) => members.indexOf(id))) {
      const best = unserved.reduce((found, place) => (scores[place] > scores[found] ? place : found));
      if (swaps && scores[best] > scores[own]) {
        [scores[own], scores[best]] = [scores[best], scores[own]];
        swaps--;
      }
      unserved = unserved.filter((place) => place !== own);
    }
    return new Map(members.map((id, place) => [id, scores[place]]));
  }

  /** From an array, or from rolls that may change places. @returns {Taking<Scores>} */
  *assigned() {
    const { character, deal } = this, { members } = deal, isRolled = deal.roll !== undefined;
    const typed = (/** @type {import("./runtime.js").Value} */ score) => character.coerced(members[0], score);
    const listed = isRolled
      ? [members.map((id) => character.evaluate(deal.roll, id))]
      : deal.arrays.map((array) => itemsOf(character.evaluate(array, "score")));
    const arrays = listed.map((array) => array.map(typed).filter(isNumber).map(smallWhole));
    const texts = arrays.map((array) => array.map((score) => show(typed(fraction(score)))));
    const inOrder = (/** @type {Choosing} */ chosen) => members.map((id) => String(Object(chosen)[id]));
    const arrayOf = (/** @type {Choosing} */ chosen) =>
      texts.findIndex((array) => String([...array].sort()) === String(inOrder(chosen).sort()));
    const answer = yield {
      id: this.id,
      label: "",
      question: () => {
        const named = members.map((id) => ({ id, label: character.label(id) }));
        return { kind: "assign", members: named, scores: texts, swaps: isRolled ? deal.swaps : null };
      },
      refusal: (chosen) => {
        if (arrayOf(chosen) < 0) return { kind: "unfit", words: "" };
        return isRolled && swapsBetween(texts[0], inOrder(chosen)) > deal.swaps ? { kind: "unfit", words: String(deal.swaps) } : null;
      },
    };
    if (typeof answer === "string" && !isRolled) {
      return this.bestFirst(arrays[arrays.length > 1 ? below(this.random, arrays.length) : 0]);
    }
    let scores = answer === "chance" ? this.swapped(arrays[0]) : new Map(members.map((id, place) => [id, arrays[0][place]]));
    if (typeof answer !== "string") {
      const place = arrayOf(answer.chosen), chosen = inOrder(answer.chosen);
      scores = new Map(members.map((id, own) => [id, arrays[place][texts[place].indexOf(chosen[own])]]));
    }
    for (const [id, score] of isRolled ? scores : []) {
      scores.set(id, Math.max(Math.min(score, this.limit(id, "high") ?? score), this.limit(id, "low") ?? -Infinity));
    }
    return scores;
  }

  /** @returns {Taking<Scores>} */
  *bought() {
    const { character, deal } = this, { budgets } = character.steps, total = character.evaluate(deal.points);
    if (total === null) return new Map();
    const purchases = deal.members.map(
      (id) => new Purchase(character, id, this.limit(id, "low") ?? 0, this.limit(id, "high"), deal.costs[id]),
    );
    const byChance = (/** @type {string[]} */ affordable) => affordable[below(this.random, affordable.length)];
    let points = amountOf(total);
    if (deal.shared) {
      const { id, where } = deal.shared, own = amountOf(character.evaluate(deal.shared.points));
      const { left } = yield* spend({ id, label: budgets[id].label }, own, purchases, where, byChance);
      points = add(points, left.sign < 0 ? own : subtract(own, left));
    }
    points = purchases.reduce((left, one) => subtract(left, one.price()), points);
    const about = { id: this.id, label: budgets[this.id]?.label ?? "" };
    const { isChosen } = yield* spend(about, points, purchases, deal.where, byChance);
    if (deal.bestFirst !== undefined && deal.haveOneRange && !isChosen) return this.bestFirst(purchases.map((one) => one.score));
    return new Map(purchases.map((one) => [one.id, one.score]));
  }
}
