"""Whether a message touches a finding that has not been told, so that a clinician must reply in person."""

import datetime

from chartcite.chart import notes
from chartcite.chart.disclosure import Untold, has
from chartcite.chart.results import names_test
from chartcite.chart.settling.revision import ASKED_SCORE, Revision
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence

_BEST_SENTENCES = 2
_TITLE_SENTENCES = 3
_RECENT_DAYS = 90
_FRESH_DAYS = 30
_WORK_UP_DAYS = 30  # Notes this shortly before a finding are taken to lead up to it.


def hold_untold(revision: Revision) -> None:
    """Flag `hold` if the message asks about such a finding. Otherwise it stays out of the draft, and is flagged."""
    if revision.case.audience != "patient" or revision.case.must_answer:
        return
    for untold in revision.state.untold:
        if has("knows", revision.asked) and not untold.orders:
            continue
        if _is_asked_about(untold, revision):
            revision.cite([*untold.findings[:2], *untold.orders[:1]], 1.0)
            revision.flags.append(f"hold: {(untold.orders or untold.findings)[0].text}")
        elif any(one in untold.note.sentences or one in untold.orders for one in revision.essential):
            for sentence in (*untold.findings, *untold.orders):
                revision.show(sentence)
            revision.flags.append(f"untold_finding: {untold.findings[0].text}")


def hold_restricted(revision: Revision) -> None:
    """A wish for news that no open note meets may be about a restricted note of the last few weeks."""
    case = revision.case
    hidden = [one for one in case.sentences if one.withheld == "restricted"]
    hidden = [one for one in hidden if one.note_id == hidden[-1].note_id and not one.is_heading][:1]
    is_met = any(revision.score(one) >= ASKED_SCORE for one in revision.essential if not one.withheld)
    wants_news = case.topic in ("result", "visit") and has("asks_for_news", revision.asked)
    if hidden and wants_news and not is_met and _days_between(hidden[0].date, case.message.date) <= _WORK_UP_DAYS:
        revision.cite(hidden, 1.0)


def _is_asked_about(untold: Untold, revision: Revision) -> bool:
    """A message that wants news is about a recent finding, unless another result answers it."""
    state, case = revision.state, revision.case
    asked = parse(revision.asked, state.glossary)
    found, told, title = (
        {stem for one in part for stem in state.rare_stems(one)}
        for part in (untold.findings, untold.orders, untold.note.sentences[:_TITLE_SENTENCES])
    )
    if any(has("incidental", one.statement) for one in untold.findings):  # The test was for something else.
        return bool(asked.implied & found - title) or has("asks_about_a_call", revision.asked)
    age = _days_between(untold.findings[0].date, case.message.date)
    if age <= _FRESH_DAYS and not _is_about_another_thing(untold, revision):
        return True
    subject = found | told | title
    is_alluded_to, is_named = bool(asked.implied & subject), len(asked.stems & subject) > 1
    best = sorted(revision.essential, key=revision.score, reverse=True)[:_BEST_SENTENCES]
    own = untold.note.sentences if untold.note.is_report and untold.orders else untold.findings
    is_cited = any(one in own or one in untold.orders for one in best)
    wants_news = case.topic == "result" or has("asks_for_news", revision.asked)
    if not wants_news or age > _RECENT_DAYS:
        return (is_cited and (wants_news or is_alluded_to)) or (bool(untold.orders) and is_named and not best)
    if (
        is_cited
        or any(one in own for one in revision.essential)
        or is_named
        or (is_alluded_to and not best)
        or has("awaits_a_result", revision.asked)
    ):
        return True
    may_be_it = not best or _leads_up_to(best[0], untold, revision)
    return case.topic == "result" and may_be_it and not _names_another_test(untold, revision)


def _is_about_another_thing(untold: Untold, revision: Revision) -> bool:
    """Patients ask sideways: about a cruise, a symptom, a visit to cancel. So the doubt goes to holding.

    Thanks and refills are about something else. So is what another note answers, unless that led up to the finding.
    """
    case = revision.case
    if case.topic in ("thanks", "refill"):
        return True
    best = max(revision.essential, key=revision.score, default=None)
    if best is None or best in untold.note.sentences:
        return case.topic == "paperwork" and best is None and not has("serious", revision.asked)
    is_work_up = _days_between(best.date, untold.findings[0].date) in range(_FRESH_DAYS)
    is_open = revision.score(best) < ASKED_SCORE or has("asks_for_a_cause", revision.asked)
    return case.topic == "medication" or not (is_work_up and (is_open or _leads_up_by_words(best, untold, revision)))


def _leads_up_by_words(answer: Sentence, untold: Untold, revision: Revision) -> bool:
    state = revision.state
    site = {stem for one in untold.note.sentences for stem in state.rare_stems(one)}
    return revision.case.topic == "result" and not site.isdisjoint(state.rare_stems(answer))


def _leads_up_to(answer: Sentence, untold: Untold, revision: Revision) -> bool:
    """True if the ranker's answer is no result, but a test still to come or a visit just before the finding."""
    state, text = revision.state, answer.statement
    if any(one.sentence is answer for results in state.results.values() for one in results):
        return False
    if (notes.has("planned", text) or notes.has("still_to_come", text)) and not notes.has("final_word", text):
        return True
    is_other_report = state.notes[answer.note_id].is_report and answer not in untold.note.sentences
    return not is_other_report and _days_between(answer.date, untold.findings[0].date) <= _WORK_UP_DAYS


def _names_another_test(untold: Untold, revision: Revision) -> bool:
    """True if the message names a test that has its value in the chart, or a procedure that is another note's."""
    state = revision.state
    asked = parse(revision.asked, state.glossary)
    own = {stem for one in untold.note.sentences for stem in parse(one, state.glossary).implied}
    terms = (term.entry.term for term in state.glossary.terms(asked.plain) if term.entry.kind in ("test", "procedure"))
    named = [parse(term).stems for term in terms]
    is_elsewhere = bool(named) and all(stems.isdisjoint(own) and state.names(stems) for stems in named)
    return is_elsewhere or any(names_test(revision.asked, test) for test in state.results)


def _days_between(first: datetime.date | None, second: datetime.date | None) -> int:
    return (second - first).days if first and second else 0
