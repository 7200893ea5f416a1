import re

from playwright.sync_api import expect


def check(phone, formula):
    phone.page.get_by_role("textbox", name="Formula").fill(formula)
    phone.tap("Check")


def test_a_formula_gets_its_points_or_its_reason(visit):
    phone = visit()
    phone.page.get_by_role("link", name="Formula").tap()
    check(phone, "NaCl2")
    expect(phone.verdict).to_contain_text(re.compile("Not valid.*charges do not balance"))
    phone.tap("Check NaCl")
    expect(phone.verdict).to_contain_text(re.compile(r"valid, for 4 points.*Na 2 \+ Cl 2 = 4"))
    phone.tap("Modes")
    phone.panel.get_by_label("Ion").tap()
    phone.tap("Done")
    expect(phone.verdict).to_contain_text("for 8 points")
    phone.page.reload()
    expect(phone.verdict).to_contain_text(re.compile("Valid · ion.*for 8 points"))
    check(phone, "<b>H2O")
    expect(phone.verdict).to_contain_text("<b>H2O")


def test_a_play_is_laid_marked_and_scored(visit):
    phone = visit("#scrabble")
    brief = phone.button(re.compile("Why"))
    phone.tap("G8,", "Lay H", "Lay H", "Lay O", "I7,", "Laying across", "Lay C", "Lay O", "I7,", "I9,")
    expect(brief).to_contain_text("I7 CO2 may be played, for 5 points")
    phone.page.reload()
    brief.tap()
    expect(phone.panel).to_contain_text("C 1×2 + O 1 + O 1×2 = 5")
    phone.tap("Keep these tiles", "New", "J8,", "Lay Na")
    expect(brief).to_contain_text("may not be played")
    phone.tap("Erase", "Lay a blank", "O, oxygen")
    expect(brief).to_contain_text("may be played, for 3 points")
    phone.tap("A1,", "Lay H")
    expect(brief).to_contain_text("one row or in one column")
    phone.tap("Clear the board", "Undo", "Undo")
    expect(brief).to_contain_text("for 3 points")


def test_tiles_are_typed_on_a_laptop(visit):
    phone = visit("#scrabble", viewport={"width": 1280, "height": 720}, is_mobile=False, has_touch=False)
    phone.button("New").press("Enter")
    phone.button("H8,").press("ArrowLeft")
    phone.page.keyboard.type("NaCl")
    expect(phone.verdict).to_contain_text("8G NaCl may be played, for 8 points")
