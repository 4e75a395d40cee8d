"""Reads the Markdown files.

A snippet's name is its page, its heading's anchor and its language, as in `docs/loading.md#loaders cpp`. Further ones
with that name get ` 2`, ` 3` and so on. In a test's file, `{{name}}` stands for the snippet.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
PREFIX = Path(os.environ["ASSETNINJA_PREFIX"])
MARKER = re.compile(r"\{\{(\S+\.md#[^}]+)\}\}")


@dataclass
class Snippet:
    language: str
    text: str


class Page:
    def __init__(self, file):
        self.file = file
        self.name = file.relative_to(REPOSITORY).as_posix()
        self.anchors = []
        self.snippets = {}
        self.prose = ""
        seen = Counter()
        parts = re.split(r"^ *```(.*)\n((?:.*\n)*?) *```$", file.read_text(), flags=re.MULTILINE)
        self._add_prose(parts[0])
        for language, text, prose in zip(parts[1::3], parts[2::3], parts[3::3]):
            name = f"{self.name}#{self.anchors[-1]} {language or 'text'}"
            seen[name] += 1
            self.snippets[name if seen[name] == 1 else f"{name} {seen[name]}"] = Snippet(language, text)
            self._add_prose(prose)

    def _add_prose(self, prose):
        self.prose += prose
        for heading in re.findall(r"^#+ (.*)", prose, re.MULTILINE):
            self.anchors.append(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))


PAGES = {file: Page(file) for pattern in ("*.md", "docs/**/*.md", "examples/*/*.md")
         for file in sorted(REPOSITORY.glob(pattern))}
SNIPPETS = {name: snippet for page in PAGES.values() for name, snippet in page.snippets.items()}


def expand(template):
    return MARKER.sub(lambda marker: SNIPPETS[marker[1]].text, template)
