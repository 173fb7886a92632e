# Reading a chart and a question against it. Each block holds one regular expression a line, in any letter case.

# A question about how things were, or why. Any other is taken to be about now.
about_the_past: |
  (?:why|when|what|which|how \w+|where|who)\b[^.?!]{0,40}\b(?:was|were|did|had)
  back (?:when|then|in)|originally|initially|previously|at first|at the time|used to|in the past|first (?:dose|time|started|found)
# These outweigh the cues above.
about_now: |
  still|now|currently|current|any ?more|these days|today|tonight|latest|last|most recent|this time
  (?:should|can|may|do|does|am|is) (?:i|he|she|we|they|my \w+)
asks_why: |
  why|reason|what (?:was|is) (?:it|that|the \w+) for
asks_for_a_dose: |
  how (?:much|many|often)|doses?|dosage|strength|mg|which (?:one )?is (?:right|correct)
asks_for_drug_list: |
  (?:what|which) (?:\w+ )?(?:medications|medicines|meds|pills|drugs) (?:am|is|should|do|does)\b[^.?!]{0,30}\b(?:taking|take|on)(?: now)?(?=\s*(?:[.?!]|$))
  (?:list of my|what are my) (?:current )?(?:medications|medicines|meds)(?=\s*(?:[.?!]|$))
asks_for_a_refill: |
  refill\w*|renew\w*|send|sent|call(?:ed)? in|prescription|script|rx|supply|more|pharmacy|out of|run\w* (?:out|low)
asks_about_allergies: |
  allerg\w+
asks_for_allergy_list: |
  (?:any|what|which|my|his|her|list) (?:\w+ ){0,2}allergies|allergic to (?:any|what)\w*|what (?:\w+ ){1,3}allergic to
asks_about_the_family: |
  family|hereditary|inherit\w*|genetic|relatives?
asks_about_the_last_visit: |
  (?:last|latest|most recent|recent) (?:office )?(?:visit|appointment|check-?up)|(?:visit|appointment) (?:yesterday|last week)
asks_what_it_showed: |
  what (?:did|does|do) (?:\w+ ){1,4}(?:show|say|find|mean)|(?:what|how) (?:was|were) (?:\w+ ){1,3}(?:results?|scan|mri|ct|echo|x-?ray|ultrasound|biopsy)|does (?:that|this|it) mean|show(?:ed)? anything
asks_for_a_trend: |
  better|worse|improv\w+|compared?|than|trend\w*|before|gone (?:up|down)|changed?

# A sentence that only raises a possibility, and one that settles it.
provisional: |
  differential|ddx|worried about|concern(?:ed|ing)? (?:for|about|that)|suspicio(?:n|us) (?:for|of)|suspect\w*
  rule out|r/o|question of|incompletely characteri[sz]ed|(?:cannot|can't|not) (?:be )?(?:excluded?|ruled? out)|possible|working diagnosis|presum(?:ed|ptive)
  empiric\w*|non-?diagnostic|initially|at first|suggesting
final_word: |
  final|repeat\w*|re-?drawn?|recheck\w*|confirmatory|corrected|amended|addendum
# A plan, which a later note may have carried out or replaced.
still_to_come: |
  (?:until|till|before)(?: \w+){0,3} (?:clear\w*|seen|next visit|follow-?up|recheck)|if confirmed
  (?:may|might|could|will|would) (?:\w+ )?(?:be )?(?:need|requir|benefit|have to|consider|likely|discuss|decide)\w*|consider\w*|initial (?:thinking|plan)|^next|anticipat\w+|tentative\w*|await\w*
  (?:plan|planning|plans|hope|expect) (?:is |was )?(?:to|for|on)|(?:order|schedul|arrang|book|refer)(?:ed|ing|red|ring)|^(?:\w+: )?(?:order|schedule|arrange|refer|recommend)|if\b.*\b(?:we will|we can|then)
# A warning, which a later note does not replace by being later.
warns: |
  avoid\w*|never|must not|do not|don't|call|return|emergency|911|allerg\w+|unless
# Words that any note may have, and that show no shared subject.
say_nothing: >-
  patient result report note test visit call phone today date doctor dr office clinic message portal left right normal new year
  month week day time follow plan order review show see finding impression final blood lab level tell know please need take
conclusion: |
  (?:final|discharge) (?:diagnosis|dx|impression)|ruled out|excluded|explained by|turned out|proved to be|confirm(?:ed|s)

# Advice on taking a drug, which ends when the drug does.
says_to_take: |
  ^(?:please )?(?:take|use|apply|inject|finish|continue|keep taking|(?:do not|don't|never) (?:stop|skip|miss))

# Allergies: none, a recorded one, and one that was lifted.
no_allergies: |
  no known (?:drug |medication )?allerg\w+|nkd?a|allergies:? none|no (?:drug |medication )?allergies
allergy: |
  allergic|allerg(?:y|ies)(?! (?:referral|clinic|testing|season|shots?|pill|med\w*))|anaphylaxis|intolerance list
allergy_lifted: |
  de-?label\w*|outgr[eo]wn?|no longer allergic|not allergic|(?:label|allergy)\b[^.]{0,30}\bremoved|remove\w*\b[^.]{0,30}\ballergy
  (?:passed|tolerated)\b[^.]{0,30}\bchallenge|challenge\b[^.]{0,30}\b(?:passed|tolerated|negative|no reaction)

# Results that a later one replaces.
unsettled_result: |
  prelim\w*|provisional|wet read|so far|to date|pending|indeterminate|equivocal|inconclusive|to follow|ha?emoly[sz]\w+|clotted|contaminat\w+|insufficient|inadequate|unsatisfactory|qns|recollect\w*|redraw
# The headings of a report's findings and of its conclusion.
findings: |
  findings?|gross(?: description)?|microscopic(?: description)?|technique|other
impression: |
  impressions?|conclusions?|(?:final )?(?:pathologic )?diagnosis|interpretation|summary
# A clinician's word on results, by its heading or its note's type.
comment: |
  (?:results?|provider|clinician|physician|md|doctor'?s?) (?:note|comment|message|letter)s?(?: ?\(.*\))?|comments?|patient case|letter
# What a laboratory prints on every report.
legend: |
  ^(?:explanatory|interpretive|reference|method\w*|disclaimer|limitations?|performed at|\w+ ranges)\b[^:]{0,30}:|(?:deficien|insufficien|optimal|desirable|borderline|prediabet|diabetes|therapeutic)\w*:? ?(?:[<>≥≤]=? ?|\d[\d.]* ?(?:-|to) ?)[\d.]+
  this (?:test|assay) (?:was|is|has)|false (?:negative|positive) (?:and|or)|clinical correlation
# Something still to come.
planned: |
  repeat|recheck|re-?test|return|follow[- ]up|next|due|schedul\w+|order(?:ed)?|refer(?:red|ral)?|will|plan(?:ned)?|consider|recommend\w*|await\w*
# Kinds of note in which the patient was seen or written to.
visit: |
  .*\b(?:progress|office|clinic|consult\w*|follow-?up|wellness|annual|urgent care|ed|emergency|discharge|admission|well child|visit|encounter summary|h&p|history and physical|check|soap|evaluation|exam)\b.*
# Kinds of note that report a test, by their type or their first lines.
report: |
  \w*(?:patholog|cytolog|radiolog|mammogra|sonogra|cardiogra|angiogra)\w*|imaging|labs?|laboratory|results?|biopsy|specimen|ct|mri|pet|ultrasound|x-?ray|echo
  genetics?|screen(?:ing)?|serology|culture|panel|technique|final diagnosis|diagnostic|study|monitor|eeg|emg
