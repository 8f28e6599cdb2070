// What a host's adapter gives to each call.

import type { LocalFile } from "../effects/local-file.js";
import type { Caller } from "../generated/Caller.js";
import type { ModelTask } from "../generated/ModelTask.js";
import type { Permission } from "../generated/Permission.js";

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
  /** Settles once it has cleaned up, also after `signal` has stopped it. */
  prompt?(task: ModelTask, signal: AbortSignal): Promise<string>;
}
