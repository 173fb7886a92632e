"""Measures the `seq2seq` preset, and compares ways of tuning a writer.

python benchmarks/writer.py answers FOLDER... [--sample 200]    ROUGE-L against `quote`, checks, speed; a sample to read
python benchmarks/writer.py questions PAIRS.jsonl               ROUGE-L of the interpreted question
python benchmarks/writer.py faults FOLDER... [--sample 200]     unconstrained outputs with the gate's verdicts, to label
python benchmarks/writer.py tuning PAIRS.jsonl... [--sample 48] zero-shot, tuned, and tuned with a reward
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer

from chartcite.cli import main as chartcite
from chartcite.clinical.questions import main_question
from chartcite.components.composer import Composer
from chartcite.components.quote_writer import QuoteWriter
from chartcite.components.reply_builder import ReplyBuilder
from chartcite.components.tuned_interpreter import TunedInterpreter
from chartcite.composing.asker import find_asker
from chartcite.composing.flags import cited_sentences
from chartcite.data.archehr import read_labelled
from chartcite.data.pairs import read_pairs
from chartcite.data.records import Case, Message
from chartcite.gate import Judge
from chartcite.gate.support import Source
from chartcite.generation.adapters import load_adapted
from chartcite.generation.faithfulness import keeps_words
from chartcite.generation.prompts import readable, rewrite_prompt
from chartcite.pipelines import load_pipeline, run_cases
from chartcite.runtime.generator import Decoding


def rouge(references, texts):
    scorer = RougeScorer(["rougeL"])
    return 100 * mean(scorer.score(*pair)["rougeL"].fmeasure for pair in zip(references, texts, strict=True))


def answerable(folder):
    labelled = [item for item in read_labelled(folder) if "essential" in item.relevance.values()]
    references = [" ".join(sentence.text for sentence in item.answer_sentences) for item in labelled]
    return [replace(item.case, audience="clinician", must_answer=True) for item in labelled], references


def drafted_by(writer, results):
    """The same ranked evidence through another writer."""
    return ReplyBuilder().process(writer.process([replace(case, draft=(), status=None) for case in results]))


def evidence_of(case, sentence):
    return [cited for cited in cited_sentences(case) if cited.id in sentence.citations]


def answers(folders, sample):
    pipeline, final = load_pipeline("seq2seq"), []
    for folder in folders:
        cases, references = answerable(folder)
        list(run_cases(pipeline, cases[:1]))
        started = time.process_time()
        results = list(run_cases(pipeline, cases))
        print(f"{folder}: {len(cases)} cases, {1000 * (time.process_time() - started) / len(cases):.0f} CPU ms a case")
        runs = {"quote": drafted_by(QuoteWriter(), results), "composer": drafted_by(Composer(), results)}
        for name, run in (runs | {"seq2seq": results}).items():
            print(f"  {name:<10}ROUGE-L {rouge(references, [case.answer or '' for case in run]):.1f}")
        sentences = [(case, sentence) for case in results for sentence in case.draft]
        counts = Counter(sentence.check for _, sentence in sentences)
        counts["reworded by the model"] = sum(any(edit.kind == "rewrite" for edit in one.edits) for _, one in sentences)
        print(
            f"  {len(sentences)} sentences:",
            *(f"{name} {count / len(sentences):.0%};" for name, count in counts.items()),
        )
        final += sentences
    for number, (case, sentence) in enumerate(random.Random(0).sample(final, min(sample, len(final))), 1):
        print(number, " | ".join(" ".join(cited.text.split()) for cited in evidence_of(case, sentence)))
        print(f"  {sentence.check}{'*' * any(edit.kind == 'rewrite' for edit in sentence.edits)}: {sentence.text}")


def questions(paths, _):
    interpreter = TunedInterpreter()
    interpreter.warm_up()
    for path in paths:
        pairs, started = read_pairs(path), time.process_time()
        tuned = [case.question for case in interpreter.process([Case(Message("m", pair.source)) for pair in pairs])]
        print(f"{path}: {len(pairs)} messages, {1000 * (time.process_time() - started) / len(pairs):.0f} CPU ms each")
        for name, texts in {"own words": [main_question(pair.source) for pair in pairs], "tuned": tuned}.items():
            print(f"  {name:<10}ROUGE-L {rouge([pair.target for pair in pairs], texts):.1f}")


def faults(folders, sample):
    """For each statement, the likeliest of four unconstrained rewrites that the word filter would refuse."""
    generator, judge = load_adapted(None, "rewrite"), Judge.load()
    cases = list(run_cases(load_pipeline("default"), [case for folder in folders for case in answerable(folder)[0]]))
    statements = [(case, sentence, find_asker(case).sex) for case in cases for sentence in case.draft]
    statements = random.Random(0).sample(statements, min(sample, len(statements)))
    prompts = [rewrite_prompt(sentence.text, sex) for _, sentence, sex in statements]
    outputs = generator.generate(prompts, Decoding(beams=4, candidates=4))
    for number, ((case, sentence, sex), best) in enumerate(zip(statements, outputs, strict=True)):
        refused = [one.text for one in best if one.finished and not keeps_words(readable(sentence.text), one.text, sex)]
        if refused:
            [verdict] = judge([(refused[0], Source.cited(evidence_of(case, sentence), judge.glossary))])
            print(f"{number} {sentence.text}\n  {'passed' if verdict.supported else 'caught'}: {refused[0]}")


def tuning(paths, sample):
    size = ["--few-shot", str(sample), "--held-out", "12", "--max-tokens", "320", "--batch-size", "4", "--samples", "2"]
    for path in paths:
        for alpha in ("0", "1"):
            print(f"{path}, alpha {alpha}", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                options = [*size, "--learning-rate", "0.003", "--reward", "entailment", "--alpha", alpha, "-o", folder]
                chartcite(["train", "writer", path, *options], standalone_mode=False)


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (answers, questions, faults, tuning)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--sample", type=int, default=48)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.paths, arguments.sample)
