# Data for shorthand that follows a pattern (36h, q4-6h, x3d, POD2, 3/7). Lists are separated by spaces.

# Units of time after a number, with their short forms.
time_units:
  second: sec secs seconds
  minute: min mins minutes
  hour: h hr hrs hours
  day: d days
  week: wk wks weeks
  month: mo mos mth mths months
  year: yr yrs years

# Units that are sure only when joined to their number (3L, 2g, 3w).
joined_units: {L: liter, g: gram, w: week, y: year, u: unit}

# A measure before one of these is an adjective: "2-week washout", "40-milligram tablet".
measured_things: >-
  course point mark washout taper trial supply walk walks monitor visit period window tablet tablets capsule capsules
  dose doses patch patches pill pills bolus vial injection

# Counted days: POD2, HD #3.
days:
  POD: day {} after surgery
  PPD: day {} after delivery
  HD: hospital day {}
  DOL: day {} of life

# The denominators of British durations: 3/7, 2/52, 6/12.
calendar_fractions: {"7": day, "52": week, "12": month}

# "x2" after these, or after a drug, means "twice". After anything else ("CABG x3") it may count things, not times.
repeatable: >-
  vomited vomiting emesis fell fall falls syncope seizure seizures nocturia shocked shock defibrillated cardioverted
  negative neg positive normal repeated attempted attempt failed voided stooled tried given dosed transfused admitted
  hospitalized intubated checked correct

# English words that are also short forms. Among other words in capitals they are taken as words.
ordinary_words: >-
  a ace ad age aid aids air all am an and are arm art as at bad bag be bed big bit bun but by cab can cap car cat
  cop cord cup cut did die dig dip do does ear eat ed end era eye far fast fat fit flair foot for from gap gas get go
  gum had ham has he head help her hi him hip his hit home hot ice if ill in is it its lab lad lap last led leg let lip
  low mad man map mask mat may me men met mom mud my nap net new no nor not now of off oh oil old on or our out pad pain
  pan pap pat pea peg pen per pet pin pip pit pop pot pus ram rap red rest rib rice rim rod run sad sag sat saw see set
  she sob so son stop sum tab tag tap tar ten the tie tip tips to toe top up us use van vat was we wet who will with you
