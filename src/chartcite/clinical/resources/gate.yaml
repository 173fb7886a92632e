# What the gate's exact checks take to mean the same, and to mean the opposite.

# Units that convert, each with its size.
measures:
  time: {second: "1", minute: "60", hour: "3600", day: "86400", week: "604800", month: "2629800", year: "31557600"}
  mass: {pg: "1e-12", ng: "1e-9", mcg: "1e-6", mg: "1e-3", g: "1", kg: "1000"}
  volume: {mcl: "1e-6", ml: "1e-3", dl: "0.1", l: "1"}
  length: {mm: "1e-3", cm: "1e-2", m: "1"}

# Kind of problem, then axes. An axis lists its poles, each as the words that name it. A claim is wrong if it names one
# pole where the evidence names another. Left, right and both sides are facts (cues.yaml), and need no entry.
opposites:
  side:
    - ["upper, superior, superiorly, top, apical, apex, proximal, proximally, uppermost", "lower, inferior, inferiorly, bottom, basal, basilar, base, bases, bibasilar, bibasal, distal, distally, low back"]
    - ["front, frontal, bifrontal, anterior, anteriorly, ventral, forehead, palmar, volar", "the back, back of, back wall, back part, posterior, posteriorly, rear, occipital, dorsal, dorsum"]
    - ["medial, medially, inner, inside, inward, inwards, internal, internally", "lateral, laterally, outer, outside, outward, outwards, external, externally"]
    - ["radial, thumb side", "ulnar, little finger side"]
    - ["ascending", "descending"]
    - ["above, above-knee", "below, below-knee"]
    - ["same side, same arm, same leg, same eye, this arm, that arm, this leg, that leg, that side, that eye, ipsilateral, operated, affected side, injured side", "opposite, other side, other arm, other leg, other eye, contralateral, unaffected side, uninjured side"]
    - ["one side, one-sided, unilateral, unilaterally", "both sides, bilateral, bilaterally"]
  time:
    - ["seconds", "minutes", "hours", "days", "weeks", "months", "years"]
    - ["morning, mornings, a.m., breakfast, on waking", "lunch, lunchtime, noon, midday, afternoon", "evening, evenings, dinner, supper, night, nights, nightly, bedtime, overnight, tonight, nocturnal"]
    - ["same day, same-day, today, that day", "next day, next-day, tomorrow, following day"]
    - ["asleep, sleep, sleeping", "awake"]
    - ["childhood", "adulthood"]
  number:
    - ["double, doubled, doubles, doubling, twofold", "triple, tripled, triples, tripling, threefold", "halve, halved, halves, halving"]
    - ["teaspoon, teaspoons, teaspoonful", "tablespoon, tablespoons, tablespoonful", "cup, cups, cupful"]
    - ["minority", "majority"]
  order:
    - ["before, beforehand, prior to, pre, preceding, precede, preceded, preoperative, preoperatively, until, ahead of", "after, afterward, afterwards, following, post, postoperative, postoperatively, thereafter, once"]
  direction:
    - ["increase, increases, increased, increasing, rise, rises, rose, risen, rising, raise, raises, raised, raising, up, higher, high, elevated, climbed, grew, grown, growing, growth, larger, enlarged, gain, gained, more", "decrease, decreases, decreased, decreasing, reduce, reduces, reduced, reducing, reduction, lowered, lowers, lowering, lower, low, fell, fall, falls, fallen, falling, drop, dropped, dropping, down, shrank, shrunk, shrink, shrinking, smaller, loss, lost, less, fewer", "unchanged, stable, steady, no change"]
    - ["improve, improves, improved, improving, improvement, better, eased, eases, ease, relieved, relief, resolved, resolve, resolving, recovered, recovering", "worsen, worsens, worsened, worsening, worse, deteriorated, deteriorating, aggravated"]
    - ["start, starts, started, starting, begin, began, begun, initiated, added, continue, continues, continued, continuing, resume, resumed, restart, restarted", "stop, stops, stopped, stopping, discontinue, discontinued, ceased, quit, hold, held, holding, withheld, paused"]
    - ["positive", "negative"]
    - ["normal", "abnormal"]
    - ["benign", "malignant"]
    - ["mild, mildly", "moderate, moderately", "severe, severely"]
    - ["temporary, temporarily, transient", "permanent, permanently"]

# "Left" is no side before these words.
left_as_verb: off, because, about, for, as, it, them, him, her, on, at, until, when, so, unchanged, intact, uncovered, an

# A sentence that has one of these leaves room for doubt, whichever doubt the evidence has.
hedges: >-
  can, should, would, if, whether, risk, chance, chances, estimated, suggested, considered, felt, judged, appear,
  appeared, apparent, expected, most, some, sometimes, attributed, concern, suspicious, not, favors, pointed, points

# Words that make a claim surer than evidence without them.
certainties: >-
  definite, definitely, definitively, certain, certainly, certainty, always, guaranteed, guarantees, guarantee, proven,
  conclusively, undoubtedly, invariably, confirmed, confirming, confirms, confirmatory, prove
