// Collects the rows of a virtual list, which keeps only those in view in the page.

import { Edits, serialize } from "./serialize.js";
import { isContentText, isElement, lineage, shownChildren, textOf } from "./tree.js";

const MIN_ROWS = 3;

/** Rows that together are less tall than this, or than half the view, are parts of one row. */
const MIN_LIST_PIXELS = 300;

interface Row {
  element: Element;
  text: string;
  /** From the top of all that the scroller holds. */
  top: number;
  height: number;
  html?: string;
}

/** An element whose children may come and go as `scroller` moves. */
export class RowList {
  readonly element: Element;
  readonly #scroller: Element;
  readonly #rows: Row[] = [];
  #latest: Row[] = [];
  #hasLostRows = false;

  constructor(element: Element, scroller: Element) {
    [this.element, this.#scroller] = [element, scroller];
  }

  /** The nearest element around `changed` whose rows fill the view. */
  static around(changed: Element, scroller: Element): Element | undefined {
    const ancestors = lineage(changed);
    return ancestors.slice(0, ancestors.indexOf(scroller) + 1).find((element) => {
      const boxes = rowElementsOf(element).map((row) => row.getBoundingClientRect());
      const top = boxes.reduce((least, box) => Math.min(least, box.top), Infinity);
      const bottom = boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity);
      const isTall = bottom - top >= Math.min(scroller.clientHeight / 2, MIN_LIST_PIXELS);
      return boxes.length >= MIN_ROWS && isTall;
    });
  }

  /** Whether the list has removed a row that it showed before. */
  get isVirtual(): boolean {
    return this.#hasLostRows;
  }

  /** Keeps the rows that are there now. */
  collect(): void {
    const unmatched = new Set(this.#latest);
    this.#latest = this.#shownRows().map((row) => {
      const known = [...unmatched].find((earlier) => isSameRow(earlier, row));
      const html = known?.text === row.text ? known.html : serialize([row.element], new Edits());
      if (known) unmatched.delete(known);
      else this.#rows.push(row);
      return Object.assign(known ?? row, row, { html });
    });
    this.#hasLostRows ||= unmatched.size > 0;
  }

  /** Puts all rows in the place of those that are there now. */
  edit(edits: Edits): void {
    const shown = rowElementsOf(this.element);
    for (const row of shown) edits.omitted.add(row);
    const rows = this.#rows.toSorted((one, other) => one.top - other.top);
    edits.append(shown[0] ?? this.element, rows.map((row) => row.html).join(""));
  }

  #shownRows(): Row[] {
    const scroller = this.#scroller;
    const isPage = scroller === scroller.ownerDocument.scrollingElement;
    const offset = scroller.scrollTop - (isPage ? 0 : scroller.getBoundingClientRect().top);
    return rowElementsOf(this.element).map((element) => {
      const { top, height } = element.getBoundingClientRect();
      return { element, text: textOf(element), top: top + offset, height };
    });
  }
}

/** The children that have text, below any wrappers around them all. */
function rowElementsOf(element: Element): Element[] {
  const rows = shownChildren(element)
    .filter(isElement)
    .filter((child) => isContentText(textOf(child)));
  const inner = rows.length === 1 ? rowElementsOf(rows[0]!) : [];
  return inner.length >= MIN_ROWS ? inner : rows;
}

/** A list may draw a row anew, move it, or fill its element with another, so two of three decide. */
function isSameRow(one: Row, other: Row): boolean {
  const isNear = Math.abs(one.top - other.top) <= Math.max(one.height, other.height) / 2;
  const likenesses = [isNear, one.text === other.text, one.element === other.element];
  return likenesses.filter(Boolean).length >= 2;
}
