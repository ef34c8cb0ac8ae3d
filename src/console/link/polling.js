// What has no subscription is fetched, or asked for again and again.

/** The slower a round, the longer the rest after it. */
const REST_PER_WORK = 4;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs one round at a time, none while the page is hidden, until the signal is aborted.
 * @param {() => Promise<void>} round @param {number} leastRest @param {AbortSignal} [signal]
 * @param {number} [restPerWork] */
export async function poll(round, leastRest, signal, restPerWork = REST_PER_WORK) {
  while (!signal?.aborted) {
    const start = performance.now();
    if (!document.hidden) await round();
    const work = performance.now() - start;
    await sleep(Math.min(Math.max(leastRest, work * restPerWork), 5000));
  }
}

/** Fetches a document's JSON, or null if the daemon is unreachable.
 * @param {"project" | "log"} name */
export async function fetchData(name) {
  try {
    const options = { signal: AbortSignal.timeout(10000) };
    const response = await fetch(`data/${name}`, { ...options, cache: "no-store" });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
