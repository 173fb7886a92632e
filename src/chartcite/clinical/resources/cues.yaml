# Words that carry a fact: kind, then normal form, then the phrases that share it, separated by commas.
# They are looked up after shorthand is spelled out. The longest phrase at a place wins.

# The plain denials. They count as negations too.
denials:
  particles: no, not, never  # A sentence stays whole when one is taken out.
  others: none, nil, neither, nor, without, deny, denies, denied
  results: negative

cues:
  negation:
    not: >-
      nothing, nobody, no one, cannot, can't, couldn't, could not, don't, doesn't, didn't, isn't, wasn't, weren't, aren't,
      won't, wouldn't, shouldn't, mustn't, hasn't, haven't, hadn't, denying, negative for, free of, free from, -free, absent,
      absence of, lack of, lacks, unable to, failed to, fails to, ruled out, rules out, excluded, avoid, avoids, avoided,
      avoiding, no longer, (-), afebrile, asymptomatic, nontender, non-tender, painless, uncomplicated, unnecessary, refused,
      refuses
  doubt:
    possible: >-
      possible, possibly, possibility, may, might, maybe, perhaps, could, potential, potentially, questionable,
      question of, query, concern for, concerning for, concerned for, worrisome for, suspicious for, suspicion,
      suspect, suspects, suspected, rule out, cannot rule out, cannot exclude, cannot be excluded, cannot be ruled out,
      could not be excluded, could not be ruled out, not excluded, not ruled out, consider, considering
    probable: >-
      probable, probably, likely, presumed, presumably, presumptive, presume, felt to, felt that, was felt, thought to,
      thought that, was thought, thought, think, thinks, believed, believe, believes, appears, appeared to, appear to,
      seems, seem, seemed, apparently, suggests, suggest, suggesting, suggestive of, consistent with, compatible with,
      favored, favoured, attributed to
    expected: expected to, expect, expects, anticipated
    unlikely: unlikely, not likely, less likely, doubt, doubts, doubtful, improbable, low suspicion
    unclear: >-
      unclear, not clear, uncertain, not certain, unsure, not sure, unknown, not known, indeterminate, equivocal,
      inconclusive, unconfirmed, undecided
    pending: pending, awaiting, awaited, preliminary
    usual: usually, often, typically, generally, commonly, tends to, tend to
  certainty:
    certain: confirmed, confirms, confirm, proven, proved, definite, definitely, definitively, certainly, always
  condition:
    if: if, provided that, as long as, so long as, in case, in the event
    only if: only if, only when
    unless: unless, except if
    until: until, till, til
    once: once, as soon as
    as needed: as needed, if needed, when needed, as required, when required, if necessary, as necessary
  side:
    right: right, rightward
    left: left, leftward
    both: >-
      bilateral, bilaterally, both sides, both eyes, both ears, both arms, both legs, both hands, both feet, both knees,
      both hips, both lungs, both kidneys, both breasts, both ovaries, both shoulders, both ankles, both wrists
    upper: upper
    lower: >-
      lower lobe, lower lobes, lower extremity, lower extremities, lower limb, lower limbs, lower leg, lower legs,
      lower quadrant, lower back, low back, lower abdomen, lower abdominal, lower lid, lower eyelid, lower lip,
      lower pole, lower lung, lower part, lower jaw, lower esophagus, lower belly
    inner: medial, inner side, inner part, inner aspect
    outer: lateral, outer side, outer part, outer aspect
  change:
    up: >-
      increase, increases, increased, increasing, rise, rises, rose, risen, rising, raise, raises, raised, raising,
      went up, go up, goes up, going up, gone up, trending up, trended up, uptrending, uptrended, uptitrate, uptitrated,
      climbed, climbing, grew, grown, growing, gained, escalated
    down: >-
      decrease, decreases, decreased, decreasing, reduce, reduces, reduced, reducing, reduction, lowered, lowers,
      lowering, fell, fallen, falling, dropped, dropping, went down, go down, goes down, going down, gone down,
      came down, come down, coming down, trending down, trended down, downtrending, downtrended, shrank, shrunk, shrink,
      shrinking, taper, tapered, tapering, wean, weaned, weaning, cut back
    double: double the, doubled, doubling
    halve: halve, halved
    better: improve, improves, improved, improving, improvement, better, eased, eases
    worse: worsen, worsens, worsened, worsening, worse, deteriorated, deteriorating, deterioration
    resolve: resolve, resolves, resolved, resolving, resolution, went away, gone away, go away, cleared up, disappeared
    same: >-
      unchanged, no change, no changes, not changed, did not change, without change, stable, stayed the same,
      remained the same
    start: start, starts, started, starting, begin, begins, began, begun, initiate, initiated, initiation, commenced
    stop: >-
      stop, stops, stopped, stopping, discontinue, discontinues, discontinued, discontinuing, discontinuation, ceased,
      quit, taken off
    hold: hold, holds, held, holding, withhold, withheld, pause, paused, suspended
    continue: continue, continues, continued, continuing, keep taking, kept on, stay on, remain on, remains on
    resume: resume, resumes, resumed, resuming, restart, restarts, restarted, restarting, started again, start again
  date:
    today: today
    tonight: tonight
    tomorrow: tomorrow
    yesterday: yesterday
  frequency:
    1/day: daily, once daily, each day, every day
    1/hour: hourly
    1/night: nightly, every night, each night, at bedtime, every night at bedtime
    1/morning: every morning, each morning
    1/evening: every evening, each evening
    1/week: weekly
    1/month: monthly
    1/year: yearly, annually, annual

# Phrases that hold a cue's word and not its fact.
not_cues: >-
  not only, no matter, whether or not, gram negative, gram-negative, false negative, triple negative, triple-negative,
  negative pressure, right away, right now, right after, right before, all right, right here, right on, right back,
  right next, right where, right behind, right under, not right, quite right, is left, are left, left in, left with,
  left her, left him, left a, left no, left home, left hospital, left alone,
  left in place, left untreated, left open, left to, left the, left over, left behind, left against, was left, were left,
  be left, been left, had left, has left, he left, she left, you left, if left, at once, once again, once more,
  fell asleep, falling asleep, fell off, fell from a, fell on, fell at, fell down, fell onto, fell while, thought process,
  thought content, upper limit, as if, daily living, boy, girl, client

# Such a phrase holds a side all the same after "the", or when one of these follows: "was left sided".
sided: right, sided, side, handed, hand, ventricular, arm, leg, knee, hip, foot, eye, lower, upper

# These cues govern the words before them ("cultures were negative"), unless a preposition or noun follows.
backward: >-
  negative, ruled out, excluded, absent, -free, avoided, unlikely, less likely, not likely, pending, awaited, unclear,
  unknown, suspected, cannot be excluded, cannot be ruled out, could not be excluded, could not be ruled out,
  not excluded, not ruled out, as needed, if needed, when needed, as required, unnecessary

# These negate only themselves.
self_contained: afebrile, asymptomatic, nontender, non-tender, painless, uncomplicated

# A scope stops at these words, and at the end of a clause.
scope_ends: >-
  but, however, although, though, yet, except, because, so, since, which, who, whereas, while, therefore, then, if, unless,
  until, after, due to, despite, and he, and she, and you, and it, and they, and we, and his, and her, and your, and the,
  and was, and were, and is, and has, and had, and will, and no, and not

# After a comma, these begin a new statement rather than the next item of a list.
new_statement: >-
  he, she, you, it, they, we, the, his, her, your, patient, has, had, is, was, will, with, no, not, without, reports,
  endorses, admits, positive, just, only, now, still, likely, continue, started, and

# People other than relatives, who are in relatives.tsv.
teams:
  primary care: primary care, family doctor, general practitioner, GP
  cardiology: cardiology, cardiologist
  neurology: neurology, neurologist
  neurosurgery: neurosurgery, neurosurgeon
  nephrology: nephrology, nephrologist
  urology: urology, urologist
  oncology: oncology, oncologist
  hematology: hematology, hematologist, haematology, haematologist
  rheumatology: rheumatology, rheumatologist
  pulmonology: pulmonology, pulmonologist
  gastroenterology: gastroenterology, gastroenterologist
  endocrinology: endocrinology, endocrinologist
  dermatology: dermatology, dermatologist
  psychiatry: psychiatry, psychiatrist
  radiology: radiology, radiologist
  ophthalmology: ophthalmology, ophthalmologist
  orthopedics: orthopedics, orthopedist, orthopaedics
  pediatrics: pediatrics, pediatrician
  geriatrics: geriatrics, geriatrician
  pharmacy: pharmacy, pharmacist
  nursing: nurse, nurses, nursing staff
  social work: social work, social worker
