from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.archehr import LabelledCase
from chartcite.data.records import Case, Message
from chartcite.training.split import folds


@given(st.lists(st.integers(0, 9)), st.integers(0, 99))
def test_no_note_is_on_both_sides_and_each_case_is_held_out_once(notes, seed):
    cases = [LabelledCase(Case(Message(str(at), "?")), str(note)) for at, note in enumerate([0, 1, 2, *notes])]
    splits = folds(cases, 3, seed)
    assert all(not {case.note_id for case in a} & {case.note_id for case in b} for a, b in splits)
    assert sorted(int(case.case.message.id) for _, held in splits for case in held) == list(range(len(cases)))
