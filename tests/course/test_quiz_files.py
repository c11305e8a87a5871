"""Each format, read as its importer or its marker reads it, says what the bank says."""

import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader

from assignments.quiz import bank
from assignments.quiz.questions import ask
from tools import contents
from tools.course.quiz.__main__ import main
from tools.course.quiz.items import Item, feedback
from tools.course.quiz.moodle_xml import write_moodle
from tools.course.quiz.papers import write_paper
from tools.course.quiz.plot_images import plot_image
from tools.course.quiz.qti import write_qti
from tools.course.seeds import own_seed
from tools.site.downloads import write_zip

pytestmark = pytest.mark.xdist_group("quiz")
SEED, CHAPTER = 481516, 8
AWKWARD = '1. Is <b>x</b> & *y* < $5 or $6, [a](b) `c` \\ it\'s -- "so"?'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("quiz")
    main([str(CHAPTER), "--seed", str(SEED), "--built", str(built)])
    return built / f"seed-{SEED}" / f"chapters-{CHAPTER}"


def soup(html):
    return BeautifulSoup(f"<div>{html}</div>", "html.parser")


def text(html):
    return soup(html).get_text().strip()


def from_canvas(path):
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        files = {
            f.get("href"): package.read(f.get("href"))
            for f in manifest.findall(".//{*}file")
        }
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    for item in ElementTree.fromstring(files[quiz]).findall(".//{*}item"):
        assert item.findtext(".//{*}fieldentry") == "multiple_choice_question"
        right = item.findtext(".//{*}respcondition[{*}setvar='100']//{*}varequal")
        options = [
            (
                text(label.findtext(".//{*}mattext")),
                text(
                    item.findtext(
                        f"{{*}}itemfeedback[@ident='{label.get('ident')}_fb']//{{*}}mattext"
                    )
                ),
                label.get("ident") == right,
            )
            for label in item.findall(".//{*}response_label")
        ]
        html = item.findtext("{*}presentation/{*}material/{*}mattext")
        images = [
            files[i["src"].removeprefix("%24IMS-CC-FILEBASE%24/")]
            for i in soup(html)("img")
        ]
        yield text(html), options, images


def from_moodle(path):
    for question in ElementTree.parse(path).findall("question[@type='multichoice']"):
        options = [
            (
                text(a.findtext("text")),
                text(a.findtext("feedback/text")),
                a.get("fraction") == "100",
            )
            for a in question.findall("answer")
        ]
        files = {
            f"@@PLUGINFILE@@{f.get('path')}{f.get('name')}": b64decode(f.text)
            for f in question.findall("questiontext/file")
        }
        html = question.findtext("questiontext/text")
        yield text(html), options, [files[i["src"]] for i in soup(html)("img")]


def expected(question):
    options = [(o.text, feedback(o), o.right) for o in question.options]
    return (
        question.text,
        options,
        [plot_image(question.panels).png] if question.panels else [],
    )


def pdf_text(path):
    pages = (page.extract_text() for page in PdfReader(path).pages)
    return " ".join(re.sub(r".*Page \d+", "", "\n".join(pages)).split())


def test_canvas_and_moodle_hold_the_questions_keys_feedback_and_plots(folder):
    wanted = list(map(expected, bank.questions(CHAPTER, SEED, "online")))
    assert list(from_canvas(folder / "canvas-chapter-08.zip")) == wanted
    assert list(from_moodle(folder / "moodle.xml")) == wanted
    assert any(images for _, _, images in wanted)


@pytest.mark.parametrize("paper", "AB")
def test_key_marks_the_right_letter_of_the_printed_paper(folder, paper):
    printed, key = (
        pdf_text(folder / f"{kind}-{paper}.pdf") for kind in ("paper", "key")
    )
    for question in bank.questions(CHAPTER, SEED, paper):
        number, after = re.search(
            rf"(\d+)\. {re.escape(question.text)}(.*)", printed
        ).groups()
        letter = re.search(rf"([A-D])\. {re.escape(question.answer.text)}( |$)", after)[
            1
        ]
        assert re.search(rf"\b{number}\. ([A-D]) ", key)[1] == letter
        assert all(
            o.feedback in key and o.feedback not in printed for o in question.options
        )
    assert str(SEED).encode() not in (folder / f"paper-{paper}.pdf").read_bytes()
    assert str(SEED) not in printed


def test_an_instructors_words_stay_words(tmp_path):
    question = ask(AWKWARD, (AWKWARD, AWKWARD), ("- 2", "# No"))
    items = [Item("One", question, None)]
    write_qti(1, items, tmp_path / "canvas.zip")
    write_moodle({1: items}, tmp_path / "moodle.xml")
    write_paper("Paper", items, tmp_path / "paper.pdf")
    assert list(from_canvas(tmp_path / "canvas.zip")) == [expected(question)]
    assert list(from_moodle(tmp_path / "moodle.xml")) == [expected(question)]
    assert AWKWARD in pdf_text(tmp_path / "paper.pdf")


def test_an_image_tells_nothing_but_what_it_shows():
    drawn = [bank.draw(bank.makers(3)[1], seed, "A") for seed in range(8)]
    images = [plot_image(q.panels) for q in {q.answer.text: q for q in drawn}.values()]
    assert len(images) == 2
    assert images[0].alt == images[1].alt
    assert all(re.fullmatch(r"plot-[0-9a-f]+\.png", image.name) for image in images)
    assert len({str(Image.open(BytesIO(image.png)).info) for image in images}) == 1


def test_each_course_gets_its_own_seed_and_keeps_it(tmp_path):
    ours, theirs = own_seed(tmp_path / "ours"), own_seed(tmp_path / "theirs")
    assert own_seed(tmp_path / "ours") == ours != theirs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["14"], "Choose from 1, 2"), (["--seed", "-1"], "negative")],
)
def test_bad_request_is_explained(arguments, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([*arguments, "--built", str(tmp_path)])
    assert message in capsys.readouterr().err


def test_no_question_is_in_the_books_zip(tmp_path):
    write_zip(contents.ROOT, contents.notebooks(), "", tmp_path)
    with ZipFile(tmp_path / "reading-residuals.zip") as archive:
        assert not [name for name in archive.namelist() if "assignments" in name]
        published = b"".join(map(archive.read, archive.namelist())).decode()
    assert "ask_number" not in published
    assert not [q.text for q in bank.questions(1, SEED, "A") if q.text in published]
