"""The fastest peer: the same folder through Pandoc and Typst, in two columns with contents. It checks nothing.

python typst_book.py FOLDER BOOK.pdf
"""

import re
import subprocess
import sys
from pathlib import Path

# Like the plain script, it loads no pictures. Typst would refuse a link that has no target.
FILTER = """
function Image(image) return image.caption end
function Link(link) return link.content end
"""


def typst_book(folder, pdf):
    texts = (file.read_text(encoding="utf-8-sig") for file in sorted(folder.rglob("*.md")))
    chapters = [re.sub(r"(?s)\A---\n.*?\n---\n", "", text) for text in texts]
    (script := pdf.with_suffix(".lua")).write_text(FILTER, encoding="utf-8")
    command = ["pandoc", "--from=commonmark+pipe_tables+strikeout", "--pdf-engine=typst", f"--lua-filter={script}"]
    command += ["--toc", "--toc-depth=2", "-M", "title=Book", "-M", "lang=en-US", "-o", pdf]
    for setting in ("papersize=us-letter", "columns=2", "fontsize=10pt", "page-numbering=1"):
        command += ["-V", setting]
    subprocess.run(command, input="\n\n".join(chapters).encode(), cwd=pdf.parent, check=True)


if __name__ == "__main__":
    typst_book(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
