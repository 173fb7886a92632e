// Where messages and decisions are kept: in this page, and in files that the reviewer saves and loads. Nothing goes to browser storage.
// The rest of the page knows only `store`, and leaves the element #storage to it.

const store = (() => {
  /** Each changed message's decision as a file last had it. */
  const saved = new Map();
  /** The last download, until the reviewer says that it arrived: a page is not told when one is cancelled. */
  let download = null;
  let lastTime = 0;

  const unsaved = () => [...saved].filter(([message, decision]) => !same(message.decision, decision));

  function keep(message, decision) {
    if (!saved.has(message)) saved.set(message, message.decision);
    message.decision = decision;
  }

  function draw() {
    const count = unsaved().length;
    const waiting = count && download && unsaved().every(([one]) => download.get(one) === one.decision);
    const arrived = () => {
      for (const [message, decision] of download) saved.set(message, decision);
      download = null;
      drawCounts();
    };
    const question = waiting && ["Did it download? ", button("", arrived, "Yes, it is saved")];
    fill(byId("unsaved"), question || (count && `${count.toLocaleString("en")} unsaved`));
  }

  function save(extension) {
    const touched = messages.filter((message) => isTouched(message) || saved.has(message));
    if (!touched.length) return notify("There are no decisions to save yet.");
    lastTime = Math.max(Date.now(), lastTime + 1000); // No two files get one name.
    const time = new Date(lastTime).toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
    const link = element("a");
    link.href = URL.createObjectURL(new Blob(fileLines(touched, extension), { type: "application/octet-stream" }));
    link.download = `decisions-${messages[0].batch.slice(0, 8)}-${time}.${extension}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    download = new Map(touched.map((message) => [message, message.decision]));
    notify(`Downloading ${counted(touched.length, "decision")} as ${link.download}.`);
    draw();
  }

  /** Takes a whole file or none of it, and asks before it replaces any work in the page. */
  async function load(file) {
    let found, strangers;
    try {
      ({ found, strangers } = readDecisions(await file.arrayBuffer()));
    } catch (error) {
      return ask(`Nothing was loaded from ${file.name}`, element("p", "", error.message), [], "Close");
    }
    // A phone call stands whatever the draft says. Files of release 0.1.0 do not name their draft.
    const isStale = ([message, row]) => row.draft && row.draft !== message.fingerprint && !["phoned", "passed"].includes(row.verdict);
    const conflicts = [...found].filter(([message, row]) => isTouched(message) && !same(message.decision, row));
    const take = (pairs) => {
      const decisions = pairs.map(([message, row]) => {
        const { verdict, text, reason, draft } = row;
        if (!isStale([message, row])) return [message, { verdict, text, reason, draft }];
        message.versions.add(text);
        return [message, { ...decisionOn(message, "open", message.draft), was: verdict }];
      });
      for (const [message, row] of pairs) saved.set(message, row);
      change(decisions);
      refilter(firstFree);
    };
    const agreed = [...found].filter(([message, row]) => !isTouched(message) || (same(message.decision, row) && !isStale([message, row])));
    take(agreed);
    const stale = agreed.filter(isStale).length;
    const report = [
      `Loaded ${counted(agreed.length, "decision")}.`,
      stale && `Reopened ${counted(stale, "message")} whose draft changed.`,
      strangers && `Left out ${counted(strangers, "decision")} on messages that are not in this page.`,
    ].filter(Boolean);
    if (conflicts.length) return settle(conflicts, report.join(" "), take);
    notify(report.join(" "), report.length > 1);
  }

  /** Shows both sides of each conflict. The page's own side stays unless the file's is chosen. */
  function settle(conflicts, report, take) {
    const side = (at, title, { verdict, text, reason }, checked) => {
      const radio = Object.assign(element("input"), { type: "radio", name: `conflict-${at}`, checked });
      const outcome = element("b", "", `${title}: ${OUTCOMES[verdict]}`, reason && ` (${reason})`);
      return element("label", "", radio, outcome, element("span", "text", text));
    };
    const items = conflicts.map(([message, row], at) => {
      const legend = element("legend", "", element("b", "", `${patientLabel(message)}, message ${message.id}: `), message.message.slice(0, 120));
      return element("fieldset", "", legend, side(at, "This page", message.decision, true), side(at, "The file", row, false));
    });
    const chosen = () => take(conflicts.filter((_, at) => items[at].elements[1].checked));
    const choices = [["Use the ones I chose", chosen], ["Use the file's for all", () => take(conflicts)]];
    ask(`The file differs from this page on ${counted(conflicts.length, "message")}`, [element("p", "", report), items], choices, "Keep this page's");
  }

  function start() {
    addFilters("topic", messages.map(({ topic }) => topic).filter(Boolean));
    const file = Object.assign(element("input"), { id: "file", type: "file", accept: ".csv,.jsonl", hidden: true });
    file.onchange = () => file.files[0] && load(file.files[0]).finally(() => (file.value = ""));
    const control = (id, className, run, ...label) => Object.assign(button(className, run, label), { id });
    fill(
      byId("storage"),
      Object.assign(element("span"), { id: "unsaved" }),
      control("save-csv", "", () => save("csv"), "Save ", element("kbd", "", "s")),
      control("save-jsonl", "link wide", () => save("jsonl"), "as JSON Lines"),
      control("load", "", () => file.click(), "Load ", element("kbd", "", "o")),
      file,
    );
    addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
  }

  const commands = [
    { keys: ["s"], help: "Save decisions as CSV", run: () => save("csv") },
    { keys: ["o"], help: "Load saved decisions", run: () => byId("file").click() },
  ];
  const lastStep = () => unsaved().length && "Save your decisions before you close this page.";
  const list = (filter, words, then) => then(found(messages.filter(FILTERS[filter].test), words));
  const count = (filter) => messages.filter(FILTERS[filter].test).length;
  const urgentWaiting = () => messages.filter((message) => isUrgent(message) && isOpen(message)).length;
  const progress = () => `${(messages.length - count("To review")).toLocaleString("en")} of ${messages.length.toLocaleString("en")} reviewed`;
  const editTitle = ({ decision }) => (decision.draft ? "Your edit, not checked against the notes" : "From an older file: your edit, or an earlier draft");
  const others = (message) =>
    messages.filter((other) => other !== message && message.patient_id && ["patient_id", "patient_system"].every((name) => other[name] === message[name])).slice(0, 20);
  const open = (_, show) => show();
  /** One reviewer, with every message at hand. */
  const nothing = () => {};
  return {
    start, list, more: nothing, open, keep, draw, commands, lastStep, count, urgentWaiting, progress,
    holder: nothing, lock: nothing, editTitle, byline: nothing, drawMessage: nothing, others,
  };
})();
