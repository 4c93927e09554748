// The HTTP client. URLs are relative, so the page works under any path prefix.
const REQUEST_TIMEOUT_MS = 90_000;
const STATUS_MESSAGES = { 408: "error.timeout", 413: "error.tooLarge", 503: "error.busy" };

export class ApiError extends Error {
  constructor(messageKey, detail, status) {
    super(detail);
    Object.assign(this, { messageKey, status });
  }
}

async function fetchJson(url, init, signal) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), REQUEST_TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.any([timeout.signal, signal].filter(Boolean)) });
    if (response.ok) return await response.json();
    const messageKey = STATUS_MESSAGES[response.status];
    if (messageKey) throw new ApiError(messageKey);
    throw new ApiError("error.rejected", (await response.json()).detail, response.status);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError(timeout.signal.aborted ? "error.timeout" : "error.unreachable");
  } finally {
    clearTimeout(timer);
  }
}

export function linkDocument(request, signal) {
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  return fetchJson("v1/link", init, signal);
}

/** Return null if the model does not contain `phrase`. */
export async function lookUpPhrase(phrase, signal) {
  try {
    return await fetchJson(`v1/lookup?${new URLSearchParams({ phrase })}`, {}, signal);
  } catch (error) {
    if (error.status === 404) return null;
    throw error;
  }
}

export async function findTarget(title, signal) {
  return (await fetchJson(`v1/target?${new URLSearchParams({ title })}`, {}, signal)).target;
}
