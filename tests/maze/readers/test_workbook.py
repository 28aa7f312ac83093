"""Mazes in workbooks: colours, merged cells, formulas, borders, other sheets, and their cost."""

import re
import tracemalloc
from itertools import product
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from maze_texts import BEND
from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Border, Color, Font, GradientFill, PatternFill, Side
from oracles import whole

import mazerender as mr

ROWS = ["#######", "#..#.G#", "#S.#.##", "#..#..#", "#.....#", "#######"]
WALLS = np.array([[sign == "#" for sign in row] for row in ROWS])
RIGHT = whole(mr.Maze.from_array(WALLS, start=(1, 2), goal=(5, 1)))
SIGNS = {"#": "#", "S": "S", "G": "G"}
NUMBERS = {"#": 1, ".": 0, "S": "S", "G": "G"}
THIN, THICK = Side("thin"), Side("thick")


def drawn(values=(), colours=(), sheet=None):
    """A sheet with the maze from B3 on, and these values and colours for its signs."""
    sheet = sheet or Workbook().active
    for (y, x), sign in np.ndenumerate(np.array(list(map(list, ROWS)))):
        cell = sheet.cell(y + 3, x + 2, dict(values).get(sign))
        if sign in colours:
            cell.fill = PatternFill("solid", fgColor=colours[sign])
    return sheet


def load(sheet, **options):
    sheet.parent.save("maze.xlsx")
    return mr.load("maze.xlsx", **options)


def is_right(sheet, **options):
    return whole(load(sheet, **options)) == RIGHT


@pytest.mark.parametrize(
    ("wall", "start", "goal"),
    [
        ("000000", "00B050", "FF0000"),
        (Color(theme=1), Color(theme=6), Color(theme=5)),  # Office's green and red accents
        (Color(theme=0, tint=-0.5), Color(theme=6, tint=0.4), Color(theme=5, tint=-0.25)),
        (Color(indexed=8), Color(indexed=11), Color(indexed=10)),
        (Color(indexed=64), "C6EFCE", "FFC7CE"),  # the styles Good and Bad
        ("4472C4", "FFC000", "C00000"),
        ("000000", "92D050", "0070C0"),
    ],
)
@pytest.mark.parametrize("values", [{}, dict.fromkeys("#.SG", 0), {**NUMBERS, "S": 0, "G": 0}])
def test_colours_are_judged_by_hue(wall, start, goal, values):
    assert is_right(drawn(values, {"#": wall, "S": start, "G": goal}))


def test_colours_that_look_alike_are_one_and_white_is_none():
    sheet = drawn({}, {"#": "000000", ".": Color(theme=0), "S": "00FF00", "G": "FF0000"})
    for name, colour in ("E4", Color(theme=1)), ("E5", "0D0D0D"):
        sheet[name].fill = PatternFill("solid", fgColor=colour)
    sheet["E6"].fill = GradientFill(stop=["000000", "404040"])
    assert is_right(sheet)


def test_two_marks_in_other_colours_are_a_question():
    sheet = drawn({}, {"#": "000000", "S": "0000FF", "G": "FFFF00"})
    with pytest.raises(mr.InputError, match=r"1,2 is blue.*--start 1,2 --goal 5,1"):
        load(sheet)
    assert is_right(sheet, start=(1, 2), goal=(5, 1))
    assert is_right(sheet, start="blue", goal="yellow")


def test_letters_outrank_their_colours():
    assert is_right(drawn(SIGNS, {"S": "FF0000", "G": "00FF00"}))


def test_a_colour_among_costs_is_asked_about_and_keeps_the_costs():
    sheet, costs = Workbook().active, np.random.default_rng(1).integers(1, 5, (6, 6))
    for row in costs.tolist():
        sheet.append(row)
    for name in "B2", "B3", "B4":
        sheet[name].fill = PatternFill("solid", fgColor="000000")
    with pytest.raises(mr.InputError, match="--wall black for costs, or --wall 0 for costs"):
        load(sheet)
    costs[1:4, 1] = 0
    assert np.array_equal(load(sheet, wall="black").to_array(), costs)


@pytest.mark.parametrize(
    ("values", "colours"), [(SIGNS, {}), ({"S": "S", "G": "G"}, {"#": "333333"})]
)
def test_merged_cells_are_all_wall_but_a_merged_title_is_none(values, colours):
    sheet = drawn(values, colours)
    sheet["B1"], sheet["B1"].fill = "Homework maze", PatternFill("solid", fgColor="333333")
    for cells in "E4:E6", "B3:H3", "B1:H1":
        sheet.merge_cells(cells)
    assert is_right(sheet)


def test_a_formula_needs_its_value():
    sheet = drawn(NUMBERS)
    sheet["E5"] = "=E4"
    with pytest.raises(mr.InputError, match="cell E5: this formula has no value"):
        load(sheet)
    rewrite("xl/worksheets/sheet1.xml", rb"</f><v ?/>|</f><v></v>", b"</f><v>1</v>")
    assert whole(mr.load("maze.xlsx")) == RIGHT


@pytest.mark.parametrize("values", [{}, {"S": "S", "G": "G"}, dict.fromkeys("#.SG", 0), NUMBERS])
@pytest.mark.parametrize("ruling", [None, THIN])
def test_borders_that_draw_walls_are_not_passed_over(values, ruling):
    sheet = drawn(values)
    for row in sheet["B3:H8"]:
        for cell in row:
            cell.border = Border(ruling, ruling, ruling, ruling)
    sheet["C6"].border = Border(ruling, THICK, ruling, ruling)
    sheet["D6"].border = Border(THICK, ruling, ruling, ruling)
    with pytest.raises(mr.InputError, match="borders of cells draw walls"):
        load(sheet)


@pytest.mark.parametrize("values", [SIGNS, NUMBERS])
def test_a_ruled_grid_and_a_boxed_title_are_no_walls(values):
    sheet = drawn(values)
    sheet["B1"], sheet["B1"].border = "My maze", Border(bottom=THICK)
    for row in sheet["B3:H8"]:
        for cell in row:
            cell.border = Border(THIN, THIN, THIN, THIN)
    assert is_right(sheet)


@pytest.mark.parametrize("corner", [None, "Row"])
@pytest.mark.parametrize("values", [SIGNS, NUMBERS])
@pytest.mark.parametrize(
    ("across", "down"), [("ABCDEFG", range(1, 7)), (range(1, 8), "ABCDEF"), (range(7), range(6))]
)
def test_names_of_rows_and_columns_are_left_out(values, across, down, corner):
    sheet = drawn(values)
    sheet["A2"] = corner
    for x, label in enumerate(across, 2):
        sheet.cell(2, x, label).fill = PatternFill("solid", fgColor="CCCCCC")
    for y, label in enumerate(down, 3):
        sheet.cell(y, 1, label)
    assert is_right(sheet)


@pytest.mark.parametrize("first", ["notes", "empty", "chart"])
def test_a_sheet_without_a_maze_is_passed_over(cli, first):
    book = Workbook()
    sheet = drawn(NUMBERS, sheet=book.create_sheet("Level"))
    if first == "notes":
        for row in ["Homework, week 3"], ["Due", "Friday"], ["Points", 20], [2027]:
            book.active.append(row)
    elif first == "chart":
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 3, 2, 8))
        book.create_chartsheet("Chart", 0).add_chart(chart)
    assert is_right(sheet) and "sheet 'Level'" in cli("solve --maze maze.xlsx").out

    drawn(SIGNS, sheet=book.create_sheet("Other"))
    with pytest.raises(mr.InputError, match="'Level' and 'Other' each hold a grid"):
        load(sheet)
    book.active = sheet
    assert is_right(sheet)


def test_an_empty_row_through_the_outer_wall_is_asked_about():
    sheet = drawn(SIGNS)
    sheet.insert_rows(5)
    with pytest.raises(mr.InputError, match="line 5, column 2: this empty line may be a row"):
        load(sheet)


def test_the_wall_may_be_named_by_its_colour():
    assert is_right(drawn({"S": "S", "G": "G"}, {"#": "000000"}), wall="black")


def test_what_stands_beside_the_maze_is_pointed_at():
    sheet = drawn(SIGNS)
    sheet["K4"] = "Class 7b"
    with pytest.raises(mr.InputError, match="line 4, column 11: this stands beside the maze"):
        load(sheet)


@pytest.mark.parametrize(("lines", "name"), [("column_dimensions", "F"), ("row_dimensions", 5)])
def test_the_fill_of_a_whole_line_is_not_passed_over(lines, name):
    sheet = drawn(SIGNS)
    getattr(sheet, lines)[name].fill = PatternFill("solid", fgColor="000000")
    with pytest.raises(mr.InputError, match="whole rows or columns are filled"):
        load(sheet)


@pytest.mark.parametrize(
    "style", [{"border": Border(THIN, THIN, THIN, THIN)}, {"fill": PatternFill("solid", "FFFFFF")}]
)
def test_an_open_field_is_as_large_as_its_board(style):
    sheet = Workbook().active
    for row, (name, value) in product(sheet["B2:H7"], style.items()):
        for cell in row:
            setattr(cell, name, value)
    sheet["C4"], sheet["G4"], sheet["E3"], sheet["E4"], sheet["E5"] = "SG###"
    maze = load(sheet)
    assert (maze.columns, maze.rows, mr.solve(maze, "bfs")[0].cost) == (7, 6, 8)


def test_a_wall_in_a_dark_colour_of_its_own_is_not_taken_for_the_goal():
    sheet = drawn({"S": "S"}, {"#": "000000"})
    sheet["E5"].fill = PatternFill("solid", fgColor="1F3864")
    with pytest.raises(mr.InputError, match="may mark the start or the goal, or be wall"):
        load(sheet)


def test_a_legend_that_swaps_red_and_green_is_asked_about():
    sheet = drawn({}, {"#": "000000", "S": "FF0000", "G": "00B050"})
    sheet["B10"], sheet["B10"].fill = "Start", PatternFill("solid", fgColor="FF0000")
    with pytest.raises(mr.InputError, match="its legend has the start in red"):
        load(sheet)
    assert is_right(sheet, start="red", goal="green")


@pytest.mark.parametrize("values", [{"#": "#"}, SIGNS])
def test_a_text_box_is_asked_about_unless_the_ends_are_marked(values):
    load(drawn(values))
    with ZipFile("maze.xlsx", "a") as archive:
        archive.writestr("xl/drawings/drawing1.xml", "<sp><txBody>Start</txBody></sp>")
    if "S" in values:
        assert whole(mr.load("maze.xlsx")) == RIGHT
    else:
        with pytest.raises(mr.InputError, match="a text box may mark the start or the goal"):
            mr.load("maze.xlsx")


def test_a_far_cell_that_is_only_formatted_is_no_part_of_it():
    sheet = drawn(NUMBERS)
    sheet["XFD300000"].font = Font(bold=True)
    assert is_right(sheet)


def rewrite(member, pattern, replacement):
    with ZipFile("maze.xlsx") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member], count = re.subn(pattern, lambda _: replacement, members[member], count=1)
    assert count
    with ZipFile("maze.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def add_a_long_shared_string():
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/long.xml" ContentType="{kind}"/></Types>'
    rewrite("[Content_Types].xml", b"</Types>", entry.encode())
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with ZipFile("maze.xlsx", "a", ZIP_DEFLATED) as archive:
        strings = f'<sst xmlns="{namespace}"><si><t>{"x" * 30_000}</t></si></sst>'
        archive.writestr("xl/long.xml", strings)


@pytest.mark.parametrize("kind", ["long row", "long string", "merged", "far value"])
def test_a_small_file_cannot_take_much_memory(kind):
    load(drawn(NUMBERS))
    add_a_long_shared_string()
    ending = {
        "long row": f"<row>{'<c/>' * 2_000_000}</row></sheetData>",
        "long string": ("<row>" + '<c t="s"><v>0</v></c>' * 300 + "</row>") * 300 + "</sheetData>",
        "merged": '</sheetData><mergeCells><mergeCell ref="B3:XFD1000000"/></mergeCells>',
        "far value": '<row r="9000"><c r="XFD9000"><v>1</v></c></row></sheetData>',
    }
    rewrite("xl/worksheets/sheet1.xml", b"</sheetData>", ending[kind].encode())
    assert Path("maze.xlsx").stat().st_size < 100_000
    tracemalloc.start()
    with pytest.raises(mr.InputError, match="over the limit"):
        mr.load("maze.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize("style", ["numbers", "painted numbers", "colours", "colours on zeros"])
def test_workbooks(style):
    book = Workbook()
    book.active["A1"] = "My maze"
    for (y, x), wall in np.ndenumerate(BEND):
        value = {"colours": None, "colours on zeros": 0}.get(style, int(wall))
        cell = book.active.cell(y + 3, x + 2, value)
        if wall and style != "numbers":
            cell.fill = PatternFill("solid", fgColor="222222")
    if style == "colours":
        book.active["E4"].fill, book.active["C4"] = PatternFill("solid", fgColor="00B050"), "G"
    book.save("maze.xlsx")
    maze = mr.load("maze.xlsx")
    assert np.array_equal(maze.to_array(), BEND)
    assert maze.start == ((3, 1) if style == "colours" else (1, 1))


def painted(rows, colour_of, value_of):
    book = Workbook()
    for y, row in enumerate(rows, 1):
        for x, sign in enumerate(row, 1):
            cell = book.active.cell(y, x, value_of.get(sign))
            if sign in colour_of:
                cell.fill = PatternFill("solid", fgColor=colour_of[sign])
    book.save("maze.xlsx")
    return "maze.xlsx"


def test_painted_walls_among_costs():
    name = painted(["..#", ".##", "..."], {"#": "000000"}, {".": 2})
    assert mr.load(name).to_array().tolist() == [[2, 2, 0], [2, 0, 0], [2, 2, 2]]


def test_a_colour_with_marks_on_it_may_be_the_floor():
    name = painted(["S#G", ".#.", "..."], dict.fromkeys("S.G", "FFFF00"), {"S": "S", "G": "G"})
    with pytest.raises(mr.InputError, match='--wall " "'):
        mr.load(name)
    assert mr.load(name, wall=" ").to_array().tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
