import type { CapturedPage } from "../generated/CapturedPage.js";
import type { PageText } from "../generated/PageText.js";
/** What an element shows: its shadow root, what fills a slot, or a frame of the same origin. */
export declare function shownChildren(element: Element): Node[];
export declare function measure(childrenOf: typeof shownChildren): PageText;
export declare function serialize(childrenOf: typeof shownChildren, maxLength: number): Omit<CapturedPage, "html"> & {
    html: string;
};
/** A `mailto:` or an app's own scheme makes no request, and would start another program. */
export declare function stayOnTheWeb(): void;
