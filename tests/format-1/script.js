var job = {"path": "/work/main/tests/format-1/filled.pdf", "names": [["name", "sign", "calling", "player", "grit", "grit_mod", "quick_wits", "quick_wits_mod", "purse", "boat", "luck", "luck_mod", "luck_current", "luck_current_mod", "magic", "magic_mod", "magic_current", "magic_current_mod", "vigour", "weapon_die", "level", "hit_die", "past", "keepsake", "secret", "temper", "stress__1", "stress__2", "stress__3", "stress__4", "stress__5", "stress__6", "strong"], ["carry", "pace", "stamina", "stamina_current", "motto", "motto_used", "find", "gear__1", "gear__2", "gear__3", "gear__4", "tongues__1", "tongues__2", "history", "pack__1", "pack__2", "pack__3", "riding", "haggling", "training_left", "guild", "temple", "favours_left", "notes"]], "steps": [{"name": "\u0141ucja Dvo\u0159\u00e1k-\u0150ri"}, {"luck": "7"}, {"stamina_current": "12"}, {"vigour": "20"}, {"player": "010"}, {"stress__1": true}, {"stress__2": true}, {"motto_used": true}, {"history": "Born at sea.\nLeft it."}], "save": "/work/main/tests/format-1/filled.pdf", "scripts": true};
var doc = new PDFDocument(job.path), pages = [], widgets = {}, states = [];
if (job.scripts) doc.enableJS();
for (var number = 0; number < doc.countPages(); number++) {
  pages.push(doc.loadPage(number));
  pages[number].getWidgets().forEach(function (widget, index) { widgets[job.names[number][index]] = widget; });
}
job.steps.forEach(function (step) {
  Object.keys(step).forEach(function (name) {
    if (step[name] === true) widgets[name].toggle();
    else if (widgets[name].getFieldType() === "combobox") widgets[name].setChoiceValue(step[name]);
    else widgets[name].setTextValue(step[name]);
  });
  pages.forEach(function (page) { page.update(); });
  var state = {};
  Object.keys(widgets).forEach(function (name) { state[name] = widgets[name].getValue(); });
  states.push(state);
});
if (job.save) doc.save(job.save, "incremental");
print(JSON.stringify(states));
