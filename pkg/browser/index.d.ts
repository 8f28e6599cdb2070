import type { PageCommand } from "../generated/PageCommand.js";
import type { Reply } from "../generated/Reply.js";
export declare function openPage({ browser, url }: {
    browser: string | null;
    url: string;
}, signal: AbortSignal): Promise<Reply>;
export declare function commandPage(command: PageCommand, signal?: AbortSignal): Promise<Reply>;
