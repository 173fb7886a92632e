# To edit a copy: chartcite pipeline show llm > mine.yaml
metadata:
  description: A chat model writes, on this machine by default. The gate checks each sentence.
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

  # Marks each sentence essential, supplementary or not relevant.
  ranker:
    type: chartcite.components.evidence_ranker.EvidenceRanker
    init_parameters:
      model: null  # or a folder from `chartcite train ranker`
      answer_threshold: null  # 0 to 1, higher to abstain more; null for the calibrated one

  # Answers from what is true now, and holds findings that the patient has not been told.
  timeline:
    type: chartcite.components.chart_timeline.ChartTimeline

  # A chat model words the essential sentences. If it fails, the composer does, and the result is flagged.
  writer:
    type: chartcite.components.chat_writer.ChatWriter
    init_parameters:
      generator:  # or any Haystack chat generator; one beyond this machine needs --allow-remote
        type: chartcite.runtime.local_chat.LocalChatGenerator
        init_parameters:
          url: http://127.0.0.1:8080/v1  # llama.cpp's port; vLLM's is 8000, Ollama's 11434
          model: default  # its name on the server
      concurrency: 4  # requests open at once
      timeout: 120  # seconds for a request, with its retries

  # Cites the evidence for each generated sentence.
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
