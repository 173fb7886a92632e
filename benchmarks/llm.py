"""What a chat model does in the `llm` preset: python benchmarks/llm.py FOLDER URL MODEL [CASES]

FOLDER holds archehr-qa.xml and its key. The first CASES cases with different notes are answered for a clinician, and
then ranked by a vote of three. It prints each reply, so use only cases that may be shown.
"""

import sys
from collections import Counter
from dataclasses import replace
from unittest import mock

from chartcite.data.archehr import read_labelled
from chartcite.pipelines import load_pipeline, run_cases
from chartcite.pipelines.partial import keep_stages
from chartcite.runtime.local_chat import LocalChatGenerator

RUN = LocalChatGenerator.run


def printing_run(self, messages, generation_kwargs=None):
    result = RUN(self, messages, generation_kwargs)
    print(f"  model ({result['replies'][0].meta['finish_reason']}): {result['replies'][0].text!r}", flush=True)
    return result


def main(folder: str, url: str, model: str, count: str = "5") -> None:
    labelled = list({item.note_id: item for item in read_labelled(folder)}.values())[: int(count)]
    cases = [replace(item.case, audience="clinician", must_answer=True) for item in labelled]

    def server(stage: str, max_tokens: int) -> list[str]:
        given = {"type": f"{RUN.__module__}.LocalChatGenerator", "url": url, "model": model, "max_tokens": max_tokens}
        return [f"{stage}.concurrency=1", *(f"{stage}.generator.{name}={value}" for name, value in given.items())]

    writing = load_pipeline("llm", server("writer", 130))
    ranker = ["ranker.type=chartcite.components.chat_ranker.ChatRanker", "ranker.samples=3", *server("ranker", 30)]
    voting = keep_stages(load_pipeline("llm", ranker), ["splitter", "ranker"])
    with mock.patch.object(LocalChatGenerator, "run", printing_run):
        for name, pipeline in (("writer", writing), ("ranker", voting)):
            tally: Counter[str] = Counter()
            for case in cases:
                print(f"{name}, case {case.message.id}")
                [result] = run_cases(pipeline, [case])
                for sentence in result.draft:
                    print(f"  {sentence.check} {list(sentence.citations)}: {sentence.text}")
                tally.update(sentence.check for sentence in result.draft)
                tally.update(flag for flag in result.flags if flag.startswith(("chat_", "invented_")))
                tally[result.error or str(result.status)] += 1
            print(name, dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
