// The list of messages, its filters, and the counts above it.

const FILTERS = {
  All: () => true,
  "To review": isOpen,
  Urgent: (message) => message.urgent,
  "With a draft": (message) => message.draft,
  Flagged: (message) => message.flags.length,
  Sensitive: isSensitive,
  "No answer found": (message) => message.status === "no_evidence",
  "No clinical question": (message) => message.status === "no_question",
  Failed: (message) => message.status === "error",
  Approved: (message) => message.decision.verdict === "approved",
  Rejected: (message) => message.decision.verdict === "rejected",
};
const ROW_HEIGHT = 56; // As in the style sheet.
const SPARE_ROWS = 15;
const STATUS_PILLS = { no_evidence: ["No answer"], no_question: ["No question"], error: ["Failed", "warn"] };

/** What the queue lists. A decision does not take a message off it until the filter is applied again. */
let listed = [];

const patientLabel = (message) =>
  message.patient_name || (message.patient_id ? `Patient ${message.patient_id}` : `Message ${message.id}`);

function verdictPill(message) {
  if (message.decision.verdict === "approved") return pill("✓ Approved", "good");
  if (message.decision.verdict === "rejected") return pill(message.draft ? "Rejected" : "No reply");
  return isEdited(message) && pill("Edited", "cite");
}

function queueRow(message) {
  const status = STATUS_PILLS[message.status];
  const state = status ? pill(...status) : isSensitive(message) && pill("Sensitive", "warn");
  const pills = [message.urgent && pill("Urgent", "danger"), verdictPill(message) || (!message.urgent && state)];
  const title = element("div", "", element("b", "", patientLabel(message)), pills);
  const row = element("li", "", title, element("p", "", message.message.slice(0, 90)));
  row.className = isOpen(message) ? (message.urgent ? "urgent" : "") : "decided";
  row.setAttribute("role", "option");
  row.setAttribute("aria-selected", message === current);
  row.onclick = () => show(message);
  return row;
}

/** Only the rows in and near the view exist, so a long queue costs no more than a short one. */
function drawQueue() {
  const { scrollTop, clientHeight } = byId("scroller");
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  byId("queue").style.paddingTop = `${first * ROW_HEIGHT}px`;
  fill(byId("queue"), listed.slice(first, end).map(queueRow));
}

function revealInQueue(message) {
  const scroller = byId("scroller");
  const top = listed.indexOf(message) * ROW_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + ROW_HEIGHT - scroller.clientHeight));
  drawQueue();
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = (message) => {
    message.searched ??= [message.id, message.patient_id, message.patient_name, message.message].join(" ").toLowerCase();
    return words.every((word) => message.searched.includes(word));
  };
  listed = messages.filter(FILTERS[byId("filter").value]).filter(found);
  byId("queue").style.height = `${listed.length * ROW_HEIGHT}px`;
}

function drawCounts() {
  const count = (test) => messages.filter(test).length;
  for (const option of byId("filter").options) {
    option.text = `${option.value} (${count(FILTERS[option.value]).toLocaleString("en")})`;
  }
  const reviewed = messages.length - count(isOpen);
  Object.assign(byId("progress"), { max: messages.length, value: reviewed });
  fill(byId("counts"), `${reviewed.toLocaleString("en")} of ${messages.length.toLocaleString("en")} reviewed`);
  const urgent = count((message) => message.urgent && isOpen(message));
  Object.assign(byId("urgent-left"), { hidden: !urgent, textContent: `${urgent} urgent waiting` });
  const unsaved = count(isUnsaved);
  fill(byId("unsaved"), unsaved && `${unsaved.toLocaleString("en")} unsaved`);
}
