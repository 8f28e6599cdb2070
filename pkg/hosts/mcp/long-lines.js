// Keeps a message that is too large from the protocol's library, which would close the connection.
import { Transform } from "node:stream";
/** The library refuses more than 10 MiB. No argument of either tool needs nearly as much. */
export const MAX_MESSAGE_BYTES = 4 << 20;
/** How much of each end of a dropped message is searched for its id. */
const END_BYTES = 512;
const LINE_FEED = 10;
const ID = String.raw `"id"\s*:\s*(-?\d+|"(?:[^"\\]|\\["\\])*")`;
const PLAIN_MEMBER = String.raw `"\w+"\s*:\s*"[^"]*"`;
/** Clients write the id before or after `params`, so only short members stand between it and an end. */
const ID_AT_START = new RegExp(String.raw `^\s*\{\s*(?:${PLAIN_MEMBER}\s*,\s*)*${ID}`);
const ID_AT_END = new RegExp(String.raw `${ID}\s*(?:,\s*${PLAIN_MEMBER}\s*)*\}\s*$`);
/** Passes lines on, but for those past the limit, of which `onDropped` gets the id if it has one. */
export function withoutLongLines(onDropped) {
    let pieces = [];
    let bytes = 0;
    let start;
    return new Transform({
        transform(chunk, _encoding, done) {
            for (let rest = chunk; rest.length > 0;) {
                const piece = rest.subarray(0, rest.indexOf(LINE_FEED) + 1 || rest.length);
                rest = rest.subarray(piece.length);
                pieces.push(piece);
                if ((bytes += piece.length) > MAX_MESSAGE_BYTES) {
                    const kept = Buffer.concat(pieces);
                    start ??= kept.toString("utf8", 0, END_BYTES);
                    pieces = [kept.subarray(-END_BYTES)];
                }
                if (piece.at(-1) !== LINE_FEED)
                    break;
                if (start === undefined)
                    this.push(Buffer.concat(pieces));
                else
                    onDropped(idOf(start, String(pieces[0])));
                [pieces, bytes, start] = [[], 0, undefined];
            }
            done();
        },
    });
}
function idOf(start, end) {
    const id = (ID_AT_START.exec(start) ?? ID_AT_END.exec(end))?.[1];
    return id?.startsWith('"') ? id.slice(1, -1).replaceAll(/\\(.)/g, "$1") : id && Number(id);
}
