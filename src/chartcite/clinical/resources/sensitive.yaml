# Topics that a reviewer should see before a reply is sent. Each pattern matches whole words, in any letter case
# except inside (?-i:...). A denial counts too: "no sign of cancer" is still news about cancer.
cancer:
  - cancers?|cancerous|precancerous|malignan\w+|\w*carcinomas?|\w*sarcomas?|lymphomas?|leuka?emias?|melanomas?|myeloma
  - \w+blastoma|glioma|mesothelioma|tumou?rs?|metasta\w+|mets|neoplas\w+|chemo\w*|radiotherapy|oncolog\w+|bi-?rads
  - (?-i:AML|CLL|CML|DCIS|NSCLC|SCLC|HCC|RCC|GBM|DLBCL)
prognosis:
  - prognos\w+|life expectancy|terminal(?! ile)\w*|hospice|palliative|end[- ]of[- ]life|end[- ]stage|incurable|surviv\w+
  - comfort (?:care|measures)|goals of care|(?:days|weeks|months|years?) (?:left|to live)|dying|brain death|mortality
  - (?-i:DNR|DNI|CMO|GOC)
pending results:
  - pending|awaiting|awaited|not (?:yet )?(?:back|resulted|finali[sz]ed)|preliminary|prelim|results? to follow
sexually transmitted infection:
  - hiv|(?-i:AIDS|STIs?|STDs?|HPV|HSV-?2|PrEP|RPR)|syphilis|gonorrh\w+|chlamydia|trichomon\w+|genital (?:herpes|warts?)
  - sexually transmitted|antiretroviral\w*|biktarvy|truvada|descovy|dolutegravir|pelvic inflammatory disease
pregnancy:
  - pregnan\w+|miscarr\w+|abortion|stillb\w+|gestation\w*|trimester|prenatal|antenatal|postpartum|fetal|foetal|fetus
  - (?:beta[- ]?|b-?)?hcg|ectopic(?! beat| atrial)|infertility|pre-?eclampsia
mental health:
  - (?<!ST )(?<!segment )(?<!respiratory )depression|depressive|anxiety|panic|bipolar(?! caut)|schizo\w+|psychos[ie]s|psychotic
  - psychiatr\w+|suicid\w+|self[- ]harm|harming (?:him|her|your)self|mania|manic|anorexia nervosa|bulimia|eating disorder
  - personality disorder|(?-i:PTSD|OCD|ADHD|MDD|GAD|SI)(?! joint)|phq-?9|intentional overdose
substance use:
  - alcohol\w*|etoh|(?:substance|drug|opioid|cannabis) (?:use|abuse|misuse|dependence)|addict\w+|overdos\w+|sober|sobriety
  - cocaine|heroin|methamphetamine|cannabis|marijuana|methadone|buprenorphine|suboxone|naloxone|illicit|intoxicat\w+
  - (?-i:IVDU|IVDA|AUD|OUD|CIWA|THC)|(?:drug|tox\w*) screen
abuse:
  - (?:child|elder|sexual|physical|emotional|domestic|verbal) (?:abuse|violence|neglect)|abusive|abused|assault\w*|raped?
  - partner violence|non-?accidental|protective services|safeguarding|trafficking|unsafe at home|(?-i:IPV|CPS)
