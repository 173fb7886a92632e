# Kinds of question. One that matches `question` is open unless the draft matches `answer`.

# Time and amount
- question: how long|how soon|when (?:can|will|do|does|should|is|am)
  answer: hour|day|week|month|year|until|life|indefinite|once|when|after|permanent|minute|tomorrow|tonight|for good|\d+/\d
- question: how (?:many|often|big)|what dose
  answer: \d|one|two|three|four|five|six|half|once|twice|daily|every|as needed|small|large
- question: for good|forever|permanent(?:ly)?|rest of (?:my|his|her) life|for life
  answer: permanent|life|indefinite|long.term|for good|until|temporar|revers|recover|resolv|heal|expect|fade|chronic|weeks|months|year|never
# The future
- question: (?:happen(?:ing)?|occur|get (?:it|this)) again|(?:it|this|cancer|tumou?r|disease|infection|stones?) (?:\w+ )?come back(?! (?:on its own|by itself))
  answer: recur|again|relapse|return|prevent|risk|avoid|future|back|another|cure|prophyla|surveill|repeat|never
- question: how long (?:\w+ ){1,3}(?:to live|left)|life expectancy|going to die|shorten (?:my|his|her) life
  answer: surviv|prognos|life expect|hospice|death|die|dying|fatal|terminal|lifespan
- question: transplant
  answer: transplant|graft|donor
- question: dialysis
  answer: dialy|hemodialy|renal replacement
- question: (?:need|needs|needing|require) (?:\w+ ){0,2}(?:surgery|operation)
  answer: surg|operat|\w+(?:ectomy|plasty|otomy|scopy)|repair|resect|excis|procedure|conservative|replace|fusion|fixation
- question: side effects?
  answer: side|effect|risk|cause|warn|react|tolerat|adverse|watch|monitor
# Other people
- question: contagious|is it catching|rest of us|(?:catch|get) it from (?:me|him|her)|(?:pass|give|spread) (?:it|this) (?:on|to (?:my|our|the))
  answer: contag|infectious|spread|transmi|household|contact|partner|isolat|famil|child|inherit|gene
- question: hereditary|genetic|passed down|runs? in (?:the )?famil\w+|inherit\w*|my (?:kids|children) (?:\w+ )?(?:get|have|tested|checked)
  answer: heredit|gene|inherit|famil|relative|child|sibling|carrier|sporadic|mutation|variant|son|daughter
# Daily life
- question: (?:can|may|could|able to|allowed to|safe to|ok to|okay to) (?:\w+ ){0,3}driv(?:e|ing)
  answer: driv
- question: (?:can|may|could|able to|allowed to|safe to|ok to|okay to) (?:\w+ ){0,3}(?:fly|travel)
  answer: fly|flight|travel|trip
- question: (?:can|may|could|allowed to|safe to|ok to|okay to) (?:\w+ ){0,3}(?:swim|swimming)
  answer: swim|pool|water|soak|submer
- question: (?:can|may|could|allowed to|safe to|ok to|okay to) (?:\w+ ){0,4}(?:alcohol|beers?|wine)
  answer: alcohol|drink|beer|wine|abstin
- question: (?:go back|return|get back) to work
  answer: work|job|dut(?:y|ies)|activit|employ
- question: (?:can|could|safe to) (?:\w+ ){0,3}(?:get pregnant|have (?:a baby|children|kids)|breast ?feed)
  answer: pregnan|fertil|concei|concep|breast|lactat|nursing|child|sperm|egg
- question: insurance (?:cover|pay)|(?:how much|what) (?:\w+ ){1,4}cost
  answer: insur|cost|cover|authoriz|price|pay
