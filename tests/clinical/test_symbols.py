import pytest

from chartcite.clinical.symbols import spell_symbols


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hgb <7", "Hgb less than 7"),
        ("SpO2>92%", "SpO2 greater than 92%"),
        ("A1c > 7", "A1c greater than 7"),
        ("K≥5, Na <=130", "K greater than or equal to 5, Na less than or equal to 130"),
        ("~2µg", "about 2 micrograms"),
        ("38.5°C, bent 90°", "38.5 degrees Celsius, bent 90 degrees"),
        ("2.1->1.4 → 1.0", "2.1 to 1.4 to 1.0"),
        ("5±2, CT +/- MRI", "5 plus or minus 2, CT with or without MRI"),
        ("↑WBC & ↓ Na @ 130", "increased WBC and decreased Na at 130"),
        ("2 × 3 cm", "2 by 3 cm"),
    ],
)
def test_a_symbol_with_a_sure_sense_is_spelled_out(text, expected):
    assert spell_symbols(text) == expected


@pytest.mark.parametrize("text", ["Cr 2.1 > 1.4", "fall → 3 fractures", "2° AV block", "q4°", "D&C", "a@b.org", "<b>"])
def test_a_symbol_with_several_senses_stays(text):
    assert spell_symbols(text) == text
