from chartcite.review.changes import changed_words


def test_a_changed_word_is_shown_with_its_neighbours_and_the_old_word_first():
    assert changed_words("A drain was placed in the left kidney", "A drain was placed in the right kidney") == [
        ("kept", "… placed in the"),
        ("removed", "left"),
        ("added", "right"),
        ("kept", "kidney"),
    ]


def test_a_removal_and_an_addition_need_no_other_side():
    assert changed_words("1.", "") == [("removed", "1.")]
    assert changed_words("", "was") == [("added", "was")]
