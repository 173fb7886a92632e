"""The effect of `augment` on a ranker trained on 20 cases: python benchmarks/augmentation.py DATA_FOLDER [SEEDS]

DATA_FOLDER holds train-fictional and dev-excerpts. Without augmentation each variant is replaced by its original, so
both runs take the same optimiser steps on the same batches, and differ in wording alone. The threshold is set on other
notes of train-fictional, and dev-excerpts is only scored.
"""

import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.metrics import average_precision_score

from chartcite.augmentation.expansion import Tally, expand
from chartcite.augmentation.methods import word_recipe
from chartcite.data.archehr import VARIANT_MARK, read_labelled
from chartcite.evaluation.bootstrap import confidence_interval
from chartcite.evaluation.evidence import micro_f1
from chartcite.ranking.reader import Reader
from chartcite.training.loop import Schedule
from chartcite.training.ranker_examples import epoch_steps, examples_of
from chartcite.training.ranker_reader import train_reader

BASE = "sentence-transformers/all-MiniLM-L6-v2"
TRAINING_CASES, THRESHOLD_CASES, EPOCHS, LEARNING_RATE = 20, 40, 3, 1.5e-3


def read(reader, cases):
    """Each case's logits, and which of its sentences are essential."""
    return [
        (reader.read(item.query, item.sentences).essential, np.array(item.labels) == "essential")
        for item in examples_of(cases)
    ]


def counts(readings, threshold):
    return [
        ((gold & (logits >= threshold)).sum(), (logits >= threshold).sum(), gold.sum()) for logits, gold in readings
    ]


def trial(training, for_threshold, dev, seed):
    examples = examples_of(training)
    steps = sum(len(epoch_steps(examples, random.Random(f"{seed}/{epoch}"))) for epoch in range(EPOCHS))
    with tempfile.TemporaryDirectory() as scratch:
        train_reader(BASE, examples, Schedule(EPOCHS, LEARNING_RATE, seed), Path(scratch))
        reader = Reader(Path(scratch), BASE)
        held, scored = read(reader, for_threshold), read(reader, dev)
    candidates = np.quantile(np.concatenate([logits for logits, _ in held]), np.linspace(0, 1, 101))
    threshold = max(candidates, key=lambda value: micro_f1(counts(held, value)))
    precision = 100 * fmean(average_precision_score(gold, logits) for logits, gold in scored if gold.any())
    return steps, counts(scored, threshold), precision


def gain(cases):
    """The mean gain over seeds. A case is a (without, with) pair of counts for each seed."""
    return fmean(
        micro_f1([after for _, after in run]) - micro_f1([before for before, _ in run])
        for run in zip(*cases, strict=True)
    )


def main(folder, seeds="2"):
    pool, dev = read_labelled(Path(folder, "train-fictional")), read_labelled(Path(folder, "dev-excerpts"))
    recipe, runs = word_recipe(["wordnet", "glossary", "typos"], pool), []
    print(f"{len(dev)} dev cases\n| seed | training | cases | steps | strict micro F1 | mean average precision |")
    for seed in range(int(seeds)):
        rng = random.Random(seed)
        one_a_note = list({item.note_id: item for item in rng.sample(pool, len(pool))}.values())
        training, for_threshold = one_a_note[:TRAINING_CASES], one_a_note[TRAINING_CASES:][:THRESHOLD_CASES]
        augmented = list(expand(training, [recipe], Tally(), seed=seed))
        originals = {item.case.message.id: item.case for item in training}
        repeated = [replace(item, case=originals[item.case.message.id.split(VARIANT_MARK)[0]]) for item in augmented]
        by_arm = []
        for name, cases in (("repeated", repeated), ("augmented", augmented)):
            steps, by_case, precision = trial(cases, for_threshold, dev, seed)
            by_arm.append(by_case)
            print(
                f"| {seed} | {name} | {len(cases)} | {steps} | {micro_f1(by_case):.1f} | {precision:.1f} |", flush=True
            )
        runs.append(list(zip(*by_arm, strict=True)))
    paired = list(zip(*runs, strict=True))
    low, high = confidence_interval(paired, gain)
    print(f"F1 gain {gain(paired):+.1f} (95% interval {low:+.1f} to {high:+.1f}); {time.process_time():.0f} CPU s")


if __name__ == "__main__":
    main(*sys.argv[1:])
