import { type SharedResources } from "../effects/index.js";
import type { Answer } from "../generated/Answer.js";
import type { Reply } from "../generated/Reply.js";
import type { Step } from "../generated/Step.js";
import type { Adapter } from "./adapter.js";
export { createResources } from "../effects/index.js";
export { isBudgetSpent } from "./budget.js";
/** A reply, after the id of its effect. */
export type Delivery = [number, Reply];
export declare function runCall(advance: (delivery?: Delivery) => Step, adapter: Adapter, resources: SharedResources): Promise<Answer>;
