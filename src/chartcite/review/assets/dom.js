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

const pill = (text, tone = "") => element("span", `pill ${tone}`, text);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const day = (iso) => iso && DAY.format(new Date(iso.slice(0, 10)));

let noticeTimer;
function notify(text, problem = false) {
  fill(byId("notice"), text);
  byId("notice").className = problem ? "problem" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(byId("notice")), problem ? 12000 : 4000);
}
