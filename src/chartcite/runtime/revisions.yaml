# The commit of each hub model that a preset or a command names by default. `NAME@COMMIT` names another.
MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli: 6f5cf0a2b59cabb106aca4c287eed12e357e90eb
distilbert/distilbert-base-cased-distilled-squad: 564e9b582944a57a3e586bbb98fd6f0a4118db7f
distilbert/distilbert-base-uncased: 12040accade4e8a0f71eabdb258fecc2e7e948be
facebook/bart-base: aadd2ab0ae0c8268c7c9693540e9904811f36177
facebook/bart-large-cnn: 37f520fa929c961707657b28798b30c003dd100b
google/flan-t5-base: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
google/flan-t5-small: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab
sentence-transformers/all-MiniLM-L6-v2: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
