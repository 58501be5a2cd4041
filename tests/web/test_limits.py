"""Each limit in the manual, from both sides."""

import html
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

import unrote
from tests.web import material
from tests.web.site import CONTRIBUTOR, PASSWORD, Site, words
from unrote.core.seeds import digest
from unrote.video.encoding import write_clip

pytestmark = pytest.mark.slow

PROBLEM = {"statement": "求 $1+1$。", "field": "algebra", "kind": "yes", "name": "Lin", "school": "S"}
DAY, QUARTER = timedelta(days=1), timedelta(minutes=15)


@pytest.fixture(scope="module")
def site(provider, tmp_path_factory):
    """With the default allowances. None of them depends on the database."""
    folder = tmp_path_factory.mktemp("limits")
    options = "--model", "openai/offered", "--base-url", provider.url
    with Site(folder, material.proofs(provider, folder), *options, env={"OPENAI_API_KEY": material.KEY}) as running:
        yield running


@pytest.fixture
def admin(site):
    """The account with the id 1, in English and with nothing used."""
    admin = site.administrator()
    admin.client.headers["Accept-Language"] = "en"
    site.sql("DELETE FROM web_use")
    return admin


@pytest.fixture(scope="module")
def study(site):
    site.administrator().post("/baselines/", plan="", name="S", source="siblings", lang="zh", size=3, places=2)
    site.settle()
    return re.search(r"/study/[\w-]+/", site.administrator().get("/baselines/").text)[0]


def use(site, limit, count, whose=1, ago=timedelta()):
    row = f"('{digest(limit, str(whose))}', '{datetime.now(UTC) - ago:%F %T}')"
    site.sql(f"INSERT INTO web_use (key, created) VALUES {', '.join([row] * count)}")


def leave_one(site, limit, most, whose=1, period=DAY):
    """Uses just within the period count, and those just outside it do not."""
    use(site, limit, most - 1, whose, period - timedelta(minutes=3))
    use(site, limit, 5, whose, period + timedelta(seconds=1))


def refused(visitor, path, english, chinese, kept="", **data):
    for language, message in (("zh-hans", chinese), ("en", english)):
        visitor.client.headers["Accept-Language"] = language
        page = visitor.post(path, **data)
        assert message in words(page)
        assert kept in html.unescape(page.text)


def typed(length):
    """As a browser sends it: nine bytes for most characters, twelve for some, and CRLF for a line's end."""
    return (("群" * 38 + "𝐺\n") * length)[: length - 1].replace("\n", "\r\n") + "终"


def check_length(visitor, path, name, most, /, **data):
    """A browser would cut a pasted text at `maxlength`, and say nothing."""
    assert "maxlength" not in visitor.get(path).text
    text = typed(most + 1)
    refused(visitor, path, f"at most {most} characters", f"最多 {most} 个字符", text, **data | {name: text})
    assert visitor.post(path, follow=False, **data | {name: typed(most)}).status_code == 302
    return typed(most).replace("\r\n", "\n")


def test_the_length_of_a_contribution_and_of_its_review(site, admin):
    for name in ("statement", "account"):
        text = check_length(admin, "/contribute/", name, 8000, **PROBLEM)
        assert (text,) in site.sql(f"SELECT {name} FROM web_contribution")
    text = check_length(admin, "/review/1/", "note", 2000, **PROBLEM)
    assert site.sql("SELECT note FROM web_contribution WHERE id = 1") == [(text,)]


def test_the_length_of_a_question(site, admin, provider):
    text = check_length(admin, "/ask/", "prompt", 8000, model=0)
    site.settle()
    assert text in provider.requests[-1]["messages"][-1]["content"]


def test_the_length_of_a_pasted_response_and_of_a_comment(site, admin):
    text = check_length(admin, "/runs/1/problems/1/paste/", "response", 60_000, model="Chat 7")
    admin.post("/runs/1/queue/", title="Sheet", needed=1, rubric="strict")
    site.settle()
    assert (text,) in site.sql("SELECT response FROM web_texts")
    text = check_length(admin, admin.post("/grade/1/next/").url, "comment", 2000, direction="right", score="1")
    assert site.sql("SELECT comment FROM web_grade") == [(text,)]


def test_a_response_is_held_for_30_minutes(site, admin):
    admin.post("/runs/1/queue/", title="Sheet", needed=1, rubric="strict")
    site.settle()
    held = admin.post("/grade/1/next/").url.path.split("/")[2].replace("-", "")
    for minutes, state in ((29, "held"), (31, "lapsed")):
        since = datetime.now(UTC) - timedelta(minutes=minutes)
        site.sql(f"UPDATE web_assignment SET changed = '{since:%F %T}' WHERE id = '{held}'")
        admin.post("/grade/1/next/", field="no such field")
        assert site.sql(f"SELECT state FROM web_assignment WHERE id = '{held}'") == [(state,)]


def test_lengths_in_a_notebook(site, admin):
    statement = check_length(admin, "/notebooks/", "statement", 20_000)
    book = re.search(r"/notebooks/\d+/", admin.get("/notebooks/").text)[0]
    hint, attempt = (
        check_length(admin, book, "text", most, **{name: ""}) for name, most in (("hint", 4000), ("candidate", 60_000))
    )
    site.settle()
    stored = "".join(each.read_text("utf-8") for each in site.home.glob("notebooks/*/notebook.jsonl"))
    assert all(f'"{each}"' in stored.replace("\\n", "\n") for each in (statement, hint, attempt))


def test_a_candidate_is_answered_in_its_language_and_shown_again_if_unreadable(site, admin):
    admin.client.headers["Accept-Language"] = "zh-hans"
    book = admin.post("/notebooks/", problem="cap-set-2").url
    for text in ("{00, 01, 02}", "{00, 01, 10, 两个一}"):
        admin.post(book, candidate="", text=text)
    site.settle()
    assert all(each in words(admin.get(book)) for each in ("三点共线", "{00, 01, 10, 两个一}"))


def test_the_size_of_a_form(admin):
    start = f"csrfmiddlewaretoken={admin.client.cookies['unrote_csrf']}&statement="
    for language, size, message in (("zh-hans", 1, "上限为 1 MB"), ("en", 1, "limit is 1 MB"), ("en", 0, "too long")):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept-Language": language}
        page = admin.client.post("/contribute/", content=start.ljust(1_000_000 + size, "x"), headers=headers)
        assert message in words(page)


def test_contributions_in_a_day(site, admin):
    leave_one(site, "contribution", 50)
    assert "Thank you" in words(admin.post("/contribute/", **PROBLEM | {"statement": "第五十题"}))
    refused(admin, "/contribute/", "limit of 50", "每日 50 次", "下一题", **PROBLEM | {"statement": "下一题"})


def test_steering_in_a_day(site, admin):
    leave_one(site, "steering", 200)
    book = admin.post("/notebooks/", problem="cap-set-3").url
    assert book.path != "/notebooks/"
    for path, data in ((book, {"hint": ""}), (book, {"candidate": ""}), ("/notebooks/", {"statement": "我的想法"})):
        refused(admin, path, "limit of 200", "每日 200 次", "我的想法", text="我的想法", **data)


def test_calls_in_a_day(site, admin):
    leave_one(site, "call", 20)
    assert admin.post("/ask/", model=0, prompt="为什么？", follow=False).status_code == 302
    refused(admin, "/ask/", "limit of 20", "每日 20 次", "为什么？", model=0, prompt="为什么？")
    site.settle()


def test_the_critique_of_an_attempt_counts_as_a_call(site, admin, provider):
    use(site, "call", 16)
    book, provider.requests = admin.post("/notebooks/", statement="是否存在奇完全数？").url, []
    for text in ("想法一", "想法二"):
        admin.post(book, candidate="", text=text)
    site.settle()
    admin.post(book, rounds="", model=0, count=1)
    site.settle()
    assert len(provider.requests) == 4
    refused(admin, book, "limit of 20", "每日 20 次", "想法三", candidate="", text="想法三")


@pytest.mark.parametrize(("limit", "whose", "most"), [("sign-in", "admin", 10), ("sign-in from", "127.0.0.1", 100)])
def test_failed_sign_ins(site, admin, limit, whose, most):
    leave_one(site, limit, most, whose, QUARTER)
    visitor = site.visitor()
    assert visitor.post("/sign-in/", username="admin", password=PASSWORD).url.path == "/"
    assert visitor.post("/sign-in/", username="admin", password="").status_code == 200
    refused(visitor, "/sign-in/", "in 15 minutes", "15 分钟后", username="admin", password=PASSWORD)


def test_only_a_wrong_old_password_counts_as_a_failed_sign_in(site):
    member, short = site.member("di", CONTRIBUTOR), {"new_password1": "short", "new_password2": "short"}
    leave_one(site, "sign-in", 10, "di", QUARTER)
    pages = [member.post("/password/", old_password=each, **short) for each in (PASSWORD, "", PASSWORD)]
    assert [each.status_code for each in pages] == [200, 200, 429]


def test_participants_and_the_length_of_their_working(site, admin, study):
    leave_one(site, "participant from", 200, "127.0.0.1")
    person = site.visitor()
    asked = re.search(r'name="id" value="(.+?)"', person.post(study, begin="").text)[1]
    check_length(person, study, "working", 8000, id=asked, answer="3")
    refused(site.visitor(), study, "from your network", "所在网络", begin="")
    site.sql("DELETE FROM web_use")
    assert "Question 1" in words(site.visitor().post(study, begin=""))
    refused(site.visitor(), study, "no more places", "名额已满", begin="")
    assert site.sql("SELECT COUNT(*) FROM web_use") == [(1,)]


def test_a_study_takes_1000_questions(site, admin):
    Path("sums.csv").write_text("prompt,gold,response\n" + "".join(f"{n} + 1?,{n + 1},1\n" for n in range(1001)))
    run = unrote.grade("sums.csv", out=Path("sums").absolute(), report=False)
    columns = "id, created, name, path, hidden, identity"
    site.sql(f"INSERT INTO web_run ({columns}) VALUES (99, '2020-01-01', 'sums', '{run.path}', FALSE, '')")
    admin.post("/baselines/", plan="", name="Sums", source=99, lang="en", size=1, places=1)
    site.settle()
    assert site.sql("SELECT COUNT(*) FROM web_question WHERE prompt LIKE '% + 1?%'") == [(1000,)]


def test_the_size_of_a_clip(site, admin):
    with Path("a.mp4").open("w+b") as file:
        file.truncate(200_000_000)
        page = admin.post("/clips/", files={"file": file})
        assert page.url.path != "/clips/"
        site.settle()
        admin.post(page.url, delete="")
        file.truncate(200_000_001)
        refused(admin, "/clips/", "limit is 200 MB", "上限为 200 MB", "240", files={"file": file}, fps=240)


def uploaded(site, visitor, frames):
    write_clip(path := Path("a.mp4"), [np.zeros((16, 16, 3), np.uint8)] * frames, 24)
    page = visitor.post("/clips/", files={"file": ("a.mp4", path.read_bytes())})
    site.settle()
    return page.url.path


def test_the_frames_of_a_clip(site, admin):
    assert admin.get(uploaded(site, admin, 2000) + "frames/1999.jpg").status_code == 200
    for language, message in (("zh-hans", "上限为 2000 帧"), ("en", "the limit is 2000")):
        admin.client.headers["Accept-Language"] = language
        assert message in words(admin.get(uploaded(site, admin, 2001)))


def test_clips_points_and_changes_of_marks(site, admin):
    leave_one(site, "upload", 20)
    clip, point = uploaded(site, admin, 14), {"point": "", "name": "小球", "x": 1.25, "y": 2}
    refused(admin, "/clips/", "limit of 20", "每日 20 次", files={"file": ("a.mp4", b"a")})
    use(site, "measurement", 287)
    for frame in range(12):
        assert admin.post(clip, follow=False, frame=frame, **point).status_code == 302
    point["x"] = 7.75
    refused(admin, clip, "may have 12 points", "最多标记 12 个点", 'value="7.75"', frame=12, **point)
    assert '"x": 7.75' in admin.post(clip, frame=11, **point).text
    refused(admin, clip, "limit of 300", "每日 300 次", 'value="7.75"', frame=0, **point)
    assert "limit of 300" in words(admin.post(clip, remove="小球@0"))
