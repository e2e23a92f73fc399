"""What a chapter's front matter says of its pages: its own columns, and how many pages it must fit."""

from dataclasses import dataclass, replace

from rulepress.book.model import Chapter, PageLimit
from rulepress.book.order import chapter_files, handout_files, reference_file
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report, counted
from rulepress.game.game import Edition
from rulepress.game.geometry import NARROWEST_COLUMN
from rulepress.markdown.front_matter import split_front_matter
from rulepress.schema.page_keys import Role, read_page_keys
from rulepress.source.files import Source


@dataclass(frozen=True)
class ChapterPages:
    setting: Setting
    """With the chapter's own columns, by which its tables and maps are sized."""
    columns: int = 0
    limit: PageLimit | None = None
    footnotes: str | None = None

    def applied_to(self, chapter: Chapter) -> Chapter:
        blocks = tuple(replace(block, columns=self.columns) for block in chapter.blocks)
        at_foot = (self.footnotes or self.setting.edition.book.footnotes) == "page"
        new_page = True if self.limit else chapter.new_page
        return replace(chapter, blocks=blocks, limit=self.limit, new_page=new_page, notes_at_foot=at_foot)


def roles_of(source: Source, edition: Edition, role: Role) -> list[Role]:
    """`role`, and whatever else the file is printed as."""
    roles = [role]
    if role != "handout" and source.path in handout_files(edition):
        roles.append("handout")
    if role != "reference" and source.path == reference_file(edition):
        roles.append("reference")
    if role != "chapter" and any(file.path == source.path for file in chapter_files(edition)):
        roles.append("chapter")
    return roles


def chapter_pages(source: Source, setting: Setting, report: Report, role: Role = "chapter") -> ChapterPages:
    """In a file that is a handout too, `pages` is the handout's, and so are `columns` for another paper."""
    front = split_front_matter(source)[0].keys
    if not front:
        return ChapterPages(setting)
    roles = roles_of(source, setting.edition, role)
    keys = read_page_keys(front, roles, report)
    limit = PageLimit(keys.pages, front["pages"].at) if keys.pages and roles == ["chapter"] else None
    if not keys.columns or keys.paper or keys.orientation or keys.panels or keys.fold:
        return ChapterPages(setting, limit=limit, footnotes=keys.footnotes)
    page = replace(setting.geometry, columns=keys.columns)
    if page.column_width < NARROWEST_COLUMN:
        message = f"a page of this book has no room for {counted(keys.columns, 'column')}"
        report.error(message, front["columns"].at, f"Give fewer: the text is {page.text_width:.0f} mm wide.")
    return ChapterPages(replace(setting, geometry=page), keys.columns, limit, keys.footnotes)
