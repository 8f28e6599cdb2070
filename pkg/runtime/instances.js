// Bounds what the caches of a process hold together. Each driver has an instance of the host
// module with a cache of its own, and a host may load the plugin once for each open project.
/** One instance with a full cache takes up to about this much. */
const MAX_TOTAL_BYTES = 128 << 20;
/** The most recently used comes first. The references are weak, so an unused tool is collected. */
let owners = [];
/** Notes that `used` has ended a call, and drops the instances used longest ago if all are too large. */
export function limitInstances(used) {
    const others = owners.flatMap((owner) => owner.deref() ?? []).filter((owner) => owner !== used);
    let bytes = used.instanceBytes();
    for (const other of others) {
        if ((bytes += other.instanceBytes()) > MAX_TOTAL_BYTES)
            other.dropInstanceIfIdle();
    }
    const left = [used, ...others].filter((owner) => owner.instanceBytes() > 0);
    owners = left.map((owner) => new WeakRef(owner));
    if (others.some((other) => !left.includes(other)))
        setTimeout(collectSoon).unref();
}
/** Bun may keep the memory of several dropped instances for seconds. This does not wait for it. */
function collectSoon() {
    globalThis.Bun?.gc(false);
}
