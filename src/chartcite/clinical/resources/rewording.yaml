# What the writer may do with a sentence's words.

# Known to patients, or plain to the writer without a hint. They get no plain words.
familiar: >-
  w/, w/o, pt, pts, mcg, cc, mEq, uL, kPa, mg/kg, mcg/kg, stent, stents, biopsy, biopsies, biopsied, admission, labs, colonoscopy,
  hospice, hepatitis, leukemia, cataract, cataracts, chest tube, chest tubes, catheter, catheters, scrotum, rectum, retina, duct,
  cartilage, ligament, cyst, cysts, psychiatry, life expectancy, general anesthesia, bronchitis, cannabis, nauseated, winded,
  paranoia, agitation, relieved, transferred, enrolled, suctioned, presumed, resistant, reversible, floaters, spacer, decongestants,
  urinary, urination, viral, infant, temporarily, circulation, malnutrition, hallucinations, opioids, epidural, sinus, ulcer, ulcers,
  on hold, be fatal, robotic, frozen shoulder, growth plate, aortic valve, fingersticks, tarry, pap, aspirin, insulin, ibuprofen,
  tylenol, advil, motrin, aleve, benadryl, penicillin, morphine, vaseline, folic acid, miralax, tums

# The sentence leans on the one before it, which the writer is then shown.
leans: |
  ^\W*(?:\w+,? ){0,2}(?:this|these|that|those|it|they|both|the (?:latter|former|dose))

# The next three lists hold in any form of a word. Denials, doubts, conditions and causes are compared by their sense as well.

# They state no fact, and may be added or left out.
linking: >-
  a an the this that these those it its itself there here be is was been being am are have has had do did will would shall should must
  can cannot could may might won wo ca s t d ll m re ve i me my myself we us our you your yourself he him his himself she her herself
  they them their themselves who whom whose which what where when while how and or nor either neither both also as at by for from in
  into of on onto to with within about over under through via per than then so such but however although though whereas because since
  due therefore if no not none without any some one up out off back down along plus w o x pt pts patient please pls doctor dr team
  show find see take use go come give get put make keep need call say tell ask plan test result level dose time medicine medication
  include place wear mean happen ok okay yes now well too each other another own around during like

# They may be added.
glue: >-
  scan people surgery treatment treat earlier stay check diagnose cause hospital result feel condition list problem sample report exam
  visit surgeon advise advice refer reach area amount allergic allergy agree want bring measure think reading prescription count
  procedure operation illness follow look become receive score number apply involve explain way person afterward

# They may be left out.
filler: >-
  note noted state report diagnosis diagnoses history hx status flag present presents impression indication indications reason consultation
  examination exam procedure understand chief complaint complain component value comment assessment course perform obtain represent
  occur require provide actually addition additionally unfortunately honestly fact basis point upon according regard regarding respect
  terms mr mrs ms miss sir madam gentleman lady man woman male female pleasant very really quite basically overall case time
  review directions sig name type date remain continue indeed otherwise kind sort thank thanks

# Words and signs of one line may stand for each other.
alike: |
  + positive
  ? question possible possibly
  > ≥ more higher greater above least exceed longer older
  < ≤ less lower fewer below most younger
  prior pre before previous previously earlier past former ago
  post after following later afterward subsequent subsequently
  immediate immediately prompt promptly right away
  worsen worse worsening
  improve better improvement
  fail failure work
  feel felt think thought believe
  remain continue still stay persist
  start begin began onset initial initially first
  stop discontinue
  loss lose lost
  inability unable able
  face facial
  surgery surgical operation operative preoperative postoperative
  til till until
  rise raise rose increase high elevated
  diet eat food
  again re repeat
  never ever
  last duration
