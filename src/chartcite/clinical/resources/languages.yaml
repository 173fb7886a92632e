# How triage tells English from other languages. Words are in lower case, without accents.

# The languages in Latin letters whose word frequencies are read from wordfreq. Any other is known by not being English.
listed: [es, pt, fr, it, de, nl, pl, ro, tr, vi, fil, id, sh]

# Very common words of languages that wordfreq lacks, or has only in their own script.
common:
  hindi and urdu: >-
    hai hain hoon hun ho hua hui hota hoti raha rahi rahe gaya gayi gaye tha thi ka ki ke ko se mein par aur bhi nahi nahin
    nhi kya kyun kab kaise mujhe mera meri mere unko unka bahut bohot thoda aa kar karo karu liya lena baad abhi aaj kal
    dard saans bukhar dawai dawa chakkar ulti khoon
  bengali: amar ami tar khub hocche hoche ache nei na ki kore korche betha buke jor theke parchi
  punjabi and gujarati: mainu menu hunda reha rahi nu da di vich mane che chhe nathi thay bahu ma ne
  tamil and malayalam: enakku enaku romba irukku iruku illa illai vali ku enna enikku undu und vedana aanu
  telugu and kannada: naku naaku undi ledu chala ga ki noppi nanage ide tumba illa
  arabic: ana andi endi fi fe min ma mish mesh msh mush ktir awi el al wa la ala ya sadri alam waga waja ader
  persian: man dard daram dare mikone kheili nemitoonam az ra va ast
  russian and ukrainian: u menya mene mne meni ya ne na i v ochen duzhe bolit bolyt mogu mozhet chto eto net ploho
  chinese: wo ni ta de le bu hen shi you mei zai tong teng yao tou xin neng ma
  japanese and korean: ga wa no ni desu masu itai totemo neomu apayo isseoyo
  haitian creole: mwen m li ou pa ka gen ap fe mal nan anpil yon ki pou depi se la te manman tonbe doule
  somali: waa waan waxaan yahay tahay hooyo aabo wuu way ayaa oo iyo ku ka ma aad ah
  amharic: betam new alegn ena lij
  swahili: na ya wa kwa ni nina ana sana yangu wangu siwezi mtoto homa maumivu dawa
  hmong: kuv tsis mob heev thiab muaj nws ua tau
  nigerian pidgin: dey abeg wetin pikin wahala una

# English as people type it, which the frequencies make too rare.
shorthand: >-
  abt af ain appt apt asap aye bc bday bf bk bout btw cant coz cuz dat dem dis doc dont dr dunno em er esp fyi gonna gotta
  ha haha hav hi hmm hubby idk im ima imo info ive kinda kno lemme lil lol luv ma meds med mo mos msg nah ned nite nope oh ok
  okay omg outta pa peds ppl prob ref refil rx sec sed sorta sum tho thru til tmrw ty tysm u ugh um ur wanna wat wen wit wot
  wut wuz ya yea yep yo yr yup

# Greetings and thanks that English speakers borrow, and the Latin of medicine and daily life. They count for no language.
borrowed: >-
  muchas gracias, mil gracias, gracias, por favor, de nada, hola, buenos dias, buenas tardes, buenas noches, adios,
  hasta luego, saludos, feliz navidad, doctora, abuela, abuelo, merci beaucoup, merci, bonjour, danke schon, danke,
  grazie mille, grazie, ciao, obrigado, obrigada, maraming salamat, salamat po, salamat, namaste, shukriya, dhanyavad,
  shukran, assalamu alaikum, as salamu alaykum, salam alaikum, salaam, inshallah, alhamdulillah, eid mubarak, shalom,
  mazel tov, aloha, mahalo, arigato, xie xie, spasibo, cafe au lait, deja vu, c est la vie, in situ, in vitro, per os,
  pro re nata, status quo, vice versa, et cetera, pico de gallo, carne asada, tai chi, qi gong, dong quai,
  déjà vu, café, buenos días, adiós, danke schön, cảm ơn, cam on, 谢谢, 謝謝, 감사합니다, ありがとう, спасибо, شكرا, תודה

# Regular expressions. A word that no list holds counts for no language if it is spelt like a drug or a medical term.
medical_spelling: >-
  (mab|nib|vir|ide|ine|one|ole|ate|[aioy]n|ol|il|am|ex|ax|ium)(?<=\w{8})$|(itis|osis|iasis|ectomy|otomy|scopy|pathy|plasty|oids?|oides|emia|algia|oma|ic|[^aeiou]al|ous|tion|ing|ness|ly)(?<=\w{6})$|ph[aloy]\w\w|(cy[cst]|hy[dp]|my[ce]|xy)\w\w

# A name follows these, in any script or case.
before_names: >-
  \b(dr|mrs?|ms|nurse|name is|name's|regards|sincerely)\b[.,:]?\s+|\b(thanks|thank you|best)(,|\s*\n|\s+-)\s*(?=\S+( \S+){0,2}\s*$)
