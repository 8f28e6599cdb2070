export type Fault = "timed_out" | {
    "threw": {
        code: string;
        message: string;
    };
};
