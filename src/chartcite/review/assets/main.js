// What the reviewer can do, and the keys and buttons that do it.

/** Earlier decisions, for undo. */
const past = [];

function setDecision(message, decision) {
  message.decision = decision;
  drawQueue();
  drawCounts();
}

function remember() {
  past.push({ message: current, decision: current.decision });
}

function decide(verdict) {
  remember();
  setDecision(current, { verdict, text: current.decision.text });
  document.activeElement.blur();
  const at = listed.indexOf(current);
  const next = [...listed.slice(at + 1), ...listed.slice(0, at)].find(isOpen);
  const done = `${verdict === "approved" ? "Approved" : current.draft ? "Rejected" : "Closed"}: ${patientLabel(current)}.`;
  notify(next ? done : `${done} This list is done: save your decisions with s.`);
  show(next ?? current);
}

function approve() {
  if (!current) return;
  if (!current.decision.text.trim()) return notify("There is no reply to approve. Write one with e, or close with r.", true);
  if (!isSensitive(current)) return decide("approved");
  const topics = flagDetails(current, "sensitive").filter(Boolean).join(", ") || "a sensitive topic";
  fill(byId("confirm-why"), `It touches on ${topics}. Is a written message the right way to say this?`);
  fill(byId("confirm-text"), current.decision.text);
  byId("confirm").showModal();
}

function confirmApproval() {
  byId("confirm").close();
  decide("approved");
}

const reject = () => current && decide("rejected");

/** A verdict was given on one text, so any change opens the message again. */
function edit(text) {
  if (past.at(-1)?.message !== current || !isOpen(current)) remember();
  setDecision(current, { verdict: "open", text });
  drawDecision();
}

function restoreDraft() {
  if (isOpen(current)) remember();
  byId("reply").value = current.draft;
  edit(current.draft);
}

function undo() {
  const last = past.pop();
  if (!last) return notify("There is nothing to undo.");
  setDecision(last.message, last.decision);
  if (!listed.includes(last.message)) showOnly("All");
  show(last.message);
  notify(`Undone: ${patientLabel(current)}.`);
}

function copy() {
  if (current?.decision.verdict !== "approved") return notify("Approve a reply before you copy it.", true);
  const name = patientLabel(current);
  navigator.clipboard.writeText(current.decision.text).then(
    () => notify(`Copied the reply to ${name}.`),
    () => notify("The browser refused to copy. Select the reply and copy it by hand.", true),
  );
}

function refilter() {
  applyFilters();
  show(listed.includes(current) ? current : listed[0]);
}

function showOnly(filter) {
  byId("search").value = "";
  byId("filter").value = filter;
  refilter();
}

function nextFilter() {
  byId("filter").selectedIndex = (byId("filter").selectedIndex + 1) % byId("filter").length;
  refilter();
}

function step(by) {
  const next = listed[listed.indexOf(current) + by];
  if (next) show(next);
}

async function loadFile() {
  const [file] = byId("file").files;
  if (!file) return;
  loadDecisions(await file.text().catch(() => ""));
  byId("file").value = "";
  past.length = 0;
  drawCounts();
  applyFilters();
  show(listed.find(isOpen) ?? listed[0]);
}

function save(extension) {
  saveDecisions(extension);
  drawCounts();
}

/** Only those that `repeat` act while their key is held: nobody approves a queue by leaning on a key. */
const COMMANDS = [
  { keys: ["j", "ArrowDown"], help: "Next message", run: () => step(1), repeat: true },
  { keys: ["k", "ArrowUp"], help: "Previous message", run: () => step(-1), repeat: true },
  { keys: ["n", "ArrowRight"], help: "Next sentence, with its evidence", run: () => choose(chosen + 1), repeat: true },
  { keys: ["p", "ArrowLeft"], help: "Previous sentence", run: () => choose(chosen - 1), repeat: true },
  { keys: ["e"], help: "Edit the reply; Esc leaves, Ctrl+Enter approves", run: () => byId("reply").focus() },
  { keys: ["a"], help: "Approve; a sensitive reply then needs y", run: approve, button: "approve" },
  { keys: ["r"], help: "Reject, or close with no reply", run: reject, button: "reject" },
  { keys: ["u"], help: "Undo the last decision or edit", run: undo, button: "undo" },
  { keys: ["c"], help: "Copy an approved reply", run: copy, button: "copy" },
  { keys: ["/"], help: "Search", run: () => byId("search").focus() },
  { keys: ["f"], help: "Next filter", run: nextFilter },
  { keys: ["s"], help: "Save decisions as CSV", run: () => save("csv"), button: "save-csv" },
  { keys: ["o"], help: "Load saved decisions", run: () => byId("file").click(), button: "load" },
  { keys: ["?"], help: "This list", run: () => byId("help").showModal(), button: "show-help" },
];

function onKey(event) {
  if (event.isComposing) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = event.ctrlKey || event.metaKey;
  let action;
  if (document.querySelector("dialog[open]")) {
    if (byId("confirm").open && key === "y" && !control) action = confirmApproval;
  } else if (control && key === "s") {
    action = () => save("csv");
  } else if (event.target.matches("textarea, input, select")) {
    const inReply = event.target === byId("reply");
    if (key === "Escape" || (key === "Enter" && !inReply)) action = () => event.target.blur();
    if (key === "Enter" && control && inReply && !event.repeat) action = approve;
  } else if (!control && !event.altKey) {
    const command = COMMANDS.find(({ keys }) => keys.includes(key));
    if (command?.repeat || !event.repeat) action = command?.run;
  }
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  const arrows = { ArrowDown: "↓", ArrowUp: "↑", ArrowRight: "→", ArrowLeft: "←" };
  const keyCaps = (keys) => keys.map((key) => element("kbd", "", arrows[key] ?? key));
  fill(byId("keys"), COMMANDS.map(({ keys, help }) => [element("dt", "", keyCaps(keys)), element("dd", "", help)]));
  fill(byId("filter"), Object.keys(FILTERS).map((name) => new Option(name, name)));

  const clicks = {
    ...Object.fromEntries(COMMANDS.filter(({ button }) => button).map(({ button, run }) => [button, run])),
    "save-jsonl": () => save("jsonl"),
    "urgent-left": () => showOnly("Urgent"),
    restore: restoreDraft,
    "confirm-yes": confirmApproval,
    "confirm-no": () => byId("confirm").close(),
    "close-help": () => byId("help").close(),
  };
  for (const [id, run] of Object.entries(clicks)) {
    // The second half of a double click would fall on the next message, unread.
    byId(id).onclick = (event) => void (event.detail > 1 || run());
  }
  byId("reply").oninput = () => edit(byId("reply").value);
  byId("search").oninput = refilter;
  byId("filter").onchange = () => {
    byId("filter").blur(); // Or the next "a" would choose the filter "Approved".
    refilter();
  };
  byId("file").onchange = loadFile;
  addEventListener("keydown", onKey);
  byId("scroller").onscroll = drawQueue;
  addEventListener("resize", drawQueue);
  addEventListener("resize", fitReply);
  addEventListener("beforeunload", (event) => messages.some(isUnsaved) && event.preventDefault());

  drawCounts();
  refilter();
}

start();
