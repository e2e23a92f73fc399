"""What the viewer may ask about the pages that it shows. Each answer is None if there is no such page."""

import math
import posixpath
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from rulepress.pdf.looking import links_on
from rulepress.preview import finding
from rulepress.preview.session import GoodView, Session

USUAL_PIXELS, FEWEST_PIXELS, LARGEST_PICTURE = 1100, 50, 40_000_000


@dataclass(frozen=True)
class Question:
    session: Session
    good: GoodView
    query: Mapping[str, str]

    @property
    def index(self) -> int | None:
        """Of the page whose version is named."""
        versions = [leaf.version for leaf in self.good.view.leaves]
        return versions.index(version) if (version := self.query.get("version", "")) in versions else None

    def number(self, name: str, usual: float = 0) -> float:
        with suppress(KeyError, ValueError):
            if math.isfinite(number := float(self.query[name])):
                return number
        return usual


def picture(asked: Question) -> bytes | None:
    if (index := asked.index) is None:
        return None
    leaf = asked.good.view.leaves[index]
    widest = math.sqrt(LARGEST_PICTURE * leaf.width / leaf.height)
    width = round(min(max(asked.number("width", USUAL_PIXELS), FEWEST_PIXELS), widest))
    bleed = asked.good.loaded.printer.bleed if asked.number("bleed") else 0
    asked.good.view.picture(index, width, bleed).save(output := BytesIO(), "PNG", compress_level=1)
    return output.getvalue()


def file_name(good: GoodView, view: str) -> str:
    edition = good.loaded.edition
    return f"{edition.game.id}-{edition.id}-{posixpath.basename(view)}"


def _links(asked: Question) -> object:
    if (index := asked.index) is None:
        return None
    links, places = links_on(*asked.good.view.proof(index)), asked.good.view.places()
    return [
        {"patch": link.patch, "url": link.url, "place": places.get(link.name)}
        for link in links
        if link.name in places or link.url.startswith(("https://", "http://", "mailto:"))
    ]


def _source(asked: Question) -> object:
    if (index := asked.index) is None:
        return None
    found = finding.source_of(asked.good.view, asked.session.folder, index, asked.number("left"), asked.number("top"))
    return {"source": asked.session.source(found.at), "isGuess": found.is_guess}


def _search(asked: Question) -> object:
    hits = [{"page": page, "patches": at} for page, at in finding.search(asked.good.view, asked.query.get("words", ""))]
    return {"hits": hits, "isCutShort": len(hits) >= finding.MOST_HITS}


def _outline(asked: Question) -> object:
    return [line._asdict() for line in asked.good.view.outline()]


def _change(asked: Question) -> object:
    return {"place": asked.good.before and asked.good.view.first_change(asked.good.before)}


AS_JSON: dict[str, Callable[[Question], object]] = {
    "/links": _links,
    "/source": _source,
    "/search": _search,
    "/outline": _outline,
    "/change": _change,
}
