import json
from dataclasses import replace

import pytest
from chat_servers import Fault, GeminiServer, LocalServer
from drafting import case_of

from chartcite.components.chat_ranker import ChatRanker
from chartcite.components.evidence_ranker import EvidenceRanker
from chartcite.data.archehr import LabelledCase, write_labelled
from chartcite.data.records import Case, Message, Note, Span

NOTE = "Diet is regular. Aspirin was stopped because of bleeding. Pantoprazole was started. He walks daily."
QUESTION = "Why was my aspirin stopped?"


def unranked(note=NOTE, **fields):
    case = case_of(note, QUESTION, essential=[])
    return replace(case, candidates=case.sentences, **fields)


def ballot(essential=(), supplementary=()):
    return json.dumps({"essential": essential, "supplementary": supplementary})


def ranked(replies, case=None, service=LocalServer, **settings):
    script = None if callable(replies) else iter(replies)
    with service((lambda _: next(script)) if script else replies) as server:
        ranker = ChatRanker(server.generator(), retries=0, **settings)
        ranker.warm_up()
        return ranker.process([case or unranked()])[0], server


def labels(case):
    return {item.sentence.id: item.relevance for item in case.evidence}


@pytest.mark.parametrize("service", [LocalServer, GeminiServer])
def test_the_majority_chooses_the_evidence(service):
    votes = [ballot([2, 3]), ballot(["2"], ["3"]), f"```json\n{ballot(['2', '4'], ['3'])}\n```", ballot([1]), ballot()]
    case, server = ranked(votes, service=service)
    assert labels(case) == {"2": "essential", "3": "supplementary"}
    assert all(body.get("generationConfig", body)["temperature"] == 0.7 for _, body in server.requests)


def test_a_ballot_with_an_invented_id_is_not_counted():
    case, _ = ranked([ballot([1, 99]), ballot([1, 99]), ballot([2]), ballot([2]), ballot([1])])
    assert labels(case) == {"2": "essential"}


def test_it_abstains_and_still_shows_the_nearest_sentence():
    case, _ = ranked(lambda _: ballot())
    assert (case.status, case.evidence, case.flags) == ("no_evidence", (), ())
    assert case.nearest[0].sentence.id == "2"


def test_a_submission_gets_the_tuned_rankers_guess():
    case, _ = ranked(lambda _: ballot(), unranked(must_answer=True))
    assert labels(case)["2"] == "essential"
    assert case.flags[0].startswith("chat_ranker_fallback")


@pytest.mark.parametrize(("reply", "reason"), [(Fault.BLOCKED, "blocked"), ("Sentence two.", "unusable reply")])
def test_a_failed_vote_goes_to_the_tuned_ranker_with_a_flag(reply, reason):
    case, _ = ranked([reply, reply, reply, ballot([1]), ballot([1])])
    tuned = EvidenceRanker()
    tuned.warm_up()
    assert case.evidence == tuned.process([unranked()])[0].evidence
    assert case.flags == (f"chat_ranker_fallback: {reason}",)


def test_a_long_chart_is_read_to_its_last_sentence():
    def reply(prompt):
        return ballot([item["id"] for item in json.loads(prompt.user)["sentences"] if "Aspirin" in item["text"]])

    note = " ".join(f"Wound {number} is healing well." for number in range(200)) + " Aspirin was stopped."
    case, server = ranked(reply, unranked(note), samples=1, prompt_chars=3_000)
    assert labels(case) == {"201": "essential"}
    assert sum(len(json.loads(prompt.user)["sentences"]) for prompt in server.prompts) == 201
    assert all(len(prompt.system + prompt.user) <= 3_000 for prompt in server.prompts)


def labelled(id, message, text, note_id):
    spans = tuple(Span(item.id, item.start, item.end) for item in case_of(text).sentences)
    relevance = {span.id: "essential" if span.id == "1" else "not-relevant" for span in spans}
    return LabelledCase(Case(Message(id, message), (Note("n", text, spans=spans),)), note_id, relevance)


def test_examples_never_show_the_cases_own_message_note_or_variants(tmp_path):
    write_labelled(
        tmp_path,
        [
            labelled("1", QUESTION, NOTE, "a"),
            labelled("2", "Can I walk?", NOTE, "b"),
            labelled("3", "Why did they stop my aspirin?", "ASA held for a bleed. Eats normally.", "a"),
            labelled("4", "Is my rash better?", "The rash has faded. No fever.", "c"),
            labelled("5", "Why was my statin stopped?", "Statin stopped for cramps. Sleeps well.", "d"),
        ],
    )
    _, server = ranked(lambda _: ballot([2]), examples=str(tmp_path), shots=5, samples=1)
    turns = [json.loads(turn["content"]) for turn in server.requests[0][1]["messages"][1:-1]]
    assert [turn["message"] for turn in turns[::2]] == ["Why was my statin stopped?", "Is my rash better?"]
    assert turns[1] == {"essential": ["1"], "supplementary": []}
