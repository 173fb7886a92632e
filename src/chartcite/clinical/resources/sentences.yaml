# Words that decide where a sentence ends. Each value is a list of words separated by spaces.

# A full stop after these never ends a sentence. They match exactly as written.
never_final: >-
  Dr Drs DR dr Mr Mrs MRS mrs Ms Mx Prof Rev Mt Ft St vs Vs VS v.s e.g E.g eg i.e I.e ie cf viz approx Approx appx
  incl esp Fig

# After these, as after dotted forms such as "b.i.d.", a full stop ends a sentence only before a capitalised word.
abbreviations: >-
  etc al pt pts tab tabs cap caps tsp tbsp oz lb lbs hr hrs min mins sec wk wks mo mos yr yrs mg mcg ml cc cm mm meq
  gm ft no nos jr sr inc dept hosp appt wt ht max avg resp temp vol sp spp staph strep vit sig disp subq subcut inj
  mat pat susp sol ext lat ant post sup inf abd neg pos bilat prn po q jan feb mar apr jun jul aug sep sept oct nov dec

# Capitalised words that carry on after an abbreviation: "9 a.m. Monday", "C. Diff".
continuations: >-
  monday tuesday wednesday thursday friday saturday sunday bid tid qid qd qhs qam qpm prn po iv daily coli diff
  difficile aureus pylori pneumoniae faecalis faecium albicans epidermidis influenzae aeruginosa

# Words that start a sentence rather than follow a person's initial.
openers: >-
  the a an he she it they we i you his her their this that these there patient pt no on in at if will please continue

# A number after these is a value, not the next item of a list.
before_value: type grade stage class level day week pod hd x of to at was is from by and or than
