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
    coming.value.save_as(path := Path(folder, coming.value.suggested_filename))
    return path


def upload(page, name, path):
    with page.expect_file_chooser() as chooser:
        press(page, name)
    chooser.value.set_files(path)


def tap(page, balls, start=0):
    for ball in balls:
        cell = page.locator(".board").get_by_role("button", name=str(ball), exact=True)
        cell.dispatch_event("click")
    expect(page.locator(".count")).to_have_text(f"Call {start + len(balls)}")


def claim(page, number):
    field(page, "Card number").fill(str(number))
    field(page, "Card number").press("Enter")
