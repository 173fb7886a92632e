# How a sentence depends on others of its note. A `|` block holds one regular expression a line, in any letter case.

# These three are matched at the start of a sentence.
# It limits or reverses the sentence before it, so it is brought in whenever that one is used.
qualifies: |
  however|but|except|unless|nevertheless|nonetheless|that said|even so|on the other hand|only|instead|provided|as long as
  otherwise|if (?:not|so)\b|not (?:until|unless|before|if|while|yet|now|for)|(?:note|nb|caution|warning|exception)(?=:)
  if (?:this|that|these|those|it) (?:happens?|occurs?|fails?|does not|doesn't)
  (?:this|that|it|these|they|both|the \w+(?: \w+)?)(?: of (?:these|those|them))? (?:\w+ ){1,3}(?:stopped|discontinued|held|changed|cancell?ed|ruled out|reversed|withdrawn|abandoned|postponed|deferred|declined|never|superseded|replaced|no longer)
  (?:this|that|it|these|those) (?:\w+ ){0,2}(?:only|applies|apply|depends|assumes|contingent|conditional)
  (?:later |since |now |then |subsequently )?(?:cancell?ed|stopped|discontinued|d/c'?e?d|held|on hold|declined|refused|deferred|withdrawn|superseded|postponed|never \w+|not (?:started|given|done|filled|taking|confirmed|seen))(?=\W*$|,| (?:due|by|on|in|after|because|for|last|today|yesterday|as|at|since|per|when|pending|until|it|this)\b)
# It cannot be read without the sentence before it, which is brought in.
refers_back: |
  (?:this|that|these|those) (?:is|was|are|were|has|have|had|will|would|can|could|may|might|should|does|did|do|seems?|appears?|shows?|reveals?|means?|\w+ly|[a-z]{3,}ed)\b
  (?:it|they) (?!\w+ (?:\w+ ){0,3}(?:that|whether)\b)(?!appears that|seems that|told|warned|explained|recommended|expected)
  both (?:were|are|have)|neither (?:was|is)|the (?:latter|former)|(?:any|all|none|either|both|the \w+) of (?:these|those|them)
  (?:after|before|until|since|despite|for|because of|given) (?:that|then|this|these)(?:,| he| she| the| we| I\b)
  if (?:this|that|these|those|it|they)\b|in (?:that|this|such an?|which) (?:case|event|situation)|at (?:that|which) point|should be
  (?:blamed on|done (?:on |HD|POD))
  (?:attributed|felt|thought|presumed|believed) (?:to|due|secondary|2/2|likely)
  (?:resolved|improved|responded|relieved|removed|expected|treated) (?:w/|with|to|by|after|on|in|HD|POD)
  (?:suppose|if) (?:he|she) (?:is|does) not\W*$|therefore|thereafter|as a result|consequently
# It reads on from the sentence before it: if both are used, they are kept or dropped together.
reads_on: |
  if|then|otherwise|so|also|likewise|until then|this|these|that|those|it|they|such|given (?:this|these|that)
  .{0,200}\b(?:the|this|that|both) (?:drugs?|medications?|medicines?|dose|latter|former)

# The rest are matched anywhere, as whole words.
# It cannot be read without the sentence before it.
points_back: |
  (?:when|whenever|once|should) (?:that|this|it) (?:happens?|occurs?|is)|(?:after|before|until|by|beyond|past) (?:that|then)(?=\W*$|,| (?:letter|time|point|date|call|result|visit|test))
  (?:on|for|in|at) (?:those|such) \w+|^then(?! (?:the patient|he|she|we|i) \w+ed)
# The writer takes back their own words.
takes_back: |
  (?:i|we) (?:retract|withdraw|take back|was wrong|were wrong|revers\w+)|(?:my|our|the|that) (?:earlier|previous|last|morning's) (?:advice|message|instructions?|order)|(?:advice|message|instructions?) (?:from|given) (?:earlier|this morning)
# A correction with one of these speaks of the text after it.
covers_below: |
  below|original (?:text|report|note|letter)|that follows
# Something in the note was wrong.
corrects: |
  (?<!refractive )(?<!refraction )(?<!inborn )(?<!contain )(?<!trial and )error|erroneous(?:ly)?|typo\w*|misprint\w*|erratum|mix(?:ed)?[- ]?up
  mistakes?|mistaken(?:ly)?|(?<!went )(?<!anything )(?<!something )(?<!is what )wrong(?:ly|(?= (?:dos|side|drug|med|pat|pt|chart|date|day|str|num|val|res|unit|freq|eye|ear|arm|leg|knee|site|order|one|name|above|and|in|it|the|i\b))|(?! \w))|incorrect(?:ly)?|inaccurate|not (?:correct|accurate|true|right|so|the case|valid)(?! \w{4})|untrue|invalid
  mis(?:spoke|typed|read|label+ed|filed|transcribed|heard|stated|dictated|reported|entered|understood|taken|interpreted|attributed)|inadvertently (?:entered|listed|written|copied|typed)
  correction(?! (?:of|factor|dose|scale|insulin|rate|was|surgery))|(?:the )?(?:correct|right|intended|true|actual) (?:dose|value|result|side|drug|date|reading|frequency|level|order)
  corrected (?:report|result|dose|value|entry|order|to read|version)|should (?:read|say|have (?:read|said|been))|(?:i|we) meant?|meant to (?:say|write)
  (?:scratch|strike|make|delete|cancel|change|belay) that|never ?mind|on second thoughts?|rather,|sorry|oops|excuse me|^actually
  disregard\w*|ignore|retract(?:ed|ion)(?=\W*$| by| as)|(?:statement|sentence|above|report|result|note|entry|diagnosis|read|finding) (?:\w+ ){1,2}(?:retracted|amended|corrected|revised)|rescind\w*|(?:i|we) (?:retract|withdraw|take back)|void(?:ed)?(?=\W*$)|supersed\w+|outdated|out of date|obsolete|no longer (?:appl\w+|valid|current|accurate)
  spurious|artifact(?:ual)?|artefact(?:ual)?|contaminant|(?:sample|specimen|culture) (?:was )?(?:\w+ )?contaminated|false(?:ly)? (?:positive|negative|high|low|elevated)|ha?emoly[sz]ed (?:sample|specimen)|(?:sample|specimen) (?:was )?(?:\w+ )?(?:ha?emoly[sz]ed|clotted|diluted)
  (?:tube|draw|blood) (?:was )?(?:\w+ )?(?:ha?emoly[sz]ed|clotted)|(?:value|result|reading|report) (?:\w+ ){0,2}(?:withdrawn|cancell?ed|voided|rejected)
  pre-?charted|copied (?:forward|from)|carried (?:forward|over)|auto-?populated|template (?:text|default)|overcall\w*|overruled|overturned
# A later word on what the note said, which may or may not change it.
adds: |
  ^\W*(?:addend\w*|amend\w*|update[ds]?(?=\W*\d|:| at|$)|revis(?:ed|ion)(?=:| plan| report| dose|$)|clarification|late entry|(?:comment|note) added|added (?:later|on|\d+)|p\.?s\.?|edit|attestation|attending (?:note|addendum))
  ^\W*(?:[\d/-]+|rn|md|nurse|nursing) (?:update|edit|addendum|correction)|^attending(?=:)|agree,? (?:except|but)
  (?:final|official|formal|attending|amended|revised) (?:read|report|review|interpretation)|over-?read|re-?read|on (?:further |second |re-?)?review|change of plan|plan (?:has |was )?changed|changed (?:his|her|my|our|their) mind
# So may this, in the ordinary course of care.
changes: |
  instead|actually|in fact|turn(?:ed|s) out|(?:switch|chang|mov|reschedul|push)ed (?:\w+ )?to(?= \w+ \d)|re-?dated|disagree\w*|agree with (?:the )?above (?:except|but)|rather not|leaving it|going forward
  after (?:further |more )?(?:discussion|talking)|(?:label|allergy|order|entry|diagnosis) (?:was |is )?(?:removed|deleted|withdrawn)|de-?label\w*
# What was written holds for nobody here, and is not drafted.
retracts: |
  (?:wrong|another|different|other|incorrect) (?:patient|pt|chart|record|person)(?:'s)?|not this patient(?:'s)?|someone else'?s
  (?:entered|charted|documented|filed|pasted|dictated|recorded) (?:here )?(?:in error|by mistake)|(?:disregard|ignore)
# A correction with one of these speaks of everything above it.
covers_all: |
  above|preceding|foregoing|(?:this|entire|whole|previous|prior) (?:note|entry|paragraph|section|report|plan)|wrong (?:patient|pt|chart|record)
# A correction gives what is right.
puts_right: |
  correct(?:ed)?|actual(?:ly)?|instead|should|must|true|really|in fact|intended|repeat(?:ed)?|redraw\w*|recheck\w*|new|now

# It sets the terms for the instructions after it.
sets_terms: |
  (?<!as )(?<!see )(?<!ask )(?<!asked )(?<!unclear )if|unless|in case|in the event|suppos(?:e|ing)|\w+(?=\?\W*$)|^(?:when|whenever|once|should|after|before|during|while|until|starting|on (?:\w+ ){0,2}days)
  only (?:for|in|when|during|after|on|to be|with|once)|(?:for|in) (?:an? |the next |any |future |severe |bad )+(?:\w+ )?(?:flare|attack|episode|emergency|reaction|seizure|outbreak)s?
  ^(?:for|in|at) [^.]{0,60}(?:only|first sign|onset)|(?:flares?|attacks?|emergenc(?:y|ies)|travel) only
  rescue|stand-?by|back-?up|contingen\w+|safety[- ]net|sick[- ]day|just in case|wait[- ]and[- ](?:see|watch)|delayed (?:prescription|script|rx)|on hand|in reserve|plan b
  (?:red|yellow|amber|green) zone|(?:action|emergency|flare|future) plan|next step|hypothetical\w*|scenario|assuming|provided|hinges?|subject to|in (?:that|this) case|what to do|for example|one option|alternative(?:ly)?|depend(?:s|ing) on|pending|awaiting
  (?:here is|this is) what to do|reads?(?: as follows)?(?=\W*$)|(?:old|previous|prior|original|former) (?:plan|regimen|dose|instructions?|label)
# Straight before an order, it tells of something that has not happened, and so may be the order's occasion.
supposes: |
  may|might|could|possible|sometimes|some (?:days?|mornings?|nights?|people|times)|(?:has|have|needs?) to (?:be|reach|stay|come|show|fall|rise)|must (?:be|reach|show)|wait|when(?:ever)?|in case|(?:above|below|over|under|less than|more than) \d+|means|counts as|defined as
  (?:next|following|rest|below|this) (?:\w+ )?(?:is|are|applies|apply) (?:only )?(?:for|to|when)
# The headings after it are the branches of a choice.
branches: |
  depend\w*|contingent|(?:based on|according to|guided by|once we have|pending) (?:\w+ ){0,2}(?:results?|path\w*|cytology|biopsy|findings?|cultures?)|(?:two|three) (?:possible )?(?:scenarios|possibilities|outcomes|paths)
# It limits the instruction before it.
limits: |
  (?:must|needs? to|has to)\b[^.]{0,60}\b(?:first|beforehand)|only|unless|until|not (?:yet|before|now|to)|wait|hold (?:off|it|this|them)|(?:hold|skip|omit|stop|start|fill|use|take|give|begin)\b[^.]{0,30}\b(?:if|when|once|after)
  (?:do not|don't|never) (?:\w+ ){1,2}(?:it|this|them|these|that|more|if)|(?:do not|don't) (?:start|begin|fill|exceed)|max(?:imum)?|contingent|depend\w+|pending|provided|assuming|as long as|in case

# People who are not the patient, besides the relatives of relatives.tsv.
people: |
  donor|room ?mate|house ?mate|flatmate|neighbou?r|co-?worker|colleague|classmate|ex-\w+|fob|index case|source patient|carer|caregiver
  maternal|paternal|children|kids|family members?|relative(?! to)|(?:another|other|second|next) (?:patient|resident|child|student)|surrogate|moc|foc|mob|(?:dog|cat|kitten|puppy|(?-i:pet))(?=(?: \w+){0,3}\W*$)
# Around a person's name (@), these show that they only came along, or only speak of the patient.
bystander: |
  (?:with|w/|by|per|to|from|for|called|phoned|updated|informed|told|and) (?:\w+(?:'s)? ){0,2}@
  @(?: \w+)?,? (?:is |was |were |has been )?(?:also )?(?:call\w*|phon\w+|report\w*|state[sd]|says|said|note[sd]|notic\w+|den(?:y|ie[sd])|describ\w+|ask\w*|agree\w*|request\w*|wants?|feels|felt|thinks?|concerned|worried|at (?:the )?bedside|present|here|updated|informed|aware|verbali\w+|understands?|brought|brings|found|gave|gives|helps?|manages|will|drives|declin\w+|consent\w*|elect\w+|chose|decided|arrived|witnessed|(?:the )?(?:hcp|proxy|poa))
# Unless the sentence turns to them all the same.
turns_to: |
  own|(?:him|her|them)sel(?:f|ves)|who (?:has|had|is|was|takes|uses|recently|also)|(?:about|regarding|re) (?:his|her|the|their) \w+(?=\W*$|,)|that (?:he|she) (?:also|too)
# What follows a relative's name when the sentence gives that relative's history.
has_a_history: |
  has|had|have|with|w/|died|passed|deceased|diagnosed|dx|was (?:diagnosed|treated)|is diabetic|suffered|takes|carries
the_patient: |
  patient|pt|you|your|recipient|proband|index patient|\d+ ?(?:y/?o|-year-old|year old|[mf])
given_names: >-
  aaliyah aaron abby abigail adam aiden aisha alex alexander ali alice alicia amanda amara amelia amir amy ana andre andrew
  angela ann anna anne anthony aria arjun arthur asha ashley audrey ava barbara bella ben benjamin beth betty bob brandon brian
  bruce caleb camila carl carlos carmen carol caroline charles charlie charlotte chloe chris christopher claire clara connor
  daisy dan daniel david deborah dennis diana diego donald donna doris dorothy dylan edward eleanor elena eli elijah elizabeth
  ella ellen ellie emily emma eric erin ethan eva evan evelyn ezra fatima felix finn frank fred gabriel gary george gloria
  grace greg hana hannah harold harper harry hassan hazel helen henry hugo ian imani isaac isabel isabella isla ivan ivy jack
  jackson jacob jake james jamie jane janet jason jasmine javier jayden jean jeff jennifer jessica jim joan joe john jonah
  jordan jorge jose joseph josh joshua joyce juan judith julia julian julie kai karen kate katie keith kenneth kevin kim kofi kyle
  larry laura lauren layla leah lena leo leon levi liam lila lily linda lisa logan lola louis lucas lucia lucy luis luke luna
  madison maggie marco marcus margaret maria marie martha martin mary mason mateo matt matthew max maya megan mei melissa mia
  michael michelle miguel mike mila milo mohammed molly nadia nancy naomi natalie nathan nicholas nick nina noah noor nora
  oliver olivia omar oscar owen pamela patricia patrick paul pedro peter philip poppy priya rachel rahul ravi raymond rebecca
  richard riley robert roger ronald rosa rose ruby ruth ryan sam samantha samuel sandra sara sarah scott sean sharon sofia sophia
  sophie stella stephen steve steven susan tara theo thomas tim timothy tom tommy tony tyler victor victoria violet walter wei
  william willow wyatt xavier yusuf zachary zara zoe zoey
