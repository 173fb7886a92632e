# Words that `augment` neither swaps for a WordNet synonym nor uses as one. The words of terms.tsv are kept as well.
clinical_sense: >
  admit admission appreciate clear complain course culture deny discharge dose drain film floor follow gross labor lead
  mass negative note positive present presentation rate round stable stool tender unit void ward
