/** Waits until all of `work` has settled, or `timeoutMs` have passed. */
export function settledOrLate(work, timeoutMs) {
    let timer;
    const late = new Promise((resolve) => (timer = setTimeout(resolve, timeoutMs)));
    return Promise.race([Promise.allSettled(work), late]).finally(() => clearTimeout(timer));
}
