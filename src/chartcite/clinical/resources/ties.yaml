# How a sentence depends on its neighbour. Each pattern is matched at the start of the sentence, in any letter case.

# It limits or reverses the sentence before it, so it is brought in whenever that one is used.
qualifies:
  - however|but|except|unless|nevertheless|nonetheless|that said|even so|on the other hand|only if|instead
  - otherwise,|if (?:not|so)\b
  - if (?:this|that|these|those|it) (?:happens?|occurs?|fails?|does not|doesn't)
  - (?:this|that|it) was (?:later|then|subsequently) (?:stopped|discontinued|held|changed|cancell?ed|ruled out|reversed)

# It cannot be read without the sentence before it, which is brought in.
refers_back:
  - (?:this|that|these|those) (?:is|was|are|were|has|have|had|will|would|can|could|may|might|should|does|did|do|seems?|appears?|shows?|reveals?|means?|\w+ly|[a-z]{3,}ed)\b
  - (?:it|they) (?!\w+ (?:\w+ ){0,3}(?:that|whether)\b)(?!appears that|seems that|told|warned|explained|recommended|expected)
  - both (?:were|are|have)|neither (?:was|is)|the (?:latter|former)|(?:any|all|none|either|both) of (?:these|those|them)
  - (?:after|before|until|since|despite|for|because of|given) (?:that|then|this|these)(?:,| he| she| the| we| I\b)
  - if (?:this|that|these|those|it|they)\b
  - (?:blamed on|done (?:on |HD|POD))
  - (?:attributed|felt|thought|presumed|believed) (?:to|due|secondary|2/2|likely)
  - (?:resolved|improved|responded|relieved|removed|expected|treated) (?:w/|with|to|by|after|on|in|HD|POD)
  - therefore|thereafter|as a result|consequently

# It reads on from the sentence before it: if both are used, they are kept or dropped together.
reads_on:
  - if|then|otherwise|so|also|likewise|until then|this|these|that|those|it|they|such|given (?:this|these|that)
  - .{0,200}\b(?:the|this|that|both) (?:drugs?|medications?|medicines?|dose|latter|former)
