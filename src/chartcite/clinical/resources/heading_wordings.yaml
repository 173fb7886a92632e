# How a heading's meaning is kept. An entry fits by `heading` (a pattern for all of it) or `kind` (see sections.yaml);
# the first that fits is used. {heading} is the heading in words.
#   phrase: stands before a noun phrase.   clause: stands before a whole sentence; "label" keeps "Heading: ...".
#   binding: the statement means something else without it, so it is repeated and nothing else is supplied.
- {kind: family history, phrase: the family history includes, clause: "in the family history,", binding: "yes", about_others: "yes"}
- {kind: allergies, phrase: the allergy list includes, clause: "regarding allergies,", binding: "yes"}
- {kind: discontinued drugs, phrase: the discontinued medicines include, clause: label, binding: "yes"}
- {kind: held drugs, phrase: the medicines on hold include, clause: label, binding: "yes"}
- {kind: differential, phrase: the possible diagnoses include, clause: label, binding: "yes"}
- {kind: pending, phrase: the pending results include, clause: label, binding: "yes"}
- {kind: lead-in, clause: label, binding: "yes"}
- {kind: past history, phrase: the past history includes, clause: "in the past history,", binding: "yes"}
- {heading: "dhx?|med(ication|icine)?s?", phrase: the medicines listed include}
- {heading: "[a-z ]+ med(ication|icine)?s", phrase: "the {heading} include", clause: label, binding: "yes"}
- {kind: medications, clause: label, binding: "yes"}
- {heading: "(admitting|admission|discharge|final|primary|principal|pre-?operative|post-?operative|working) diagnosis", phrase: "the {heading} was", conclusion: "yes"}
- {heading: "diagnosis|dx", phrase: the diagnosis was, conclusion: "yes"}
- {kind: diagnoses, phrase: the diagnoses include, conclusion: "yes"}
- {heading: "imp|(final |clinical )?impression|assessment|conclusions?", phrase: the assessment was, opening_only: "yes", conclusion: "yes"}
- {heading: "chief complaint|presenting complaint|cc|pc", phrase: the main concern was, opening_only: "yes"}
- {heading: "reason for (visit|admission|consult(ation)?|referral|exam(ination)?|study|procedure)|indication", phrase: "the {heading} was", opening_only: "yes"}
- {heading: "procedure( performed)?|operation", phrase: the procedure was, opening_only: "yes"}
- {heading: "(treatment |discharge )?plans?|recommendations?|recs?|next steps|to do", phrase: the plan includes, plan: "yes"}
- {heading: "follow[- ]?up( appointments?| plans?)?|f/u", phrase: the follow-up plan includes, plan: "yes"}
- {heading: "medical treatment|additional testing|specialist referrals?|what to do( at home| next)?", plan: "yes"}
- {kind: plan, plan: "yes"}
- {heading: "(re)?fill history", clause: label}
- {kind: generic}
- {heading: "([a-z]+ ){0,2}(history of (the )?)?(present(ing)?|current) (illness|complaint|problem)( and .*)?"}
- {heading: "dear .*|(post-?op(erative)?|other|ongoing) (issues|problems)|(provider|md|rn|nurse|clinician) (comment|reply)"}
- {heading: "([a-z/]+ ){0,3}(course|summary|findings|data|opinion|history|examination|stay|discussion|narrative|details?|description|counseling|studies)( in brief| by problem)?|transitional"}
- {kind: social history}
- {kind: problem, clause: "regarding {heading},"}
- {kind: labelled, clause: label}
