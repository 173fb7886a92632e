// What the server's check says of the reviewer's own words. It is a hint, and never stops an approval.

const hints = (() => {
  const QUIET_MS = 1000;
  let timer;
  let isAsking = false;

  const isDue = () => shown && isEdited(shown) && shown.decision.text.trim() && shown.hint?.text !== shown.decision.text;

  async function check() {
    if (isAsking || !isDue()) return;
    const [message, { text }] = [shown, shown.decision];
    isAsking = true;
    const sentences = await request(`api/messages/${message.number}/check`, { text: text.toWellFormed() }, { signal: null }).catch(() => null);
    message.hint = { text, sentences };
    isAsking = false;
    draw();
  }

  function doubt({ text, problems }) {
    const words = [...new Set(problems.map(({ words }) => words))].filter((found) => found && plain(found) !== plain(text));
    if (!words.length) return element("li", "soft", `Not found in the notes: “${text}”`);
    return element("li", "", element("b", "", `Check ${words.map((found) => `“${found}”`).join(", ")} against the notes: `), text);
  }

  function draw() {
    clearTimeout(timer);
    if (isDue()) timer = setTimeout(check, QUIET_MS);
    if (!shown || !isEdited(shown)) return fill(byId("hints"));
    const { sentences } = shown.hint ?? {};
    const doubts = (sentences ?? []).filter(({ supported, text }) => !supported && shown.decision.text.includes(text));
    const state =
      isDue() ? "Checking the edit against the notes…"
      : sentences === null ? "The edit could not be checked against the notes."
      : sentences?.length && !doubts.length && "The check found nothing amiss in the edit. It can miss things.";
    fill(byId("hints"), state && element("li", "soft", state), doubts.map(doubt));
  }

  return { draw };
})();
