from finished import answered

from chartcite.cli.summary import summary
from chartcite.data.results import Outcome, Tally


def test_duplicate_ids_are_named_unless_they_could_be_prose():
    cases = [answered(id) for id in ["m1", "m2", "m1", "my rash is back", "my rash is back"]]
    tally = Tally([Outcome("b", "answered", False)] * 4 + [Outcome("b", "error", True, "No note.")])
    assert list(summary(cases, tally)) == [
        "1 failed: No note.",
        "2 duplicate message ids (m1, ...). Each of those messages has its own result, flagged duplicate_id.",
        "5 messages: 4 answered, 0 no_evidence, 0 no_question, 1 error; 1 urgent.",
    ]
