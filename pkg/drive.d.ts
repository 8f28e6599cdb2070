import { type HostEffects } from "./effects/index.js";
import type { Answer } from "./generated/Answer.js";
import type { Reader } from "./generated/Reader.js";
import type { Reply } from "./generated/Reply.js";
import type { Step } from "./generated/Step.js";
export interface Caller extends HostEffects {
    signal?: AbortSignal | undefined;
    reader: Reader;
}
export declare function drive(advance: (reply?: Reply) => Step, caller: Caller, directory: string): Promise<Answer>;
