// Runs the code that portable.py writes. It mirrors values.py, operations.py and Variable in library.py.
// A value is null (a blank), a boolean, a Fraction, a string or an array. An unfit value throws a RangeError.

// MuPDF's engine takes exponential time over a range such as {1,30}, so the lengths are checked apart.
var NUMBER = /^[+-]?(?:[0-9]+(?:\.[0-9]+|\/0*[1-9][0-9]*)?|\.[0-9]+)$/, TOO_MANY_DIGITS = /[0-9]{31}/;

function unfit(reason) {
  throw new RangeError(reason);
}

function readNumber(text) {
  var plain = text.trim().replace(/[\u2212\u2013]/g, "-");
  return plain.length < 80 && NUMBER.test(plain) && !TOO_MANY_DIGITS.test(plain) ? fraction(plain) : null;
}

function isNumber(value) {
  return value instanceof Fraction || typeof value === "boolean";
}

function asNumber(value) {
  if (value instanceof Fraction) return new Fraction(value.sign, value.top, value.bottom);
  if (typeof value === "boolean") return fraction(value ? 1 : 0);
  return typeof value === "string" ? readNumber(value) : null;
}

function number(value) {
  return asNumber(value) || unfit("a number is needed");
}

function whole(value) {
  return isOne(number(value).bottom) ? fractionText(number(value)) : unfit("a whole number is needed");
}

// Number("-2") is NaN in some builds of MuPDF.
function smallWhole(value) {
  return number(value).sign * Number(whole(absolute(number(value))));
}

function show(value) {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value instanceof Fraction) return value.label === undefined ? fractionText(value) : value.label;
  return Array.isArray(value) ? value.map(show).join(", ") : value;
}

function truth(value) {
  if (value instanceof Fraction) return value.sign !== 0;
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function items(values) {
  return values.reduce(function (all, value) { return all.concat(value); }, []);
}

function labelled(value, label) {
  var result = number(value);
  result.label = label;
  return result;
}

function signed(x) {
  var text = (x.sign < 0 ? "" : "+") + fractionText(x);
  return isOne(x.bottom) ? labelled(x, text) : text;
}

function die(sides) {
  return labelled(sides, "d" + whole(sides));
}

function equal(left, right) {
  var x = asNumber(left), y = asNumber(right);
  return x && y ? compare(x, y) === 0 : show(left).toLowerCase() === show(right).toLowerCase();
}

function round(x) {
  var size = floor(add(absolute(x), fraction("1/2")));
  return x.sign < 0 ? negate(size) : size;
}

function bounded(value) {
  var digits = value instanceof Fraction ? 7 * Math.max(value.top.length, value.bottom.length) : 0;
  if (digits > LIMITS.digits) unfit("too large");
  return value && value.length > LIMITS.length ? unfit("too long") : value;
}

function power(base, exponent) {
  var times = smallWhole(exponent), x = times < 0 ? inverse(base) : base, result = fraction(1);
  if (Math.abs(times) > 100) unfit("too high a power");
  for (var i = 0; i < Math.abs(times); i++) {
    var top = multiplySizes(result.top, x.top);
    result = bounded(new Fraction(result.sign * x.sign, top, multiplySizes(result.bottom, x.bottom)));
  }
  return result;
}

function extreme(direction, values) {
  return items(values).map(number).reduce(function (best, x) {
    return best === null || compare(x, best) * direction > 0 ? x : best;
  }, null);
}

function step(size, steps) {
  var rung = LADDER.indexOf(smallWhole(size));
  if (rung < 0) unfit("not on the ladder");
  return die(fraction(LADDER[Math.max(0, Math.min(LADDER.length - 1, rung + smallWhole(steps)))]));
}

function percent(chance) {
  var rounded = fractionText(round(multiply(chance, fraction(100))));
  if (rounded === "0" && chance.sign > 0) return "<1%";
  return rounded === "100" && compare(chance, fraction(1)) < 0 ? ">99%" : rounded + "%";
}

function numeric(operation) {
  return function (args) { return operation.apply(null, args.map(number)); };
}

var OPERATIONS = {
  "+": function (args) { return args.some(Array.isArray) ? items(args) : add(number(args[0]), number(args[1])); },
  "-": numeric(subtract),
  "*": numeric(multiply),
  "/": numeric(function (x, y) { return multiply(x, inverse(y)); }),
  "^": numeric(power),
  "-x": numeric(negate),
  "=": function (args) { return equal(args[0], args[1]); },
  "!=": function (args) { return !equal(args[0], args[1]); },
  "<": numeric(function (x, y) { return compare(x, y) < 0; }),
  "<=": numeric(function (x, y) { return compare(x, y) <= 0; }),
  ">": numeric(function (x, y) { return compare(x, y) > 0; }),
  ">=": numeric(function (x, y) { return compare(x, y) >= 0; }),
  "not": function (args) { return !truth(args[0]); },
  "[]": function (args) { return items(args).filter(function (item) { return item !== null; }); },
  "floor": numeric(floor),
  "ceil": numeric(function (x) { return negate(floor(negate(x))); }),
  "round": numeric(round),
  "abs": numeric(absolute),
  "mod": numeric(function (x, y) { return subtract(x, multiply(y, floor(multiply(x, inverse(y))))); }),
  "clamp": numeric(function (x, low, high) { return extreme(1, [low, extreme(-1, [high, x])]); }),
  "min": function (args) { return extreme(-1, args); },
  "max": function (args) { return extreme(1, args); },
  "sum": function (args) { return items(args).map(number).reduce(add, fraction(0)); },
  "count": function (args) { return fraction(items(args).length); },
  "has": function (args) { return items([args[0]]).some(function (item) { return equal(item, args[1]); }); },
  "without": function (args) {
    var unwanted = items([args[1]]);
    return items([args[0]]).filter(function (item) {
      return !unwanted.some(function (other) { return equal(item, other); });
    });
  },
  "item": function (args) {
    var found = items([args[0]])[smallWhole(args[1]) - 1];
    return found === undefined ? null : found;
  },
  "default": function (args) { return args[0] === null || args[0].length === 0 ? args[1] : args[0]; },
  "signed": numeric(signed),
  "text": function (args) { return args.map(show).join(""); },
  "die": numeric(die),
  "step": numeric(step),
  "percent": numeric(percent)
};

function matches(key, value) {
  if (typeof key === "string") return key.toLowerCase() === show(value).toLowerCase();
  var x = asNumber(value);
  return x !== null && key.some(function (span) {
    var low = span[0] === null ? x : fraction(span[0]), high = span[1] === null ? x : fraction(span[1]);
    return compare(low, x) <= 0 && compare(x, high) <= 0;
  });
}

function findCell(rows, keys) {
  function matchesKey(key, index) { return matches(key, keys[index]); }
  for (var i = 0; i < rows.length; i++) if (rows[i][0].every(matchesKey)) return rows[i][1];
  return null;
}

// The code of a cell, by its row's first result. A list of results gives a list.
function beside(rows, result) {
  if (!Array.isArray(result)) return findCell(rows, [result]);
  var cells = result.map(function (item) { return findCell(rows, [item]); }).filter(Boolean);
  return items(cells).concat([["call", "[]", cells.length]]);
}

// Calls wait in a list of their own, because some viewers allow very little recursion.
function Machine(program, known) {
  this.program = program;
  this.known = known;
  this.stack = [];
  this.calls = [];
  this.steps = 0;
}

Machine.prototype.take = function (count) {
  return this.stack.splice(this.stack.length - count, count);
};

Machine.prototype.enter = function (code, parameters) {
  if (!code) return this.stack.push(null);
  this.calls.push({ code: code, next: 0, parameters: parameters, args: parameters && this.take(parameters.length) });
};

Machine.prototype.follow = function (call, order) {
  var first = order[1], second = order[2], args;
  switch (order[0]) {
    case "plain": return this.stack.push(first);
    case "number": return this.stack.push(labelled(fraction(first), second));
    case "name": return this.stack.push(this.known[first]);
    case "parameter": return this.stack.push(call.args[call.parameters.lastIndexOf(first)]);
    case "function": return this.enter(this.program.functions[first][1], this.program.functions[first][0]);
    case "column": return this.enter(beside(this.program.tables[first], this.stack.pop()));
    case "call":
      args = this.take(second);
      return this.stack.push(first !== "[]" && first !== "default" && args.indexOf(null) >= 0 ? null : bounded(OPERATIONS[first](args)));
    case "table":
      args = this.take(second);
      return this.enter(args.indexOf(null) >= 0 ? null : findCell(this.program.tables[first], args) || unfit("no row"));
    case "then":
      if (this.stack[this.stack.length - 1] === null) call.next += first + second;
      else if (!truth(this.stack.pop())) call.next += first;
      return;
    case "else": call.next += first;
  }
};

Machine.prototype.spend = function () {
  if (this.steps++ > LIMITS.steps) unfit("too many steps");
};

Machine.prototype.begin = function (code) {
  this.enter(code);
};

// Follows orders until only the `outer` calls are left.
Machine.prototype.finish = function (outer) {
  while (this.calls.length > outer) {
    var call = this.calls[this.calls.length - 1], order = call.code[call.next++];
    this.spend();
    if (order) this.follow(call, order);
    else this.calls.pop();
  }
};

Machine.prototype.result = function () {
  return this.stack.pop();
};

// What code gives with the `known` values. A formula that fails gives a blank.
function run(program, code, known) {
  var machine = new Machine(program, known);
  machine.begin(code);
  try {
    machine.finish(0);
    return machine.result();
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function coerce(variable, value) {
  if (variable.kind === "list") return Array.isArray(value) ? value : value === null || value === "" ? [] : [value];
  if (variable.kind === "tick") return truth(value);
  if (value === null && variable.zero) value = fraction(0);
  if (variable.kind === "die" && typeof value === "string" && /^1?[dD][0-9]{1,9}$/.test(value)) {
    value = fraction(value.toLowerCase().split("d")[1]);
  }
  if (!isNumber(value)) return value;
  var x = number(value);
  if (isOne(x.bottom) && variable.steps[whole(x)] !== undefined) return labelled(x, variable.steps[whole(x)]);
  if (isOne(x.bottom) && variable.kind === "die") return die(x);
  return variable.kind === "text" ? value : variable.signed ? signed(x) : x;
}

function read(variable, typed) {
  var text = typed.trim();
  if (!text || variable.kind === "text") return coerce(variable, text || null);
  function plain(name) { return name.toLowerCase().replace(/^\+/, ""); }
  var level = variable.steps.map(plain).indexOf(plain(text));
  return coerce(variable, level < 0 ? readNumber(text) || text : fraction(level));
}
