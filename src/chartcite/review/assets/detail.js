// The message on show: who wrote it, the reply, and what each sentence rests on.

const CHECKS = {
  quoted: ["Quoted", "good"],
  edited: ["Reworded", "good"],
  supported: ["Generated, supported", "good"],
  corrected: ["Generated, corrected", "warn"],
  unchecked: ["Not checked", "danger"],
};

let current = null;
/** The same, once it has been fetched and drawn. Nothing can be decided before that. */
let shown = null;
/** The cards under the reply, each with the passages that it highlights. */
let grounds = [];
let chosen = -1;

/** `onHeld` runs in its place if another reviewer has it open. */
function show(message, onHeld) {
  if (message !== current) setEditing(false);
  [current, shown] = [message ?? null, null];
  byId("detail").inert = true;
  revealInQueue(current);
  if (current) return store.open(current, drawMessage, onHeld);
  [byId("detail").hidden, byId("nothing").hidden] = [true, false];
  drawNothing();
}

function drawMessage() {
  shown = current;
  Object.assign(byId("detail"), { hidden: false, inert: false });
  byId("nothing").hidden = true;
  const passages = drawTexts(current, (passage) => {
    const at = grounds.findIndex((ground) => ground.passages.includes(passage));
    if (at >= 0) choose(at);
  });
  drawFlags(passages);
  fill(byId("no-draft"), whyNoDraft());
  byId("reply").value = ""; // Also empties the browser's own undo, which holds the last patient's text.
  drawOthers();
  drawGrounds(passages);
  drawDecision();
  drawQueue();
  choose(0, false);
  byId("work").scrollTop = 0;
  keepFocus();
}

/** So that the keys which scroll always have a pane to scroll. */
function keepFocus() {
  if (document.activeElement === document.body || !document.activeElement.offsetParent) byId("work").focus();
}

function drawOthers() {
  const others = store.others(current);
  const urgent = others.filter((other) => isUrgent(other) && isOpen(other)).length;
  const item = (other) =>
    element("li", "", element("span", "soft", day(other.date) || "undated"), button("link", () => show(other), other.message.slice(0, 90)), statePill(other));
  const title = [`${counted(others.length, "other message")} from this patient `, urgent && pill(`${urgent} urgent waiting`, "danger")];
  fill(byId("others"), element("summary", "", title), element("ul", "", others.map(item)));
  byId("others").hidden = !others.length;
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
  const { verdict, text, reason, was } = current.decision;
  const lock = store.lock(current);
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
  fill(byId("reply-title"), edited ? store.editTitle(current) : current.draft ? "Draft reply" : "Your own reply");
  fill(byId("reopened"), was && [
    element("b", "", "The draft changed, so this message is open again. "),
    `It was ${was === "open" ? "edited" : was} on an earlier draft or earlier notes. Read it afresh.`,
  ]);
  if (byId("reply").value !== text) byId("reply").value = text;
  byId("reply").readOnly = Boolean(lock);
  if (byId("lock").dataset.why !== `${current.number} ${lock?.why}`) fill(byId("lock"), lock && [lock.why, lock.way && button("", lock.way[1], lock.way[0])]);
  byId("lock").dataset.why = `${current.number} ${lock?.why}`;
  byId("restore").hidden = !edited || Boolean(lock);
  byId("reopen").hidden = byId("reject").disabled = Boolean(lock);
  drawVersions();
  byId("open-actions").hidden = verdict !== "open";
  byId("decided-actions").hidden = verdict === "open";
  byId("approve").disabled = !text.trim() || Boolean(lock);
  byId("approve").className = current.in_person || !text.trim() ? "" : "primary";
  byId("reject").className = byId("approve").className ? "" : "primary";
  fill(byId("reject-label"), current.in_person ? "Record what was done" : current.draft ? "Reject or pass on" : "Close or pass on");
  fill(byId("outcome"), verdictPill(current), [reason, verdict !== "open" && store.byline(current)].map((words) => words && ` ${words}`));
  byId("copy").hidden = verdict !== "approved";
  fill(byId("next-label"), listed.some(isOpen) ? "Next" : "Finish");
  byId("undo").disabled = !past.length;
  byId("redo").hidden = !future.length;
  drawUses(lock);
  store.drawMessage();
  fitReply();
}

/** On each sentence's card: whether it is in the reply, and the way to change that. */
function drawUses(lock) {
  usesOf(current).forEach(({ use, pieces, isSpare }, at) => {
    const { node } = grounds[at];
    const key = isSpare ? at + 1 - current.sentences.length : "x";
    node.querySelector(".toggle").disabled = Boolean(lock);
    if (node.dataset.use === use) return;
    node.dataset.use = use;
    fill(node.querySelector(".use"), { added: "Added", removed: "Removed", reworded: "Changed in the reply" }[use]);
    fill(node.querySelector(".toggle"), pieces.length ? "Remove " : "Add ", !(key > 9) && element("kbd", "", String(key)));
  });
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
  const card = (className, own, ...children) => {
    const at = grounds.length;
    const node = element("li", `ground ${className}`, children);
    node.onclick = () => choose(at);
    grounds.push({ node, passages: own });
    return node;
  };
  const sentenceCard = ({ text, citations, check, edits }, at) =>
    card(
      at < current.sentences.length ? "" : "offer",
      passages.filter((passage) => citations.includes(passage.id)),
      element("p", "", text),
      element(
        "div",
        "about",
        pill(...(CHECKS[check] ?? [check])),
        citations.length ? citations.map((id) => pill(id, "cite")) : pill("No citation", "danger"),
        element("span", "use"),
        button("toggle", () => toggleSentence(at)),
      ),
      edits.length && element("ul", "edits", edits.map(editItem)),
    );
  const sentences = [...current.sentences, ...current.spare].map(sentenceCard);
  const isOffered = ({ id }) => current.spare.some(({ citations }) => citations.includes(id));
  const unclear = passages.filter(({ flag }) => flag?.code === "unclear_layout");
  const passageCard = (passage) => {
    const isUnclear = unclear.some(({ note_id, start }) => note_id === passage.note_id && start === passage.start);
    const essential = current.sentences.length && passage.kind === "left out" && passage.relevance === "essential";
    const about = [isUnclear ? pill("Unclear layout", "warn") : essential && pill("Essential", "warn"), pill(passage.id, "cite"), day(passage.date)];
    return card("spare", [passage], element("p", "text", passage.text), element("div", "about", about));
  };
  const ofKind = (wanted) => passages.filter((passage) => passage.kind === wanted && !isOffered(passage)).map(passageCard);
  const group = (title, cards) => cards.length && [element("h2", "", title), element("ol", "", cards)];
  const leftOut = current.sentences.length && passages.filter((passage) => passage.kind === "left out" && !isOffered(passage)).length;
  const below = [current.spare.length && `${counted(current.spare.length, "spare sentence")} to add`, leftOut && `${counted(leftOut, "sentence")} of evidence left out`];
  fill(byId("left-out"), below.some(Boolean) && `${below.filter(Boolean).join(" · ")} ↓`);
  byId("left-out").onclick = () => choose(current.sentences.length);
  const others = current.in_person ? "The note's own words, for you only" : current.sentences.length ? "Evidence left out" : "Evidence";
  fill(
    byId("grounds"),
    group("Sentences and their evidence", sentences.slice(0, current.sentences.length)),
    group("Spare sentences", sentences.slice(current.sentences.length)),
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
