/**
 * What a caller that wants parts is given, as JSON, in place of a result's text.
 */
export type ResultParts = {
    /**
     * The result as a model would read it. There is none if the call turned its frontmatter off.
     */
    text: string | null;
    /**
     * What was read, with nothing of ours around it.
     */
    content: string;
    /**
     * The keys of the frontmatter, even those that brief frontmatter leaves out.
     */
    metadata: Record<string, unknown>;
    /**
     * Our sentences about the content.
     */
    notices: Array<string>;
    /**
     * Whether what the call asked for was read.
     */
    is_read: boolean;
};
