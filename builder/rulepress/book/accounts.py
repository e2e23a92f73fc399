"""Says of every Markdown file whether an edition prints it, and if not, why."""

from rulepress.book.chapter import draft_chapter
from rulepress.book.order import (
    NOT_CHAPTERS,
    ChapterFile,
    chapter_files,
    drafts,
    files_named,
    handout_files,
    is_handout,
    is_part,
    reference_file,
)
from rulepress.book.scope import Scope, Setting
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import labels_of
from rulepress.markdown.elements import is_empty
from rulepress.markdown.front_matter import split_front_matter
from rulepress.source.comments import without_comments
from rulepress.source.files import MARKDOWN


def left_out_files(edition: Edition) -> dict[str, str]:
    """The reason for each file of which the edition prints nothing as a chapter, a handout or its reference."""
    game = edition.game
    others = (*handout_files(edition), reference_file(edition))
    listed = {path: ChapterFile(path, is_named=True) for path in others if path}
    listed |= {file.path: file for file in chapter_files(edition)}
    left_as_drafts = drafts(edition)
    reasons = {}
    for path in [game.single] if game.single else game.folder.files(".", MARKDOWN):
        if path in listed:
            reasons[path] = _why_empty(listed[path], edition)
        elif path in left_as_drafts:
            reasons[path] = f"a draft, by `{left_as_drafts[path]}`"
        else:
            reasons[path] = _why_not_listed(path, edition)
    return {path: reason for path, reason in reasons.items() if reason}


def _why_empty(file: ChapterFile, edition: Edition) -> str:
    book, source = edition.book, edition.game.folder.source(file.path)
    setting = Setting(edition, geometry_of(book.paper, book.columns), labels_of(book.language))
    draft = draft_chapter(Scope.of(file, source, setting))
    if draft.has_directives or not is_empty(draft.root):
        return ""
    has_text = without_comments(split_front_matter(source)[1]).text.strip()
    return "all its text is hidden, or for other editions" if has_text else "it has no text"


def _why_not_listed(path: str, edition: Edition) -> str:
    game = edition.game
    if path in game.data_notes:
        return "it belongs to a collection, as an entry or a layout"
    if is_part(path, edition):
        return "the chapter of a genre, playbook, kind or option that is not printed"
    if is_handout(path, edition):
        return "a handout of another edition"
    if any(path in files_named(change.file, game.folder) for change in edition.book.chapter_changes):
        return "`chapters` drops or replaces it"
    if edition.book.chapters is not None:
        return "`chapters` does not name it"
    if game.folder.files("chapters", MARKDOWN):
        return "it is outside chapters/, and neither `chapters` nor `handouts` names it"
    place = next((name for name in NOT_CHAPTERS if path.startswith(name)), path)
    return f"`{place}` is not searched for chapters"
