// Measures how much a page shows, which tells the core when it has settled.

import type { PageText } from "../../generated/PageText.js";
import { isDialog, isElement, isLoadingText, isShown, shownChildren } from "./tree.js";

export function measure(): PageText {
  const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const text = {
    letters: 0,
    content_letters: 0,
    is_loading: document.readyState === "loading",
    is_starting: timing?.domContentLoadedEventEnd === 0,
    has_dialog: false,
  };
  const stack: [Node, boolean][] = document.body ? [[document.body, true]] : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, isContent] = next;
    if (node.nodeType === Node.TEXT_NODE) {
      const data = (node as Text).data.trim();
      // Digits are not counted, so that a clock or a counter is no change.
      const letters = data.replace(/[\s\d]+/g, "").length;
      text.letters += letters;
      if (isContent) text.content_letters += letters;
      text.is_loading ||= isLoadingText(data);
    } else if (isElement(node) && isShown(node)) {
      const isInDialog = isContent && isDialog(node);
      text.has_dialog ||= isInDialog;
      text.is_loading ||= node.ariaBusy === "true";
      const isEdge = /^(nav|header|footer|aside)$/.test(node.localName);
      const holdsContent = isContent && !isEdge && !isInDialog;
      for (const child of shownChildren(node)) stack.push([child, holdsContent]);
    }
  }
  return text;
}
