# The only words that the constrained writer may add to a statement, or take from it.
# None of them denies, doubts, orders events or names a cause.
linking: a an the is are was were be been being has have had and with of it that which there also showed noted
# The composer's frames, which the writer may replace with a subject and a verb.
frame: '\bthe note (?:also )?(?:describes|says|records|adds|lists|specifies|reports)\b:?'
