# What a character shows as in a symbol font: each pair is the character typed, then the one shown.
# In Symbol the others show as themselves. In the rest they are pictures, read as bullets or else reported.
symbol: >-
  aα bβ cχ dδ eε fφ gγ hη iι jϕ kκ lλ mµ nν oο pπ qθ rρ sσ tτ uυ wω xξ yψ zζ DΔ FΦ GΓ LΛ PΠ QΘ SΣ WΩ XΞ YΨ CΧ HΗ
  @≅ \∴ ¢′ £≤ ¤/ ¥∞ §• ¨• ©• ª• «↔ ¬← ®→ ¯↓ ²″ ³≥ ´× ·• ¸÷ ¹≠ º≡ »≈ ¼… ¾— Æ∅ Å⊕ Ò® Ó© Ô™ â® ã© ä™ Ö√ Û⇔ Ü⇐ Ý↑ Þ⇒ ß↓ à•
wingdings: >-
  o☐ p☐ q☐ r☐ ¨☐ x☒ ý☒ þ☑ ü✓ û✗ ¡○ ¢○ m○ ¤◉ ¥◉ l• n• s• t• u• v• w• §• Ø• ß← à→ á↑ â↓ ç← è→ é↑ ê↓ ï← ð→ ñ↑ ò↓ (☎ )☎ *✉ J☺ L☹
wingdings2: £☐ *☐ 0☐ 5☐ Q☒ S☒ T☒ R☑ P✓ O✗ ¡• ¢•
wingdings3: '!← "→ #↑ $↓ f← g→ h↑ i↓ p↑ q↓ u• }•'
webdings: a✓ r✗ c☐ g• n• 4•
zapfdingbats: 3✓ 4✓ 5✗ 6✗ 7✗ 8✗ o☐ p☐ q☐ r☐ l• m○ n• u•

# Symbols that were pasted without their font keep their code, as private characters. These have one usual meaning.
pasted: mµ aα bβ DΔ ³≥ £≤ °° ±± ´× ®→ ¯↓ ·• §• Ø• o☐ q☐ ¨☐ ý☒ þ☑ ü✓ û✗ à→ è→ <<  >>
