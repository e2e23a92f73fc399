"""One seeded spell book in two forms: printed from a CSV file, and typed out in plain Markdown."""

import csv
from random import Random

from generated_book import WORDS

CLASSES = ["Bard", "Druid", "Priest", "Ranger", "Witch", "Wizard"]
LEVELS = range(10)


def spells(count):
    random = Random(1)

    def words(fewest, most):
        return " ".join(random.choices(WORDS.split(), k=random.randint(fewest, most))).capitalize()

    def paragraph():
        return " ".join(f"{words(6, 18)}." for _ in range(random.randint(2, 6)))

    return [
        {
            "Name": f"{words(1, 2).title()} {number}",
            "Level": random.choice(LEVELS),
            "Classes": ", ".join(sorted(random.sample(CLASSES, random.randint(1, 4)))),
            "Range": words(1, 3),
            "Duration": words(1, 4),
            "Text": "\n\n".join(paragraph() for _ in range(random.randint(1, 3))),
        }
        for number in range(count)
    ]


def _write(folder, rules, lists, entries):
    (folder / "chapters").mkdir(parents=True)
    (folder / "game.yaml").write_text(f"title: Spells\nlanguage: en\ncontents: 1\n{rules}", encoding="utf-8")
    (folder / "chapters/1.md").write_text(f"# Lists\n\n{lists}\n", encoding="utf-8")
    (folder / "chapters/2.md").write_text(f"# Spells\n\n{entries}\n", encoding="utf-8")


def write_spell_book(folder, count):
    _write(folder, "collections: {Spells: spells.csv}\n", "::list spells group=classes,level", "::entries spells")
    with (folder / "spells.csv").open("w", encoding="utf-8", newline="") as file:
        rows = spells(count)
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def write_typed_spell_book(folder, count):
    """With the same lists, page numbers and index."""
    rows, lists, entries = spells(count), [], []
    for name in CLASSES:
        lists.append(f"## {name}")
        for level in LEVELS:
            known = [row["Name"] for row in rows if row["Level"] == level and name in row["Classes"]]
            if known:
                lists += [f"**Level {level}**", "\n".join(f"- [[#{spell}]]" for spell in known)]
    for row in rows:
        facts = "\n".join(f"**{field}** {row[field]}" for field in ("Level", "Classes", "Range", "Duration"))
        entries += [f"## [{row['Name']}]{{.index}}", facts, row["Text"]]
    _write(folder, "", "\n\n".join(lists), "\n\n".join(entries))
