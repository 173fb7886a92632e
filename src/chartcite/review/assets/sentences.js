// Which of the offered sentences are in the reply, and putting one in or taking one out.
// `review/sentence_uses.py` reads a reply by the same rules.

const ALIKE = 0.4;
const piecesOf = (text) => text.split(/\n|(?<=[.!?])\s+(?=[^a-z])/).map((piece) => piece.trim()).filter(Boolean);
const wordsOf = (text) => new Set((text.toLowerCase().match(/[a-z]{3,}|[0-9]+/g) ?? []).map((word) => word.slice(0, 5)));
/** Finds the text only as a sentence of its own, and not inside "Do not ...". */
const standing = (text) => new RegExp(`(?:^|(?<=[\\n.!?:)"”•-] ))${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\S)`, "m");

function likeness(a, b) {
  const [one, other] = [wordsOf(a), wordsOf(b)];
  return (2 * [...one].filter((word) => other.has(word)).length) / (one.size + other.size || 1);
}

/** The draft's sentences and then the spares, each with its `name`, its `use`, and the `pieces` of the reply that say it. */
function usesOf(message) {
  const named = (sentences, prefix) => sentences.map((one, at) => ({ ...one, name: `${prefix}${at + 1}`, isSpare: Boolean(prefix), pieces: [] }));
  const offered = [...named(message.sentences, ""), ...named(message.spare, "s")];
  let [rest, frame] = [message.decision.text, message.draft];
  for (const one of offered) {
    if (standing(one.text).test(rest)) Object.assign(one, { use: one.isSpare ? "added" : "kept", pieces: [one.text] });
    [rest, frame] = [rest.replace(standing(one.text), "\n"), frame.replaceAll(one.text, "\n")];
  }
  const [missing, fixed] = [offered.filter(({ use }) => !use), piecesOf(frame)];
  for (const piece of piecesOf(rest).filter((piece) => !fixed.includes(piece))) {
    const [like] = missing.toSorted((a, b) => likeness(piece, b.text) - likeness(piece, a.text));
    if (like && likeness(piece, like.text) >= ALIKE) Object.assign(like, { use: "reworded", pieces: [...like.pieces, piece] });
  }
  for (const one of missing) one.use ??= one.isSpare ? "" : "removed";
  return offered;
}

/** The line of the draft that stands over a sentence, such as "From the note of March 9, 2026:". */
const headingOver = (message, sentence) =>
  message.draft.split("\n\n").find((paragraph) => paragraph.includes(sentence.text))?.match(/^(.*:)\n/)?.[1];

function without(message, sentence) {
  const cut = (text, piece) => text.replace(standing(piece).test(text) ? standing(piece) : piece, "\0").replace(/\0 | \0(?! )|\n\0(?! )|\0/, "");
  const isHeading = (text) => /^From (the|an undated) note.*:$/.test(text) || message.sentences.some((one) => headingOver(message, one) === text);
  const paragraphs = sentence.pieces.reduce(cut, message.decision.text).split(/\n{2,}/);
  return paragraphs.filter((paragraph) => paragraph.trim() && !isHeading(paragraph.trim())).join("\n\n").trimStart();
}

/** Beside a sentence from a note of the same date. Any other gets a paragraph of its own, or an old fact would read as new. */
function including(message, sentence, offered) {
  const { text } = message.decision;
  const dateOf = ({ citations }) => [...message.evidence, ...message.nearest].find(({ id }) => citations.includes(id))?.date;
  const fellows = (some) => some.filter((one) => one.pieces.length && dateOf(one) === dateOf(sentence));
  const at = offered.indexOf(sentence);
  const [before, after] = [fellows(offered.slice(0, at)).at(-1), fellows(offered.slice(at))[0]];
  const beside = (piece, words) => text.replace(standing(piece).test(text) ? standing(piece) : piece, words);
  if (before) return beside(before.pieces.at(-1), (piece) => `${piece} ${sentence.text}`);
  if (after) return beside(after.pieces[0], (piece) => `${sentence.text} ${piece}`);
  const date = dateOf(sentence) && new Date(dateOf(sentence)).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });
  const isDated = date && sentence.text.includes(date.split(",")[0]);
  const heading = !sentence.isSpare ? headingOver(message, sentence) : !date ? text.includes(":\n") && "From an undated note:" : !isDated && `From the note of ${date}:`;
  const last = message.sentences.at(-1)?.text;
  const signOff = last && message.draft.includes(last) ? message.draft.split(last).at(-1).trim() : "";
  const end = signOff && text.includes(signOff) ? text.lastIndexOf(signOff) : text.length;
  return [text.slice(0, end).trimEnd(), (heading ? `${heading}\n` : "") + sentence.text, text.slice(end)].filter(Boolean).join("\n\n");
}
