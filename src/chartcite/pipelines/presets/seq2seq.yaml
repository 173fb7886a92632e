# To edit a copy: chartcite pipeline show seq2seq > mine.yaml
metadata:
  description: A small tuned model words the question and smooths the evidence, within its words and gated.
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

  # Words the message's main question.
  interpreter:
    type: chartcite.components.tuned_interpreter.TunedInterpreter
    init_parameters:
      adapter: null  # or a folder from `chartcite train writer --task question`
      model: null  # or a folder with a copy of the adapter's base, google/flan-t5-small
      max_words: 15

  # Narrows a long chart to the sentences worth ranking.
  retriever:
    type: chartcite.components.chart_retriever.ChartRetriever
    init_parameters:
      long_chart: 100  # sentences
      candidates: 60

  # Marks each sentence essential, supplementary or not relevant.
  ranker:
    type: chartcite.components.evidence_ranker.EvidenceRanker
    init_parameters:
      model: null  # or a folder from `chartcite train ranker`
      answer_threshold: null  # 0 to 1, higher to abstain more; null for the calibrated one

  # Answers from what is true now, and holds findings that the patient has not been told.
  timeline:
    type: chartcite.components.chart_timeline.ChartTimeline

  # Turns each essential sentence into prose, adding only linking words.
  writer:
    type: chartcite.components.constrained_writer.ConstrainedWriter
    init_parameters:
      adapter: null  # or a folder from `chartcite train writer --task rewrite`
      model: null  # or a folder with a copy of the adapter's base, google/flan-t5-small

  # Cites the evidence for any sentence that comes without citations.
  aligner:
    type: chartcite.components.tuned_aligner.TunedAligner
    init_parameters:
      model: null  # or a folder from `chartcite train aligner`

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
      patient_max_words: 200
      clinician_max_words: 75
      greeting: Thank you for your message.
      sign_off: Your care team
      notice: ""  # such as: This reply was drafted by software and reviewed by your care team.
      date_heading: "From the note of {date}:"

connections:
  - {sender: triage.cases, receiver: splitter.cases}
  - {sender: splitter.cases, receiver: interpreter.cases}
  - {sender: interpreter.cases, receiver: retriever.cases}
  - {sender: retriever.cases, receiver: ranker.cases}
  - {sender: ranker.cases, receiver: timeline.cases}
  - {sender: timeline.cases, receiver: writer.cases}
  - {sender: writer.cases, receiver: aligner.cases}
  - {sender: aligner.cases, receiver: gate.cases}
  - {sender: gate.cases, receiver: reply.cases}
