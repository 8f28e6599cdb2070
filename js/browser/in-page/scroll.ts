// Scrolls through a page and its boxes, for what is drawn only once it is in view.

import { RowList } from "./rows.js";
import { changedElement, type Changes, REACTION_FRAMES, type Steps } from "./steps.js";
import {
  elementsOf,
  isContentText,
  isElement,
  isInContent,
  isWithin,
  shownChildren,
  textOf,
} from "./tree.js";

/** Successive views overlap, so that no row falls between them. */
const SHARE_OF_VIEW = 0.8;

/** A page that has grown this often at its end is taken for a feed without one. */
const MAX_EXTENSIONS = 20;

/** Finding a list means starting again from the top, so only a few are looked for. */
const MAX_LISTS = 4;

const MIN_BOX_PIXELS = 80;
const MIN_PLACEHOLDER_PIXELS = 150;
const MEDIA = "img, svg, canvas, video, iframe, object, embed, input, textarea";

/** What scrolling has found. */
export interface Scrolled {
  lists: RowList[];
  /** Whether a part went on growing, or left some of its placeholders empty. */
  isIncomplete: boolean;
}

/** Scrolls through each of the `elements` that scrolls, and adds to `found` as it goes. */
export async function* scrollAll(elements: Element[], changes: Changes, found: Scrolled): Steps {
  const scrollers = elements.filter(isScroller);
  const boxes = yield* thoseThatReact(scrollers.filter(isSmall), changes);
  for (const scroller of scrollers) {
    if (!isSmall(scroller) || boxes.includes(scroller)) {
      yield* scrollThrough(scroller, changes, found);
    }
  }
}

function isScroller(element: Element): boolean {
  const { clientHeight, scrollHeight } = element;
  if (clientHeight < MIN_BOX_PIXELS || scrollHeight < clientHeight + MIN_BOX_PIXELS) return false;
  const isPage = element === element.ownerDocument.scrollingElement;
  const isBox = /auto|scroll/.test(getComputedStyle(element).overflowY);
  return isPage || (isBox && !element.matches("textarea, select") && isInContent(element));
}

/** Most small boxes are blocks of code that never change, so all are tried at once. */
async function* thoseThatReact(boxes: Element[], changes: Changes): Steps<Element[]> {
  if (boxes.length === 0) return [];
  changes.clear();
  for (const box of boxes) scrollTo(box, box.scrollTop > 0 ? 0 : box.scrollHeight);
  const hasChanged = (box: Element): boolean => hasChangesIn(box, changes);
  yield* changes.wait(() => boxes.every(hasChanged));
  return boxes.filter(hasChanged);
}

async function* scrollThrough(scroller: Element, changes: Changes, found: Scrolled): Steps {
  const placeholders = placeholdersIn(scroller);
  const [lists, filled] = [[] as RowList[], new Set<Element>()];
  // The browser would otherwise move the view along with a row that has moved, and skip others.
  (scroller as HTMLElement).style.overflowAnchor = "none";
  let [top, extensions] = [0, 0];
  while (extensions < MAX_EXTENSIONS) {
    changes.clear();
    const [height, before] = [scroller.scrollHeight, scroller.scrollTop];
    scrollTo(scroller, top);
    // A scroller that does not move on is at its end, also where it snaps back.
    const isAtEnd = top > 0 && scroller.scrollTop <= before;
    const hasMoved = scroller.scrollTop !== before;
    const awaited = placeholders.filter((each) => !filled.has(each) && isInView(each, scroller));
    const expectsChange =
      isAtEnd || (hasMoved && lists.some((list) => list.isVirtual || top === 0));
    const hasReacted = (): boolean =>
      awaited.every(isFilled) && (!expectsChange || hasChangesIn(scroller, changes));
    yield* changes.wait(hasReacted, REACTION_FRAMES);
    for (const placeholder of awaited.filter(isFilled)) filled.add(placeholder);

    const list = lists.length < MAX_LISTS ? newList(scroller, changes, lists) : undefined;
    if (list) {
      // Its first rows may be gone already, and what the others have would be collected twice.
      const elements = [...lists.map(({ element }) => element), list];
      const anew = elements.map((element) => new RowList(element, scroller));
      found.lists = [...found.lists.filter((known) => !lists.includes(known)), ...anew];
      lists.splice(0, lists.length, ...anew);
      top = 0;
      continue;
    }
    for (const known of lists) known.collect();
    const hasGrown = scroller.scrollHeight > height;
    if (isAtEnd && !hasGrown) break;
    if (hasGrown && scroller.scrollTop + 1.5 * scroller.clientHeight >= height) extensions++;
    top = Math.min(top, scroller.scrollTop) + scroller.clientHeight * SHARE_OF_VIEW;
  }
  // Where none was ever filled, they are decoration.
  const lacksParts =
    filled.size > 0 && placeholders.some((each) => !filled.has(each) && !isFilled(each));
  found.isIncomplete ||= extensions === MAX_EXTENSIONS || lacksParts;
}

function scrollTo(scroller: Element, top: number): void {
  scroller.scrollTo({ top, behavior: "instant" });
}

function hasChangesIn(scroller: Element, changes: Changes): boolean {
  const changed = new Set(changes.records.map(changedElement));
  return [...changed].some((element) => element && isWithin(element, [scroller]));
}

/** An element that has just lost text, and is not known as a list yet. */
function newList(scroller: Element, changes: Changes, lists: RowList[]): Element | undefined {
  const known = lists.map(({ element }) => element);
  const virtual = lists.filter((list) => list.isVirtual).map(({ element }) => element);
  for (const changed of new Set(changes.records.filter(losesText).map(changedElement))) {
    if (!changed || isWithin(changed, virtual) || !isInContent(changed)) continue;
    const list = RowList.around(changed, scroller);
    if (list && !known.includes(list)) return list;
  }
  return undefined;
}

/** Tall elements with nothing in them, which may be holding the place of a section. */
function placeholdersIn(parent: Element): Element[] {
  const children = shownChildren(parent).filter(isElement).filter(isTall);
  return children.flatMap((child) => {
    if (!isEmpty(child)) return placeholdersIn(child);
    return isInFlow(child) && child.clientHeight > 0 ? [child] : [];
  });
}

function isEmpty(element: Element): boolean {
  return (
    !isContentText(textOf(element)) && !elementsOf(element).some((inner) => inner.matches(MEDIA))
  );
}

function isInView(element: Element, scroller: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const isPage = scroller === scroller.ownerDocument.scrollingElement;
  const viewTop = isPage ? 0 : scroller.getBoundingClientRect().top;
  return bottom > viewTop && top < viewTop + scroller.clientHeight;
}

function losesText({ type, removedNodes }: MutationRecord): boolean {
  return (
    type === "characterData" ||
    [...removedNodes].some((node) => node.textContent?.trim() || (node as Element).shadowRoot)
  );
}

function isSmall(scroller: Element): boolean {
  return scroller.clientHeight < innerHeight / 2;
}

function isFilled(placeholder: Element): boolean {
  return !placeholder.isConnected || !isEmpty(placeholder);
}

function isTall(child: Element): boolean {
  return (
    child.scrollHeight >= MIN_PLACEHOLDER_PIXELS || getComputedStyle(child).display === "contents"
  );
}

function isInFlow(child: Element): boolean {
  return /static|relative/.test(getComputedStyle(child).position);
}
