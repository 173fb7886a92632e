// The messages of this page, and what a decision on one holds.

const OUTCOMES = {
  approved: "✓ Approved",
  rejected: "Rejected",
  phoned: "Handled by phone",
  passed: "Passed to a clinician",
  open: "Not decided",
};

const RULES = JSON.parse(byId("rules").textContent);

const hasFlag = (message, code) => message.flags.some((flag) => flag.code === code);
const isUrgent = (message) => message.urgent || hasFlag(message, "not_english");

/** `draft` is the fingerprint of the draft and the evidence that the reviewer saw. */
const decisionOn = (message, verdict, text, reason = "") => ({ verdict, text, reason, draft: message.fingerprint });

/** `versions` keeps each text that left the reply box untyped. */
function asMessage(entry) {
  const draft = (entry.answer ?? "").replace(/\r\n?/g, "\n");
  return { ...entry, draft, decision: decisionOn(entry, "open", draft), versions: new Set() };
}

/** A file's, urgent first and otherwise in the order of the inbox. A server's are added as they are listed. */
const messages = Array.from(document.querySelectorAll("script.message"), (block) => asMessage(JSON.parse(block.textContent)))
  .sort((a, b) => isUrgent(b) - isUrgent(a) || b.urgent - a.urgent);

const same = (a, b) => a.verdict === b.verdict && a.text === b.text && a.reason === b.reason;
const isOpen = (message) => message.decision.verdict === "open";
const isFree = (message) => isOpen(message) && !store.holder(message);
const isEdited = (message) => message.decision.text !== message.draft;
const isTouched = (message) => !isOpen(message) || isEdited(message);
const patientLabel = (message) =>
  message.patient_name || (message.patient_id ? `Patient ${message.patient_id}` : `Message ${message.id}`);
