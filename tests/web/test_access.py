"""axe-core's verdict on each view, and the page without its script."""

import pytest

from support import ROOT
from tabs import ChromiumTab
from web_games import tap, visit

AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
SERIOUS = """() => axe.run({resultTypes: ["violations"]}).then(found => found.violations
    .filter(one => ["serious", "critical"].includes(one.impact)).map(one => [one.id, one.nodes[0].html]))"""


@pytest.fixture
def tab(tab):
    if not isinstance(tab, ChromiumTab):
        pytest.skip("only Chromium can be told to change its colours")
    yield tab
    tab.page.emulate_media(color_scheme="light", forced_colors="none")


@pytest.mark.parametrize(
    ("width", "media"), [(320, {"color_scheme": "dark"}), (320, {"forced_colors": "active"}), (1200, {})]
)
def test_axe_finds_nothing_serious(tab, rulebook, width, media):
    tab.page.emulate_media(**media)
    visit(tab, rulebook.as_uri(), width=width).evaluate(AXE.read_text())
    assert tab.evaluate(SERIOUS) == []
    views = [("main a.app-chip", "Spells", "[data-view] .app-results a"), (".app-tab-dice", "", ".app-pad")]
    views += [(".app-start a", "", ".app-builder"), (".app-start button", "", ".is-live")]
    for control, text, shown in views if width == 320 else views[-1:]:
        tap(tab, control, text)
        tab.until(shown)
        assert tab.evaluate(SERIOUS) == [], control


def test_without_scripts_the_page_has_its_sheet_and_a_way_to_the_contents(tab, rulebook):
    with tab.page.context.browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(rulebook.as_uri())
        assert page.locator(".app-bar").count() == 0
        assert page.locator(".to-contents").is_visible()
        assert "Grit" in page.inner_text(".blank-sheet")
