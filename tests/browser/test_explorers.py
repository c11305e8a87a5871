"""Each explorer in the built book, driven as a reader would drive it."""

from functools import cache

import numpy as np
import pytest

from helpers import explorers, influence, lad_line, slope
from helpers.explorers import dragged_point
from helpers.plots import format_number
from tests.browser.built import DESKTOP, PHONE, page_with

pytestmark = pytest.mark.browser

QUIZZES = ["lineup_game", "practice"]
SLIDERS = [name for name in explorers.__all__ if name not in QUIZZES]
SCENES = {
    "drag_outlier": dragged_point.OUTLIER,
    "drag_leverage": dragged_point.LEVERAGE,
    "drag_lad": dragged_point.LAD,
}


@cache
def made(name):
    return getattr(explorers, name)()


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


@pytest.mark.parametrize("name", QUIZZES)
def test_a_quiz_asks_each_question_once_and_keeps_score(find, name):
    quiz, box = made(name), find(name)
    asked = []
    for count in range(1, len(quiz.states) + 1):
        state = current_state(box, quiz)
        asked.append(quiz.states.index(state))
        answer = state.texts["answer"]
        wrong = next(choice for choice in quiz.choices if choice != answer)
        pick = answer if count > 1 else wrong
        box.locator(f"button[value='{pick}']").press("Enter")
        verdict = box.locator("[role=status]").inner_text()
        assert verdict.startswith("Correct" if count > 1 else "Not correct")
        assert state.texts["reason"] in verdict
        assert verdict.endswith(f"Your score: {count - 1} of {count}.")
        box.locator(".next").press("Enter")
    assert sorted(asked) == list(range(len(quiz.states)))
    assert (asked != sorted(asked)) == quiz.shuffled
    assert box.locator(".progress").inner_text() == f"{quiz.noun} 1 of {len(asked)}"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", QUIZZES)
def test_a_quiz_can_be_done_by_ear_on_a_phone(find, axe, name, theme):
    quiz, box = made(name), find(name, PHONE, theme)
    box.get_by_role("button", name=quiz.choices[0]).tap()
    box.get_by_role("button", name="Next").tap()
    box.get_by_text("The residuals in numbers").tap()
    state = current_state(box, quiz)
    for caption, rows in state.tables.items():
        cells = box.get_by_role("table", name=caption).locator("tbody :is(th, td)")
        assert cells.all_inner_texts() == [cell for row in rows for cell in row]
    box.get_by_role("button", name=quiz.choices[-1]).tap()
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
