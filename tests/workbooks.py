"""Small workbooks, and the entries that a data file gives."""

import datetime
import io
import zipfile

import odfdo
import openpyxl

from rulepress.diagnostics import Position, Report
from rulepress.source.data.reading import read_listing
from rulepress.source.files import Folder
from rulepress.source.yaml import text_at
from support import write_game

JANUARY_4 = datetime.date(2026, 1, 4)


def xlsx(rows, change=lambda sheet: None):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(output)
    return output.getvalue()


def ods(rows, change=lambda table: None):
    document, table, output = odfdo.Document("spreadsheet"), odfdo.Table("Sheet"), io.BytesIO()
    table.set_values(rows)
    change(table)
    document.body.clear()
    document.body.append(table)
    document.save(output)
    return output.getvalue()


def read(folder, path, files):
    write_game(folder, files)
    report, entries = Report(), []
    with report.collecting():
        entries = read_listing(Folder(folder), text_at(path, Position("game.yaml")), "gear", report).entries
    by_name = {name: {key.lower(): node for key, node in fields.items()} for name, fields in entries}
    return by_name, "\n".join(map(str, report.problems))


def read_one(folder, name, content):
    return read(folder, name, {name.partition("#")[0]: content.encode() if isinstance(content, str) else content})


def with_rich_words(workbook, runs):
    """Excel keeps text among the workbook's shared strings, which openpyxl does not write."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/words.xml" ContentType="{kind}"/><Override'
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(output, "w") as new:
        new.writestr("xl/words.xml", f'<sst xmlns="{main}"><si>{runs}</si></sst>')
        for name in old.namelist():
            xml = old.read(name).decode().replace('"inlineStr"><is><t>RICH</t></is>', '"s"><v>0</v>')
            new.writestr(name, xml.replace("<Override", listed, 1))
    return output.getvalue()
