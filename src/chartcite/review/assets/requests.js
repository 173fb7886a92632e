// Asking the server. Addresses are relative, so that a proxy may serve the page under any path.

/** Posts `body` if there is one. An error has the `status`, which is 0 if no answer came. */
async function request(path, body, options = {}) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const failure = (status, text) => Object.assign(new Error(text), { status });
  const response = await fetch(path, { signal: AbortSignal.timeout(20000), ...sending, ...options }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer !== undefined) return answer;
  if (response?.status === 413) throw failure(413, "That is too long.");
  if (!answer?.detail) throw failure(0, "The server does not answer.");
  throw failure(response.status, answer.detail[0]?.msg ?? answer.detail);
}
