"""WisPerMed's recipe in float32 transformers, a case at a time, as the yardstick of benchmarks/speed.py.

The classifier is untrained, so it is only timed, and the writer is given the gold evidence. Prints each case's seconds.
"""

import json
import sys
import time
from pathlib import Path

import torch
from rouge_score.rouge_scorer import RougeScorer
from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer

RANKER, WRITER = "google-bert/bert-base-cased", "facebook/bart-large-cnn"


@torch.inference_mode()
def main(path):
    ranker = AutoModelForSequenceClassification.from_pretrained(RANKER, num_labels=3)
    writer = AutoModelForSeq2SeqLM.from_pretrained(WRITER, dtype=torch.float32)
    ranker_tokens, writer_tokens = AutoTokenizer.from_pretrained(RANKER), AutoTokenizer.from_pretrained(WRITER)
    rouge, seconds = RougeScorer(["rougeL"]), []
    for case in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        started = time.perf_counter()
        for sentence in case["sentences"]:
            ranker(**ranker_tokens(case["question"], sentence, return_tensors="pt"))
        evidence = [text for text, chosen in zip(case["sentences"], case["essential"], strict=True) if chosen]
        prompt = f"{' '.join(evidence)} Based on the text above, answer the question: {case['question']}\nAnswer:"
        tokens = writer.generate(
            **writer_tokens(prompt, return_tensors="pt"), num_beams=5, repetition_penalty=1.2, max_new_tokens=75
        )
        for sentence in writer_tokens.decode(tokens[0], skip_special_tokens=True).split(". "):
            for source in evidence:
                rouge.score(source, sentence)
        seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(sys.argv[1])
