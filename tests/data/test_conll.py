from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.conll import read_conll

WORDS = st.lists(st.tuples(st.text("abµ-.%", min_size=1), st.sampled_from(["O", "B-PAR", "I-INT"])), min_size=1)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=3), max_size=3), st.sampled_from([" ", "\t", " NN O "]))
def test_documents_are_read_back_whatever_the_columns(tmp_path_factory, documents, gap):
    path = tmp_path_factory.getbasetemp() / "tagged.conll"
    lines = [
        line
        for document in documents
        for at, sentence in enumerate(document)
        for line in ["" if at else "-DOCSTART- (1)", *(gap.join(word) for word in sentence)]
    ]
    path.write_text("\r\n".join(lines), "utf-8-sig")
    assert [[list(zip(it.words, it.tags, strict=True)) for it in document] for document in read_conll(path)] == [
        [[(word, tag[-3:]) for word, tag in sentence] for sentence in document] for document in documents
    ]
