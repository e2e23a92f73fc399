// How a sheet's fields hold values, and what its formulas give. It runs after runtime.js, in a PDF or on a web page.
// `key` is SheetKey.for_script(). Two ticks where one is allowed give a blank.

function isTicked(text) {
  return !/^(off|no|false|)$/i.test(text);
}

var FILLED = "\u2191";

function hasFree(type) {
  return type.sizes.some(function (pair) { return pair[1] === 0; });
}

// How fields hold a value, by its type's HOLDER in rules/types/. A type with none is one field of text.
var HOLDERS = {
  tick: {
    value: function (texts) { return isTicked(texts[0]); },
    texts: function (value) { return [value ? "X" : ""]; }
  },
  track: {
    value: function (texts, type, variable) { return coerce(variable, fraction(texts.filter(isTicked).length)); }
  },
  meter: {
    value: function (texts, type, variable) {
      var marked = texts.map(isTicked), place = marked.indexOf(true);
      if (place < 0 || place !== marked.lastIndexOf(true)) return null;
      return coerce(variable, readNumber(String(type.lowest + place)));
    }
  },
  checklist: {
    value: function (texts, type, variable) {
      var names = type.names.filter(function (name, index) { return isTicked(texts[index]); });
      names = names.concat(texts.slice(type.names.length).filter(Boolean));
      if (type.several) return names;
      return names.length > 1 ? null : read(variable, names[0] || "");
    }
  },
  list: {
    value: function (texts) { return texts.filter(Boolean); },
    texts: function (value, count) { return value.slice(0, count - 1).map(show).concat(show(value.slice(count - 1))); }
  },
  sized: {
    value: function (texts, type) {
      var all = hasFree(type) ? texts.slice(0, -1).concat(texts[texts.length - 1].split(";")) : texts;
      return all.map(function (text) { return text.trim(); }).filter(function (text) { return text && text !== FILLED; });
    },
    texts: function (value, count, type) {
      var slots = [], free = [];
      value.map(show).forEach(function (text) {
        var found = type.sizes.filter(function (pair) { return pair[0] === text.toLowerCase(); })[0];
        var size = found ? found[1] : 1;
        (size ? slots : free).push(text);
        for (; size > 1; size--) slots.push(FILLED);
      });
      if (!hasFree(type)) return HOLDERS.list.texts(slots, count);
      var texts = HOLDERS.list.texts(slots, count - 1);
      while (texts.length < count - 1) texts.push("");
      return texts.concat(free.join("; "));
    }
  }
};

// As Numerals in formula/numerals.py: a number as formulas write it, and as the book's language does.
function plainNumber(key, typed) {
  var parts = typed.split(key.decimal_mark), groups = parts[0].split(new RegExp("[" + key.group_marks + "]"));
  function fits(group, index) { return index ? /^[0-9]{3}$/.test(group) : /^[-+\u2212\u2013]?[1-9][0-9]?[0-9]?$/.test(group); }
  if (groups.length > 1 && !groups.every(fits)) return typed;
  var text = [groups.join("")].concat(parts.slice(1)).join(".");
  return readNumber(text) ? text : typed;
}

function localNumber(key, text) {
  return readNumber(text) ? text.replace(".", key.decimal_mark) : text;
}

function valueOf(key, id, texts) {
  var holder = HOLDERS[key.types[id].holder];
  var variable = key.program.values[id];
  if (holder) return holder.value(texts, key.types[id], variable);
  return read(variable, variable.kind === "number" ? plainNumber(key, texts[0]) : texts[0]);
}

function textsFor(key, id, value, count) {
  var holder = HOLDERS[key.types[id].holder];
  if (holder) return holder.texts(value, count, key.types[id]);
  return [key.program.values[id].kind === "number" ? localNumber(key, show(value)) : show(value)];
}

function owns(object, name) {
  return Object.prototype.hasOwnProperty.call(object, name);
}

// As in stored.py.
function listed(value) {
  return Array.isArray(value) ? value.map(show).join("\n") : show(value);
}

// What a value's fields give. A list that they hold in another order, or in fewer slots, is known while they stay so.
function heldBy(key, sheet, id, texts, memory) {
  var value = valueOf(key, id, texts), last = memory[id];
  if (!Array.isArray(value)) return value;
  if (last && show(last.value) === show(value)) return last.value;
  return owns(sheet.exact, id) && sheet.exact[id][0] === listed(value) ? run(key.program, sheet.exact[id][1], {}) : value;
}

// What a value's formula gives now, and a record of the fields that it read. `memory` has the last of these by id.
function workOut(key, sheet, id, textsOf, memory) {
  var program = key.program, known = Object.create(null), inputs = [];
  key.needs[id].forEach(function (name) {
    var variable = program.values[name];
    if (owns(key.fields, name)) {
      known[name] = heldBy(key, sheet, name, textsOf(name), memory);
      inputs.push(show(known[name]));
    } else {
      known[name] = coerce(variable, run(program, owns(sheet.kept, name) ? sheet.kept[name] : variable.code, known));
    }
  });
  var variable = program.values[id], value = coerce(variable, run(program, variable.code, known));
  return { inputs: inputs.join("\n"), value: value, texts: null };
}

// As workOut, with the `texts` to write: only if the fields are empty or an input has changed, so an override stays.
function decide(key, sheet, id, textsOf, memory) {
  var before = memory[id], now = workOut(key, sheet, id, textsOf, memory), texts = textsOf(id);
  var spent = key.current.indexOf(id) >= 0 && show(valueOf(key, id, texts)) !== show(before.value);
  var empty = key.program.values[id].kind !== "tick" && !texts.join("");
  if (empty || (now.inputs !== before.inputs && !spent)) now.texts = textsFor(key, id, now.value, texts.length);
  return now;
}
