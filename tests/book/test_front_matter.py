import pytest

from rulepress.markdown.front_matter import split_front_matter
from rulepress.source.files import Source


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("---\ntitle: Gear\norder: 2\n---", "Gear"),
        ('---\ntitle: "Caf\\u00e9" # a place\norder: 2\n---', "Café"),
        ("---\ntitle: >\n  Two\n  lines\norder: 2\n---", "Two lines"),
        ("---\nTitle: 'It''s'\nnav_order: 2\nseo:\n  title: Other\n---", "It's"),
        ("---\ntitle: Part 1: The road\norder: 2\n---", "Part 1: The road"),
        ("---\ntitle: [Draft]\norder: 2\n---", "[Draft]"),
        ("---\ntitle: &c and more\norder: 2\n---", "&c and more"),
        ("---\ntitle: Old\ntitle: New\norder: 2\n---", "New"),
        ('---\ntags: [open\ntitle: "Gear"\norder: 2\n---', "Gear"),
        ("---\ntitle:Gear\norder:2\n---", "Gear"),
        ("+++\ntitle = 'Gear'\nweight = 2\n[params]\ntitle = 'Other'\n+++", "Gear"),
        ("+++\ntitle = Gear\nweight = 2\n+++", "Gear"),
    ],
)
def test_front_matter_gives_its_keys_even_when_broken(head, title):
    front, text = split_front_matter(Source("a.md", "a.md", f"{head}\nText"))
    assert (front.title, front.order) == (title, 2)
    assert text == "\n" * (head.count("\n") + 1) + "Text"
