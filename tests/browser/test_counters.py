from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, panel


def test_an_edit_keeps_highest_and_one_that_moved_the_value_is_undone(storyteller):
    counters, form = panel(storyteller, "counters"), storyteller.locator(".counter-form")
    open_module(storyteller, "Counters")
    open_menu(counters, "Danger")
    button(counters, "Edit").click()

    for shown_as in ("Number", "Track", "Number"):
        form.get_by_label(shown_as, exact=True).check()
        expect(form.get_by_label("Highest")).to_have_value("5")
    form.get_by_label("Highest").fill("1")
    button(form, "Save").click()

    expect(storyteller.locator("#note")).to_contain_text("moved Danger from 2 to 1")
    open_menu(counters, "Danger")
    button(counters, "Undo: back to 2 and the old limits").click()
    expect(counters.get_by_role("img", name="2 of 5")).to_be_visible()
