"""Each explorer in the built book, driven as a reader would drive it."""

import numpy as np
import pytest

from helpers import explorers, influence, lad_line, slope
from helpers.explorers import dragged_point
from helpers.plots import format_number
from tests.browser.built import BOOK, DESKTOP, PHONE, page_with
from tests.explorers.made_once import made

pytestmark = pytest.mark.browser

QUIZZES = ["lineup_game", "practice"]
SLIDERS = [name for name in explorers.__all__ if name not in QUIZZES]
SCENES = {
    "drag_outlier": dragged_point.OUTLIER,
    "drag_leverage": dragged_point.LEVERAGE,
    "drag_lad": dragged_point.LAD,
}


@pytest.fixture
def find(visit):
    """Open the page that has the named explorer, and give the explorer's box."""

    def find_explorer(name, *view, **options):
        title = made(name).title
        page = visit(page_with(f"<b>{title}"), *view, **options)
        return page.locator(".explorer", has_text=title).first

    return find_explorer


def on_show(box):
    """Every mark's path and every readout's text, by name."""
    pairs = box.locator("path[data-slot], dd[data-slot]").evaluate_all(
        "all => all.map(e => [e.dataset.slot, e.getAttribute('d') ?? e.textContent])"
    )
    return dict(pairs)


def shows(box, state):
    shown = on_show(box)
    return len(shown) > 3 and shown.items() <= state.slots().items()


@pytest.mark.parametrize("name", SLIDERS)
def test_sliders_by_keyboard_show_and_announce_each_state(find, name):
    explorer, box = made(name), find(name)
    stops = [slider.start for slider in explorer.sliders]
    assert shows(box, explorer.state(*stops))
    for place, slider in enumerate(explorer.sliders):
        control = box.get_by_role("slider", name=slider.label, exact=True)
        last = len(slider.stops) - 1
        for key, stops[place] in ("Home", 0), ("End", last), ("ArrowLeft", last - 1):
            control.press(key)
            state = explorer.state(*stops)
            assert shows(box, state)
            assert control.get_attribute("aria-valuetext") == slider.stops[stops[place]]
            spoken = box.get_by_role("status").inner_text().splitlines()
            assert spoken[::2] == list(state.texts)
            assert spoken[1::2] == list(state.texts.values())


def test_a_slider_answers_to_a_finger(find):
    box = find("curvature", PHONE)
    slider = box.get_by_role("slider")
    slider.tap(position={"x": 2, "y": 15})
    assert shows(box, made("curvature").state(0))


def drag_by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def drag_by_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, at in ("Start", [start]), ("Move", [end]), ("End", []):
        points = [{"x": x, "y": y} for x, y in at]
        event = {"type": f"touch{kind}", "touchPoints": points}
        screen.send("Input.dispatchTouchEvent", event)
    page.evaluate("new Promise(requestAnimationFrame)")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    ("width", "drag"), [(DESKTOP, drag_by_mouse), (PHONE, drag_by_finger)]
)
@pytest.mark.parametrize("name", SCENES)
def test_a_dragged_point_shows_what_the_helpers_give(find, name, width, drag):
    box, scene = find(name, width), SCENES[name]
    handle = box.locator(".handle")
    handle.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    field = box.locator(".field").bounding_box()
    target = field["x"] + 0.9 * field["width"], field["y"] + 0.75 * field["height"]
    drag(box.page, centre(handle), target)
    assert centre(handle) == pytest.approx(target, abs=2)
    assert centre(box.locator("path.big")) == pytest.approx(target, abs=2)

    for y in [3, 3.5]:
        data = {"x": np.r_[scene.xs, 0.9 * scene.x_end], "y": np.r_[scene.ys(), y]}
        if name == "drag_lad":
            expected = {"Least squares slope": slope(data, "x", "y")}
            expected["LAD slope"] = lad_line(data, "x", "y").slope
        else:
            leverage, _, cook = influence(data, "x", "y").row(-1)
            expected = {"Slope": slope(data, "x", "y")}
            expected |= {"Leverage": leverage, "Cook's distance": cook}
        shown = on_show(box)
        assert all(shown[label] == format_number(v) for label, v in expected.items())
        handle.press("ArrowUp")


def current_state(box, quiz):
    shown = on_show(box).items()
    (state,) = [state for state in quiz.states if shown <= state.slots().items()]
    return state


def choose(box, *choices):
    for choice in choices:
        box.locator(f"button[value='{choice}']").press("Enter")
    return box.locator(".verdict").text_content()


def play(box, quiz, correctly=True):
    """Answer the question on show, go on, and give its number."""
    state = current_state(box, quiz)
    answer, partly = state.texts["answer"], state.texts.get("partly", "")
    wrong = next(choice for choice in quiz.choices if choice not in answer + partly)
    verdict = choose(box, answer if correctly else wrong)
    assert verdict.startswith("Correct" if correctly else "Not correct")
    assert state.texts["reason"] in verdict
    if not correctly:
        assert (state.texts.get(f"reply {wrong}") or quiz.choices[wrong]) in verdict
    box.locator(".next").press("Enter")
    return quiz.states.index(state)


def progress(box):
    return box.locator(".progress").inner_text()


def test_a_lineup_game_is_followed_by_new_rounds_even_after_a_reload(find):
    quiz, box = made("lineup_game"), find("lineup_game")
    asked = [play(box, quiz) for _ in range(8)]
    assert progress(box) == "Round 1 of 8"
    box.page.reload()
    asked += [play(box, quiz) for _ in range(16)]
    assert sorted(asked) == list(range(24))
    assert progress(box) == "Revision: all 8 are done"


def test_practice_keeps_results_offers_missed_cases_and_starts_again(find):
    quiz, box = made("practice"), find("practice")
    play(box, quiz)
    missed = play(box, quiz, correctly=False)
    box.page.reload()
    assert progress(box) == "Case 3 of 60"
    box.get_by_text("Your results").click()
    row = box.locator(".results tr", has_text=quiz.states[missed].texts["answer"])
    assert row.locator("td").last.inner_text() == "1"
    box.get_by_role("button", name="Try the missed cases again (1)").click()
    assert play(box, quiz) == missed
    assert row.locator("td").last.inner_text() == "0"
    assert progress(box) == "Case 3 of 60"
    box.get_by_role("button", name="Start again").click()
    box.page.reload()
    assert progress(box) == "Case 1 of 60"


def test_practice_works_where_storage_is_refused(find):
    box = find("practice")
    box.page.add_init_script(
        """for (const name of ["getItem", "setItem"]) {
          const real = Storage.prototype[name];
          // The theme has keys of its own, and is not under test here.
          Storage.prototype[name] = function (key, value) {
            if (key.startsWith("Reading Residuals")) throw new DOMException("Refused");
            return real.call(this, key, value);
          };
        }"""
    )
    box.page.reload()
    play(box, made("practice"))
    assert progress(box) == "Case 2 of 60"
    box.page.reload()
    assert progress(box) == "Case 1 of 60"


def test_an_answer_can_be_partly_right(find):
    quiz, box = made("practice"), find("practice")
    box.get_by_label("Level").select_option("Faint troubles")
    while current_state(box, quiz).texts["answer"] != "An influential point":
        play(box, quiz)
    assert choose(box, "An outlier").startswith("Partly right. It is an outlier")
    box.get_by_label("Level").select_option("Two at once")
    for opening in "Correct", "Partly right":
        first, second = current_state(box, quiz).texts["answer"].split("|")
        assert choose(box, first) == ""
        second = second if opening == "Correct" else "Hidden groups"
        assert choose(box, second).startswith(opening)
        box.locator(".next").click()
    box.get_by_label("Level").select_option("Real data")
    assert current_state(box, quiz).texts["story"] in box.locator(".live").inner_text()


def test_results_link_to_sections_under_a_sub_path(browser):
    from tools.site.browser import serve

    with serve(BOOK.parent) as address, browser.new_page() as page:
        for trouble in made("practice").choices:
            page.goto(f"{address}{BOOK.name}/chapters/practice.html")
            page.locator(".results summary").click()
            page.get_by_role("link", name=trouble, exact=True).click()
            page.wait_for_url(f"{address}{BOOK.name}/chapters/*.html#*")
            assert page.locator(":target").count() == 1


@pytest.mark.parametrize("name", QUIZZES)
def test_the_next_question_is_on_a_phones_screen(find, name):
    quiz, box = made(name), find(name, PHONE)
    box.get_by_role("button", name=list(quiz.choices)[-1]).tap()
    box.locator(".next").evaluate("e => e.scrollIntoView({behavior: 'instant'})")
    box.locator(".next").tap()
    plots = box.locator(".panels, .lineup").bounding_box()
    assert box.locator(".progress").bounding_box()["y"] > 60
    assert plots["y"] + plots["height"] < box.page.viewport_size["height"]


@pytest.mark.parametrize("name", explorers.__all__)
def test_nothing_needs_sideways_scrolling_on_a_phone(find, name):
    box = find(name, PHONE)
    box.locator("details").evaluate_all("all => all.forEach(e => e.open = true)")
    assert box.locator(".live").evaluate("e => e.scrollWidth <= e.clientWidth")
    edges = box.locator(".live").bounding_box()
    assert edges["x"] + edges["width"] <= PHONE


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", QUIZZES)
def test_a_quiz_can_be_done_by_ear_on_a_phone(find, axe, name, theme):
    quiz, box = made(name), find(name, PHONE, theme)
    box.get_by_role("button", name=next(iter(quiz.choices))).tap()
    box.get_by_role("button", name="Next").tap()
    box.get_by_text("The residuals in numbers").tap()
    state = current_state(box, quiz)
    for caption, rows in state.tables.items():
        cells = box.get_by_role("table", name=caption).locator("tbody :is(th, td)")
        assert cells.all_inner_texts() == [cell for row in rows for cell in row]
    box.get_by_role("button", name=list(quiz.choices)[-1]).tap()
    box.get_by_text("Your results").tap()
    assert axe(box.page, ".explorer") == []


def test_an_explorer_follows_the_theme_switch(find):
    box = find("fan")
    assert box.locator(".live.dark").count() == 0
    box.page.locator(".theme-switch-button").click()
    box.locator(".live.dark").wait_for()


def test_the_picture_stands_in_on_paper_and_without_scripts(find):
    box = find("fan")
    assert box.locator(".live").is_visible() and not box.locator("img").is_visible()
    box.page.emulate_media(media="print")
    assert box.locator("img").is_visible() and not box.locator(".live").is_visible()
    assert find("fan", java_script_enabled=False).locator("img").is_visible()


def test_two_copies_on_one_page_move_separately(visit):
    fan, page = made("fan"), visit("index.html")
    page.set_content(fan._repr_html_() * 2)
    first, second = page.locator(".explorer").all()
    second.get_by_role("slider").press("Home")
    assert shows(first, fan.state(fan.sliders[0].start))
    assert shows(second, fan.state(0))
