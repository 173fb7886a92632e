# Regular expressions, matched from the start of a word and in any letter case.

# A question about how things were, or why. Any other is taken to be about now.
about_the_past:
  - (?:why|when|what|which|how \w+|where|who)\b[^.?!]{0,40}\b(?:was|were|did|had)\b
  - back (?:when|then|in)\b
  - (?:originally|initially|previously|at first|at the time|used to|in the past|first (?:dose|time|started|found))\b
# These outweigh the cues above.
about_now:
  - (?:still|now|currently|current|any ?more|these days|today|tonight|latest|most recent)\b
  - (?:should|can|may|do|does|am|is) (?:i|he|she|we|they|my \w+)\b
# A question on why a drug was stopped or changed, and an order that the change has overruled.
why_changed:
  - why\b[^.?!]{0,60}\b(?:stop|discontinu|h[eo]ld\b|off\b|switch|chang|increas|decreas|lower|rais|reduc)
standing_order:
  - (?:continue|cont)\b
# A question that asks for all the patient's drugs.
asks_for_drug_list:
  - '(?:what|which) (?:\w+ )?(?:medications|medicines|meds|pills|drugs) (?:am|is|should|do|does)\b[^.?!]{0,30}\b(?:taking|take|on)(?: now)?\s*(?:[.?!]|$)'
  - '(?:list of my|what are my) (?:current )?(?:medications|medicines|meds)\s*(?:[.?!]|$)'
# A question that is about the family, so that a relative's history is its answer.
about_the_family:
  - family
  - (?:hereditary|inherit|genetic|relatives?\b)
# What follows a relative's name when the sentence gives that relative's history.
has_a_history:
  - (?:has|had|have|with|w/|died|passed|deceased|diagnosed|dx|was diagnosed|is diabetic|suffered|takes|carries)(?!\w)
# A sentence that only raises a possibility, and one that settles it.
provisional:
  - (?:differential|ddx|worried about|concern(?:ed|ing)? (?:for|about|that)|suspicio(?:n|us) (?:for|of)|suspect)
  - (?:rule out|r/o|question of|cannot (?:be )?exclude|working diagnosis|presum(?:ed|ptive))
conclusion:
  - (?:final|discharge) (?:diagnosis|dx|impression)
  - (?:ruled out|excluded|explained by|turned out|proved to be|confirm(?:ed|s))\b
# A stated allergy, and a later sentence that may lift it.
allergy:
  - (?:allergic|allerg(?:y|ies))\b
allergy_lifted:
  - (?:de-?label|outgr[eo]w|no longer allergic|not allergic|no known (?:drug )?allerg|nkd?a\b)
  - (?:label|allergy)\b[^.]{0,30}\bremoved
  - (?:passed|tolerated)\b[^.]{0,30}\bchallenge|challenge\b[^.]{0,30}\b(?:passed|tolerated|negative)
