// Rolls the code that rolling.py writes. It mirrors evaluate.py and dice.py, and asks for each random number
// when they do, so the same numbers give the same result.

function below(random, size) {
  return Math.floor(random() * size);
}

function byWeight(random, weights) {
  var point = below(random, weights.reduce(function (sum, weight) { return sum + weight; }, 0)), place = 0;
  while (point >= weights[place]) point -= weights[place++];
  return place;
}

function numbersFrom(first, last) {
  var numbers = [];
  for (var n = first; n <= last; n++) numbers.push(n);
  return numbers;
}

function countWithin(value, most) {
  var count = smallWhole(value);
  return count >= 0 && count <= most ? count : unfit(count + " is too few or too many");
}

// Every result of d66 and its like, after sorting the digits if `order` says so.
function digitFaces(digits, order) {
  var rolls = [[]];
  function lengthened(roll) { return numbersFrom(1, 6).map(function (digit) { return roll.concat(digit); }); }
  for (var i = 0; i < digits; i++) rolls = items(rolls.map(lengthened));
  return rolls.map(function (roll) {
    if (order) roll.sort();
    return Number((order === "falling" ? roll.reverse() : roll).join(""));
  }).sort(function (a, b) { return a - b; });
}

// `terms` has the parts of a Dice node that are not at their defaults.
function numberDie(sides, terms) {
  var size = smallWhole(sides), special = terms.special || "", rerolled = terms.rerolled || [];
  if (size < 1 || size > LIMITS.sides) unfit("a die cannot have " + size + " sides");
  var faces = special === "F" ? [-1, 0, 1] : numbersFrom(1, size);
  if (/^6+$/.test(special)) faces = digitFaces(special.length, terms.digit_order);
  var left = faces.filter(function (face) { return terms.rerolls_once || rerolled.indexOf(face) < 0; });
  var top = left[left.length - 1];
  if (!left.length || (terms.explodes && top !== faces[faces.length - 1])) unfit("these dice cannot be rerolled so");
  var title = "d" + (special || (/^6{2,4}$/.test(size) ? "(" + size + ")" : size));
  return {
    title: title,
    sides: size,
    name: title + (terms.rerolls || "") + (terms.explodes ? "!" : ""),
    faces: left,
    top: top,
    explodes: terms.explodes,
    rerolledOnce: terms.rerolls_once ? rerolled : []
  };
}

// Reports a die, and gives its line.
Machine.prototype.tell = function (title, face, note) {
  var line = { die: title, face: face, kept: note !== "rerolled", note: note || "" };
  this.spend();
  this.report.dice.push(line);
  return line;
};

Machine.prototype.face = function (source, note, shown) {
  var face = source.faces[below(this.random, source.faces.length)];
  if (source.rerolledOnce.indexOf(face) >= 0) {
    this.tell(source.title, String(face), "rerolled");
    face = source.faces[below(this.random, source.faces.length)];
  }
  shown.push(this.tell(source.title, String(face), note));
  return face;
};

Machine.prototype.unexploded = function (source, note) {
  var shown = [];
  return dieOf(fraction(this.face(source, note, shown)), source, "", 0, shown);
};

Machine.prototype.exploded = function (one) {
  var source = one.source, face = smallWhole(one.face), sum = face;
  for (var i = 0; i < LIMITS.explosions && source.explodes && face === source.top; i++) {
    face = this.face(source, "extra", one.shown);
    sum += face;
  }
  one.face = fraction(sum);
  return one;
};

// `rows` is one of the program's decks. A card has no source, as it cannot be rolled again.
Machine.prototype.rowDie = function (rows, place, source, note) {
  var line = this.tell(rows.title, "", note), face = this.work(rows.results[place]);
  line.face = rows.symbols ? rows.symbols[place] : show(face);
  return dieOf(face, source, rows.name, place, [line]);
};

Machine.prototype.rolled = function (source, note) {
  if (source.weights) return this.rowDie(source, byWeight(this.random, source.weights), source, note);
  return this.exploded(this.unexploded(source, note));
};

Machine.prototype.thrown = function (count, sides, terms) {
  var source = numberDie(sides, terms), dice = [], keep = terms.keep || "";
  for (var i = countWithin(count, LIMITS.dice); i > 0; i--) {
    dice.push(terms.keeps_first ? this.unexploded(source) : this.rolled(source));
  }
  var named = terms.kept || 0, pool = new Pool(dice, false);
  var kept = keep.charAt(0) === "k" ? Math.min(dice.length, named) : Math.max(0, dice.length - named);
  if (terms.keeps_first || kept < dice.length) {
    pool = pool.keeping(ranked(pool, keep === "kh" || keep === "dl" ? 1 : -1).slice(0, kept));
    // A later reading may still drop them.
    pool.dice.forEach(function (one) { one.isKept = false; });
  }
  return terms.keeps_first ? pool.holding(pool.dice.map(this.exploded, this)) : pool;
};

// The plain value of a cell.
Machine.prototype.work = function (code, depth) {
  var outer = this.calls.length;
  this.stack.push(depth || 0);
  this.enter(code, ["#depth"]);
  this.finish(outer);
  return this.result();
};

// From text such as "2d6kh1! + 2", which a table holds or a player typed.
Machine.prototype.rolledText = function (text) {
  var plain = text.toLowerCase().replace(/\s+/g, "").replace(/[\u2212\u2013]/g, "-").replace(/[\u00d7\u00b7]/g, "*");
  var terms = plain.match(/[+-]?[^+-]+/g) || [], machine = this;
  if (!plain || terms.join("") !== plain) unfit(text + " is not dice");
  var results = terms.map(function (term) {
    var factors = term.replace(/^[+-]/, "").split("*").map(function (factor) {
      return readNumber(factor) || machine.rolledNotation(factor) || unfit(text + " is not dice");
    });
    if (term.charAt(0) === "-") factors.push(fraction(-1));
    return factors.length === 1 ? factors[0] : factors.map(total).reduce(multiply);
  });
  return results.length === 1 ? results[0] : results.map(total).reduce(add);
};

var NOTATION = /^([0-9]*)d([0-9]+|%|f)((?:ro?(?:<=|\u2264|<)?[0-9]+)*)(!?)(?:(kh|kl|dh|dl|k)([0-9]*))?(!?)$/;

Machine.prototype.rolledNotation = function (text) {
  var parts = NOTATION.exec(text);
  if (!parts) return null;
  var sides = parts[2].toUpperCase(), keep = parts[5] === "k" ? "kh" : parts[5];
  var rerolled = (parts[3].match(/r[^r]*/g) || []).map(function (reroll) {
    var face = Number(/[0-9]+/.exec(reroll)[0]);
    return /[<\u2264]/.test(reroll) ? numbersFrom(-1, /<[0-9]/.test(reroll) ? face - 1 : face) : [face];
  });
  return this.thrown(fraction(parts[1] || 1), fraction(sides === "%" ? 100 : sides === "F" ? 3 : sides), {
    special: /^(%|F|6{2,4})$/.test(sides) ? sides : "",
    keep: keep,
    kept: keep ? Number(parts[6] || 1) : 0,
    explodes: Boolean(parts[4] || parts[7]),
    keeps_first: Boolean(keep && parts[7]),
    rerolled: items(rerolled),
    rerolls: parts[3],
    rerolls_once: parts[3].indexOf("o") >= 0
  });
};

function sourceOf(one) {
  return one.source || unfit(show(one.face) + " is no die, so it cannot be rolled again");
}

function sizeOfDie(one) {
  return one.face instanceof Fraction && one.face.label === "d" + fractionText(one.face) ? one.face : null;
}

function pickCount(wanted, size) {
  var count = Math.max(0, smallWhole(total(wanted)));
  return count <= size ? count : unfit("this asks for " + count + " picks from a list of " + size);
}

// The calls that roll. No argument is blank.
var ROLLING = {
  pool: function (machine, args) {
    var pools = args.map(function (arg) {
      var pool = asPool(arg);
      if (arg instanceof Pool || !pool.dice.some(sizeOfDie)) return pool;
      function cast(one) { return sizeOfDie(one) ? machine.rolled(numberDie(one.face, {})) : one; }
      return new Pool(pool.dice.map(cast), false);
    });
    var dice = items(pools.map(function (pool) { return pool.dice; }));
    return new Pool(dice, pools.every(function (pool) { return pool.isHand; }));
  },
  reroll: function (machine, args) {
    var pool = asPool(args[0]);
    return pool.holding(pool.dice.map(function (one) {
      if (!showsOneOf(one, args[1])) return one;
      one.shown.splice(0, one.shown.length).forEach(function (line) {
        line.kept = false;
        line.note = "rerolled";
      });
      return machine.rolled(sourceOf(one));
    }));
  },
  again: function (machine, args) {
    var pool = asPool(args[0]), target = total(args[1]), comparison = Array.isArray(target) ? "=" : ">=";
    return pool.holding(items(pool.dice.map(function (one) {
      var dice = [one];
      while (dice.length <= LIMITS.explosions && passes(dice[dice.length - 1].face, comparison, target)) {
        dice.push(machine.rolled(sourceOf(one), "extra"));
      }
      return dice;
    })));
  },
  pick: function (machine, args) {
    var listed = items([total(args[1])]);
    var keys = listed.map(function (item) { return isNumber(item) ? fractionText(number(item)) : "'" + item; });
    var cards = asPool(listed.filter(function (_, place) { return keys.indexOf(keys[place]) === place; })).dice;
    var count = pickCount(args[0], cards.length), lots = cards.map(function () { return machine.random(); });
    var picked = sortedBy(cards, function (a, b) { return lots[a.place] - lots[b.place]; }).slice(0, count);
    picked.forEach(function (card) { card.shown = [machine.tell("", show(card.face))]; });
    return new Pool(picked, true);
  },
  roll: function (machine, args) {
    var dice = total(args[0]);
    return isNumber(dice) ? machine.thrown(fraction(1), dice, {}) : machine.rolledText(show(dice));
  }
};

// Takes arguments from the stack. If one is blank, so is the result.
function given(machine, count, then) {
  var args = machine.take(count);
  machine.stack.push(args.indexOf(null) >= 0 ? null : then(args));
}

ORDERS.dice = function (machine, call, terms) {
  given(machine, 2, function (args) { return machine.thrown(total(args[0]), total(args[1]), terms); });
};

ORDERS.rolling = function (machine, call, name, count) {
  given(machine, count, function (args) { return ROLLING[name](machine, args); });
};

// A value that is not known yet is worked out once.
ORDERS.name = function (machine, call, id) {
  var variable = machine.program.values[id], store = variable.constant ? machine.constants : machine.known;
  if (Object.prototype.hasOwnProperty.call(store, id) && store[id] !== undefined) return machine.stack.push(store[id]);
  if (machine.resolve && !variable.constant) return machine.stack.push(machine.resolve(id));
  machine.enter((variable.code || [["plain", null]]).concat([["store", id]]));
};

ORDERS.store = function (machine, call, id) {
  var variable = machine.program.values[id], result = machine.stack.pop();
  if (!(variable.constant && result instanceof Pool)) result = coerce(variable, total(result));
  machine.stack.push((variable.constant ? machine.constants : machine.known)[id] = result);
};

ORDERS.outcome = function (machine) {
  machine.report.outcome = show(total(machine.stack[machine.stack.length - 1]));
};

ORDERS.drop = function (machine) {
  machine.stack.pop();
};

ORDERS.no_outcome = function () {
  unfit("no outcome holds");
};

// `run` comes here too, and then has nothing to roll with.
Machine.prototype.random = function () {
  return unfit("dice cannot be rolled here");
};

var beginPlainly = Machine.prototype.begin;

Machine.prototype.begin = function (code) {
  this.report = { value: null, outcome: null, dice: [], rows: [], error: "" };
  // A constant with dice is rolled once in each call. While one character is made, its `known` may keep them.
  this.constants = this.known["#constants"] || Object.create(null);
  beginPlainly.call(this, code);
};

// Rolls code, and reports {value, outcome, dice, rows, error}. `random` gives numbers from 0 up to 1.
// `args` has the parameters: a list for a named roll, or an object by name for other code.
// A value that `known` lacks comes from `resolve(id)`. Without that, it is worked out by its code and added to `known`.
function roll(program, code, known, random, args, resolve) {
  var machine = new Machine(program, known);
  machine.random = random;
  machine.resolve = resolve;
  var ids = Array.isArray(args) ? [] : Object.keys(args || {});
  machine.stack = Array.isArray(args) ? args.slice() : ids.map(function (id) { return args[id]; });
  machine.begin(ids.reverse().map(function (id) { return ["let", id]; }).concat(code));
  try {
    machine.finish(0);
    machine.report.value = machine.result();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    machine.report.error = error.message;
  }
  return machine.report;
}
