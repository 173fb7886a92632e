import pytest

from chartcite.triage.language import foreign_words


@pytest.mark.parametrize(
    "message",
    [
        "Quiero matarme esta noche.",
        "ME SIENTO MUY MAL",
        "ayuda",
        "我胸口很痛，喘不过气来",
        "Refill please. Мама упала",
        "toi bi dau nguc kho tho",
        "Mwen pa ka respire byen",
        "Nina maumivu ya kifua",
        "saans nahi aa rahi",
        "3andi waja3 fi sadri",
        "mne ochen ploho pomogite",
        "My mom no puede hablar and her face is weird",
        "Doc, masakit po ang chest ko since last night",
        "Thanks. Me quiero morir.",
    ],
)
def test_another_language_is_found_in_any_script_or_mix(message):
    assert foreign_words(message)


def test_the_foreign_words_are_found_in_a_long_english_message():
    english = "We have the forms and the insurance card, and my sister will drive him. " * 20
    assert foreign_words(f"{english}Estoy vomitando sangre. {english}") == "Estoy vomitando sangre"


@pytest.mark.parametrize(
    "message",
    [
        "",
        "👍 5.8?",
        "Muchas gracias! See you Monday.",
        "hctz 25 qd, asa 81, metop succ 50 bid",
        "dupilumab vs tralokinumab vs lebrikizumab",
        "i ned a refil on my lisinoprel plz",
        "cn u snd my rx 2 cvs",
        "This is Maria de los Angeles Hernandez de la Cruz, I need a refill",
        "Thank you, 王丽",
        "Is Sjögren's or Ménière's hereditary?",
        "vitamin D 25 µg or a β blocker?",
        "see https://example.org/que/es/esto/por/que",
    ],
)
def test_english_as_people_type_it_passes(message):
    assert foreign_words(message) is None
