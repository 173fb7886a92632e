# Subtask 4: links given answer sentences to the note. The presets that only quote or edit have no aligner.
metadata:
  format: 1

components:
  splitter:
    type: chartcite.components.sentence_splitter.SentenceSplitter
  aligner:
    type: chartcite.components.tuned_aligner.TunedAligner

connections:
  - {sender: splitter.cases, receiver: aligner.cases}
