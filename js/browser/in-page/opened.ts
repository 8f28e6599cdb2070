// Remembers what a tab or a disclosure showed, since opening the next one may remove it again.

import { isOpen, isTabList, labelOf, panelsOf } from "./controls.js";
import { type Edits, escaped, serialize } from "./serialize.js";
import { elementsOf, isShown, lineage, shownChildren } from "./tree.js";

/** A list of tabs or a disclosure that has been dealt with. */
export class Opened {
  /** The HTML that it showed, by the place of its tab. A disclosure has one. */
  readonly parts: ({ label: string; html: string } | undefined)[] = [];
  /** The elements that it showed last. */
  shown: Element[] = [];
  /** How many ancestors up from a disclosure its content stood. */
  level = 0;
  /** Whether `parts` has more than the elements in `shown`. */
  hasInnerEdits = false;
  /** Whether the control has left the page, with no other in its place. */
  isGone = false;
  #control: Element;
  readonly #label: string;

  constructor(control: Element) {
    [this.#control, this.#label] = [control, labelOf(control)];
  }

  get control(): Element {
    return this.#control;
  }

  /** The elements in which all that could be opened is in `parts`. */
  get regions(): Element[] {
    const hasPanels = isTabList(this.#control) && this.parts.length > 0;
    return [...this.shown, ...(hasPanels ? panelsOf(this.#control) : [])];
  }

  /** The HTML of what it shows now. A tab's panel is left out, since `edit` writes its own. */
  shownHtml(edits: Edits): string {
    const isPanel = (element: Element): boolean =>
      isTabList(this.#control) && this.shown.length === 1 && element.matches("div, section");
    const nodes = this.shown.flatMap((element) =>
      isPanel(element) ? shownChildren(element) : [element],
    );
    return serialize(nodes, edits);
  }

  /** Follows the control to its new element, if the page has drawn it anew. */
  findAgain(taken: Element[]): void {
    const old = this.#control;
    if (old.isConnected) return;
    const isSame = (element: Element): boolean =>
      element.localName === old.localName &&
      element.role === old.role &&
      element.hasAttribute("aria-expanded") === old.hasAttribute("aria-expanded") &&
      !taken.includes(element) &&
      ((old.id !== "" && element.id === old.id) || labelOf(element) === this.#label);
    this.#control = elementsOf(document).find(isSame) ?? old;
  }

  edit(edits: Edits): void {
    const parts = this.parts.filter((part) => part !== undefined);
    if (parts.length === 0) return;
    const control = this.#control;
    if (isTabList(control)) {
      const tabs = parts.map(({ label }) => `<button role="tab">${escaped(label)}</button>`);
      const panels = parts.map(
        ({ label, html }) => `<div role="tabpanel" aria-label="${escaped(label)}">${html}</div>`,
      );
      edits.omitted.add(control);
      edits.append(
        control,
        `<div><div role="tablist">${tabs.join("")}</div>${panels.join("")}</div>`,
      );
    } else {
      const isInPlace = this.shown.every((element) => element.isConnected && isShown(element));
      // What is still open may have got more content since.
      if (isInPlace ? !this.hasInnerEdits : isOpen(control)) return;
      edits.append(lineage(control)[this.level] ?? control, parts[0]!.html);
    }
    for (const element of this.regions) edits.omitted.add(element);
  }
}
