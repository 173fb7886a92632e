// Every change to a decision passes through here, so that it can be undone and no typed text is lost.

/** A step is a list of `[message, decision]` that takes the page back, or forward again. */
let past = [];
let future = [];
/** The step that the present run of typing belongs to. */
let typingStep = null;
/** What each message that the reviewer has changed since the last bookmark held before. */
let sinceBookmark = new Map();

/** Sets these decisions, and returns the step that takes them back. */
function apply(step, typed = false) {
  const back = step.map(([message]) => [message, message.decision]);
  for (const [message, decision] of step) {
    if (!typed) message.versions.add(message.decision.text);
    if (!sinceBookmark.has(message)) sinceBookmark.set(message, message.decision);
    store.keep(message, decision);
  }
  drawQueue();
  drawCounts();
  return back;
}

/** With `keepsTyping`, the step loses no word that the reviewer wrote. */
function change(step, keepsTyping = false) {
  if (!step.length) return;
  past.push(apply(step, keepsTyping));
  future = [];
}

/** A verdict was given on one text, so typing opens the message again. */
function type(text) {
  const back = apply([[current, { ...decisionOn(current, "open", text), was: current.decision.was }]], past.at(-1) === typingStep);
  if (past.at(-1) !== typingStep) past.push((typingStep = back));
  future = [];
  drawDecision();
}

/** Another reviewer changed it, and an undo must not overwrite their work. */
function forget(message) {
  const isOwn = (step) => step.every(([other]) => other !== message);
  if (!isOwn(past.flat()) || !isOwn(future.flat())) burst = null;
  [past, future] = [past.filter(isOwn), future.filter(isOwn)];
}

function travel(from, to, verb) {
  const step = from.pop();
  if (!step) return notify(`There is nothing to ${verb}.`);
  typingStep = null;
  to.push(apply(step));
  const [[message]] = step;
  if (listed.includes(message)) show(message);
  else showOnly("All", () => message);
  notify(`${verb === "undo" ? "Undone" : "Redone"}: ${step.length > 1 ? counted(step.length, "message") : patientLabel(message)}.`);
}

const undo = () => travel(past, future, "undo");
const redo = () => travel(future, past, "redo");

/** Returns the function that puts every decision back as it is now, and says whether any had changed. */
function bookmark() {
  const [oldPast, oldFuture] = [[...past], [...future]];
  sinceBookmark = new Map();
  return () => {
    const step = [...sinceBookmark].filter(([message, was]) => message.decision !== was);
    [past, future] = [oldPast, oldFuture];
    return apply(step).length > 0;
  };
}
