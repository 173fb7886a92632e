# The small words that a note drops or writes as a sign: a regular expression, and what stands in its place.
# They apply in order, after shorthand is spelled out. ARROW stands for any arrow.

' (?<=[A-Za-z] )(?<!from )(?<!of )(?<!to )(?<!at )(?<!by )(?<!than )(?=\d[\d.,/]{0,9}%?ARROW\d)': " from "
' \+ (?<=[A-Za-z\d%)] \+ )(?=[a-z]{2}|[A-Z]|\d+%\s)(?!(?:for|on|in|with|and|but|at|so)\b|w/)': " and "
'\?(?<![^ (]\?)(?<!\w \?) ?(?=(?:post-|pre-|due|secondary|related|from)|\w+(?:al|ic|ed)(?:[.,;]|$))': "possibly "
'\?(?<![^ (]\?)(?<!\w \?) ?(?=[A-Za-z])': "possible "
'\+(?<=[A-Za-z] \+)(?=[,.;]|$| (?:for|in)\b)': positive
'\?(?<= \?)(?= of\b)': the question
' (?:(?<=[ -]day history )|(?<=[ -]week history ))(?!of\b|ago\b)(?=[a-z])': " of "
' (?<=\bpeaked )(?=\d[\d.,]*(?:$|[,;.]| (?:and|on|then|at|with)\b))': " at "
' (?:(?<=\bCT )|(?<=\bMRI ))(?=(?:head|brain|chest|abdomen|neck|pelvis|(?:cervical\s|lumbar\s|thoracic\s)?spine)\b(?!-| wall))': " of the "
're(?<=[a-z] re):?(?= [a-z])': about
'[Nn]il(?<![\w-].{3})(?= [a-zA-Z])(?! (?:by|per|else|of|on|at|in|significant|acute|known|regular|noted|relevant)\b)': "no"
'\+(?<=[A-Za-z]{3}\+)(?=[,.;]|$)': " positive"
'℅': complains of
'/(?<=[a-z\d]/)(?<![gL]/)(?<!\bnight/)(?=(?:day|week|night|month)\b)': " per "
' (?<=[a-z] )(?:(?<=\bin )|(?<=\bto ))(?=[1-9]\d?0s\b)': " the "
' (?:(?<=\brate )|(?<=\srate\xa0)|(?<=pressure )|(?<=saturations )|(?<=glucoses ))(?=[1-9]\d?0s\b)': " in the "
' (?:(?<=[Dd]ied )|(?<=peacefully )|(?<=[Pp]ronounced )|(?<=[Ee]xpired )|(?<=[Aa]rrived ))(?=(?:0\d|2[1-3]):?[0-5]\d\b)': " at "
' (?<=\d milliliters )(?=(?!per|an|of|and|or|in|on|at|to|over|with|every|daily|was|were|from|total|by|out|then|but|so)[a-z]+ (?:fluid|blood|urine|pus)\b|(?:fluid|blood|urine|pus)\b)': " of "
's(?<=\bantibiotics)(?= (?:courses?|therapy|coverage|choice)\b)': ""
' (?:(?<=\b[Oo]n )(?=(?:day|morning|night) of\b)|(?<=[a-z] )(?<!\b[Tt]he )(?<!\b[Tt]hat )(?<!\b[Aa] )(?<!\b[Ff]or )(?=(?:same day|same night|next morning|next day)(?:[.,;]|$)))': " the "
'operative(?:(?<=intraoperative)|(?<=preoperative)|(?<=postoperative))(?<!\b(?:is|as|re) .{13})(?=[,.;:]|$| (?:with|but|on|for|in|to)\b)': operatively
' (?:(?<=[Rr]echeck )|(?<=[Rr]escan )|(?<=[Rr]etest )|(?<=[Rr]eview )|(?<=ollow.up ))(?=\d[\d-]*(?: to \d+)? (?:days?|weeks?|months?)(?:[.,;]|$| (?:if|or|with|for)\b))': " in "
'saw(?:(?<=[it]ry saw)|(?<=ogy saw)|(?<=ics saw)|(?<=ery saw))(?=[,.;]|$)': saw the patient
' (?:(?<=\b[Ii]n )|(?<=\b[Oo]ver )|(?<=\b[Ff]or )|(?<=[Ww]ithin )|(?<=[Dd]uring ))(?=(?:first|next|last|past) (?:\d|few\b|several\b|couple\b))': " the "
' (?:(?<=[Ww]atched )|(?<=[Oo]bserved )|(?<=[Mm]onitored ))(?=\d+ (?:hours|days)\b(?! (?:ago|later|after|before|prior)))': " for "
'^[Bb]y mouth(?= [a-z]{6})': oral
' (?<=[Aa]dvised )(?=(?:continue|take|stop|avoid|try|see|keep) )': " to "
'^Re(?= [a-z])': regarding
' (?<=[Nn]o history )(?!(?:of|or|and|to|is|was|in|on|for|from|that|given|available|suggest\w*|concern\w*|consistent)\b)(?=[a-z])': " of "
' (?:(?<=^[Mm]other )|(?<=^[Ff]ather )|(?<=^[Ss]ister )|(?<=^[Bb]rother ))(?=history of\b)': " has a "
' (?i:(?<=condition )of (?:the )?patient(?= (?:at|on|upon) |:))': ""
's(?<=\b1/[24] packs)(?<!\d.1/[24] packs)\b': ""
# A dose with no unit must not run into its frequency: "4 four times a day".
'(?<=\d) (?=(?:two|three|four|five|six) times (?:a|per|daily)\b)': ", "
