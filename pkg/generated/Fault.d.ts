/**
 * The innermost error that the runtime threw.
 */
export type Fault = {
    /**
     * A code such as `ENOTFOUND`, or nothing.
     */
    code: string;
    /**
     * The runtime's own words.
     */
    message: string;
};
