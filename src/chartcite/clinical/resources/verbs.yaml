# The verbs that the composer knows, by base form. It never completes a fragment around a verb that is not here.

# base/past/participle
irregular: >
  be/was/been have/had/had do/did/done go/went/gone undergo/underwent/undergone take/took/taken give/gave/given
  see/saw/seen show/showed/shown grow/grew/grown awake/awoke/awoken fall/fell/fallen rise/rose/risen
  become/became/become come/came/come begin/began/begun feel/felt/felt think/thought/thought find/found/found
  hold/held/held withhold/withheld/withheld keep/kept/kept send/sent/sent tell/told/told say/said/said make/made/made
  get/got/gotten bring/brought/brought draw/drew/drawn withdraw/withdrew/withdrawn drink/drank/drunk eat/ate/eaten
  drive/drove/driven wear/wore/worn sleep/slept/slept wake/woke/woken lose/lost/lost meet/met/met speak/spoke/spoken
  teach/taught/taught understand/understood/understood know/knew/known mean/meant/meant choose/chose/chosen
  write/wrote/written run/ran/run sit/sat/sat stand/stood/stood break/broke/broken bleed/bled/bled
  rebleed/rebled/rebled seek/sought/sought lead/led/led hear/heard/heard spend/spent/spent fly/flew/flown
  swim/swam/swum bend/bent/bent buy/bought/bought cut/cut/cut put/put/put let/let/let quit/quit/quit hurt/hurt/hurt
  spread/spread/spread shrink/shrank/shrunk leave/left/left build/built/built throw/threw/thrown
  forget/forgot/forgotten catch/caught/caught undertake/undertook/undertaken creep/crept/crept lie/lay/lain
  blow/blew/blown swing/swung/swung read/read/read feed/fed/fed forbid/forbade/forbidden bite/bit/bitten

doubles_last_letter: >
  stop drop plan admit transfer refer defer recur occur control prefer clip scan tap trip slip skip dip step omit
  submit permit wrap rub cap swap clot trap knit flag tip

# With no subject, the patient does these: "Denies fever".
patient: >
  deny report state endorse complain present develop undergo tolerate have take live smoke drink receive require
  describe notice experience vomit void ambulate walk eat sleep want wish prefer understand verbalize ask request
  arrive wear use need feel respond defervesce rebleed desaturate recall say wake spike consent attend manage dislike
  drive swing shout realize awake refuse decline hope worry know remember recognize

# Courses that a thing takes by itself, so never "was ...": "Creatinine improved".
course: >
  resolve improve worsen peak fall rise drop recur persist normalize normalise stabilize stabilise settle subside
  progress recover heal fade remain stay become appear seem occur happen last climb dip plateau trend rebound return
  respond fail grow shrink spread recede disappear develop emerge come go die arrive bleed rebleed drift range radiate
  linger regress ease tend vary fluctuate deteriorate depend differ result lag hurt look track run flare creep stiffen
  soften shrivel relapse abate cease defervesce reactivate re-expand expand sicken tighten loosen shift wax wane
  evolve slow knit decompensate reaccumulate accumulate rupture enlarge mature calcify dissipate diminish lessen
  resorb throb regrow

# A thing does these to an object: "CT showed a mass".
active: >
  show reveal demonstrate grow confirm suggest indicate cause mean make need require yield exclude include involve
  measure reach help prevent relieve produce provoke trigger fit favor favour support explain outweigh lead contain
  represent reflect have take carry affect prompt allow argue find lower raise rule warrant give get hasten constrict
  dilate irritate inhibit suppress mimic mask protect block drive risk compromise bypass alter limit predict reduce
  damage harm kill restore

# Done to a thing, so a bare participle takes "was": "Drain removed".
passive: >
  remove place give hold withhold send obtain perform do order prescribe recommend advise discuss explain review
  provide offer add discontinue restart resume switch titrate uptitrate taper wean transition convert replace replete
  correct repair drain pull insert apply inject administer infuse transfuse note see find identify detect observe
  appreciate visualize attribute think feel believe presume suspect consider expect anticipate plan schedule arrange
  book defer postpone cancel delay avoid attempt try repeat recheck check draw collect take use treat manage control
  consult notify inform update counsel warn instruct encourage teach tell reassure refer admit transfer discharge
  intubate extubate reintubate diagnose confirm exclude rule indicate need require complete clip coil resect excise
  biopsy debride irrigate suture staple ligate cauterize embolize stent aspirate evacuate reduce adjust document
  initiate fit implant extract retrieve reverse request sign issue dispense refill renew submit keep leave
  make monitor follow inspect examine evaluate assess test screen pack splint cast dress clean clamp exchange deliver
  load bolus dose substitute judge deem estimate interpret relieve complicate accompany associate allow permit relate
  lift preserve maintain achieve establish pursue supply lower raise culture mobilize reposition sedate rewarm
  downtitrate amend delete omit flag file disclose abandon choose mail disconnect enter record graft blame cap abort
  favor favour approve decompress decannulate cannulate cardiovert ablate anticoagulate paralyze flush lavage suction
  reinsert relocate realign immobilize fuse fix amputate incise lance unroof inflate deflate deploy revise upsize
  downsize narrow broaden escalate de-escalate liberalize restrict limit pause interrupt skip miss stagger bridge
  dilute mix capture trace isolate crossmatch discourage prohibit forbid contraindicate warrant justify reschedule
  waive involve engage enroll educate witness palpate hear elicit measure calculate classify activate trigger provoke
  induce prevent protect spare sacrifice injure damage stretch compress trap displace dislodge kink seal glue wrap
  elevate restrain secure discard fill fax forward highlight clarify verify reconcile triple lengthen shorten extend
  optimize supplement replenish rehydrate hydrate nebulize vaccinate immunize anesthetize scan rescan revisit
  reconsider reassess re-evaluate address answer acknowledge honor respect pronounce declare localize lyse dissolve
  drill fashion create reconstruct reattach anchor tighten loosen reprogram interrogate call coach stress know

# Of those, a person or a service also does these with no object, so only a known thing takes "was": "Surgery reviewed".
agentive: >
  review see evaluate assess examine recommend advise discuss explain offer follow feel think believe note find suspect
  consider expect anticipate plan request order attempt try call consult counsel warn instruct encourage teach tell
  reassure refer admit treat manage sign approve confirm observe monitor check recheck reassess re-evaluate defer
  choose favor favour prescribe know hear inform update notify deliver attribute use need require take leave
# What follows these may all be reported speech, so it is never cut at a comma.
reporting: say state report explain tell think feel believe advise warn recommend suggest claim worry fear stress
# These settle a step that is still to come, so they are past though it is not.
arranging: schedule plan order recommend advise hold defer book expect teach tell instruct warn

# Either happens or is done: "Bleeding stopped", but "Heparin was stopped". Only a medicine gets "was".
either: >
  start stop begin continue increase decrease change decline accept advance clear close open double finish halve

# With no subject and no object, done to the patient: "Admitted to the ICU".
done_to_patient: >
  admit readmit transfer discharge intubate extubate reintubate diagnose refer see counsel warn instruct advise
  encourage tell teach reassure educate transfuse diurese dialyze resuscitate anticoagulate sedate load monitor
  observe bring evaluate examine vaccinate release watch paralyze prone bite

# With no subject and an object, only the care team does these: "Discussed the risks".
team: >
  discuss explain recommend advise order prescribe offer review counsel warn encourage instruct reassure provide
  consult suggest arrange emphasize stress caution educate teach refer perform obtain tell

# With no subject, said of what came before: "Attributed to the drug".
judged: >
  attribute think feel believe presume suspect expect treat manage complicate confirm judge deem consider control
  relieve associate relate cause accompany classify

# May open an order: "Continue metformin". Words that are as often nouns or adjectives are left out.
orders: >
  continue start stop hold resume restart discontinue initiate begin add increase decrease reduce taper wean titrate
  switch recheck check obtain consider avoid take keep call return wear use apply give refer arrange schedule monitor
  encourage finish try trial stay go come seek contact elevate drink eat remove leave wash watch limit maintain
  reassess await defer send treat bring ask tell see expect follow cut put let make get rinse buy book prescribe
  attend walk weigh shower rest ice clean change replace reconsider discuss advise recommend suggest do be inject
  double ring offer choose rotate collect retest chew skip pull push sit cardiovert transfuse anticoagulate hydrate
  mobilize ambulate notify inform confirm verify counsel educate reassure observe uptitrate withhold restrict rescan
  triple strain

# Orders that speak to the patient, and stay orders when the patient is the reader.
instructions: >
  avoid take keep call return wear use apply stay go come seek contact elevate drink eat wash watch limit bring ask
  tell expect rinse buy walk weigh shower rest ice clean do be make put let finish inject double ring choose rotate
  collect chew skip pull push sit feel record strain

# Their base or -s form is as often a noun, so it does not prove that a fragment has a verb.
also_nouns: >
  report state drink experience walk sleep wish request use need spike consent peak fall rise drop stay last climb dip
  plateau trend rebound return spread bleed rebleed drift range result lag look track run flare relapse cause measure
  help trigger fit support lead rule place hold order review offer switch taper transition repair drain note plan
  schedule delay attempt repeat recheck check draw control consult update transfer discharge clip coil biopsy suture
  staple stent aspirate implant sign issue refill monitor test screen pack splint cast dress clamp exchange load bolus
  dose estimate supply culture start stop increase decrease change decline advance clear close open double finish
  stress caution trial call limit cut shower rest ice clean watch wash book contact smoke vomit void present progress
  complete correct lower break stand work cough pain aim concern hope doubt question visit yield clot scan tap step
  cap follow rinse produce document suspect substitute associate total exercise lift swallow record pull push release
  list cross favor favour affect ease extract insert leave counsel deliver manage wake label page space rate feed
  block risk damage harm mask bypass drive shift slow rupture pause flush lavage suction pin graft bridge mix trace
  witness match grade fill fax supplement sample secure tape glue seal kink stretch trap wrap drill anchor forward
  narrow arrest swing lance highlight triple address answer respect worry compromise file flag blame isolate tip view
  sound strain bite

others: >
  agree decide elect opt refuse expect believe hope doubt worry appreciate thank anticipate favor know hear reassure
  enter pass reopen lengthen shorten neutralize penetrate thrive stick work turn move talk wait miss lift exercise
  swallow breathe travel regain gain sustain suffer acknowledge mention inquire conclude determine discover regard
  label interpret intend propose urge remind answer address assure reiterate outline elicit palpate learn prove act
  protect block serve matter apply qualify belong exist consist seem sound struggle manage like enjoy play care cover
  visit record exceed ring list cross trip slip land twist injure collapse faint remember recognize imply destroy bind
  absorb approve deny call page contact reach prefer space rate read estimate pause feed die expire arrest convince
  shout swing see equalize disagree concur insist tip view retry pick
# Done to a thing that is new, which takes "a": "A drain was placed".
bringing_in: >
  place insert obtain order send provide give find note see apply perform recommend schedule start call arrange
  prescribe offer plan add book request implant deploy develop consider require need indicate
# Done to a thing that is already there.
on_what_is_there: >
  remove pull stop continue hold resume reduce increase decrease taper wean change recheck clamp flush discontinue adjust
  halve double
# The patient does these with no object. Any other bare past form may be a passive: "Recognized after overdose".
without_object: >
  arrive complain wake awake sleep vomit void ambulate eat drink smoke desaturate rebleed defervesce live shout
