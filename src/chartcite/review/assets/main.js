// Joins the page's controls to what they do.

/** Whether the focus got where it is by a click or a touch. */
let byPointer = true;

function start() {
  store.start();
  const clicks = {
    ...Object.fromEntries(COMMANDS.filter(({ button }) => button).map(({ button, run }) => [button, run])),
    "urgent-left": () => showOnly("Urgent"),
    "show-queue": () => showQueue(!document.body.classList.contains("queue-open")),
    restore: () => setText(current.draft),
    reopen: () => setText(current.decision.text),
    back: () => byId("dialog").close(),
  };
  for (const [id, run] of Object.entries(clicks)) byId(id).onclick = () => run();
  // The second half of a double click would fall on whatever the first half brought up.
  addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation(), true);
  // After a click, Enter goes on to the next message and does not press that button again.
  addEventListener("click", (event) => event.detail && document.activeElement.matches("#top button, #work button") && byId("work").focus());
  addEventListener("pointerdown", () => ([byPointer, burst] = [true, null]));
  for (const part of ["top", "inbox"]) byId(part).onpointerdown = () => setEditing(false);
  addEventListener("keydown", ({ key, target }) => (byPointer &&= key !== "Tab" && target !== byId("filter")));
  addEventListener("keydown", onKey);
  byId("reply").oninput = () => type(byId("reply").value);
  byId("reply").onfocus = () => editing || setEditing(true);
  byId("search").oninput = () => refilter(byId("search").value.trim() ? () => null : undefined);
  byId("filter").onchange = () => {
    refilter();
    if (byPointer) byId("scroller").focus(); // Or the next "a" would choose the filter "Approved".
  };
  byId("scroller").onscroll = drawQueue;
  addEventListener("resize", () => (drawQueue(), fitReply()));
  drawCounts();
  refilter(firstFree);
}

start();
