"""Follows a page's examples as a reader would. docs/architecture.md says how a page must write them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from pages import ROOT, Page

SAVE = re.compile(r"\b[Ss]ave this as `([\w.-]+)`:$")
APPEND = re.compile(r"\bto the end of `([\w.-]+)`:$")
EXCUSE = re.compile(r"\bNo test runs this\b")
INSTALLS = re.compile(r"^(sudo|apt|apt-get|dpkg|git|cmake|cpack|ctest)\b", re.MULTILINE)
CALLS_PROGRAM = re.compile(r"(?<![\w/.-])shardlab [a-z-]|^sbatch ", re.MULTILINE)
GAP = "…"


def tidy(text):
    return "".join(f"\n{line.rstrip()}" for line in text.strip("\n").splitlines())


def shows(shown, printed):
    """Whether `shown` is what was printed, where a line that is only a gap stands for any lines."""
    pieces = tidy(shown).split("\n" + GAP)
    return re.fullmatch(r"(?:\n.*)*".join(map(re.escape, pieces)), tidy(printed)) is not None


class Reader:
    """Works through one page, in a folder that starts with a copy of scenarios/."""

    def __init__(self, program, scratch):
        self.folder = scratch / "work"
        shutil.copytree(ROOT / "scenarios", self.folder / "scenarios")
        (scratch / "shardlab").symlink_to(program)
        path = os.pathsep.join([str(scratch), str(Path(__file__).parent / "bin"), os.environ["PATH"]])
        self.environment = {"PATH": path, "HOME": str(scratch), "LC_ALL": "C.UTF-8"}
        self.environment.update((name, value) for name, value in os.environ.items() if name.endswith("SAN_OPTIONS"))
        self.fragments = []

    def follow(self, block):
        """Does what the block says, and returns which kind of block it is."""
        if EXCUSE.search(block.lead):
            return "not run: the page says why"
        if named := SAVE.search(block.lead) or APPEND.search(block.lead):
            self.write(named[1], block.text, "w" if named.re is SAVE else "a")
            return "files"
        if block.language == "toml":
            self.fragments.append(block.text)
            return "fragments"
        if block.language == "console":
            self.converse(block.text)
            return "sessions"
        assert block.language in ("sh", "text", "cpp"), "the block is neither saved, run nor excused"
        if block.language != "sh":
            return "not run: no example"
        if INSTALLS.search(block.text) or not CALLS_PROGRAM.search(block.text):
            return "not run: builds, installs or measures"
        self.succeed(block.text)
        return "scripts"

    def finish(self):
        """Runs the page's fragments together, at the end of the scenario reference's first example."""
        if self.fragments:
            base = next(Page(ROOT / "docs/scenario.md").blocks()).text
            self.write("fragments.toml", "\n".join([base, *self.fragments]), "w")

    def write(self, name, text, mode):
        with open(self.folder / name, mode, encoding="utf-8") as file:
            file.write(text)
        if name.endswith(".toml"):
            self.succeed(f"shardlab run {name}")

    def converse(self, session):
        """Each command must print what follows it, and succeed unless `echo $?` comes next."""
        turns = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)
        assert turns and session.startswith("$ "), "a session starts with a command"
        for (command, shown), (following, status) in zip(turns, [*turns[1:], ("", "")]):
            if command != "echo $?":
                printed = self.run(command, int(status) if following == "echo $?" else 0)
                assert shows(shown, printed), f"{command}\nprints something else:\n{printed}"

    def succeed(self, script):
        self.run(script, 0)

    def run(self, script, status):
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", check=False)
        assert done.returncode == status, f"{script}\nexits with {done.returncode}:\n{done.stdout[-3000:]}"
        return done.stdout
