// What the reviewer must notice before anything else: each flag's words, where they stand, and what to do.

const shortened = (text) => (text.length > 240 ? `${text.slice(0, 240)}…` : text);

/** A sentence that names an option is for whoever runs the command, and is folded away. */
function forTheReviewer(text) {
  const sentences = text.split(/(?<=\.) /);
  const isTechnical = (sentence) => /(^|\s)--[a-z]|`\w/.test(sentence);
  const [own, technical] = [false, true].map((wanted) => sentences.filter((part) => isTechnical(part) === wanted).join(" "));
  const folded = technical && element("details", "", element("summary", "", "For whoever runs chartcite"), technical);
  return [own && element("p", "", own), folded];
}

function drawFlags(passages) {
  const flags = [...current.flags].sort((a, b) => b.stop - a.stop);
  if (current.urgent && !hasFlag(current, "urgent")) flags.unshift({ label: "Possible danger now", stop: true, detail: "" });
  const items = [...new Set(flags.map((flag) => flag.label))].map((label) => {
    const group = flags.filter((flag) => flag.label === label);
    const lines = group.map((flag) => flagLine(flag, passages.filter((passage) => passage.flag === flag)));
    return element("li", group[0].stop ? "stop" : "", element("b", "", label), " ", element("span", "do", group[0].do), lines);
  });
  fill(byId("flags"), items);
}

/** The detail, unless the links say it already, and one link for each wording. */
function flagLine(flag, places) {
  const bare = (text) => plain(text ?? "");
  const distinct = places.filter((place, at) => at === places.findIndex((other) => bare(other.text) === bare(place.text)));
  const link = (place) => {
    const where = place.note_id === null ? "in the message" : "in the note";
    const reveal = () => highlight([place, ...places.filter((other) => other !== place && bare(other.text) === bare(place.text))]);
    return [button("link", reveal, `“${shortened(place.text)}” `, element("small", "", where)), " "];
  };
  const isSaid = flag.words === "evidence_ids" || bare(distinct.map(({ text }) => text).join("")).includes(bare(flag.detail));
  const isQuote = flag.words !== "topic" && distinct.length && isSaid;
  const detail = !isQuote && (distinct.length ? element("span", "", flag.detail, flag.detail && ": ") : forTheReviewer(flag.detail));
  return element("div", "", detail, distinct.map(link));
}
