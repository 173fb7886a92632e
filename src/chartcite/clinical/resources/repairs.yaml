# What the corrector may put in place of a word, and how it reads a sentence's joints. Model-written.

# Each line holds words that writers mistake for one another, all in the same grammatical form.
confusable:
  side:
    - left, right
    - left, right, bilateral
    - leftward, rightward
    - the left, the right, both
    - the left side, the right side, both sides
    - upper, lower, middle
    - inner, outer
    - inside, outside
    - front, back
    - top, bottom
    - medial, lateral
    - anterior, posterior
    - proximal, distal
    - superior, inferior
    - internal, external
    - ascending, descending
    - same, opposite, other
    - one, both
  time:
    - seconds, minutes
    - minutes, hours, days
    - hours, days, weeks, months
    - days, weeks, months, years
    - minute, hour, day, week, month, year
    - hourly, daily, nightly, weekly, monthly, yearly
    - once, twice, three times, four times
    - daily, twice daily, every other day
    - before, after, during
    - before, after, until, with
    - morning, afternoon, evening, night
    - in the morning, at night, at bedtime
    - earlier, later
    - beforehand, afterward
    - precede, follow
    - preceded, followed
    - every, every other
    - early, late
    - first, second, third, fourth, fifth, sixth, last
    - same, next, previous, following
    - today, tomorrow, yesterday
    - temporary, permanent
    - temporarily, permanently, indefinitely
    - acute, chronic
    - new, old
  amount:
    - mg, mcg, g, units, mL
    - milligrams, micrograms, grams
    - mm, cm
    - millimeters, centimeters
    - kg, pounds
    - above, below
    - over, under
    - more, less, fewer
    - at least, at most, up to
    - maximum, minimum
    - half, double, twice, a third, a quarter
    - all, some, most, none
    - mild, moderate, severe
    - mildly, moderately, severely
    - partial, complete
    - partly, fully, completely
    - small, large
    - smaller, larger
    - shorter, longer
    - slow, fast
    - slowly, quickly, rapidly
  trend:
    - increased, decreased, reduced, unchanged
    - increased, lowered, continued, stopped
    - increase, decrease, reduce
    - increase, continue, stop
    - increases, decreases, reduces
    - increasing, decreasing, reducing, stable
    - raise, lower
    - raises, lowers
    - raised, lowered
    - raising, lowering
    - rose, fell, dropped
    - rise, fall, drop
    - risen, fallen, dropped
    - rising, falling, stable
    - up, down
    - high, low, normal
    - elevated, low, normal
    - raised, reduced, low, normal
    - higher, lower
    - doubled, tripled, halved
    - double, halve
    - gain, loss
    - gain, lose
    - gained, lost
    - improved, worsened, declined, unchanged
    - improve, worsen
    - improves, worsens
    - improving, worsening, stable
    - improvement, worsening
    - better, worse
    - resolved, persisted, worsened
    - resolve, persist, worsen
    - grown, shrunk
    - grew, shrank
    - grow, shrink
    - growing, shrinking, stable
    - enlarging, enlarged, stable, unchanged
    - start, stop, continue, hold, resume, restart
    - started, stopped, continued, held, resumed, restarted, discontinued
    - starting, stopping, continuing, holding, resuming, restarting
    - added, removed, stopped
  negation:
    - with, without
    - can, cannot
    - positive, negative
    - normal, abnormal
    - present, absent
    - able, unable
    - likely, unlikely
    - related, unrelated
    - necessary, unnecessary
    - stable, unstable
    - safe, unsafe
    - successful, unsuccessful
    - benign, malignant
    - sensitive, resistant
    - reported, denied
    - reports, denies
    - accepted, declined
    - confirmed, excluded, ruled out
    - encouraged, discouraged
    - avoid, take, use, continue
    - always, never
    - still, no longer
    - already, not, not yet
    - also, not
    - accepted, refused
    - need not, should
    - and, but not
    - with a, with an, without, with no
    - a, an, no, some
  certainty:
    - confirmed, suspected, possible, probable, likely, presumed
    - proven, suspected, possible, probable, likely, presumed
    - definite, possible, probable, likely
    - definitely, possibly, probably, likely, most likely
    - certainly, possibly, probably, likely
    - confirmed, suggested, thought, felt, considered
    - proved, suggested, thought, felt
    - confirms, proves, suggests
    - always, usually, often, sometimes, typically
    - never, rarely
    - will, may, might, could, should, can
    - will definitely, may, might, could, should
    - would, might, could
    - must, may
    - will certainly, may, might, could
    - would definitely, might, could
    - confirmed, suspected, expected, believed
    - proven, thought, felt, believed, presumed
    - scheduled, planned, considered, discussed
  relation:
    - because, although
    - because of, despite
    - and, or, but
    - if, unless
  person:
    - he, she
    - his, her
    - mother, father
    - mother's, father's
    - son, daughter
    - husband, wife
    - brother, sister

# Words that tie two things together. With the cues for change, doubt and condition, they are MEDAL's relations.
relations: >-
  because, because of, due to, caused, causes, cause, causing, caused by, led to, leads to, resulted in, secondary to,
  related to, despite, although, before, after, during, followed by, instead of, rather than, replaced, switched to,
  changed to, treated with, treats, prevent, prevents, prevented, relieved, triggered, showed, revealed, required

# "not" can follow these words, and "no" can follow those.
before_not: is, are, was, were, has, have, had, will, would, should, could, may, must, do, does, did, advised, told, but
before_no: >-
  showed, shows, show, showing, found, revealed, with, had, has, have, was, were, is, are, needed, needs, need, required,
  requires, reported, grew, and, but, saw, caused, carries
contrasts: but, although, though, despite, yet, whereas
absolutes: always, never, definitely, certainly, confirmed, proven, proved, already

# Patterns that a repair may not bring into a sentence.
awkward:
  - '\b(?:is|are|was|were|has|have|had)[,;.]'
  - '\bhe\b[^,;.]{0,80}\bhim\b|\bshe\b[^,;.]{0,80}\b(?:for|to|with) her[,;.]'
  - '\btimes \d|\band not\b'
  - '\b(?:the|an?|his|her|your) (?:\w+ )?bilateral (?:side|one)\b|\b(?:the|his|her|your) (?:bilateral|both)\b'
  - '\b(?:not|no|never|without) (?:not|no|never|already|also|still|definitely)\b'
  - '\b(?:do|does|did) (?:not )?\w+[^e]ed\b|\bneed (?:stop|take|be|have)\b'
  - '\b(?:a|an|the|no|his|your|with|of|for|and|or|but|because|that)(?:[,.;]| (?:and|or|but|was|were|of)\b)'
  - '\b(?:a|an|the|no|some|his|your) (?:a|an|the|no|his|her|your|he|she)\b'
  - '\b(?:by|to|with|from|for|of) (?:he|she)\b'
  - '\b(?:continued?|stop(?:ped)?|unchanged|stable|hold|held)(?: [\w-]+)? (?:to|by|from [\d.]+ to) \d'

# An added detail begins with one of these, or ends with a comma or "and".
joints: >-
  and, or, but, with, without, for, in, on, at, by, to, of, from, after, before, during, within, until, because, since,
  while, when, which, that, who, as, plus, along, including, despite, although, so, if, then, over, under, through,
  every, using, followed, due, together, alongside, once, where
