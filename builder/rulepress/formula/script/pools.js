// Names from `let`, and the functions that read a pool. It mirrors pools.py, and adds to the machine of runtime.js.
// A die is {face, source, table, place, shown}: `source` is what it is rolled with, and `shown` its lines in the report.

function Pool(dice, isHand) {
  this.dice = dice;
  this.isHand = isHand;
}

Pool.prototype.holding = function (dice) {
  return new Pool(dice, this.isHand);
};

Pool.prototype.faces = function () {
  return this.dice.map(function (one) { return one.face; }).filter(function (face) { return face !== null; });
};

// A die that one reading keeps is reported as kept, even if another drops it.
Pool.prototype.keeping = function (kept) {
  this.dice.forEach(function (one) {
    one.isKept = one.isKept || kept.indexOf(one) >= 0;
    one.shown.forEach(function (line) { line.kept = one.isKept; });
  });
  return this.holding(kept);
};

function dieOf(face, source, table, place, shown) {
  return { face: face, source: source || null, table: table || "", place: place || 0, shown: shown || [] };
}

function asPool(result) {
  if (result instanceof Pool) return result;
  if (!Array.isArray(result)) return new Pool([dieOf(result)], false);
  return new Pool(result.map(function (item, place) { return dieOf(item, null, "", place); }), true);
}

function compareText(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}

// Not every engine's own sort keeps equal items in their order.
function sortedBy(list, order) {
  var places = list.map(function (_, place) { return place; });
  places.sort(function (a, b) { return order(list[a], list[b]) || a - b; });
  return places.map(function (place) { return list[place]; });
}

function byRow(a, b) {
  return compareText(a.table, b.table) || a.place - b.place;
}

function compareFaces(a, b) {
  var x = asNumber(a), y = asNumber(b);
  if (x && y) return compare(x, y);
  return x ? -1 : y ? 1 : compareText(show(a).toLowerCase(), show(b).toLowerCase());
}

function byRank(a, b) {
  var first = a.source || { name: "" }, second = b.source || { name: "" };
  var bySource = (second.sides || 0) - (first.sides || 0) || compareText(first.name, second.name);
  return compareFaces(a.face, b.face) || byRow(a, b) || bySource;
}

function total(result) {
  if (!(result instanceof Pool)) return result;
  function isAdded(one) { return !result.isHand && isNumber(one.face); }
  var added = result.holding(result.dice.filter(isAdded)).faces(), sum = OPERATIONS.sum([added]);
  if (!result.isHand && added.length === result.dice.length) return sum;
  var others = result.dice.filter(function (one) { return !isAdded(one); });
  var inOrder = sortedBy(others, function (a, b) { return byRow(a, b) || compareFaces(a.face, b.face); });
  var listed = (added.length ? [sum] : []).concat(result.holding(inOrder).faces());
  return listed.length === 1 && !result.isHand ? listed[0] : listed;
}

function showsOneOf(one, result) {
  var label = one.face instanceof Fraction ? one.face.label : undefined;
  return asPool(result).dice.some(function (other) {
    return compareFaces(one.face, other.face) === 0 || (label !== undefined && compareFaces(label, other.face) === 0);
  });
}

function passes(face, comparison, target) {
  if (face === null) return false;
  var isAmong = Array.isArray(target) && (comparison === "=" || comparison === "!=");
  return isAmong ? OPERATIONS.has([target, face]) === (comparison === "=") : OPERATIONS[comparison]([face, target]);
}

// The dice with a face, from the highest down or from the lowest up.
function ranked(pool, direction) {
  pool.faces().forEach(number);
  var dice = pool.dice.filter(function (one) { return one.face !== null; });
  return sortedBy(dice, function (a, b) { return direction * byRank(b, a); });
}

// Each is {face, size}, from the lowest face up.
function setsOf(pool) {
  var sets = [];
  sortedBy(pool.faces(), compareFaces).forEach(function (face) {
    var last = sets[sets.length - 1];
    if (last && compareFaces(last.face, face) === 0) last.size++;
    else sets.push({ face: face, size: 1 });
  });
  return sets;
}

function largestSet(pool) {
  var none = { face: fraction(0), size: 0 };
  return setsOf(pool).reduce(function (best, set) { return set.size >= best.size ? set : best; }, none);
}

function keepsFrom(direction) {
  return function (pool, count) {
    return pool.keeping(ranked(pool, direction).slice(0, Math.max(0, smallWhole(total(count)))));
  };
}

// These take a list or a single value as a pool too.
var POOL_FUNCTIONS = {
  highest: keepsFrom(1),
  lowest: keepsFrom(-1),
  matches: function (pool) { return fraction(largestSet(pool).size); },
  matched: function (pool) { return largestSet(pool).face; },
  sets: function (pool) {
    var sizes = setsOf(pool).map(function (set) { return set.size; });
    return sizes.sort(function (a, b) { return b - a; }).map(function (size) { return fraction(size); });
  },
  straight: function (pool) {
    var faces = setsOf(pool).map(function (set) { return number(set.face); });
    var lengths = faces.map(function (face) {
      var length = 1;
      function follows(other) { return compare(other, add(face, fraction(length))) === 0; }
      while (faces.some(follows)) length++;
      return length;
    });
    return fraction(Math.max.apply(null, [0].concat(lengths)));
  },
  cancel: function (pool, others) {
    var left = sortedBy(pool.dice, byRank);
    asPool(others).dice.forEach(function (other) {
      var place = left.map(function (one) { return compareFaces(one.face, other.face) === 0; }).indexOf(true);
      if (place >= 0) left.splice(place, 1);
    });
    return pool.keeping(left);
  }
};

function bestFace(direction) {
  return function (pool) { return pool.faces().length ? ranked(pool, direction)[0].face : fraction(0); };
}

// What these operations do with a pool. Anything else they take as in runtime.js.
var OF_A_POOL = {
  max: bestFace(1),
  min: bestFace(-1),
  sum: function (pool) { return OPERATIONS.sum([pool.faces()]); },
  count: function (pool) { return fraction(pool.dice.length); },
  has: function (pool, face) {
    return pool.dice.some(function (one) { return showsOneOf(one, total(face)); });
  },
  without: function (pool, others) {
    return pool.keeping(pool.dice.filter(function (one) { return !showsOneOf(one, others); }));
  }
};

// Each gets the machine, the call in hand and the order's own parts.
var ORDERS = {
  "let": function (machine, call, id) {
    call.parameters = (call.parameters || []).concat([id]);
    call.args = (call.args || []).concat([machine.stack.pop()]);
  },
  unless_blank: function (machine, call, length) {
    if (machine.stack[machine.stack.length - 1] === null) call.next += length;
  },
  successes: function (machine, call, comparison) {
    var pool = machine.stack.pop(), target = total(machine.stack.pop());
    function succeeds(face) { return passes(face, comparison, target); }
    machine.stack.push(pool === null ? null : fraction(asPool(pool).faces().filter(succeeds).length));
  }
};

// The function for a call that looks at single dice, or null.
function poolFunction(name, first, count) {
  if (POOL_FUNCTIONS.hasOwnProperty(name)) return POOL_FUNCTIONS[name];
  var isReading = first instanceof Pool && OF_A_POOL.hasOwnProperty(name);
  return isReading && count === OF_A_POOL[name].length ? OF_A_POOL[name] : null;
}

var followPlainOrder = Machine.prototype.follow;

Machine.prototype.follow = function (call, order) {
  var kind = order[0], stack = this.stack;
  if (ORDERS.hasOwnProperty(kind)) return ORDERS[kind].apply(null, [this, call].concat(order.slice(1)));
  var count = kind === "call" || kind === "table" ? order[2] : kind === "column" || kind === "then" ? 1 : 0;
  var args = this.take(count), reader = kind === "call" && poolFunction(order[1], args[0], count);
  if (reader) return stack.push(args.indexOf(null) >= 0 ? null : reader(asPool(args[0]), args[1]));
  stack.push.apply(stack, args.map(total));
  return followPlainOrder.call(this, call, order);
};

Machine.prototype.result = function () {
  return total(this.stack.pop());
};
