"""Reads the manual's Markdown: its code blocks, headings and links."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    place: str  # Such as docs/tutorial.md:12.
    language: str
    text: str
    lead: str  # The paragraph before it, on one line.


class Page:
    def __init__(self, path):
        self.path = path
        self.name = path.relative_to(ROOT).as_posix()
        self.text = path.read_text(encoding="utf-8")
        self.prose = FENCE.sub("", self.text)

    def blocks(self):
        for fence in FENCE.finditer(self.text):
            before = self.text[:fence.start()]
            line = before.count("\n") + 1
            lead = " ".join(before.rstrip().rpartition("\n\n")[2].split())
            yield Block(f"{self.name}:{line}", fence[1], fence[2], lead)

    def links(self):
        """The file and the anchor of each relative link."""
        for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", self.prose)):
            if not re.match(r"\w+:", target):
                file, _, anchor = target.partition("#")
                yield (self.path.parent / file).resolve() if file else self.path, anchor

    def anchors(self):
        """As GitHub makes them from the headings."""
        seen = Counter()
        for heading in re.findall(r"^#+ (.*)", self.prose, re.MULTILINE):
            anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1

    def sections(self):
        """The prose under each second-level heading."""
        parts = re.split(r"^## (.*)", self.prose, flags=re.MULTILINE)
        return dict(zip(parts[1::2], parts[2::2]))


def manual():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
