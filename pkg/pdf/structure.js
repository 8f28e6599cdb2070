// Reads what a file says of its own structure: its bookmarks, and its tags if it has them.
import { points, transformBox } from "./geometry.js";
import { asDict, asList, asName, pdfjs, unlessDamaged, wellFormed } from "./library.js";
const MAX_BOOKMARKS = 50_000;
const MAX_TITLE_CHARACTERS = 300;
const MAX_DEPTH = 64;
/** The pages of later ones are read by their layout alone. */
const MAX_TAGS = 200_000;
/** Where a destination of each kind has its left and top edges. */
const EDGES = {
    XYZ: [2, 3],
    FitH: [-1, 2],
    FitBH: [-1, 2],
    FitR: [2, 5],
};
export function readBookmarks(pdf, targets) {
    const indices = new Map(targets.map(({ objectNumber }, index) => [objectNumber, index]));
    const found = [];
    const visit = (items, depth) => {
        for (const { title, dest, items: children } of items) {
            const place = typeof dest === "string" ? unlessDamaged(() => pdf.catalog.getDestination(dest)) : dest;
            const [target, kind] = place ?? [];
            const page = target instanceof pdfjs.Ref ? indices.get(target.num) : target;
            const matrix = typeof page === "number" ? targets[page]?.matrix : undefined;
            // One that leads to no page of this file has no place to be a heading.
            if (matrix && found.length < MAX_BOOKMARKS) {
                const [x, y] = (EDGES[asName(kind) ?? ""] ?? []).map((index) => place?.[index]);
                const corner = [Number(x) || 0, Number(y)];
                const top = typeof y === "number" ? points(transformBox([...corner, ...corner], matrix)[1]) : 0;
                found.push({
                    title: wellFormed(title.slice(0, MAX_TITLE_CHARACTERS)),
                    depth,
                    page: Number(page),
                    top,
                });
            }
            if (depth < MAX_DEPTH)
                visit(children, depth + 1);
        }
    };
    visit(pdf.catalog.documentOutline ?? [], 0);
    return found;
}
export function readTags({ xref }, meter) {
    const tags = { elements: [], byPage: new Map() };
    const root = asDict(xref.root.get("StructTreeRoot"));
    const roles = asDict(root?.get("RoleMap"));
    let room = MAX_TAGS;
    const visit = (source, parent, inheritedPage, depth) => {
        if (room-- % 20_000 === 0 && meter.isTight)
            xref.clearCache();
        const node = xref.fetchIfRef(source);
        const dict = asDict(node);
        const page = dict?.getRaw("Pg") ?? inheritedPage;
        const id = dict && !dict.has("Stm") ? dict.get("MCID") : node;
        if (typeof id === "number" && page instanceof pdfjs.Ref) {
            tags.byPage.set(page.num, (tags.byPage.get(page.num) ?? new Map()).set(id, parent));
        }
        const role = asName(dict?.get("S"));
        if (!dict || (!role && dict !== root) || depth === MAX_DEPTH)
            return;
        const index = role ? tags.elements.push([standardRole(role, roles), parent]) : 0;
        for (const child of asList(dict.get("K")))
            if (room > 0)
                visit(child, index, page, depth + 1);
    };
    visit(root, 0, undefined, 0);
    return tags;
}
function standardRole(role, roles) {
    for (let step = 0; step < 4; step++)
        role = asName(roles?.get(role)) ?? role;
    return role.slice(0, 16);
}
