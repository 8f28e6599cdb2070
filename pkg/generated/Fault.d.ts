/**
 * The innermost error that the runtime threw.
 */
export type Fault = {
    code: string;
    message: string;
};
