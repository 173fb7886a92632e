# Words that `augment` neither swaps for a WordNet synonym nor uses as one. The words of terms.tsv are kept as well.
clinical_sense: >
  admit admission appreciate attribute buffet clear complain cope course cross culture deny dependence discharge dose
  drain examination film floor follow gag gross intake irritate irritation labor lead lid mass mend minimal mix negative
  note positive prescribe present presentation prompt pupil rate regain remarkable respond round sensor stable stool
  strengthen tender unit uptake void ward
units: centimeter hour liter min minute percent pound year
# Their synonyms need another grammar, or change the meaning.
not_interchangeable: >
  about above advocate after agency babe beast committee creature die factory fairly financial immediately kind majority
  motivation narrative pa perfectly person presently pretty print promote religious snake teen tend terror up
