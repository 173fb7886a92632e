# What the marks and lines of a page mean. A `|` block holds one regular expression a line, in any letter case; other values are words.

# A line with one of these is a page's header or footer, unless it reads as a sentence.
furniture: |
  (?:page|pg\.?|p\.|sheet) ?#?:? ?\d+ ?(?:of|/) ?\d+|^\W*(?:page|pg\.?) ?\d+\b|(?:page|pg\.?) ?\d+\W*$|^\W*\d{1,2} of \d{1,2}\W*$
  ^[-–\[] ?\d{1,2} ?[-–\]]$|page break|end of page|next page|previous page|overleaf|please turn over
  ^\W*(?:continued|cont'?d|cont\.?)(?: (?:on|from) .{0,30})?\W*$
  (?:printed|generated|faxed|scanned|exported)(?: on| by| at| from|:| \d+)|print date|fax (?:from|server)
  ^\W*confidential(?:ity)?\b(?! (?:note|visit|history|interview))|protected health information
  intended (?:only |solely )?for (?:the )?(?:use of the )?(?:named |intended )?(?:recipient|addressee|individual)
# With one of these it is, even so.
always_furniture: |
  intended\b.*\b(?:recipient|addressee|individual)|^\W*(?:printed|generated|exported):? (?:on )?\d[\d/.-]+
# Beside such a line, these are furniture too.
page_identity: |
  mrn|dob|d\.o\.b|date of birth|acct|account|csn|nhs (?:no|number)|fax|tel|patient(?: name)?(?=:)|name(?=:)
  hospital|clinic|medical (?:center|centre|group)|health(?:care| system)?|associates|practice|infirmary|continued
  (?:discharge|visit) (?:summary|instructions)|(?:progress|consult|consultation|operative) (?:note|report)

struck: |
  ~~(?=\S)[^~]{1,500}~~|<(del|s|strike)>.{1,500}?</\1>|\[-[^\]\n]{1,500}-\]|(?:.[\u0335\u0336])+
  [\[({](?:struck(?: out| through)?|strike-?(?:through|out)?|deleted|crossed out):[^\])}\n]{1,500}[\])}]
  \[(strike|struck|del|deleted|s)\].{1,500}?\[/\2\]

# Marks of a form, a record's fields or a sign that no rule has read. Three underscores alone are a removed name.
unread_marks: |
  \S\|\S*\||\w\|(?:un)?(?:checked|ticked|true|false|yes|no|[yn01])\b|[:=] ?(?:un|not )(?:checked|ticked|selected|marked)\W*$|^_{4,} ?[A-Za-z]|^[-+] [A-Za-z]|(?<!\w)[yn](?:es|o)? ?(?:_+x?_*|\( ?x? ?\)) +[yn](?:es|o)?\b

# In a list with no boxes, one of these before some items ticks them, and so leaves the others unticked.
lone_tick: |
  [xX✓✔√](?:  +|\t)(?=[A-Za-z])
ticked: |
  \[ ?(?:[x✓✔√☑*+y•■/\\v✗✘]|xx|yes|checked) ?\]|[({] ?[x✓✔√•●] ?[)}]|\(\*\)(?= )|<x>|[☑☒✅⊠🗹◉⦿þý]|(?-i:\bChecked)(?=  |\t)|_+[x✓✔√]_+|(?<!\w)_+(?-i:[A-Z]{2,3})_+(?= )
unticked: |
  \[(?: {0,3}|_+| ?(?:[-n0o?]|no|n/a|unchecked) ?)\]|[({](?: {1,2}|_+)[)}]|\(\)|[☐□▢◻❏❐❑❒⬜¨]|\b(?:un|not )(?:checked|ticked|selected)(?=  |\t)
# These are a ticked and an unticked box only where a note has both.
paired_boxes:
  - ['■|◼|▪(?=.*▫)', '□|◻|▫']
  - ['[●⚫]', '[○◯⚪]']
  - ['[✓✔√]', '[✗✘❌×✕](?= ?[A-Za-z]{2})']
  - ['_+(?:[xX✓✔√]|[A-Z]{2,3})_+', '(?<![\w_])_{2,6}(?![\w_])']
# Under these headings an empty box is a task that is still to do, not a choice that was passed over.
tasks: |
  transitional(?: issues?)?|(?-i:TI)(?=:)|to[- ]?dos?|tasks?|action items?|outstanding|for (?:the )?(?:pcp|gp)|follow[- ]?up (?:issues|items)

# The answers of a form, with the words that they stand for.
answers:
  "yes": y|yes|true
  "no": n|no|false
# A line that ends in one of these and a hyphen goes on in the next.
prefixes: non un anti pre post hyper hypo
# A word that is broken after one of these keeps its hyphen.
hyphenated: non pre post anti x follow self well long short low high
other_answers: |
  none|nil|never|denies|denied|neg(?:ative)?|pos(?:itive)?|absent|present|unknown|unsure|n/a|declined|refused|normal|abnormal
  (?:not |non-? ?)?(?:detected|reactive|done|given|seen|applicable|immune)|pending|former|current|held|stopped|discontinued
# A question that still shows its choices was not answered, or its answer was lost.
unanswered: |
  (?<![\w/])(?:y ?/ ?n|yes ?/ ?no|yes +no|y +n|no ?/ ?yes|pos ?/ ?neg)\W*$
# Lines that go on describing the test or drug named above them.
fields: |
  (?:your |final )?(?:results?|value)|(?:reference|ref\.?|normal|standard)(?: (?:range|interval|value))?|range|flag|units?
  status|interpretation|sig|dose|directions|route|frequency|reactions?|severity|answer|response|a|relation(?:ship)?

# Names of columns, besides those that the readers of documents know.
columns: >-
  morning noon midday afternoon evening night bedtime breakfast lunch dinner am pm yes no left right od os today last
  mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday day week before after
  pre post old new normal low high interval relation relative mother father sister brother patient self donor recipient
  continue hold take keep do don't dont avoid allowed present absent positive negative question answer symptom dispense refill
  antibiotic susceptibility mic given due latest earlier admit target

# A line that ends in one of these is not finished.
unfinished: |
  the|an|of|and|or|nor|but|with|without|w/o?|to|for|from|by|than|that|which|was|were|is|are|has|had|have|be|been|as|his
  their|your|into|because|if|until|unless|not|never|cannot|(?:do|does|did|should|must|ca|wo|is|was)n['’]t|should|must|will
  (?<=[a-z] )(?:no|in|at|any|every|only|when|before|after|against|about|per|(?-i:a))|no longer|denie[sd]|rule[sd]? out|r/o|except|(?-i:may|can)
  (?:not|never|to|should|must|will|may|please|and) (?:take|give|use|start|restart|resume|stop|hold|avoid|continue|discontinue)
  (?:should|must|can|may|could|would|will) (?:he|she|you|they|we)|(?:stop|stopped|avoid|start|keep|not be) (?:taking|using)
# A line that starts with one of these, in lower case, goes on from the line above.
carries_on: is was and or of which but unless until only except not than were has had because
# After a number, these do too.
units: mg mcg g units unit ml meq tablet tablets tabs days weeks hours times percent lb kg cm mm

# A line with one of these announces the lines below it.
announces: |
  the following(?! (?:\w+ )?(?:day|morning|afternoon|evening|night|hour|week|month|year)s?\b)(?=(?: \S+){0,8}\W*$)|^the following \w+s
  as follows|(?<!or )below\W*$|listed below|(?:any|all|none|one|each) of these(?=(?: \S+){0,6}\W*$)|includ(?:e|es|ed|ing)\W*$|such as\W*$
  (?:avoid|take|taking|stop|hold|use|do|eat|for|have|notice|away from) these(?: \w+){0,8}\W*$|^these \w+s (?:can|may|are|must|should)
# So does a line that is no sentence, with one of these.
governs: |
  don['’]?ts?|dos?(?=\W*$)|do['’]s|avoid(?:ed|ing)?|stay away|refrain|off[- ]limits|forbidden|prohibited|restrict(?:ions?|ed)|no[- ]nos?
  not (?:to \w+|allowed|permitted|recommended|safe|indicated|present|found|seen|done|given|taking|started|ordered|for you|yet)
  ^(?:what|things?|when|who|how|reasons?|signs?|symptoms|foods?|activities|medic(?:ine|ation)s?|drugs?) (?:not|to|you|that|of|we|for)
  (?:call|return|come back|seek|go to|contact|get help|watch|look out)\b.*\b(?:if|for|when|with)|warning|red flags?|precautions
  risks?(?=\W*$)|risks? (?:of|discussed|reviewed|explained)|side effects|possible|potential|negatives|denie[sd]|ruled out|excluded
  ^(?:only |even )?(?:if|when|once|until|unless|in case|before|after|while|during)|contraindicat\w+|myths?|mistakes|unsafe|zone
  (?:old|previous|prior|former|past|earlier|original) (?:\w+ )?(?:doses?|regimen|plan|instructions|orders|list|schedule)|no longer
  options?|alternatives?|considered|declined|refused|deferred|cancell?ed|tried|failed|backup|back-up|rescue|sick[- ]day|plan b|goals?
  do not|never|no(?=\W*$)|^(?:no|not|hold|stop|skip|omit)|choices|instead|original|superseded|preliminary|automated|in the event|scenario
  positives|(?:ok|okay|safe|fine|allowed)(?: to \w+)?(?=\W*$)|you (?:may|can|should)(?: \w+)?(?=\W*$)|^(?:continue|keep|start|new|change)\w*(?: taking| these.*| med\w+)?$
  ^(?:always|now|current(?:ly)?|active|present)(?: (?:taking|on|regimen|therapy|treatment|dose))?$
  ^(?:the )?(?:(?:[mp]at(?:ernal|\.)? )?(?:uncle|aunt|cousin|grand\w+)|husband|wife|son|daughter|child|newborn|employee|exposed \w+|(?:household )?contact|room ?mate|proband|carrier|moc|foc|mob|fob|source|index case|donor|recipient|mother|mom|maternal|father|paternal|baby|infant|twin \w|partner|spouse|sibling|sister|brother|patient|self)(?:'s .*| patient| \(.*\))?\W*$

# Words that open a statement of their own, which no list item or wrapped line does.
subjects: >-
  he she it they we i you your his her their the this there patient pt please call follow return surgery otherwise however
# Verbs that open an instruction.
instructions: >-
  take start stop continue cont hold resume restart call return follow check repeat avoid use keep do don't give increase decrease
  reduce double halve refer order obtain recheck discontinue rest apply wear drink eat inject inhale add begin switch change skip go
  come drive lift swim soak shower bathe walk remove schedule see finish swallow chew crush put place insert instill cut raise lower
  taper titrate fill get make bring stay try limit sign operate smoke bend push pull climb fly work sleep wash mix split
