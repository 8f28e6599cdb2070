// Finds what ARIA marks as a closed tab or disclosure, and says whether it may be clicked.
// <https://www.w3.org/WAI/ARIA/apg/patterns/disclosure/>

import {
  isContentText,
  isElement,
  isInContent,
  isShown,
  lineage,
  shownChildren,
  textOf,
} from "./tree.js";

const TAB = "[role=tab]";
const PANEL = "[role=tabpanel]";

/** These open a menu, a list of choices or a branch of navigation, and no content. */
const NO_DISCLOSURE =
  "[aria-haspopup]:not([aria-haspopup=false]), [popovertarget], [role=combobox], [role=treeitem], [role^=menuitem], input, select";
const DISABLED = ":disabled, [aria-disabled=true]";

/** What a control opens is looked for among the children of so many of its ancestors. */
const MAX_LEVELS = 6;

const MAX_LABEL_LENGTH = 200;

/** Whether it is a list of tabs or a disclosure, and hides content that is not in the page. */
export function isClosed(element: Element): boolean {
  const isCandidate = element.matches("[role=tablist], [aria-expanded=false], details:not([open])");
  if (!isCandidate || element.matches(`${TAB}, ${NO_DISCLOSURE}, ${DISABLED}`)) return false;
  if (!isShown(element) || !isInContent(element)) return false;
  if (isTabList(element)) return tabsWithoutPanel(element).length > 0;
  if (element.localName !== "details") return !holdsContent(controlledBy(element));
  return ![...element.childNodes].some(
    (child) => child.nodeName !== "SUMMARY" && holdsContent(child),
  );
}

export function isTabList(element: Element): boolean {
  return element.matches("[role=tablist]");
}

/** A click on a link or in a form could leave the page or send something. */
export function mayClick(control: Element): boolean {
  if (control.localName === "details") return true;
  return !lineage(control).some((element) => element.matches("a[href], area, form, [form], label"));
}

export function click(control: Element): void {
  control.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (control.localName === "details") return control.setAttribute("open", "");
  // Some libraries react to the press, and others to the click.
  const press = { bubbles: true, cancelable: true, composed: true, detail: 1, isPrimary: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, { ...press, pointerType: "mouse" }));
  }
}

export function isOpen(control: Element): boolean {
  return control.matches("[aria-expanded=true], [aria-selected=true], details[open]");
}

export function labelOf(control: Element): string {
  const summary = control.localName === "details" ? control.querySelector("summary") : null;
  const label = textOf(summary ?? control) || control.getAttribute("aria-label") || "";
  return label.slice(0, MAX_LABEL_LENGTH);
}

export function tabsOf(list: Element): Element[] {
  return shownChildren(list)
    .filter(isElement)
    .flatMap((child) => (child.matches(TAB) ? [child] : child.matches(PANEL) ? [] : tabsOf(child)))
    .filter((tab) => isShown(tab) && !tab.matches(DISABLED));
}

/** The tabs whose content is not in the page, shown or hidden. */
export function tabsWithoutPanel(list: Element): Element[] {
  const [tabs, panels] = [tabsOf(list), panelsOf(list).filter(holdsContent)];
  if (panels.length >= tabs.length) return [];
  const isShared = new Set(tabs.map(controlledBy)).size === 1;
  return tabs.filter((tab) => !isOpen(tab) && (isShared || !holdsContent(controlledBy(tab))));
}

/** The panels that the tabs name, or else the nearest that no other panel holds. */
export function panelsOf(list: Element): Element[] {
  const named = tabsOf(list).flatMap((tab) => controlledBy(tab) ?? []);
  if (named.length > 0) return [...new Set(named)];
  const own = list.closest(PANEL);
  for (const ancestor of lineage(list).slice(0, MAX_LEVELS)) {
    const onSameLevel = [...ancestor.querySelectorAll(`${PANEL}, [role=tablist]`)].filter(
      (element) => (element.parentElement?.closest(PANEL) ?? null) === own,
    );
    const following = onSameLevel.slice(onSameLevel.indexOf(list) + 1);
    const nextList = following.findIndex(isTabList);
    if (following.length > 0) return following.slice(0, nextList < 0 ? undefined : nextList);
  }
  return [];
}

export function controlledBy(control: Element): Element | null {
  const [id = ""] = control.getAttribute("aria-controls")?.trim().split(/\s+/) ?? [];
  return (control.getRootNode() as Partial<Document>).getElementById?.(id) ?? null;
}

function holdsContent(node: Node | null): boolean {
  return isContentText(node?.textContent?.trim() ?? "");
}

/** The text around a control, to compare with after a click. */
export function textAround(control: Element): string {
  return textOf(
    lineage(control)
      .slice(0, MAX_LEVELS + 1)
      .at(-1)!,
  );
}

/** The nearest elements beside a control whose text is not in `earlierText`. */
export function newlyShown(control: Element, earlierText: string): Element[] {
  const ancestors = lineage(control);
  const isNew = (element: Element): boolean => {
    const text = ancestors.includes(element) ? "" : textOf(element);
    return isContentText(text) && !earlierText.includes(text);
  };
  for (const ancestor of ancestors.slice(1, MAX_LEVELS + 1)) {
    const found = shownChildren(ancestor).filter(isElement).filter(isNew);
    if (found.length > 0) return found;
  }
  return [];
}
