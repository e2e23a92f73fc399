"""A seeded manuscript with the usual mix of a game book: short and long files, lists, roll tables and links."""

from random import Random

WORDS = """the a of and to in with under every traveller lantern marsh bargain warden ancient crossing rumour salt
village treasure careful dangerous underground companion remember weather morning expedition door key river tower
forgotten merchant wound silence gather follows offers carries distrusts"""
FILES = 48


def write_book(folder):
    random = Random(1)

    def sentence(fewest=6, most=18):
        return " ".join(random.choices(WORDS.split(), k=random.randint(fewest, most))).capitalize()

    def paragraph():
        link = f" See [{sentence(1, 2)}]({random.randrange(FILES)}.md)." * (random.random() < 0.08)
        return f"**{sentence(1, 2)}.** " + " ".join(f"{sentence()}." for _ in range(random.randint(2, 6))) + link

    def items():
        return "\n".join(f"- {sentence()}" for _ in range(random.randint(3, 8)))

    def table():
        sides = random.choice([6, 6, 10, 20])
        rows = (f"| {face} | {sentence(1, 2)} | {sentence(2, 14)} |" for face in range(1, sides + 1))
        return "\n".join([f"| d{sides} | Name | Result |", "|---|---|---|", *rows])

    folder.mkdir(parents=True)
    for number in range(FILES):
        parts = [f"# {sentence(1, 3)}"]
        for _ in range(random.choice([2, 3, 3, 4, 6, 10, 18])):
            parts += [
                f"## {sentence(1, 3)}",
                *(random.choice([paragraph, paragraph, items, table])() for _ in range(3)),
            ]
        (folder / f"{number}.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
