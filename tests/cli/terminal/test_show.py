from cli.terminal.show import grid


def test_columns_line_up_around_wide_and_combining_letters(capsys):
    grid(["Name", "XP"], [["狼狼狼", 7], ["Zoe\u0308", 120], ["Pip", "-"]])
    assert capsys.readouterr().out.splitlines() == [
        "Name     XP",
        "─" * 11,
        "狼狼狼    7",
        "Zoe\u0308     120",
        "Pip       -",
    ]


def test_a_narrow_terminal_folds_the_text_and_loses_nothing(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "16")
    grid(["Name", "Gold"], [["The Ashen Crows of Ness", 1000]])
    assert capsys.readouterr().out.splitlines()[2:] == ["The Ashen   1000", "Crows of", "Ness"]
