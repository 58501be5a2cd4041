"""Ways in, and the limits on what comes in."""

import re

import pytest

from tests.server import Raw
from tests.web.material import KEY
from tests.web.site import ADMINISTRATOR, CONTRIBUTOR, GRADER, PASSWORD, words

pytestmark = pytest.mark.slow


def test_the_first_link_works_once_and_is_not_printed_again(site):
    link = site.first_link
    assert "too short" in words(site.visitor().post(link, username="admin", password1="abc", password2="abc"))
    site.administrator()
    assert site.visitor().get(link).status_code == 404
    site.stop()
    site.start()
    assert site.first_link is None
    assert site.administrator().get("/accounts/").status_code == 200
    site.stop()
    site.start("--new-admin")
    assert site.visitor().join(site.first_link, "second").get("/accounts/").status_code == 200
    site.first_link = None
    assert (site.home / "secret").stat().st_mode & 0o077 == 0


def test_an_invitation_gives_its_role_to_so_many(site):
    link = site.invitation(CONTRIBUTOR, uses=2)
    site.visitor().post(link, username="Ada", password1=PASSWORD, password2=PASSWORD, role=ADMINISTRATOR)
    assert "taken" in words(site.visitor().post(link, username="ada", password1=PASSWORD, password2=PASSWORD))
    site.visitor().join(link, "Bo")
    assert site.sql("SELECT role FROM web_user WHERE username IN ('Ada', 'Bo')") == [(CONTRIBUTOR,)] * 2
    assert site.visitor().get(link).status_code == 404


def test_a_change_of_standing_or_password_holds_at_once(site):
    admin, member = site.administrator(), site.member("cy", GRADER)
    ((number,),) = site.sql("SELECT id FROM web_user WHERE username = 'cy'")
    admin.post(f"/accounts/{number}/", role=CONTRIBUTOR, is_active="on")
    assert member.get("/runs/").status_code == 403
    link = re.search(r"/join/[\w-]+/", admin.post(f"/accounts/{number}/", reset="").text)[0]
    again = site.visitor()
    again.post(link, new_password1=PASSWORD * 2, new_password2=PASSWORD * 2)
    assert (member.get("/").url.path, again.get("/").url.path) == ("/sign-in/", "/")
    admin.post(f"/accounts/{number}/", role=CONTRIBUTOR)
    assert again.get("/").url.path == "/sign-in/"
    assert admin.post("/accounts/1/", role=CONTRIBUTOR).status_code == 404


def test_ten_wrong_passwords_close_a_name_and_signing_in_stays_on_the_site(site):
    site.member("di", CONTRIBUTOR)
    visitor = site.visitor()
    signed = visitor.post("/sign-in/?next=//elsewhere.invalid/", follow=False, username="di", password=PASSWORD)
    assert signed.headers["Location"] == "/"
    assert [visitor.post("/sign-in/", username=" DI", password="").status_code for _ in range(11)] == [200] * 10 + [429]
    assert visitor.post("/sign-in/", username="di", password=PASSWORD).status_code == 429


def test_model_calls_are_counted_and_their_failures_show_no_address(site, provider):
    member = site.member("ed", CONTRIBUTOR)
    provider.reply = lambda body: Raw(401, {"error": {"message": f"{KEY} is refused at {provider.url}"}})
    page = member.post("/ask/", model=0, prompt="Why?", base_url="ignored")
    site.settle()
    told = member.get(page.url).text
    assert "did not work" in told
    assert KEY not in told + site.log.read_text()
    assert provider.url not in told
    assert "valid choice" in words(member.post("/ask/", model="openai/other", prompt="Why?"))
    provider.reply, provider.requests = lambda body: "No.", []
    book = member.post("/notebooks/", statement="Is every even number a sum of two primes?").url
    assert "limit of 6" in words(member.post(book, rounds="", model=0, count=3))
    member.post(book, rounds="", model=0, count=2)
    member.post("/ask/", model=0, prompt="Why?")
    assert "limit of 6" in words(member.post("/ask/", model=0, prompt="Why?"))
    site.settle()
    assert [each.get("max_tokens", each.get("max_completion_tokens")) for each in provider.requests] == [4096] * 5


def test_uploads_and_forms_past_their_limits(site):
    member = site.member("flo", CONTRIBUTOR)
    assert member.post("/contribute/", files={"file": ("a", b"x" * 1_000_001)}).status_code == 413
    assert "Choose a video file" in words(member.post("/clips/", files={"file": ("a.html", b"<script>")}))
    pages = [member.post("/clips/", files={"file": ("../a.mp4", b"not a clip")}) for _ in range(21)]
    assert "limit of 20" in words(pages[-1])
    site.settle()
    assert "is damaged" in words(member.get(pages[0].url))
    assert member.post(pages[0].url, delete="").url.path == "/clips/"
    assert len(list((site.home / "clips").iterdir())) == 19


def test_participants_get_balanced_samples_and_each_answer_once(site):
    admin = site.administrator()
    admin.post("/baselines/", plan="", name="S", source="constructions-groups", lang="zh", size=6, places=2)
    site.settle()
    link = re.search(r"/study/[\w-]+/", admin.get("/baselines/").text)[0]
    for visitor in (site.visitor(), site.visitor()):
        page = visitor.post(link, begin="")
        asked = re.search(r'name="id" value="(.+?)"', page.text)[1]
        for answer in ("成立", "again"):
            assert "Question 2 of 6" in words(visitor.post(link, id=asked, answer=answer))
    assert site.visitor().post(link, begin="").status_code == 429
    given = site.sql("SELECT stratum, base_id FROM web_answer JOIN web_question ON web_question.id = question_id")
    assert len({stratum for stratum, _ in given}) == len({base for _, base in given}) == 12
    assert site.sql("SELECT response FROM web_answer WHERE answered IS NOT NULL") == [("Answer: 成立",)] * 2


def test_a_version_of_the_set_never_changes_and_nobody_reviews_their_own(site):
    admin, grader = site.administrator(), site.member("gus", GRADER)
    problem = {"statement": "求 $1+1$。", "field": "algebra", "kind": "value", "answer": "2"}
    for _ in range(2):
        grader.post("/contribute/", **problem, name="Gus", school="Hidden School")
    assert site.sql("SELECT COUNT(*) FROM web_contribution") == [(1,)]
    assert grader.post("/review/1/", accepted="", **problem).status_code == 403
    admin.post("/review/1/", accepted="", **problem)
    admin.post("/sets/")
    assert "have not changed" in words(admin.post("/sets/"))
    admin.post("/review/1/", **problem | {"answer": "3"})
    admin.post("/sets/")
    first, second = (admin.get(f"/sets/contributed-v{number}.jsonl").json() for number in (1, 2))
    assert (first["gold"], second["gold"], second["contributor"], second["school"]) == ("2", "3", None, None)
