# To edit a copy: chartcite pipeline show wispermed > mine.yaml
metadata:
  description: The WisPerMed recipe for ArchEHR-QA 2025. Needs a ranker that you train.
  format: 1

components:
  # Flags possible danger, and sets aside messages that ask nothing clinical.
  triage:
    type: chartcite.components.triage.Triage
    init_parameters:
      model: null  # or a folder from `chartcite train triage`

  # Reads each note as it is laid out, into sentences with exact offsets.
  splitter:
    type: chartcite.components.sentence_splitter.SentenceSplitter
    init_parameters:
      glossary: null  # the path of your site's own glossary, in YAML, for every stage
      restricted_notes: null  # or your own list of words in the types of notes that no patient's draft may use

  # Finds the message's main question.
  interpreter:
    type: chartcite.components.question_interpreter.QuestionInterpreter
    init_parameters:
      max_words: 15

  # Narrows a long chart to the sentences worth ranking.
  retriever:
    type: chartcite.components.chart_retriever.ChartRetriever
    init_parameters:
      long_chart: 100  # sentences
      candidates: 60

  # A BERT classifier marks each sentence essential, supplementary or not relevant.
  ranker:
    type: chartcite.components.classifier_ranker.ClassifierRanker
    init_parameters:
      base: emilyalsentzer/Bio_ClinicalBERT
      model: null  # the folder of your trained classifier

  # Answers from what is true now, and holds findings that the patient has not been told.
  timeline:
    type: chartcite.components.chart_timeline.ChartTimeline

  # Summarises the essential sentences.
  writer:
    type: chartcite.components.seq2seq_writer.Seq2SeqWriter
    init_parameters:
      model: Mahalingam/DistilBart-Med-Summary
      beams: 5

  # MEDAL examines the whole answer against the evidence, and corrects what it doubts.
  corrector:
    type: chartcite.components.medal_corrector.MedalCorrector
    init_parameters:
      model: null  # the folder of a corrector that you trained; null for the shipped one

  # Cites the evidence for each generated sentence, by embeddings and ROUGE.
  aligner:
    type: chartcite.components.citation_aligner.CitationAligner
    init_parameters:
      model: microsoft/BiomedNLP-BiomedBERT-base-uncased-abstract-fulltext
      threshold: 0.30  # a sentence with no match above this is unsupported

  # Checks each generated sentence against what it cites. One that fails is repaired, or gives way to its evidence.
  gate:
    type: chartcite.components.gate.Gate
    init_parameters:
      model: null  # the folder of a gate that you trained; null for the shipped one
      corrector: default  # or the folder of a corrector that you trained; null for no repairs

  # Drops whole sentences to fit the length limit, and words the reply.
  reply:
    type: chartcite.components.reply_builder.ReplyBuilder
    init_parameters:
      patient_max_words: 150
      clinician_max_words: 75

connections:
  - {sender: triage.cases, receiver: splitter.cases}
  - {sender: splitter.cases, receiver: interpreter.cases}
  - {sender: interpreter.cases, receiver: retriever.cases}
  - {sender: retriever.cases, receiver: ranker.cases}
  - {sender: ranker.cases, receiver: timeline.cases}
  - {sender: timeline.cases, receiver: writer.cases}
  - {sender: writer.cases, receiver: corrector.cases}
  - {sender: corrector.cases, receiver: aligner.cases}
  - {sender: aligner.cases, receiver: gate.cases}
  - {sender: gate.cases, receiver: reply.cases}
