import type { HostModel } from "./HostModel.js";
import type { Provider } from "./Provider.js";
/**
 * Who made the call, and what they can take.
 */
export type Caller = {
    /**
     * The host's honest User-Agent, for a site that turns a browser's down.
     */
    user_agent: string;
    reads_images: boolean;
    reads_pdfs: boolean;
    /**
     * The size of a page. `None` is no limit.
     */
    max_bytes: number | null;
    max_lines: number | null;
    /**
     * A terminal takes any length, and is given pages only when it asks for one.
     */
    is_command: boolean;
    /**
     * Tried in order, after the options' own. `None` where no model can be prompted.
     */
    models: Array<HostModel> | null;
    /**
     * The search services that the host's own settings choose, if they do.
     */
    search_providers: Array<Provider>;
    /**
     * Otherwise a search that ran out of time is a result that says so.
     */
    is_search_timeout_error: boolean;
};
