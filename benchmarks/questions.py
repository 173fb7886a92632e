"""ROUGE-L of the interpreted question against the clinician's, beside two simple baselines.

Usage: python benchmarks/questions.py FOLDER_WITH_ARCHEHR_XML
"""

import sys
from pathlib import Path
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer

from chartcite.clinical.questions import main_question, questions_in
from chartcite.data.archehr import read_cases

METHODS = {
    "first 15 words": lambda message: " ".join(message.split()[:15]),
    "last question, cut": lambda message: " ".join((questions_in(message) or [message])[-1].split()[:15]),
    "interpreter": main_question,
}

if __name__ == "__main__":
    messages = [case.message for case in read_cases(Path(sys.argv[1], "archehr-qa.xml"))]
    scorer = RougeScorer(["rougeL"])
    for name, method in METHODS.items():
        scores = [scorer.score(item.clinician_question, method(item.message))["rougeL"].fmeasure for item in messages]
        print(f"{name:<20}{100 * mean(scores):5.1f}  ({len(scores)} messages)")
