"""The author's pictures under the text of every page."""

from rulepress.game.bleed import widest_bleed
from rulepress.game.geometry import Geometry
from rulepress.layout.engine import CSS
from rulepress.layout.engine.press import Press
from rulepress.layout.page_summary import PageKind
from rulepress.source.pictures import checked_picture, identify


def takes_background(kind: PageKind) -> bool:
    return kind.name not in ("cover", "turned")


def note_backgrounds(press: Press) -> None:
    """Counts them among the files that a page is made from, so that a preview shows it anew when they change."""
    if given := press.edition.book.page_background:
        for path in given.sides().values():
            press.edition.game.folder.data(path, path.at)


def background_styles(press: Press, page: Geometry) -> list[CSS]:
    given, folder = press.edition.book.page_background, press.edition.game.folder
    if not given or press.ink_saver:
        return []
    bleed = widest_bleed(press.edition)
    backgrounds = {}
    for side, path in given.sides().items():
        url, picture = checked_picture(folder, path, path.at), identify(folder.data(path), path, path.at)
        assert picture
        width = max(page.width + 2 * bleed, (page.height + 2 * bleed) * picture.ratio)
        backgrounds[side] = url, round(width, 2), round(width / picture.ratio, 2)
    return [press.parse(press.theme().render("base/page-background.css", backgrounds=backgrounds))]
