"""Tries a report in a browser. report_test.cpp builds the projects, and passes a scenario's name and the page."""

import json
import re
import sys
from pathlib import Path

from browser import browse

MONASTERY = "environments/northern_highlands/abandoned_monastery/"


def expect(seen, wanted):
    assert seen == wanted, f"saw {seen!r}, wanted {wanted!r}"


def follow(page, section, text):
    page.evaluate(f"all('{section} a').find((link) => link.textContent === {json.dumps(text)}).focus()")
    page.press("Enter")


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.textContent")


def search(page, text):
    page.evaluate("all('#search')[0].select()")
    page.press(*text)


def check_failures(page):
    expect(page.evaluate("document.title"), "assets: AssetNinja report")  # the first target has no failure
    expect(page.texts(".total b"), ["3", "1", "2", "1", "3.4 KiB"])
    expect(page.texts("#waiting a"), ["blocked.job"])
    assert "'bad.job' cannot be built" in page.texts("#waiting td.why")[0]
    follow(page, "#errors", "bad.job")
    expect((focused(page), page.texts("#asset-name")), ("asset", ["bad.job"]))
    assert "</script><img src=x onerror=alert(1)>" in page.texts("#asset .diagnostic")[0]
    assert re.search(r"failed at \d+\.\d{3} s", page.texts("#asset")[0])
    page.back()
    expect(focused(page), "bad.job")

    page.evaluate("all('#target')[0].focus()")
    page.press("ArrowUp")
    expect((page.texts("#title"), page.texts("#notices a")), (["a_clean"], ["assets (1 failed)"]))
    page.back()
    expect(page.texts("#title"), ["assets"])


def check_lists(page):
    expect(len(page.texts("#slowest a")), 5)
    assert all(re.fullmatch(r"\d+\.\d{3} s", start) for start in page.texts("#slowest td:nth-child(2)"))
    expect(page.texts("#restored a"), ["lost.job"])
    expect(sorted(page.texts("#pruned a")), ["top.job", "user.job"])
    expect(page.texts("#largest td.number")[:3], ["2.9 KiB", "204 B", "100 B"])
    needed_by = {"type.job": "1", "layout.inc": "1", "self.job": "0", "hinter.job": "0", "east_wing": "1"}
    for name, count in needed_by.items():
        search(page, name)
        expect((name, page.texts("#results td.number")), (name, [count]))
    expect(page.texts("#asset a"), ["all.job"])  # through its glob
    search(page, "onerror")
    assert page.texts("#asset-name")[0].startswith("</script><img")
    expect(page.evaluate("document.images.length"), 0)


def check_navigation(page):
    search(page, "OUT/us")
    expect(page.texts("#asset a"), ["type.job", "top.job"])
    follow(page, "#asset", "type.job")
    follow(page, "#folders", "out/")
    expect((focused(page), page.texts("#folders td a")), ("folders", ["user"]))
    address = page.evaluate("location.href")
    page.back()
    expect((focused(page), page.texts("#asset-name")), ("out/", ["type.job"]))
    page.back()
    expect((focused(page), page.texts("#asset-name")), ("type.job", ["user.job"]))
    page.open("about:blank")
    page.open(address)
    expect((page.texts("#asset-name"), page.texts("#folders td a")), (["type.job"], ["user"]))


def check_keyboard(page):
    unreached = "all('a, button, input, select, canvas').filter((any) => any.offsetParent && !any.wasFocused).length"
    page.evaluate("addEventListener('focusin', (event) => { event.target.wasFocused = true; })")
    page.press(*["Tab"] * (page.evaluate(unreached) + 2))
    expect(page.evaluate(unreached), 0)

    page.evaluate("all('canvas')[0].focus()")
    seen = set()
    for _ in range(page.evaluate("shown.target.workers")):
        for key in ["ArrowDown", *["ArrowLeft"] * 5, *["ArrowRight"] * 5]:
            page.press(key)
            seen.update(page.texts("#selected-job b"))
    expect(seen, set(page.texts("#slowest a")))
    page.press("Enter")
    expect((focused(page), page.texts("#asset-name")), ("asset", page.texts("#selected-job b")))
    page.back()
    expect(page.evaluate("document.activeElement.tagName"), "CANVAS")

    page.evaluate("all('#largest .more')[0].focus()")
    page.press("Enter")
    assert page.evaluate("document.activeElement === all('#largest tbody tr')[8]")


def check_narrow(page):
    search(page, "wing")
    names = [f"{MONASTERY}{wing}_wing/wall_albedo_variant_01.txt" for wing in ("east", "west")]
    expect(page.texts("#results a"), names)
    for width in (390, 910, 1210):
        page.resize(width)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(page.evaluate("texts('td').filter((_, i) => all('td')[i].scrollWidth > all('td')[i].clientWidth)"), [])
        assert page.evaluate("Math.min(...all('td:first-child').map((cell) => cell.clientWidth))") >= 130


def check_timeline(page):
    seen = page.evaluate("""
        const job = (name, ending, start) => [name, 0, 0, ending, start, 100, 0, 0, 0];
        const timeline = new Timeline(readTarget({words: ['built', 'failed'], assets: [], problems: [], workers: 1,
            duration: 1000, jobs: [job('a/b/x', 1, 0), job('a/c/x', 0, 450), job('a/y', 1, 900)]}));
        document.body.append(timeline.canvas);
        const colors = () => {
            const row = timeline.canvas.getContext('2d').getImageData(0, 23, timeline.canvas.width, 1).data;
            const isRed = (value, i) => i % 4 === 0 && value > row[i + 2] + 80;
            const isBlue = (value, i) => i % 4 === 2 && value > row[i - 2] + 80;
            return [row.some(isRed), row.some(isBlue)];
        };
        timeline.paint();
        const whole = colors();
        timeline.zoom(0.3);
        [whole, colors(), timeline.lanes[0].map((any) => timeline.labelOf(any))]""")
    expect(seen, [[True, True], [False, True], ["b/x", "c/x", "y"]])


def check_large(page):
    search(page, "/12345.")
    assert page.evaluate("all('*').length") < 1500
    expect(page.texts("#results a"), ["45/12345.txt"])


SCENARIOS = {
    "everything": [check_failures, check_lists, check_navigation, check_keyboard, check_narrow, check_timeline],
    "large": [check_large],
}

with browse() as browser:
    for check in SCENARIOS[sys.argv[1]]:
        browser.open("about:blank")
        browser.resize(1280)
        browser.open(Path(sys.argv[2]).as_uri())
        check(browser)
