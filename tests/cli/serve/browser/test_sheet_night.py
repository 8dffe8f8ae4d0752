"""An organiser brings in the club's own workbook."""

from tests.cli.serve.browser.test_house import upload
from tests.club import Club
from tests.ledger.intake.files import as_xlsx, rows_of

HEADER = "Fighter,Role,Gelt,Weapons,Paint\n"
BOOK = as_xlsx(
    Notes=[["Bring dice"]],
    Herons=rows_of(f"{HEADER}HEROES\nMaud,Leader,140,Sword (20 gc),red\n3x Spearman,Henchman,40,,\nSubtotal,,280"),
    Voles=rows_of(f"{HEADER}Rask,Leader,120,,grey"),
)


def test_a_workbook_is_checked_mended_and_imported(night):
    hall = night(Club())
    cy, page = hall.organiser, hall.organiser.page
    cy.go("/found")
    page.get_by_label("A file").set_input_files(upload("Spring rosters.xlsx", BOOK))
    cy.press("Read the file")
    cy.sees("No column gives costs")
    cy.inspect("sheet-read")
    page.get_by_label("Gelt").select_option(label="Cost")
    page.get_by_label("Paint").select_option(label="Nothing to keep")
    cy.tap(page.get_by_label("They are new"))
    cy.press("Read it again")
    cy.sees("Herons: 4 fighters, 720 gc left")
    cy.inspect("sheet-mended")
    cy.press("Import it")
    cy.sees("Voles: 1 fighter, 880 gc left")
    cy.inspect("sheet-imported")
