import json

from chartcite.components.chart_retriever import ChartRetriever
from chartcite.components.sentence_splitter import SentenceSplitter
from chartcite.runtime.encoder import Encoder

ROUTINE = "Seen for review number {0}. Weight {0} kg. Pulse {0} and regular. Walks {0} minutes a day. No new concerns."
NOTES = [ROUTINE.format(number) for number in range(50, 90)]
NOTES[7] += " Colonoscopy showed two benign polyps, both removed."


def test_a_long_chart_is_answered_from_the_one_note_that_matters(cli, write_jsonl):
    notes = [
        {"note_id": f"n{at}", "patient_id": "p", "text": text, "date": f"{1985 + at}-03-01"}
        for at, text in enumerate(NOTES)
    ]
    inbox = write_jsonl("inbox.jsonl", {"id": "m", "patient_id": "p", "message": "What did my colonoscopy show?"})
    result = json.loads(cli("answer", inbox, "--notes", write_jsonl("notes.jsonl", *notes)).stdout)
    assert [item["note_id"] for item in result["evidence"] if item["relevance"] == "essential"] == ["n7"]
    assert len(result["notes_read"]) == 40


def test_a_chart_is_encoded_once_and_its_copies_are_one_candidate(make_case, monkeypatch):
    embedded, embed = [], Encoder.embed
    monkeypatch.setattr(Encoder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    retriever = ChartRetriever(candidates=4)
    retriever.warm_up()
    for message in ("Did they find growths in my bowel?", "Were any polyps found?"):
        [case] = retriever.run(SentenceSplitter().process([make_case(message, *NOTES)]))["cases"]
        assert any("polyps" in item.text for item in case.candidates)
        assert len(case.candidates) <= 4
    assert embedded.count("No new concerns.") == 1


def test_a_short_chart_is_ranked_whole(make_case):
    [case] = SentenceSplitter().process([make_case("Any polyps?", *NOTES[:10])])
    assert ChartRetriever().run([case])["cases"] == [case]
