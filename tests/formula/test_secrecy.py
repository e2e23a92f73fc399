import pytest

from rulepress.diagnostics import Position, RulepressError
from rulepress.formula.secrecy import Condition, condition_of

TAGS = {"gm", "players", "full-text"}


def judged(label, tags=TAGS):
    return condition_of(label, tags, Position("a.md"), "Write `only: TAG`.")


@pytest.mark.parametrize(
    "label",
    ["gm", "GM only", "gm_only", "gmOnly", "only-gm", "For the GM’s eyes only", "GMs only", "The twist (GM only)",
     "GM secret: the twist", "GM Notes", "if gm", "nur für den GM"],
)  # fmt: skip
def test_a_mark_that_names_a_tag_acts_as_only(label):
    assert judged(label) == Condition("only", ("gm",))


def test_a_mark_may_name_several_tags_or_exclude_one():
    assert judged("GM and full text only") == Condition("only", ("gm", "full_text"))
    assert judged("Not for players") == judged("hidden from players") == Condition("except", ("players",))


@pytest.mark.parametrize("label", ["secret", "Spoilers!", "DM", "Keeper only", "Geheim", "Secret: he is dead"])
def test_any_other_mark_stops_a_game_that_has_tags(label):
    with pytest.raises(RulepressError, match="only: gm"):
        judged(label)
    assert judged(label, tags=()) is None


@pytest.mark.parametrize("label", ["Secret doors", "Melee only", "Warden", "Notes", "Only", "What the GM does", ""])
def test_an_ordinary_label_is_no_mark(label):
    assert judged(label) is None
