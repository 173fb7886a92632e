"""Which of a model's rewrites may stand for a statement."""

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.clinical.glossary import Glossary
from chartcite.composing.lexicon import verb_of
from chartcite.generation.vocabulary import Token, content, tokens

_TENSES = ({"is", "are", "has", "have"}, {"was", "were", "had"}, {"be"})


def keeps_words(statement: str, rewrite: str, sex: str) -> bool:
    """True if the rewrite has the statement's content words in their order, and moves nothing to another time."""
    before, after = content(statement, sex), content(rewrite, sex)
    if len(before) != len(after) or not all(map(_is_form_of, before, after)):
        return False
    old, new = ([token.text.lower() for token in tokens(text)] for text in (statement, rewrite))
    return all(sum(word in tense for word in old) <= sum(word in tense for word in new) for tense in _TENSES)


def is_faithful(statement: str, rewrite: str, sex: str, glossary: Glossary) -> bool:
    """True if the rewrite keeps the statement's words and its protected facts."""
    if rewrite == statement:
        return True
    return keeps_words(statement, rewrite, sex) and not changed_facts(
        extract_facts(statement, glossary=glossary), extract_facts(rewrite, glossary=glossary)
    )


def _is_form_of(old: Token, new: Token) -> bool:
    """Only an "-ing" form, which has no tense of its own, may be inflected."""
    verb = verb_of(old.text.lower())
    return old.text.lower() == new.text.lower() or (verb is not None and "ing" in verb.forms and old.lemma == new.lemma)
