/** Waits until all of `work` has settled, or `timeoutMs` have passed. */
export function settledOrLate(work: Promise<unknown>[], timeoutMs: number): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, timeoutMs)));
  return Promise.race([Promise.allSettled(work), late]).finally(() => clearTimeout(timer));
}
