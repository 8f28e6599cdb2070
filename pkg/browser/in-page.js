"use strict";
var smartfetch = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // js/browser/in-page/index.ts
  var index_exports = {};
  __export(index_exports, {
    capture: () => capture,
    explore: () => explore,
    measure: () => measure,
    nextPart: () => nextPart
  });

  // js/browser/in-page/tree.ts
  var NAVIGATION = "nav, [role=navigation], [role=banner], [role=contentinfo], [role=menubar]";
  var SECTIONING = "main, article, section, [role=main]";
  var DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
  function isElement(node) {
    return node.nodeType === Node.ELEMENT_NODE;
  }
  function shownChildren(element) {
    const inner = innerTreeOf(element);
    if (inner) return [...inner.childNodes];
    if (isFrame(element)) return [];
    const assigned = element.assignedNodes?.() ?? [];
    return assigned.length > 0 ? assigned : [...element.childNodes];
  }
  function innerTreeOf(element) {
    if (!isFrame(element)) return element.shadowRoot;
    return element.contentDocument?.body ?? null;
  }
  function isFrame({ localName }) {
    return localName === "iframe" || localName === "frame";
  }
  function lineage(element) {
    const all = [];
    for (let next = element; next; next = parentOf(next)) all.push(next);
    return all;
  }
  function parentOf(element) {
    const { assignedSlot, parentElement, parentNode } = element;
    const frame = parentNode?.defaultView?.frameElement;
    return assignedSlot ?? parentElement ?? parentNode?.host ?? frame;
  }
  function isWithin(element, regions) {
    return lineage(element).some((ancestor) => regions.includes(ancestor));
  }
  function elementsOf(root, found = []) {
    for (const element of [...isElement(root) ? [root] : [], ...root.querySelectorAll("*")]) {
      found.push(element);
      const inner = innerTreeOf(element);
      if (inner) elementsOf(inner, found);
    }
    return found;
  }
  function isShown(element) {
    return element.checkVisibility() || getComputedStyle(element).display === "contents";
  }
  function textOf(root) {
    let text = "";
    const stack = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.nodeType === Node.TEXT_NODE) text += node.data;
      else if (isElement(node) && isShown(node)) {
        for (const child of shownChildren(node).reverse()) stack.push(child);
      }
    }
    return text.replace(/\s+/g, " ").trim();
  }
  function isLoadingText(text) {
    return /^(loading|please wait)(.{0,30}(…|\.\.\.))?$/i.test(text);
  }
  function isContentText(text) {
    return text !== "" && !isLoadingText(text);
  }
  function isDialog(element) {
    if (element.matches(DIALOG)) return true;
    const names = `${element.id} ${element.getAttribute("class")}`;
    return /cookie|consent|gdpr|onetrust/i.test(names) && element !== document.body && element.querySelector("main, h1") === null;
  }
  function isInContent(element) {
    const ancestors = lineage(element);
    const isSiteEdge = (edge) => edge.matches("header, footer, aside") && edge.querySelector("a[href]") !== null && !lineage(edge).some((outer) => outer.matches(SECTIONING));
    return !ancestors.some((next) => next.matches(NAVIGATION) || isSiteEdge(next) || isDialog(next));
  }

  // js/browser/in-page/controls.ts
  var TAB = "[role=tab]";
  var PANEL = "[role=tabpanel]";
  var NO_DISCLOSURE = "[aria-haspopup]:not([aria-haspopup=false]), [popovertarget], [role=combobox], [role=treeitem], [role^=menuitem], input, select";
  var DISABLED = ":disabled, [aria-disabled=true]";
  var MAX_LEVELS = 6;
  var MAX_LABEL_LENGTH = 200;
  function isClosed(element) {
    const isCandidate = element.matches("[role=tablist], [aria-expanded=false], details:not([open])");
    if (!isCandidate || element.matches(`${TAB}, ${NO_DISCLOSURE}, ${DISABLED}`)) return false;
    if (!isShown(element) || !isInContent(element)) return false;
    if (isTabList(element)) return tabsWithoutPanel(element).length > 0;
    if (element.localName !== "details") return !holdsContent(controlledBy(element));
    return ![...element.childNodes].some(
      (child) => child.nodeName !== "SUMMARY" && holdsContent(child)
    );
  }
  function isTabList(element) {
    return element.matches("[role=tablist]");
  }
  function mayClick(control) {
    if (control.localName === "details") return true;
    return !lineage(control).some((element) => element.matches("a[href], area, form, [form], label"));
  }
  function click(control) {
    control.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (control.localName === "details") return control.setAttribute("open", "");
    const press = { bubbles: true, cancelable: true, composed: true, detail: 1, isPrimary: true };
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      control.dispatchEvent(new PointerEvent(type, { ...press, pointerType: "mouse" }));
    }
  }
  function isOpen(control) {
    return control.matches("[aria-expanded=true], [aria-selected=true], details[open]");
  }
  function labelOf(control) {
    const summary = control.localName === "details" ? control.querySelector("summary") : null;
    const label = textOf(summary ?? control) || control.getAttribute("aria-label") || "";
    return label.slice(0, MAX_LABEL_LENGTH);
  }
  function tabsOf(list) {
    return shownChildren(list).filter(isElement).flatMap((child) => child.matches(TAB) ? [child] : child.matches(PANEL) ? [] : tabsOf(child)).filter((tab) => isShown(tab) && !tab.matches(DISABLED));
  }
  function tabsWithoutPanel(list) {
    const [tabs, panels] = [tabsOf(list), panelsOf(list).filter(holdsContent)];
    if (panels.length >= tabs.length) return [];
    const isShared = new Set(tabs.map(controlledBy)).size === 1;
    return tabs.filter((tab) => !isOpen(tab) && (isShared || !holdsContent(controlledBy(tab))));
  }
  function panelsOf(list) {
    const named = tabsOf(list).flatMap((tab) => controlledBy(tab) ?? []);
    if (named.length > 0) return [...new Set(named)];
    const own = list.closest(PANEL);
    for (const ancestor of lineage(list).slice(0, MAX_LEVELS)) {
      const onSameLevel = [...ancestor.querySelectorAll(`${PANEL}, [role=tablist]`)].filter(
        (element) => (element.parentElement?.closest(PANEL) ?? null) === own
      );
      const following = onSameLevel.slice(onSameLevel.indexOf(list) + 1);
      const nextList = following.findIndex(isTabList);
      if (following.length > 0) return following.slice(0, nextList < 0 ? void 0 : nextList);
    }
    return [];
  }
  function controlledBy(control) {
    const [id = ""] = control.getAttribute("aria-controls")?.trim().split(/\s+/) ?? [];
    return control.getRootNode().getElementById?.(id) ?? null;
  }
  function holdsContent(node) {
    return isContentText(node?.textContent?.trim() ?? "");
  }
  function textAround(control) {
    return textOf(
      lineage(control).slice(0, MAX_LEVELS + 1).at(-1)
    );
  }
  function newlyShown(control, earlierText) {
    const ancestors = lineage(control);
    const isNew = (element) => {
      const text = ancestors.includes(element) ? "" : textOf(element);
      return isContentText(text) && !earlierText.includes(text);
    };
    for (const ancestor of ancestors.slice(1, MAX_LEVELS + 1)) {
      const found = shownChildren(ancestor).filter(isElement).filter(isNew);
      if (found.length > 0) return found;
    }
    return [];
  }

  // js/browser/in-page/serialize.ts
  var SKIPPED = /^(script|style|noscript|template|base)$/;
  var VOID = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  var HOLDS_LINE = /^(p|h[1-6]|a|button|summary|dt|td|th|label|span)$/;
  var REFERENCES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;"
  };
  var MAX_PART_LENGTH = 16 << 20;
  var Edits = class {
    /** These elements are left out. */
    omitted = /* @__PURE__ */ new Set();
    /** The HTML that follows each element, also one that is left out. */
    appended = /* @__PURE__ */ new Map();
    append(element, html) {
      this.appended.set(element, (this.appended.get(element) ?? "") + html);
    }
  };
  function escaped(text) {
    return text.replace(/[&<>"]/g, (mark) => REFERENCES[mark]);
  }
  function serialize(roots, edits, maxLength = MAX_PART_LENGTH) {
    let html = "";
    const top = { isHidden: false, isCode: false, isInLine: false };
    const stack = roots.toReversed().map((node) => [node, top]);
    for (let next = stack.pop(); next !== void 0 && html.length <= maxLength; next = stack.pop()) {
      if (typeof next === "string") {
        html += next;
        continue;
      }
      const [node, place] = next;
      if (node.nodeType === Node.TEXT_NODE) html += escaped(node.data.slice(0, maxLength));
      if (!isElement(node) || SKIPPED.test(node.localName)) continue;
      stack.push(edits.appended.get(node) ?? "");
      if (edits.omitted.has(node)) continue;
      const [start, end, inner] = tagsOf(node, place);
      html += start;
      stack.push(end);
      if (node.localName === "textarea") stack.push(escaped(node.value));
      else for (const child of childrenOf(node).reverse()) stack.push([child, inner]);
    }
    return html;
  }
  function childrenOf(element) {
    if (/^(body|i?frame)$/.test(element.localName) && textOf(element) === "") {
      return shownChildren(element).filter((child) => isElement(child) && isShown(child));
    }
    const own = element.shadowRoot ? [...element.children] : [];
    return [...shownChildren(element), ...own.filter((child) => !child.assignedSlot)];
  }
  function tagsOf(element, place) {
    const name = element.localName.replace(/^(i?frame|frameset)$/, "div");
    const { display, visibility } = getComputedStyle(element);
    const isHidden = display === "none" || display === "" || visibility === "hidden";
    const mark = isHidden && !place.isHidden && name !== "head" ? " hidden" : "";
    const inner = {
      isHidden: place.isHidden || isHidden,
      isCode: place.isCode || name === "pre" || name === "code",
      isInLine: place.isInLine || HOLDS_LINE.test(name)
    };
    if (name === "slot" && !mark) return ["", "", inner];
    const start = `<${name}${attributesOf(element)}${mark}>${name === "pre" ? "\n" : ""}`;
    const end = VOID.test(name) ? "" : `</${name}>`;
    if (place.isCode || !/^(block|flex|grid)$/.test(display)) return [start, end, inner];
    if (name.includes("-") && !place.isInLine) return [`${start}<div>`, `</div>${end}`, inner];
    return [` ${start}`, `${end} `, inner];
  }
  function attributesOf(element) {
    const stated = element.getAttributeNames().map((name) => [name, element.getAttribute(name)]);
    const all = { ...Object.fromEntries(stated), hidden: null, srcdoc: null, ...fieldState(element) };
    let written = "";
    for (const [name, value] of Object.entries(all)) {
      if (value === null || !/^[\w:.-]+$/.test(name)) continue;
      const isFramed = element.ownerDocument !== document && /^(href|src)$/.test(name);
      const isResolved = isFramed && URL.canParse(value, element.baseURI);
      written += ` ${name}="${escaped(isResolved ? new URL(value, element.baseURI).href : value)}"`;
    }
    return written;
  }
  function fieldState(element) {
    if (element.localName === "option") {
      return { selected: element.selected ? "" : null };
    }
    if (element.localName !== "input") return {};
    const { type, autocomplete, checked, value } = element;
    if (type === "checkbox" || type === "radio") return { checked: checked ? "" : null };
    const isPassword = type === "password" || autocomplete.includes("password");
    return { value: isPassword || value === "" ? null : value };
  }

  // js/browser/in-page/opened.ts
  var Opened = class {
    /** The HTML that it showed, by the place of its tab. A disclosure has one. */
    parts = [];
    /** The elements that it showed last. */
    shown = [];
    /** How many ancestors up from a disclosure its content stood. */
    level = 0;
    /** Whether `parts` has more than the elements in `shown`. */
    hasInnerEdits = false;
    /** Whether the control has left the page, with no other in its place. */
    isGone = false;
    #control;
    #label;
    constructor(control) {
      [this.#control, this.#label] = [control, labelOf(control)];
    }
    get control() {
      return this.#control;
    }
    /** The elements in which all that could be opened is in `parts`. */
    get regions() {
      const hasPanels = isTabList(this.#control) && this.parts.length > 0;
      return [...this.shown, ...hasPanels ? panelsOf(this.#control) : []];
    }
    /** The HTML of what it shows now. A tab's panel is left out, since `edit` writes its own. */
    shownHtml(edits) {
      const isPanel = (element) => isTabList(this.#control) && this.shown.length === 1 && element.matches("div, section");
      const nodes = this.shown.flatMap(
        (element) => isPanel(element) ? shownChildren(element) : [element]
      );
      return serialize(nodes, edits);
    }
    /** Follows the control to its new element, if the page has drawn it anew. */
    findAgain(taken) {
      const old = this.#control;
      if (old.isConnected) return;
      const isSame = (element) => element.localName === old.localName && element.role === old.role && element.hasAttribute("aria-expanded") === old.hasAttribute("aria-expanded") && !taken.includes(element) && (old.id !== "" && element.id === old.id || labelOf(element) === this.#label);
      this.#control = elementsOf(document).find(isSame) ?? old;
    }
    edit(edits) {
      const parts = this.parts.filter((part) => part !== void 0);
      if (parts.length === 0) return;
      const control = this.#control;
      if (isTabList(control)) {
        const tabs = parts.map(({ label }) => `<button role="tab">${escaped(label)}</button>`);
        const panels = parts.map(
          ({ label, html }) => `<div role="tabpanel" aria-label="${escaped(label)}">${html}</div>`
        );
        edits.omitted.add(control);
        edits.append(
          control,
          `<div><div role="tablist">${tabs.join("")}</div>${panels.join("")}</div>`
        );
      } else {
        const isInPlace = this.shown.every((element) => element.isConnected && isShown(element));
        if (isInPlace ? !this.hasInnerEdits : isOpen(control)) return;
        edits.append(lineage(control)[this.level] ?? control, parts[0].html);
      }
      for (const element of this.regions) edits.omitted.add(element);
    }
  };

  // js/browser/in-page/rows.ts
  var MIN_ROWS = 3;
  var MIN_LIST_PIXELS = 300;
  var RowList = class {
    element;
    #scroller;
    #rows = [];
    #latest = [];
    #hasLostRows = false;
    constructor(element, scroller) {
      [this.element, this.#scroller] = [element, scroller];
    }
    /** The nearest element around `changed` whose rows fill the view. */
    static around(changed, scroller) {
      const ancestors = lineage(changed);
      return ancestors.slice(0, ancestors.indexOf(scroller) + 1).find((element) => {
        const boxes = rowElementsOf(element).map((row) => row.getBoundingClientRect());
        const top = boxes.reduce((least, box) => Math.min(least, box.top), Infinity);
        const bottom = boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity);
        const isTall2 = bottom - top >= Math.min(scroller.clientHeight / 2, MIN_LIST_PIXELS);
        return boxes.length >= MIN_ROWS && isTall2;
      });
    }
    /** Whether the list has removed a row that it showed before. */
    get isVirtual() {
      return this.#hasLostRows;
    }
    /** Keeps the rows that are there now. */
    collect() {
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
    edit(edits) {
      const shown = rowElementsOf(this.element);
      for (const row of shown) edits.omitted.add(row);
      const rows = this.#rows.toSorted((one, other) => one.top - other.top);
      edits.append(shown[0] ?? this.element, rows.map((row) => row.html).join(""));
    }
    #shownRows() {
      const scroller = this.#scroller;
      const isPage = scroller === scroller.ownerDocument.scrollingElement;
      const offset = scroller.scrollTop - (isPage ? 0 : scroller.getBoundingClientRect().top);
      return rowElementsOf(this.element).map((element) => {
        const { top, height } = element.getBoundingClientRect();
        return { element, text: textOf(element), top: top + offset, height };
      });
    }
  };
  function rowElementsOf(element) {
    const rows = shownChildren(element).filter(isElement).filter((child) => isContentText(textOf(child)));
    const inner = rows.length === 1 ? rowElementsOf(rows[0]) : [];
    return inner.length >= MIN_ROWS ? inner : rows;
  }
  function isSameRow(one, other) {
    const isNear = Math.abs(one.top - other.top) <= Math.max(one.height, other.height) / 2;
    const likenesses = [isNear, one.text === other.text, one.element === other.element];
    return likenesses.filter(Boolean).length >= 2;
  }

  // js/browser/in-page/steps.ts
  var REACTION_FRAMES = 12;
  var MAX_CHANGING_FRAMES = 4;
  var Changes = class {
    #records = [];
    #observer = new MutationObserver((records) => {
      this.#records = this.#records.concat(records);
    });
    /** Listens in the documents and shadow roots of these elements. */
    listenTo(elements) {
      for (const root of new Set(elements.map((element) => element.getRootNode()))) {
        this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
      }
    }
    /** Forgets the changes so far. */
    clear() {
      this.#records = [];
    }
    get records() {
      return this.#records;
    }
    /** Waits until `isDone`, for `maxFrames` at most, and then for a frame with no change. */
    async *wait(isDone = () => true, maxFrames = REACTION_FRAMES) {
      for (let frames = 1, changingFrames = 0; ; frames++) {
        const before = this.#records.length;
        await nextFrame();
        yield "continues";
        if (frames < maxFrames && !isDone()) continue;
        if (this.#records.length === before || ++changingFrames > MAX_CHANGING_FRAMES) return;
      }
    }
  };
  function changedElement({ target }) {
    if (target.nodeType === Node.ELEMENT_NODE) return target;
    return target.parentElement ?? target.host ?? null;
  }
  function nextFrame() {
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 15)));
  }

  // js/browser/in-page/scroll.ts
  var SHARE_OF_VIEW = 0.8;
  var MAX_EXTENSIONS = 20;
  var MAX_LISTS = 4;
  var MIN_BOX_PIXELS = 80;
  var MIN_PLACEHOLDER_PIXELS = 150;
  var MEDIA = "img, svg, canvas, video, iframe, object, embed, input, textarea";
  async function* scrollAll(elements, changes, found) {
    const scrollers = elements.filter(isScroller);
    const boxes = yield* thoseThatReact(scrollers.filter(isSmall), changes);
    for (const scroller of scrollers) {
      if (!isSmall(scroller) || boxes.includes(scroller)) {
        yield* scrollThrough(scroller, changes, found);
      }
    }
  }
  function isScroller(element) {
    const { clientHeight, scrollHeight } = element;
    if (clientHeight < MIN_BOX_PIXELS || scrollHeight < clientHeight + MIN_BOX_PIXELS) return false;
    const isPage = element === element.ownerDocument.scrollingElement;
    const isBox = /auto|scroll/.test(getComputedStyle(element).overflowY);
    return isPage || isBox && !element.matches("textarea, select") && isInContent(element);
  }
  async function* thoseThatReact(boxes, changes) {
    if (boxes.length === 0) return [];
    changes.clear();
    for (const box of boxes) scrollTo(box, box.scrollTop > 0 ? 0 : box.scrollHeight);
    const hasChanged = (box) => hasChangesIn(box, changes);
    yield* changes.wait(() => boxes.every(hasChanged));
    return boxes.filter(hasChanged);
  }
  async function* scrollThrough(scroller, changes, found) {
    const placeholders = placeholdersIn(scroller);
    const [lists, filled] = [[], /* @__PURE__ */ new Set()];
    scroller.style.overflowAnchor = "none";
    let [top, extensions] = [0, 0];
    while (extensions < MAX_EXTENSIONS) {
      changes.clear();
      const [height, before] = [scroller.scrollHeight, scroller.scrollTop];
      scrollTo(scroller, top);
      const isAtEnd = top > 0 && scroller.scrollTop <= before;
      const hasMoved = scroller.scrollTop !== before;
      const awaited = placeholders.filter((each) => !filled.has(each) && isInView(each, scroller));
      const expectsChange = isAtEnd || hasMoved && lists.some((list2) => list2.isVirtual || top === 0);
      const hasReacted = () => awaited.every(isFilled) && (!expectsChange || hasChangesIn(scroller, changes));
      yield* changes.wait(hasReacted, REACTION_FRAMES);
      for (const placeholder of awaited.filter(isFilled)) filled.add(placeholder);
      const list = lists.length < MAX_LISTS ? newList(scroller, changes, lists) : void 0;
      if (list) {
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
    const lacksParts = filled.size > 0 && placeholders.some((each) => !filled.has(each) && !isFilled(each));
    found.isIncomplete ||= extensions === MAX_EXTENSIONS || lacksParts;
  }
  function scrollTo(scroller, top) {
    scroller.scrollTo({ top, behavior: "instant" });
  }
  function hasChangesIn(scroller, changes) {
    const changed = new Set(changes.records.map(changedElement));
    return [...changed].some((element) => element && isWithin(element, [scroller]));
  }
  function newList(scroller, changes, lists) {
    const known = lists.map(({ element }) => element);
    const virtual = lists.filter((list) => list.isVirtual).map(({ element }) => element);
    for (const changed of new Set(changes.records.filter(losesText).map(changedElement))) {
      if (!changed || isWithin(changed, virtual) || !isInContent(changed)) continue;
      const list = RowList.around(changed, scroller);
      if (list && !known.includes(list)) return list;
    }
    return void 0;
  }
  function placeholdersIn(parent) {
    const children = shownChildren(parent).filter(isElement).filter(isTall);
    return children.flatMap((child) => {
      if (!isEmpty(child)) return placeholdersIn(child);
      return isInFlow(child) && child.clientHeight > 0 ? [child] : [];
    });
  }
  function isEmpty(element) {
    return !isContentText(textOf(element)) && !elementsOf(element).some((inner) => inner.matches(MEDIA));
  }
  function isInView(element, scroller) {
    const { top, bottom } = element.getBoundingClientRect();
    const isPage = scroller === scroller.ownerDocument.scrollingElement;
    const viewTop = isPage ? 0 : scroller.getBoundingClientRect().top;
    return bottom > viewTop && top < viewTop + scroller.clientHeight;
  }
  function losesText({ type, removedNodes }) {
    return type === "characterData" || [...removedNodes].some((node) => node.textContent?.trim() || node.shadowRoot);
  }
  function isSmall(scroller) {
    return scroller.clientHeight < innerHeight / 2;
  }
  function isFilled(placeholder) {
    return !placeholder.isConnected || !isEmpty(placeholder);
  }
  function isTall(child) {
    return child.scrollHeight >= MIN_PLACEHOLDER_PIXELS || getComputedStyle(child).display === "contents";
  }
  function isInFlow(child) {
    return /static|relative/.test(getComputedStyle(child).position);
  }

  // js/browser/in-page/explore.ts
  var OPENING_FRAMES = 3 * REACTION_FRAMES;
  var MIN_SHARE_KEPT = 0.9;
  var MAX_LISTED_LABELS = 5;
  var Scope = class {
    roots;
    opened = [];
    lists = [];
    isIncomplete = false;
    constructor(roots) {
      this.roots = roots;
    }
    elements() {
      return this.roots.flatMap((root) => elementsOf(root));
    }
    /** The closed controls that have not been dealt with. */
    *closed() {
      const known = new Set(this.opened.map(({ control }) => control));
      const regions = this.opened.flatMap((opened) => opened.regions);
      for (const element of this.elements()) {
        if (!known.has(element) && isClosed(element) && !isWithin(element, regions)) yield element;
      }
    }
    virtualLists() {
      return this.lists.filter((list) => list.isVirtual);
    }
    edits() {
      const edits = new Edits();
      for (const part of [...this.virtualLists(), ...this.opened]) part.edit(edits);
      return edits;
    }
  };
  var Explorer = class {
    #changes = new Changes();
    /** The whole page's scope, and each within it that is being explored. */
    #scopes = [];
    /** The labels of the controls whose content has not been read. */
    #unopened = [];
    #steps;
    #isScrolling = false;
    #lacksScrolledParts = false;
    #beforeClicks;
    get hasClicked() {
      return this.#beforeClicks !== void 0;
    }
    async step() {
      this.#steps ??= this.#explore(new Scope([document.documentElement]));
      return (await this.#steps.next()).value ?? "done";
    }
    capture(maxLength) {
      const scope = this.#scopes[0] ?? new Scope([document.documentElement]);
      let html = serialize(scope.roots, scope.edits(), maxLength);
      let labels = [...this.#unopened, ...[...scope.closed()].flatMap(labelsOf)];
      const before = this.#beforeClicks;
      if (before && html.length <= maxLength && textLength(html) < MIN_SHARE_KEPT * textLength(before.html)) {
        ({ html, labels } = before);
      }
      return {
        html: `<!doctype html><base href="${escaped(document.baseURI)}">${html}`,
        gaps: {
          closed_count: labels.length,
          closed_labels: labels.filter(Boolean).slice(0, MAX_LISTED_LABELS),
          lacks_scrolled_parts: this.#isScrolling || this.#lacksScrolledParts
        }
      };
    }
    async *#explore(scope) {
      this.#scopes.push(scope);
      const elements = scope.elements();
      this.#changes.listenTo(elements);
      this.#isScrolling = true;
      yield* scrollAll(elements, this.#changes, scope);
      this.#isScrolling = false;
      this.#lacksScrolledParts ||= scope.isIncomplete;
      const virtual = scope.virtualLists().map(({ element }) => element);
      for (let control; control = scope.closed().next().value; ) {
        const clicked = isTabList(control) ? tabsOf(control) : [control];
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
    async *#disclose(opened) {
      const [label, earlierText] = [labelOf(opened.control), textAround(opened.control)];
      const shown = () => {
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
      if (opened.shown.length > 0 || isOpen(opened.control)) this.#markRead(label);
      if (opened.shown.length > 0) yield* this.#keep(opened, 0, label);
    }
    async *#openTabs(opened) {
      const tabs = () => tabsOf(opened.control);
      const labels = tabs().map(labelOf);
      const missing = new Set(tabsWithoutPanel(opened.control).map((tab) => tabs().indexOf(tab)));
      const panels = () => panelsOf(opened.control).filter((panel) => isContentText(textOf(panel)));
      const first = tabs().findIndex(isOpen);
      opened.shown = first < 0 ? [] : panels();
      if (opened.shown.length > 0) yield* this.#keep(opened, first, labels[first]);
      const others = [...labels.keys()].filter((place) => place !== first);
      for (const place of first < 0 ? others : [...others, first]) {
        const tab = tabs()[place];
        if (!tab) continue;
        const earlierText = textAround(opened.control);
        const shown = () => panelsOf(opened.control).length > 0 ? panels() : newlyShown(opened.control, earlierText);
        const [earlierPanels, earlierPanelText] = [panels(), panels().map(textOf).join()];
        const hasChanged = () => shown().length > 0 && (shown()[0] !== earlierPanels[0] || shown().map(textOf).join() !== earlierPanelText);
        yield* this.#click(tab, hasChanged);
        if (!hasChanged() && !(shown().length > 0 && isOpen(tabs()[place] ?? tab))) continue;
        opened.shown = shown();
        if (missing.has(place)) this.#markRead(labels[place]);
        if (!opened.parts[place]) yield* this.#keep(opened, place, labels[place]);
      }
    }
    async *#click(control, hasReacted) {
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
    async *#keep(opened, place, label) {
      const scope = new Scope(opened.shown);
      opened.parts[place] = { label, html: opened.shownHtml(new Edits()) };
      yield* this.#explore(scope);
      this.#scopes.pop();
      if (!scope.roots.every((root) => root.isConnected)) return;
      const edits = scope.edits();
      opened.parts[place] = { label, html: opened.shownHtml(edits) };
      opened.hasInnerEdits ||= edits.appended.size > 0;
    }
    #markRead(label) {
      const place = this.#unopened.lastIndexOf(label);
      if (place >= 0) this.#unopened.splice(place, 1);
    }
  };
  function labelsOf(control) {
    return (isTabList(control) ? tabsWithoutPanel(control) : [control]).map(labelOf);
  }
  function textLength(html) {
    return html.replace(/<[^>]*>|\s+/g, "").length;
  }

  // js/browser/in-page/measure.ts
  function measure() {
    const [timing] = performance.getEntriesByType("navigation");
    const text = {
      letters: 0,
      content_letters: 0,
      is_loading: document.readyState === "loading",
      is_starting: timing?.domContentLoadedEventEnd === 0,
      has_dialog: false
    };
    const stack = document.body ? [[document.body, true]] : [];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [node, isContent] = next;
      if (node.nodeType === Node.TEXT_NODE) {
        const data = node.data.trim();
        const letters = data.replace(/[\s\d]+/g, "").length;
        text.letters += letters;
        if (isContent) text.content_letters += letters;
        text.is_loading ||= isLoadingText(data);
      } else if (isElement(node) && isShown(node)) {
        const isInDialog = isContent && isDialog(node);
        text.has_dialog ||= isInDialog;
        text.is_loading ||= node.ariaBusy === "true";
        const isEdge = /^(nav|header|footer|aside)$/.test(node.localName);
        const holdsContent2 = isContent && !isEdge && !isInDialog;
        for (const child of shownChildren(node)) stack.push([child, holdsContent2]);
      }
    }
    return text;
  }

  // js/browser/in-page/index.ts
  var explorer = new Explorer();
  var captured = "";
  function explore() {
    return explorer.step();
  }
  function capture(maxLength) {
    const { html, gaps } = explorer.capture(maxLength);
    captured = html;
    return gaps;
  }
  function nextPart(maxLength) {
    const splitsPair = (captured.codePointAt(maxLength - 1) ?? 0) > 65535;
    const part = captured.slice(0, splitsPair ? maxLength - 1 : maxLength);
    captured = captured.slice(part.length);
    return part;
  }
  var { navigation } = globalThis;
  navigation?.addEventListener("navigate", (event) => {
    const { url } = event.destination;
    if (explorer.hasClicked || !/^(https?|about|blob):/.test(url)) event.preventDefault();
  });
  addEventListener("submit", (event) => explorer.hasClicked && event.preventDefault(), true);
  return __toCommonJS(index_exports);
})();
