// Building the page. Every string becomes a text node: nothing here parses markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, children);
  return made;
}

/** Replaces the children, leaving out those that are empty or false. */
function fill(parent, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child) fragment.append(typeof child === "string" ? legible(child) : child);
  }
  parent.replaceChildren(fragment);
}

/** A direction override could show "15 mg" as "gm 51", and a lone carriage return would join two lines. */
const legible = (text) => text.replace(/[\u202d\u202e]/g, "\ufffd").replace(/\r(?!\n)/g, "\n");

function button(className, onClick, ...children) {
  const made = element("button", className, children);
  made.onclick = onClick;
  return made;
}

/** Opens the page's one dialog, with the way back in focus. A choice is `[label, run, key]`. */
function ask(title, body, choices = [], back = "Go back") {
  const choice = ([label, run, key]) => {
    const made = button("", () => (byId("dialog").close(), run()), label, " ", key && element("kbd", "", key));
    if (key) made.dataset.key = key;
    return made;
  };
  fill(byId("dialog-title"), title);
  fill(byId("dialog-body"), body);
  fill(byId("choices"), choices.map(choice));
  fill(byId("back"), back, " ", element("kbd", "", "Esc"));
  byId("dialog").showModal();
  byId("back").focus({ preventScroll: true });
  byId("dialog").scrollTop = 0;
}

/** Offsets count code points, as Python does. A JavaScript string counts an emoji twice. */
function byCodePoint(text) {
  const points = /[\ud800-\udbff]/.test(text) && Array.from(text);
  const slice = (start, end) => (points ? points.slice(start, end).join("") : text.slice(start, end));
  return { slice, length: (points || text).length };
}

const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const pill = (text, tone = "") => element("span", `pill ${tone}`, text);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const day = (iso) => iso && DAY.format(new Date(iso.slice(0, 10)));

let noticeTimer;
function notify(text, problem = false) {
  fill(byId("notice"), text);
  byId("notice").className = problem ? "problem" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(byId("notice")), problem ? 8000 : 3000);
}
