# The composer's rules of grammar. composing/patterns.py explains the patterns. In a table the first rule that fits
# decides, and "" means that nothing may be supplied. {is} is "is" for a patient and "was" for a clinician.

# The subject of a fragment that opens with an auxiliary.
subject_of_auxiliary:
  "@modals return ..work|clinic|school|in|if": the patient
  "@modals return": ""
  "@modals follow ..up": the patient
  "@modals take|last ..@time_units": this
  "@modals likely|need|require|resume|drive|shower|call|contact|seek|benefit|swim|bear|avoid|wear|eat|drink|walk|conceive|skip|lift|fly|smoke": the patient
  "@modals go home": the patient
  "could not be|@investigating|=base/team": ""
  "cannot|can't|couldn't be|@investigating|=base/team": ""
  "cannot|can't|couldn't :word": the patient
  "could not :word": the patient
  "could try|consider": we
  "@modals go|come|stay|run|look|trend|die": ""
  "@modals =base/course|cause|mimic|mean|explain|affect": this
  "will be =participle/passive&!=participle/done_to_patient": this
  "will|would =base/instructions|continue|start|stop|try|complete": ""
  "will =base/team|=base/passive|=base/either": we
  "would =base/team|consider|reconsider|repeat|recheck|favor|defer|check|monitor": we # "Would bolus her" is a warning.
  "@modals be @patient_states|=participle/done_to_patient": the patient
  "@modals ordinarily|usually|normally be": this
  "@modals be @states|=participle/passive": this
  "could|may|might be :word&!#ing&!=participle": this
  "has|had|hasn't =participle/course&!=participle/patient": this
  "has|had|hasn't been @patient_states|=ing/patient|=participle/done_to_patient": the patient
  "has|had|hasn't been on #treatment": the patient
  "has|had|hasn't been": ""
  "has|had|hasn't ..@properties": ""
  "has|had|hasn't": the patient
  "does|did|doesn't|didn't =base/patient|well|realize|know|remember": the patient
  "does|did|doesn't|didn't =base/course|=base/active": this
  "was|is @patient_states|consented|=participle/done_to_patient|=ing/patient": the patient
  "was|is on|taking #treatment": the patient
  "was|is @judging_states|@natures|=participle/judged": this

# The same for a verb that may have a whole clause after it: "Reports that the pain is better".
subject_of_verb:
  "=third :aux|=past/passive&!=base": ""
  "complains of": the patient
  "=third of": ""
  "took|takes :num|several|few @time_units": this
  "took|takes @time_units": this
  "coughed up": the patient
  "followed|follows commands": the patient
  "goes home": the patient
  "feels|felt like": it
  "~respond|~continue|~remain&=third|=past @patient_states": the patient
  "responded|responds to": this
  "responds|uses|walks|sleeps|drinks|spikes $": ""
  "=third/patient&!responds": the patient
  "asked to|by": ""
  "~advise|~tell|~warn|~counsel|~instruct|~encourage|~reassure&=participle !#object|these|this|it|they": the patient was
  "discussed with * * *&!$": the care team
  "=past/team&!=base #object|against|that": the care team
  "agreed that": it was
  "=participle/judged&!=base to|with|by|due|secondary|after|as": this was
  "felt|thought :word =participle|related|induced": this was
  "felt|feels @patient_states|well|better|worse|fine": the patient
  "felt|used|managed|required|requested !#object": this was
  "not felt|thought|found to have|need|require": the patient was
  "not =participle/patient": this was
  "=past/patient&=participle/done_to_patient !#object": the patient was
  "=past/patient&=participle/passive !#object&!well": this was
  "=past/patient&!=base #object|that|to|well|about|he|she": the patient
  "=past/patient&=past/without_object": the patient
  "suspect|favor|doubt|anticipate he|she|it|this|they|#finding": we

# The same for a fragment with no verb of its own.
subject_of_fragment:
  "home on|with": the plan was to go # Whether the patient has left yet is not said.
  "given ..#treatment ..for|in|at|then|and|$": ""
  "seen in|at ..clinic|office|care|department|room|hospital|consultation|follow-up": the patient was
  "seen !by&!for": this was
  "observed !by&!in&!for&!overnight&!:num": this was
  "=participle/done_to_patient&!=base !#object": the patient was
  "~start|~continue|~keep|~maintain|~place|~restart|~put&=participle on ..#treatment": the patient was
  "~switch|~change|~transition|~narrow|~broaden|~escalate|~de-escalate&=participle to ..#treatment|:num": treatment was
  "treated|covered|managed with|for ..#treatment|#finding": the patient was
  "treated|covered with|for|empirically": the patient was
  "taken|moved|sent|brought to|back|home|out|in": the patient was
  "sent from #person|clinic|office|urgent|home": the patient was
  "kept|made @patient_states|mouth": the patient was
  "transfused|diuresed :num": the patient was
  "cleared|listed|consented|scheduled|booked for|to|by !:num": the patient was
  "found to have": the patient was
  "found down|unresponsive|@patient_states": the patient was
  "weaned to|off ..air|oxygen|ventilator": the patient was
  "went|returned|came|got ..for|to|up|in|into|home": the patient
  "got|passed|failed|completed|finished|declined|refused|missed|required|requested|ran|bit|hit #object": the patient
  "gained|lost :num ..lb|lbs|kg|pounds": the patient
  "died|expired|fainted|collapsed|slipped|tripped|landed|arrested|agrees|declines": the patient
  "fell on|at|down|off|while|in|out|$": the patient
  "sees|hears|repeats|plays|enjoys|travels|exercises|thinks|believes|admits|gets|goes|keeps|finds !of": the patient
  "holding|continuing|stopping|weaning|tapering|avoiding|withholding ..#treatment": we are
  "awaiting|monitoring|treating #object": we are
  "back to|at baseline|normal|himself|herself": the patient was
  "dipped|spiked|plateaued|rebounded to|at|again": this
  "works as|at|nights|full-time|part-time|from": the patient
  "works": this
  "too @states": this was
  "last seen": the patient was
  "likely|probably =past/active|=past/others|tipped #object": this
  "stays|remains @states": this
  "probably|possibly|presumably :word&!=participle&!@states": this was
  "status post": the patient is
  "fitted with|for": the patient was
  "straight to": the patient went
  "remained|became @patient_states|unarousable|unstable": the patient
  "trended|fell|rose|climbed|dropped|drifted down|up|to|from": this
  "~resolve|~improve|~worsen|~recur|~persist|~subside|~peak|~settle|~heal|~fade|~normalize|~recover|~respond|~regress&=past|=third !#object": this
  "lasts|lasted|means|explains|suggests|began|happened|occurred|occurs|happens|helps|helped": this
  "=participle out|off|up :num|:det|:word": ""
  "=participle/passive&!=base&!given&!left !#object": this was
  "considered|deemed|presumed =participle|@states": this was
  "not =participle/passive|=participle/judged": this was
  "allergic|diabetic !:word": the patient is
  "@patient_states !:word|times": the patient was
  "@judging_states with|of|for|to|due|from|secondary|related": this was
  "@natures !:word&!:conj": this is
  "@natures and @states|@natures !:word": this is
  "painful|painless|worse|better|tender|throbbing|clear with|on|at|after|when|in|to|since": this was
  "likely @states|@natures $": this was
  "likely|probably|possibly secondary|due|from|related": this was
  "feeling|taking|tolerating|doing|eating|ambulating|asking|requesting|walking|voiding|breathing|sleeping|talking|passing|drinking|complaining|speaking|following|staying|living !@states|fine|better|worse|good|ok": the patient was
  "not|a|an ..candidate": the patient was
  "not a|an|#finding|allergy": this is
  "systemically|otherwise|clinically well": the patient was
  "#aged": the patient is
  "to call|contact|ring|return": the plan {is}
  "back|to ..room|lab|unit|icu ..day|at": the patient went

# The same, but only under a plan.
subject_under_plan:
  "to =base/orders|=base/patient": the plan {is}
  "for :word&!#finding ..#treatment|@studies|@bookings": the plan {is}
  "for #treatment|@studies|@bookings": the plan {is}
  "back|to": ""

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

# What can trail a clause or a noun phrase after a comma, just as it is.
trailing:
  - ":prep|:sub|:conj"
  - "=participle&!=base&!left :prep|:sub|:adv|:aside|:conj|$"
  - "#ing&!#finding&!@time_units&!morning&!evening :prep|:det|:pron|:sub|:adv"
  - "=ing&!#finding&!@studies&!@activities !$&!not"
  - "#ing&!#finding&!@studies&!@activities&!@modifiers&!@time_units :word $"
  - well past
  - sooner|earlier|only if
  - "@states :prep|:sub"
  - likely|probably|possibly|presumably|mainly|mostly|especially|particularly|usually|typically|even|just|rather|not|such|namely|meaning
  - each|both|all|most|some|one|none|neither of|for|with|=participle|=ing|@states|:prep
  - a|an|the|every
  - "@modifiers|@numbers and|or"
  - ":adv :prep|:sub"

# An order that follows its condition with no comma: "If it bleeds call us".
order_after_condition:
  - "!to&!:det&!:aux&!:pron&!:prep&!:conj&!:mark&!:sub take|call|go|seek|come|apply|avoid|contact !:aux&!of&!$&!away"
  - ":aside|:word|back do|use|stop the"
# A noun that needs no article, from the word before it.
no_article:
  - to =base|@countable&=base # A verb
  - to :word&!@modifiers&!@definite :word&!@definite
  - of :word ,
  - of acute|active|significant
  - on|by|of|for|after|at|via|with @studies
  - is|was|be @states|@modifiers !:word

# A statement with one of these gives its own reason or subject, and needs no "Regarding the problem,".
own_reason:
  - while on|taking ..#drug
  - because|given|due|since ..#condition|#drug
  - "for #condition"
  - to cover|treat|prevent|control|relieve ..#finding|symptoms
  - "for :word|:det #condition"

# A part like this is a statement of its own, and no item of the denied list before it.
after_denial:
  - "@measures :num"
  - ":word @measures :num|in"
  - now|today|currently
  - ":word ..normal|nonfocal|non-focal|nontender|intact|stable|unremarkable|negative|unchanged $"
  - "@studies|@definite|@measures @states"
  - ":word @studies|@definite|@measures @states"

# The patient's age, and then a noun phrase: "69-year-old woman no cardiac history".
after_age:
  - "#aged&#person poorly|newly|recently|no|limited <"
  - "#aged&#person :word&!=past&!=third&!#ing&!@patient_states <"
  - "#aged&#person , no|:word&!=past&!=third&!#ing&!#aged&!@patient_states <"

# A denial that follows with no comma: "nausea no vomiting".
unmarked_denial:
  - ":num|#symptom|normal|negative no :word&!longer"

# A clause that leads into another, though no "if" or "when" opens it.
fronted:
  - given|now|provided|assuming|considering that
  - the last|first|next|only time|day
  - the more|less|longer|sooner|moment|minute
  - each|every|any time
  - by the time
