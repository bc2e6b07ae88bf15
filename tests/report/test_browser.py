"""The HTML report in headless Chromium."""

import os
import shutil
from dataclasses import replace

import pytest
from report.samples import check, figure, saying, statement, varied

from lemmacheck.report.write import write_report

QUIET = ["background-networking", "component-update", "sync", "quic"]
NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("LEMMACHECK_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        stop = pytest.fail if os.environ.get("LEMMACHECK_REQUIRE_BROWSER") else pytest.skip
        stop("no browser found: install Chromium, or set LEMMACHECK_BROWSER to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [*(f"--disable-{name}" for name in QUIET), "--no-first-run"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    long = "+".join(f"x^{n}" for n in range(40))
    wide = statement(9, check("long", f"1/({long}) <= {long}", figures=(figure(),)), says="w" * 200)
    result = replace(varied(), statements=(*varied().statements, wide))
    return write_report(result, tmp_path_factory.mktemp("report"), ["html"])[0]


@pytest.fixture
def visit(browser):
    """Open a file. The page must log nothing, raise nothing, and ask for nothing but itself."""
    page, faults = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on(
        "request", lambda r: r.is_navigation_request() or r.url.startswith("data:") or faults.append(r.url)
    )

    def opened(path, width=1100):
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert faults == []


def shown(page):
    return [
        int(id[6:]) for id in page.locator(".statement:visible").evaluate_all("all => all.map(s => s.id)")
    ]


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


def test_the_graph_shows_what_rests_on_a_statement_and_leads_to_it(visit, report):
    page = visit(report)
    page.get_by_role("button", name="false as printed").click()
    page.locator('[data-node="lemma-3"]').hover()
    lit = page.locator("[data-node]:not(.faded)").evaluate_all("all => all.map(a => a.dataset.node)")
    assert lit == ["lemma-3", "lemma-5"]
    assert page.locator("[data-node] [stroke-dasharray]").count() == 2
    assert (
        len(set(page.locator("[data-node] rect").evaluate_all("r => r.map(x => x.getAttribute('fill'))")))
        == 3
    )
    page.locator('[data-node="lemma-5"]').click()
    assert page.url.endswith("#lemma-5")
    assert 0 < page.locator("#lemma-5").bounding_box()["y"] < 200


def test_brackets_stretch_in_the_embedded_font(visit, report):
    page = visit(report)
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == [
        "loaded"
    ]
    bracket, binomial = (page.locator(f"#lemma-1 {tag}").first.bounding_box() for tag in ("mo", "mfrac"))
    assert bracket["height"] > 0.9 * binomial["height"] > 25


def test_the_page_fits_a_phone(visit, report):
    page = visit(report, width=340)
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator("figure img").evaluate("image => image.naturalWidth") > 0


def test_users_text_is_not_run(visit, tmp_path):
    text = '"><script>alert(1)</script><img src=x onerror=alert(2)>'
    page = visit(write_report(saying(text), tmp_path, ["html"])[0], width=340)
    assert page.locator("h1").inner_text() == text
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
