// Keeps a sheet's calculated fields up to date. It runs after runtime.js, on the data that manifest.py gives it.
// A field is written only when what it depends on has changed, or when it is empty, so a typed override stays.

var memories = Object.create(null);

// pdf.js and older MuPDF hand over text that looks like a number only as that number, and pdf.js takes 2,500 for 2.5.
var TAKES_COMMAS = typeof app !== "undefined" && app.viewerType === "PDF.js";

function losesText(field) {
  return TAKES_COMMAS || field.valueAsString === undefined;
}

function textOf(name, decimalMark) {
  var field = doc.getField(name);
  if (!field) return "";
  if (!losesText(field)) return String(field.valueAsString).trim();
  return typeof field.value === "number" ? String(field.value).replace(".", decimalMark) : String(field.value).trim();
}

function isTicked(text) {
  return !/^(off|no|false|)$/i.test(text);
}

function textsOf(sheet, id) {
  var key = KEYS[sheet.key], mark = key.program.values[id].kind === "number" ? key.decimal_mark : ".";
  return key.fields[id].map(function (name) { return textOf(sheet.prefix + name, mark); });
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
    value: function (texts) { return fraction(texts.filter(isTicked).length); }
  },
  checklist: {
    value: function (texts, type, variable) {
      var names = type.names.filter(function (name, index) { return isTicked(texts[index]); });
      names = names.concat(texts.slice(type.names.length).filter(Boolean));
      return type.several || names.length > 1 ? names : read(variable, names[0] || "");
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

// As Numerals in sheet/numerals.py: a number as formulas write it, and as the book's language does.
function plainNumber(key, typed) {
  var parts = typed.split(key.decimal_mark), groups = parts[0].split(new RegExp("[" + key.group_marks + "]"));
  function fits(group, index) { return index ? group.length === 3 : /^[-+\u2212\u2013]?[1-9][0-9]?[0-9]?$/.test(group); }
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

// What a value's formula gives now, and a record of the fields that it read.
function workOut(sheet, id) {
  var key = KEYS[sheet.key], program = key.program, known = Object.create(null), inputs = [];
  key.needs[id].forEach(function (name) {
    var variable = program.values[name];
    if (owns(key.fields, name)) {
      known[name] = valueOf(key, name, textsOf(sheet, name));
      inputs.push(show(known[name]));
    } else {
      known[name] = coerce(variable, run(program, owns(sheet.kept, name) ? sheet.kept[name] : variable.code, known));
    }
  });
  var variable = program.values[id], value = coerce(variable, run(program, variable.code, known));
  return { inputs: inputs.join("\n"), value: value, texts: null };
}

function remember(sheet) {
  if (memories[sheet.prefix]) return;
  var memory = memories[sheet.prefix] = Object.create(null);
  Object.keys(KEYS[sheet.key].needs).forEach(function (id) { memory[id] = workOut(sheet, id); });
}

function decide(sheet, id) {
  var key = KEYS[sheet.key], variable = key.program.values[id];
  var before = memories[sheet.prefix][id], now = workOut(sheet, id), texts = textsOf(sheet, id);
  var spent = key.current.indexOf(id) >= 0 && show(valueOf(key, id, texts)) !== show(before.value);
  var empty = variable.kind !== "tick" && !texts.join("");
  if (empty || (now.inputs !== before.inputs && !spent)) now.texts = textsFor(key, id, now.value, texts.length);
  memories[sheet.prefix][id] = now;
}

var sheetsByPrefix = Object.create(null);
SHEETS.forEach(function (sheet) { sheetsByPrefix[sheet.prefix] = sheet; });

// By a field's name, the value that it belongs to and its place among that value's fields.
var PLACES = KEYS.map(function (key) {
  var places = Object.create(null);
  Object.keys(key.fields).forEach(function (id) {
    key.fields[id].forEach(function (name, slot) { places[name] = { id: id, slot: slot }; });
  });
  return places;
});

// With several sheets in a file, a name starts with its sheet's prefix: c2__gear__1.
function placeOf(name) {
  var prefix = name.slice(0, name.indexOf("__") + 2);
  for (var end = prefix.length; !sheetsByPrefix[prefix] && end > 1; prefix = name.slice(0, end)) {
    end = name.indexOf("__", end) + 2;
  }
  var sheet = sheetsByPrefix[prefix] || sheetsByPrefix[""];
  var place = PLACES[sheet.key][name.slice(sheet.prefix.length)] || {};
  return { sheet: sheet, id: place.id, slot: place.slot };
}

SHEETS.slice(0, READ_AT_ONCE).forEach(remember);

return {
  wake: function (event) {
    remember(placeOf(event.target.name).sheet);
  },
  // Takes the marks out of thousands that this viewer would read as decimals.
  typed: function (event) {
    var place = placeOf(event.target.name), key = KEYS[place.sheet.key], typed = String(event.value).trim();
    remember(place.sheet);
    if (!place.id || key.program.values[place.id].kind !== "number" || !losesText(event.target)) return;
    var seen = TAKES_COMMAS ? typed.replace(",", ".") : typed, plain = plainNumber(key, typed);
    if (readNumber(seen) && seen !== plain) event.value = localNumber(key, plain);
  },
  calculate: function (event) {
    var place = placeOf(event.target.name), memory = memories[place.sheet.prefix];
    if (memory && !place.slot) decide(place.sheet, place.id);
    var texts = memory && memory[place.id].texts;
    if (texts) event.value = texts[place.slot] || "";
    else event.rc = false;
  }
};
