// These functions are sent to the browser as text, so each uses nothing outside itself. They run in
// an isolated world, where the page's scripts cannot replace what they call.
/** What an element shows: its shadow root, what fills a slot, or a frame of the same origin. */
export function shownChildren(element) {
    if (element.shadowRoot)
        return [...element.shadowRoot.childNodes];
    if (element.localName === "iframe" || element.localName === "frame") {
        return [...(element.contentDocument?.body?.childNodes ?? [])];
    }
    const assigned = element.assignedNodes?.() ?? [];
    return assigned.length > 0 ? assigned : [...element.childNodes];
}
export function measure(childrenOf) {
    const text = { letters: 0, content_letters: 0, is_loading: document.readyState === "loading" };
    const stack = document.body ? [[document.body, true]] : [];
    for (let next = stack.pop(); next; next = stack.pop()) {
        const [node, isContent] = next;
        if (node.nodeType === Node.TEXT_NODE) {
            const data = node.data.trim();
            // Without digits, so that a clock or a counter is no change.
            const letters = data.replace(/[\s\d]+/g, "").length;
            text.letters += letters;
            if (isContent)
                text.content_letters += letters;
            text.is_loading ||= /^(loading|please wait)(.{0,30}(…|\.\.\.))?$/i.test(data);
        }
        else if (node.nodeType === Node.ELEMENT_NODE) {
            const element = node;
            const isShown = element.checkVisibility() || getComputedStyle(element).display === "contents";
            if (!isShown)
                continue;
            text.is_loading ||= element.ariaBusy === "true";
            const holdsContent = isContent && !/^(nav|header|footer|aside)$/.test(element.localName);
            for (const child of childrenOf(element))
                stack.push([child, holdsContent]);
        }
    }
    return text;
}
export function serialize(childrenOf, maxLength) {
    const skipped = /^(script|style|noscript|template|base)$/;
    const empty = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
    const holdsLine = /^(p|h[1-6]|a|button|summary|dt|td|th|label|span)$/;
    const references = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
    const escaped = (text) => text.replace(/[&<"]/g, (mark) => references[mark]);
    function attributesOf(element) {
        let written = "";
        for (const name of element.getAttributeNames()) {
            if (name === "hidden" || name === "srcdoc" || !/^[\w:.-]+$/.test(name))
                continue;
            let value = element.getAttribute(name) ?? "";
            if (element.ownerDocument !== document && /^(href|src)$/.test(name)) {
                if (URL.canParse(value, element.baseURI))
                    value = new URL(value, element.baseURI).href;
            }
            written += ` ${name}="${escaped(value)}"`;
        }
        return written;
    }
    /** The text before an element's children and after them, and their place. */
    function tagsOf(element, place) {
        const name = element.localName.replace(/^(i?frame|frameset)$/, "div");
        // An element that no slot takes has no style.
        const { display, visibility } = getComputedStyle(element);
        const isHidden = display === "none" || display === "" || visibility === "hidden";
        const mark = isHidden && !place.isHidden && name !== "head" ? " hidden" : "";
        const inner = {
            isHidden: place.isHidden || isHidden,
            isCode: place.isCode || name === "pre" || name === "code",
            isInLine: place.isInLine || holdsLine.test(name),
        };
        if (name === "slot" && !mark)
            return ["", "", inner];
        // A parser drops one line break after `<pre>`.
        const start = `<${name}${attributesOf(element)}${mark}>${name === "pre" ? "\n" : ""}`;
        const end = empty.test(name) ? "" : `</${name}>`;
        // Scripts put no white space between elements, and leave it to the style sheet to part them.
        if (place.isCode || !/^(block|flex|grid)$/.test(display))
            return [start, end, inner];
        if (name.includes("-") && !place.isInLine)
            return [`${start}<div>`, `</div>${end}`, inner];
        return [` ${start}`, `${end} `, inner];
    }
    let html = `<!doctype html><base href="${escaped(document.baseURI)}">`;
    const top = { isHidden: false, isCode: false, isInLine: false };
    const stack = [...document.childNodes].map((node) => [node, top]);
    for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
        if (typeof next === "string")
            html += next;
        else if (next[0].nodeType === Node.TEXT_NODE)
            html += escaped(next[0].data);
        else if (next[0].nodeType === Node.ELEMENT_NODE) {
            const element = next[0];
            if (skipped.test(element.localName))
                continue;
            const [start, end, inner] = tagsOf(element, next[1]);
            html += start;
            stack.push(end);
            // Tabs often slot only the open panel. The extraction decides about the others.
            const unslotted = element.shadowRoot ? [...element.children] : [];
            const children = [...childrenOf(element), ...unslotted.filter((it) => !it.assignedSlot)];
            for (const child of children.toReversed())
                stack.push([child, inner]);
        }
        if (html.length > maxLength)
            return { html: html.slice(0, maxLength), is_cut: true };
    }
    return { html, is_cut: false };
}
/** A `mailto:` or an app's own scheme makes no request, and would start another program. */
export function stayOnTheWeb() {
    const { navigation } = globalThis;
    navigation?.addEventListener("navigate", (event) => {
        const { url } = event.destination;
        if (!/^(https?|about|blob):/.test(url))
            event.preventDefault();
    });
}
