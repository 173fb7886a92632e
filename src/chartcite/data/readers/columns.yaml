# The usual names of each field's column, best first. Case, spaces and punctuation do not count.
messages:
  id: message_id msg_id myc_message_id myc_mesg_id message_number communication_id
  message: >-
    message_text msg_txt msg_text message_body msg_body patient_message message_content body text content
    patient_question question msg
  patient_id: &patient >-
    pat_id pt_id patient_identifier patient_number patient_no person_id mrn pat_mrn_id pat_mrn patient_mrn
    medical_record_number
  note: note_text clinical_note note_excerpt
  clinician_question: ""
  subject: message_subject msg_subject subject_line
  date: >-
    message_date sent sent_date date_sent sent_at sent_on sent_time received received_date date_received received_at
    created_time created_at created_date created timestamp datetime
  patient_name: pat_name pt_name patient_full_name full_name name patient
  first_name: pat_first_name patient_first_name given_name
  last_name: pat_last_name patient_last_name family_name surname
  birth_date: dob date_of_birth pat_dob patient_dob patient_birth_date
  sender: tofrom_pat_c_name tofrom_pat_c direction message_direction sender_type sender_role from_type author_type
    author_role from_patient is_from_patient sent_by_staff from_staff is_staff role sent_by from author
  priority: message_priority msg_priority priority_c_name urgency importance
  status: message_status msg_status
  line: &line line_number line_num line_no line_nbr
notes:
  note_id: document_id doc_id report_id hno_id id note_csn_id
  text: note_text note note_body note_content document_text report_text plain_text clinical_note body content narrative
  patient_id: *patient
  date: >-
    note_date date_of_service service_date dos date_of_servic_dttm document_date visit_date encounter_date contact_date
    chart_date note_datetime spec_note_time_dttm entry_instant_dttm create_instant_dttm created_at created_date created
    timestamp datetime
  type: note_type ip_note_type_c_name note_type_c_name note_type_noadd_c_name document_type doc_type category title
    subject
  status: note_status note_status_c_name document_status doc_status
  confidentiality: confidentiality_code confidentiality_level security_label security sensitivity privacy visibility
  restricted: is_restricted restricted_yn restriction
  sensitive: is_sensitive sensitive_yn sensitive_note sensitive_stat_c_name confidential is_confidential private
  blocked: blocked_from_patient hidden_from_patient hide_from_patient withheld do_not_release do_not_share
  released: >-
    is_released released_yn release_status released_to_patient released_to_portal shared shared_with_patient
    share_with_patient note_shared_w_pat_yn patient_visible visible_to_patient
  line: *line

# Two numbering systems in which the same digits mean different patients.
internal_ids: pat_id person_id
record_numbers: mrn pat_mrn_id pat_mrn patient_mrn medical_record_number

# Values of `sender` that mean staff: in any column, and in the columns that hold a code.
staff: >-
  staff provider clinician physician doctor nurse rn md np practitioner pharmacist care_team clinic office system
  clinical_staff medical_assistant to_patient outbound outgoing provider_to_patient staff_to_patient
staff_codes:
  tofrom_pat_c: "1"
  from_patient: &false_words 0 n no false
  is_from_patient: *false_words
  sent_by_staff: &true_words 1 y yes true
  from_staff: *true_words
  is_staff: *true_words

# Values of `sender` that mean someone who writes for the patient.
proxies: proxy patient_proxy parent guardian caregiver carer relative related_person spouse mother father family

# Values of a message's `priority` that make it urgent, and of its `status` that mean it was never sent.
urgent: urgent asap stat emergency emergent
unsent: preparation not_done on_hold stopped draft unsent not_sent

# Values of a `status` that leave a note out, and a message without a draft.
withdrawn: entered_in_error in_error error erroneous deleted retracted voided void

# A row made only of these words heads the rows below it, if it has one of the first kind.
governing: >-
  stop stopped stopping discontinue discontinued continue continued start started new hold held pause paused resume
  change changed avoid not active inactive current past previous prior resolved pending these following below
governed: >-
  do don t take taking use using how you your the to and on as about ask doctor this medication medications medicine
  medicines meds drugs home orders prescriptions problems results tests allergies which have been are

# Words of column names, by which an unmarked first row of a note's table is known to be its header.
headings: >-
  medication medications medicine drug drugs med meds name dose dosage strength route frequency sig directions
  instructions indication reason status start stop end date time test tests lab labs analyte component result results
  value values unit units range reference ref flag interpretation problem problems diagnosis condition onset allergy
  allergen substance reaction severity procedure provider location type comment comments notes description item action
  change plan vaccine immunization vital vitals measure parameter finding findings site quantity refills admission
  discharge baseline current previous prior goal appointment when why how what who where purpose code duration
  yes no continue hold question symptom order
