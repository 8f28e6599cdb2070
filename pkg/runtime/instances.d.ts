/** What can tell the size of its instance, and give the instance up. */
export interface InstanceOwner {
    instanceBytes(): number;
    /** Forgets the instance, and so its cache, unless a call is running in it. */
    dropInstanceIfIdle(): void;
}
/** Notes that `used` has ended a call, and drops the instances used longest ago if all are too large. */
export declare function limitInstances(used: InstanceOwner): void;
