// Reads the file or the standard input that the command was given in place of a URL.
import { createReadStream, statSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MAX_FILE_BYTES } from "../../generated/definition.js";
/** No host name starts like this. */
const PATH_START = /^([./\\~]|[a-z]:[/\\])/i;
/** No top-level domain is spelled like these, so a bare name that ends in one is not a host. */
const FILE_NAME = /^[^/:]*\.(docx?|xlsx?|pptx?|od[tsp]|epub|pdf|html?|xml|json|ya?ml|toml|txt|csv|ipynb|tar|t?gz|whl|jar|crate)$/i;
/** Returns nothing if the word is a URL of the web. A `#fragment` names a part, as in a URL. */
export async function readInput(word) {
    if (/^https?:/i.test(word))
        return undefined;
    const mark = word.indexOf("#");
    const [name, fragment] = mark < 0 || statOf(word) ? [word, ""] : [word.slice(0, mark), word.slice(mark)];
    const path = name.startsWith("file:") ? fileURLToPath(name) : name;
    const url = pathToFileURL(path).href + fragment;
    if (path === "-")
        return { url, headers: [], bytes: await readAll(process.stdin) };
    const stats = statOf(path);
    if (!stats || stats.isDirectory()) {
        if (!isMeantAsPath(path))
            return undefined;
        throw new Error(stats ? `${path} is a folder, not a file` : `No such file: ${path}`);
    }
    const headers = [];
    if (stats.isFile())
        headers.push(["content-length", String(stats.size)]);
    // A part of a page has no doctype to be known by.
    if (/\.x?html?$/i.test(path))
        headers.push(["content-type", "text/html"]);
    return { url, headers, bytes: await readAll(createReadStream(path)) };
}
/** A mistyped path must not be sent to a resolver as though it were a host name. */
function isMeantAsPath(word) {
    const folder = dirname(word);
    const isInFolder = !folder.includes(".") && statOf(folder)?.isDirectory() === true;
    return (PATH_START.test(word) && !word.startsWith("//")) || FILE_NAME.test(word) || isInFolder;
}
function statOf(path) {
    try {
        return statSync(path);
    }
    catch {
        return undefined;
    }
}
/** Stops once the input is known to be past every limit, since it may be endless. */
async function readAll(stream) {
    const chunks = [];
    let length = 0;
    for await (const chunk of stream) {
        chunks.push(chunk);
        if ((length += chunk.length) > MAX_FILE_BYTES)
            break;
    }
    return Buffer.concat(chunks);
}
