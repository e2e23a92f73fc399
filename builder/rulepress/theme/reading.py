"""Reads an edition's text: `book` drafts each file, templates write its parts, and `book` finishes and binds it."""

from collections import Counter
from dataclasses import replace

from rulepress.book.anchors import slug
from rulepress.book.chapter import Draft, draft_chapter, finish_chapter
from rulepress.book.chapter_pages import chapter_pages
from rulepress.book.handouts import Handout, handout_id
from rulepress.book.manuscript import Manuscript, bind, credits_source, unbound
from rulepress.book.model import Block, Chapter
from rulepress.book.order import chapter_files, drafts, reference_file, stem
from rulepress.book.scope import Scope, Setting
from rulepress.book.units import Unit
from rulepress.diagnostics import Report, fault
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.source.cache import ResultCache
from rulepress.source.files import Source, digest
from rulepress.theme.theme import Theme


def read_book(
    theme: Theme, setting: Setting, report: Report, paged: bool = True, result_cache: ResultCache | None = None
) -> Manuscript:
    """With `paged` off, as for a screen, links have no page numbers and there are no sheets."""
    chapters = _read_chapters(theme, setting, report, result_cache or ResultCache(theme.folder))
    source = credits_source(setting.edition)
    credits = read_alone(source, "title-page", theme, setting, report) if source else ()
    manuscript = bind(chapters, credits, setting, report, paged)
    report.stop_on_errors()
    return manuscript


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
    chapter = written_up(handout.draft(setting), handout_id(handout), theme)
    report.extend(chapter.problems)
    for block in chapter.blocks:
        if block.sheet:
            report.error("a handout cannot hold a sheet", block.at, "Delete the line: each sheet is a file already.")
    return replace(chapter, blocks=unbound(chapter))


def read_alone(source: Source, id: str, theme: Theme, setting: Setting, report: Report) -> tuple[Block, ...]:
    """Text that is printed apart from the chapters."""
    chapter = written_up(draft_chapter(Scope(setting, source)), id, theme, titled=False)
    report.extend(chapter.problems)
    return unbound(chapter)


def written_up(draft: Draft, id: str, theme: Theme, titled: bool = True) -> Chapter:
    markup = []
    for part in draft.parts:
        html = ""
        with draft.scope.report.collecting():
            html = theme.render(part.template, page=draft.scope.setting.geometry, **part.data)
        markup.append(html)
    return finish_chapter(draft, markup, id, titled)


def _read_chapters(theme: Theme, setting: Setting, report: Report, result_cache: ResultCache) -> list[Chapter]:
    folder, files = setting.edition.game.folder, chapter_files(setting.edition)
    if not files and not setting.edition.game.has_rules:
        hint = "Write a chapter, or start with `rulepress new FOLDER`."
        raise fault(f"there is no Markdown in `{folder.root}`", hint=hint)
    edition, chapters = setting.edition, []
    about = edition.id, edition.book, setting.geometry, setting.seed, theme.name, theme.own_files
    context = rules_fingerprint(edition.game) + digest(repr(about))
    for mark in drafts(edition).values():
        report.note(f"this file is left out, as `{mark}` makes it a draft", mark.at, "drafts")
    ids: Counter[str] = Counter()
    for done, file in enumerate(files):
        setting.progress("Reading", 0.05 * done / len(files))
        name = slug(stem(file.path)) or "chapter"
        ids[name] += 1
        id = name if ids[name] == 1 else f"{name}_{ids[name]}"
        with report.collecting():
            source = folder.source(file.path)
            pages = chapter_pages(source, setting, report)
            scope = Scope.of(file, source, pages.setting)
            chapter = _chapter(repr((context, file, id, source)), scope, id, theme, result_cache)
            chapters.append(pages.applied_to(chapter))
            report.extend(chapters[-1].problems)
    return [chapter for chapter in chapters if chapter.blocks]


def _chapter(key: str, scope: Scope, id: str, theme: Theme, result_cache: ResultCache) -> Chapter:
    """A chapter for which no template writes anything is the same in an ink-saver."""
    themed_key = f"{key}, ink-saver: {theme.ink_saver}"
    chapter: Chapter | None = result_cache.find(key) or result_cache.find(themed_key)
    if not chapter:
        with theme.folder.watching() as seen:
            draft = draft_chapter(scope)
            chapter = written_up(draft, id, theme)
        result_cache.keep(themed_key if draft.parts else key, chapter, seen)
    return chapter
