# How numbers, units and dates are written. Each normal form is followed by its spellings, separated by commas.
# Units of time are in shorthand.yaml.

small_numbers: >-
  zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen,
  seventeen, eighteen, nineteen
tens: twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety
scales: {hundred: "100", thousand: "1000", million: "1000000"}
ordinals: first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth
fractions: {half: "2", third: "3", thirds: "3", quarter: "4", quarters: "4"}
months: January, February, March, April, May, June, July, August, September, October, November, December
weekdays: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday

comparators_before:
  "<": <, less than, fewer than, lower than, smaller than, shorter than, under, below
  ">": ">, more than, greater than, higher than, larger than, bigger than, longer than, above, over, exceeds, exceeding"
  "<=": less than or equal to, at most, up to, no more than, not more than, at or below, a maximum of
  ">=": greater than or equal to, at least, no less than, no fewer than, at or above, a minimum of
  "~": about, approximately, around, roughly, nearly, almost, circa
comparators_after:
  "<=": or less, or fewer, or lower, or below, or under
  ">=": or more, or higher, or greater, or above, or over, or longer, or older

units:
  "%": "%, percent, per cent"
  mg: mg, mgs, milligram, milligrams
  mcg: mcg, ug, microgram, micrograms
  ng: ng, nanogram, nanograms
  pg: pg, picogram, picograms
  g: g, gram, grams
  kg: kg, kgs, kilo, kilos, kilogram, kilograms
  lb: lb, lbs, pound, pounds
  oz: oz, ounce, ounces
  ml: ml, mls, cc, milliliter, milliliters, millilitre, millilitres
  dl: dl, deciliter, deciliters
  l: liter, liters, litre, litres
  mcl: ul, microliter, microliters
  mm: mm, millimeter, millimeters, millimetre, millimetres
  cm: cm, centimeter, centimeters, centimetre, centimetres
  m: meter, meters, metre, metres
  inch: inch, inches
  ft: ft, foot, feet
  mile: mile, miles
  mmhg: mmhg, mm hg, millimeters of mercury
  meq: meq, milliequivalent, milliequivalents
  mmol: mmol, millimole, millimoles
  mcmol: umol, micromole, micromoles
  unit: unit, units, international unit, international units
  kcal: calories, kilocalories
  gray: gray
  ms: millisecond, milliseconds
  beat: beat, beats
  degree: degree, degrees
  celsius: degrees celsius, degrees c, celsius
  fahrenheit: degrees fahrenheit, degrees f, fahrenheit
  tablet: tab, tabs, tablet, tablets, pill, pills
  capsule: capsule, capsules
  puff: puff, puffs
  drop: drop, drops
  teaspoon: teaspoon, teaspoons
  tablespoon: tablespoon, tablespoons
  time: time, times
