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
    /**
     * Whether the model can be given an image.
     */
    reads_images: boolean;
    /**
     * The media types of the documents that the model can be given as files.
     */
    document_types: Array<string>;
    /**
     * The size of a page. `None` is no limit.
     */
    max_bytes: number | null;
    /**
     * The most lines of a page. `None` is no limit.
     */
    max_lines: number | null;
    /**
     * A terminal takes any length, and is given pages only when it asks for one.
     */
    is_command: boolean;
    /**
     * Whether a `webfetch` result is to be the JSON of its `ResultParts`, and not its text.
     */
    wants_parts?: boolean;
    /**
     * The `file:` URL of the file that the command has read, which stands in for the call's URL.
     */
    file_url?: string;
    /**
     * Tried in order, after the options' own. `None` where no model can be prompted.
     */
    models: Array<HostModel> | null;
    /**
     * The search services that the host's own settings choose, if they do.
     */
    search_providers: Array<Provider>;
    /**
     * Whether the host can search by itself. It then does, unless our options name providers.
     */
    has_own_search: boolean;
    /**
     * Otherwise a search that ran out of time is a result that says so.
     */
    is_search_timeout_error: boolean;
};
