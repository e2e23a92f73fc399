// Keeps a PDF's calculated fields up to date. It runs after runtime.js and fields.js, on the data of manifest.py.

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

// Gives the texts of a value's fields on this sheet.
function readerOf(sheet) {
  var key = KEYS[sheet.key];
  return function (id) {
    var mark = key.program.values[id].kind === "number" ? key.decimal_mark : ".";
    return key.fields[id].map(function (name) { return textOf(sheet.prefix + name, mark); });
  };
}

function remember(sheet) {
  if (memories[sheet.prefix]) return;
  var key = KEYS[sheet.key], memory = memories[sheet.prefix] = Object.create(null);
  Object.keys(key.needs).forEach(function (id) { memory[id] = workOut(key, sheet, id, readerOf(sheet), memory); });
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
  // Clears the rivals of a box. Viewers call this before or after they tick it, so its own state is not asked for.
  ticked: function (name) {
    var place = placeOf(name);
    remember(place.sheet);
    KEYS[place.sheet.key].rivals[place.id].forEach(function (rival) {
      var full = place.sheet.prefix + rival;
      if (full !== name && isTicked(textOf(full, "."))) doc.getField(full).value = "Off";
    });
  },
  calculate: function (event) {
    var place = placeOf(event.target.name), memory = memories[place.sheet.prefix];
    var sheet = place.sheet;
    if (memory && !place.slot) memory[place.id] = decide(KEYS[sheet.key], sheet, place.id, readerOf(sheet), memory);
    var texts = memory && memory[place.id].texts;
    if (texts) event.value = texts[place.slot] || "";
    else event.rc = false;
  }
};
