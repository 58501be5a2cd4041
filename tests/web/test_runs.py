"""Runs of other shapes: with failures, with paths, without questions, and damaged."""

import json
import re

import pytest

import unrote
from tests.server import Raw
from tests.web import material
from tests.web.site import GRADER, Site, words

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shelf(database, provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    runs = [make(provider, folder) for make in (material.siblings, material.proofs)]
    replies = iter(["Answer: 3", Raw(400, {"error": {"message": "No."}})] * 9)
    provider.reply = lambda body: next(replies)
    runs.append(provider.run(limit=4, trials=1, concurrency=1, out=folder / "failing").path)
    (folder / "mine.py").write_text("def two(messages):\n    return 'Answer: 2'\n")
    options = {"limit": 2, "trials": 1, "quiet": True, "report": False}
    runs.append(unrote.run("siblings", f"python/{folder}/mine.py:two", out=folder / "own", **options).path)
    (table := folder / "recorded.jsonl").write_text(json.dumps({"gold": "3", "response": "Answer: 3"}))
    runs.append(unrote.grade(table, out=folder / "recorded", report=False).path)
    material.clips(provider, folder)
    (table := folder / "toss.csv").write_text(table.read_text().replace("toss.mp4", str(folder / "toss.mp4")))
    runs.append(provider.run(table, max_frames=1, out=folder / "filmed").path)
    with Site(folder, *runs, database=database) as site:
        yield site


def settled(site, visitor, path):
    visitor.get(path)
    site.settle()
    return visitor.get(path)


def test_a_report_shows_neither_folders_nor_addresses(shelf, provider):
    grader = shelf.member("reader", GRADER)
    paths = (f"/runs/{shelf.run_called(name)}/report/" for name in ("failing", "own", "recorded", "filmed"))
    pages = "".join(settled(shelf, grader, path).text for path in paths)
    assert all(each in pages for each in ("The request failed.", "…/mine.py:two", "…/toss"))
    assert not re.search(f"{provider.url}|{shelf.folder}", pages)


def test_the_leaderboard_outlasts_a_paste_on_a_perturbation_and_a_damaged_run(shelf):
    admin = shelf.administrator()
    run = f"/runs/{shelf.run_called('siblings')}/"
    for path in re.findall(r"/runs/\S+/paste/", admin.get(run + "problems/2/").text)[1:]:
        admin.post(path, model="Chat 7", response="Answer: 3")
    assert "Chat 7" in words(settled(shelf, admin, f"/runs/{shelf.run_called('siblings-pasted')}/"))
    (shelf.folder / "proofs" / "run.sqlite").write_bytes(b"damaged" * 1000)
    assert "model-4" in words(settled(shelf, admin, "/leaderboard/"))


def test_a_hidden_run_stays_hidden_when_the_site_starts_again(shelf):
    shelf.administrator().post(f"/runs/{shelf.run_called('own')}/hide/", hide="")
    shelf.stop()
    shelf.arguments = [str(shelf.folder / "own")]
    shelf.start()
    assert shelf.sql("SELECT name FROM web_run WHERE hidden") == [("own",)]


def test_nobody_is_given_a_problem_with_no_question(shelf):
    admin, number = shelf.administrator(), shelf.run_called("recorded")
    admin.post(f"/runs/{number}/queue/", title="Blank", needed=1, rubric="strict")
    admin.post("/baselines/", plan="", name="Blank", source=number, lang="en", size=1, places=1)
    assert "no problem that can be put to a person" in words(settled(shelf, admin, "/baselines/"))
    assert shelf.sql("SELECT 1 FROM web_item") == []


def test_a_participant_is_graded_on_the_answer_and_not_the_working(shelf):
    admin, person = shelf.administrator(), shelf.visitor()
    admin.post("/baselines/", plan="", name="Working", source="siblings", lang="zh", size=3, places=1)
    link = re.search(r"/study/[\w-]+/", settled(shelf, admin, "/baselines/").text)[0]
    page = person.post(link, begin="")
    for working in ("So \\boxed{17}.", "答案：18", "She counts too."):
        page = person.post(link, id=re.search(r'name="id" value="(.+?)"', page.text)[1], working=working, answer="３")
    shelf.settle()
    rows = list(unrote.Run(next(shelf.home.glob("runs/people-*"))).rows())
    assert [int(row["answer"]) for row in rows] == [3] * 3
    assert sum("<think>" in row["response"] for row in rows) == 2


def test_saved_questions_outlast_a_change_of_marks_in_the_other_language(shelf):
    member = shelf.member("filmer", GRADER)
    clip = member.post("/clips/", files={"file": ("a.mp4", (shelf.folder / "toss.mp4").read_bytes())}).url
    shelf.settle()
    scale = {"scale": "", "name": "floor", "x1": 10, "y1": 170, "x2": 210, "y2": 170}
    member.post(clip, length="2 m", **scale)
    member.post(clip, point="", name="ball", x=155, y=40, frame=12)
    chosen = re.findall(r'name="question" value="(.+?)"', settled(shelf, member, clip).text)[:2]
    member.post(clip, save="", question=chosen)
    member.post("/language/", language="zh-hans")
    member.post(clip, length="4 m", **scale)
    shelf.settle()
    assert "已保存 2 题" in words(member.get("/clips/"))
