// The messages, the reviewer's decisions on them, and the files that keep those. Nothing goes to browser storage.

const FIELDS = ["id", "patient_id", "verdict", "text", "key"];
const VERDICTS = ["approved", "rejected", "open"];

/** Urgent first, otherwise in the order of the inbox. `saved` is the decision as the last file had it. */
const messages = Array.from(document.querySelectorAll("script.message"), (block) => {
  const message = JSON.parse(block.textContent);
  const draft = (!message.urgent && message.answer) || "";
  const untouched = { verdict: "open", text: draft };
  return { ...message, draft, decision: untouched, saved: untouched };
}).sort((a, b) => b.urgent - a.urgent);

const same = (a, b) => a.verdict === b.verdict && a.text === b.text;
const isOpen = (message) => message.decision.verdict === "open";
const isEdited = (message) => message.decision.text !== message.draft;
const isUnsaved = (message) => !same(message.decision, message.saved);
const flagDetails = (message, code) => message.flags.filter((flag) => flag.code === code).map((flag) => flag.detail);
const isSensitive = (message) => flagDetails(message, "sensitive").length > 0;

// The same guard against formulas as in the CSV writer, which also takes it off again.
const FORMULA = /^'*(?:[\t\r]|[ \t\r\n]*[=+\-@＝＋－＠])/;
const csvCell = (text) => `"${(FORMULA.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
const unguarded = (cell) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);

function saveDecisions(extension) {
  const touched = messages.filter((message) => !isOpen(message) || isEdited(message) || isUnsaved(message));
  if (!touched.length) return notify("There are no decisions to save yet.");
  const rows = touched.map(({ id, patient_id, decision, key }) => ({ id, patient_id, ...decision, key }));
  const lines =
    extension === "csv"
      ? [`\ufeff${FIELDS}\r\n`, ...rows.map((row) => `${FIELDS.map((name) => csvCell(row[name] ?? ""))}\r\n`)]
      : rows.map((row) => `${JSON.stringify(row)}\n`);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  link.download = `decisions.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  for (const message of touched) message.saved = message.decision;
  notify(`${counted(rows.length, "decision")} went to your browser's downloads as ${link.download}.`);
}

/** Takes a whole file or none of it. Work that has not been saved is never replaced. */
function loadDecisions(content) {
  const rows = parseDecisions(content);
  if (!rows) return notify("Nothing was loaded: that is not a whole decisions file. Choose one saved from this page.", true);
  const waiting = new Map(rows.map((row) => [row.key, row]));
  if (rows.some((row) => !same(row, waiting.get(row.key)))) {
    return notify("Nothing was loaded: the file has two different decisions on one message. Keep one.", true);
  }
  let loaded = 0;
  let kept = 0;
  for (const message of messages) {
    const row = waiting.get(message.key);
    if (!row) continue;
    waiting.delete(message.key);
    if (isUnsaved(message) && !same(message.decision, row)) {
      kept += 1;
    } else {
      message.decision = message.saved = { verdict: row.verdict, text: row.text };
      loaded += 1;
    }
  }
  const report = [
    `Loaded ${counted(loaded, "decision")}.`,
    kept && `Kept your unsaved work on ${counted(kept, "message")}.`,
    waiting.size && `Left out ${counted(waiting.size, "decision")} on messages that are not in this page.`,
  ].filter(Boolean);
  notify(report.join(" "), report.length > 1);
}

function parseDecisions(content) {
  try {
    const text = content.trim();
    const rows = (text.startsWith("{") ? text.split(/\n\s*/).map((line) => JSON.parse(line)) : csvRows(text)).map(
      (row) => ({ key: row.key, text: row.text, verdict: row.verdict.trim().toLowerCase() }),
    );
    const valid = (row) =>
      row.key && VERDICTS.includes(row.verdict) && typeof row.text === "string" && (row.verdict !== "approved" || row.text.trim());
    return rows.length && rows.every(valid) ? rows : null;
  } catch {
    return null;
  }
}

/** A spreadsheet may have saved the file again, with its own separator. */
function csvRows(text) {
  const separator = text.match(/[,;\t]/)[0];
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^"${separator}\\r\\n]*))(${separator}|\\r?\\n|$)`, "y");
  const rows = [[]];
  for (let end = separator; end; ) {
    const [, quoted, bare, ending] = cell.exec(text);
    rows.at(-1).push(unguarded(quoted?.replaceAll('""', '"') ?? bare));
    if (ending !== separator) rows.push([]);
    end = ending;
  }
  const [header, ...body] = rows.filter((row) => row.some(Boolean));
  return body.map((row) => Object.fromEntries(header.map((name, at) => [name.trim().toLowerCase(), row[at]])));
}
