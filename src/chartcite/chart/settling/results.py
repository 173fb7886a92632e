"""Results as they stand now: the latest value, the final report, and the report's own conclusion."""

import datetime
from collections.abc import Iterator
from itertools import islice

from chartcite.chart.notes import has, is_named
from chartcite.chart.results import Result, names_test
from chartcite.chart.settling.revision import Revision
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence

_SHORT_RESULT = 8  # words
_MOST_CONCLUSIONS = 3
_DAYS_TO_COMMENT = 14


def settle_results(revision: Revision) -> None:
    """The latest value of a cited test stands in for earlier ones, and a clinician's comment comes with it."""
    state, cited = revision.state, revision.essential
    asked = parse(revision.asked, state.glossary).implied
    for test, results in state.results.items():
        own = [result for result in results if result.sentence in cited]
        is_in_passing = (
            own and len(own[0].sentence.statement.split()) > _SHORT_RESULT and asked.isdisjoint(test.split())
        )
        if not own or is_in_passing:
            continue
        latest = max(results, key=lambda result: (result.sentence.date or datetime.date.min, result.is_from_report))
        score = max(revision.score(result.sentence) for result in own)
        earlier = [result for result in own if state.is_later(latest.sentence, result.sentence)]
        outdated = [result for result in earlier if revision.about_now or not result.is_settled]
        if outdated and not any(result.sentence.note_id == latest.sentence.note_id for result in own):
            revision.cite([latest.sentence], score)
        shows_trend = revision.asks("asks_for_a_trend") and latest.sentence.block != "row"
        for result in outdated[:-1] if shows_trend else outdated:
            if not _is_asked_by_value(result.sentence, revision):
                revision.show(result.sentence)
        if latest.is_from_report and latest.sentence in revision.essential:
            revision.cite(islice(_comments_on(latest, revision), 1), score)


def _comments_on(result: Result, revision: Revision) -> Iterator[Sentence]:
    """What a clinician wrote about this test, under the report or soon after it."""
    state, report = revision.state, result.sentence
    for sentence in state.sentences[state.places[report.id] + 1 :]:
        if sentence.date and report.date and (sentence.date - report.date).days > _DAYS_TO_COMMENT:
            return
        if _is_comment(sentence, revision) and names_test(sentence.statement, result.test):
            yield sentence


def _is_comment(sentence: Sentence, revision: Revision) -> bool:
    names = (sentence.heading, revision.state.notes[sentence.note_id].type)
    return not (sentence.withheld or sentence.is_heading) and any(is_named("comment", name) for name in names)


def drop_legends(revision: Revision) -> None:
    """What a laboratory prints on every report says nothing of this patient."""
    legends = [
        one
        for one in revision.essential
        if has("legend", f"{one.heading}: {one.statement}") or has("legend", one.statement)
    ]
    for sentence in legends if len(legends) < len(revision.essential) else ():
        if revision.state.notes[sentence.note_id].is_report:
            revision.show(sentence)


def _is_asked_by_value(sentence: Sentence, revision: Revision) -> bool:
    values = {fact.value for fact in parse(revision.asked).facts.of("number")}
    return any(fact.value in values for fact in parse(sentence, revision.state.glossary).facts.of("number"))


def prefer_impressions(revision: Revision) -> None:
    """A report's finding brings its conclusion. For "what did it show?" that is all of it, with any comment."""
    state = revision.state
    for sentence in revision.essential:
        note = state.notes[sentence.note_id]
        conclusions = note.under("impression")[:_MOST_CONCLUSIONS] if note.is_report else []
        comments = [one for one in note.sentences if conclusions and _is_comment(one, revision)][:_MOST_CONCLUSIONS]
        if revision.asks("asks_what_it_showed"):
            revision.cite([*conclusions, *comments], revision.score(sentence))
        elif conclusions and set(revision.essential).isdisjoint([*conclusions, *comments]):
            stems = parse(sentence, state.glossary).stems
            best = max(conclusions, key=lambda one: len(stems & parse(one, state.glossary).stems) > 1)
            revision.cite([best], revision.score(sentence))
