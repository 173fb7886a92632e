# The kinds of heading, tried in order. Each pattern must match the whole heading, in any letter case.
# A heading that matches none names a problem.

family history:
  - (pertinent |relevant |significant )?(family|fam\.?) (medical |cancer )?(history|hx|h/o)( of .*)?
  - fm?hx?|f/h
allergies:
  - (known |drug |medication |food )?allerg(y|ies)( to medications?| list)?( ?(and|&|/) ?[a-z ]*(reactions?|intolerances?|sensitivities))?
  - adverse (drug )?reactions?|intolerances?|adrs?
discontinued drugs:
  - (discontinued|stopped|d/c'?e?d|dc'?e?d|ceased)( home)?( (med(ication|icine)?s?|drugs?))?( (on|at|this|during) .*)?
  - (home )?(med(ication|icine)?s?|drugs?) (that were |to be |to |we |you should )?(discontinued?|stop(ped)?|ceased)( .*)?
  - (please )?(stop|discontinue)( taking)?( (these|this|the following))?( (med(ication|icine)?s?|drugs?))?
held drugs:
  - (held|paused|on hold|hold|holding|pause)( taking)?( (these|the following|home))?( (med(ication|icine)?s?|drugs?))?
  - (home )?(med(ication|icine)?s?|drugs?) (to )?(held|paused|on hold|hold)( .*)?
medications:
  - ((current|home|discharge|d/c|dc|admission|new|active|outpatient|inpatient|regular|other|prior|previous|changed|continued) )*(med(ication|icine)?s?|drugs?|prescriptions?)( list| changes| history)?( (on|at|upon|prior to) (admission|discharge|transfer|home))?( on file.*)?
  - ([a-z-]+ ){0,2}(med(ication|icine)?s?|rx)( list(ed)?)?( (per|from|on file|on record|shown|printed|listed|as of|in chart)\b.*| ?\(.*\))
  - (current|active|regular|repeat|ophthalmic|eye|psych\w*|cardiac) (rx|meds|medications?)|rx|dhx?
past history:
  - (past|prior|previous) (medical |surgical |medical and surgical |medical/surgical |psychiatric |ocular |obstetric )?(history|hx)
  - (medical|surgical|psychiatric|obstetric|birth) (history|hx)
  - p[ms]hx?|pmh/psh
social history:
  - (social|soc|personal) (history|hx)|social|shx?|habits
diagnoses:
  - ((admitting|admission|discharge|final|primary|principal|secondary|other|active|pre-?operative|post-?operative|post-?op|pre-?op|working) )*(diagnos[ie]s|dx)
  - (patient )?(active )?(problem list|problems)
differential:
  - differentials?( diagnos[ie]s)?|ddx
pending:
  - (results? |labs? |tests? |studies )?pending( results?| labs?| tests?| studies)?( (at|on) discharge)?
plan:
  - (treatment |discharge |care )?plans?( of care)?|recommendations?|recs?|p|next steps|to do|management|treatment
  - (assessment|impression) ?(and|&|/) ?(plan|recommendations?)|a ?[/&] ?p
  - ((discharge|general|patient|follow[- ]?up|home|d/c|dc) )?instructions|follow[- ]?up( appointments?| plans?)?|f/u
  - transitional issues|disposition|dispo|(your )?care at home|for (you at )?home|safety[- ]netting|advice
  - instructions (from|for) [\w ,.-]+|return to (office|clinic)|what'?s next|diagnoses and all orders( for this visit)?
generic:
  - (brief |summary of )?(hospital|[a-z]{0,2}icu|ed|clinical|ccu|emergency department|post-?operative) course( by (problem|system)s?)?|bhc|course
  - history of (the )?present(ing)? (illness|complaint)|hpi|hpc|(interval |brief |clinical )?(history|hx)|interval|background
  - chief complaint|presenting complaint|cc|pc|reason for (visit|admission|consult(ation)?|referral)
  - (assessment|impression|history) ?(and|&|/) ?(course|physical|exam)
  - subjective|objective|assessment|impression|imp|summary|discussion|comments?|conclusions?|addendum|update|s|o|a
  - (active|acute|chronic|inactive|other) (issues|problems)|review of systems|ros|(overnight |24.?h(our)? )?events|overnight
  - (physical |general |discharge |admission )?exam(ination)?|pex|o/e|vitals?( signs| reviewed)?|vs
  - (pertinent )?(results|findings|data)|labs?( results)?|laboratory( data| studies| results)?|imaging|studies|investigations
  - (procedure|operation)s?( performed| in detail| note)?|description of (the )?(procedure|operation)|technique
  - ([a-z/-]+ ){0,3}(note|summary)|medical (reasoning|treatment|decision making)|mdm|additional testing
  - patient (education( and counseling)?|agreements?)|encounters?
labelled:  # What follows needs this label to make sense, but the label is not a problem.
  - general|gen|constitutional|he?ent|ent|head|eyes|ears|nose|throat|neck|chest|lungs?|heart|cv|cvs|cardiac|cardiovascular
  - resp|respiratory|pulm|pulmonary|abd|abdomen|gi|gastrointestinal|gu|genitourinary|ext|extremities|msk|musculoskeletal
  - skin|neuro|neurologic(al)?|psych|psychiatric|back|pelvic|rectal|dre|wound( care)?|incision|diet|activity
  - (repeat )?(ct[a-z]?|mri|mra|cxr|x-?ray|xr|us|ultrasound|ecg|ekg|eeg|emg|echo(cardiogram)?|tte|tee|egd|ua|urinalysis)( [a-z/]+){0,2}
  - cbc|bmp|cmp|lfts?|abg|path(ology)?|micro(biology)?|cultures?|biopsy|bp|hr|temp(erature)?|pulse|weight|height
  - (discharge )?condition( (on|at) discharge)?|code( status)?|complications|an(a)?esthesia|indications?|specimens?|ebl|estimated blood loss
  - date|time|name|dob|mrn|sex|age|service|attending|surgeon|immunizations|incidental( findings?)?
lead-in:  # The start of a sentence that the lines below it complete.
  - .*\b(following|follows|if|when|unless|include[sd]?|including|showed|shows|revealed|notable for|significant for)\b.*
  - (please |do not |don't )?(call|return|seek|avoid|take|start|continue|watch|come|go|contact)\b.*
  - do not|(return|warning|red) (precautions|signs|flags)|.* (for|of|to|with|on|are|were|is|was)
