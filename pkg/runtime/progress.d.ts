import type { Adapter } from "./adapter.js";
export declare class Progress {
    #private;
    constructor(adapter: Adapter);
    report(message: string): void;
    end(): void;
}
