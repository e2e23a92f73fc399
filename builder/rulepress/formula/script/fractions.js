// Exact fractions of any size, in ES5, which is all that PDF viewers can be trusted to run.
// A size is a whole number of 0 or more, as an array of 7-digit groups with the lowest first.

var BASE = 1e7;

function trimmed(size) {
  while (size.length && !size[size.length - 1]) size.pop();
  return size;
}

function sizeOf(digits) {
  var size = [];
  for (var end = digits.length; end > 0; end -= 7) size.push(parseInt(digits.slice(Math.max(0, end - 7), end), 10));
  return trimmed(size);
}

function digitsOf(size) {
  var digits = String(size[size.length - 1] || 0);
  for (var i = size.length - 2; i >= 0; i--) digits += String(BASE + size[i]).slice(1);
  return digits;
}

function compareSizes(a, b) {
  if (a.length !== b.length) return a.length - b.length;
  for (var i = a.length - 1; i >= 0; i--) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

// a + b * factor, which must not be negative.
function addSizes(a, b, factor) {
  var size = [], carry = 0;
  for (var i = 0; i < a.length || i < b.length || carry > 0; i++) {
    var total = (a[i] || 0) + (b[i] || 0) * factor + carry;
    carry = Math.floor(total / BASE);
    size.push(total - carry * BASE);
  }
  return trimmed(size);
}

function multiplySizes(a, b) {
  var size = [];
  for (var i = b.length - 1; i >= 0; i--) size = addSizes([0].concat(size), a, b[i]);
  return size;
}

function divideSizes(a, b) {
  var quotient = [], rest = [], top = b.length - 1;
  for (var i = a.length - 1; i >= 0; i--) {
    rest = trimmed([a[i]].concat(rest));
    // The leading groups give a guess that is never too high, and at most three too low.
    var lead = (rest[top + 1] || 0) * BASE + (rest[top] || 0) + (rest[top - 1] || 0) / BASE;
    var guess = Math.max(0, Math.floor(lead / (b[top] + (top ? (b[top - 1] + 1) / BASE : 0))) - 1);
    for (rest = addSizes(rest, b, -guess); compareSizes(rest, b) >= 0; guess++) rest = addSizes(rest, b, -1);
    quotient.push(guess);
  }
  return { quotient: trimmed(quotient.reverse()), rest: rest };
}

function isOne(size) {
  return size.length === 1 && size[0] === 1;
}

// The parts must be in lowest terms. `label` is how a whole number prints, such as "+2" or "d8".
function Fraction(sign, top, bottom, label) {
  this.sign = top.length ? sign : 0;
  this.top = top;
  this.bottom = bottom;
  this.label = label;
}

function reduced(sign, top, bottom) {
  if (isOne(bottom)) return new Fraction(sign, top, bottom);
  var common = top, other = bottom;
  while (other.length) {
    var rest = divideSizes(common, other).rest;
    common = other;
    other = rest;
  }
  return new Fraction(sign, divideSizes(top, common).quotient, divideSizes(bottom, common).quotient);
}

// From "3", "-1.5" or "2/3".
function fraction(text) {
  var sides = String(text).replace(/^[+-]/, "").split("/"), places = sides[0].split(".");
  var bottom = sides[1] || "1" + (places[1] || "").replace(/[0-9]/g, "0");
  return reduced(String(text).charAt(0) === "-" ? -1 : 1, sizeOf(places.join("")), sizeOf(bottom));
}

function negate(x) {
  return new Fraction(-x.sign, x.top, x.bottom);
}

function absolute(x) {
  return new Fraction(1, x.top, x.bottom);
}

function add(x, y) {
  var left = multiplySizes(x.top, y.bottom), right = multiplySizes(y.top, x.bottom);
  var bottom = multiplySizes(x.bottom, y.bottom), factor = x.sign === y.sign ? 1 : -1;
  if (compareSizes(left, right) >= 0) return reduced(x.sign, addSizes(left, right, factor), bottom);
  return reduced(y.sign, addSizes(right, left, factor), bottom);
}

function subtract(x, y) {
  return add(x, negate(y));
}

function multiply(x, y) {
  return reduced(x.sign * y.sign, multiplySizes(x.top, y.top), multiplySizes(x.bottom, y.bottom));
}

function inverse(x) {
  if (!x.sign) throw new RangeError("division by zero");
  return new Fraction(x.sign, x.bottom, x.top);
}

function compare(x, y) {
  if (x.sign !== y.sign) return x.sign - y.sign;
  return x.sign * compareSizes(multiplySizes(x.top, y.bottom), multiplySizes(y.top, x.bottom));
}

function floor(x) {
  var parts = divideSizes(x.top, x.bottom);
  return new Fraction(x.sign, addSizes(parts.quotient, [1], x.sign < 0 && parts.rest.length ? 1 : 0), [1]);
}

// As a decimal if that ends within four places.
function fractionText(x) {
  var minus = x.sign < 0 ? "-" : "";
  if (isOne(x.bottom)) return minus + digitsOf(x.top);
  var scaled = divideSizes(multiplySizes(x.top, [10000]), x.bottom);
  if (scaled.rest.length) return minus + digitsOf(x.top) + "/" + digitsOf(x.bottom);
  var digits = digitsOf(scaled.quotient);
  while (digits.length < 5) digits = "0" + digits;
  return minus + digits.slice(0, -4) + "." + digits.slice(-4).replace(/0+$/, "");
}
