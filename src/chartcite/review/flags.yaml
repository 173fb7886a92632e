# Each flag's code in a reviewer's words. A code that is missing here is shown as it is.
#   label: what is the matter
#   do:    what to do about it
#   words: how places.py finds the words that it is about; by default, wherever its detail is quoted from
#   stop:  true for those that come first, in red
urgent:
  label: Possible danger now
  do: Act now by your team's protocol, then record what was done. There is no reply to paste.
  words: message
  stop: true
not_english:
  label: Not in English, so not checked for danger
  do: It could be urgent. Have someone who knows the language read it now.
  words: message
  stop: true
hold:
  label: A clinician must reply in person
  do: Pass it to a clinician. Do not send what the note says. There is no reply to paste.
  words: quoted_or_essential
  stop: true
unchecked:
  label: Some sentences were not checked against the notes
  do: Compare each with its evidence before you approve.
  words: check
  stop: true
sensitive:
  label: Sensitive topic
  do: Decide whether a written message is the right way to say this.
  words: topic
unclear_layout:
  label: A line with an unclear layout was not drafted
  do: Read it in the note, and add it to the reply if it matters.
list_number:
  label: A number at the start of a line was read as the list's, not as part of the value
  do: Check the value against the note.
unticked_box:
  label: A box that is not ticked was not drafted
  do: Only what is ticked holds. Check that the reply answers the question without it.
struck_out:
  label: Struck-out words were not drafted
  do: Check that the reply answers the question without them.
restricted_note:
  label: A restricted note bears on this, and was not drafted
  do: Do not send what it says.
untold_finding:
  label: The patient may not have been told this finding, and the draft leaves it out
  do: Check that the reply does not reassure them falsely, or pass it to a clinician.
  stop: true
conflict:
  label: The chart disagrees on a dose, so none was drafted
  do: Settle it with the prescriber.
  stop: true
drug_state:
  label: Where this drug stands in the chart
  do: Check it before you refill.
  words: later
retracted:
  label: The note takes back its answer, so that was not drafted
  do: Read these words and the ones before them.
  stop: true
corrected_in_note:
  label: The note corrects, or adds to, a sentence of the draft
  do: Keep only what still holds.
other_person:
  label: Part of the draft may be about someone else
  do: Check whose fact it is.
corrected:
  label: A generated sentence was corrected
  do: Compare it with its evidence.
  words: check
replaced:
  label: A generated sentence failed the check, and its evidence stands in
  do: Check that the reply reads well.
cut_for_length:
  label: Essential evidence was cut for length
  do: Add it if the patient needs it.
  words: evidence_ids
over_length:
  label: The draft is over the length limit
  do: Shorten it if you can.
open_question:
  label: The draft leaves a question open
  do: Answer it yourself, or say who will.
  words: message
undated_note:
  label: The draft rests on an undated note
  do: Check that it is still true.
  words: undated
not_the_patient:
  label: The writer is not the patient
  do: Check that they may see this record.
  words: relative
unclear_shorthand:
  label: Shorthand with several meanings was left as written
  do: Spell it out in the reply.
  words: shorthand
later_mention:
  label: A later note mentions a cited drug or allergy
  do: Read it, and check that the reply is still true.
  words: later
other_drugs:
  label: The note names drugs that the draft leaves out
  do: Add those that the patient still takes.
  words: drugs
family_history:
  label: The evidence is about a relative
  do: Check that the reply does not tell it as the patient's own.
  words: quoted_or_essential
no_draft:
  label: There is no draft
  do: Read the evidence and write the reply.
duplicate_id:
  label: Another message has the same id
  do: Check in the portal that the reply goes to this one.
duplicate_note_id:
  label: Two notes have the same id
  do: Check in the chart which is current.
note_unread:
  label: A note could not be read
  do: Look at it in the chart. It may change the answer.
date_unread:
  label: A date could not be read
  do: Check in the chart which note is the latest.
attachment_unread:
  label: An attachment could not be read
  do: Open it in the portal.
lines_missing:
  label: Some lines of the text are missing from the export
  do: Read the whole text in the chart or the portal.
matched_by_folder:
  label: A note was matched to this patient by its folder alone
  do: Check that the note is this patient's.
sent_by_staff:
  label: This was sent by staff
  do: Close it, unless it needs an action.
entered_in_error:
  label: This message was entered in error
  do: Close it with no reply.
not_sent:
  label: This message was never sent
  do: Close it with no reply.
pages_missing:
  label: Some pages of the export are missing
  do: Check the chart for notes that were not read.
chat_fallback:
  label: The chat model gave no usable draft, so the notes were reworded without it
  do: Review it as usual.
chat_ranker_fallback:
  label: The chat model's vote failed, so the tuned ranker chose the evidence
  do: Review it as usual.
invented_citation:
  label: The chat model cited a sentence it was not given, so that claim was taken out
  do: Check that the reply is complete.
