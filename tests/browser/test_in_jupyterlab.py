"""The explorers in a real JupyterLab: what is on the page is what the model says."""

import io
import re

import numpy as np
import pytest
from lab import NOTEBOOK
from PIL import Image
from playwright.sync_api import expect

import nbhelpers as nb
from nbhelpers.widgets._parts._explorer import REMINDER
from nbhelpers.widgets._parts._posterior import probability

expect.set_options(timeout=60_000)

IRIS = nb.load("iris")
X, Y = IRIS.drop(columns="Species"), IRIS["Species"]
QUERY = {"Sepal.Length": 6.123, "Sepal.Width": 2.9, "Petal.Length": 4.917, "Petal.Width": 1.6}
ODD = "é <b>$5 or $6</b>"
CELLS = [
    f"""import nbhelpers as nb
iris = nb.load("iris")
X, y = iris.drop(columns="Species"), iris["Species"]
flower = nb.explore(nb.NaiveBayes().fit(X, y), X, y, {QUERY})
flower""",
    f"""X = iris[["Petal.Width"]].set_axis(["{ODD}"], axis=1)
X["kind"] = ["$a$"] * 50 + ["<i>"] * 100
X["answer"] = ["Strongly agree", "Strongly disagree", "More or less agree"] * 50
y = y.replace("setosa", "{ODD}")
nb.explore(nb.NaiveBayes().fit(X, y), X, y)""",
]


def posterior_on(explorer):
    return explorer.locator(".nbh-posterior")


def box_of(explorer, name):
    return explorer.get_by_role("textbox", name=name)


def expect_the_models_posterior(lab, explorer, priors=None):
    """Against a model fitted here, apart from the explorer's."""
    model = nb.NaiveBayes(priors=priors).fit(X, Y)
    posterior = model.explain(lab.ask("flower.query")).posterior
    expect(posterior_on(explorer)).to_have_text([*map(probability, posterior)])


def until(lab, expression):
    for _ in range(300):
        if lab.ask(expression):
            return
        lab.page.wait_for_timeout(100)
    pytest.fail(f"{expression} never became true")


@pytest.fixture(scope="module")
def notebook(lab):
    lab.write("flower", *CELLS)
    lab.open("flower")
    lab.run_all()
    expect(lab.explorers.locator(".nbh-moving > svg")).to_have_count(2)


@pytest.fixture
def flower(lab, notebook):
    yield lab.explorers.first
    lab.explorers.first.get_by_role("button", name="Reset").click()
    until(lab, f"flower.query == {QUERY}")
    assert lab.errors() == []


def test_the_first_query_is_held_exactly(lab, flower):
    assert lab.ask("flower.query") == QUERY
    expect_the_models_posterior(lab, flower)


def test_a_fast_drag_ends_on_its_last_position_and_the_sliders_follow(lab, flower):
    other = posterior_on(lab.explorers.last).all_text_contents()
    area = flower.locator(".nbh-area").first
    area.hover()
    box, mouse = area.bounding_box(), lab.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] * 0.9, box["y"] + box["height"] * 0.1, steps=5)
    expect(flower.locator(".nbh-winner th")).to_have_text("virginica")  # before letting go
    mouse.move(box["x"] - 20, box["y"] + box["height"] + 20, steps=25)
    mouse.up()
    until(lab, "(flower.query['Petal.Width'], flower.query['Petal.Length']) == (0, 0.6)")
    for name, text in zip(X, ["6.123", "2.90", "0.60", "0.00"], strict=True):
        expect(box_of(flower, name)).to_have_value(text)
    expect_the_models_posterior(lab, flower)
    assert posterior_on(lab.explorers.last).all_text_contents() == other


def test_a_touch_moves_the_query(lab, flower):
    flower.locator(".nbh-area").first.tap()
    until(lab, "abs(flower.query['Petal.Length'] - 3.95) < 0.1")
    expect_the_models_posterior(lab, flower)


def test_the_map_catches_up_with_a_prior(lab, flower):
    backdrop = flower.locator(".nbh-backdrop")
    expect(flower.locator(".nbh-behind")).to_have_count(0)
    expect(backdrop.locator('[style*="#009e73"]')).not_to_have_count(0)
    flower.get_by_role("slider").last.press("Home")
    expect(flower.get_by_role("slider", name="prior")).to_be_focused()
    expect(backdrop.locator('[style*="#009e73"]')).to_have_count(0)
    expect_the_models_posterior(lab, flower, {"setosa": 0.5, "versicolor": 0.5, "virginica": 0})


def test_the_keyboard_leaves_a_feature_unobserved(lab, flower):
    flower.get_by_role("checkbox", name="Petal.Width is observed").press("Space")
    until(lab, "'Petal.Width' not in flower.query")
    expect_the_models_posterior(lab, flower)


def test_a_query_set_in_python_moves_the_page(lab, flower):
    for length in (5.432, 25.1):
        query = QUERY | {"Sepal.Length": length}
        lab.ask(f"setattr(flower, 'query', {query})")
        expect(box_of(flower, "Sepal.Length")).to_have_value(re.compile(f"{length}0?$"))
        expect_the_models_posterior(lab, flower)
        assert lab.ask("flower.query") == query


def test_names_show_as_typed(lab, notebook):
    odd = lab.explorers.last
    for place in ("label", ".nbh-still text", "thead th", "tbody th"):
        expect(odd.locator(place, has_text=ODD).first).to_be_visible()
    expect(odd.get_by_role("button", name="$a$")).to_be_visible()
    assert odd.locator("b, mjx-container").count() == 0


def test_the_ink_follows_a_dark_theme(lab, flower):
    def brightness():
        fill = flower.locator("text").first.evaluate("text => getComputedStyle(text).fill")
        return np.mean([float(part) for part in re.findall(r"[\d.]+", fill)[:3]])

    assert brightness() < 60
    lab.theme("Dark")
    assert brightness() > 200
    # The list's arrow is drawn by the browser, at its right end.
    picture = Image.open(io.BytesIO(flower.get_by_role("combobox").first.screenshot())).convert("L")
    assert np.ptp(np.asarray(picture)[5:-5, -20:-3]) > 150
    lab.theme("Light")


def test_a_value_can_be_typed(lab, flower):
    box = box_of(flower, "Petal.Length")
    box.click()
    lab.page.keyboard.type("5,07")
    box.press("Enter")
    until(lab, "flower.query['Petal.Length'] == 5.07")
    expect_the_models_posterior(lab, flower)
    box.fill("long")
    box.press("Tab")
    expect(flower.get_by_role("alert")).to_have_text("Petal.Length takes a number, not 'long'.")
    expect(box).to_have_value("5.07")


def test_keys_stay_in_the_controls_and_reset_restores_the_map(lab, flower):
    cells = f"{NOTEBOOK}.model.toJSON().cells.map(cell => cell.cell_type)"
    flower.locator(".nbh-footer span").click()  # the notebook is now in its command mode
    for role in ("slider", "checkbox", "button", "combobox"):
        for key in "mb":
            flower.get_by_role(role).first.press(key)
    across = flower.get_by_role("combobox", name="map across")
    across.press("End")
    until(lab, "flower._map.scales[0].name == 'Sepal.Width'")
    expect(across).to_be_focused()
    assert lab.page.evaluate(cells) == ["code", "code"]
    flower.get_by_role("button", name="Reset").click()
    expect(across).to_have_value("Petal.Width")
    assert lab.ask("flower._map.scales[0].name") == "Petal.Width"


BUSY = """import os, time
def busy(_):
    while not os.path.exists("go on"):
        time.sleep(0.05)
flower._view.observe(busy, "_table")"""


def test_changes_made_while_python_is_busy_all_count(lab, flower):
    """And until they do, the old numbers are marked as such."""
    lab.ask(f"exec({BUSY!r})")
    try:
        flower.get_by_role("slider", name="Sepal.Width").press("Home")
        flower.get_by_role("slider", name="Petal.Width").press("Home")
        flower.get_by_role("checkbox", name="Sepal.Length").uncheck()
        expect(flower.get_by_role("status")).to_contain_text("Waiting for Python")
    finally:
        (lab.folder / "go on").touch()
    until(lab, "flower.query == {'Sepal.Width': 1.84, 'Petal.Length': 4.917, 'Petal.Width': 0}")
    expect(flower.get_by_role("status")).to_be_hidden()


def test_a_narrow_page_is_rearranged(lab, notebook):
    assert lab.faults_at(768) == []
    assert lab.faults_at(1280) == []


def expect_still_pictures(lab, count):
    for part in (".nbh-reminder", ".jp-OutputArea img"):
        expect(lab.page.locator(f"{part}:visible")).to_have_count(count)
    expect(lab.page.locator(".nbh-explorer:visible")).to_have_count(2 - count)
    assert lab.errors() == []


def test_with_no_kernel_behind_it_there_is_a_picture_and_one_line(lab, notebook):
    expect_still_pictures(lab, 0)
    lab.command("docmanager:save")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    expect_still_pictures(lab, 2)
    lab.open("flower")
    expect(lab.page.get_by_text("model not found")).to_have_count(2)  # JupyterLab's, now hidden
    expect_still_pictures(lab, 2)
    outputs = lab.page.locator(".jp-OutputArea").first
    assert outputs.inner_text().strip() == REMINDER


@pytest.mark.slow
@pytest.mark.parametrize("end", ["restart", "crash", "reopen, untrusted"])
def test_however_the_kernel_ends_there_is_a_picture_and_one_line(lab, end):
    lab.write("ending", *CELLS)
    lab.open("ending")
    lab.run_all()
    expect_still_pictures(lab, 0)
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    if end == "restart":
        lab.page.evaluate(f"{kernel}.restart()")
    elif end == "crash":
        lab.page.evaluate(f"void {kernel}.requestExecute({{code: 'import os; os._exit(1)'}})")
        lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    else:
        saved = lab.page.evaluate(f"{NOTEBOOK}.model.toString()")
        (lab.folder / "from-a-friend.ipynb").write_text(saved, encoding="utf-8")
        lab.open("from-a-friend")
    expect_still_pictures(lab, 2)
    lab.run_all()
    expect_still_pictures(lab, 0)
