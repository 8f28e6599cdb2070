/** Waits until all of `work` has settled, or `patienceMs` have passed. */
export function settledOrLate(work, patienceMs) {
    let timer;
    const late = new Promise((resolve) => (timer = setTimeout(resolve, patienceMs)));
    return Promise.race([Promise.allSettled(work), late]).finally(() => clearTimeout(timer));
}
