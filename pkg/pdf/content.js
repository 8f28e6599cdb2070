// Follows a page's content streams, for their text and rules. pdf.js's own text layer gives no
// rules, hides damage and gaps, and follows forms without limit.
import { faultOf } from "./faults.js";
import { FontReader } from "./fonts.js";
import { compose, IDENTITY } from "./geometry.js";
import { asDict, asList, asName, asNumbers, asText, pdfjs, unlessDamaged } from "./library.js";
import { LimitError } from "./memory.js";
import { PathReader } from "./paths.js";
import { contentOf, hidesText } from "./streams.js";
import { TextCursor } from "./text.js";
/** Work is counted in bytes of content, each time that they are followed. */
const MAX_PAGE_WORK = 40 << 20;
const WORK_OF_A_STREAM = 256;
const MAX_FORM_DEPTH = 32;
const MAX_NESTING = 1024;
const MAX_OPERANDS = 64;
const MAX_REPLACEMENT_CHARACTERS = 200;
/** These change nothing that is read here. Any other that is unknown is a sign of damage. */
const IGNORED = new Set("w J j M d ri i W W* ET d0 d1 CS cs SC SCN sc scn G g RG rg K k sh ID MP DP".split(" "));
/** Reads one page. What it found before an error stays valid. */
export class ContentReader {
    paths = new PathReader();
    /** Why some text may be missing, although reading went on. */
    fault = null;
    #page;
    #shared;
    #cursor;
    #elements;
    #forms = new Map();
    #openForms = new Set();
    #marks = [];
    #saved = [];
    #state;
    #workLeft = MAX_PAGE_WORK;
    /** `elements` has the structure element of each marked content's id. */
    constructor(page, matrix, strings, shared, elements) {
        [this.#page, this.#shared, this.#elements] = [page, shared, elements];
        this.#cursor = new TextCursor(strings);
        const spacing = { characterSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
        const font = shared.fonts[0] ?? new FontReader(0);
        this.#state = { matrix, font, size: 0, renderingMode: 0, ...spacing };
    }
    async read() {
        const { pageDict, resources } = this.#page;
        const contents = pageDict.get("Contents");
        if (pageDict.getRaw("Contents") instanceof pdfjs.Ref && !contents)
            this.fault = "damaged";
        // An operator's operands may be in the stream before.
        const parts = asList(contents).flatMap((part) => [
            this.#decode(this.#shared.xref.fetchIfRef(part)),
            Uint8Array.of(10),
        ]);
        const bytes = parts.length === 2 ? parts[0] : new Uint8Array(Buffer.concat(parts));
        if (bytes)
            await this.#follow(bytes, resources);
    }
    #decode(stream) {
        try {
            const { bytes, isWhole } = contentOf(stream);
            if (!isWhole)
                this.fault ??= "damaged";
            this.#spend(bytes.length + WORK_OF_A_STREAM);
            return bytes;
        }
        catch (error) {
            if (error instanceof LimitError) {
                this.#shared.workLeft -= MAX_PAGE_WORK;
                throw error;
            }
            this.fault ??= faultOf(error);
            return new Uint8Array();
        }
    }
    #spend(work) {
        this.#shared.workLeft -= work;
        if ((this.#workLeft -= work) < 0 || this.#shared.workLeft < 0)
            throw new LimitError();
    }
    async #follow(bytes, resources) {
        // Without the list of operators, the parser cannot tell where an inline image ends.
        const lexer = new pdfjs.Lexer(new pdfjs.Stream(bytes), pdfjs.EvaluatorPreprocessor.opMap);
        const parser = new pdfjs.Parser({ lexer, xref: this.#shared.xref });
        let operands = [];
        let isCompatibility = false;
        for (let token = parser.getObj(); token !== pdfjs.EOF; token = parser.getObj()) {
            if (!(token instanceof pdfjs.Cmd)) {
                if (operands.length < MAX_OPERANDS)
                    operands.push(token);
                continue;
            }
            const { cmd } = token;
            if (cmd === "Tf") {
                const font = resource(resources, "Font", operands[0]);
                this.#state.font = this.#shared.fontsByKey.get(keyOf(font)) ?? (await this.#loadFont(font));
                this.#state.size = Number(operands[1]);
            }
            else if (cmd === "Do")
                await this.#drawForm(resource(resources, "XObject", operands[0]), resources);
            else if (cmd === "gs")
                await this.#setParameters(resource(resources, "ExtGState", operands[0]));
            else if (cmd === "EI")
                this.#drawInlineImage(operands.at(-1));
            else if (cmd === "BX" || cmd === "EX")
                isCompatibility = cmd === "BX";
            else if (cmd === "BDC" || cmd === "BMC")
                this.#startMark(operands[1], resources);
            else if (!this.#setText(cmd, operands) && !this.#draw(cmd, operands)) {
                if (!isCompatibility && !IGNORED.has(cmd))
                    this.fault ??= "damaged";
            }
            operands = [];
        }
    }
    #setText(operator, operands) {
        const [state, cursor] = [this.#state, this.#cursor];
        const [first, second] = [Number(operands[0]) || 0, Number(operands[1]) || 0];
        switch (operator) {
            case "TJ":
            case "Tj":
                cursor.show(asList(operands.at(-1)), state, this.#marks.at(-1)?.element ?? 0);
                break;
            case '"':
                [state.wordSpacing, state.characterSpacing] = [first, second];
                return this.#setText("'", operands);
            case "'":
                return this.#setText("T*", []) && this.#setText("Tj", operands);
            case "TD":
                state.leading = -second;
                return this.#setText("Td", operands);
            case "Td":
                cursor.moveLine(first, second);
                break;
            case "T*":
                cursor.moveLine(0, -state.leading);
                break;
            case "BT":
            case "Tm":
                cursor.setLine(asMatrix(operands));
                break;
            case "Tc":
                state.characterSpacing = first;
                break;
            case "Tw":
                state.wordSpacing = first;
                break;
            case "Tz":
                state.stretch = first / 100;
                break;
            case "TL":
                state.leading = first;
                break;
            case "Ts":
                state.rise = first;
                break;
            case "Tr":
                state.renderingMode = first;
                break;
            case "EMC":
                if (this.#marks.pop()?.isReplaced)
                    cursor.endReplacing();
                break;
            default:
                return false;
        }
        return true;
    }
    #draw(operator, operands) {
        const [{ matrix }, { paths }] = [this.#state, this];
        const [x, y] = [Number(operands.at(-2)), Number(operands.at(-1))];
        if (operator === "q") {
            if (this.#saved.length < MAX_NESTING)
                this.#saved.push({ ...this.#state });
        }
        else if (operator === "Q")
            this.#state = this.#saved.pop() ?? this.#state;
        else if (operator === "cm")
            this.#state.matrix = compose(asMatrix(operands), matrix);
        else if (operator === "m")
            paths.moveTo(x, y, matrix);
        else if (operator === "l")
            paths.lineTo(x, y, matrix);
        else if (operator === "c" || operator === "v" || operator === "y")
            paths.curveTo(x, y, matrix);
        else if (operator === "re")
            paths.rectangle(Number(operands[0]), Number(operands[1]), x, y, matrix);
        else if (operator === "h")
            paths.close();
        else if (operator === "n")
            paths.discard();
        else if (operator === "f" || operator === "F" || operator === "f*")
            paths.fill();
        else if (operator === "S" || operator === "B" || operator === "B*")
            paths.stroke();
        else if (operator === "s" || operator === "b" || operator === "b*") {
            paths.close();
            paths.stroke();
        }
        else
            return false;
        return true;
    }
    #drawInlineImage(image) {
        if (hidesText(image))
            this.fault ??= "damaged";
        this.paths.image(this.#state.matrix);
    }
    #startMark(given, resources) {
        if (this.#marks.length === MAX_NESTING)
            return;
        const named = this.#shared.xref.fetchIfRef(resource(resources, "Properties", given));
        const properties = asDict(given) ?? asDict(named);
        // A form numbers its marked content apart from the page's.
        const id = this.#openForms.size === 0 ? properties?.get("MCID") : undefined;
        const element = this.#elements?.get(Number(id)) ?? this.#marks.at(-1)?.element ?? 0;
        const text = asText(properties?.get("ActualText")).replace(/\s/g, " ");
        const isReplaced = text !== "" &&
            text.length <= MAX_REPLACEMENT_CHARACTERS &&
            !this.#marks.some((mark) => mark.isReplaced);
        if (isReplaced)
            this.#cursor.startReplacing(text);
        this.#marks.push({ element, isReplaced });
    }
    async #loadFont(source) {
        const { xref, fonts, fontsByKey } = this.#shared;
        const dict = source === undefined
            ? pdfjs.PartialEvaluator.fallbackFontDict
            : unlessDamaged(() => asDict(xref.fetchIfRef(source)));
        // A font that cannot be decoded still marks where its text is.
        const font = await FontReader.load(fonts.length, dict, this.#page).catch((error) => {
            if (faultOf(error) === "unexpected")
                this.fault ??= "unexpected";
            return new FontReader(fonts.length);
        });
        fonts.push(font);
        fontsByKey.set(keyOf(source), font);
        return font;
    }
    async #setParameters(source) {
        const [font, size] = asList(asDict(this.#shared.xref.fetchIfRef(source))?.get("Font"));
        if (!font)
            return;
        this.#state.font = this.#shared.fontsByKey.get(keyOf(font)) ?? (await this.#loadFont(font));
        this.#state.size = Number(size);
    }
    async #drawForm(source, inherited) {
        const key = keyOf(source);
        if (!this.#forms.has(key)) {
            const stream = unlessDamaged(() => this.#shared.xref.fetchIfRef(source));
            const dict = stream instanceof pdfjs.BaseStream ? stream.dict : undefined;
            if (!dict && source !== undefined)
                this.fault ??= "damaged";
            const isForm = dict && asName(dict.get("Subtype")) === "Form";
            this.#forms.set(key, isForm ? { dict, bytes: this.#decode(stream) } : undefined);
        }
        const form = this.#forms.get(key);
        if (!form)
            this.paths.image(this.#state.matrix);
        if (!form || this.#openForms.has(key))
            return;
        if (this.#openForms.size === MAX_FORM_DEPTH)
            throw new LimitError();
        this.#spend(form.bytes.length + WORK_OF_A_STREAM);
        const outer = { state: this.#state, saved: this.#saved, marks: this.#marks };
        const matrix = compose(asMatrix(form.dict.getArray("Matrix")), outer.state.matrix);
        this.#state = { ...outer.state, matrix };
        [this.#saved, this.#marks] = [[], outer.marks.slice(-1)];
        this.#openForms.add(key);
        await this.#follow(form.bytes, asDict(form.dict.get("Resources")) ?? inherited);
        this.#openForms.delete(key);
        [this.#state, this.#saved, this.#marks] = [outer.state, outer.saved, outer.marks];
    }
}
function resource(resources, kind, name) {
    return name instanceof pdfjs.Name ? asDict(resources.get(kind))?.getRaw(name.name) : undefined;
}
function keyOf(source) {
    return source instanceof pdfjs.Ref ? source.num : source;
}
function asMatrix(value) {
    return asNumbers(value, 6) ?? IDENTITY;
}
