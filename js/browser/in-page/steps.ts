// Exploring a page is a generator. Each `yield` hands over to the core, which resumes it once the
// page's requests have been answered. Waits are counted in frames, so a slow machine waits longer.

import type { Exploration } from "../../generated/Exploration.js";

export type Steps<Result = void> = AsyncGenerator<Exploration, Result, void>;

/** How long a page gets to react to a click or to scrolling, if it does so on a timer. */
export const REACTION_FRAMES = 12;

/** A page that changes in every frame is not waited for any longer than this. */
const MAX_CHANGING_FRAMES = 4;

/** Hears what changes in the page. */
export class Changes {
  #records: MutationRecord[] = [];
  readonly #observer = new MutationObserver((records) => {
    this.#records = this.#records.concat(records);
  });

  /** Listens in the documents and shadow roots of these elements. */
  listenTo(elements: Element[]): void {
    for (const root of new Set(elements.map((element) => element.getRootNode()))) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
    }
  }

  /** Forgets the changes so far. */
  clear(): void {
    this.#records = [];
  }

  get records(): MutationRecord[] {
    return this.#records;
  }

  /** Waits until `isDone`, for `maxFrames` at most, and then for a frame with no change. */
  async *wait(isDone = (): boolean => true, maxFrames = REACTION_FRAMES): Steps {
    for (let frames = 1, changingFrames = 0; ; frames++) {
      const before = this.#records.length;
      await nextFrame();
      yield "continues";
      if (frames < maxFrames && !isDone()) continue;
      if (this.#records.length === before || ++changingFrames > MAX_CHANGING_FRAMES) return;
    }
  }
}

/** The element whose children or text a record is about. */
export function changedElement({ target }: MutationRecord): Element | null {
  if (target.nodeType === Node.ELEMENT_NODE) return target as Element;
  return target.parentElement ?? (target as Partial<ShadowRoot>).host ?? null;
}

/** The timer lets the observers and renderers run that a frame has set off. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 15)));
}
