// Bounds the memory that reading one PDF takes. The bundle of pdf.js calls the check from all its
// loops and before each large allocation, so the bound does not depend on which part is abused.
import { claimMemory } from "../workers/memory.js";
import { pdfjs } from "./library.js";
const MAX_BYTES = 160 << 20;
/** A step allocates a few small objects at most. */
const STEPS_BETWEEN_CHECKS = 1 << 16;
/** Thrown when a page, or the whole file, needs more than it may have. */
export class LimitError extends Error {
}
/** The growth of this thread's heap and buffers since the file was opened. */
export class MemoryMeter {
    /** It stays set, since pdf.js catches most errors and goes on. */
    isExhausted = false;
    #atStart = usedBytes();
    #grownBytes = 0;
    constructor() {
        pdfjs.setMemoryCheck((bytes) => this.check(bytes));
    }
    /** Whether caches should be emptied. */
    get isTight() {
        return this.#grownBytes > MAX_BYTES / 3;
    }
    check(wantedBytes) {
        if (!this.isExhausted)
            this.#grownBytes = usedBytes() - this.#atStart;
        this.isExhausted ||= this.#grownBytes > MAX_BYTES;
        if (this.isExhausted || this.#grownBytes + wantedBytes > MAX_BYTES)
            throw new LimitError();
        claimMemory(this.#grownBytes + wantedBytes);
        return STEPS_BETWEEN_CHECKS;
    }
}
function usedBytes() {
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
}
