import { type CopyBody, type SharedResources } from "../effects/index.js";
import type { Answer } from "../generated/Answer.js";
import type { Reply } from "../generated/Reply.js";
import type { Step } from "../generated/Step.js";
import type { Adapter } from "./adapter.js";
export { createResources } from "../effects/index.js";
export { isBudgetSpent } from "./budget.js";
/** A reply, after the id of its effect. */
export type Delivery = [number, Reply];
/** A call in an instance of the core. */
interface CoreCall {
    step(delivery?: Delivery): Step;
    copyBody: CopyBody;
}
export declare function runCall(call: CoreCall, adapter: Adapter, resources: SharedResources): Promise<Answer>;
