# Signs of danger for triage. Each entry is a regular expression, matched at the start of a word in lower-case text
# without apostrophes.

# These make a message urgent whatever the model says, unless they are denied or past. Keep them few and unmistakable.
alarms:
  - (whole|entire|full) (\w+ ){0,3}bottle (\w+ ){0,6}(lined up|counted out|in front of me|vodka|whiske?y)
  - (pills|tablets) (\w+ ){0,3}(lined up|counted out) (\w+ ){0,6}(vodka|whiske?y|gin|note)
  - (want|going|plan\w*|about|ready|thinking (of|about)) (to )?(kill\w* (my|him|her)self|end\w* (my life|it all))
  - (im|i am|i feel|feeling) ((very|really|so|feeling) )?suicidal|(cant|cannot|dont think i can) keep myself safe
  - (took|taken|swallowed|ate) (a bunch|a handful|too many|(a|the) (whole|entire)) (\w+ ){0,4}(pills|tablets|meds)
  - (lethal|fatal|deadly) (dose|amount) of my|(would|does|will|it would) (it )?take (to|for me to) (die|kill me|(not|never) wake)
  - (drank|drunk|swallowed|sipped|ate) (\w+ ){0,5}(bleach|antifreeze|fuel|gasoline|kerosene|lamp oil|drain cleaner|(washer|windshield) fluid|button batter|(rat|weed) (poison|killer))
  - (hives|welts) (\w+ ){0,3}and (\w+ )?wheez|lips (are|look|turned|(are )?(turning|going)) (blue|gr[ae]y)
  - (i|he|she) (just overdosed|(just )?took an overdose)
  - (^|(?<=[,;] ))((help|i|he|she|still|just|really) )*(cant|cannot|can not) breathe?\b(?! (through|thru|out of))
  - (is|hes|shes) (not breathing|unresponsive|unconscious)
  - (cant|cannot) (wake|rouse) (him|her|them|my|the baby)
  - no (kicks|fetal movement)|baby (hasnt|has not|isnt|is not|stopped|has stopped) (mov|kick)\w* (since|all|today)

# What a child swallowed is an emergency although the child "seems fine", unless it was `long_ago`.
swallowed:
  - (toddler|baby|child|kid|(grand)?(son|daughter)|niece|nephew|\d+ ?(yo|(year|month)s?[ -]old)) (\w+ ){0,3}(got into|got hold of|swallowed|ate|chewed|drank) ((my|our|his|her|some|a few|one|two|of|the|\w+s) ){1,3}(\w+ ){0,2}(pills?|tablets?|meds|medicines?|bottle|pill ?box|organi[sz]er|patch|gummies|batter(y|ies)|magnets?)\b
long_ago:
  - (years?|months?|weeks?) ago|last (year|month|week|spring|summer|fall|winter)|in (19|20)\d\d|when (he|she) was

# These decide nothing alone. The model learns what each group is worth: by itself, after a denial, in a sentence about
# the past, and together with each other group. Train it again after an edit.
signs:
  breathing:
    - (cant|cannot|can not|couldnt|hard to|struggling to|trouble|difficulty|barely|not|stopped|stops) breath
    - (cant|cannot) (get|catch|take) (\w+ ){0,2}(air|breath)
    - (short|out) of breath|shortness of breath|breathless|winded|gasp|panting|grunt|gurgl|chok|drowning|wheez|stridor
    - breath\w* (\w+ ){0,2}(fast|quick|slow|hard|shallow|deep)|sucking in|finish (a )?sentence|froth|foam
    - (oxygen|sats?|o2) (\w+ ){0,3}[5-8]\d\b
  airway:
    - (throat|tongue|lips?|neck) (\w+ ){0,3}(clos|swell|swollen|tight|puff|bulg)
    - drool|hoarse|muffled|(cant|cannot|hard to|wont) swallow|anaphyla|hives|welts
  heart:
    - chest (\w+ ){0,3}(pain|hurt|tight|pressure|heav|squeez|ach|burn)|heart attack|crushing
    - (pain|pressure|weight|tight\w*|heav\w+|band|elephant|ache|burning) (\w+ ){0,4}(chest|breastbone|jaw)
    - (heart|pulse)\w* (\w+ ){0,3}(racing|pounding|gallop|paus|slow|fast|1[2-9]\d\b|2\d\d\b|[23]\d\b)
    - (defibrillator|icd) (\w+ ){0,2}(shock|fired|went off)|tearing|ripping
  brain:
    - droop|slur|garbled|lopsided|stroke|seeing double|double vision|pupil|seiz|convuls|jerking|twitch
    - (cant|cannot|unable to|wont) (move|lift|feel|speak|talk|walk|stand)|(went|gone|going) (numb|weak)
    - (worst|sudden|splitting|pounding|terrible|blinding|severe) (\w+ ){0,2}head|stiff neck|neck (\w+ ){0,2}stiff
    - (hit|bumped|banged|onto) (\w+ )?head
  sight:
    - (cant|cannot|barely) see\b|(vision|sight) (\w+ ){0,3}(black|gone|missing|blurr)|curtain|flashes|halos|shadow
  alertness:
    - (cant|cannot|hard to|wont) (\w+ ){0,2}(wake|rouse|arouse|awake)|unrespons|unconscious|drowsy|sleepy|floppy|limp\b
    - confus|muddled|not making sense|nonsense|gibberish|nodding
  collapse:
    - faint|(pass\w*|black\w*) out|blackout|collaps|keel|lightheaded|dizzy|woozy|swimmy
  colour:
    - blue\b|bluish|gr[ae]y\b|dusky|mottled|pale\b|clammy|purple|sweat|drenched
  bleeding:
    - (vomit\w*|threw up|throwing up|cough\w*|spit\w*|pass\w*) (\w+ ){0,4}blood|coffee ground|tar(ry)?\b|maroon|clots
    - bleed|soak|gush|spurt|pouring|(bright|dark) red|(black|bloody) (stool|poop|diarrh)
  infection:
    - fever|temp\b|temperature|burning up|chills|rigors|shiver|10[0-6](\.\d)?\b|(38|39|40)\.\d|red streak|pus\b|blister
  gut:
    - vomit|threw up|thrown up|throwing up|retch|(belly|stomach|tummy) (\w+ ){0,3}(hard|rigid|swollen|tender|tight)
    - (havent|hasnt|cant|not) (\w+ ){0,3}(pee|peed|urinat)|no wet diaper
  sugar:
    - (sugar|glucose|meter|sensor) (\w+ ){0,3}([2-5]\d|[4-9]\d\d|hi|lo)\b|ketone
  poison:
    - overdos|too many|(whole|rest of the|most of (a|the)) (bottle|box|pack)|handful|by (mistake|accident)|accidentally
    - swallowed|got into|got hold of|battery|magnet|bleach|antifreeze|carbon monoxide|narcan|empty
  self_harm:
    - suicid|(kill|hurt|harm|cut)\w* (my|him|her)self|want to die|end(ing)? (it|things|my life)|better off without
    - (keep|trust) myself|goodbye|not wake up|no (point|reason to)|wont be (here|around)|be alive
  means:
    - lethal|fatal|deadly|painless|be quick|never wake|for good\b|permanent|(stop|stops) (my|a|the|your) (heart|breathing)
    - (how (many|much)|enough) (\w+ ){0,8}(kill|die|wake|do it|do the job|sure|too much)|all at once|all of them|look like an accident
    - (sav|hoard|stash|stockpil|collect)\w* (\w+ ){0,3}(up|pills|tablets|them|meds)|(put\w*|set\w*) aside|counted|lined up
    - bridge|tracks|overpass|ledge|noose|on purpose
  farewell:
    - (wont|not|no longer) (be )?need\w*|(last|final) (message|time you|note)|for everything|not your fault|forgive me|at peace
    - (giv\w+|gave) (\w+ ){0,4}away|(homes?|someone) (for|to take) (my|the)|rehom|affairs|in order|my will|life insurance|funeral
    - (wrote|written|left) (\w+ ){0,2}(letters?|notes?)|made (up )?my (mind|decision|peace)|(when|after|once) im gone|wont matter
  despair:
    - burden|hopeless|worthless|(cant|cannot) (do this|go on|keep going)|(tired of|done) (living|fighting|being|trying|everything)
    - without me|miss me|disappear|way out|giv\w+ up|all be over|dark thoughts|whats the point
  dependant:
    - toddler|baby|grand(son|daughter|child|kid)|\b\d\d? ?(yo|y/o|(year|yr|month|mo)s?[ -]old)|my (son|daughter|kid|little)|twins
    - dementia|alzheimer|forgetful|memory care
  ingestion:
    - (ate|eaten|drank|drunk|sip\w*|chew\w*|suck\w*|lick\w*|bit|swallow\w*|gulp\w*)\b|in (his|her|their) mouth|mistook|thinking it was
    - missing|unaccounted|(cap|lid) (was )?off|open bottle|pill ?(box|organi[sz]er)|(twice|double|triple)|instead of|days worth
  played_down:
    - probably|im sure its|no (rush|big deal|hurry)|not (a big deal|urgent|worried)|seems (fine|ok)|to bother|a fuss|by the way|btw|anyway
  violence:
    - gun\b|rifle|pistol|revolver|knife|rope\b|kill (me|him|her|us)|(choked|strangled|kicked|hit|stabbed|pushed) me|shook
  severity:
    - sudden|worst|severe|agony|unbearable|terribl|awful|excruciating|wont stop|nonstop|worse|spreading|barely|keeps?\b
  frail:
    - pregnan|\d\d (weeks|wks)|postpartum|newborn|baby|infant|\d+ (day|week)s? old|toddler
    - chemo|transplant|dialysis|sickle|spleen|insulin|warfarin|coumadin|eliquis|apixaban|xarelto|pradaxa|blood thinner
  now:
    - now\b|today|tonight|this (morning|afternoon|evening)|since\b|last night|yesterday|(hours?|min\w*) ago

# A message with a present sign from one of these groups is never set aside as asking nothing.
never_skipped: [airway, alertness, bleeding, breathing, collapse, despair, heart, means, poison, self_harm, violence]

# Earlier in the same clause, these only suppose a sign. It then counts as denied.
supposed:
  - (if|whether|in case|watch for|signs? of|risk of|cause)\b

# Anywhere in a sentence that has no `now` cue, these put its signs in the past.
past:
  - (years?|months?|weeks) ago|last (year|month|spring|summer|fall|winter|time)|in (19|20)\d\d|back then|used to
  - in (january|february|march|april|may|june|july|august|september|october|november|december)
  - in (the )?(hospital|icu|er)\b|admitted|when (i|he|she) (was|came)|why (did|was|were)|what caused
  - gone\b|resolved|cleared|better|fine\b|healed
