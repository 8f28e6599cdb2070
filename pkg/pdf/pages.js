// Lists a file's pages. pdf.js trusts the `/Count` of each node of the page tree, and so never
// reaches the pages that a count leaves out.
import { faultOf } from "./faults.js";
import { asDict, asList, asName, pdfjs, unlessDamaged } from "./library.js";
/** Gives each page in order, and `undefined` in place of one that is damaged. */
export async function* pagesOf(pdf) {
    // pdf.js has cached some pages under the indexes that the counts imply, so those are not used.
    let key = 0;
    for (const leaf of leavesOf(pdf)) {
        // pdf.js makes a page object only from what this method gives it.
        if (leaf)
            pdf.catalog.getPageDict = async () => leaf;
        yield leaf && (await pdf.getPage(--key).catch(unlessUnexpected));
    }
}
function unlessUnexpected(error) {
    if (faultOf(error) === "unexpected")
        throw error;
    return undefined;
}
function* leavesOf({ xref }) {
    const pending = [xref.root.getRaw("Pages")];
    const seenBranches = new Set();
    while (pending.length > 0) {
        const source = pending.pop();
        const reference = source instanceof pdfjs.Ref ? source : null;
        const node = unlessDamaged(() => asDict(xref.fetchIfRef(source)));
        if (node && (!node.has("Kids") || asName(node.getRaw("Type")) === "Page")) {
            yield [node, reference];
            continue;
        }
        const kids = unlessDamaged(() => node?.get("Kids"));
        const key = reference?.num ?? node;
        if (!kids || seenBranches.has(key))
            yield undefined;
        else
            for (const kid of asList(kids).toReversed())
                pending.push(kid);
        seenBranches.add(key);
    }
}
