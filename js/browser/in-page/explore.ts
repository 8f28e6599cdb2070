// Brings out what a page draws only on scrolling or on a click, and captures it with the rest.

import type { Exploration } from "../../generated/Exploration.js";
import type { PageGaps } from "../../generated/PageGaps.js";
import {
  click,
  controlledBy,
  isClosed,
  isOpen,
  isTabList,
  labelOf,
  mayClick,
  newlyShown,
  panelsOf,
  tabsOf,
  tabsWithoutPanel,
  textAround,
} from "./controls.js";
import { Opened } from "./opened.js";
import { scrollAll, type Scrolled } from "./scroll.js";
import { Edits, escaped, serialize } from "./serialize.js";
import { Changes, REACTION_FRAMES, type Steps } from "./steps.js";
import { elementsOf, isContentText, isWithin, lineage, textOf } from "./tree.js";

/** What a click brings may come on a timer, and the wait ends as soon as it is there. */
const OPENING_FRAMES = 3 * REACTION_FRAMES;

/** If the clicks leave less than this share of the text, one of them has replaced the content. */
const MIN_SHARE_KEPT = 0.9;

const MAX_LISTED_LABELS = 5;

/** What has been done in the whole page, or in what one control has opened. */
class Scope implements Scrolled {
  readonly roots: Element[];
  readonly opened: Opened[] = [];
  lists: Scrolled["lists"] = [];
  isIncomplete = false;

  constructor(roots: Element[]) {
    this.roots = roots;
  }

  elements(): Element[] {
    return this.roots.flatMap((root) => elementsOf(root));
  }

  /** The closed controls that have not been dealt with. */
  *closed(): Generator<Element, undefined> {
    const known = new Set(this.opened.map(({ control }) => control));
    const regions = this.opened.flatMap((opened) => opened.regions);
    for (const element of this.elements()) {
      if (!known.has(element) && isClosed(element) && !isWithin(element, regions)) yield element;
    }
  }

  virtualLists(): Scrolled["lists"] {
    return this.lists.filter((list) => list.isVirtual);
  }

  edits(): Edits {
    const edits = new Edits();
    for (const part of [...this.virtualLists(), ...this.opened]) part.edit(edits);
    return edits;
  }
}

/** Explores one document, a step at a time. It can be captured between any two steps. */
export class Explorer {
  readonly #changes = new Changes();
  /** The whole page's scope, and each within it that is being explored. */
  readonly #scopes: Scope[] = [];
  /** The labels of the controls whose content has not been read. */
  readonly #unopened: string[] = [];
  #steps: Steps | undefined;
  #isScrolling = false;
  #lacksScrolledParts = false;
  #beforeClicks: { html: string; labels: string[] } | undefined;

  get hasClicked(): boolean {
    return this.#beforeClicks !== undefined;
  }

  async step(): Promise<Exploration> {
    this.#steps ??= this.#explore(new Scope([document.documentElement]));
    return (await this.#steps.next()).value ?? "done";
  }

  capture(maxLength: number): { html: string; gaps: PageGaps } {
    const scope = this.#scopes[0] ?? new Scope([document.documentElement]);
    let html = serialize(scope.roots, scope.edits(), maxLength);
    let labels = [...this.#unopened, ...[...scope.closed()].flatMap(labelsOf)];
    const before = this.#beforeClicks;
    if (
      before &&
      html.length <= maxLength &&
      textLength(html) < MIN_SHARE_KEPT * textLength(before.html)
    ) {
      ({ html, labels } = before);
    }
    return {
      html: `<!doctype html><base href="${escaped(document.baseURI)}">${html}`,
      gaps: {
        closed_count: labels.length,
        closed_labels: labels.filter(Boolean).slice(0, MAX_LISTED_LABELS),
        lacks_scrolled_parts: this.#isScrolling || this.#lacksScrolledParts,
      },
    };
  }

  async *#explore(scope: Scope): Steps {
    this.#scopes.push(scope);
    const elements = scope.elements();
    this.#changes.listenTo(elements);
    this.#isScrolling = true;
    yield* scrollAll(elements, this.#changes, scope);
    this.#isScrolling = false;
    this.#lacksScrolledParts ||= scope.isIncomplete;
    const virtual = scope.virtualLists().map(({ element }) => element);
    for (let control; (control = scope.closed().next().value);) {
      const clicked = isTabList(control) ? tabsOf(control) : [control];
      // The rows of a virtual list are captured as they were collected.
      const canOpen = clicked.every(mayClick) && !isWithin(control, virtual);
      if (canOpen && !this.hasClicked) {
        const labels = [...this.#unopened, ...[...scope.closed()].flatMap(labelsOf)];
        this.#beforeClicks = { html: serialize(scope.roots, scope.edits()), labels };
        yield "will_click";
      }
      const opened = new Opened(control);
      scope.opened.push(opened);
      this.#unopened.push(...labelsOf(control));
      if (canOpen) yield* isTabList(control) ? this.#openTabs(opened) : this.#disclose(opened);
    }
  }

  async *#disclose(opened: Opened): Steps {
    const [label, earlierText] = [labelOf(opened.control), textAround(opened.control)];
    const shown = (): Element[] => {
      const { control } = opened;
      const named = control.localName === "details" ? control : controlledBy(control);
      if (!named) return newlyShown(control, earlierText);
      const text = textOf(named).slice(named === control ? label.length : 0);
      return isContentText(text.trim()) ? [named] : [];
    };
    yield* this.#click(opened.control, () => shown().length > 0);
    opened.shown = shown();
    const parent = opened.shown[0] && lineage(opened.shown[0])[1];
    opened.level = Math.max(parent ? lineage(opened.control).indexOf(parent) - 1 : 0, 0);
    // One that has opened and shows no text has nothing to read.
    if (opened.shown.length > 0 || isOpen(opened.control)) this.#markRead(label);
    if (opened.shown.length > 0) yield* this.#keep(opened, 0, label);
  }

  async *#openTabs(opened: Opened): Steps {
    const tabs = (): Element[] => tabsOf(opened.control);
    const labels = tabs().map(labelOf);
    const missing = new Set(tabsWithoutPanel(opened.control).map((tab) => tabs().indexOf(tab)));
    const panels = (): Element[] =>
      panelsOf(opened.control).filter((panel) => isContentText(textOf(panel)));
    const first = tabs().findIndex(isOpen);
    opened.shown = first < 0 ? [] : panels();
    if (opened.shown.length > 0) yield* this.#keep(opened, first, labels[first]!);
    // The first tab is chosen again at the end, since the choice may hold for the whole page.
    const others = [...labels.keys()].filter((place) => place !== first);
    for (const place of first < 0 ? others : [...others, first]) {
      const tab = tabs()[place];
      if (!tab) continue;
      const earlierText = textAround(opened.control);
      const shown = (): Element[] =>
        panelsOf(opened.control).length > 0 ? panels() : newlyShown(opened.control, earlierText);
      const [earlierPanels, earlierPanelText] = [panels(), panels().map(textOf).join()];
      const hasChanged = (): boolean =>
        shown().length > 0 &&
        (shown()[0] !== earlierPanels[0] || shown().map(textOf).join() !== earlierPanelText);
      yield* this.#click(tab, hasChanged);
      // Two tabs may show the same text, but one that is not marked as open was not opened.
      if (!hasChanged() && !(shown().length > 0 && isOpen(tabs()[place] ?? tab))) continue;
      opened.shown = shown();
      if (missing.has(place)) this.#markRead(labels[place]!);
      if (!opened.parts[place]) yield* this.#keep(opened, place, labels[place]!);
    }
  }

  async *#click(control: Element, hasReacted: () => boolean): Steps {
    this.#changes.clear();
    click(control);
    const present = this.#scopes.flatMap((scope) => scope.opened);
    const known = present.filter((opened) => !opened.isGone);
    yield* this.#changes.wait(() => {
      for (const opened of known) opened.findAgain(present.map((other) => other.control));
      return hasReacted();
    }, OPENING_FRAMES);
    for (const opened of known) opened.isGone = !opened.control.isConnected;
  }

  /** Explores what a control shows now, and keeps it as one of its parts. */
  async *#keep(opened: Opened, place: number, label: string): Steps {
    const scope = new Scope(opened.shown);
    // This stands in if the time runs out in the scope, or if its elements are drawn anew.
    opened.parts[place] = { label, html: opened.shownHtml(new Edits()) };
    yield* this.#explore(scope);
    this.#scopes.pop();
    if (!scope.roots.every((root) => root.isConnected)) return;
    const edits = scope.edits();
    opened.parts[place] = { label, html: opened.shownHtml(edits) };
    opened.hasInnerEdits ||= edits.appended.size > 0;
  }

  #markRead(label: string): void {
    const place = this.#unopened.lastIndexOf(label);
    if (place >= 0) this.#unopened.splice(place, 1);
  }
}

function labelsOf(control: Element): string[] {
  return (isTabList(control) ? tabsWithoutPanel(control) : [control]).map(labelOf);
}

function textLength(html: string): number {
  return html.replace(/<[^>]*>|\s+/g, "").length;
}
