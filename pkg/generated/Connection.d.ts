import type { Proxy } from "./Proxy.js";
/**
 * How a request reaches its server.
 */
export type Connection = {
    "kind": "direct";
    /**
     * The only addresses that may be tried, in order. With none, the runtime finds them.
     */
    addresses: Array<string>;
    /**
     * Whether the environment names a proxy, which the runtime must be kept from using.
     */
    bypasses_proxy: boolean;
} | ({
    "kind": "proxy";
} & Proxy);
