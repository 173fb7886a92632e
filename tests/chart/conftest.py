import datetime
from dataclasses import replace

import pytest

from chartcite.chart.state import ChartState
from chartcite.clinical.glossary import load_glossary
from chartcite.components.chart_timeline import ChartTimeline
from chartcite.components.sentence_splitter import SentenceSplitter
from chartcite.data.records import Case, Evidence, Message, Note


def split(message, notes, topic=None):
    """Notes a week apart, each `text` or `(type, text)`, and a message a week after the last."""
    days = [datetime.date(2026, 1, 1) + datetime.timedelta(weeks=at) for at in range(len(notes) + 1)]
    typed = [("Office Visit", note) if isinstance(note, str) else note for note in notes]
    dated = tuple(Note(f"n{at}", text, date=days[at], type=kind) for at, (kind, text) in enumerate(typed))
    return SentenceSplitter().process([Case(Message("m", message, date=days[-1]), dated, topic=topic)])[0]


@pytest.fixture
def state():
    def build(*notes):
        case = split("?", notes)
        return ChartState(case.notes, case.sentences, load_glossary())

    return build


@pytest.fixture
def settled():
    """The case after the timeline, given a ranker that cites the sentences that hold any of `cited`."""

    def settle(message, notes, cited=(), topic=None):
        case = split(message, notes, topic)
        evidence = [Evidence(one, "essential", 0.9) for one in case.sentences if any(c in one.text for c in cited)]
        case = replace(case, evidence=tuple(evidence), status=None if evidence else "no_evidence")
        [case] = ChartTimeline().run([case])["cases"]
        return " ".join(item.sentence.text for item in case.essential), [f.partition(":")[0] for f in case.flags], case

    return settle
