"""The gate on planted errors and on claims that people labelled, beside an untuned entailment model.

python benchmarks/gate.py planted SET... [--repair] [--show]
python benchmarks/gate.py labelled PUBLIC_FOLDER
python benchmarks/gate.py context SET...

Add --untuned for the baseline, or --model FOLDER for a gate of your own.
"""

import argparse
import json
import random
import re
import time
from collections import defaultdict
from pathlib import Path

from sklearn.metrics import roc_auc_score

from chartcite.clinical.parsing import Parsed
from chartcite.gate.amounts import says_same
from chartcite.gate.judge import Judge
from chartcite.gate.repair import check, load_corrector
from chartcite.gate.support import Source
from chartcite.runtime.encoder import load_encoder
from chartcite.training.gate_claims import read_labelled_claims

UNTUNED = "cross-encoder/nli-deberta-v3-small"
HUMAN_LABELS = {  # File, the key of its label, the label of a supported claim, and labels that say nothing
    "kqa-entailment.jsonl": ("label", "Entailment", ()),
    "expertqa-medical-claims.jsonl": ("support", "Complete", ("N/A",)),
}


def untuned_scores(pairs):
    """The probability of entailment for each text and source, from the source's best window."""
    encoder = load_encoder(UNTUNED, int8="blocks", classifier=True)
    windows = encoder.classify([(source, text) for text, source in pairs])
    return [float(rows[:, encoder.labels.index("entailment")].max()) for rows in windows]


def plain_source(claim):
    return " ".join(sentence.text for sentence in claim.source.sentences)


def swaps(claim, glossary):
    """A true sentence with one of its numbers replaced by another of the evidence that has the same unit."""
    given = [fact for sentence in claim.source.sentences for fact in sentence.facts.of("number", "duration")]
    for fact in Parsed(claim.text, glossary).facts.of("number", "duration"):
        digits = re.search(rf"(?<![\d.]){re.escape(fact.value)}(?!\.?\d)", fact.words)
        matches = [other for other in given if says_same(fact, other)]
        for other in given:
            if digits and matches and other not in matches and other.unit == matches[0].unit:
                yield claim.text[: fact.start + digits.start()] + other.value + claim.text[fact.start + digits.end() :]


def planted(claims, options):
    twins = {claim.original for claim in claims}
    rows = [(claim.kind, claim.text, claim) for claim in claims if claim.kind != "plain"]
    judge, rng = Judge.load(options.model), random.Random(0)
    for claim in [claim for claim in claims if claim.kind == "true"]:
        if swapped := list(swaps(claim, judge.glossary)):
            rows.append(("number swapped by rule", rng.choice(swapped), claim))
    started = time.process_time()
    if options.untuned:
        passed = [score > 0.5 for score in untuned_scores([(text, plain_source(claim)) for _, text, claim in rows])]
    else:
        passed = [verdict.supported for verdict in judge([(text, claim.source) for _, text, claim in rows])]
    print(f"core-ms a sentence: {1000 * (time.process_time() - started) / len(rows):.0f}")
    right = defaultdict(list)
    for (kind, text, claim), passes in zip(rows, passed, strict=True):
        names = ["true: passed", *["true twins: passed"] * (text in twins)] if kind == "true" else [f"{kind}: caught"]
        for name in [*names, *["all planted: caught"] * bool(claim.original)]:
            right[name].append(passes == (kind == "true"))
        if options.show and passes and kind != "true":
            print(f"missed ({kind}): {text}\n  {plain_source(claim)}")
    for name, outcomes in sorted(right.items()):
        print(f"{name} {sum(outcomes)}/{len(outcomes)} = {sum(outcomes) / len(outcomes):.1%}")
    if options.repair:
        repair(judge, [claim for claim in claims if claim.original], options.show)


def repair(judge, errors, show):
    results = check(judge, load_corrector("default"), [(claim.text, claim.source) for claim in errors])
    repaired = [(claim, text) for claim, (_, text) in zip(errors, results, strict=True) if text]
    others = [(claim, text) for claim, text in repaired if text != claim.original]
    print(f"of {len(errors)} errors: {len(repaired) - len(others)} restored exactly, {len(others)} repaired otherwise")
    for claim, text in others if show else ():
        print(f"original: {claim.original}\n  planted: {claim.text}\n  repair: {text}")


def labelled(folder, options):
    for name, (key, supported, unusable) in HUMAN_LABELS.items():
        rows = [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").splitlines()]
        rows = [row for row in rows if row[key] not in unusable and row["source"]]
        if options.untuned:
            joined = [row["source"] if isinstance(row["source"], str) else " ".join(row["source"]) for row in rows]
            scores = untuned_scores([(row["text"], source) for row, source in zip(rows, joined, strict=True)])
        else:
            scores = [item.score for item in Judge.load(options.model)([(row["text"], row["source"]) for row in rows])]
        print(f"{name}: AUC {roc_auc_score([row[key] == supported for row in rows], scores):.3f} on {len(rows)}")


def context(claims, options):
    """Planted errors and their twins, with their evidence hidden among sentences from other patients' notes."""
    judge, rng = Judge.load(options.model), random.Random(0)
    errors = rng.sample([claim for claim in claims if claim.original], 40)
    for size in (0, 20, 400):
        pairs = []
        for claim in errors:
            filler = rng.choices([plain_source(other) for other in claims if other.group != claim.group], k=size)
            source = Source.of([*filler[: size // 2], plain_source(claim), *filler[size // 2 :]], judge.glossary)
            pairs += [(claim.text, source), (claim.original, source)]
        passed = [verdict.supported for verdict in judge(pairs)]
        print(f"{size} other passages: of {len(errors)}, {passed[::2].count(False)} caught, {sum(passed[1::2])} passed")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["planted", "labelled", "context"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--model")
    for flag in ("--untuned", "--repair", "--show"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    if options.measure == "labelled":
        labelled(options.paths[0], options)
    else:
        claims = [claim for path in options.paths for claim in read_labelled_claims(path)]
        {"planted": planted, "context": context}[options.measure](claims, options)


if __name__ == "__main__":
    main()
