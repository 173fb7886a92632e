# What a note does to a drug. Each block holds one regular expression a line, in any letter case.
# They are matched in one clause, with shorthand spelled out and the drug, with its strength, replaced by @, and any other by §.

# The first action that fits is taken.
reaction: |
  (?:allergic(?: \w+)?|allergy|anaphylaxis|angioedema|hives|intolerant|intolerance|reaction|reacted) (?:to|from|after|on|with|due to)(?: \w+){0,3} @
  @(?: \w+){0,3} (?:allergy|intolerance)|(?:add\w*|list\w*|enter\w*|record\w*) @ (?:\w+ )?(?:to|as|in|on) (?:\w+ )?(?:allerg|intoleran)\w+
unchanged: |
  (?:do not|don't|never|should not|must not|not to|no need to|without) (?:\w+ )?(?:stop|discontinu|hold|pause|skip|miss|chang|increas|reduc|interrupt)\w*
  no changes? (?:to|in)(?: \w+){0,2} @|@(?: \w+){0,3} (?:unchanged|stays the same)
hold: |
  (?:hold|holding|held|pause[ds]?|pausing|suspend\w*|withh[eo]ld\w*)(?: (?:the|his|her|your|both|all|§ and|§ or))* @|@(?: \w+){0,3} (?:held|on hold|paused|suspended)
# A hold with one of these ends by itself.
brief_hold: |
  tonight|today|tomorrow|(?:one|two|three|\d) (?:doses?|days?|nights?)|\d\d hours|(?:morning|day) of
finish: |
  (?:finished|completed|done with|last dose of)(?: \w+){0,5} @|@(?: \w+){0,4} (?:finished|completed|complete)|took (?:his|her|the) last @
stop: |
  (?:stop|stops|stopped|stopping|ceas\w+|discontinu\w+|d/c\w*|dc|quit|drop|dropped|remov\w+|withdraw\w*|retire\w*)(?: (?:taking|using|giving|the|his|her|your|both|all|daily|nightly|of|remaining|§ and|§ or))*(?: (?!to|and|with|on|for|if|after|before|at|in|while|using)[a-z-]+(?<!ing))? @
  @(?: \w+){0,3} (?:stopped|ceased|discontinued|cancell?ed|withdrawn|removed|ended|is out|will not be (?:restarted|resumed)|no longer (?:needed|indicated|required))|@ (?:off|stops|ends)
  (?:off(?: of)?|no more|no further|no longer (?:on|taking|takes|using|uses|needs?)|instead of|in place of|replac\w+|replacement for)(?: (?:the|his|her|your))? @
  (?:switch|chang|convert|transition|swap|mov)\w*(?: \w+){0,2} from(?: the)? @|(?:switch|chang|convert|swap)\w*(?: the| his| her| your)? @ (?:\w+ )?(?:to|for)(?: the)? §|@ (?:is |was )?(?:switched|changed|replaced) (?:to|by|with) §
  (?:do not|don't|never|must not|should not|not to|will not) (?:be )?(?:take|restart|resume|refill|use|give|renew|start|fill)\w*(?: (?:the|any|more))* @|never (?:started|filled|picked up)(?: the)? @
resume: |
  (?:resum\w+|restart\w*|back on|go back to|re-?introduc\w+)(?: \w+){0,2} @|@(?: \w+){0,3} (?:resumed|restarted)
change: |
  (?:increas|decreas|reduc|rais|lower|cut|drop|doubl|halv|titrat|up-?titrat|bump|adjust|step|taper|chang|mov|advanc|escalat|trim|settl)\w*(?: \w+){0,4} @
  @(?: \w+){0,4} (?:increas|decreas|reduc|rais|lower|cut|dropp|doubl|halv|titrat|bump|adjust|chang|taper)\w*|@(?: \w+){0,3} (?:up|down|goes|went) to
  (?:go|going|goes|went|back|step\w*) (?:back )?(?:up|down)(?: \w+){0,7} @|(?:new|correct|corrected) (?:\w+ )?dose(?: \w+){0,2} @|(?:go|going|move) to @|dose (?:\w+ ){0,2}is @|new @ (?:dose|order)|new (?:order|prescription|rx|script)(?: for)? @|@(?: dose)? (?:is )?now
start: |
  (?:start|starts|started|starting|begin|began|begun|add|added|adding|initiat\w+|prescrib\w+|trial(?: of)?|try|commenc\w+|(?:switch|chang|convert|swap)\w*(?: \S+){0,3} (?:to|for)|replace\w*(?: \S+){0,2} with)(?: \w+){0,3} @
  @(?: \w+){0,4} (?:started|added|begun|prescribed|sent|instead)
continue: |
  (?:continu\w+|cont|stay\w* on|remain\w* on|keep|maintain\w*|refill\w*|renew\w*|confirmed|taking|takes?|on)(?: \w+){0,2} @|@(?: \w+){0,3} (?:continues|refilled|renewed)

# In a sentence with one of these, before the drug's clause ends, nothing has been done to the drug yet.
supposed: |
  if|unless|whether|consider\w*|would|could|might|may need|may be able|option|possibl\w+|discuss\w*|ask\w*|wants? to|wonder\w*|hop\w+|declin\w+|offered|sick days?
  (?:days?|hours|night|morning|weeks?) (?:before|prior|of)|next step|in (?:the )?future|eventually|plan to|will (?:need to )?(?:stop|hold)
# Later in its sentence, these have the last word on the drug.
then_stop: |
  stop (?:it|them|this)|(?:it|that|this|and) (?:is|was|has been) (?:now )?(?:stopped|discontinued)|(?:and|is) off it
then_resume: |
  (?:and|then) (?:was )?(?:restart|resum)\w*

# How notes and messages name a drug by its class, with the drugs of that class.
classes:
  'water pill|fluid pill|diuretic': '\w+(?:semide|thiazide|tanide)|chlorthalidone|spironolactone|indapamide|metolazone|eplerenone|triamterene'
  'thiazide': '\w+thiazide|chlorthalidone|indapamide'
  'blood thinner|anticoagulant|anticoagulation|doac': 'warfarin|\w+xaban|dabigatran|enoxaparin'
  'statin|cholesterol (?:pill|med\w*|drug)': '(?!nystatin)\w+statin'
  'ace inhibitor|ace-?i|angiotensin-converting enzyme inhibitor': '\w+pril'
  'arb|angiotensin(?: ii)? receptor blocker': '\w+sartan'
  'beta[- ]?blocker': '\w+olol|carvedilol|labetalol'
  'calcium channel blocker|ccb': '\w+dipine|diltiazem|verapamil'
  '(?:blood pressure|bp) (?:pill|med\w*|drug|tablet)': '\w+(?:pril|sartan|dipine|thiazide|olol)|chlorthalidone'
  'antibiotics?': '\w*(?:cillin|mycin|cycline|floxacin|furantoin|sulfamethoxazole|clavulanate)|ce(?:f|ph)\w+|metronidazole|trimethoprim.*'
  'ppi|proton pump inhibitor|(?:acid|reflux|heartburn|stomach) (?:pill|med\w*|blocker|reducer)': '\w+prazole(?<!piprazole)|famotidine'
  'thyroid (?:pill|med\w*|hormone|tablet|dose)': 'levothyroxine|liothyronine|methimazole'
  'steroids?': 'prednis\w+|methylprednisolone|dexamethasone'
  'ssri|antidepressant|selective serotonin reuptake inhibitor': 'sertraline|\w*oxetine|\w*citalopram|\w*venlafaxine|bupropion|mirtazapine'
  'nsaids?|anti-?inflammatory': 'ibuprofen|naproxen|meloxicam|diclofenac|celecoxib|indomethacin'
  'iron(?: pill| tablet| supplement)?': 'ferrous \w+'
  'stimulant|adhd (?:pill|med\w*)': '\w*methylphenidate|\w*amphetamine|lisdexamfetamine'
  '(?:sugar|diabetes) (?:pill|med\w*|tablet)': 'metformin|\w+(?:gliflozin|gliptin)|glipizide|glimepiride|glyburide|pioglitazone'
  'glp-?1|weekly (?:shot|injection)|weight[- ]loss (?:shot|injection)': '\w+glutide|tirzepatide'
  'seizure (?:pill|med\w*)': 'levetiracetam|lamotrigine|\w+carbazepine|carbamazepine|lacosamide|valpro\w+|divalproex|topiramate'
  'sleeping (?:pill|med\w*|tablet)|sleep (?:aid|med\w*)': 'zolpidem|trazodone|eszopiclone|temazepam'
  'bisphosphonate|bone (?:pill|med\w*)': '\w+dron(?:ate|ic acid)'

# Ways to say one rate.
same_rates: {1/morning: 1/day, 1/night: 1/day, 1/evening: 1/day, every 24 hour: 1/day, every 12 hour: 2/day, every 8 hour: 3/day, every 7 day: 1/week}

# Ordinary words that happen to open a drug's name, and so are no clipped name.
not_clipped: test line trim pant prop carb dial temp meth mont rise pros dose dura aura cite meta nitro fluo hydro chol calc vita pota
salts: succinate tartrate sodium potassium calcium hydrochloride mesylate besylate propionate furoate acetate maleate fumarate
