import type { LocalFile } from "../effects/local-file.js";
import type { Caller } from "../generated/Caller.js";
import type { ModelTask } from "../generated/ModelTask.js";
import type { Permission } from "../generated/Permission.js";
/** What a host's own search found. A text that the host does not give is empty. */
export interface HostSearchAnswer {
    provider: string;
    results: {
        url: string;
        title: string;
        snippet: string;
        published: string;
    }[];
}
export interface Adapter {
    caller: Caller;
    /** The file that the command has read, for the URL in `caller.file_url`. */
    file?: LocalFile | undefined;
    signal?: AbortSignal | undefined;
    /** Rejects to refuse. */
    ask(permission: Permission): Promise<void>;
    /** Whether `ask` was refused by the user at a prompt, and not by a rule. */
    isPersonalRefusal?(refusal: unknown): boolean;
    /** Shows how a long call is getting on. The message holds no fetched text. */
    progress?(message: string): unknown;
    /** Searches with the provider that the user chose in the host. */
    search?(query: string): Promise<HostSearchAnswer>;
    /** Settles once it has cleaned up, also after `signal` has stopped it. */
    prompt?(task: ModelTask, signal: AbortSignal): Promise<string>;
}
