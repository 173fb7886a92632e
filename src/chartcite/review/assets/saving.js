// Sends each change to the server, in order, and keeps it here until the server has said that it is stored.

const outbox = (() => {
  const RETRY_MS = 1500;
  const TYPING_MS = 200;
  /** `{message, decision}`. One that `isFixed` is sent as it is: it was sent before, or it reopens the message. */
  const changes = [];
  let running = null;
  let wake = () => {};
  let isHurried = false;
  const pause = (ms) => new Promise((resolve) => setTimeout((wake = resolve), ms));

  const self = {
    /** Why the last try failed. */
    problem: null,
    holds: (message) => changes.some((change) => change.message === message),
    isEmpty: () => !changes.length,
    add(message, decision) {
      const reopens = !isOpen(message) && decision.verdict === "open";
      if (changes.at(-1)?.message === message && !changes.at(-1).isFixed) changes.pop();
      changes.push({ message, decision, isFixed: reopens });
      running ??= sendAll().finally(() => ([running, isHurried] = [null, false]));
    },
    /** Resolves when all is stored. */
    flush() {
      isHurried = Boolean(running);
      wake();
      return running;
    },
  };

  async function sendAll() {
    while (changes.length) {
      const [change] = changes;
      // A key that turns out to be part of a word is taken back, and its decision must not have left by then.
      if (change.decision.verdict !== "open" && burst && performance.now() - burst.time < PAUSE_MS && !isHurried) {
        await pause(50);
        continue;
      }
      await send(Object.assign(change, { isFixed: true }));
      store.draw();
      if (changes.length && (self.problem || !isHurried)) await pause(self.problem ? RETRY_MS : TYPING_MS);
    }
  }

  async function send({ message, decision: { verdict, text, reason } }) {
    try {
      const body = { version: message.version, verdict, text: text.toWellFormed(), reason: reason.toWellFormed() };
      const row = await request(`api/messages/${message.number}/decision`, body);
      changes.shift();
      self.problem = null;
      store.saved(message, row);
    } catch (error) {
      self.problem = [404, 409, 413, 422].includes(error.status) ? null : error;
      if (self.problem) return;
      changes.splice(0, Infinity, ...changes.filter((change) => change.message !== message));
      store.refused(message, error.message);
    }
  }

  return self;
})();
