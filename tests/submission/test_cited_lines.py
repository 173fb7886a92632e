from chartcite.submission.cited_lines import with_full_stop


def test_a_quotation_that_ends_a_sentence_gets_no_second_full_stop():
    assert with_full_stop("The note says: “No fever.”") == "The note says: “No fever.”"
    assert with_full_stop("Described as “mild”") == "Described as “mild”."
