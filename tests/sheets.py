"""Helpers for tests of character sheets: making one, reading its fields, and typing into it with MuPDF."""

import json
import subprocess
from typing import NamedTuple

import pikepdf

from support import run

POINT = 25.4 / 72
TYPIST = """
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
"""


def make_sheet(path, *args):
    """Runs `rulepress sheet`, which must have nothing to complain of."""
    result = run("sheet", *args, "-o", path)
    assert (result.exit_code, result.stderr) == (0, ""), result.stderr
    return path


def widgets_of(page):
    return [one for one in page.get("/Annots", []) if one.Subtype == "/Widget"]


def field_values(path):
    with pikepdf.open(path) as pdf:
        return {str(field.T): str(field.V) for field in pdf.Root.AcroForm.Fields}


class Place(NamedTuple):
    """In millimetres from the top left corner of a page, which counts from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


def field_places(path):
    places = {}
    with pikepdf.open(path) as pdf:
        for number, page in enumerate(pdf.pages, 1):
            height = float(page.MediaBox[3]) * POINT
            for widget in widgets_of(page):
                left, bottom, right, top = (float(side) * POINT for side in widget.Rect)
                places[str(widget.T)] = Place(number, left, height - top, right, height - bottom)
    return places


def page_sizes(path):
    """In whole millimetres."""
    with pikepdf.open(path) as pdf:
        return [tuple(round(float(side) * POINT) for side in page.MediaBox[2:4]) for page in pdf.pages]


def run_in_mutool(script, folder):
    """What a script prints, as JSON. MuPDF only warns when a document's script fails."""
    (folder / "script.js").write_text(script, encoding="ascii")
    done = subprocess.run(["mutool", "run", folder / "script.js"], capture_output=True, text=True, check=False)
    complaints = [line for line in done.stderr.splitlines() if "ICC support" not in line]
    assert (done.returncode, complaints) == (0, [])
    return json.loads(done.stdout)


def type_into(path, *steps, save=False, scripts=True):
    """Each step is {name: text, or True to click a box}. Gives all fields after each; `save` updates the file."""
    with pikepdf.open(path) as pdf:
        names = [[str(widget.T) for widget in widgets_of(page)] for page in pdf.pages]
    job = {"path": str(path), "names": names, "steps": steps, "save": save and str(path), "scripts": scripts}
    return run_in_mutool(f"var job = {json.dumps(job)};{TYPIST}", path.parent)


def page_texts(path):
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]
