// Where messages and decisions are kept: on the server, which other reviewers share. The page holds a part of the queue.
// It has the same members as `file_store.js`.

const store = (() => {
  const POLL_MS = 4000;
  /** A reviewer who walked away must not go on holding a message, least of all an urgent one. */
  const IDLE_MS = 5 * 60000;
  const [PAGE_ROWS, MOST_ROWS] = [50, 500];
  const tab = String(Math.random());
  const known = new Map();
  let [you, holders, counts] = ["", {}, { states: {}, topics: {}, reviewers: {}, urgent_waiting: Infinity }];
  /** The list on show: its `query`, the `next` page, and `onRows` until it is first drawn. An answer about any other comes too late. */
  let listing = null;
  let opening = null;
  let lastActive = Date.now();
  /** Why the last poll failed. */
  let problem = null;

  const holder = (message) => holders[message.number] !== you && holders[message.number];
  const when = (iso) => new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

  /** The page's message for a row of the queue. Until it is opened, it has only what the queue shows. */
  function learn(row) {
    if (!known.has(row.number)) messages.push(known.set(row.number, { number: row.number, version: 0, versions: new Set() }).get(row.number));
    const message = known.get(row.number);
    if (row.version <= message.version || message === current || outbox.holds(message)) return message;
    forget(message);
    const decision = { verdict: row.verdict, text: row.edited ? "…" : "", was: row.redone && "open" };
    return Object.assign(message, row, { message: row.preview, flags: row.flags.map((code) => ({ code })), draft: "", decision });
  }

  async function fetchRows(query, more) {
    const answer = await request("api/search", { ...query, ...more });
    if (answer.counts.urgent_waiting > counts.urgent_waiting) notify("An urgent message is waiting.", true);
    counts = answer.counts;
    addFilters("topic", Object.keys(counts.topics));
    addFilters("reviewer", Object.keys(counts.reviewers));
    return [answer.messages.map(learn), answer.next];
  }

  async function list(filter, words, onRows) {
    const own = (listing = { query: { ...FILTERS[filter].query, words: words.slice(0, 500) }, onRows });
    await Promise.race([outbox.flush(), new Promise((resolve) => setTimeout(resolve, words ? 200 : 1000))]);
    if (words) await new Promise((resolve) => setTimeout(resolve, 200)); // More letters may follow.
    if (own === listing) await poll();
  }

  async function more() {
    const [own, after] = [listing, listing?.next];
    if (!after) return;
    own.next = null;
    const [rows, next] = await fetchRows(own.query, { after }).catch(() => [[], after]);
    own.next = next;
    if (own === listing && rows.length) setListed([...new Set([...listed, ...rows])]);
  }

  /** Says which message is open here. Returns that message's version on the server. */
  async function visit(take_over = false) {
    const number = current?.number ?? null;
    const answer = await request("api/presence", { tab, number, take_over, is_idle: Date.now() - lastActive > IDLE_MS });
    ({ you, holders } = answer);
    return answer.version;
  }

  /** Brings in the others' work. The message on show keeps its place in the list. */
  async function poll() {
    const [own, message] = [listing, current];
    try {
      const version = outbox.isEmpty() || !own.onRows ? await visit() : undefined;
      const limit = own.onRows ? PAGE_ROWS : Math.max(PAGE_ROWS, listed.length);
      const [rows, next] = await fetchRows(own.query, { limit: Math.min(limit, MOST_ROWS) });
      problem = null;
      if (own !== listing) return;
      if (limit <= MOST_ROWS) own.next = next;
      const { onRows } = own;
      own.onRows = null;
      if (onRows) onRows(rows);
      else if (limit <= MOST_ROWS) {
        const stays = listed.includes(current) && !(isOpen(current) && rows.includes(current));
        setListed(stays ? rows.filter((row) => row !== current).toSpliced(listed.indexOf(current), 0, current) : rows);
      }
      const isStale = current !== shown || version === null || version > message?.version;
      if (!onRows && message && message === current && isStale && !outbox.holds(message)) show(message);
      else if (shown) drawDecision();
    } catch (error) {
      problem = error;
      if (error.status === 401 && outbox.isEmpty()) location.reload(); // So that no chart stays on a signed-out screen.
    } finally {
      drawCounts();
    }
  }

  /** Takes the server's state of the message, then has it drawn. A message is held until its changes are stored. */
  async function open(message, draw, onHeld) {
    const own = (opening = {});
    const isLate = () => own !== opening || message !== current;
    await outbox.flush();
    if (isLate()) return;
    try {
      const [, entry] = await Promise.all([visit(), request(`api/messages/${message.number}`)]);
      if (isLate()) return;
      if (onHeld && holder(message)) return onHeld();
      if (entry.version !== message.version) {
        forget(message);
        if (byId("choices").children.length) byId("dialog").close(); // It asked about an older text.
      }
      const isNewDraft = byId("detail").dataset.number === String(message.number) && entry.fingerprint !== message.fingerprint;
      const { versions } = message;
      versions.delete(message.draft); // It may be out of date.
      Object.assign(message, asMessage(entry), { versions: new Set([...entry.earlier, ...versions]), others: entry.others.map(learn), hint: null });
      message.decision = { ...decisionOn(message, entry.verdict, entry.reply, entry.reason), was: entry.redone && "open" };
      byId("detail").dataset.number = message.number;
      draw();
      if (isNewDraft) ask("The notes changed, and so did this draft", element("p", "", "Read it afresh. Any edit of yours is under “Earlier text”."), [], "Close");
    } catch (error) {
      if (isLate()) return;
      notify(error.message, true);
      if (error.status === 404) refilter(firstFree);
    }
  }

  function keep(message, decision) {
    outbox.add(message, decision);
    Object.assign(message, { decision, reviewer: you, decided: null });
  }

  function saved(message, { version, decided, verdict }) {
    const isCounted = verdict === message.verdict;
    Object.assign(message, { version, decided, verdict });
    if (!isCounted) poll();
  }

  /** The server's state wins, and what was typed here stays under "Earlier text". */
  function refused(message, why) {
    const typed = isEdited(message) && message.decision.text;
    if (typed) message.versions.add(typed);
    message.version = 0;
    forget(message);
    if (message === current) show(message);
    const kept = typed && [element("p", "", "Your text is kept under “Earlier text” while this page is open."), element("p", "text quote", typed)];
    ask(`Your change for ${patientLabel(message)} was not saved`, [element("p", "", why), kept], [], "Close");
  }

  /** Why the reviewer cannot change this message now, and what they can do about it. */
  function lock(message) {
    const takeOver = () => visit(true).then(() => show(message), (error) => notify(error.message, true));
    const reopen = () => (change([[message, decisionOn(message, "open", message.decision.text)]]), drawDecision());
    if (message.sent) return { why: `This reply was written out for the portal on ${when(message.sent)}.` };
    if (holder(message)) return { why: `${holder(message)} has this message open.`, way: ["Take over", takeOver] };
    if (!isOpen(message) && message.reviewer !== you) return { why: `${message.reviewer} decided this message.`, way: ["Reopen", reopen] };
  }

  function draw() {
    const failure = outbox.problem ?? problem;
    const link = Object.assign(element("a", "", "Sign in again in a new tab"), { href: "sign-in", target: "_blank" });
    const trouble = failure && [outbox.isEmpty() ? "" : "Not saved yet: keep this page open. ", failure.status === 401 ? link : failure.message];
    const state = trouble || (outbox.isEmpty() ? "All changes saved" : "Saving…");
    if (byId("saved").dataset.state !== String(state)) fill(byId("saved"), state);
    byId("saved").dataset.state = state;
    byId("saved").className = failure ? "problem" : "soft";
    fill(byId("you"), you);
    document.title = `${urgentWaiting() ? `(${urgentWaiting()} urgent) ` : ""}Review drafts · chartcite`;
  }

  async function signOut() {
    await outbox.flush();
    show(null);
    await visit().then(() => request("api/sign-out", {})).then(() => location.replace("."), (error) => notify(error.message, true));
  }

  function start() {
    const part = (id, tag) => Object.assign(element(tag), { id });
    fill(byId("storage"), part("saved", "span"), part("you", "b"), Object.assign(button("link", signOut, "Sign out"), { id: "sign-out" }));
    byId("progress").hidden = true;
    addEventListener("beforeunload", (event) => outbox.isEmpty() || event.preventDefault());
    addEventListener("pagehide", () => request("api/presence", { tab, number: null }, { keepalive: true }).catch(() => {}));
    for (const kind of ["keydown", "pointerdown", "pointermove", "wheel"]) addEventListener(kind, () => (lastActive = Date.now()), true);
    const again = () => setTimeout(() => poll().then(again), POLL_MS);
    again();
  }

  const count = (filter) => {
    const { state, topic, reviewer } = FILTERS[filter].query;
    return (state ? counts.states[state] : topic ? counts.topics[topic] : counts.reviewers[reviewer]) ?? 0;
  };
  const urgentWaiting = () => (Number.isFinite(counts.urgent_waiting) ? counts.urgent_waiting : 0);
  const progress = () => `${count("To review").toLocaleString("en")} waiting`;
  const editTitle = (message) => (!isOpen(message) ? "Edited reply" : message.reviewer === you ? "Your edit" : `Edited by ${message.reviewer}`);
  const byline = (message) => `by ${message.reviewer}${message.decided ? `, ${when(message.decided)}` : ""}`;
  const drawMessage = hints.draw;
  const others = (message) => message.others;
  const lastStep = () => "New messages will appear in the queue.";
  return {
    start, list, more, open, keep, draw, commands: [], lastStep, count, urgentWaiting, progress,
    holder, lock, editTitle, byline, drawMessage, others, saved, refused,
  };
})();
