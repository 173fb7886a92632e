# Column names of a table's row, as regular expressions in any letter case.

# The first cell says what the row is about, and reads well without its name.
names_the_row: |
  (?:lab )?tests?(?: name)?|labs?|component|analyte|item|name|measure|parameter|vitals?|question|drugs?|med(?:ication|icine)?s?(?: name)?
holds_the_value: |
  (?:your )?(?:results?|value)|answer|response|sig|directions|instructions
holds_the_range: |
  (?:ref\.?|reference|normal|standard)(?: (?:range|interval|values?))?(?: (?:&|and) units)?|range
for_staff: |
  dispense|disp|qty|code|loinc
