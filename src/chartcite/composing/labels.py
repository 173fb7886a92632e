"""Making a statement into sentences together with the heading or the label that it stands under."""

from collections.abc import Sequence

from chartcite.clinical.cues import denials
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.sections import section_kind
from chartcite.composing.articles import with_articles
from chartcite.composing.casing import lowered
from chartcite.composing.chains import as_sentences, has_clause, is_list, is_noun_phrase
from chartcite.composing.frames import as_said, category, in_frame, is_said
from chartcite.composing.headings import Wording, wording_for
from chartcite.composing.lexicon import listed
from chartcite.composing.linking_verbs import with_present_conditions
from chartcite.composing.nouns import is_plural_subject, is_subject, subject_head
from chartcite.composing.patterns import match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.prose import has_articles, is_prose
from chartcite.composing.subjects import Setting
from chartcite.composing.whole import is_sentence, with_sure_word
from chartcite.composing.words import Word, inserted, read_words, skip, word_at, write_words

_MAX_LABEL_WORDS = 6
# In quotation marks "your" would not be readdressed, and would point at a relative who reads it.
_LABEL_WORDS = ("goal", "goals", "your", "yourself", "you")


def under_heading(
    heading: Sequence[Word],
    wording: Wording,
    words: Sequence[Word],
    setting: Setting,
    *,
    needed: bool,
    names_problem: bool,
    is_run_in: bool,
) -> tuple[list[list[Word]], bool]:
    """The sentences, and whether the first carries the heading. It is `needed` if the reader has not been told it."""
    if not words:
        return [[]], False
    setting = setting._replace(after_person=setting.after_person or opens_with_person(heading))
    if (needed or wording.phrase) and (frame := _frame(heading, wording, words)):
        return [_finished(_after(frame, words), words)], True
    if wording.binding:
        fluent = finite_verb(words) is not None and wording.clause != "label"
        return [_after(_filled(wording.clause, heading) if fluent else _as_label(heading), words)], True
    is_unreal = any(word.among("aims", "abstractions") for word in heading)
    if wording.clause and not names_problem and not (finite_verb(words) if is_unreal else has_clause(words)):
        # A bare list may hang from a heading that the rules do not know, such as "Risks", and stays a list under it.
        if [word.key for word in words] == ["none"] and is_subject(heading) and not is_unreal:
            return [inserted(heading, 0, "there were no" if is_plural_subject(heading) else "there was no")], True
        if words[0].key == "no" or not (is_plural_subject(heading) or is_unreal):
            first, *rest = _sentences(words, setting._replace(neutral=True))
        elif is_list(words):
            first, rest = in_frame(words, words, setting._replace(neutral=True)), []
        else:
            first, rest = as_said(words), []
        return [_after(_under(heading), first), *rest], True
    first, *rest = _sentences(words, setting)
    if not (wording.clause and needed):
        return [first, *rest], False
    fluent = names_problem and finite_verb(heading) is None and wording.clause != "label"
    is_label = is_run_in or any(word.key in _LABEL_WORDS for word in heading)
    label = _as_label(heading) if is_label and word_at(first, 1).key != "note" else _under(heading)
    return [_after(_filled(wording.clause, heading) if fluent else label, first), *rest], True


def opens_with_person(words: Sequence[Word]) -> bool:
    """True if someone who may not be the patient is named in the first few words."""
    return any(word.is_person and word.key not in ("patient", "he", "she", "you", "it") for word in words[:4])


def _sentences(words: Sequence[Word], setting: Setting) -> list[list[Word]]:
    """A statement, which may have a label of its own."""
    colon = next((at for at, word in enumerate(words[: _MAX_LABEL_WORDS + 1]) if word.text == ":"), 0)
    if (word_at(words, 1).text == "-" and section_kind(words[0].text) != "problem") or match_end(words, "@services -"):
        colon = 1
    if not colon or not words[colon + 1 :] or has_clause(words[:colon]):
        sentences = as_sentences(words, setting)
        if not is_said(sentences[0]):
            return [_finished(sentence, words) for sentence in sentences]
        return [list(words) if is_sentence(words) else with_sure_word(words, setting) or sentences[0]]
    label, rest = words[:colon], lowered(words[colon + 1 :], load_glossary())
    wording = wording_for(write_words(label))
    setting = setting._replace(plan=setting.plan or wording.plan)
    rest = inserted(rest, 0, "")
    return under_heading(label, wording, rest, setting, needed=True, names_problem=False, is_run_in=True)[0]


def _finished(sentence: list[Word], source: Sequence[Word]) -> list[Word]:
    """With the small words that shorthand drops. An author who writes them out has left out none."""
    if is_prose(source):
        return sentence
    sentence = with_present_conditions(sentence)
    return sentence if has_articles(source[:1]) else with_articles(sentence)


def _frame(heading: Sequence[Word], wording: Wording, words: Sequence[Word]) -> list[Word] | None:
    """The heading with a verb that takes the words as its object: "The allergy list includes", "Doppler showed"."""
    if wording.phrase:
        is_empty = words[0].key in denials() or words[0].among("nothing_to_list")
        return _filled(wording.phrase, heading) if is_noun_phrase(words) and not is_empty else None
    if wording.binding or not wording.clause or not is_subject(heading):
        return None
    head, start = subject_head(heading), skip(words, 0, "adv")
    was = [*heading, *read_words(" were" if is_plural_subject(heading) else " was")]
    is_state = word_at(words, start).among("states") and word_at(words, start + 1).tag != "word"
    if is_state and head.among("definite", "studies", "measures", "equated") and finite_verb(words) is None:
        return was
    if head.among("specified") and words[0].key != "no" and (words[0].key == "as" or is_state or is_noun_phrase(words)):
        return was if finite_verb(words) is None and len(words) <= 4 else None
    if not is_noun_phrase(words) or any(word.among("unsettled") for word in words):
        return None
    if (head.among("equated") and category(words) == "finding") or (
        head.among("measures") and not heading[0].among("states") and words[0].tag == "num"
    ):
        return was
    is_study = any(word.among("studies") for word in heading[:2])
    is_study |= any(piece in listed("studies") for piece in heading[0].key.split("/"))
    return [*heading, *read_words(" showed")] if is_study and any(word.is_finding for word in words[:8]) else None


def _under(heading: Sequence[Word]) -> list[Word]:
    return read_words(f"under “{write_words(heading)}”,")


def _as_label(heading: Sequence[Word]) -> list[Word]:
    return [*heading, *read_words(":")]


def _after(opening: Sequence[Word], words: Sequence[Word]) -> list[Word]:
    return [*opening, *inserted(words, 0, "")]


def _filled(template: str, heading: Sequence[Word]) -> list[Word]:
    before, slot, after = template.partition("{heading}")
    return [*read_words(before.rstrip()), *(inserted(heading, 0, "") if slot else ()), *read_words(after)]
