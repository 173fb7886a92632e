"""Boundary F1 and speed of the sentence splitter.

python benchmarks/sentences.py CASES_FOLDER [--misses SET]     CASES_FOLDER holds one ArchEHR-QA folder a set
python benchmarks/sentences.py --read NOTES.jsonl              prints the sentences of each line's "target"
"""

import argparse
import json
import re
import textwrap
import time
from itertools import accumulate
from pathlib import Path

from defusedxml import ElementTree

from chartcite.clinical.layout.notes import sentence_spans, split_notes
from chartcite.data.records import Note


def joined(note):
    return "\n\n".join(" ".join(paragraph.split("\n")) for paragraph in re.split(r"\n\s*\n", note))


def wrapped(note):
    return "\n".join(
        textwrap.fill(line, 70, break_long_words=False, break_on_hyphens=False) for line in note.split("\n")
    )


LAYOUTS = {
    "as given": str,
    "joined": joined,
    "wrapped": wrapped,
    "joined, then wrapped": lambda note: wrapped(joined(note)),
}


def read_notes(folder):
    """Each distinct note with its labelled sentences."""
    cases = ElementTree.parse(folder / "archehr-qa.xml").getroot()
    return {
        case.findtext("note_excerpt").strip(): [sentence.text for sentence in case.find("note_excerpt_sentences")]
        for case in cases
    }


def boundaries(sentences):
    """Inner boundaries, counted in letters and digits so that every layout has the same ones."""
    return set(list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))[:-1])


def boundary_f1(notes, layout, show_misses):
    agreed = total = 0
    for note, labelled in notes.items():
        text = layout(note)
        found, wanted = boundaries(text[start:end] for start, end in sentence_spans(text)), boundaries(labelled)
        agreed += len(found & wanted)
        total += len(found) + len(wanted)
        if show_misses:
            offsets = [index for index, character in enumerate(text) if character.isalnum()] + [len(text)]
            for miss in found ^ wanted:
                at = offsets[miss]
                print(
                    "extra " if miss in found else "missed", repr(f"{text[max(0, at - 40) : at]}|{text[at : at + 30]}")
                )
    return 200 * agreed / total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?")
    parser.add_argument("--misses", metavar="SET")
    parser.add_argument("--read", type=Path)
    arguments = parser.parse_args()
    if arguments.read:
        for line in arguments.read.read_text(encoding="utf-8").splitlines():
            for sentence in split_notes([Note("n", json.loads(line)["target"])]):
                print(f"{sentence.heading[:30]:30} {'=' if sentence.is_heading else '|'} {sentence.text!r}")
        return
    sets = {path.parent.name: read_notes(path.parent) for path in sorted(arguments.cases.glob("*/archehr-qa.xml"))}
    print("| set | notes |", " | ".join(LAYOUTS), "|")
    for name, notes in sets.items():
        scores = [f"{boundary_f1(notes, layout, name == arguments.misses):.1f}" for layout in LAYOUTS.values()]
        print(f"| {name} | {len(notes)} |", " | ".join(scores), "|")
    chart = [Note(str(index), text) for index, text in enumerate(text for notes in sets.values() for text in notes)][
        :500
    ]
    started = time.process_time()
    sentences = split_notes(chart)
    print(f"{len(chart)} notes, {len(sentences)} sentences: {time.process_time() - started:.2f} s")


if __name__ == "__main__":
    main()
