// Affine transforms, as ISO 32000-1 writes them in section 8.3.
export const IDENTITY = [1, 0, 0, 1, 0, 0];
/** The transform that applies `first`, and then `second`. */
export function compose(first, second) {
    const [a, b, c, d, e, f] = first;
    return [
        a * second[0] + b * second[2],
        a * second[1] + b * second[3],
        c * second[0] + d * second[2],
        c * second[1] + d * second[3],
        e * second[0] + f * second[2] + second[4],
        e * second[1] + f * second[3] + second[5],
    ];
}
export function transformBox(box, [a, b, c, d, e, f]) {
    const [x1, y1] = [a * box[0] + c * box[1] + e, b * box[0] + d * box[1] + f];
    const [x2, y2] = [a * box[2] + c * box[3] + e, b * box[2] + d * box[3] + f];
    return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}
/** The transform from the page's own space to points from the top left of the page as shown. */
export function viewMatrix({ view: [left, bottom, right, top], rotate }) {
    if (rotate === 90)
        return [0, 1, 1, 0, -bottom, -left];
    if (rotate === 180)
        return [-1, 0, 0, 1, right, -bottom];
    if (rotate === 270)
        return [0, -1, -1, 0, top, right];
    return [1, 0, 0, -1, -left, top];
}
/** Rounds a length so that it is short in JSON, which has no number for infinity. */
export function points(length, stepsInAPoint = 10) {
    return Math.abs(length) < 1e6 ? Math.round(length * stepsInAPoint) / stepsInAPoint : 0;
}
