"""Every word on screen comes from the chosen language."""

import re
from pathlib import Path

import pytest
from babel import Locale
from babel.numbers import format_decimal, format_percent
from oracles import assert_tidy, shapes_of, texts_of

import mazerender as mr
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.language import FOLDER, language_names, load_language

TRANSLATIONS = sorted(set(language_names()) - {"en"})


def films(**options):
    rough = mr.generate("random", size=(12, 8), seed=3, terrain=True, diagonal=True)
    looped = mr.generate("backtracker:loops=0.2", size=(12, 8), seed=3)
    odd = "astar:h=3:heuristic=euclidean,bfs:bidirectional"
    yield mr.video([looped, rough], **options)
    yield mr.video(mr.generate("random:chance=0:solvable=no", size=4, seed=1), odd, **options)
    yield mr.video(mr.generate(size=3, seed=1, shape="hex"), "astar,dfs", labels=True, **options)
    yield mr.video(
        [mr.generate(g, size=6, seed=1) for g in list(GENERATORS)[:12]],
        layout="generation",
        **options,
    )
    yield mr.chase(mr.generate("prim:loops=0.3", size=9, seed=1, shape="circle"), **options)


def scenes(clip):
    for scene, span in zip(clip._film.scenes(), clip._film.timeline.spans, strict=True):
        yield scene, [span.pace.frames // 5, span.pace.frames // 2, span.pace.frames - 1]


def own_words(code):
    phrases = str(list(load_language(code).phrases.values()))
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{\w+\}|'(one|other)':", " ", phrases).lower()))


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_no_word_on_screen_is_from_outside_the_language(code):
    shown = []
    for clip in films(language=code):
        shown += [chapter.title for chapter in clip.chapters]
        shown += [t for scene, frames in scenes(clip) for f in frames for t in texts_of(scene, f)]
    still = mr.still(mr.generate(size=5, seed=1), at="3,50%,end", language=code)
    shown += [still.alt, *texts_of(still._drawing.scene)]
    mr.gif(mr.generate(size=3, seed=1), duration=1, fps=3, language=code).save("a.html")
    page = Path("a.html").read_text("utf-8")
    assert f'<html lang="{code}">' in page
    shown.append(re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>|&\w+;", " ", page))
    whole = re.sub(r"\S*…\S*|\w+=\S+", " ", " ".join(shown).lower())
    assert set(re.findall(r"[^\W\d_]{2,}", whole)) - own_words(code) <= {"er"}


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_is_whole_marked_and_not_left_in_english(code):
    text = (FOLDER / f"{code}.toml").read_text("utf-8")
    Path("own.toml").write_text(f'locale = "{code}"\n{text}', "utf-8")
    english, own = load_language("en").phrases, load_language("own.toml").phrases
    assert own.keys() == english.keys() and "model-translated" in text.partition("\n")[0]
    same = {str(own[key]) for key in own if own[key] == english[key]}
    assert not [phrase for phrase in same if re.search(r"[a-z]{3,} [a-z]{3,}", phrase)]


@pytest.mark.parametrize("resolution", ["1080p", "vertical", "960x540"])
@pytest.mark.parametrize("code", language_names())
def test_nothing_is_clipped_or_cut_short(code, resolution):
    clip = next(films(language=code, resolution=resolution))
    for scene, frames in scenes(clip):
        assert_tidy(scene, clip._film.size, clip._film.typesetter, frames)
        cut = [s.text for s in shapes_of(scene, frames[-1]) if "…" in getattr(s, "text", "")]
        assert not [text for text in cut if resolution == "1080p" and len(text) > 20]


@pytest.mark.parametrize("code", language_names())
def test_numbers_and_plurals_are_the_languages_own(code):
    language = load_language(code)
    for number in 0, 1, 2, 7.5, 1234, 1234567.5:
        assert language.number(number) == format_decimal(number, locale=code)
        singular = language("count.steps", n=1).split()[1]
        is_singular = language("count.steps", n=number).endswith(singular)
        assert is_singular == (Locale(code).plural_form(number) == "one")
    assert language.percent(12.34) == format_percent(12.34, locale=code)
    expected = {
        "en": "1st 22nd 13th",
        "de": "1. 22. 13.",
        "es": "1.º 22.º 13.º",
        "fr": "1er 22e 13e",
    }
    assert " ".join(map(language.ordinal, (1, 22, 13))) == expected[code]


def test_the_option_is_the_same_on_all_three_ways_in_and_the_report_stays_english(cli):
    line = "gif --generator random --size 9 --seed 2 --terrain --duration 1 --language DE -o a.gif"
    report = cli.report(line)
    maze = mr.generate("random", size=9, seed=2, terrain=True)
    mr.gif(maze, duration=1, language="de").save("b.gif")
    Path("a.toml").write_text(
        'version = 1\nseed = 2\nlanguage = "de"\n'
        'mazes = [{generator = "random", size = 9, terrain = true}]\n'
        'segments = [{kind = "race"}]\noutputs = [{path = "c.gif", duration = 1}]'
    )
    cli("render a.toml")
    assert len({Path(f"{name}.gif").read_bytes() for name in "abc"}) == 1
    assert report["outputs"][0]["chapters"][0]["title"] == "Im Vergleich · Labyrinth (Zufall)"
    assert report["mazes"][0]["results"][0]["verdict"] == "cheapest"


def test_a_course_can_use_its_own_terms():
    Path("ours.toml").write_text('base = "en"\nsolvers.best-first.name = "Greedy"')
    clip = mr.video(mr.generate(size=4, seed=1), "greedy", language="ours.toml")
    assert "Greedy · backtracker maze" in [chapter.title for chapter in clip.chapters]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('base = "it"', "unknown language 'it'"),
        ('legend.start = "a"', 'is missing; add it, or set base = "en"'),
        ('base = "en"\nlegend.strat = "a"', "did you mean legend.start?"),
        ('base = "en"\nmaze.seed = "seed"', "maze.seed: the placeholder {seed} is missing"),
        ('base = "en"\nmaze.seed = "{seed.__class__}"', "unknown placeholder {seed.__class__}"),
        ('base = "en"\nmaze.seed = 3', "maze.seed: expected text"),
        ('base = "en"\ncount.steps = {one = "{n}"}', "give one and other"),
        ('base = "en"\nlegend.start = {other = "a"}', "it counts nothing"),
        ('base = "en"\nlocale = "xx"', "unknown locale 'xx'"),
    ],
)
def test_a_wrong_file_of_phrases_names_the_phrase(cli, text, message):
    Path("ours.toml").write_text(text)
    assert message in cli.refusal("snapshot --language ours.toml")
