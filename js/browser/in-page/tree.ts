// Reads the page as it is shown, across shadow roots, slots and frames of the same origin.

const NAVIGATION = "nav, [role=navigation], [role=banner], [role=contentinfo], [role=menubar]";
const SECTIONING = "main, article, section, [role=main]";
const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

/** What an element shows: its shadow root, what fills a slot, or a frame's body. */
export function shownChildren(element: Element): Node[] {
  const inner = innerTreeOf(element);
  if (inner) return [...inner.childNodes];
  if (isFrame(element)) return [];
  const assigned = (element as Partial<HTMLSlotElement>).assignedNodes?.() ?? [];
  return assigned.length > 0 ? assigned : [...element.childNodes];
}

/** The element's shadow root, or the body of its frame. */
export function innerTreeOf(element: Element): ParentNode | null {
  if (!isFrame(element)) return element.shadowRoot;
  return (element as HTMLIFrameElement).contentDocument?.body ?? null;
}

function isFrame({ localName }: Element): boolean {
  return localName === "iframe" || localName === "frame";
}

/** The element itself, and then each one that it is shown in. */
export function lineage(element: Element): Element[] {
  const all = [];
  for (let next: Element | null | undefined = element; next; next = parentOf(next)) all.push(next);
  return all;
}

function parentOf(element: Element): Element | null | undefined {
  const { assignedSlot, parentElement, parentNode } = element;
  const frame = (parentNode as Document | null)?.defaultView?.frameElement;
  return assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host ?? frame;
}

export function isWithin(element: Element, regions: Element[]): boolean {
  return lineage(element).some((ancestor) => regions.includes(ancestor));
}

/** The root, and all elements under it in the order of the page. */
export function elementsOf(root: ParentNode, found: Element[] = []): Element[] {
  for (const element of [...(isElement(root) ? [root] : []), ...root.querySelectorAll("*")]) {
    found.push(element);
    const inner = innerTreeOf(element);
    if (inner) elementsOf(inner, found);
  }
  return found;
}

export function isShown(element: Element): boolean {
  return element.checkVisibility() || getComputedStyle(element).display === "contents";
}

/** The text that a node shows, with each run of white space as one space. */
export function textOf(root: Node): string {
  let text = "";
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.nodeType === Node.TEXT_NODE) text += (node as Text).data;
    else if (isElement(node) && isShown(node)) {
      for (const child of shownChildren(node).reverse()) stack.push(child);
    }
  }
  return text.replace(/\s+/g, " ").trim();
}

/** Whether a text only says that something is on its way. */
export function isLoadingText(text: string): boolean {
  return /^(loading|please wait)(.{0,30}(…|\.\.\.))?$/i.test(text);
}

export function isContentText(text: string): boolean {
  return text !== "" && !isLoadingText(text);
}

/** Whether it is a dialog, or a banner that asks for consent. */
export function isDialog(element: Element): boolean {
  if (element.matches(DIALOG)) return true;
  const names = `${element.id} ${element.getAttribute("class")}`;
  return (
    /cookie|consent|gdpr|onetrust/i.test(names) &&
    element !== document.body &&
    element.querySelector("main, h1") === null
  );
}

/** Whether it lies outside the site's navigation, header, footer and side bars, and any dialog. */
export function isInContent(element: Element): boolean {
  const ancestors = lineage(element);
  const isSiteEdge = (edge: Element): boolean =>
    edge.matches("header, footer, aside") &&
    edge.querySelector("a[href]") !== null &&
    !lineage(edge).some((outer) => outer.matches(SECTIONING));
  return !ancestors.some((next) => next.matches(NAVIGATION) || isSiteEdge(next) || isDialog(next));
}
