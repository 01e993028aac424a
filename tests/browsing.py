"""What a user does on a page."""

from pathlib import Path

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def choose(page, label, option, nth=0):
    name = page.get_by_text(label, exact=True)
    page.locator(".q-select:visible", has=name).nth(nth).click()
    if page.locator(".q-select input:not([readonly]):focus").count():  # Its list is long.
        page.locator(".q-select input:focus").fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def sees(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def error_at(page, label, nth=0):
    name = page.get_by_text(label, exact=True)
    return page.locator(".q-field:visible", has=name).nth(nth).get_by_role("alert")


def download(page, name, folder):
    with page.expect_download() as coming:
        press(page, name)
    assert coming.value.url.startswith("http:")  # And not through the page's socket.
    coming.value.save_as(path := Path(folder, coming.value.suggested_filename))
    return path


def upload(page, name, path):
    with page.expect_file_chooser() as chooser:
        press(page, name)
    chooser.value.set_files(path)


def ready(page):
    page.wait_for_function("window.did_handshake")
    return page


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    page.wait_for_url(f"**/{name.lower()}*")
    ready(page)


def call_this_set(page, answer=None):
    press(page, "Call this set")
    if answer:
        press(page, answer)
    page.wait_for_url("**/call")
    ready(page)


def has_calls(page, count):
    expect(page.locator(".count")).to_have_text(f"Call {count}" if count else "No ball called yet")


def call(page, balls, start=0):
    for count in range(start + 1, start + balls + 1):
        press(page, "Next ball")
        has_calls(page, count)


def tap(page, balls, start=0):
    for ball in balls:
        page.locator(f".board button:has(> :text-is('{ball}'))").dispatch_event("click")
    has_calls(page, start + len(balls))


def claim(page, number):
    field(page, "Card number").fill(str(number))
    field(page, "Card number").press("Enter")
