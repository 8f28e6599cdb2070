// Writes what the page shows as HTML, with what CSS hides marked as hidden.

import { isElement, isShown, shownChildren, textOf } from "./tree.js";

const SKIPPED = /^(script|style|noscript|template|base)$/;
const VOID = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const HOLDS_LINE = /^(p|h[1-6]|a|button|summary|dt|td|th|label|span)$/;
const REFERENCES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/** The most that is kept of one part of a page, such as a tab's panel. */
const MAX_PART_LENGTH = 16 << 20;

/** Puts back what the page showed earlier and has since removed. */
export class Edits {
  /** These elements are left out. */
  readonly omitted = new Set<Element>();
  /** The HTML that follows each element, also one that is left out. */
  readonly appended = new Map<Element, string>();

  append(element: Element, html: string): void {
    this.appended.set(element, (this.appended.get(element) ?? "") + html);
  }
}

/** What the ancestors of a node make of it. */
interface Place {
  isHidden: boolean;
  isCode: boolean;
  isInLine: boolean;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => REFERENCES[mark]!);
}

/** Stops soon after `maxLength` characters. */
export function serialize(roots: Node[], edits: Edits, maxLength = MAX_PART_LENGTH): string {
  let html = "";
  const top = { isHidden: false, isCode: false, isInLine: false };
  const stack: (string | [Node, Place])[] = roots.toReversed().map((node) => [node, top]);
  for (let next = stack.pop(); next !== undefined && html.length <= maxLength; next = stack.pop()) {
    if (typeof next === "string") {
      html += next;
      continue;
    }
    const [node, place] = next;
    if (node.nodeType === Node.TEXT_NODE) html += escaped((node as Text).data.slice(0, maxLength));
    if (!isElement(node) || SKIPPED.test(node.localName)) continue;
    stack.push(edits.appended.get(node) ?? "");
    if (edits.omitted.has(node)) continue;
    const [start, end, inner] = tagsOf(node, place);
    html += start;
    stack.push(end);
    if (node.localName === "textarea") stack.push(escaped((node as HTMLTextAreaElement).value));
    else for (const child of childrenOf(node).reverse()) stack.push([child, inner]);
  }
  return html;
}

function childrenOf(element: Element): Node[] {
  // What a document hides while it shows nothing is its placeholders, which would pass for content.
  if (/^(body|i?frame)$/.test(element.localName) && textOf(element) === "") {
    return shownChildren(element).filter((child) => isElement(child) && isShown(child));
  }
  // Tabs often slot only the open panel. The extraction decides about the others.
  const own = element.shadowRoot ? [...element.children] : [];
  return [...shownChildren(element), ...own.filter((child) => !child.assignedSlot)];
}

/** The text before an element's children and after them, and their place. */
function tagsOf(element: Element, place: Place): [string, string, Place] {
  const name = element.localName.replace(/^(i?frame|frameset)$/, "div");
  // An element that no slot takes has no style.
  const { display, visibility } = getComputedStyle(element);
  const isHidden = display === "none" || display === "" || visibility === "hidden";
  const mark = isHidden && !place.isHidden && name !== "head" ? " hidden" : "";
  const inner = {
    isHidden: place.isHidden || isHidden,
    isCode: place.isCode || name === "pre" || name === "code",
    isInLine: place.isInLine || HOLDS_LINE.test(name),
  };
  if (name === "slot" && !mark) return ["", "", inner];
  // A parser drops one line break after `<pre>`.
  const start = `<${name}${attributesOf(element)}${mark}>${name === "pre" ? "\n" : ""}`;
  const end = VOID.test(name) ? "" : `</${name}>`;
  // Scripts put no white space between elements, and leave it to the style sheet to part them.
  if (place.isCode || !/^(block|flex|grid)$/.test(display)) return [start, end, inner];
  if (name.includes("-") && !place.isInLine) return [`${start}<div>`, `</div>${end}`, inner];
  return [` ${start}`, `${end} `, inner];
}

function attributesOf(element: Element): string {
  const stated = element.getAttributeNames().map((name) => [name, element.getAttribute(name)]);
  const all = { ...Object.fromEntries(stated), hidden: null, srcdoc: null, ...fieldState(element) };
  let written = "";
  for (const [name, value] of Object.entries<string | null>(all)) {
    if (value === null || !/^[\w:.-]+$/.test(name)) continue;
    // A frame's addresses are relative to the frame, which the capture does not keep.
    const isFramed = element.ownerDocument !== document && /^(href|src)$/.test(name);
    const isResolved = isFramed && URL.canParse(value, element.baseURI);
    written += ` ${name}="${escaped(isResolved ? new URL(value, element.baseURI).href : value)}"`;
  }
  return written;
}

/** What a form's field holds now, as attributes. `null` removes one. */
function fieldState(element: Element): Record<string, string | null> {
  if (element.localName === "option") {
    return { selected: (element as HTMLOptionElement).selected ? "" : null };
  }
  if (element.localName !== "input") return {};
  const { type, autocomplete, checked, value } = element as HTMLInputElement;
  if (type === "checkbox" || type === "radio") return { checked: checked ? "" : null };
  // A field that shows its password has another type, but keeps its `autocomplete`.
  const isPassword = type === "password" || autocomplete.includes("password");
  return { value: isPassword || value === "" ? null : value };
}
