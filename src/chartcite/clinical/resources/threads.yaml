# How a message's new words are told from the thread that it quotes. Each entry is a regular expression, in any case.

# These open an earlier message, also where an export has run the lines together.
headers:
  - '\bOn (?=.{0,40}?(\d|(mon|tues|wednes|thurs|fri|satur|sun)day))[^\n]{3,120}?(\n[^\n]{0,60}?)?\b(wrote|said|replied|sent) ?:'
  - ^[ \t>]*[\w ,.'()<>@/:-]{2,80} (wrote|replied|responded|said)( on [^\n]{3,40})?:[ \t]*$
  - (?<![-_=*])[-_=*]{2,80} ?((original|previous|prior|earlier( in this)?|quoted|reply|in reply to) )?(messages?|thread|conversation|reply|text)( history| from [^\n]{2,60}?)? ?[-_=*]{2,80}
  - ^[ \t>\[]*((original|previous|prior|earlier|quoted|your|last) (messages?|thread|reply)|(message|conversation) (history|thread)|in (reply|response) to)( (from|sent|on) [^\n:]{2,60})?(:|\]|[ \t]*$)
  - ^[ \t>\[]*(message|reply|response) from [^\n]{2,80}?(:(?!\d)|\]|\d[ \t]*([ap]m)?[ \t]*$)
  - \bFrom:(?=[^\n]{1,100}?\s+[> ]*(Sent|Date|To|Subject|Received):)
  - ^[ \t>]*From:(?=[^\n]{0,60}\b(dr|nurse|rn|md|np|team|clinic|office)\b)
  - ^[ \t>]*((previous|prior|earlier|last) (message|reply) from|sent by) (the |your )?(clinic|office|nurse|care team|dr\b)[^\n:]{0,30}(:)
  - ^[ \t>]*(?=[^\n:]{0,40}\b(dr|nurse|rn|md|np)\b)[\w ,.'-]{2,40} (wrote|replied):(?! ?["“])
  - ^[ \t>]*this is an auto(mated|matic) (reply|response|message)\b[^.\n]{0,40}\.
  # A portal's thread: a line with a member of staff and a time.
  - ^(?=[^\n]{0,60}\b(dr|nurse|rn|lpn|md|np|pa-c|pharmd|care team)\b)[ \t\[]*(?![^\n]{0,80}\b(i|my|me|is|was|at the|for)\b)[^\n]{0,60}?(\d\d?/\d\d?|\d:\d\d|\d+ (hours?|days?|weeks?) ago(?=:?[ \t]*$)|[a-z]{3,9} \d\d?,)[^\n?]{0,50}?(:(?!\d)|\]|$)
  - ^[ \t\[]*(you|me|patient)\b[ (,-]+\d\d?/\d\d?[^\n?]{0,30}?(:(?!\d)|\]|$)

# The rest of a header.
fields:
  - ^[ \t>]*(From|Sent|Date|To|Cc|Subject|Received|Re):[^\n]{0,90}$

# What follows these is somebody's words passed on to be read, and no earlier reply.
forwards:
  - 'forwarded (message|text|e-?mail)|^[ \t]*fwd?:'

# A line that is marked as quoted. "> 400 on my meter" is not.
marked:
  - <blockquote[^<>]{0,100}>[^<]{1,3000}</blockquote>
  - ^[ \t]*(>|&gt;|\|(?= [^|\n]*$))(?!=?\d| \d+(\.\d+)?(?![\w.)]))[^\n]*

# A warning of the care team's, in quotation marks within the writer's own sentence. It is left out only if the new
# words are also `at_ease`: "The sheet says '...' and hers is 103" needs it.
inline:
  - (^|(?<=[ :,]))["“](?=[^"“”\n]{0,200}\b(call|911|er|seek|emergency|return|come|go to|right away|at once|be seen|sending help)\b)[^"“”\n]{20,400}["”]
at_ease:
  - \b(none|neither|no such|nothing like|feel(ing)? (fine|good|great|well)|understood|noted|will do|got it)\b
  - \b(fully recovered|all (is )?(well|good|set|clear)|nothing else (is )?needed|turned out (to be|fine|ok)|harmless|was (perfect|normal|fine)|(her|his|my) usual self|good place now)\b
  - (n'?t|not) (have|had) (any|those|that|either)

# An unmarked quotation has no visible end. It gives way to a sentence in the writer's voice, or to a paragraph that is
# not in the care team's.
writers_voice:
  - \b(i|im|ive|my|me)\b(?!( know|('ve|'ll| have| will| just)? (sen[dt]|order|review|recommend|hope|placed|refer|call(ed)? in|would|want you|am sorry|'m sorry)))
  - ^(?!(if|please|call|go|seek|take|stop|hold|skip|start|use|come|continue)\b)(?!.*\byour?\b).*\b(now|today|tonight|since|this morning|last night)\b
  - ^(he|she|hes|shes|mom|mum|dad|yes|yeah|update|help|(do|should) we)\b
teams_voice:
  - \b(if you|if s?he|your|(do|are|have|did|should) you|you (should|may|can|need|will|must))\b
  - ^\W*(please )?(if|call|go to|seek|watch|come|return|stop|take|let us|do not|any|get help|warning|this message)\b
  - \b(to|please|then) call 911|\b(is an emergency|are emergencies|seek (\w+ )?(care|help|attention))\b

# New words that lean on the quotation, so that the two must be read together.
pointers:
  - \b(see|read|look at) (the |my |his |her )?(\w+ )?(below|above)|\b(message|text|note) (below|above)|^\W*fyi\b|\bforwarding\b
  - \bre-?sending|\bsending (this|it) again|\bstill (waiting|happening|going on|the same|ha(ve|s) (it|this|that))|\b(nobody|no one) (has )?(answered|replied|called)
  - \b(did|has) (you|anyone) (get|see|seen|read) (this|my)|\bno (answer|reply|response)\b|\b(haven'?t|never) heard back
  - (?<!n't )(?<!nt )(?<!not )(?<!never )\b(have|has|having|getting|doing) (that|it|this|those|these|them|both|(all|some|most|one|two|three) of|the (first|second|last) (one|two))\b
  - \bhappen(ing|ed) (again|now)|\b(it|that|this)('?s| is) (back|worse|happening|me|started)|\b(it|that) (came back|happened|started)
  - (^|\n)\W*(yes|yeah|yep)\b(?!,? (please|thank|that works))|\bsame (thing|as)\b

# Words that a program adds, and that say nothing.
signatures:
  - ^(sent from|sent via|get outlook for) [^\n]{0,40}$
