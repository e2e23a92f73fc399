"""The box for a value's present level."""

from sheets import field_places, make_sheet


def test_now_stands_nearer_to_its_own_value_than_to_the_next(make_game):
    values = "derived: {Health: {formula: 1d6, track: yes}, Nerve: {formula: 1d6, track: yes}}\n"
    game = make_game(f"paper: a4\n{values}sheet: {{layout: statistics}}")
    at = field_places(make_sheet(game / "sheet.pdf", game))
    assert at["health"].top == at["nerve"].top
    assert at["health_current"].left - at["health"].right < at["nerve"].left - at["health_current"].right
