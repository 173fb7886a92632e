# Words that say nothing about a text's topic. Matching by shared words leaves them out.
stopwords: >-
  a about after again all also am an and any are as at be because been before being both but by can could did do does
  doing during each for from get got had has have having he her here hers him his how i if in into is it its just me
  mine more most my of on once one only or other our out over own patient she should so some such than that the their
  them then there these they this those through to too under until up us very was we were what when where which while
  who whom why will with would you your s t d ll m re ve
