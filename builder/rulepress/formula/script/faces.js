// Rows as faces and cards, and rolls on tables, for dice.js. It mirrors faces.py and evaluate.py.

// The place of a die's row in a deck, or -1. A card that is known only by its name takes the first of those `among`.
function placeIn(rows, one, among) {
  if (one.table) return one.table === rows.name ? one.place : -1;
  var name = show(one.face).toLowerCase();
  return among.filter(function (place) { return rows.names[place].indexOf(name) >= 0; }).concat(-1)[0];
}

function allPlaces(rows) {
  return numbersFrom(0, rows.weights.length - 1);
}

function rollsOwnTable(cell) {
  return cell.some(function (order) { return order[0] === "repeat" && order[4]; });
}

// The cell that the keys lead to. Its line of the report stands before those of the tables that it rolls on.
Machine.prototype.rowFor = function (table, title, keys) {
  var line = { table: title, key: show(keys), result: "" };
  this.report.rows.push(line);
  return { line: line, cell: findCell(this.program.tables[table], keys) || unfit("no row for " + line.key) };
};

Machine.prototype.resultOf = function (row, depth) {
  var result = this.work(row.cell, depth);
  row.line.result = show(result);
  return result;
};

ORDERS.faced_dice = function (machine, call, deck) {
  given(machine, 1, function (args) {
    var dice = numbersFrom(1, countWithin(total(args[0]), LIMITS.dice));
    return new Pool(dice.map(function () { return machine.rolled(machine.program.decks[deck]); }), false);
  });
};

ORDERS.hand = function (machine, call, deck) {
  given(machine, 2, function (args) {
    var rows = machine.program.decks[deck], cards = [];
    function weightOf(place) { return rows.weights[place]; }
    var places = allPlaces(rows).filter(weightOf);
    asPool(args[1]).dice.forEach(function (one) {
      var card = one.table === rows.name ? one : dieOf(one.face), taken = places.indexOf(placeIn(rows, card, places));
      if (taken >= 0) places.splice(taken, 1);
    });
    for (var left = pickCount(args[0], places.length); left > 0; left--) {
      cards.push(machine.rowDie(rows, places.splice(byWeight(machine.random, places.map(weightOf)), 1)[0], null));
    }
    return new Pool(cards, true);
  });
};

// Each of `columns` is [deck, index among the program's columns].
ORDERS.face_column = function (machine, call, columns) {
  given(machine, 1, function (args) {
    var pool = asPool(args[0]);
    return pool.holding(items(pool.dice.map(function (one) {
      if (!columns.length && one.source && one.source.sides) return [dieOf(die(fraction(one.source.sides)))];
      for (var i = 0; i < columns.length; i++) {
        var rows = machine.program.decks[columns[i][0]], place = placeIn(rows, one, allPlaces(rows));
        if (place < 0) continue;
        var faces = OPERATIONS["[]"]([machine.work(machine.program.columns[columns[i][1]][place])]);
        return faces.map(function (face) { return dieOf(face, null, "", one.place); });
      }
      return [];
    })));
  });
};

ORDERS.rolled_row = function (machine, call, table, title, count) {
  given(machine, count, function (keys) { return machine.resultOf(machine.rowFor(table, title, keys.map(total))); });
};

// At the deepest level, a row that says to roll again is ignored. Blank keys give no row.
Machine.prototype.repeatedRow = function (table, title, keyCodes, depth) {
  for (;;) {
    var keys = keyCodes.map(function (code) { return this.work(code); }, this);
    if (keys.indexOf(null) >= 0) return null;
    var row = this.rowFor(table, title, keys);
    if (depth < LIMITS.nesting || !rollsOwnTable(row.cell)) return row;
    this.report.rows.pop();
  }
};

ORDERS.repeat = function (machine, call, table, title, keyCodes, isOwn) {
  var outer = call.parameters && call.parameters[0] === "#depth" ? call.args[0] : 0, depth = isOwn ? outer + 1 : 0;
  var times = machine.result(), results = [];
  if (times === null) return machine.stack.push(null);
  for (var left = countWithin(times, LIMITS.repeats); left > 0; left--) {
    var row = machine.repeatedRow(table, title, keyCodes, depth);
    results.push(row && machine.resultOf(row, depth));
  }
  function byText(a, b) { return compareText(show(a), show(b)); }
  machine.stack.push(results.length === 1 ? results[0] : sortedBy(OPERATIONS["[]"](results), byText));
};
