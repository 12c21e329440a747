"""Installs the build outside the checkout, moves it, and uses all that came with it."""

import gzip
import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path

import jsonschema

FOLDER = tempfile.TemporaryDirectory()
HOME = Path(FOLDER.name).resolve()
PREFIX = HOME / "moved here"
SHARE = PREFIX / "share"


def output(*command):
    environment = {"HOME": str(HOME), "PATH": f"{HOME}/bin:{os.defpath}"}
    return subprocess.run(command, cwd=HOME, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def commands():
    return re.findall(r"^  (\w+)", output("shardlab", "--help").split("Commands:")[1], re.M)


def options(command):
    return set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", output("shardlab", command, "--help"), re.M))


def setUpModule():
    output(os.environ["CMAKE"], "--install", os.environ["SHARDLAB_BUILD"], "--prefix", HOME / "first")
    (HOME / "first").rename(PREFIX)
    (HOME / "bin").mkdir()
    (HOME / "bin/shardlab").symlink_to(PREFIX / "bin/shardlab")
    (HOME / "orders.toml").touch()


class Program(unittest.TestCase):
    def test_finds_its_examples(self):
        listed = {Path(line) for line in output("shardlab", "examples").splitlines() if not line.startswith(" ")}
        self.assertEqual(listed, set(SHARE.glob("shardlab/examples/*.toml")))
        self.assertGreater(len(listed), 10)

    def test_reports_on_an_example_that_has_a_data_file(self):
        output("shardlab", "report", SHARE / "shardlab/examples/book-catalogue.toml", "--sections=summary,balance",
               "-o", "review.html")
        self.assertIn("<svg", (HOME / "review.html").read_text())

    def test_the_manual_reaches_the_examples(self):
        self.assertTrue((SHARE / "shardlab/manual/../scenarios/saas.toml").is_file())

    def test_the_desktop_entry_names_what_is_there(self):
        entry = dict(re.findall(r"(\w+)=(\S+)", (SHARE / "applications/shardlab.desktop").read_text()))
        self.assertTrue((PREFIX / "bin" / entry["Exec"]).is_file())
        self.assertTrue((SHARE / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file())

    def test_the_man_page_has_every_option(self):
        page = gzip.decompress((SHARE / "man/man1/shardlab.1.gz").read_bytes()).decode().replace("\\-", "-")
        sections = {section.split()[0]: section for section in page.split(".SS shardlab ")[1:]}
        self.assertEqual(list(sections), commands())
        for command, section in sections.items():
            self.assertEqual(set(re.findall(r"\\fB(--[\w-]+)", section)), options(command) - {"--help"})


class Completion(unittest.TestCase):
    def bash(self, line):
        script = ('source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _shardlab shardlab "${@: -1}" "${@: -2:1}";'
                  'printf "%s\n" "${COMPREPLY[@]}"')
        return set(output("bash", "-c", script, SHARE / "bash-completion/completions/shardlab", *line.split(" ")).split())

    def fish(self, line):
        answers = output(shutil.which("fish"), "-c", "source $argv[1]; complete -C $argv[2]",
                         SHARE / "fish/vendor_completions.d/shardlab.fish", line)
        return {answer.split("\t")[0] for answer in answers.splitlines()}

    def check(self, complete):
        self.assertEqual(complete("shardlab s"), {"search", "sweep", "sensitivity"})
        self.assertEqual(complete("shardlab run or"), {"orders.toml"})
        self.assertEqual(complete("shardlab report x -o or"), {"orders.toml"})
        self.assertEqual(complete("shardlab analyze x --dates "), {"dmy", "mdy", "ymd"})
        self.assertEqual(complete("shardlab route --engine ci"), {"citus"})
        self.assertEqual(complete("shardlab generate m"), {"man"})
        self.assertEqual(complete("shardlab run x --threads "), set())
        for command in commands():
            self.assertEqual(complete(f"shardlab {command} --"), options(command))

    def test_bash(self):
        self.check(self.bash)

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        self.check(self.fish)


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        schema = json.loads((SHARE / "shardlab/scenario.schema.json").read_text())
        jsonschema.Draft4Validator.check_schema(schema)
        cls.validator = jsonschema.Draft4Validator(schema)

    def errors(self, text):
        return [error.message for error in self.validator.iter_errors(tomllib.loads(text))]

    def test_accepts_every_example(self):
        files = list(SHARE.glob("shardlab/examples/**/*.toml"))
        self.assertGreater(len(files), 20)
        for file in files:
            self.assertEqual(self.errors(file.read_text()), [], file)

    def test_refuses_what_the_program_refuses(self):
        text = (SHARE / "shardlab/examples/multi-tenant.toml").read_text()
        for right, wrong in [(r"strategy = \S+", "strategy = 'hsah'"), (r"\nnodes = \d+", "\nnodes = 0"),
                             (r"\nnodes = \d+", "\nnodes = 2.5"), (r"duration = \S+", "duration = '5 minutes'"),
                             (r"duration = \S+", "duration = 300"), (r"row_size", "rowsize"), (r"format = 1", ""),
                             (r"kind = \"sequence\"", "kind = 'sequence', sorted = true")]:
            with self.subTest(wrong):
                changed = re.sub(right, wrong, text, count=1)
                self.assertEqual(len(self.errors(changed)), 1)
                (HOME / "wrong.toml").write_text(changed)
                refusal = subprocess.run([PREFIX / "bin/shardlab", "run", HOME / "wrong.toml"], capture_output=True)
                self.assertEqual(refusal.returncode, 2)


if __name__ == "__main__":
    unittest.main()
