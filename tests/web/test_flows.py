"""Each flow, in Chromium. With UNROTE_SCREENSHOTS set to a folder, every page is saved there in both languages."""

import csv
import io
import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import unrote
from tests.reports.test_page import FLAGS
from tests.web.material import KEY, MARKUP, people_in
from tests.web.site import CONTRIBUTOR, GRADER, PASSWORD, until

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())


@pytest.fixture
def opened(browser, site):
    """A page for a visitor's session. It must run no visitor's script, break no policy and fetch nothing outside."""
    pages, complaints = [], []

    def open_as(visitor=None, path="/"):
        context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 800})
        cookies = visitor.client.cookies.items() if visitor else ()
        context.add_cookies([{"name": name, "value": value, "url": site.url} for name, value in cookies])
        context.add_init_script("Object.defineProperty(window, 'ran', {set() { console.error('A script ran.'); }})")
        pages.append(page := context.new_page())
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: sent.url.startswith((site.url, "data:")) or complaints.append(sent.url))
        page.goto(path)
        return page

    yield open_as
    for page in pages:
        page.context.close()
    assert complaints == []


def look(page, name):
    """The page as it stands fits a phone, and labels its fields. So does its Chinese twin."""
    twin = page.context.new_page()
    twin.set_extra_http_headers({"Accept-Language": "zh-CN"})
    twin.goto(page.url)
    for each, lang in ((page, "en"), (twin, "zh")):
        assert each.get_attribute("html", "lang").startswith(lang)
        assert KEY not in each.content()
        fields = "input:not([type=hidden]), select, textarea"
        assert each.locator(fields).evaluate_all("all => all.every(each => each.labels.length || each.ariaLabel)")
        for width in (375, 1280):
            each.set_viewport_size({"width": width, "height": 800})
            assert each.evaluate("document.documentElement.scrollWidth") <= width, name
            if folder := os.environ.get("UNROTE_SCREENSHOTS"):
                each.screenshot(path=f"{folder}/{name}-{lang}-{width}.png", full_page=True)
    twin.close()


def fill(page, **values):
    for name, value in values.items():
        field = page.locator(f"main [name={name}]").first
        field.select_option(value) if field.evaluate("each => each.tagName") == "SELECT" else field.fill(str(value))


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()


def keys(page, *pressed):
    for key in pressed[:-1]:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(pressed[-1])


def test_joining_signing_in_and_changing_language(site, opened):
    admin = opened(site.administrator(), "/accounts/")
    fill(admin, role="Grader")
    press(admin, "Make a link")
    page = opened(path=re.search(r"http\S+", admin.inner_text(".notice"))[0])
    look(page, "join")
    fill(page, username="小林", password1=PASSWORD, password2=PASSWORD)
    press(page, "Make your account")
    look(page, "home")
    admin.reload()
    look(admin, "accounts")
    page.click("footer a")
    look(page, "password")
    press(page, "Sign out")
    page.goto("/runs/")
    look(page, "sign-in")
    press(page, "中文")
    fill(page, username="小林", password=PASSWORD)
    press(page, "登录")
    expect(page.locator("h1")).to_have_text("评测")


def test_browsing(site, opened):
    page = opened(site.administrator(), "/runs/")
    look(page, "runs")
    page.get_by_role("link", name="siblings").click()
    expect(page.locator("#results")).to_contain_text("model-4")
    look(page, "run")
    page.locator("a.cut").nth(1).click()
    assert page.locator(".card h2").count() == 3
    look(page, "problem")
    page.locator(".card").nth(2).get_by_role("link", name="model-4 #2").click()
    expect(page.locator(".assistant")).to_contain_text("Answer: 4")
    page.click("nav >> text=Leaderboard")
    expect(page.locator("#rankings")).to_contain_text("secret-2")
    look(page, "leaderboard")
    page.goto(f"/runs/{site.run_called('siblings')}/report/")
    expect(page.locator("h2").first).to_have_text("Ranking")


def test_grading_with_the_keyboard_an_undo_a_paste_and_an_adjudication(site, opened):
    run = f"/runs/{site.run_called('proofs')}/"
    admin = opened(site.administrator(), run + "queue/")
    fill(admin, title="Sheet 1")
    look(admin, "queue")
    press(admin, "Open grading")
    expect(admin.locator("#queues")).to_contain_text("Analysis")
    admin.goto(run + "problems/3/paste/")
    fill(admin, model="Chat 7", response="Take $a_n = (-1)^n/\\sqrt{n}$.\n\nAnswer: no")
    look(admin, "paste")
    press(admin, "Save")

    for name in ("ada", "bo"):
        page = opened(site.member(name, GRADER), "/grade/")
        look(page, "queues")
        press(page, "Analysis")
        keys(page, "1", "Enter")
        keys(page, "u")
        assert page.is_checked("[name=score][value='1']")
        for _ in range(3):
            assert not re.search("secret|Chat 7|looks sound", page.content())
            response = page.inner_text("#response")
            assert page.locator("#response math").count()
            if "Take" in response:
                keys(page, "1", "Enter")
            elif "Answer: yes" in response:
                keys(page, "w", "a", "Enter")
            else:
                assert MARKUP in response
                for key in ("5", "b", "c") if name == "ada" else ("1", "c"):
                    page.keyboard.press(key)
                page.keyboard.type(f"{name} says $x^2$, 1")
                look(page, "grade")
                keys(page, "Control+Enter")
        expect(page.locator(".notice")).to_contain_text("Nothing more")

    admin.goto("/grade/")
    press(admin, "Adjudicate (1)")
    assert admin.locator("aside .rows math").count() == 2
    look(admin, "adjudicate")
    keys(admin, "5", "b", "Enter")
    site.settle()
    people = people_in(site.folder / "proofs")
    assert [people[f"openai/secret-{n}"]["counts"] for n in "12"] == [
        {"1": 0, "0.5": 0, "0": 1},
        {"1": 0, "0.5": 1, "0": 0},
    ]
    assert people_in(next(site.home.glob("runs/pasted-*")))["pasted/Chat 7"]["counts"]["1"] == 1
    admin.goto(run)
    expect(admin.locator("#results")).to_contain_text("The judge and people")
    look(admin, "agreement")
    admin.goto(run + "problems/3/responses/1/")
    expect(admin.locator("main")).to_contain_text("Adjudicator")
    look(admin, "transcript")


def test_a_participant_watches_clips_and_joins_the_ranking(site, opened):
    admin = opened(site.administrator(), "/baselines/")
    fill(admin, name="Speeds by eye", source="clips", size=2)
    press(admin, "Prepare it")
    link = admin.locator("a.link")
    expect(link).to_be_visible()
    look(admin, "studies")
    page, bodies = opened(path=link.inner_text()), []
    look(page, "welcome")
    press(page, "Begin")
    for _ in range(2):
        until(lambda: page.locator("video").evaluate("video => video.readyState > 1"))
        for _ in range(3):
            press(page, "Next frame")
        expect(page.locator("output")).to_have_text(re.compile(r"0\.1[23] s"))
        page.locator("video").evaluate("video => video.currentTime = 0.76")
        expect(page.locator("output")).to_have_text("0.75 s")
        press(page, "Replay")
        until(lambda: page.locator("video").evaluate("video => video.ended"))
        look(page, "question")
        bodies.append(page.content())
        fill(page, answer="330 cm/s" if "speed of" in page.inner_text(".prose") else "8")
        press(page, "Save and go on")
    look(page, "thanks")
    assert not re.search(r"3\.3302|8\.0417", "".join(bodies))
    site.settle()
    (ranking,) = unrote.compare([site.folder / "clips", *site.home.glob("runs/people-*")])["rankings"]
    assert [(each["label"], each["rate"]["value"]) for each in ranking["entrants"]] == [
        ("people", 1),
        ("scripted", 0.6),
    ]


def test_contributing_reviewing_and_running_the_set(site, opened, provider):
    page = opened(site.member("learner", CONTRIBUTOR), "/contribute/")
    fill(
        page,
        statement=f"Is every group of order $p^{{2}}$ abelian, where $p$ is a prime? {MARKUP}",
        name="Lin",
        school="S",
    )
    expect(page.locator(".preview math").first).to_be_visible()
    press(page, "Send it")
    expect(page.locator("small.bad")).to_contain_text("Say more")
    fill(page, account="I showed that the centre is not trivial, but cannot go on from $|Z(G)| = p$.")
    page.check("[name=shows_name]")
    look(page, "contribute")
    press(page, "Send it")

    admin = opened(site.administrator(), "/review/")
    admin.click("a.cut")
    expect(admin.locator(".twin")).to_contain_text("proofs")
    look(admin, "review")
    fill(admin, statement="Is every group of order $49$ abelian?", kind="yes", note="Thank you.")
    press(admin, "Accept")
    press(admin, "Make a new version")
    look(admin, "reviews")
    with admin.expect_download() as download:
        admin.click("a:has-text('contributed-v1')")
    download.value.save_as(name := download.value.suggested_filename)
    row = json.loads(Path(name).read_text())
    assert (row["contributor"], row["school"]) == ("Lin", None)
    provider.reply = lambda body: "Answer: yes"
    (graded,) = provider.run(name).rows()
    assert (graded["status"], graded["style"], graded["family"]) == ("correct", "argument", "algebra")
    page.reload()
    expect(page.locator(".rows")).to_contain_text("Accepted")


def test_annotating_a_clip_and_correcting_its_track(site, opened, provider):
    def click(x, y):
        zoom = page.locator("#drawing").bounding_box()["width"] / 320
        page.click("#drawing", position={"x": (x + 0.5) * zoom, "y": (y + 0.5) * zoom})

    page = opened(site.member("filmer", CONTRIBUTOR), "/clips/")
    page.set_input_files("[name=file]", site.folder / "toss.mp4")
    press(page, "Upload")
    expect(page.locator("#moment")).to_contain_text("0.000")
    click(10, 170), click(210, 170)
    page.fill("#scale-name", "floor"), page.fill("#scale-length", "2 m")
    press(page, "Set the length")
    page.fill("#point-name", "ball")
    click(290, 20)
    press(page, "Track it")
    expect(page.locator("main")).to_contain_text("does not move")
    press(page, "Remove")
    for frame, place in ((12, (155, 40)), (18, (217, 60))):
        page.fill("#point-name", "ball"), page.fill("#slider", str(frame))
        click(*place)
        press(page, "Track it")
        expect(page.locator("main")).to_contain_text("acceleration of the ball")
    assert len(page.get_attribute("#drawing polyline", "points").split()) == 24
    look(page, "annotate")
    page.locator("[name=question]").first.uncheck()
    press(page, "Save")
    for length, acceleration in (("4 m", 16), ("2 m", 8)):
        page.fill("#scale-length", length)
        press(page, "Set the length")
        expect(page.locator("main")).to_contain_text("acceleration of the ball")
        table = zipfile.ZipFile(io.BytesIO(page.request.get("/clips/questions.zip").body())).read("questions.csv")
        (row,) = (row for row in csv.DictReader(io.StringIO(table.decode())) if "acceleration" in row["question"])
        assert float(row["ground_truth_posterior"]) == pytest.approx(acceleration, rel=0.05)
    page.goto("/clips/")
    look(page, "clips")
    zipfile.ZipFile(io.BytesIO(page.request.get("/clips/questions.zip").body())).extractall("set")
    provider.reply = lambda body: "Answer: 8"
    rows = list(provider.run("set/questions.csv", max_frames=1).rows())
    assert len(rows) == 5
    assert [row["score"] for row in rows if "acceleration" in row["prompt"]] == [1]


def test_asking_and_steering_a_notebook(site, opened, provider):
    provider.reply = lambda body: f"It is $\\frac{{1}}{{2}}$. {MARKUP}\nAnswer: 0.5"
    page = opened(site.member("asker", CONTRIBUTOR), "/ask/")
    fill(page, prompt="Find $\\int_0^1 x\\,dx$.", gold="1/2")
    look(page, "ask")
    press(page, "Ask")
    expect(page.locator("#response .tag")).to_have_text("Correct")
    look(page, "answer")
    assert provider.headers[-1]["Authorization"] == f"Bearer {KEY}"

    page.click("nav >> text=Explore")
    fill(page, problem="cap-set-2")
    look(page, "notebooks")
    press(page, "Begin")
    page.fill("#hint-text", "Try the corners of a square.")
    press(page, "Add the hint")
    expect(page.locator(".entry")).to_contain_text("corners")
    page.fill("#candidate-text", "{(0,0), (0,1)}")
    press(page, "Add it")
    expect(page.locator("#entries")).to_contain_text("best score so far is 2")
    provider.reply = lambda body: "Answer: S = {(0,0), (0,1), (1,0), (1,1)}"
    fill(page, count=1)
    press(page, "Run the rounds")
    page.fill("#hint-text", "half typed")
    expect(page.locator("#entries")).to_contain_text("best score so far is 4")
    assert "corners" in provider.requests[-1]["messages"][0]["content"]
    assert page.input_value("#hint-text") == "half typed"
    look(page, "notebook")
    assert page.request.get(page.get_attribute("text=Certificate", "href")).json()["score"] == 4


def test_typing_outlasts_a_change_of_language_and_an_input_method_and_is_sent_once(site, opened):
    page = opened(site.member("hasty", CONTRIBUTOR), "/ask/")
    fill(page, prompt="求 $1+1$。", gold="2")
    with page.expect_navigation():
        press(page, "中文")
    expect(page.locator("[name=prompt]")).to_have_value("求 $1+1$。")
    page.focus("[name=prompt]")
    page.dispatch_event("[name=prompt]", "keydown", {"code": "Escape", "isComposing": True})
    expect(page.locator("[name=prompt]")).to_be_focused()
    twice = "form => [1, 2].map(() => form.dispatchEvent(new Event('submit', {bubbles: true, cancelable: true})))"
    assert page.locator("main form").evaluate(twice) == [True, False]


def test_a_paste_or_a_clip_past_its_limit_is_kept_whole_and_not_sent(site, opened):
    page = opened(site.administrator(), "/contribute/")
    area = page.locator("[name=statement]")
    for length, message in ((8001, "That is too long. Write at most 8000 characters."), (8000, "")):
        area.select_text()
        page.keyboard.insert_text(text := "群" * (length - 3) + "\n𝐺。")
        assert (area.input_value(), area.evaluate("each => each.validationMessage")) == (text, message)
    page.goto("/clips/")
    for size, message in ((200_000_001, "That is too large. The limit is 200 MB."), (200_000_000, "")):
        with (clip := Path(f"{size}.mp4")).open("wb") as file:
            file.truncate(size)
        page.set_input_files("[name=file]", clip)
        assert page.locator("[name=file]").evaluate("each => each.validationMessage") == message
