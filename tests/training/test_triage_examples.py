import random
from collections import Counter

from chartcite.data.labelled_messages import LABELS, LabelledMessage
from chartcite.training.triage_examples import buried, fold_numbers

MESSAGES = [LabelledMessage(label, f"Text {number} is <{label}>.") for label in LABELS for number in range(6)]


def test_a_made_message_has_the_most_pressing_label_of_its_parts():
    made = buried(MESSAGES, 60, random.Random(0))
    assert {message.label for message in made} == set(LABELS)
    for message in made:
        assert message.label == [label for label in LABELS if f"<{label}>" in message.text][-1]


def test_folds_share_out_each_label_and_keep_a_note_together():
    folds = fold_numbers(MESSAGES, 3, seed=0)
    assert set(Counter(zip(folds, (message.label for message in MESSAGES), strict=True)).values()) == {2}
    one_note = [LabelledMessage("question", text, "n1") for text in "abcd"]
    assert len(set(fold_numbers([*one_note, *MESSAGES], 3, seed=0)[:4])) == 1
