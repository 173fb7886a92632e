# Cues to whose care a message is about. Each pattern matches whole words, in any letter case.

# The writer speaks of their own care.
own_care:
  - am i|(?:do|did|will|could) i (?:still |really )?have (?!to)
  - can i (?:still |ever )?(?:drive|eat|drink|fly|work|run|swim|shower|lift)
  - "i(?:'m| am| was|'ve been| have been)(?: still| just| now)? (?:in (?:the )?(?:icu|hospital|er|ed|pain)|admitted|discharged|diagnosed|taking|on|prescribed|given|put on|sent home|pregnant|[0-9]{2}|allergic|seen|having)"
  - i (?:take|took|had (?:a|an|my|the|surgery)|came in|went in|ended up|got home|fell|woke up|spent|smoke|feel (?:fine|dizzy|better|worse))
  - (?:gave|put|sent|kept|started|give|giving|prescribed|diagnosed|admitted|discharged|examined|took|switched|taken) me
  - (?:wrong with|happened to) me
  - >-
    my (?:own |left |right |last |new |low |lower |blood |bad )?(?:scan|mri|ct|x-?ray|ultrasound|echo|ecg|ekg|biopsy|results?|labs?|tests?|bloods?|bloodwork|surgery|operation|procedure|chart|notes?|records?|discharge|summary|stay|visit|appointment|report|pills?|tablets?|meds|medicines?|medications?|dose|prescription|inhaler|insulin|pressure|sugars?|pain|symptoms|cancer|stroke|diagnosis|doctor|surgeon|kidneys?|liver|lungs?|chest|heart|stomach|belly|back|neck|throat|knees?|legs?|arms?|hips?|foot|feet|ankles?|shoulder|wrist|eyes?|skin|brain|body|thyroid|bladder|bowels?|breathing|incision|wound|stitches|pregnancy|period|delivery|milk)

# A relative comes up only as a source, a comparison or a companion: what follows "my wife".
bystander: >-
  (?:and i|says|said|thinks|thought|tells|told|read|wants|insists|keeps|heard|swears|reckons|believes|googled|looked|asked|noticed|remembers|is an?|who is an?|a nurse|died|passed|had (?:the same|this|it|one|that)|has (?:the same|this|it|one|that))

# The writer says outright for whom they write: what stands before "my wife".
on_behalf: (?:writing|asking|messaging|question|care|caring|proxy|carer|caregiver|look) (?:for|about|of|after)|on behalf of|regarding

# A carer says these too.
own_or_carer:
  - (?:do|am|should|can|will|could|did|would|must) i (?:still |really |ever |now )?(?:have|need|take|stop|start|keep|drive|go|get|be|supposed|allowed|dying|eat|drink|use|fly|wear|on|at risk)

# The writer says that the patient is someone else.
carer:
  - i(?:'m| am) (?:his|her|the patient's|the (?:niece|nephew|daughter|son|wife|husband|carer|caregiver|sister|brother|mother|father))
  - proxy access|power of attorney|on (?:his|her) behalf|(?:looking after|care of|caring for) (?:him|her)

# What follows a "he" or "she" who is the clinician.
clinician_acts:
  - (?:never |just |also )?(?:told|gave|put|sent|examined|asked|showed|wants|wanted|warned|started|switched|called) me
  - (?:never |just |also )?(?:said|prescribed|ordered|recommended|mentioned|explained|wrote|suggested|meant?)

# A question about someone else, even where the notes' pronouns suggest another sex.
asks_about_another:
  - (?:is|does|can|should|will|must) s?he (?!(?:mean|want|think|call|prescribe|say|know)\b)\w+

# May stand between "my" and a relative.
descriptions: great little elderly late older younger oldest youngest eldest teenage adult baby poor dear twin
