// The message on show and its notes, with the evidence and the flagged words marked.

/** Draws both. Returns the evidence, the nearest sentences and each flag's places, with their text and their marks. */
function drawTexts(message, onChoose) {
  const cited = new Set(message.sentences.flatMap((sentence) => sentence.citations));
  const known = new Set(message.evidence.map((item) => item.id));
  const passages = [
    ...message.evidence.map((item) => ({ ...item, kind: cited.has(item.id) ? "cited" : "left out" })),
    ...message.nearest.filter((item) => !known.has(item.id)).map((item) => ({ ...item, kind: "nearest" })),
    ...message.flags.flatMap((flag) => flag.places.map((place) => ({ ...place, kind: "flagged", flag }))),
  ];
  const marked = (id, text) => markedText(byCodePoint(text), passages.filter((passage) => passage.note_id === id), onChoose);
  fill(byId("message"), marked(null, message.message));
  const articles = message.notes.map((note) => {
    const title = [note.type || "Note", element("span", "", day(note.date) || "undated"), element("span", "", note.id)];
    const text = note.text ?? JSON.parse(byId(`note-${note.block}`).textContent);
    return element("article", "", element("h3", "", title), element("p", "text", marked(note.id, text)));
  });
  fill(byId("notes"), articles.length ? articles : element("p", "soft", "There are no notes for this message."));
  byId("notes").scrollTop = 0;
  const read = ["answered", "no_evidence"].includes(message.status) ? " read" : "";
  const partial = articles.length < message.notes_read ? `, ${articles.length} shown` : "";
  fill(byId("notes-read"), message.notes_read && `${counted(message.notes_read, "note")}${read}${partial}`);
  return passages;
}

/** Cuts at every edge, so that passages may overlap. */
function markedText(source, passages, onChoose) {
  for (const passage of passages) Object.assign(passage, { text: source.slice(passage.start, passage.end), marks: [] });
  const edges = [...new Set([0, source.length, ...passages.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => {
    const start = edges[at];
    const covering = passages.filter((passage) => passage.start <= start && end <= passage.end);
    if (!covering.length) return source.slice(start, end);
    const tones = covering.map(({ kind, flag }) => (flag ? `flagged ${flag.stop ? "stop" : ""}` : kind === "cited" ? "cited" : "spare"));
    const mark = element("mark", tones.join(" "), source.slice(start, end));
    const opening = covering.filter((passage) => passage.id && passage.start === start).map((passage) => passage.id);
    if (opening.length) mark.dataset.label = opening.join(",");
    mark.onclick = () => onChoose(covering[0]);
    for (const passage of covering) passage.marks.push(mark);
    return mark;
  });
}

/** Marks these passages, and scrolls their pane to the first unless all are in view. */
function highlight(passages) {
  for (const mark of document.querySelectorAll("mark.chosen")) mark.classList.remove("chosen");
  const marks = passages.flatMap((passage) => passage.marks);
  for (const mark of marks) mark.classList.add("chosen");
  if (!marks.length) return;
  const pane = marks[0].closest(".pane");
  const [view, first, last] = [pane, marks[0], marks.at(-1)].map((part) => part.getBoundingClientRect());
  const top = view.top + (marks[0].closest("article")?.firstChild.offsetHeight ?? 0);
  const room = Math.max(4, Math.min((view.bottom - top) / 4, view.bottom - top - (last.bottom - first.top)));
  if ([first, last].some((box) => box.top < top || box.bottom > view.bottom)) pane.scrollTop += first.top - top - room;
}
