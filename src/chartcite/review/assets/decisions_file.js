// A decisions file, as CSV or JSON Lines. `review/decisions.py` reads the same files by the same rules.

/** The patient's address in FHIR. A CSV file has these columns only if the export gave one. */
const ADDRESS = ["patient_reference", "patient_system"];
const FIELDS = ["id", "patient_id", "verdict", "text", "key", "reason", "draft", "check", "sentences", ...ADDRESS];
const SORTED = "as when a spreadsheet sorts only some columns. Use the file as this page saved it.";

// The same guard against formulas as in the CSV writer, which also takes it off again.
const FORMULA = /^'*(?:[\t\r]|[ \t\r\n]*[=+\-@＝＋－＠])/;
const csvCell = (text) => `"${(FORMULA.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
const unguarded = (cell) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return `c${(~crc >>> 0).toString(16)}`;
}

function checksums(row) {
  const key = ["key", ...ADDRESS].map((name) => row[name] ?? "").join("");
  return [key, row.verdict, row.text.replace(/[ \t\r\n]+/g, ""), row.text.replace(/[\x00-\x7f]+/g, "")].map(crc32);
}

function fileLines(decided, extension) {
  const fields = FIELDS.filter((name) => !ADDRESS.includes(name) || messages.some((message) => message[name]));
  const rows = decided.map((message) => {
    const row = { ...message, ...message.decision };
    row.sentences = row.verdict === "approved" ? usesOf(message).flatMap(({ name, use }) => (use ? `${use}:${name}` : [])).join(" ") : "";
    row.check = checksums(row).join("-");
    return Object.fromEntries(fields.map((name) => [name, row[name]]));
  });
  if (extension === "jsonl") return rows.map((row) => `${JSON.stringify(row)}\n`);
  return [`\ufeff${fields}\r\n`, ...rows.map((row) => `${fields.map((name) => csvCell(row[name] ?? ""))}\r\n`)];
}

function refuse(problem) {
  throw new Error(problem);
}

/** Each message's decision, and the number of rows about messages that are not here. Anything doubtful throws. */
function readDecisions(bytes) {
  let content;
  try {
    content = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    refuse("It is not UTF-8 text: a spreadsheet may have saved it as Windows-1252 or UTF-16. Save it as “CSV UTF-8”.");
  }
  const rows = /^\s*\{/.test(content) ? jsonRows(content) : csvRows(content);
  if (!rows.length) refuse("It holds no decisions. Choose a file saved from this page.");
  const gone = new Set(rows.flatMap((row) => row.check.split("-").filter((sum, at) => sum !== checksums(row)[at])));
  const [byKey, byIds] = [new Map(messages.map((message) => [message.key, message])), new Map()];
  for (const message of messages) byIds.has(message.id) ? byIds.get(message.id).push(message) : byIds.set(message.id, [message]);
  const found = new Map();
  let strangers = 0;
  for (const row of rows) {
    const named = (byIds.get(row.id) ?? []).filter((message) => !row.patient_id || row.patient_id === message.patient_id);
    const message = row.key ? byKey.get(row.key) : named[0];
    const earlier = found.get(message);
    const problem =
      problemIn(row) ||
      (!row.key && named.length > 1 && "has no key, and several messages here have its id.") ||
      (message && row.key && !idsAgree(row, message, named) && `its id or patient id is not that of its key, ${SORTED}`) ||
      damage({ ...row, key: row.key || (message?.key ?? "") }, gone) ||
      (earlier && !same(earlier, row) && `differs from ${earlier.where.toLowerCase()} on message ${row.id}. Keep one.`);
    if (problem) refuse(`${row.where}: ${problem}`);
    if (message) found.set(message, row);
    else strangers += 1;
  }
  return { found, strangers };
}

function problemIn({ id, verdict, text }) {
  if (!id || !Object.hasOwn(OUTCOMES, verdict)) {
    return `needs an id and a verdict (${Object.keys(OUTCOMES).join(", ")}). Fill them in, or delete the row.`;
  }
  return verdict === "approved" && !text.trim() && "approved, but has no text. Write the reply, or change the verdict.";
}

/** A spreadsheet makes 7 of 007, and a rounded number or a date of other ids. Only `check` can vouch for the last two. */
function idsAgree(row, message, named) {
  const vouched = row.check === checksums(row).join("-");
  const agree = (cell, id) =>
    cell === id ||
    (cell && id && Number(cell) === Number(id) && (vouched || !named.length)) ||
    (vouched && /^\d/.test(id) && /^\d.*\D|^[A-Z][a-z]{2}-\d/.test(cell));
  return agree(row.id, message.id) && agree(row.patient_id, message.patient_id ?? "");
}

/** An edit on purpose passes. A cell that left one row and turned up in another does not, nor do lost symbols. */
function damage(row, gone) {
  const { check, key, verdict, text } = row;
  const [ofKey, ofVerdict, ofText, ofSymbols] = checksums(row);
  const [wasKey, wasVerdict, wasText, wasSymbols] = check ? check.split("-") : [ofKey, ofVerdict, ofText, "c0"];
  const arrived = (sum, was) => sum !== was && gone.has(sum);
  if ((key && ofKey !== wasKey) || (text.trim() && arrived(ofText, wasText)) || (verdict === "approved" && arrived(ofVerdict, wasVerdict))) {
    return `a cell belongs to another row, ${SORTED}`;
  }
  if (!text.trim() || ofSymbols === wasSymbols || (wasSymbols === "c0" && !text.includes("\ufffd"))) return "";
  return `an accent or a symbol in the text changed, as when a file is saved as Windows-1252 or read in the wrong encoding.
    Use the file as this page saved it, or mend the text and empty its check cell.`;
}

function rowOf(where, entries) {
  const cells = new Map(entries.map(([name, value]) => [plain(name), String(value ?? "")]));
  const row = Object.fromEntries(FIELDS.map((name) => [name, cells.get(plain(name))?.trim() ?? ""]));
  return { ...row, where, verdict: row.verdict.toLowerCase(), text: (cells.get("text") ?? "").replace(/\r\n?/g, "\n") };
}

function jsonRows(content) {
  return content.split("\n").flatMap((line, at) => {
    try {
      return line.trim() ? rowOf(`Line ${at + 1}`, Object.entries(JSON.parse(line))) : [];
    } catch {
      return refuse(`Line ${at + 1}: not one whole JSON object. The file may have been cut short.`);
    }
  });
}

/** A spreadsheet may have saved the file again, with its own separator and with rows above the header. */
function csvRows(content) {
  const isHeader = (cells) => ["id", "verdict", "text"].every((name) => cells.map(plain).includes(name));
  const top = content.split("\n", 30);
  const separator = [...",\t;|"].find((sign) => top.some((line) => isHeader(line.split(sign))));
  if (!separator) refuse("It has no columns named id, verdict and text. Choose a CSV or JSON Lines file saved from this page.");
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)"|(?! *")([^${separator}\\n]*))([${separator}\\n]|$)`, "y");
  const grid = [[]];
  for (let end = separator; end; ) {
    const match = cell.exec(content) ?? refuse(`Row ${grid.length}: a quotation mark is unclosed or out of place.`);
    grid.at(-1).push(unguarded(match[1]?.replaceAll('""', '"') ?? match[2]));
    end = match[3];
    if (end === "\n") grid.push([]);
  }
  const start = grid.findIndex(isHeader);
  const header = grid[start] ?? [];
  const names = header.filter(Boolean);
  if (new Set(names.map(plain)).size < names.length) refuse("Two columns have the same name. Keep one.");
  return grid.flatMap((cells, at) => {
    if (at < start || !cells.join("").trim() || isHeader(cells)) return [];
    if (cells.length < names.length || cells.slice(header.length).some(Boolean)) {
      refuse(`Row ${at + 1}: its cells do not match the header. Save the decisions again.`);
    }
    return rowOf(`Row ${at + 1}`, header.map((name, column) => [name, cells[column]]));
  });
}
