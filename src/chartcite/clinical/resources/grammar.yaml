# The composer's rules of grammar. composing/patterns.py explains the patterns. In a table the first rule that fits
# decides, and "" means that nothing may be supplied. {is} is "is" for a patient and "was" for a clinician.

# The subject of a fragment that opens with an auxiliary.
subject_of_auxiliary:
  "@modals return ..work|clinic|school": the patient
  "@modals follow ..up": the patient
  "@modals resume|drive|shower|call|contact|seek|swim|wear|eat|drink|walk|conceive|lift|fly|smoke": the patient
  "@modals go home": the patient
  "cannot|can't|couldn't raise|tolerate|stand|swallow|sleep|bear|recall|remember": the patient
  "could not raise|tolerate|stand|swallow|sleep|bear|recall|remember": the patient
  "will =base/team&!tell": we
  "has|had|hasn't been @patient_states|=ing/patient": the patient
  "has|had|hasn't been on #treatment": the patient
  "has|had|hasn't been|caused|helped": ""
  "has|had|hasn't ..@properties": ""
  "has|had|hasn't =participle/without_object|#finding|#symptom": the patient
  "has|had a|an|no|@modifiers #finding|#symptom|history": the patient
  "does|did|doesn't|didn't want|wish|smoke|drink|tolerate|realize|know|remember|recall": the patient
  "was|is @patient_states|consented|admitted|discharged|intubated|extubated": the patient
  "was|is on|taking #treatment": the patient

# The same for a verb that may have a whole clause after it: "Reports that the pain is better".
subject_of_verb:
  "=third :aux|=past/passive&!=base": ""
  "complains of": the patient
  "=third of": ""
  "took|takes #treatment": the patient
  "coughed up": the patient
  "followed|follows commands": the patient
  "feels|felt @patient_states|well|better|worse|fine": the patient
  "remains|remained|became @patient_states": the patient
  "presented|presents with|after": the patient
  "presented|presents to ..department|room|ed|hospital|clinic|care": the patient
  "denies|endorses|reports|states|smokes|drinks|lives|wants|wishes|prefers|understands|describes|tolerates|wears !$": the patient
  "denied|endorsed|underwent|tolerated|received|developed|noticed|experienced|wanted|verbalized|wore #object|that": the patient
  "=past/without_object&!=base": the patient
  "advised|told|warned|counseled|instructed|encouraged to|not|about|on": the patient was
  "advised|recommended =base&!=base/also_nouns": ""
  "discussed with * * *&!$": the care team
  "discussed|explained|recommended|advised|emphasized|stressed #object|against|that": the care team
  "agreed that": it was
  "suspect|favor|doubt|anticipate he|she|it|this|they|#finding": we

# The same for a fragment with no verb of its own.
subject_of_fragment:
  "seen in|at ..clinic|office|care|department|room|hospital|consultation|follow-up": the patient was
  "admitted to ..unit|icu|floor|ward|hospital|service|@services|medicine": the patient was
  "admitted to": "" # "Admitted to drinking"
  "admitted|readmitted|transferred|discharged|intubated|extubated|reintubated|counseled|educated|dialyzed|resuscitated !#object": the patient was
  "diagnosed with": the patient was
  "referred to|for #person|@studies|@treatments": the patient was
  "~start|~continue|~keep|~maintain|~place|~restart|~put&=participle&!=base on #treatment": the patient was
  "treated with|for ..#treatment|#finding": the patient was
  "taken to ..room|lab|theatre|surgery": the patient was
  "sent home": the patient was
  "transfused :num": the patient was
  "found to have": the patient was
  "found down|unresponsive": the patient was
  "gained|lost :num ..lb|lbs|kg|pounds": the patient
  "died|fainted|tripped": the patient
  "status post": the patient is
  "allergic to": the patient is
  "afebrile|febrile|alert|asymptomatic|hypotensive|tachycardic|hypoxic|confused|drowsy|lethargic|euvolemic !:word": the patient was
  "tolerating|ambulating|voiding !@states": the patient was
  "#aged with|who|$": the patient is

# The same, but only under a plan.
subject_under_plan:
  "to =base/orders&!=base/also_nouns": the plan {is}

# An opening that needs no comma, so that the statement starts after it: "On day 3 sodium 128".
openings:
  - on|by|from day :num after :word
  - on|per :word history|exam|examination|questioning|review :aux <
  - on :word :word history|exam|examination :aux <
  - on|by|from|at day|night|hour|week :num
  - on|at|by|upon|since|after admission|arrival|discharge|presentation|exam|examination|transfer|waking|triage|follow-up|baseline|home :word|:aux|:num|no <
  - at|by|after|within :num @time_units :word <
  - in emergency|department|room|unit|icu|ed|clinic&!emergency :word|:aux <
  - of note
  - for :num @time_units no <
  - ":num @time_units ago|later|earlier =past <"
  - post :word had|was|developed <
  - per dr * :word <
  - "per #person&!dr :word|:det <"
  - for|after|at|by|since that|this|then reason|point|time =past|=base/orders <
  - after|before|from that|this|there|then =past|=base/orders <
  - on|at|in|after|during|by :word =past/patient|was|went <
  - on|at|in|after|during|by :det :word =past/patient|was|went <
  - today|yesterday|overnight|now|initially|currently|later|here|afterwards|subsequently|ultimately|otherwise|meanwhile|also|likewise|already :word|:num|no|a|an&!=past|=base|associated&!@states&!=third/patient <

# What can trail a clause after a comma, just as it is.
trailing:
  - ":sub"
  - with|without|including|due|secondary|as|for|from|after|before|until|since|despite|in|at|to|by|per|during|except|especially
  - consistent|compatible|suggestive|concerning with|of|for
  - likely|probably|possibly|presumably|mainly|mostly from|due|secondary|related|because
  - sooner|earlier|only if
  - such as
  - or|nor
  - followed|complicated|confirmed|relieved by|on|with

# An order that follows its condition with no comma: "If it bleeds call us".
order_after_condition:
  - "!to&!:det&!:aux&!:pron&!:prep&!:conj&!:mark&!:sub take|call|go|seek|come|apply|avoid|contact !:aux&!of&!$&!away"
  - ":aside|:word|back do|use|stop the"

# A statement with one of these gives its own reason or subject, and needs no "Regarding the problem,".
own_reason:
  - while on|taking ..#drug
  - because|given|due|since ..#condition|#drug
  - "for #condition"
  - to cover|treat|prevent|control|relieve ..#finding|symptoms
  - "for :word|:det #condition"

# A test and its value, which cannot be an item of a denied list.
measurement:
  - "@measures :num"
  - ":word @measures :num"

# A denial that follows with no comma: "nausea no vomiting".
unmarked_denial:
  - ":num|#symptom|normal|negative no :word&!longer"

# What may stand before the subject of a sentence that is left just as it is.
sentence_openers:
  - until|since|by|before then|now
  - for this|that reason
  - in addition|general|short|summary
  - as a result
  - however|hence|thus|therefore|nonetheless|nevertheless

# What shows that the word before it is an active verb.
sure_object:
  - ":det&!this&!that&!each&!every"
  - "that :det|:pron|:word&!@time_units&!morning&!evening&!afternoon"
  - "#finding|#test|him|them"
  - "@modifiers #finding"

# Openings whose subject can only be the patient. "Had grown", "Needs removal" and "Tolerated well" are not.
only_the_patient:
  - "has had #symptom|a|an|no|:num|@numbers ..#symptom"
  - "had|developed #symptom"
  - "had|developed a|an|@modifiers #symptom"
  - "had|developed a|an|@modifiers @modifiers|@definite #symptom"
  - "had a|:num|@numbers @time_units of ..#finding"
  - "denies|reports #finding|any|no|@modifiers"
  - "tolerated|underwent #drug|#procedure|a|an|the"
  - needs help|assistance|oxygen|supervision
  - now needs help|assistance|oxygen|supervision
  - arrived @patient_states

# What takes "was" after a subject that cannot act. Each subject has its own: a repair can hold, and a kidney stop.
done_to_drug:
  - "started|stopped|held|deferred $|on|for|at|because|due|after|before|during|since|given|,"
done_to_procedure:
  - deferred $|for|because|due|until|given|,
  - not pursued
done_to_organ:
  - resected|removed $|on|for|at|in|because|due|,
said_of_trouble:
  - attributed to
  - felt to be
