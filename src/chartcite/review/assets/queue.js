// The list of messages, its filters and search, and the counts above it.

/** Each has a `query` for a server, and a `test` for the messages of a file. */
const inState = (state, test) => ({ query: { state }, test });
const decidedAs = (verdict) => inState(verdict, (message) => message.decision.verdict === verdict);
const withStatus = (status) => inState(status, (message) => message.status === status);
const withFlag = (code) => inState(code, (message) => hasFlag(message, code));
const FILTERS = {
  All: inState("all", () => true),
  "To review": decidedAs("open"),
  Urgent: inState("urgent", isUrgent),
  "For a clinician": withFlag("hold"),
  "With a draft": inState("drafted", (message) => message.draft),
  Flagged: inState("flagged", (message) => message.flags.length),
  Sensitive: withFlag("sensitive"),
  "No answer found": withStatus("no_evidence"),
  "No clinical question": withStatus("no_question"),
  Failed: withStatus("error"),
  Approved: decidedAs("approved"),
  Rejected: decidedAs("rejected"),
  "Handled by phone": decidedAs("phoned"),
  "Passed to a clinician": decidedAs("passed"),
};

/** One for each value of a field, such as "Topic: refill". */
function addFilters(field, values) {
  for (const value of [...new Set(values)].sort()) {
    FILTERS[`${field[0].toUpperCase()}${field.slice(1)}: ${value}`] = { query: { [field]: value }, test: (message) => message[field] === value };
  }
}

const ROW_HEIGHT = 56; // As in the style sheet.
const SPARE_ROWS = 15;
const STATUS_PILLS = { no_evidence: ["No answer"], no_question: ["No question"], error: ["Failed", "warn"] };

/** What the queue lists. A decision does not take a message off it until the filter is applied again. */
let listed = [];

function verdictPill(message) {
  const { verdict, was } = message.decision;
  if (verdict !== "open") return pill(OUTCOMES[verdict], verdict === "approved" ? "good" : "");
  return was ? pill("Draft changed", "warn") : isEdited(message) && pill("Edited", "cite");
}

/** The one thing to know about a message before opening it. */
function statePill(message) {
  if (isUrgent(message) && isOpen(message)) return pill(message.urgent ? "Urgent" : "Not English", "danger");
  if (isTouched(message) || message.decision.was) return verdictPill(message);
  if (hasFlag(message, "hold")) return pill("For a clinician", "warn");
  if (STATUS_PILLS[message.status]) return pill(...STATUS_PILLS[message.status]);
  return hasFlag(message, "sensitive") && pill("Sensitive", "warn");
}

function queueRow(message) {
  const title = element("div", "", element("b", "", patientLabel(message)), statePill(message));
  const holder = store.holder(message);
  const row = element("li", "", title, element("p", "", holder && element("i", "", `${holder} has it open · `), message.message.slice(0, 90)));
  row.className = isOpen(message) ? (isUrgent(message) ? "urgent" : "") : "decided";
  row.setAttribute("role", "option");
  row.setAttribute("aria-selected", message === current);
  row.onclick = () => (showQueue(false), show(message));
  return row;
}

/** Only the rows in and near the view exist, so a long queue costs no more than a short one. */
function drawQueue() {
  const { scrollTop, clientHeight } = byId("scroller");
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  byId("queue").style.paddingTop = `${first * ROW_HEIGHT}px`;
  fill(byId("queue"), listed.slice(first, end).map(queueRow));
  if (end >= listed.length) store.more();
}

function setListed(rows) {
  listed = rows;
  byId("queue").style.height = `${listed.length * ROW_HEIGHT}px`;
  drawQueue();
}

function revealInQueue(message) {
  const scroller = byId("scroller");
  const top = listed.indexOf(message) * ROW_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + ROW_HEIGHT - scroller.clientHeight));
  drawQueue();
}

/** In a narrow window the queue is a drawer. */
function showQueue(open) {
  byId("show-queue").setAttribute("aria-expanded", open);
  document.body.classList.toggle("queue-open", open);
  revealInQueue(current);
}

const LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
/** Without case, accents or apostrophes: "jose obrien" finds José O’Brien. */
const folded = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’‘ʼ`]/gu, "").replace(/[øłđıßæœ]/g, (letter) => LETTERS[letter]).replace(/[\p{Pd},]/gu, " ");
const unpadded = (id) => id.replace(/(^|\D)0+(?=\d)/g, "$1");

/** An exact id comes first, then an id but for its zeros, then any message that holds all the words. */
function found(candidates, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (!words.length) return candidates;
  const id = words.join(" ").replace(/^(patient|message) /, "");
  const ranks = [[], [], []];
  for (const message of candidates) {
    message.ids ??= [message.id, message.patient_id ?? ""].map(folded);
    message.searched ??= folded([patientLabel(message), ...message.ids, day(message.birth_date), message.message].join(" "));
    if (message.ids.includes(id)) ranks[0].push(message);
    else if (message.ids.map(unpadded).includes(unpadded(id))) ranks[1].push(message);
    else if (words.every((word) => message.searched.includes(word))) ranks[2].push(message);
  }
  return ranks.flat();
}

/** Lists the messages again, and shows the one that `pick` finds among them, or else the first. */
function refilter(pick = (list) => list.find((message) => message === current)) {
  store.list(byId("filter").value, byId("search").value, (rows) => {
    setListed(rows);
    const picked = pick(listed);
    show(picked ?? listed[0], picked && pick === firstFree && nextWaiting);
  });
}

const firstFree = (list) => list.find(isFree);

function showOnly(filter, pick = firstFree) {
  byId("search").value = "";
  byId("filter").value = filter;
  refilter(pick);
}

function step(by) {
  const next = current ? listed[listed.indexOf(current) + by] : listed.at(by > 0 ? 0 : -1);
  if (next) show(next);
}

/** Passes over those that another reviewer has open, or turns out to have. */
function nextWaiting() {
  const at = listed.indexOf(current);
  show([...listed.slice(at + 1), ...listed.slice(0, at + 1)].find(isFree), nextWaiting);
}

/** What stands in for a message when the list is empty or done. */
function drawNothing() {
  const waiting = store.count("To review");
  const title =
    !waiting && (listed.length || !byId("search").value.trim()) ? "All done"
    : listed.some(isFree) ? "More messages are waiting"
    : listed.some(isOpen) ? "Other reviewers have the rest open"
    : listed.length ? "This list is done"
    : "No message matches";
  const rest = waiting && button("primary", () => showOnly("To review"), `Show the ${counted(waiting, "message")} still to review`);
  const words = title === "All done" && ["Every message has been reviewed. ", store.lastStep()];
  fill(byId("nothing"), element("h3", "", title), element("p", "soft", words), rest);
}

function drawCounts() {
  const { options } = byId("filter");
  Object.keys(FILTERS).forEach((name, at) => {
    const text = `${name} (${store.count(name).toLocaleString("en")})`;
    if (!options[at]) options.add(new Option(text, name));
    else if (options[at].text !== text) options[at].text = text;
  });
  Object.assign(byId("progress"), { max: store.count("All") || 1, value: store.count("All") - store.count("To review") });
  fill(byId("counts"), store.progress());
  const urgent = store.urgentWaiting();
  Object.assign(byId("urgent-left"), { hidden: !urgent, textContent: `${urgent} urgent waiting` });
  store.draw();
  if (!current) drawNothing();
}
