export declare function serve(maxBytes: number): Promise<void>;
