# Telling whether a draft speaks to a question.

# A question that matches `question` is open unless the draft matches `answer`.
needs:
  - question: how long|how soon|when (?:can|will|do|does|should|is|am)
    answer: hour|day|week|month|year|until|life|indefinite|once|when|after|permanent|minute|tomorrow|tonight|for good|\d+/\d
  - question: how (?:much|many|often|big)|what dose
    answer: \d|one|two|three|four|five|six|half|once|twice|daily|every|as needed|small|large
  - question: (?:can|may|could|able to|allowed to|safe to|ok to|okay to) (?:\w+ ){0,3}driv(?:e|ing)
    answer: driv
  - question: (?:can|may|could|able to|allowed to|safe to|ok to|okay to) (?:\w+ ){0,3}(?:fly|travel)
    answer: fly|flight|travel|trip
  - question: insurance (?:cover|pay)|(?:how much|what) (?:\w+ ){1,4}cost
    answer: insur|cost|cover|authoriz|price|pay

# Words that name no topic.
vague_words: >
  mean need happen happened happening wrong bad serious worried worry okay ok normal true right really thing something
  anything know tell explain understand please want wanted wonder wondering exactly actually going get got make sure
  think supposed still just even ever like help done doing reason point why what how long much many often else next
  now again back better worse good keep take come go expect look find found say said doctor someone anyone possible
  safe matter different difference instead enough question ask asking told give put use try way time kind sort

# A question with one of these goes on with the subject of the message, so it needs no topic word of its own.
refers_back: ^(?!.*\b(?:also|separately|unrelated|another)\b).*\b(?:it|its|that|this|these|those|they|them|one|or|why)\b
