import numpy as np

from chartcite.training.triage_thresholds import Scored, rates, thresholds


def test_thresholds_catch_the_urgent_and_spare_the_questions_of_every_set():
    rising = np.stack([np.arange(100.0)] * 2, axis=1)
    inbox = Scored(np.array(["urgent"] * 100 + ["question"] * 100), np.concatenate([rising, rising - [200, 0]]))
    terse = Scored(np.array(["question"] * 100), rising - [200, 50])
    found = thresholds([inbox, terse])
    assert rates(inbox.labels, *inbox.verdicts(*found))["urgent caught"] == 99
    assert rates(terse.labels, *terse.verdicts(*found)) == {"false alarms": 0, "questions skipped": 0}
    assert found[1] == -50
