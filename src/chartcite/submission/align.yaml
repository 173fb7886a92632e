# Subtask 4: links given answer sentences to the note. The presets that only quote or edit have no aligner.
metadata:
  format: 1

components:
  splitter:
    type: chartcite.components.sentence_splitter.SentenceSplitter
  aligner:
    type: chartcite.components.citation_aligner.CitationAligner

connections:
  - {sender: splitter.cases, receiver: aligner.cases}
