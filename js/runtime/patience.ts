/** Waits until all of `work` has settled, or `patienceMs` have passed. */
export function settledOrLate(work: Promise<unknown>[], patienceMs: number): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, patienceMs)));
  return Promise.race([Promise.allSettled(work), late]).finally(() => clearTimeout(timer));
}
