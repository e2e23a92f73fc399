"""Reads an edition's text: `book` drafts each file, templates write its parts, and `book` finishes and binds it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rulepress.book.anchors import slug
from rulepress.book.blocks import on_paper
from rulepress.book.chapter import ChapterTree, Draft, draft_chapter, finish_chapter
from rulepress.book.chapter_pages import chapter_pages
from rulepress.book.contents import title_of
from rulepress.book.handouts import Handout, handout_id, handouts_of
from rulepress.book.manuscript import Manuscript, bind, credits_source, unbound
from rulepress.book.model import Block, Chapter, CitedBook
from rulepress.book.order import ChapterFile, chapter_files, drafts, reference_file, stem
from rulepress.book.passages import mark_changes
from rulepress.book.scope import Scope, Setting
from rulepress.book.tree import BookTree, book_tree
from rulepress.book.units import Unit
from rulepress.diagnostics import Report, fault
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.source.cache import ResultCache
from rulepress.source.files import Source, digest
from rulepress.theme.theme import Theme

REFERENCE_ID = "quick_reference"


def read_tree(theme: Theme, setting: Setting, report: Report) -> BookTree:
    """For whatever is not laid out on pages."""
    edition, chapters, appendices = setting.edition, [], []
    setting = _citing(setting)
    for file, id in _chapter_ids(setting, report):
        with report.collecting():
            source = edition.game.folder.source(file.path)
            chapters.append(_tree(draft_chapter(Scope.of(file, source, setting)), id, theme))
    # A file that is a chapter too is there already.
    read = {chapter.source.path for chapter in chapters}
    for handout in handouts_of(edition, report).values():
        if handout.source.path not in read:
            appendices.append(_tree(handout.draft(setting), handout_id(handout), theme))
    if (path := reference_file(edition)) and path not in read | {text.source.path for text in appendices}:
        draft = draft_chapter(Scope(setting, edition.game.folder.source(path)))
        appendices.append(_tree(draft, REFERENCE_ID, theme, title=setting.labels["reference"]))
    written = credits_source(edition)
    credits = _tree(draft_chapter(Scope(setting, written)), "title-page", theme, titled=False) if written else None
    for text in (*chapters, *appendices, *filter(None, [credits])):
        report.extend(text.scope.report.problems)
    chapters, appendices = ([text for text in texts if text.has_text] for texts in (chapters, appendices))
    tree = book_tree(chapters, appendices, credits, setting, report)
    report.stop_on_errors()
    return tree


def read_book(theme: Theme, setting: Setting, report: Report, result_cache: ResultCache | None = None) -> Manuscript:
    chapters = _read_chapters(theme, setting, report, result_cache or ResultCache(theme.folder))
    source = credits_source(setting.edition)
    credits = read_alone(source, "title-page", theme, setting, report) if source else ()
    manuscript = bind(chapters, credits, _citing(setting), report)
    report.stop_on_errors()
    return manuscript


def read_cited(theme: Theme, setting: Setting, result_cache: ResultCache) -> CitedBook:
    """What it takes to find things in a book that a supplement is based on. Its warnings are for its own author."""
    report = Report()
    chapters = _read_chapters(theme, setting, report, result_cache)
    report.stop_on_errors()
    outlines = (
        replace(chapter, source=replace(chapter.source, text=""), links=(), blocks=(), problems=())
        for chapter in chapters
    )
    return CitedBook(setting.edition.game.id, title_of(chapters, setting.edition), tuple(outlines))


def _citing(setting: Setting) -> Setting:
    """Where nothing is laid out, a supplement cites its base without page numbers."""
    return setting if setting.cited_books else replace(setting, cited_books=partial(_books_below, setting.edition))


def _books_below(edition: Edition) -> list[CitedBook]:
    """Those that a supplement is based on, without their pages."""
    if not (base := edition.base):
        return []
    book, report = base.book, Report()
    with edition.game.folder.reading_base():
        setting = Setting(base, geometry_of(book.paper, book.columns, book.margins), load_labels(book, report))
        theme = Theme(book.theme, base, setting.labels, report, ink_saver=False)
        return [read_cited(theme, setting, ResultCache(base.game.folder)), *_books_below(base)]


def read_reference(theme: Theme, setting: Setting, report: Report) -> Unit | None:
    if not (path := reference_file(setting.edition)):
        return None
    source = setting.edition.game.folder.source(path)
    pages = chapter_pages(source, setting, report, "reference")
    blocks = read_alone(source, "reference", theme, pages.setting, report)
    report.stop_on_errors()
    printed = (block for block in blocks if block.kind != "break" and not block.sheet)
    return Unit(tuple(replace(block, columns=pages.columns) for block in printed))


def read_handout(handout: Handout, theme: Theme, setting: Setting, report: Report) -> Chapter:
    chapter = on_paper(_tree(handout.draft(setting), handout_id(handout), theme))
    report.extend(chapter.problems)
    for block in chapter.blocks:
        if block.sheet:
            report.error("a handout cannot hold a sheet", block.at, "Delete the line: each sheet is a file already.")
    return replace(chapter, blocks=unbound(chapter, _citing(setting)))


def read_alone(source: Source, id: str, theme: Theme, setting: Setting, report: Report) -> tuple[Block, ...]:
    """Text that is printed apart from the chapters."""
    chapter = on_paper(_tree(draft_chapter(Scope(setting, source)), id, theme, titled=False))
    report.extend(chapter.problems)
    return unbound(chapter, _citing(setting))


def _tree(draft: Draft, id: str, theme: Theme, titled: bool = True, title: str = "") -> ChapterTree:
    markup = []
    for part in draft.parts:
        html = ""
        with draft.scope.report.collecting():
            html = theme.render(part.template, page=draft.scope.setting.geometry, **part.data)
        markup.append(html)
    return finish_chapter(draft, markup, id, titled, title)


def _chapter_ids(setting: Setting, report: Report) -> Iterator[tuple[ChapterFile, str]]:
    folder, files = setting.edition.game.folder, chapter_files(setting.edition)
    if not files and not setting.edition.game.has_rules:
        hint = "Write a chapter, or start with `rulepress new FOLDER`."
        if left_out := drafts(setting.edition):
            mark = next(iter(left_out.values()))
            raise fault("every chapter is a draft", mark.at, f"Delete `{mark}`, or name the file in `chapters`.")
        raise fault(f"there is no Markdown in `{folder.root}`", hint=hint)
    for mark in drafts(setting.edition).values():
        report.note(f"this file is left out, as `{mark}` makes it a draft", mark.at, "drafts")
    ids: Counter[str] = Counter()
    for done, file in enumerate(files):
        setting.progress("Reading", 0.05 * done / len(files))
        name = slug(stem(file.path)) or "chapter"
        ids[name] += 1
        yield file, name if ids[name] == 1 else f"{name}_{ids[name]}"


def _read_chapters(theme: Theme, setting: Setting, report: Report, result_cache: ResultCache) -> list[Chapter]:
    edition, chapters = setting.edition, []
    about = edition.id, edition.book, setting.geometry, setting.seed, theme.name, theme.own_files
    context = rules_fingerprint(edition.game) + digest(repr(about))
    for file, id in _chapter_ids(setting, report):
        with report.collecting():
            source = edition.game.folder.source(file.path)
            pages = chapter_pages(source, setting, report)
            scope = Scope.of(file, source, pages.setting)
            marks = {passage: words for chapter, passage, words in setting.change_marks if chapter == id}
            chapter = _chapter(repr((context, file, id, source, marks)), scope, id, marks, theme, result_cache)
            chapters.append(pages.applied_to(chapter))
            report.extend(chapters[-1].problems)
    return [chapter for chapter in chapters if chapter.blocks]


def _chapter(
    key: str, scope: Scope, id: str, marks: Mapping[int, Collection[int]], theme: Theme, result_cache: ResultCache
) -> Chapter:
    """A chapter for which no template writes anything is the same in an ink-saver."""
    themed_key = f"{key}, ink-saver: {theme.ink_saver}"
    chapter: Chapter | None = result_cache.find(key) or result_cache.find(themed_key)
    if not chapter:
        with theme.folder.watching() as seen:
            draft = draft_chapter(scope)
            tree = _tree(draft, id, theme)
            if marks:
                mark_changes(tree.root, marks)
            chapter = on_paper(tree)
        result_cache.keep(themed_key if draft.parts else key, chapter, seen)
    return chapter
