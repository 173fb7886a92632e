# Each flag's code in plain words. A code that is missing here is shown as it is.
urgent: Possible danger now
sensitive: Sensitive topic
unchecked: Some sentences were not checked against the notes
corrected: A generated sentence was corrected
replaced: A generated sentence failed the check, and its evidence stands in
cut_for_length: Essential evidence was cut for length
over_length: The draft is over the length limit
open_question: The draft leaves a question open
undated_note: The draft rests on an undated note
not_the_patient: The writer is not the patient
unclear_shorthand: Shorthand with several meanings was left as written
later_mention: A later note mentions a cited drug or allergy
other_drugs: The note names drugs that the draft leaves out
family_history: The evidence is about a relative
no_draft: There is no draft
duplicate_id: Another message has the same id
duplicate_note_id: Two notes have the same id
note_unread: A note could not be read
date_unread: A date could not be read
attachment_unread: An attachment could not be read
lines_missing: Some lines of the text are missing from the export
matched_by_folder: A note was matched to this patient by its folder alone
sent_by_staff: This was sent by staff
entered_in_error: This message was entered in error
chat_fallback: The chat model gave no usable draft, so the notes were reworded without it
chat_ranker_fallback: The chat model's vote failed, so the tuned ranker chose the evidence
invented_citation: The chat model cited a sentence it was not given, so that claim was taken out
