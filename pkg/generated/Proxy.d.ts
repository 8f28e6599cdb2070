/**
 * A proxy that the environment names.
 */
export type Proxy = {
    /**
     * Its URL, which may hold a password.
     */
    url: string;
    /**
     * The variable that named it, which an error can quote.
     */
    variable: string;
};
