// The message on show: who wrote it, its flags, the reply, and what each sentence rests on.

const CHECKS = {
  quoted: ["Quoted", "good"],
  edited: ["Reworded", "good"],
  supported: ["Generated, supported", "good"],
  corrected: ["Generated, corrected", "warn"],
  unchecked: ["Not checked", "danger"],
};

let current = null;
/** The cards under the reply, each with the passages that it highlights. */
let grounds = [];
let chosen = -1;

function show(message) {
  current = message ?? null;
  byId("detail").hidden = !current;
  byId("nothing").hidden = Boolean(current);
  revealInQueue(current);
  if (!current) return;
  drawMessage();
  fill(byId("no-draft"), whyNoDraft());
  byId("reply").value = current.decision.text;
  drawDecision();
  drawGrounds(drawNotes(current, (passage) => choose(grounds.findIndex(({ passages }) => passages.includes(passage)))));
  choose(0, false);
  for (const pane of ["detail", "asked", "draft"]) byId(pane).scrollTop = 0;
}

function drawMessage() {
  const alarms = flagDetails(current, "urgent").filter(Boolean);
  const raisedBy = alarms.length && ` Raised by: ${alarms.map((words) => `“${words}”`).join(", ")}.`;
  fill(byId("alert"), current.urgent && [element("b", "", "Urgent: this may describe danger now."), raisedBy]);
  fill(byId("message"), withMarks(current.message, alarms));
  const groups = new Map();
  for (const flag of current.flags) {
    if (flag.code !== "urgent" || !current.urgent) groups.set(flag.code, [...(groups.get(flag.code) ?? []), flag]);
  }
  const items = [...groups].map(([code, flags]) =>
    element(
      "li",
      code === "unchecked" ? "danger" : "",
      element("b", "", flags[0].label),
      flags.map((flag) => flag.detail && element("p", "", flag.detail)),
    ),
  );
  fill(byId("flags"), items.length && [element("h2", "", "Before you send"), element("ul", "", items)]);
}

function withMarks(text, phrases) {
  if (!phrases.length) return text;
  const literal = (phrase) => phrase.slice(0, 500).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const parts = text.split(new RegExp(`(${phrases.map(literal).join("|")})`, "i"));
  return parts.map((part, at) => (at % 2 ? element("mark", "", part) : part));
}

function whyNoDraft() {
  const reasons = {
    no_evidence: `No answer was found in the ${counted(current.notes_read, "note")} read. The chart may still hold one.`,
    no_question: "No clinical question from the patient was found, so there is no draft. The message may still need an action.",
    error: `This message could not be answered. ${current.error ?? ""}`,
  };
  const urgent = current.urgent && "An urgent message gets no reply to paste. Act on it by your team's protocol.";
  return [urgent, reasons[current.status]].filter(Boolean).join(" ");
}

/** Everything that changes with the reviewer's decision or typing. */
function drawDecision() {
  const fact = (label, value) => value && element("span", "", `${label} `, element("bdi", "", value));
  fill(
    byId("patient"),
    element("strong", "", element("bdi", "", patientLabel(current))),
    fact("Born", day(current.birth_date)),
    current.patient_name && fact("Patient", current.patient_id),
    (current.patient_name || current.patient_id) && fact("Message", current.id),
    fact("Sent", day(current.date)),
    verdictPill(current),
  );
  const edited = current.draft && isEdited(current);
  fill(byId("reply-title"), edited ? "Your edit, not checked against the notes" : current.draft ? "Draft reply" : "Reply");
  fill(byId("reject-label"), current.draft ? "Reject" : "Close, no reply");
  byId("restore").hidden = !edited;
  byId("approve").disabled = !current.decision.text.trim();
  byId("copy").disabled = current.decision.verdict !== "approved";
  fitReply();
}

/** The whole reply is always laid out: no sentence hides behind a scroll bar of its own. */
function fitReply() {
  const { scrollTop } = byId("draft");
  byId("reply").style.height = "0";
  byId("reply").style.height = `${byId("reply").scrollHeight + 2}px`;
  byId("draft").scrollTop = scrollTop;
}

function drawGrounds(passages) {
  grounds = [];
  const card = (className, shown, ...children) => {
    const at = grounds.length;
    const node = element("li", `ground ${className}`, children);
    node.onclick = () => choose(at);
    grounds.push({ node, passages: shown });
    return node;
  };
  const sentenceCard = ({ text, citations, check, edits }) =>
    card(
      "",
      passages.filter((passage) => citations.includes(passage.id)),
      element("p", "", text),
      element("div", "about", pill(...(CHECKS[check] ?? [check])), citations.length ? citations.map((id) => pill(id, "cite")) : pill("No citation", "danger")),
      edits.length && element("ul", "edits", edits.map(editItem)),
    );
  const passageCard = (passage) => {
    const essential = passage.kind === "left out" && passage.relevance === "essential";
    const about = [essential && pill("Essential", "warn"), pill(passage.id, "cite"), day(passage.date)];
    return card("spare", [passage], element("p", "", passage.text), element("div", "about", about));
  };
  const ofKind = (wanted) => passages.filter(({ kind }) => kind === wanted).map(passageCard);
  const group = (title, cards) => cards.length && [element("h2", "", title), element("ol", "", cards)];
  const leftOut = current.sentences.length && passages.filter(({ kind }) => kind === "left out").length;
  fill(byId("left-out"), leftOut && `Evidence left out of the draft: ${counted(leftOut, "sentence")} →`);
  byId("left-out").onclick = () => choose(current.sentences.length);
  fill(
    byId("grounds"),
    group(current.urgent ? "From the notes, for you only" : "Sentences and their evidence", current.sentences.map(sentenceCard)),
    group(current.sentences.length ? "Evidence left out" : "Evidence", ofKind("left out")),
    group("Nearest sentences", ofKind("nearest")),
  );
}

function editItem({ kind, runs }) {
  const tags = { kept: "span", removed: "del", added: "ins" };
  const words = runs.map(([change, text]) => [element(tags[change], "", text), " "]);
  return element("li", "", element("i", "", kind.replaceAll("_", " ")), element("span", "", words));
}

function choose(at, reveal = true) {
  chosen = Math.max(0, Math.min(at, grounds.length - 1));
  grounds.forEach(({ node }, index) => node.setAttribute("aria-current", index === chosen));
  if (reveal) grounds[chosen]?.node.scrollIntoView({ block: "nearest" });
  highlight(grounds[chosen]?.passages ?? []);
}
