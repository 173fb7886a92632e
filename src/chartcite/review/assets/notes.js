// The notes of the message on show, with its evidence marked.

/** Offsets count code points, as Python does. A JavaScript string counts an emoji twice. */
function readNote(note) {
  const text = JSON.parse(byId(`note-${note.block}`).textContent);
  const points = /[\ud800-\udbff]/.test(text) && Array.from(text);
  const slice = (start, end) => (points ? points.slice(start, end).join("") : text.slice(start, end));
  return { ...note, slice, length: (points || text).length };
}

/** The message's evidence and nearest sentences, each with its text and the marks that show it in its note. */
function drawNotes(message, onChoose) {
  const cited = new Set(message.sentences.flatMap((sentence) => sentence.citations));
  const known = new Set(message.evidence.map((item) => item.id));
  const passages = [
    ...message.evidence.map((item) => ({ ...item, kind: cited.has(item.id) ? "cited" : "left out" })),
    ...message.nearest.filter((item) => !known.has(item.id)).map((item) => ({ ...item, kind: "nearest" })),
  ];
  const articles = message.notes.map(readNote).map((note) => {
    const own = passages.filter((passage) => passage.note_id === note.id);
    for (const passage of own) Object.assign(passage, { text: note.slice(passage.start, passage.end), marks: [] });
    const title = [note.type || "Note", element("span", "", day(note.date) || "undated"), element("span", "", note.id)];
    return element("article", "", element("h3", "", title), element("p", "text", markedText(note, own, onChoose)));
  });
  fill(byId("notes"), articles.length ? articles : element("p", "soft", "There are no notes for this message."));
  byId("notes").scrollTop = 0;
  const read = ["answered", "no_evidence"].includes(message.status) ? " read" : "";
  const partial = articles.length < message.notes_read ? `, ${articles.length} shown` : "";
  fill(byId("notes-read"), message.notes_read && `${counted(message.notes_read, "note")}${read}${partial}`);
  return passages;
}

/** Cuts at every edge, so that passages may overlap. */
function markedText(note, passages, onChoose) {
  const edges = [...new Set([0, note.length, ...passages.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => {
    const start = edges[at];
    const covering = passages.filter((passage) => passage.start <= start && end <= passage.end);
    if (!covering.length) return note.slice(start, end);
    const mark = element("mark", covering.some(({ kind }) => kind === "cited") ? "" : "spare", note.slice(start, end));
    const opening = covering.filter((passage) => passage.start === start).map((passage) => passage.id);
    if (opening.length) mark.dataset.label = opening.join(",");
    mark.onclick = () => onChoose(covering[0]);
    for (const passage of covering) passage.marks.push(mark);
    return mark;
  });
}

function highlight(passages) {
  for (const mark of byId("notes").querySelectorAll(".chosen")) mark.classList.remove("chosen");
  const marks = passages.flatMap((passage) => passage.marks);
  for (const mark of marks) mark.classList.add("chosen");
  if (!marks.length) return;
  const [pane, first, last] = [byId("notes"), marks[0], marks.at(-1)].map((part) => part.getBoundingClientRect());
  const inView = (box) => box.top > pane.top + 40 && box.bottom < pane.bottom;
  if (!inView(first) || !inView(last)) byId("notes").scrollTop += first.top - pane.top - pane.height / 4;
}
