"""The HTML report in Chromium and Firefox, most of it on the page of Hsu et al."""

import os
import re
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader
from report.readers import pdf_pages, squeezed
from report.reviews import review, step
from report.samples import check, figure, saying, statement, varied

from lemmacheck.claims.stored import read_results
from lemmacheck.report.write import write_report, write_review
from lemmacheck.reviewing.results import Status, Use

REPORTS = Path(__file__).parents[2] / "reports"
# Each browser's programs, the variable that may name another, and what keeps it off the network.
BROWSERS = {
    "chromium": (
        ["chromium", "chromium-browser", "google-chrome", "chrome"],
        "LEMMACHECK_BROWSER",
        {
            "args": [
                *(
                    f"--disable-{name}"
                    for name in ["background-networking", "component-update", "sync", "quic"]
                ),
                *("--no-first-run", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
            ]
        },
    ),
    "firefox": (
        ["firefox-esr", "firefox"],
        "LEMMACHECK_FIREFOX",
        {
            "channel": "moz-firefox",
            "firefox_user_prefs": {
                "network.dns.disabled": True,
                "network.proxy.type": 0,
                "network.trr.mode": 5,
                "network.captive-portal-service.enabled": False,
                "network.connectivity-service.enabled": False,
            },
        },
    ),
}
only_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    names, variable, options = BROWSERS[request.param]
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("LEMMACHECK_REQUIRE_BROWSER") else pytest.skip
        stop(f"{request.param} was not found: install it, or set {variable} to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright[request.param].launch(executable_path=path, **options)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    long = "+".join(f"x^{n}" for n in range(40))
    wide = statement(9, check("long", f"1/({long}) <= {long}", figures=(figure(),)), says="w" * 200)
    result = replace(varied(), statements=(*varied().statements, wide))
    return write_report(result, tmp_path_factory.mktemp("report"), ["html"])[0]


@pytest.fixture(scope="module")
def hsu(tmp_path_factory):
    (result,) = read_results(REPORTS / "hsu2021.json")
    return write_report(replace(result, mutants=None), tmp_path_factory.mktemp("hsu"), ["html", "pdf"])[0]


@pytest.fixture
def visit(browser):
    """Open a file. The page must log nothing, raise nothing, and ask for nothing but itself."""
    # Firefox's own protocol cannot override these.
    unset = dict.fromkeys(["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null")
    page, faults = browser.new_page(**unset), []
    page.set_default_timeout(60_000)
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on(
        "request", lambda r: r.is_navigation_request() or r.url.startswith("data:") or faults.append(r.url)
    )

    def opened(path, width=1100, anchor=""):
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(path.as_uri() + anchor)
        settle(page)
        return page

    yield opened
    page.close()
    # Firefox lays out a long page while it reads it, and may complain of a formula that it has only half of.
    assert [fault for fault in faults if "Incorrect number of children" not in str(fault)] == []


def settle(page):
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    for _ in range(2):
        page.evaluate("new Promise(requestAnimationFrame)")


def go_back(page):
    page.evaluate("new Promise(done => { addEventListener('popstate', () => done()); history.back(); })")
    settle(page)


def top(page, selector):
    return page.locator(selector).first.evaluate("element => element.getBoundingClientRect().top")


def under_the_bar(page, selector):
    """Whether the bar is at the top of the window, and the element begins soon after it."""
    bar = page.locator(".tools").bounding_box()
    return abs(bar["y"]) < 2 and -2 < top(page, selector) - bar["height"] < 110


def press(page, name):
    page.locator(".tools button", has_text=name).click()


def search(page, words):
    page.locator(".tools input").fill(words)


def ids(page):
    return page.evaluate(
        "[...document.querySelectorAll('.statement')].filter(s => s.offsetHeight).map(s => s.id)"
    )


def shown(page):
    return [int(id[6:]) for id in ids(page)]


def test_filters_and_search_choose_the_statements(visit, report):
    page = visit(report)
    page.get_by_role("button", name="false as printed").click()
    assert shown(page) == [2, 8]
    page.get_by_role("button", name="step repaired").click()
    assert shown(page) == [2, 3, 8]
    page.get_by_role("searchbox").fill("CROSS term")
    assert shown(page) == [2, 3]
    assert page.locator("output").inner_text() == "2 of 9 shown"


def test_search_finds_a_formula_as_it_is_typed(visit, report):
    page = visit(report)
    page.get_by_role("searchbox").fill("binomial")
    assert shown(page) == [1]


def test_the_graph_shows_what_is_above_and_below_a_statement_and_leads_to_it(visit, report):
    page = visit(report)
    page.get_by_role("button", name="false as printed").click()
    page.locator('[data-node="lemma-3"]').hover()
    lit = page.locator("[data-node]:not(.faded)").evaluate_all("all => all.map(a => a.dataset.node)")
    assert lit == ["lemma-1", "lemma-2", "lemma-3", "lemma-5"]
    assert page.locator("[data-node] [stroke-dasharray]").count() == 2
    assert (
        len(set(page.locator("[data-node] rect").evaluate_all("r => r.map(x => x.getAttribute('fill'))")))
        == 3
    )
    page.locator('[data-node="lemma-5"]').click()
    assert page.evaluate("location.hash") == "#lemma-5"
    assert 0 < page.locator("#lemma-5").bounding_box()["y"] < 200


def test_brackets_stretch_in_the_embedded_font(visit, report):
    page = visit(report, anchor="#lemma-1--whole")
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == [
        "loaded"
    ]
    bracket, binomial = (page.locator(f"#lemma-1 {tag}").first.bounding_box() for tag in ("mo", "mfrac"))
    assert bracket["height"] > 0.9 * binomial["height"] > 25


def test_every_formula_is_well_formed_and_has_a_size(visit, hsu):
    page = visit(hsu)
    page.locator(".group").evaluate_all("all => all.forEach(fold => fold.open = true)")
    faulty = """all => all.filter(element => !element.getBoundingClientRect().width
        || element.children.length !== (/subsup|underover/.test(element.tagName) ? 3 : 2)).length"""
    parts = page.locator("msub, msup, msubsup, munder, mover, munderover, mfrac, mroot")
    assert parts.count() > 1000 and parts.evaluate_all(faulty) == 0


def test_the_page_fits_a_phone(visit, report):
    page = visit(report, width=340)
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.locator("figure img").evaluate("image => image.naturalWidth") > 0


def test_users_text_is_not_run(visit, tmp_path):
    text = '"><script>alert(1)</script><img src=x onerror=alert(2)>'
    page = visit(write_report(saying(text), tmp_path, ["html"])[0], width=340)
    assert page.locator("h1").inner_text() == text
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_search_puts_the_named_statement_first_and_marks_its_matches(visit, hsu):
    page = visit(hsu)
    everything = ids(page)
    search(page, "Lemma 20")
    assert ids(page)[0] == "lemma-20" and "lemma-25" not in ids(page)
    assert set(page.locator("mark").all_text_contents()) == {"Lemma 20"}
    search(page, "lemma 3")
    assert ids(page) == []
    search(page, "epsilon")
    found = ids(page)
    assert "theorem-6" in found and "fact-16" not in found
    assert page.locator("#theorem-6 mi.marked").first.text_content() in "εϵ"
    search(page, "ε")
    assert ids(page) == found
    search(page, "")
    assert (ids(page), page.locator("mark, .marked, .group[open]").count()) == (everything, 0)


def test_the_first_result_comes_into_view(visit, hsu):
    page = visit(hsu, anchor="#lemma-22")
    assert under_the_bar(page, "#lemma-22")
    press(page, "false as printed")
    assert ids(page)[0] == "theorem-10" and under_the_bar(page, "#theorem-10")
    press(page, "false as printed")
    page.locator("#lemma-22").evaluate("section => section.scrollIntoView()")
    search(page, "Definition 19")
    assert under_the_bar(page, "#definition-19")


def test_a_reload_stays_at_the_statement(visit, hsu):
    page = visit(hsu)
    press(page, "false as printed")
    page.locator("#lemma-20 h3 a").click()
    page.reload()
    settle(page)
    assert under_the_bar(page, "#lemma-20")


def test_back_restores_the_place_and_the_filter(visit, hsu):
    page = visit(hsu)
    press(page, "false as printed")
    filtered, link = ids(page), "#lemma-33 a[href='#lemma-32']"
    page.locator(link).first.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = top(page, link)
    page.locator(link).first.click()
    assert under_the_bar(page, "#lemma-32")
    go_back(page)
    assert ids(page) == filtered
    assert top(page, link) == pytest.approx(place, abs=2)


def test_every_check_is_folded_and_has_an_address(visit, hsu):
    page = visit(hsu, anchor="#lemma-25--identity")
    assert page.locator("#lemma-25--identity").is_visible() and under_the_bar(page, "#lemma-25--identity")
    assert page.locator(".group[open]").count() == 1
    addresses = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    (result,) = read_results(REPORTS / "hsu2021.json")
    assert len(set(addresses)) == len(addresses)
    assert {f"{s.id.partition('/')[2]}--{c.id}" for s, c in result.checks} <= set(addresses)


@only_chromium
def test_printing_with_a_filter_on_gives_all_and_cuts_no_table(visit, hsu, tmp_path):
    page = visit(hsu)
    cells = page.locator("#fact-21 td:last-child").all_text_contents()
    titles = page.locator(".statement h3").all_text_contents()
    press(page, "false as printed")
    page.pdf(path=tmp_path / "printed.pdf", format="A4")
    text = unicodedata.normalize("NFKC", "".join(pdf_pages(tmp_path / "printed.pdf")))
    assert any("e+" in cell for cell in cells)
    assert [words for words in cells + titles if squeezed(words) not in text] == []
    assert len(ids(page)) == 5


def test_on_a4_nothing_is_wider_than_the_page(visit, hsu):
    page = visit(hsu, width=680)
    page.add_style_tag(content=re.search(r"@media print \{(.*?)\n\}", hsu.read_text("utf-8"), re.DOTALL)[1])
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 680


def test_the_experiments_can_be_found(visit, hsu):
    page = visit(hsu)
    page.locator("nav a", has_text="The experiments").click()
    results = page.locator("#_experiments .badge").all_text_contents()
    assert len(results) > 10 and set(results) == {"prediction met"}
    page.locator("#_experiments a", has_text="width-against-q").click()
    assert under_the_bar(page, "#lemma-33--width-against-q")
    descriptions = page.locator("img").evaluate_all("all => all.map(image => image.alt)")
    assert all(re.search("plot of .+ against .+", words) for words in descriptions)


def test_a_phone_shows_all_filters_and_whole_figures(visit, hsu):
    page = visit(hsu, width=390)
    edges = "all => all.map(element => element.getBoundingClientRect().right)"
    assert 300 < max(page.locator(".tools *, figure img, .graph svg").evaluate_all(edges)) <= 390
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_bar_leads_to_the_summary_and_agrees_with_its_counts(visit, hsu):
    page = visit(hsu, anchor="#lemma-22")
    buttons = page.locator(".tools button").all_text_contents()
    assert set(buttons) <= set(page.locator("#_summary .badge").all_text_contents())
    assert sum(int(re.search(r"\d+", words)[0]) for words in buttons) == len(ids(page))
    page.locator(".tools a").click()
    assert abs(top(page, "#_summary")) < 2


def test_the_focus_is_never_under_the_bar(visit, hsu):
    page = visit(hsu, width=390, anchor="#lemma-22")
    page.locator("#lemma-22 h3 a").focus()
    for _ in range(15):
        page.keyboard.press("Shift+Tab")
        assert top(page, ":focus") >= page.locator(".tools").bounding_box()["height"]


def test_punctuation_stays_with_its_formula(visit, hsu):
    page = visit(hsu, width=390)
    strays = page.evaluate(
        """[...document.querySelectorAll("math, .piece")].flatMap((formula) => {
            const next = formula.nextSibling;
            if (!/^[.,;)]/.test(next?.data ?? "") || !formula.checkVisibility()) return [];
            const range = new Range();
            range.setStart(next, 0);
            range.setEnd(next, 1);
            return [range.getBoundingClientRect().left < formula.getBoundingClientRect().right - 3];
        })"""
    )
    assert len(strays) > 100 and not any(strays)


@only_chromium
def test_dark_mode_keeps_text_legible(visit, report):
    def brightness(colour):
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    page = visit(report)
    page.emulate_media(color_scheme="dark")
    colours = "all => all.map(getComputedStyle).map(style => [style.color, style.backgroundColor])"
    for ink, ground in page.locator("body, .badge, .defect, pre, .tools, button").evaluate_all(colours):
        assert brightness(ink) > 200 and brightness(ground) < 110


def test_the_short_reports_keep_to_their_pages(hsu, tmp_path):
    (daniely,) = read_results(REPORTS / "daniely2017.json")
    assert len(PdfReader(hsu.with_suffix(".pdf")).pages) <= 30
    assert len(PdfReader(write_report(daniely, tmp_path, ["pdf"])[0]).pages) <= 10


def test_the_steps_of_a_review_can_be_filtered_searched_and_linked_to(visit, tmp_path):
    def lines():
        return page.locator(".step:visible .place").all_text_contents()

    page = visit(write_review(review(), "r", tmp_path, ["html"])[0], width=390)
    buttons = ["slip (2)", "follows (2)", "open (1)", "unread (1)", "given (2)"]
    assert page.locator(".tools button").all_text_contents() == buttons
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    search(page, "epsilon")
    assert lines() == ["3"]
    search(page, "sides differ")
    assert (lines(), page.locator(".context .place").all_text_contents()) == (["6", "7"], ["6"])
    search(page, "")
    press(page, "follows")
    assert (lines(), page.locator("output").inner_text()) == (["5", "15"], "2 of 8 shown")
    page.locator(".step a", has_text="line 3").click()
    assert len(lines()) == 7 and page.locator("#step-s3x").is_visible()
    assert top(page, "#step-s3x") > top(page, ".tools") + page.locator(".tools").bounding_box()["height"]


def test_a_link_and_back_keep_their_places_in_a_long_review(visit, tmp_path):
    tall = r"\frac{1}{\frac{a}{b}} < \sum_{k=1}^n k"
    steps = [
        step(n, tall, Status.FOLLOWS, statement=None, file=f"{n // 20}.tex", uses=(Use("far", step="s310x"),))
        for n in range(1000)
    ]
    page = visit(write_review(review(*steps), "r", tmp_path, ["html"])[0], anchor="#step-s810x")
    place = top(page, "#step-s810x")
    assert 60 < place < 400
    page.locator(".step:has(#step-s810x) a").evaluate("link => link.click()")
    settle(page)
    assert 60 < top(page, "#step-s310x") < 400
    go_back(page)
    assert top(page, "#step-s810x") == pytest.approx(place, abs=2)
