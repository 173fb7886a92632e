"""Measures the composer on gold evidence, or prints a seeded sample of its sentences beside their evidence.

python benchmarks/drafts.py FOLDER... [--sample 200 --seed 1]
"""

import argparse
import random
import re
import time
from collections import Counter
from dataclasses import replace
from statistics import mean, quantiles

from rouge_score.rouge_scorer import RougeScorer

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.components.composer import Composer
from chartcite.components.quote_writer import QuoteWriter
from chartcite.components.reply_builder import ReplyBuilder
from chartcite.composing.asker import find_asker
from chartcite.composing.flags import cited_sentences
from chartcite.data.archehr import LabelledCase, read_labelled
from chartcite.data.records import Case, Evidence

NUMBER = re.compile(r"\d+(?:\.\d+)?")
# By its look alone, so that what the glossary does not know is counted too: "AKI", "HbA1c", "s/p", "b.i.d.".
LOOKS_SHORT = re.compile(
    r"\b(?:[A-Za-z]*[A-Z][a-z\d]?[A-Z][A-Za-z\d]*|[a-z]/[a-z](?:/[a-z])?|(?:[a-z]\.){2,}[a-z]?)(?!\w)"
)
SHOUTED = ("NO", "NOT", "AND", "OF", "STOP")
ROMAN = re.compile(r"[IVX]{2,4}(?<!^IV)")


def with_gold_evidence(labelled: LabelledCase, audience: str) -> Case:
    sentences = split_notes(labelled.case.notes)
    evidence = [
        Evidence(part, "essential", 1.0) for part in sentences if labelled.relevance.get(part.id) == "essential"
    ]
    return replace(labelled.case, audience=audience, sentences=sentences, evidence=tuple(evidence))


def drafted(writer, case: Case) -> Case:
    return ReplyBuilder().process(writer.process([case]))[0]


def abbreviations(case: Case, english: set[str]) -> Counter[str]:
    """The cited evidence's abbreviations: `all`, those `left` unexplained, and among those the two doubtful kinds.

    A `word` is an ordinary one in capitals ("PLAN"). A `repeat` has its bracket elsewhere in the draft.
    """
    counts = Counter[str]()
    whole = " ".join(part.text for part in case.draft)
    for sentence in cited_sentences(case):
        draft = " ".join(part.text for part in case.draft if sentence.id in part.citations)
        known = load_glossary().abbreviations(sentence.text, sentence.heading)
        forms = [(match.words, False) for match in known]
        for match in LOOKS_SHORT.finditer(sentence.text):
            is_new = not any(other.start < match.end() and match.start() < other.end for other in known)
            is_shouted = match[0].isupper() and (
                len(match[0]) > 6 or match[0] in sentence.heading.split() or match[0] in SHOUTED
            )
            if is_new and not is_shouted and not ROMAN.fullmatch(match[0]):
                forms.append((match[0], match[0].isupper() and match[0].lower() in english))
        for form, is_word in forms:
            stays = bool(re.search(rf"(?<![A-Za-z]){re.escape(form)}(?![A-Za-z]| \()", draft))
            counts.update(all=1, left=stays, word=stays and is_word, repeat=stays and f"{form} (" in whole)
    return counts


def new_numbers(case: Case) -> int:
    sources = {sentence.id: sentence.text for sentence in cited_sentences(case)}
    return sum(
        len(set(NUMBER.findall(part.text)) - set(NUMBER.findall(" ".join(sources[cited] for cited in part.citations))))
        for part in case.draft
    )


def reference_reader(labelled: LabelledCase, relation: str) -> str:
    """Whom the key's plain answer addresses, or "" if it does not show."""
    plain = " ".join(sentence.plain for sentence in labelled.answer_sentences).lower()
    if re.search(r"\b(?:he|she|his|her)\b", plain) or (relation and f"your {relation}" in plain):
        return "" if re.search(r"\byou (?:had|were|have|are)\b", plain) else "relative"
    return "patient" if re.search(r"\byou (?:had|were|have|are|will|should|can)\b", plain) else ""


def measure(folder: str) -> None:
    labelled = [item for item in read_labelled(folder) if "essential" in item.relevance.values()]
    print(f"\n{folder}: {len(labelled)} answerable cases")
    composer, scorer = Composer(), RougeScorer(["rougeL"], use_stemmer=True)
    english = {
        word for item in labelled for word in re.findall(r"\b[a-z]{2,}\b", f"{item.answer} {item.case.notes[0].text}")
    }
    for audience in ("patient", "clinician"):
        cases = [with_gold_evidence(item, audience) for item in labelled]
        for case in cases[:5]:
            drafted(composer, case)  # loads the rules
        results, times = [], []
        for case in cases:
            start = time.process_time()
            results.append(drafted(composer, case))
            times.append(1000 * (time.process_time() - start))
        counts = sum((abbreviations(case, english) for case in results), Counter[str]())
        total, left, words, repeats = (counts[kind] for kind in ("all", "left", "word", "repeat"))
        sentences = [sentence for case in results for sentence in case.draft]
        framed = sum(bool(re.search(r"\b[Tt]he note (?:also )?says:", sentence.text)) for sentence in sentences)
        print(f"  {audience}: {len(sentences)} sentences, {framed / len(sentences):.1%} left as 'The note says:'")
        print(f"    abbreviations unexplained: {left}/{total} = {left / total:.1%}", end="")
        print(f"; without {words} words in capitals {(left - words) / (total - words):.1%}", end="")
        print(f"; and without {repeats} repeats {(left - words - repeats) / (total - words):.1%}")
        print(f"    numbers that the cited text lacks: {sum(map(new_numbers, results))}")
        print(
            f"    ms a case, with the reply: mean {mean(times):.1f}, 95th percentile {quantiles(times, n=20)[-1]:.1f}"
        )
        for code in ("cut_for_length", "over_length", "no_draft"):
            print(f"    {code}: {sum(any(flag.startswith(code) for flag in case.flags) for case in results)} cases")
        if audience == "clinician":
            for name, drafts in (("composer", results), ("quote", [drafted(QuoteWriter(), case) for case in cases])):
                pairs = zip(labelled, drafts, strict=True)
                scores = [scorer.score(item.answer, case.answer or "")["rougeL"].fmeasure for item, case in pairs]
                print(f"    ROUGE-L {name}: {100 * mean(scores):.1f}")
        else:
            measure_flags(labelled, results)


def measure_flags(labelled: list[LabelledCase], results: list[Case]) -> None:
    askers = [find_asker(case) for case in results]
    pairs = [(reference_reader(item, asker.relation), asker.role) for item, asker in zip(labelled, askers, strict=True)]
    if known := [(gold, role) for gold, role in pairs if gold]:
        right, unsure = sum(gold == role for gold, role in known), sum(role == "unsure" for _, role in known)
        print(f"    reader: {right} right, {unsure} unsure, {len(known) - right - unsure} wrong")
    partial = [any(not sentence.citations for sentence in item.answer_sentences) for item in labelled]
    flagged = [any(flag.startswith("open_question") for flag in case.flags) for case in results]
    both = sum(one and other for one, other in zip(partial, flagged, strict=True))
    print(f"    open_question: {sum(flagged)} flagged, {sum(partial)} partly open by the key, {both} both")


def print_sample(folders: list[str], size: int, seed: int) -> None:
    """Each case is drafted for one audience, drawn at random."""
    rng = random.Random(seed)
    labelled = [item for folder in folders for item in read_labelled(folder)]
    cases = [drafted(Composer(), with_gold_evidence(item, rng.choice(("patient", "clinician")))) for item in labelled]
    places = [(case, position) for case in cases for position in range(len(case.draft))]
    for number, (case, position) in enumerate(rng.sample(places, min(size, len(places))), 1):
        sentence, asker = case.draft[position], find_asker(case)
        reader = "clinician" if case.audience == "clinician" else f"{asker.role} {asker.relation}".strip()
        print(f"{number}. case {case.message.id}, for: {reader}")
        for source in cited_sentences(case):
            if source.id in sentence.citations:
                print(f"   evidence{f' [{source.heading}]' * bool(source.heading)}: {' '.join(source.text.split())}")
        if position:
            print(f"   (after: {case.draft[position - 1].text})")
        print(f"   draft: {sentence.text}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", help="folders with an archehr-qa.xml and its key")
    parser.add_argument("--sample", type=int, help="print this many sentences for reading")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.sample:
        print_sample(arguments.folders, arguments.sample, arguments.seed)
    else:
        for name in arguments.folders:
            measure(name)
