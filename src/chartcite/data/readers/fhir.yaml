# FHIR's codes in words, for exports that give no display text.
systems:
  http://loinc.org: LOINC
  http://snomed.info/sct: SNOMED
  http://www.nlm.nih.gov/research/umls/rxnorm: RxNorm
  http://hl7.org/fhir/sid/cvx: CVX
  http://hl7.org/fhir/sid/icd-10-cm: ICD-10
  http://hl7.org/fhir/sid/ndc: NDC

flags:
  H: high (H)
  L: low (L)
  HH: critically high (HH)
  LL: critically low (LL)
  HU: significantly high (HU)
  LU: significantly low (LU)
  A: abnormal (A)
  AA: critically abnormal (AA)
  "N": normal
  POS: positive
  NEG: negative
  DET: detected
  ND: not detected
  IND: indeterminate
  E: equivocal
  RR: reactive
  NR: non-reactive
  R: resistant
  S: susceptible
  I: intermediate

units: {Cel: °C, "[degF]": °F, "[lb_av]": lb, "[oz_av]": oz, "[in_i]": in, ug: mcg, "1": ""}
periods: {s: second, min: minute, h: hour, d: day, wk: week, mo: month, a: year}
times:
  MORN: in the morning
  AFT: in the afternoon
  NOON: at noon
  EVE: in the evening
  NIGHT: at night
  HS: at bedtime
  WAKE: on waking
  C: with meals
  CM: with breakfast
  CD: with lunch
  CV: with dinner
  AC: before meals
  ACM: before breakfast
  ACD: before lunch
  ACV: before dinner
  PC: after meals
  PCM: after breakfast
  PCD: after lunch
  PCV: after dinner
visits: {AMB: outpatient visit, EMER: emergency visit, IMP: hospital stay, HH: home visit, VR: virtual visit}
