"""How often `changed_facts` notices a planted error, how often it objects to a faithful rewording, and its speed.

python benchmarks/facts.py CASES_FOLDER [--show SET]
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import read_cases

EXACT = ("number", "duration", "frequency", "date", "drug", "side")


def pairs(folder, sentences):
    """Each pair of texts with the name of its row: planted errors by kind, then two faithful rewordings."""
    for case in json.loads((folder / "archehr-qa_key.json").read_text(encoding="utf-8")):
        answers = {answer["id"]: answer for answer in case.get("clinician_answer_sentences", [])}
        for error in case.get("planted_errors", []):
            yield f"planted {error['kind']}", answers[error["answer_id"]]["text"], error["text"]
        for answer in answers.values():
            if answer.get("plain"):
                yield "free rewording in plain words", answer["text"], answer["plain"]
    for text in sentences:
        yield "glossary expansion", text, load_glossary().expand(text)


def milliseconds(work, texts):
    started = time.process_time()
    for text in texts:
        work(text)
    return 1000 * (time.process_time() - started) / len(texts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--sets", default="dev-*")
    parser.add_argument("--show", metavar="ROW", help="print this row's wrong verdicts")
    arguments = parser.parse_args()
    print(
        f"first expansion, with loading: {milliseconds(lambda text: load_glossary().expand(text), ['CP x3d']):.0f} ms"
    )
    verdicts, texts = defaultdict(list), []
    for folder in sorted(path.parent for path in arguments.cases.glob(f"{arguments.sets}/archehr-qa.xml")):
        cases = read_cases(folder / "archehr-qa.xml")
        sentences = list(dict.fromkeys(sentence.text for case in cases for sentence in split_notes(case.notes)))
        texts += sentences
        for row, before, after in pairs(folder, sentences):
            changes = changed_facts(before, after)
            verdicts[row].append((bool(changes), any(fact.kind in EXACT for fact in changes.added)))
            if row == arguments.show and bool(changes) != row.startswith("planted"):
                print(
                    before,
                    after,
                    [[fact.normal for fact in side] for side in (changes.lost, changes.added)],
                    sep="\n  ",
                )
    print("| pair | count | any fact changed | a number, time, drug or side added |")
    for row, results in sorted(verdicts.items()):
        shares = (f"{100 * sum(column) / len(results):.1f}%" for column in zip(*results, strict=True))
        print(f"| {row} | {len(results)} |", " | ".join(shares), "|")
    print(f"expanding 20 sentences: {20 * milliseconds(load_glossary().expand, texts):.2f} ms")
    print(f"facts of one sentence: {milliseconds(extract_facts, texts):.2f} ms")


if __name__ == "__main__":
    main()
