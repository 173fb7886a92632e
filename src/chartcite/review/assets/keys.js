// The keyboard. A letter acts only when it is meant as a command, and not when it is part of a word.

const onMessage = (run) => () => shown && run();

/** Only those that `repeat` act while their key is held. */
const COMMANDS = [
  { keys: ["Enter"], help: "Next message that is waiting", run: nextWaiting, button: "next" },
  { keys: ["j"], help: "Next message", run: () => step(1), repeat: true },
  { keys: ["k"], help: "Previous message", run: () => step(-1), repeat: true },
  { keys: ["n", "ArrowRight"], help: "Next sentence, with its evidence", run: onMessage(() => choose(chosen + 1)), repeat: true },
  { keys: ["p", "ArrowLeft"], help: "Previous sentence", run: onMessage(() => choose(chosen - 1)), repeat: true },
  { keys: ["e"], help: "Edit the reply; Esc leaves, Ctrl+Enter approves", run: () => byId("reply").focus() },
  { keys: ["x"], help: "Remove the chosen sentence from the reply, or add it", run: onMessage(() => toggleSentence(chosen)) },
  { keys: [..."123456789"], caps: ["1", "…", "9"], help: "Add that spare sentence, or remove it", run: (key) => shown && toggleSentence(shown.sentences.length + (key - 1)) },
  { keys: ["a"], help: "Approve; a sensitive reply then needs y", run: onMessage(approve), button: "approve" },
  { keys: ["r"], help: "Reject, or record a call or a hand-over; then a number", run: onMessage(closeOtherwise), button: "reject" },
  { keys: ["c"], help: "Copy an approved reply", run: onMessage(copy), button: "copy" },
  { keys: ["u"], help: "Undo", run: undo, button: "undo" },
  { keys: ["Shift+u"], help: "Redo", run: redo, button: "redo" },
  { keys: ["/"], help: "Search", run: () => (showQueue(true), byId("search").select()) },
  { keys: ["f"], help: "Next filter", run: nextFilter },
  ...store.commands,
  { keys: ["?"], help: "This list", run: showHelp, button: "show-help" },
];
const commandFor = (key) => COMMANDS.find(({ keys }) => keys.includes(key));
const PAUSE_MS = 800;

/** True from entering the reply until Esc, a decision or another message: a click in the note does not end it. */
let editing = false;
/** The printable keys since the last pause or click. One that is no command shows that all of them were typing. */
let burst = null;

function setEditing(value) {
  editing = value;
  typingStep = null;
  byId("reply").classList.toggle("editing", value);
}

function nextFilter() {
  byId("filter").selectedIndex = (byId("filter").selectedIndex + 1) % byId("filter").length;
  refilter();
  notify(`Showing: ${byId("filter").selectedOptions[0].text}`);
}

function showHelp() {
  const caps = (keys) => keys.map((key) => element("kbd", "", { ArrowRight: "→", ArrowLeft: "←" }[key] ?? key));
  const list = element("dl", "", COMMANDS.map((command) => [element("dt", "", caps(command.caps ?? command.keys)), element("dd", "", command.help)]));
  ask("Keys", [list, element("p", "soft", "Urgent marks only order the queue: read every message.")], [], "Close");
}

/** Whether this key is stray typing. If so, whatever the keys just before it did is taken back. */
function isStray(event, hasAction) {
  if (!burst || event.timeStamp - burst.time > PAUSE_MS) {
    burst = event.key === " " ? null : { back: bookmark(), message: current, inDialog: byId("dialog").open };
  }
  if (!burst) return false;
  burst.time = event.timeStamp;
  if (!burst.isStray && !hasAction) {
    burst.isStray = true;
    if (!burst.inDialog) byId("dialog").close();
    if (burst.back() || current !== burst.message) show(burst.message);
    notify("That looked like typing, so nothing was decided. Press e to edit the reply, or / to search.", true);
  }
  return burst.isStray;
}

function actionOf(event, key) {
  const { target } = event;
  if (byId("dialog").open) {
    if (key === "c") return onMessage(copy);
    const choice = [...byId("choices").children].find(({ dataset }) => dataset.key === key);
    return choice && (() => event.repeat || choice.click());
  }
  if (key === "Escape") return () => (setEditing(false), showQueue(false), target.blur(), keepFocus());
  if (target === byId("scroller") && /^Arrow(Up|Down)$/.test(key)) return () => step(key === "ArrowUp" ? -1 : 1);
  if (key === "Enter" && target.matches("button, summary")) return null;
  const command = (event.shiftKey && commandFor(`Shift+${key}`)) || commandFor(key);
  return command && (command.repeat || !event.repeat ? () => command.run(key) : () => {});
}

function onKey(event) {
  if (event.isComposing) return;
  const { target } = event;
  const isPrintable = [...event.key].length === 1;
  const key = isPrintable ? event.key.toLowerCase() : event.key;
  const inDialog = byId("dialog").open;
  let action;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key === "s" && !event.altKey) action = commandFor("s")?.run;
    if (key === "Enter" && editing && !inDialog && !event.repeat) action = approve;
  } else if (target.matches("textarea, input, select")) {
    if (!inDialog && (key === "Escape" || (key === "Enter" && target !== byId("reply")))) action = actionOf(event, "Escape");
  } else if (editing && !inDialog && (isPrintable || ["Backspace", "Enter"].includes(key))) {
    const pressesButton = [" ", "Enter"].includes(key) && target.matches("button, summary") && !byPointer;
    if (!pressesButton) byId("reply").focus(); // The key goes where the caret was.
  } else {
    action = actionOf(event, key);
    if (isPrintable && isStray(event, action)) action = () => {};
  }
  if (!action) return;
  event.preventDefault();
  action();
}
