// The outcomes of a message. A decision stays on its message, so a second key or click cannot reach the next patient.

const TOPICS = RULES.topics.map(([topic, source, flags]) => [topic, new RegExp(source, flags)]);
/** With these, a reply can break the news that a message asks about without naming it. */
const NEWS = /\b(yes|positive|negative|(non-?)?reactive|detected|confirm\w*|show\w*|found|spread|(ab)?normal|benign|clear)\b/i;

let hasCopied = false;

/** Says why, if it is. */
function isLocked() {
  const lock = store.lock(current);
  if (lock) notify(lock.why, true);
  return Boolean(lock);
}

function setDecision(verdict, text, reason, keepsTyping) {
  change([[current, decisionOn(current, verdict, text, reason)]], keepsTyping);
  setEditing(false);
  drawDecision();
  byId("work").focus();
}

const setText = (text) => isLocked() || setDecision("open", text);

/** Puts one of the offered sentences into the reply, or takes it out. */
function toggleSentence(at) {
  const offered = usesOf(current);
  const sentence = offered[at];
  if (!sentence) return notify("There is no such sentence to add or remove.");
  if (isLocked()) return;
  const text = sentence.pieces.length ? without(current, sentence) : including(current, sentence, offered);
  setDecision("open", text, "", sentence.use !== "reworded");
  choose(at, false);
  notify(`${sentence.pieces.length ? "Removed" : "Added"}: ${shortened(sentence.text)}`);
}

function decide(verdict, reason) {
  if (isLocked()) return;
  setDecision(verdict, current.decision.text, reason);
  byId("actions").scrollIntoView({ block: "nearest" });
  notify(`${OUTCOMES[verdict]}: ${patientLabel(current)}.`);
}

/** The sensitive topics of the reply as it stands, each with its words. */
function topicsOfReply() {
  const text = current.decision.text.replaceAll("’", "'");
  const keepsDraft = current.sentences.length && current.sentences.every((sentence) => current.decision.text.includes(sentence.text));
  const flagged = keepsDraft || !isEdited(current) || NEWS.test(text) ? current.flags.filter(({ code }) => code === "sensitive") : [];
  const topics = new Map(flagged.map(({ detail }) => [detail || "a sensitive topic", []]));
  for (const [topic, pattern] of TOPICS) {
    for (const words of text.match(pattern) ?? []) topics.set(topic, [...(topics.get(topic) ?? []), `“${words}”`]);
  }
  return [...topics].map(([topic, words]) => (words.length ? `${topic} (${[...new Set(words)].join(", ")})` : topic));
}

const warning = () =>
  current.urgent ? "This message may describe danger now."
  : isUrgent(current) ? "This message is not in English, and was not checked for danger."
  : current.in_person && "A clinician must reply to this message in person.";

function approve() {
  if (isLocked()) return;
  if (current.decision.verdict === "approved") return notify("This reply is approved already. Enter goes on.");
  if (!current.decision.text.trim()) return notify("There is no reply to approve. Write one with e, or close with r.", true);
  const unseen = byId("reply").getBoundingClientRect().bottom - byId("work").getBoundingClientRect().bottom;
  if (unseen > 0 && !editing) {
    byId("work").scrollTop += Math.min(unseen + 50, byId("work").clientHeight - 30);
    return notify("Read to the end of the reply, then approve it.");
  }
  const topics = topicsOfReply().join(", ");
  const doubts = [warning(), topics && `The reply touches on ${topics}.`].filter(Boolean);
  if (!doubts.length) return decide("approved");
  const body = [element("p", "", doubts.join(" ")), element("p", "text quote", current.decision.text)];
  ask(`Is a written reply right for ${patientLabel(current)}?`, body, [["Yes, approve it", () => decide("approved"), "y"]]);
}

/** Every other outcome is chosen in a dialog. */
function closeOtherwise() {
  if (isLocked()) return;
  const remark = Object.assign(element("input"), { id: "remark", maxLength: 1000, autocomplete: "off" });
  const as = (verdict, reason) => () => decide(verdict, [reason, remark.value.trim()].filter(Boolean).join(": "));
  const kinds = [...(current.in_person ? ["in_person"] : current.draft ? ["draft", "routine"] : ["routine"]), "any"];
  const choices = [
    ...["phoned", "passed"].map((verdict) => [OUTCOMES[verdict], as(verdict)]),
    ...kinds.flatMap((kind) => RULES.reasons[kind]).map((reason) => [`${current.draft ? "Reject" : "Close"}: ${reason.toLowerCase()}`, as("rejected", reason)]),
  ];
  const body = [warning() && element("p", "stop", warning()), element("label", "", "A remark, if you wish", remark)];
  ask(`What was done for ${patientLabel(current)}?`, body, choices.map((choice, at) => [...choice, String(at + 1)]));
}

/** When this reply cannot be copied, the clipboard must not go on holding another patient's. */
function copy() {
  const [approved, name] = [current.decision.verdict === "approved", patientLabel(current)];
  if (!approved) notify("Nothing was copied: approve the reply first.", true);
  if (!approved && !hasCopied) return;
  hasCopied = approved;
  navigator.clipboard.writeText(approved ? current.decision.text : "").then(
    () => approved && notify(`Copied the reply to ${name}.`),
    () => notify("The browser refused to copy. Select the reply and copy it by hand.", true),
  );
}
