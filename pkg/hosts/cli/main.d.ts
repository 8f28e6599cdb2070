export declare function printResult(words: string[]): Promise<void>;
