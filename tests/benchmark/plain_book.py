"""The yardstick: a folder of Markdown as one tagged WeasyPrint document, with contents and no checks.

python plain_book.py FOLDER BOOK.pdf
"""

import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt
from weasyprint import HTML
from weasyprint.urls import URLFetcher

CSS = """
@page { size: letter; margin: 0.75in; @bottom-center { content: counter(page) } }
body { font: 10pt/1.3 serif; hyphens: auto; margin: 0 }
article { break-before: page; columns: 2 }
table { border-collapse: collapse; font-size: 8.5pt; width: 100% }
th, td { padding: 1pt 3pt }
nav > a { display: block }
nav > a::after { content: leader(".") target-counter(attr(href), page) }
"""


def plain_book(folder, pdf):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    entries, articles = [], []
    for file in sorted(folder.rglob("*.md")):
        tokens = parser.parse(re.sub(r"(?s)\A---\n.*?\n---\n", "", file.read_text(encoding="utf-8-sig")))
        for index, token in enumerate(tokens):
            if token.type == "heading_open" and token.tag in ("h1", "h2"):
                token.attrs["id"] = f"heading{len(entries)}"
                title = parser.renderer.renderInlineAsText(tokens[index + 1].children, parser.options, {})
                entries.append(f'<a href="#{token.attrs["id"]}">{title}</a>')
        articles.append(f"<article>{parser.renderer.render(tokens, parser.options, {})}</article>")
    html = f'<html lang="en-US"><title>Book</title><style>{CSS}</style><nav>{"".join(entries)}</nav>{"".join(articles)}'
    HTML(string=html, url_fetcher=URLFetcher(allowed_protocols=["data"])).write_pdf(pdf, pdf_variant="pdf/ua-1")


if __name__ == "__main__":
    plain_book(Path(sys.argv[1]), sys.argv[2])
