"""A refill request shows the nurse its drug's state, and gets a draft only if the drug was stopped or changed."""

from chartcite.chart.medicines import Medicine
from chartcite.chart.notes import has
from chartcite.chart.settling.medicines import cite_last_word, named_medicines
from chartcite.chart.settling.revision import Revision
from chartcite.clinical.parsing import parse
from chartcite.clinical.questions import questions_in

_STATES = {"taking": "taken", "named": "only mentioned", "reaction": "the cause of a reaction", "held": "on hold"}


def settle_refill(revision: Revision) -> None:
    case = revision.case
    if case.topic != "refill" or case.must_answer:
        return
    asked = named_medicines(revision)
    news = [medicine for medicine in asked if _has_news(medicine, revision)]
    is_plain = case.status == "no_question" or all(
        has("asks_for_a_refill", one) for one in questions_in(revision.asked)
    )
    if is_plain and not news:
        revision.set_aside()
    for medicine in asked:
        last = medicine.settled_by.sentence
        state = "finished" if medicine.has_run_out(case.message.date) else _STATES.get(medicine.status, medicine.status)
        revision.flags.append(
            f"drug_state: {medicine.name} is {state}" + (f", by the note of {last.date}" if last.date else "")
        )
        if medicine in news:
            cite_last_word(revision, medicine)
        elif last not in revision.essential:
            revision.show(last)


def _has_news(medicine: Medicine, revision: Revision) -> bool:
    """A change is no news to someone who asks for the new dose, or once the chart's list has caught up with it."""
    if medicine.is_off or medicine.has_run_out(revision.case.message.date):
        return True
    if medicine.status != "changed":
        return False
    asked = {fact.value for fact in parse(revision.asked).facts.of("number")}
    if asked & medicine.settled_by.amounts:
        return False
    old = {amount for event in medicine.events if event.sentence.id in medicine.outdated for amount in event.amounts}
    last_order = next(event for event in reversed(medicine.events) if event.action != "mention")
    return bool(asked & old) or last_order is medicine.settled_by or last_order.sentence.id in medicine.outdated
