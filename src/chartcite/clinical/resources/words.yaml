# The word classes that the composer's grammar knows. Any other word is taken for a noun.

determiners: the a an his her their your its our my this that these those each every any some another both all either neither most several such no
pronouns: >
  he she it they we i you him them us me there nothing none something anything everything himself herself anyone
  someone everyone nobody
auxiliaries: >
  is are was were am has have had does do did will would should shall can could may might must cannot ought
  isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't won't wouldn't shouldn't can't couldn't
  it's there's he's she's that's they're i'm i've i'll we'll we've we're you're you've you'll he'll she'll
prepositions: >
  of in on at to for with without from by after before during over under into onto through throughout via per within
  despite upon about around across along against between among near above below beyond toward towards versus vs than
  behind beside except including regarding following like off out up down since until till as given due pending plus
  secondary prior depending according
conjunctions: and or nor but so then yet
# These open a clause of their own.
subordinators: >
  if unless when whenever once while whereas although though because which who whom whose where whether that why how
  what meaning
adverbs: >
  not never also still now again already just only then later soon very too well always often sometimes ever here
  today yesterday tonight tomorrow overnight initially otherwise thereafter instead first twice afterwards away back
  thus hence moreover furthermore nevertheless nonetheless perhaps meanwhile thereupon seldom even afterward indeed
  almost rather quite somewhat much more less further ago likewise earlier least together home however therefore alone
  postoperatively
not_adverbs: family belly supply anomaly elderly likely unlikely early daily weekly monthly nightly hourly yearly apply fly july

# States that a bare noun can be said to be in: "Graft patent".
states: >
  normal abnormal negative positive unremarkable clear clean stable unstable afebrile febrile intact patent benign
  soft supple nontender non-tender tender viable gone absent present unchanged low high elevated undetectable
  therapeutic subtherapeutic supratherapeutic dry warm alert awake oriented asymptomatic symptomatic reassuring
  uneventful uncomplicated nondiagnostic indeterminate inconclusive equivocal adequate inadequate sterile regular
  irregular flat fine good poor better worse able unable comfortable independent ambulatory consistent compatible
  suggestive notable significant concerning suspicious typical likely unlikely possible probable safe unsafe necessary
  unnecessary appropriate successful unsuccessful effective ineffective sensitive susceptible resistant reactive
  nonreactive equal symmetric swollen red sore painful painless weak dilated enlarged distended nondistended thickened
  occluded healed formed suppressed limited hypotensive hypertensive tachycardic bradycardic hypoxic confused drowsy
  lethargic somnolent sweaty allergic aware agreeable euvolemic pending unclear unknown ok okay satisfactory
  acceptable unaffected unrevealing uncontrolled unrelated contraindicated ready due prolonged hot cold numb unaware
  unsteady thin tired nauseous dizzy minimal excellent immobile mobile unwell confident unresponsive responsive
  insufficient sufficient incidental available unavailable active inactive alive frail free steady strong superficial
  uncertain uncomfortable incomplete permanent temporary lifelong indefinite reversible irreversible harmless mild
  moderate severe small large brisk sluggish pale pink cloudy bloody purulent empty full tense firm tight loose rigid
  calm agitated anxious upset happy lucid delirious sleepy obtunded comatose septic anuric oliguric pregnant immune
  eligible ineligible reluctant willing unwilling interested worried concerned opposed unsure sure symmetrical
  asymmetric displaced nondisplaced unimpressive unhelpful helpful futile feasible reasonable difficult easy rare
  common borderline nonfocal non-focal nonviable necrotic infected inflamed impaired preserved blocked narrow wide
  slow rapid hoarse breathy multifactorial transient self-limited reproducible palpable audible visible detectable
  undisplaced compliant noncompliant adherent nonadherent normotensive hypothermic diaphoretic jaundiced dehydrated
  tearful wheezy breathless pain-free seizure-free continent incontinent higher larger smaller stronger weaker similar
  identical different optional mandatory essential fatal curative intermittent constant hopeful environmental smooth
  infectious malignant neuropathic worst enough intermediate dazed pristine correct nonimmune viremic horrified
  inappropriate alarmed aphasic pleasant embarrassed drenched
# With no subject, these describe the patient; the others describe what came before.
patient_states: >
  afebrile febrile alert awake oriented asymptomatic able unable comfortable independent ambulatory hypotensive
  hypertensive tachycardic bradycardic hypoxic confused drowsy lethargic somnolent sweaty allergic aware agreeable
  euvolemic tired nauseous dizzy unaware unsteady unwell unresponsive frail calm agitated anxious lucid delirious
  sleepy obtunded comatose septic anuric oliguric pregnant eligible reluctant willing unwilling interested worried
  normotensive hypothermic diaphoretic jaundiced dehydrated tearful breathless pain-free seizure-free compliant
  adherent horrified aphasic pleasant embarrassed
# Words that may stand before a noun without being one.
modifiers: >
  left right bilateral mild moderate severe small large tiny new old acute chronic upper lower repeat serial initial
  final brief slight minimal trace single multiple few no possible probable presumed suspected recent previous same
  other next last second third deep increased decreased reduced continued associated marked distal proximal anterior
  posterior medial lateral full partial complete urgent routine early late daily weekly loading resting seated
  standing starting swallowing morning evening known

# Those who act, so that "Cardiology recommended" takes no "was". Each is spoken of without "the".
services: >
  cardiology neurology nephrology urology oncology hematology haematology gastroenterology hepatology pulmonology
  psychiatry rheumatology endocrinology endocrine dermatology ophthalmology orthopedics orthopaedics neurosurgery
  radiology anesthesia pharmacy toxicology geriatrics electrophysiology gynecology obstetrics otolaryngology hospice
  nursing plastics cards renal pulmonary neuro ortho gastrointestinal ent vascular neuro-ophthalmology ethics thoracic
  pulm
actors: patient man woman family team parents couple staff service prosthetist parent mom dad police paramedics baby infant
# Someone who could be "he" or "she".
roles: >
  dr doctor physician surgeon attending resident fellow nurse consultant specialist therapist dietitian pharmacist
  neurologist cardiologist oncologist radiologist pathologist urologist nephrologist psychiatrist psychologist
  anesthesiologist gastroenterologist hematologist rheumatologist dermatologist ophthalmologist orthopedist
  pediatrician physiatrist dentist midwife chaplain interpreter provider practitioner gp pcp paramedic donor
  caregiver carer friend neighbor neighbour roommate flatmate coworker colleague teacher coach bystander guardian
role_belongings: office clinic opinion recommendation recommendations note report assessment advice view colleague team care

# Tests that show things: "CT with a mass".
studies: >
  ct cta mri mra mrcp ultrasound echo echocardiogram x-ray x-rays xray cholangiopancreatography immunohistochemistry
  radiograph radiographs film films scan imaging ecg ekg electrocardiogram eeg electroencephalogram emg doppler duplex
  angiogram angiography tomography biopsy ercp mrv eus tee tte cxr path pathology cytology endoscopy colonoscopy
  bronchoscopy urinalysis smear telemetry mammogram labs exam examination scope tap culture cultures swallow
  arthrogram angio cath catheterization ultrasounds screen panel workup work-up puncture stain venogram cystoscopy
  esophagogastroduodenoscopy xr orthostatics
# Things with a value: "Sodium 128".
measures: >
  sodium potassium chloride bicarbonate creatinine urea nitrogen glucose calcium magnesium phosphorus phosphate
  albumin bilirubin lipase amylase lactate troponin hemoglobin haemoglobin hematocrit platelets platelet count
  ferritin inr ratio a1c hba1c ph gap level levels pressure pressures pulse rate temp temperature saturation
  saturations weight bmi index score fraction gradient output protein kinase hormone antigen peptide cholesterol
  triglycerides ldl hdl urate acid cortisol ammonia osmolality aminotransferase transaminase phosphatase dehydrogenase
  d-dimer nadir peak baseline gas t target goal trough acuity volume residual t-score sugar sugars elastase
  calprotectin procalcitonin lactic cells lipoprotein severity assessment scale moca mmse nihss gcs qtc anc hcg afp
  ggt cd4 ef bsa neutrophils eosinophils lymphocytes ketones iron b12 folate tsh psa crp esr alt ast bun egfr gfr bnp
  ck ldh wbc distance capacity force loss scores glucoses sat sats pco2 po2 fev1 fvc diameter size thickness residuals
  titer titre load counts interval hr bp map cvp icp orthostatics respirations dioxide co2 bicarb segs bands
# Things that there can be: "Mild swelling".
findings: >
  pain swelling edema oedema tenderness redness erythema bruising bleeding drainage discharge rash fever fevers cough
  nausea vomiting diarrhea diarrhoea constipation weakness numbness tingling wheeze wheezes wheezing crackles murmur
  effusion fracture nodule mass lesion cyst stone stones gallstones thickening narrowing stenosis opacity infiltrate
  consolidation hematoma hemorrhage headache dizziness fatigue itching stiffness discomfort improvement concern stools
  evidence difficulty shortness palpitations crepitus atrophy scarring inflammation tear spasm irritation thrombosis
  hives flushing blurring confusion agitation distension lucency signal enhancement ballooning haziness opacities
  dilation dilatation stranding calcification calcifications shift defect leak changes ache aches sweats sweatiness
  chills bleed reticulation honeycombing extrusion laxity occlusion clubbing cyanosis rales rhonchi rebound guarding
  gallop gallops rub rubs bruit bruits asthma obesity diabetes

# Take "the" where a note drops it.
definite: >
  head neck chest abdomen pelvis back spine shoulder arm elbow forearm wrist hand thumb finger hip groin thigh knee
  leg calf shin ankle foot heel toe face scalp eye ear nose throat tongue jaw skin brain heart lung lungs liver kidney
  kidneys spleen pancreas gallbladder stomach esophagus colon bowel rectum bladder ureter prostate uterus ovary breast
  thyroid aorta artery vein valve ventricle atrium lobe duct nerve cord canal joint tendon ligament femur tibia
  humerus base apex flank sac wall fascia retina cornea appendix duodenum ileum cecum extremity quadrant legs arms
  hands feet knees ankles shins eyes ears hips bases margins incisions icu unit department room floor ward ed wound
  incision site pocket graft flap shunt dose course source cause remainder rest plan goal target family patient couple
  morning evening future area tip remnant eardrum airway bloodstream body bone belly diaphragm forehead gut mouth
  skull socket testicle placenta trachea larynx tonsil pericardium pleura septum sternum clavicle scapula patella
  fibula radius ulna labrum meniscus marrow sigmoid jejunum mesentery urethra cervix vagina scrotum orbit lip nipple
  axilla buttock buttocks fingers toes lips ribs thighs calves shoulders limb vagus cerebellum brainstem pons thalamus
  cortex appendage arch cuff trocar ventilator bedside hospital lab toilet bathroom stairs ground sun baby animal fold
  side vessel lining surface scene field team
# Take "a" where a note drops it, and "the" as a subject.
countable: >
  mass lesion cyst stone clot thrombus fracture tear effusion hematoma abscess collection infarct stroke seizure rash
  headache murmur hernia aneurysm polyp ulcer leak scar defect reaction episode attack flare exacerbation fall stent
  drain catheter tube line wire port pacemaker splint brace cast sling boot walker cane patch pump mask filter scan ct
  cta mri ultrasound echocardiogram x-ray ecg ekg electrocardiogram eeg electroencephalogram biopsy colonoscopy
  angiogram mammogram smear swab culture test panel count level sample film study duplex doppler prescription referral
  appointment visit trial taper infusion drip bolus injection transfusion letter handout diary diet history candidate
  plan dose course risk twinge laceration sprain strain puncture consultation inhaler adenoma ambulance amount balloon
  band booster bracelet defibrillator delay device diuretic drop effect factor hole implant increase decrease lens
  marker meningioma needle operation option overdose pattern period procedure program reason recheck response spacer
  spell tablet vest collar bandage binder blister bruise burn cannula capsule chance complication contracture crisis
  cough deficit discussion dressing evaluation event fistula fragment hemothorax pneumothorax infiltrate lump machine
  meeting monitor opacity pigtail pill pillow pin plate pouch prosthesis regimen relapse repair scope screen screw
  sign sleeve spike stoma stricture suture syringe tracheostomy transplant tumor vaccine variant wheelchair arthrogram
  radiograph embolus pseudoaneurysm bleed bite attempt approach setup possibility tradeoff picture window enema
  nebulizer humidifier glove shoe crutch chair car bike ladder pet dog cat job number nodule contributor tag tray gap
  pinhole cystogram audiogram bag kit pen card form tool schedule deadline dwell report meal knot apology
plurals: >
  feet teeth children people data criteria bacteria emboli thrombi vertebrae sequelae bullae diverticula varices women
  men calculi nevi foci nuclei bronchi alveoli ganglia metastases stenoses hila fistulae petechiae
singulars: >
  diabetes herpes ascites scabies rabies measles shingles series lens pancreas gas bypass news feces faeces
  orthopedics orthopaedics geriatrics obstetrics plastics
time_units: second seconds minute minutes hour hours day days week weeks month months year years night nights times
# A fragment with one of these may lie in the future or never happen, so it is given no past tense.
unsettled: if unless until till once when whenever tomorrow tonight next should would will could before pending consider whether
# A fragment after one of these states an aim, not a result.
aims: goal goals target targets aim keep maintain titrate
# Treatments that the drug glossary does not name: "Antibiotics stopped" takes "were".
treatments: >
  antibiotic antibiotics steroid steroids anticoagulation anticoagulant anticoagulants diuretic diuretics diuresis
  fluids oxygen sedation medication medications medicine medicines drug drugs dose doses drip infusion diet feeds
  feeding hormones therapy treatment chemotherapy radiation dialysis blocker inhibitor statin opioid opioids
  benzodiazepine pressors vasopressors supplements nutrition taper prophylaxis antidepressant antipsychotic antiviral
  antifungal antiplatelet sedative laxative laxatives pills drops cream inhaler nebulizers insulin pressor blockers
  transfusion transfusions immunosuppression
# "No ..." with one of these reports an absence. With another noun it may be an order: "No driving".
absences: >
  sign signs evidence need indication role change changes event events episode episodes response recurrence symptoms
  complication complications abnormality abnormalities deficit deficits history injury trauma loss growth issues
  problems infection disease leak blood clot clots rebound progression involvement cause source benefit findings
  concerns distress chills sweats disturbance disturbances deformity instability obstruction spread allergies
# These take "of" and a phrase that can hold its own participle, so they are never taken for a subject.
abstractions: history evidence concern risk risks sign signs episode episodes possibility chance
activities: driving lifting swimming bathing running smoking sports alcohol exercise sex intercourse straining flying soaking baths
# A lesion or a drug has these, so "Has ..." is not said of the patient.
properties: potential features appearance margins borders role effect effects benefit value half-life activity enhancement
advice: precautions instructions options results findings benefits alternatives prognosis consent rest ice diagnosis
bookings: follow-up review visit appointment recheck referral tests bloods examination
# Left as written for a clinician: the short form is what colleagues write to each other.
clinicians_shorthand: >
  A1c HbA1c INR ALT AST GGT LDH CK CRP ESR BNP TSH PSA AFP LDL HDL eGFR GFR BUN WBC ANC MCV hCG QTc pCO2 IgA IgE IgG IgM
  G6PD HLA ANCA PCR EEG EMG ECG EKG ERCP MRCP MRV CTA EUS MoCA MMSE NIHSS GCS TIMI CAM PECARN CHADSVASc CHA2DS2-VASc FVC FEV1
  COPD MRSA MSSA CMV EBV HSV VZV RSV NSAID SSRI ACE tPA BCG Hib BiPAP ECMO PICC TIPS VATS mcg cc Gy mEq
# Kept with a capital inside a sentence.
names: >
  dr mr mrs ms miss i foley doppler holter coombs gram crohn parkinson alzheimer hodgkin graves cushing addison lyme
  bell barrett hashimoto raynaud baker achilles gleason glasgow apgar whipple hartmann nissen mohs pap epley romberg
  gartland salter lille babinski lachman mcmurray murphy tinel phalen homans hawkins neer spurling wells bethesda swan
  blakemore dobhoff impella kegel tdap english spanish medicare medicaid monday tuesday wednesday thursday friday
  saturday sunday january february april june july august september october november december dix
# Auxiliaries that take a bare verb.
modals: should must can may might could cannot will would
# These stand where an article would.
numbers: one two three four five six seven eight nine ten twelve nil likely little half many few enough
# An entry that opens with one of these lists nothing.
nothing_to_list: noncontributory non-contributory unremarkable unknown
# As a label or before "=", these take "was": "Cause of death: sepsis".
equated: cause source etiology culprit trigger diagnosis organism explanation reason result
# Keep their capitals, as a warning.
stressed: no not never stop
# In capitals these are short forms, though the lists above have them.
initials: >
  ct cta mri mra ecg ekg eeg icu ed ent gp pcp ace aids all rice map cast tips pet men fast stat sign nice dash pace
  care soap
# Take "the" as a subject, and nothing as an object.
known: >
  antidepressant antibiotic statin steroid rate rhythm number reading score pulse illness injury problem pregnancy
  picture pattern timing vaccine voice stump result risk sleeve
# These need no article, though they are parts of the body or stand as a subject.
mass_nouns: >
  cartilage tissue mucosa plasma serum bile fat marrow fluid lymph collagen myelin sinus sensation mentation strength
  speech vision gait sleep appetite memory recall mood surgery care blood urine stool work rest exercise alcohol smoke
  water food air time recovery recurrence relapse healing death life pregnancy today tomorrow medicine neuro rehab
  flow function motion tone output intake nutrition weight shock stress activity yeast bacteria one glue pus behavior
  control muscle
# Short words that lose their capitals. Any other of three letters could be a short form, as "LET" is.
stressed_small: >
  and but can out off the for was are any of to in on you may his her she has had due now new low eye pre at
# A finding straight after one of these is what it showed: "MRI left frontal mass".
imaging: ct cta mri mra echocardiogram echo ultrasound x-ray doppler duplex
# Verbs, though their base form is as often a noun or an adjective.
never_nouns: >
  lowers clears closes opens slows narrows completes corrects produces affects eases follows manages favors wakes
  presents helps
# As a label, these take "was" before whatever follows: "Diet: as tolerated".
specified: anesthesia diet activity condition
# A supplied subject goes after these.
connecting: otherwise thereafter today tonight yesterday overnight initially instead
# What these say of a noun may hold for the nouns listed after it: "Declined surgery, chemotherapy".
hedging: >
  possible possibly probable suspected presumed doubt suspect suspicion suspicious rule exclude risk risks concern
  concerning question versus vs consider considering differential avoid avoided avoiding declined declines refused
  refuses stop stopped hold held holding discontinue discontinued allergic allergy history prevent prevention
  prophylaxis screen screening monitor watch warned unlikely off free instead tried
# Conditions in plain English, which the glossary has no need to explain.
illnesses: disorder cancer tumor disease failure syndrome injury infection stroke seizure seizures
# After a noun phrase these can only be its verb.
sure_verbs: >
  raises lowers showed shows revealed reveals demonstrates rose fell grew led carries became remained remains took came went began
  indicates suggests requires persisted persists recurred expects recommends believes tends seems appears prevents
  yielded explains comes wears worked got collapsed predisposes
# The same, when an object or a clause follows.
sure_before_object: >
  demonstrated confirmed produced caused found identified required means mean takes makes
  indicated suggested excluded advised recommended favors made gave saw prompted suspects presume
organs: gallbladder appendix spleen uterus ovary ovaries kidney colon sigmoid ileum thyroid prostate testis tonsils lobe
troubles: toxicity inability intolerance weakness elevation decline failure
