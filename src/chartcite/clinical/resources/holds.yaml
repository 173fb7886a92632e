# What is never sent in a draft. Each block holds one regular expression a line, in any letter case.

# Kinds of note that are left out of a patient's draft, by their type. A site replaces them with `splitter.restricted_notes`.
restricted_notes:
  [psychotherapy, process note, restricted, confidential, sensitive, unreleased, not released, do not release, internal note, internal use, internal only, staff message, peer review, incident report, risk management]

# A note is restricted from a line with one of these on, whatever its type.
restricted_banner: |
  ^\W*(?:(?:sensitive|restricted)(?: (?:note|record|information))?\s*(?:[-–—*(]|:?$)|(?:confidential|sensitive) (?:adolescent|teen|minor|social|sexual|history|note|section|interview|visit|portion|addendum)\b)
  (?:not (?:to be )?(?:for|shared with|released to|visible to)|(?:do not|don't|never) (?:release|share|disclose|show)(?: \w+){0,2} (?:to|with|on|via)|blocked from|hidden from) (?:the |a |any )?(?:proxy|proxies|parents?|guardians?|family|portal|mychart)
  minor[- ]consent\w*|42 cfr|psychotherapy notes?|process notes?

# Words for staff, billing and signatures.
for_staff: |
  ^(?:electronically |e-?|digitally )?(?:co-?)?(?:signed|authenticated|dictated|transcribed|attested|verified|entered|read|reported|signature)(?: out| line)?(?: by\b|:)
  ^(?-i:(?:Dr\.? )?[A-Z][\w.'-]+(?: [A-Z][\w.'-]+){1,3},? (?:MD|M\.D\.|DO|RN|LPN|MA|CMA|NP|FNP|APRN|PA-C|PA|PharmD|OD|DPT|RD|CNM|LCSW|PhD))(?:,? \w{2,6})?(?:\W+\d[\d/: -]*(?:[ap]m)?)?\W*$
  electronically signed|level of service|^los\b|^(?:cpt|icd-?10|billing|charges?|coding|e/m)\b|^(?-i:[A-Z]\d\d\.\d\w*):|\b99[23]\d\d\b|modifier 25
  (?:i spent|total time|time spent)\b.{0,40}minutes|voice recognition|dictation software|two identifiers|2 identifiers|^(?:cc|mrn|dob|fin|csn|acct)\b(?=:? ?(?:\d|dr))
  ^(?:staff|pool|nursing|nurses?|front desk|schedul(?:er|ers|ing)|triage|ma|rn|team|internal|fyi|note to (?:staff|self|\w+)|for staff(?: only)?|staff (?:note|only|use)|internal (?:note|use|only))(?: note| only)? ?[:,-] ?(?:please|pls|do not|don't|never|if|when|book|call|flag|patient|pt|this|no |watch|use|put|route|she|he)
  staff only|internal use|not for (?:the )?(?:patient|portal|release)|do not (?:share|release|disclose|relay|discuss|mention|tell)|routed? to|routing to|^(?:please|pls) (?:call|notify|inform|tell|let) (?:the )?(?:pt|patient|mom|mother|family|daughter)\W*$
  drug[- ]seeking|difficult patient|verbally abusive|rude|chaperone present|outstanding balance|collections|no-?show (?:fee|policy)|page me

# The text says that a finding has not been told, or must not be sent.
do_not_send: |
  (?:nothing|none of this)\b[^.]{0,60}\b(?:portal|by message|in writing|mychart)|(?:not|n't|never)\b(?: \w+){0,2} (?:put|go|be (?:put|sent|relayed|shared|discussed|given|mentioned))\b[^.]{0,50}\b(?:portal|message|in writing|mychart|by (?:our )?staff)
  (?:refer|send|direct|route) (?:any |all )?(?:questions?|inquir\w+|enquir\w+)\b[^.]{0,30}\bto me|(?:be the one to|wants? to|would like to) (?:talk|tell|speak)|adult protective|child protective|in confidence
  (?:do not|don't|not to|never|must not|should not|(?:no one|nobody) (?:should|is to|may))(?: \w+){0,3} (?:(?:give|release|reveal|send|share|disclose|relay|discuss|post|read|leave|tell|convey)\b[^.]{0,80}\b(?:results?|findings?|diagnosis|report|news|details|message|portal|phone|voicemail|mychart)|(?:release|share|disclose|relay|discuss|post|tell|convey)\b[^.]{0,80}\b(?:this|it))
  not (?:\w+ ){0,3}(?:by|via|over|through|on|in|for) (?:the |a )?(?:portal|message|messaging|mychart)|(?:hold|held|block\w*|delay\w*|withh\w+|suppress\w*|embargo\w*)(?: \w+){0,3} (?:release|portal)|(?:keep|kept)(?: \w+){0,3} (?:off|out of) (?:the )?(?:portal|mychart)|release:?(?: \w+){0,3} (?:held|blocked|delayed|suppressed|withheld|on hold)|not (?:yet )?(?:been )?released
  (?:not|n't|never) (?:yet )?(?:been )?(?:yet )?(?:know|aware|told|informed|notified|heard|disclosed|given (?:the|this) (?:result|news|diagnosis))(?! (?:her|his|their|anyone|anybody|work))|not (?:yet )?(?:been )?(?:discussed|communicated|shared|conveyed|relayed|reviewed) (?:with|to) (?:the )?(?:patient|pt|family|parents?|her|him|them)|unaware|(?:aware|informed|told|notified|disclosed)[^.:]{0,30}[:?] (?:no|not yet|pending)|yet to be (?:told|informed)|undisclosed|has not been (?:discussed|reached)
  (?:(?:tell|discuss|disclos|deliver|break|giv|go over|explain|review)\w*(?<!ed)(?<!given)|be (?:told|discussed|disclosed|delivered|given|explained|reviewed))\b[^.]{0,60}\b(?:in person|face[- ]to[- ]face|(?:my|him|her)self|personally)|(?:in[- ]person|face[- ]to[- ]face) (?:only|disclosure|discussion|conversation)|must come from me|(?:to|will) (?:disclose|break the news)

# A finding that a clinician must break.
serious: |
  \w*(?:carcinoma|sarcoma|blastoma|lymphoma|leuka?emia|myeloma|melanoma|glioma|mesothelioma|seminoma)s?|cancer\w*(?! screening)|malignan\w+|metasta\w+|neoplas\w+|gleason|dcis|blasts|myelodysplas\w+
  spiculated|suspicious (?:\w+ ){0,3}(?:mass|lesion|nodule|lymph|calcification)\w*|(?:suspicious|concerning|worrisome) for|(?:bi|lung|li|pi|ti|o)-?rads:? ?(?:category )?[45]\w?|(?:enhancing|solid|indeterminate|lytic|obstructing|infiltrat\w+|irregular|complex) (?:\w+ ){0,3}(?:mass|lesion)\w*|progression of disease|disease progression|recurrence
  (?:hiv|hepatitis [bc]|hcv|hbsag|syphilis|rpr|treponem\w+)\b[^.]{0,60}\b(?:positive|(?<!non)(?<!non-)reactive|detected|copies|confirmed)|pathogenic (?:variant|mutation)|(?:brca|lynch|huntington|cag)\w*[^.]{0,40}\b(?:positive|detected|expan\w+)
  (?:fetal|embryonic) (?:demise|death)|(?:no|absent) (?:\w+ ){0,2}(?:cardiac activity|heartbeat|fetal heart)|(?:missed|spontaneous) (?:abortion|miscarriage)|pregnancy (?:loss|failure)|nonviable|trisomy|anencephaly|high risk for
  amyotrophic|motor neuron disease|multiple sclerosis|demyelinating|denervation|huntington\w*|hypoplastic|muscular dystrophy|cystic fibrosis|alzheimer\w*|amyloid\w*|pulmonary fibrosis|cirrhosis|aneurysm|dissection|graft (?:rejection|failure)|rejection
# The same words are no new finding after these.
no_finding: |
  history|hx|h/o|known|prior|previous|status post|s/p|screening|indication|reason for|evaluate for|rule out|risk of|low[- ]risk|family|mother|father|sister|brother|basal cell|precancer\w*|benign
# Nor before these.
found_absent: |
  not (?:detected|identified|seen)|negative|absent|non-? ?reactive|none

# Words about a test's result.
names_a_result: |
  results?|histolog\w+|biops\w+|path\w*|scans?|reports?|findings?|diagnosis|news

# The patient was told.
told: |
  (?:told|informed|notified|counsel+ed|advised|explained|disclosed|discussed|reviewed|relayed|shared|delivered|conveyed|went over|gave|(?<=\w )given(?! up)|spoke|talked|broke)\b[^.]{0,80}\b(?:patient|pt|her|him|them|results?|diagnosis|findings?|news|family|parents?|mother|father|mom|wife|husband|daughter|son|mrs?|ms|biopsy|pathology|report)
  (?:patient|pt|she|he|they|family|parents?|mother|mom|mrs?\.? \w+|ms\.? \w+|results?|diagnosis|findings?)\b[^.]{0,30}\b(?:told|informed|notified|aware|knows(?! nothing| only)|now know|understands?|understood|verbali[sz]ed|discussed|explained|disclosed|relayed|reviewed with|questions)
  as we discussed|we (?:talked|discussed|spoke)
# These undo such words.
not_told: |
  with dr|not|n't|only|nothing|no details|unable|no answer|voicemail|lvm|lmtcb|left (?:a )?message|will|plan|to be|needs?|please|office|provider|ordering|pcp|dr|radiologist|before|until|take about|are discussed
# So do these, after them.
tells_nothing: |
  ^ (?:dr|md)|only that|(?<=: )no|nothing|without (?:saying|giving|details)|to (?:come in|call back|make an appointment)

# A message that shows that the writer has been told.
knows: |
  diagnosed|my (?:\w+ )?(?:cancer|tumou?r|chemo\w*|oncologist|radiation)|(?:told|said|explained)\b[^.?]{0,20}\b(?:is|was|it's|have|has) (?!not|no\b)(?:\w+ ){0,2}(?:cancer|malignant|lymphoma|melanoma|leuka?emia)
# A finding beside the one that a test looked for, and a message about the attempt to tell it.
incidental: |
  incidental\w*|part(?:ial)?ly (?:imaged|seen|visuali[sz]ed|included)
asks_about_a_call: |
  voicemail|missed (?:a|your|the) call|left a message|called me|come in
# A message that waits for a result.
awaits_a_result: |
  no news|(?:nothing|not|n't)(?: \w+){0,2} (?:showing|posted|released|shown up|come through)|back yet|any (?:word|news)|pending|(?:is|are|has|have) (?:the|my|his|her) (?:\w+ ){1,3}(?:come back|back(?=\?| and| or)|in(?=\?))
# A message that asks what is wrong.
asks_for_a_cause: |
  why|caus\w+|fault|(?:work|figure|find|found)\w* out|what (?:is|was|'s) (?:it|this|that|wrong|going on)|harmless|what (?:\w+ ){0,4}about
# A message that asks for news.
asks_for_news: |
  what (?:\w+ ){0,3}(?:discuss|talk|say|said|happen|about|tests?)\w*|results?|show(?:ed|s|n)?|find|found|c[ao]me back|back yet|report|missed (?:a|your|the) call|voicemail|called|wrong|worr\w+|scared|bad news|come in|hear(?:d)?|is it|mean|normal|ok(?:ay)?
