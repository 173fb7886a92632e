# Topics that a reviewer should see before a reply is sent. A denial counts too: "no sign of cancer" is still news
# about cancer. Each pattern matches whole words: in any letter case, or under `capitals` only as written.
# The review page runs them on the reply as well, so keep to what Python and JavaScript read alike.
cancer:
  words:
    - cancers?|cancerous|precancerous|malignan\w+|\w*carcinomas?|\w*sarcomas?|lymphomas?|leuka?emias?|melanomas?|myeloma
    - \w+blastoma|glioma|mesothelioma|tumou?rs?|metasta\w+|mets|neoplas\w+|chemo\w*|radiotherapy|oncolog\w+|bi-?rads
    - radiation (?:therapy|treatments?)|hodgkin\w*|gleason|high[- ]grade (?:dysplasia|squamous)
  capitals: AML|CLL|CML|DCIS|NSCLC|SCLC|HCC|RCC|GBM|DLBCL|HSIL
prognosis:
  words:
    - prognos\w+|life expectancy|terminal(?! ile)\w*|hospice|palliative|end[- ]of[- ]life|end[- ]stage|incurable|surviv\w+
    - comfort (?:care|measures)|goals of care|(?:days|weeks|months?|years?|long|time) (?:left )?to live(?! (?:with|in|at|alone))
    - brain death|mortality|(?:am|are|is|be|i'm|'re|'s|actively) dying(?! (?:to|for|down|my))|going to die
    # Time left is a prognosis when it is a person's and nothing follows, and not when pills or leave run out.
    - how (?:long|much (?:time|longer)) (?:do|does) (?:i|he|she|(?:my )?\w+) have(?:\sleft)?(?=\s*[?.!]|\s*$)
    - (?:says?|said|told (?:me|us)|thinks?|estimates?) (?:that )?(?:i|you|he|she) (?:\w+ )?ha(?:s|ve|d) (?:\w+ ){0,3}(?:weeks|months|year) left(?=\s*[?.!]|\s*$)
  capitals: DNR|DNI|CMO|GOC
pending results:
  words:
    - pending|awaiting|awaited|not (?:yet )?(?:back|resulted|finali[sz]ed)|preliminary|prelim|results? to follow
sexually transmitted infection:
  words:
    - hiv|syphilis|gonorrh\w+|chlamydia|trichomon\w+|herpes(?! zoster)|genital warts?|human immunodeficiency|(?:human )?papillomavirus
    - sexually transmitted|antiretroviral\w*|biktarvy|truvada|descovy|dolutegravir|pelvic inflammatory disease|mpox
  capitals: AIDS|STIs?|STDs?|HPV|HSV(?:-?[12])?|PrEP|RPR
serious infection:
  words:
    - hep(?:atitis)?\.?[- ]?[bcd](?! (?:vaccin|shot|immuni[sz]|booster|series))|viral hepatitis|hcv|hbv|hbsag|viral load
    - tuberculosis|quantiferon
  capitals: TB
serious diagnosis:
  words:
    - dementia|alzheimer\w*|parkinson\w*|multiple sclerosis|amyotrophic|motor neurone? disease|huntington\w*|cirrhosis
  capitals: ALS
genetic result:
  words:
    - brca-?[12]?|lynch syndrome|pathogenic (?:variant|mutation)|genetic (?:test\w*|results?|screen\w*)|trisomy|down'?s? syndrome|paternity
pregnancy:
  words:
    - pregnan\w+|miscarr\w+|abortion|stillb\w+|gestation\w*|trimester|prenatal|antenatal|postpartum|fetal|foetal|fetus
    - (?:beta[- ]?|b-?)?hcg|ectopic(?! beat| atrial)|infertility|pre-?eclampsia
mental health:
  words:
    - (?<!\bST )(?<!segment )(?<!respiratory )depression|depressive|anxiety|panic|bipolar(?! caut)|schizo\w+|psychos[ie]s|psychotic
    - psychiatr\w+|suicid\w+|self[- ]harm|harming (?:him|her|your)self|mania|manic|anorexia nervosa|bulimia|eating disorder
    - personality disorder|phq-?9|intentional overdose
  capitals: (?:PTSD|OCD|ADHD|MDD|GAD|SI)(?! [Jj]oint)
substance use:
  words:
    - alcohol\w*(?! (?:swab|wipe|pad|gel))|etoh|(?:substance|drug|opioid|cannabis) (?:use|abuse|misuse|dependence)|addict\w+|overdos\w+
    - cocaine|heroin|methamphetamine|cannabis|marijuana|methadone|buprenorphine|suboxone|naloxone|illicit|intoxicat\w+
    - (?:drug|tox\w*) (?:screen|test)|sober|sobriety
  capitals: IVDU|IVDA|AUD|OUD|CIWA|THC
abuse:
  words:
    - (?:child|elder|sexual|physical|emotional|domestic|verbal) (?:abuse|violence|neglect)|abusive|abused|assault\w*|raped?
    - partner violence|non-?accidental|protective services|safeguarding|trafficking|unsafe at home
  capitals: IPV|CPS
