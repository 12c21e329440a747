"""Usage: test_docs.py PROGRAM [-k TEXT]. Runs the manual's examples, and checks its links and its options."""

import re
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from examples import Reader, shows
from pages import ROOT, Page, manual

PROGRAM = Path(sys.argv.pop(1)).resolve()
OPTION = r"(?<![\w-])(--[a-z][a-z-]*|-[a-z])\b"
HELP = {"-h", "--help"}


def help_of(*command):
    return subprocess.run([PROGRAM, *command, "--help"], capture_output=True, encoding="utf-8", check=True).stdout


def commands():
    return re.findall(r"^  ([a-z-]+)", help_of().partition("\nCommands:\n")[2], re.MULTILINE)


def options_of(*command):
    names = re.findall(r"^  (-\S+)", help_of(*command), re.MULTILINE)
    return set(",".join(names).split(",")) - HELP


def options_in(prose):
    """Those of every piece of code that starts with an option."""
    pieces = [code for code in re.findall(r"`([^`\n]+)`", prose) if code.startswith("-")]
    return set(re.findall(OPTION, " ".join(pieces))) - HELP


class Examples(unittest.TestCase):
    kinds = defaultdict(list)

    def follow(self, page):
        with tempfile.TemporaryDirectory() as scratch:
            reader = Reader(PROGRAM, Path(scratch))
            for block in page.blocks():
                with self.subTest(block.place):
                    self.kinds[reader.follow(block)].append(block.place)
            reader.finish()

    @classmethod
    def tearDownClass(cls):
        for kind, places in sorted(cls.kinds.items()):
            print(f"\n{len(places)} {kind}", *(places if kind.startswith("not run") else []), end="")
        print()

    def test_only_a_gap_leaves_lines_out(self):
        self.assertTrue(shows("…\nb\n…\nd\n", "a\nb\nc\nd\n"))
        for shown in ["a\nc\n", "a\n…\nb\n", "…\nc\n…\na\n…\n", ""]:
            self.assertFalse(shows(shown, "a\nb\nc\n"), shown)

    def test_the_sample_is_what_its_script_writes(self):
        folder = ROOT / "scenarios/tutorial"
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run([sys.executable, folder / "generate.py", scratch], check=True)
            written = {file.name: file.read_bytes() for file in Path(scratch).iterdir()}
        self.assertTrue(written == {file.name: file.read_bytes() for file in folder.glob("*.csv")})


for each in manual():
    setattr(Examples, f"test_{each.path.stem}", lambda self, page=each: self.follow(page))


class References(unittest.TestCase):
    def test_links_resolve(self):
        for page in [*manual(), Page(ROOT / "CHANGELOG.md")]:
            for file, anchor in page.links():
                with self.subTest(f"{page.name} links to {file.name}#{anchor}"):
                    self.assertTrue(file.exists())
                    if anchor:
                        self.assertIn(anchor, list(Page(file).anchors()))

    def test_the_readme_lists_every_page(self):
        readme, *pages = manual()
        self.assertEqual({page.path for page in pages} - {file for file, _ in readme.links()}, set())

    def test_each_command_has_a_section_with_just_its_options(self):
        page = Page(ROOT / "docs/commands.md")
        sections = {heading: prose for heading, prose in page.sections().items() if heading.islower()}
        self.assertCountEqual(sections, commands())
        self.assertLessEqual(options_of(), set(re.findall(OPTION, page.prose)))
        for command, prose in sections.items():
            with self.subTest(command):
                documented = options_in(prose)
                # Where there is a short form, the manual gives only that.
                self.assertEqual(documented | ({"--output"} if "-o" in documented else set()), options_of(command))

    def test_options_named_anywhere_exist(self):
        known = options_of().union(*map(options_of, commands()))
        of_other_programs = {"install.md", "development.md", "performance.md"}
        for page in manual():
            if page.path.name not in of_other_programs:
                with self.subTest(page.name):
                    self.assertEqual(options_in(page.prose) - known, set())


if __name__ == "__main__":
    unittest.main()
