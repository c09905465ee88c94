"""What a person does on a screen, and what they see there."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def control(page, name):
    """A button, chip or field by its accessible name, in the topmost open dialog if there is one."""
    dialogs = page.locator("dialog[open]")
    within = dialogs.last if dialogs.count() else page
    found = within.get_by_role("button", name=name, exact=True).or_(within.get_by_label(name, exact=True))
    return found.filter(visible=True).last


def settle(page):
    """Waits until nothing is on its way, and any pad that was asked for has come."""
    expect(page.locator("body[data-busy]")).to_have_count(0)


def tap(page, *names, wait=True):
    for name in names:
        page.locator("#screen > *[data-number]").wait_for()
        control(page, name).click()
        if wait:
            settle(page)


def fill(page, values):
    for label, value in values.items():
        control(page, label).fill(str(value))


def done(page, number):
    expect(page.locator("#screen > *")).to_have_attribute("data-number", str(number))


def shows(pages, field, value):
    for page in pages:
        expect(page.locator(f'#screen [data-field="{field}"]')).to_have_text(str(value))


def lines_of(campaign, after):
    return [record.line for record in campaign.records(after=after)]
