"""The routes that run models, each in a worker process."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter

from chartcite.api import Answerer, Result, Verification, verify
from chartcite.data.inbox import Asked
from chartcite.data.readers.patients import table_key
from chartcite.data.records import Case
from chartcite.review.page import notes_to_show
from chartcite.review.sentence_uses import sentence_uses
from chartcite.server import bodies
from chartcite.server.bodies import Number, Who, gives
from chartcite.store import deciding, filing, queue
from chartcite.store.database import Store


def drafting_routes(store: Store, answerer: Answerer, glossary: str | None) -> APIRouter:
    routes = APIRouter(tags=["models"])
    turns: dict[str, CapacityLimiter] = defaultdict(lambda: CapacityLimiter(1))

    async def in_turn(worker: str, work: Callable[[], Any]) -> Any:
        """Requests that wait for a model hold none of the threads that the queue needs."""
        return await to_thread.run_sync(work, limiter=turns[worker])

    @routes.post("/answer", responses=gives(Result))
    async def answer(question: bodies.Question) -> Any:
        """Draft a cited answer. Nothing is stored."""
        return await in_turn("answer", lambda: next(answerer.answer([question.case()])))

    @routes.post("/messages", responses=gives(queue.Summary))
    async def add_message(who: Who, new: bodies.NewMessage) -> Any:
        """Draft a message and put it in the queue. Sent again with other notes, an undecided one is redrafted."""

        def work() -> queue.Summary:
            case, key = new.case(), table_key(new.patient_id) if new.patient_id else None
            [due] = filing.plan(store, [(Asked(Case(case.message, audience=case.audience), key), case)])
            number = filing.file(store, due, next(answerer.answer([case])), who) if due.is_due else due.number
            store.log(who, "listed", number or 0)
            return queue.summary(deciding.stored(store, number or 0))

        return await in_turn("answer", work)

    @routes.post("/verify", responses=gives(Verification))
    async def verify_text(claim: bodies.Claim) -> Any:
        """Check and repair a text against its source, sentence by sentence. Nothing is stored."""
        return await in_turn("verify", lambda: verify(claim.source, claim.text, glossary=glossary) | {"id": claim.id})

    @routes.post("/messages/{number}/check")
    async def check_edit(who: Who, number: Number, edit: bodies.Edit) -> list[dict[str, Any]]:
        """Check the sentences that a reviewer wrote or reworded against the notes. As in `/api/verify`."""

        def work() -> list[Any]:
            with store.transaction(writing=False):
                deciding.stored(store, number)
                item = filing.load(store, number)
            store.log(who, "checked an edit", number)
            text = "\n\n".join(sentence_uses(item.result, edit.text).written)
            notes = [note.text for note in notes_to_show(item)]
            return verify(notes, text, corrector=None, glossary=glossary)["sentences"] if text and notes else []

        return list(await in_turn("check", work))

    return routes
