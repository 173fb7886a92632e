// The message on show: who wrote it, the reply, and what each sentence rests on.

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
  if (message !== current) setEditing(false);
  current = message ?? null;
  byId("detail").hidden = !current;
  byId("nothing").hidden = Boolean(current);
  revealInQueue(current);
  if (!current) return drawNothing();
  const passages = drawTexts(current, (passage) => {
    const at = grounds.findIndex((ground) => ground.passages.includes(passage));
    if (at >= 0) choose(at);
  });
  drawFlags(passages);
  fill(byId("no-draft"), whyNoDraft());
  byId("reply").value = ""; // Also empties the browser's own undo, which holds the last patient's text.
  drawDecision();
  drawGrounds(passages);
  choose(0, false);
  byId("work").scrollTop = 0;
  keepFocus();
}

/** So that the keys which scroll always have a pane to scroll. */
function keepFocus() {
  if (document.activeElement === document.body || !document.activeElement.offsetParent) byId("work").focus();
}

function whyNoDraft() {
  if (current.status === "error") return ["No draft could be made. Look in the chart and reply yourself.", forTheReviewer(current.error ?? "")];
  const reasons = {
    no_evidence: `No answer was found in the ${counted(current.notes_read, "note")} read. The chart may still hold one.`,
    no_question: "No clinical question was found, so there is no draft. The message may still need an action.",
  };
  return !current.in_person && reasons[current.status];
}

/** Everything that changes with the reviewer's decision or typing. */
function drawDecision() {
  const { verdict, text, reason, draft, was } = current.decision;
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
  const title = draft ? "Your edit, not checked against the notes" : "From an older file: your edit, or an earlier draft";
  fill(byId("reply-title"), edited ? title : current.draft ? "Draft reply" : "Your own reply");
  fill(byId("reopened"), was && [
    element("b", "", "The draft changed, so this message is open again. "),
    `It was ${was === "open" ? "edited" : was} on an earlier draft or earlier notes. Read it afresh.`,
  ]);
  if (byId("reply").value !== text) byId("reply").value = text;
  byId("restore").hidden = !edited;
  drawVersions();
  byId("open-actions").hidden = verdict !== "open";
  byId("decided-actions").hidden = verdict === "open";
  byId("approve").disabled = !text.trim();
  byId("approve").className = current.in_person || !text.trim() ? "" : "primary";
  byId("reject").className = byId("approve").className ? "" : "primary";
  fill(byId("reject-label"), current.in_person ? "Record what was done" : current.draft ? "Reject or pass on" : "Close or pass on");
  fill(byId("outcome"), verdictPill(current), " ", reason);
  byId("copy").hidden = verdict !== "approved";
  fill(byId("next-label"), listed.some(isOpen) ? "Next" : "Finish");
  byId("undo").disabled = !past.length;
  byId("redo").hidden = !future.length;
  fitReply();
}

function drawVersions() {
  const versions = [...current.versions].filter((text) => text.trim() && text !== current.draft && !current.decision.text.includes(text));
  const item = (text) => element("li", "", element("p", "text", text), button("link", () => setText(text), "Use this text"));
  fill(byId("versions"), element("summary", "", `Earlier text (${versions.length})`), element("ul", "", versions.reverse().map(item)));
  byId("versions").hidden = !versions.length;
}

/** The whole reply is always laid out: no sentence hides behind a scroll bar of its own. */
function fitReply() {
  const { scrollTop } = byId("work");
  byId("reply").style.height = "0";
  byId("reply").style.height = `${byId("reply").scrollHeight + 2}px`;
  byId("work").scrollTop = scrollTop;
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
  const unclear = passages.filter(({ flag }) => flag?.code === "unclear_layout");
  const passageCard = (passage) => {
    const isUnclear = unclear.some(({ note_id, start }) => note_id === passage.note_id && start === passage.start);
    const essential = current.sentences.length && passage.kind === "left out" && passage.relevance === "essential";
    const about = [isUnclear ? pill("Unclear layout", "warn") : essential && pill("Essential", "warn"), pill(passage.id, "cite"), day(passage.date)];
    return card("spare", [passage], element("p", "text", passage.text), element("div", "about", about));
  };
  const ofKind = (wanted) => passages.filter(({ kind }) => kind === wanted).map(passageCard);
  const group = (title, cards) => cards.length && [element("h2", "", title), element("ol", "", cards)];
  const leftOut = current.sentences.length && passages.filter(({ kind }) => kind === "left out").length;
  fill(byId("left-out"), leftOut && `${counted(leftOut, "sentence")} of evidence left out ↓`);
  byId("left-out").onclick = () => choose(current.sentences.length);
  const others = current.in_person ? "The note's own words, for you only" : current.sentences.length ? "Evidence left out" : "Evidence";
  fill(
    byId("grounds"),
    group("Sentences and their evidence", current.sentences.map(sentenceCard)),
    group(others, ofKind("left out")),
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
