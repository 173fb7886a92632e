# How questions are found in a patient's message. Each entry is a regular expression, matched in any letter case.

# A sentence that opens like this is a question even without a question mark.
openers:
  - (?:why|how|what)(?!\s+(?:a|an|i|we|he|she|they|happened was)\b)(?:'?s)?
  - (?:when|where|who|which)(?:'s|\s+(?:is|are|was|were|can|could|should|will|would|do|does|did|one|of|makes))
  - (?:is|are|was|were|am|does|do|did|can|could|should|would|will|may|must|has|have)(?:n'?t)?\s+(?:i|we|he|she|it|they|you|u|this|that|these|those|there|my|his|her|our|someone|anyone)
  - (?:is|are|does|should|could)(?:n'?t)?\s+the

# A request is a question too. What follows the cue is what is asked.
requests:
  - (?:(?:can|could|would|will)\s+(?:you|u|someone|somebody|a doctor)\s+)(?:please\s+)?(?:tell\s+(?:me|us)|let\s+(?:me|us)\s+know|explain(?:\s+to\s+(?:me|us))?|clarify)
  - (?:please|pls|kindly)\s+(?:tell\s+(?:me|us)|let\s+(?:me|us)\s+know|explain(?:\s+to\s+(?:me|us))?|clarify)
  - (?:want(?:ed|s)?|like|need(?:s)?|trying)\s+to\s+(?:know|understand|ask|find\s+out|learn)
  - (?:wonder(?:ing|ed)?|curious)(?=\s+(?:if|whether|why|what|how|when|about))
  - (?:don'?t|do\s+not|can'?t)\s+understand(?=\s+(?:why|what|how))
  - (?:tell|told)\s+(?:me|us)(?=\s+(?:why|what|how|whether)\b)
  - (?:my|the|our)\s+question\s+is
  - (?:looking\s+for|need|like|want|send(?:\s+me)?)(?=\s+(?:some\s+|more\s+|any\s+)?(?:info|information|advice)\b)

# Words before a question that add nothing to it.
lead_ins:
  - (?:so|and|but|or|also|now|then|anyway|well|ok|okay|please|just|basically|honestly|plus|lastly|finally)
  - (?:hi|hello|hey|dear)(?:\s+(?:there|doctor|doc))?
  - "(?:subject|message|question):"

# Words inside a question that add nothing to it.
fillers:
  - (?:really|actually|truly|honestly|please|on\s+earth|in\s+the\s+world|the\s+heck|the\s+hell)

# Questions that ask nothing by themselves.
empty:
  - (?:how\s+are\s+you(?:\s+doing)?(?:\s+today)?|right|no|yes|ok(?:ay)?|you\s+know|(?:any\s+)?(?:thoughts|ideas|advice|suggestions))
  - (?:can|could|would|will)\s+(?:you|someone|anyone)\s+(?:please\s+)?(?:help(?:\s+and\s+advise)?|advise|call)(?:\s+(?:me|us))?(?:\s+back)?(?:\s+please)?
  - (?:is\s+that\s+(?:right|correct|true)|what\s+do\s+you\s+think|does\s+that\s+make\s+sense|sound\s+good)

# Questions that open like this tend to be the main one.
main_openers:
  - (?:why|what|how|which|when)

# A long question may be cut before these.
clause_starts:
  - (?:and|or|but|because|since|when|if|after|before|while|until|unless|though|although|even\s+though|so|which|that|like)

# A cut question must not end on these.
dangling:
  - (?:a|an|the|and|or|but|of|to|in|on|at|for|with|from|by|about|my|his|her|our|their|is|are|was|were|be|if|that|i|he|she|we|they|not|no)
