/* tslint:disable */
/* eslint-disable */

/**
 * A [`Call`], for JavaScript.
 */
export class CallHandle {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Fills `slice` with a job's body from `start` on. After its last slice, the body is forgotten.
     */
    copyBody(effect: number, start: number, slice: Uint8Array): void;
    /**
     * Gives the call a reply, if there is one, and the time. Returns its next `Step`.
     */
    step(reply: any, now_ms: number): any;
}

/**
 * [`Tools`], for JavaScript.
 */
export class ToolsHandle {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Starts a call of the tool with this name.
     */
    call(tool: string, arguments_json: string, caller: any): CallHandle;
    /**
     * Makes both tools from the layers of options.
     */
    static create(layers: any): ToolsHandle;
    /**
     * See [`Tools::limit_caches`].
     */
    limitCaches(): void;
    /**
     * See [`Tools::shrink_cache`].
     */
    shrinkCache(): void;
}

export function start(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_callhandle_free: (a: number, b: number) => void;
    readonly __wbg_toolshandle_free: (a: number, b: number) => void;
    readonly callhandle_copyBody: (a: number, b: number, c: number, d: any) => void;
    readonly callhandle_step: (a: number, b: any, c: number) => [number, number, number];
    readonly start: () => void;
    readonly toolshandle_call: (a: number, b: number, c: number, d: number, e: number, f: any) => [number, number, number];
    readonly toolshandle_create: (a: any) => [number, number, number];
    readonly toolshandle_limitCaches: (a: number) => void;
    readonly toolshandle_shrinkCache: (a: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
export function instantiate(module: WebAssembly.Module): { CallHandle: typeof CallHandle; ToolsHandle: typeof ToolsHandle; start: typeof start; memory: WebAssembly.Memory };
