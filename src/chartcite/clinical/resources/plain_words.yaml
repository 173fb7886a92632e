# What a patient reads for the short forms that the glossary calls familiar, and that a clinician reads as written.

# After a number.
units:
  mg: milligrams
  mL: milliliters
  ml: milliliters
  kg: kilograms
  cm: centimeters
  mm: millimeters
  km: kilometers
  lb: pounds
  lbs: pounds
  oz: ounces
  mph: miles per hour
  mmHg: millimeters of mercury
  mg/dL: milligrams per deciliter
  g/dL: grams per deciliter
  ng/dL: nanograms per deciliter
  ng/mL: nanograms per milliliter
  pg/mL: picograms per milliliter
  mg/L: milligrams per liter
  g/L: grams per liter
  U/L: units per liter
  mmol/L: millimoles per liter
  mEq/L: milliequivalents per liter
  mL/min: milliliters per minute

# Replaced every time: a pattern, in its exact letter case, and its words.
replaced:
  ICU: intensive care unit
  BMI: body mass index
  ASAP: as soon as possible
  '(?:(?<=\dmg )|(?<=\d mg )|(?<=grams )|(?<=units )|(?<=given ))IV(?=[.,;]|$| (?:every|daily|once|twice|three|four|for|and|with|in|over)\b)': by vein
  'IV(?= (?:fluids?|antibiotics?|steroids?|contrast|iron|hydration|medications?|medicines?|infusions?|bolus|therapy|drugs?|access|line|[a-z]+(?:cillin|mycin|azole|xone|semide|sone|olone|parin|ovir|penem|phine|zolin|pime))\b)': intravenous

# Explained in brackets the first time, in place of the glossary's formal name. Any other takes its formal name.
meanings:
  CT: detailed X-ray
  CTs: detailed X-rays
  MRI: magnetic imaging
  MRIs: magnetic scans
  PET: tracer imaging
  PET/CT: tracer imaging with X-rays
  PET-CT: tracer imaging with X-rays
  IV: into a vein
  IVs: tubes into a vein
  ENT: ear, nose and throat
  GP: family doctor
  CPR: emergency revival efforts
  DNA: genetic material
  RNA: genetic material
  CPAP: air pressure to help breathing
  LASIK: laser eye surgery
  TMJ: jaw joint
  THC: the active part of cannabis
  Rh: a blood group
  pH: acidity
  COVID: coronavirus disease
  COVID-19: coronavirus disease
