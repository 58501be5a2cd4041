"""The report in a real browser, and the markup that goes into it."""

from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reports.scripted import below, stored, sums, variations
from unrote.reports.markup import _parsed, rendered

ATTACK = (
    "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'> ![x](http://127.0.0.1:9/x.png) "
    r"[x](javascript:window.ran=1) $\text{<img src=x onerror=window.ran=1>}$ $\href{javascript:1}{x}$"
)
FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


def test_mathematics_becomes_mathml_but_money_and_code_do_not():
    assert rendered(r"So $a_1 * b_2 < \frac12$ and \[x^2\]").count("<math") == 2
    assert "<math" not in rendered("It costs $5 and then $6. `$x$`")
    assert "<code>$\\frac{$</code>" in rendered(r"$\frac{$")


def test_model_text_cannot_add_elements():
    assert not any(mark in rendered(ATTACK) for mark in ("<script", "<img", "<a ", "href="))


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from([*'ab答 \n\r\t\0\xa0*_$`\\|-#<>&"[]!=~', "\n\n", "\n\nSo", "1. ", "&amp;"])).map("".join)
)
def test_the_short_cut_for_prose_gives_what_the_parser_would(text):
    assert rendered(f"A{text}") == _parsed(f"A{text}")


@pytest.mark.slow
def test_a_comparison_with_long_names_fits_a_phone(chromium):
    from playwright.sync_api import sync_playwright

    run = stored("run", sums(10) + variations(4), {f"{'Long' * 20}{n}": below(n) for n in range(5)})
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())
        page = browser.new_page(viewport={"width": 375, "height": 700})
        page.goto(run.report().absolute().as_uri())
        assert page.locator("h2").all_inner_texts()[:2] == ["Ranking", "Score and robustness"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.slow
def test_the_report_in_chromium(server, chromium):
    from playwright.sync_api import sync_playwright

    answers = cycle([r"We get $\frac{4}{2}$. Answer: 99", f"{ATTACK}\nAnswer: 98", "No idea, zebra."])
    server.reply = lambda body: "95%" if len(body["messages"]) > 1 else next(answers)
    run = server.run(model="openai/<b>m</b>", trials=3, variations=2, strategy="confidence", concurrency=1)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=FLAGS.split()).new_page()
        complaints, fetched = [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(address := run.report().absolute().as_uri())

        assert page.locator("h2").all_inner_texts()[:5] == [
            *("Findings", "Rate by variation", "Effects of perturbations"),
            *("Calibration", "The most confident wrong answers"),
        ]
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
        assert page.locator("#confident mfrac, .transcript mfrac").count() >= 24
        assert page.locator(".transcript:visible").count() == 25
        page.select_option("[name=status]", "unparsed")
        page.select_option("[name=perturbation]", "flattery")
        assert page.locator(".transcript:visible").count() == 2
        page.fill("[name=search]", "no such words")
        assert page.locator("output").inner_text() == "0 of 72"

        page.set_viewport_size({"width": 375, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert (page.evaluate("window.ran"), complaints) == (None, [])
        assert [url for url in fetched if not url.startswith("data:")] == [address]
