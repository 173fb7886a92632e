# What keeps a note out of a patient's draft, and the words in which the reviewer is told.

# HL7 confidentiality codes and security labels. Labels that only limit disclosure to others, such as HIV, are not here.
codes:
  R: restricted
  V: very restricted
  NOPAT: not for the patient (NOPAT)
  TBOO: not for the patient (TBOO)
  T: not for the patient (taboo)
  S: sensitive
  D: for clinicians only
  PHY: not for the patient (PHY)
  PRS: sensitive at the patient's request (PRS)
  PSYTHPN: psychotherapy note
  PSY: psychiatric (PSY)
  ETH: substance use (ETH)
  SUD: substance use (SUD)
  42CFRPart2: substance use (42 CFR Part 2)
  SDV: abuse or violence (SDV)
  NOAUTH: not without authorization (NOAUTH)
  NODSCLCD: not without consent (NODSCLCD)
  NODSCLCDS: not without consent (NODSCLCDS)

# In a table's columns. Any other value than these restricts, since a site's own codes cannot be known.
unrestricted: >-
  0 n no false none na null u l m normal low moderate unrestricted routine standard default public open
  not_restricted not_sensitive non_sensitive not_confidential not_blocked released shared visible patient all
released: 1 y yes t true released shared visible auto_released published

unfinished: preliminary prelim draft unsigned incomplete pended pending in_progress partial unreleased not_released

# In a note's type, title or file name.
types: psychotherapy[\W_]*(?:\w+[\W_]+)?note|\bpsychotherapy\b|(?<![a-z])process[\W_]*note
