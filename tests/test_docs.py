"""The docs' commands and code run, and their tables agree with the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from oracles import ROOT

from mazerender import limits
from mazerender.cli.commands import cli as commands
from mazerender.segments.kinds import KINDS
from mazerender.spec.tables import MazeSpec, Output
from mazerender.spec.theme import Theme

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
FEW_FRAMES = {"video": "--fps=1", "chase": "--fps=1", "demo": "--fps=1", "gif": "--fps=3"}


def run_quickly(cli, words):
    """Run a command. A film is planned as it is written, then drawn small to save time."""
    if words[0] not in FEW_FRAMES or words[-1].endswith(".pdf"):
        return cli("", *words)
    planned = cli("", *words, "--dry-run")
    assert planned.status == 0, (words, planned.err)
    return cli("", *words, FEW_FRAMES[words[0]], "--resolution=480x270")


def with_few_frames(storyboard):
    return storyboard.replace('.mp4"\n', '.mp4"\nfps = 1\n').replace('.mp4",', '.mp4", fps = 1,')


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(sh|python)", p.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_every_command_and_sample_runs(cli, page):
    shutil.copytree(ROOT / "docs/pictures", "docs/pictures")
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/search.py").write_text("from networkx import astar_path as astar")
    printed = ""
    for name, language, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            Path(name).write_text(with_few_frames(text), "utf-8")
        elif language == "python":
            exec(text, {})
        elif language == "sh":
            for line in text.splitlines():
                program, *words = shlex.split(line, comments=True)
                done = run_quickly(cli, words)
                assert (program, done.status) == ("mazerender", 0), (line, done.err)
                printed += done.out
        elif language == "text" and printed:
            assert text in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_limits_are_those_of_the_code():
    stated = dict(re.findall(r"\| `(\w+)` \| ([\d,]+) \|", text_of("commands.md")))
    assert stated == {
        name: f"{value:,.0f}"
        for name, value in vars(limits).items()
        if name.isupper() and name[0] != "_"
    }


def test_every_option_and_key_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    options = {
        min(p.opts, key=len) if p.name == "output" else p.opts[-1]
        for c in commands.commands.values()
        for p in c.params
    }
    assert [option for option in options if option.startswith("-") and option not in manual] == []
    for page, kinds in (
        ("storyboards.md", (MazeSpec, *KINDS.values(), Output)),
        ("appearance.md", (Theme,)),
    ):
        keys = {key for kind in kinds for key in kind.__struct_fields__} - {"about"}
        assert [key for key in keys if f"`{key}`" not in text_of(page)] == []


def test_one_storyboard_makes_every_picture_and_they_stay_small(cli):
    planned = cli.report("render --dry-run -o .", ROOT / "docs/pictures.toml")["outputs"]
    shown = {
        name
        for page in PAGES
        for name in re.findall(r"!\[.*?\]\(\S*?pictures/(\S+?)\)", page.read_text("utf-8"))
    }
    assert {Path(output["path"]).name for output in planned} == shown
    assert sum(path.stat().st_size for path in (ROOT / "docs/pictures").iterdir()) < 5_000_000
