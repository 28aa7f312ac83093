"""Class sets: a sheet for each student, and the keys in a file of their own."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from course_graphs import romania
from oracles import texts_of, tree

import mazerender as mr

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def pages_of(path):
    command = ["pdftotext", "-layout", path, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode().split("\f")[:-1]


@needs_poppler
@pytest.mark.parametrize("generator", ["graph", "obstacles --size 8x5"])
def test_each_student_has_another_answer_and_about_equal_work(cli, generator):
    cli.report(
        f"explain --worksheet --runs 8 --generator {generator} --seed 5 -o a.pdf --key k.pdf"
    )
    sheets, keys = "".join(pages_of("a.pdf")), pages_of("k.pdf")
    assert sheets.count("Name: ___") == 8
    assert not re.search(rb"answer key|seed|after \d+ steps", Path("a.pdf").read_bytes())
    assert not re.search("answer key|seed", sheets)

    orders = []
    for number, key in enumerate(keys, start=1):
        assert f"answer key · sheet {number} " in key and f"exercise · sheet {number}\n" in sheets
        seed = re.search(r"seed (\d+)", key)[1]
        report = cli.report(f"explain --generator {generator} --seed {seed} --dry-run")
        taken = re.findall(r"^ *\d+ +([A-Z]\d?) +\d+ +\d+ +\d+", key, re.MULTILINE)
        assert len(taken) == report["mazes"][0]["results"][0]["expanded"]
        orders.append(tuple(taken))
    steps = [len(order) for order in orders]
    assert len(set(orders)) == 8 and max(steps) <= max(min(steps) + 2, 1.36 * min(steps))


def test_the_keys_get_a_file_of_their_own_that_replaces_none(cli):
    Path("class-key.pdf").write_text("mine")
    report = cli.report("explain --worksheet --runs 2 -o class.pdf")
    sheets, keys = report["outputs"]
    assert (sheets["path"], keys["frames"]) == ("class.pdf", 2)
    assert keys["path"].startswith("class-key") and Path(keys["path"]).stat().st_size > 1000
    assert Path("class-key.pdf").read_text() == "mine"


def test_on_a_given_graph_each_student_starts_elsewhere():
    pages = mr.explain(romania(), worksheet=True, runs=4)._drawings
    said = [text for page in pages for text in texts_of(page.scene)]
    starts = {text for text in said if text.startswith("The start is")}
    assert len(starts) == 4 and all(text.endswith("goal is Bucharest.") for text in starts)
    with pytest.raises(mr.InputError, match=r"gave only \d+ exercises"):
        mr.explain(romania(), worksheet=True, runs=30).save("a.pdf")


def test_a_storyboard_keeps_its_keys_in_its_folder(cli):
    board = 'version = 1\nmazes = [{generator = "graph"}]\n'
    board += 'segments = [{kind = "explain", worksheet = true, runs = 2}]\n'
    Path("week").mkdir()
    Path("week/a.toml").write_text(board + 'outputs = [{path = "a.pdf", key = "../k.pdf"}]')
    assert "is outside" in cli.refusal("render week/a.toml")
    Path("week/a.toml").write_text(board + 'outputs = [{path = "a.pdf", key = "k.pdf"}]')
    paths = [Path(output["path"]) for output in cli.report("render week/a.toml")["outputs"]]
    assert paths == [Path("week/a.pdf"), Path("week/k.pdf")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--runs 3", "add --worksheet"),
        ("--key k.pdf", "add --worksheet"),
        ("--worksheet --key k.txt", "end the name in .pdf"),
        ("--worksheet --key a.pdf", "written twice"),
        ("--worksheet --runs 9999", "over the limit"),
        ("--worksheet --runs 30 --generator prim --size 2", "gave only"),
    ],
)
def test_a_wrong_class_set_writes_nothing(cli, options, message):
    assert message in cli.refusal(f"explain -o a.pdf {options}")
    assert not tree()
