export type Permission = {
    permission: string;
    patterns: Array<string>;
    always: Array<string>;
};
