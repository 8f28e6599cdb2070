/** A PDF dictionary. `get` follows references, and `getRaw` does not. */
export interface Dict {
    get(key: string): unknown;
    getRaw(key: string): unknown;
    getArray(key: string): unknown;
    has(key: string): boolean;
}
/** A stream's bytes, or a filter over another stream. */
export interface Stream {
    dict?: Dict;
    stream?: Stream;
    isImageStream: boolean;
    getBytes(): Uint8Array;
    reset(): void;
    skip(count: number): void;
}
/** A filter, which decodes into its buffer. */
export interface DecodeStream extends Stream {
    stream: Stream;
    buffer: Uint8Array;
    bufferLength: number;
    eof: boolean;
    readBlock(): void;
    ensureBuffer(bytes: number): Uint8Array;
}
/** The number of an indirect object. */
export interface Ref {
    num: number;
}
/** The table of a file's objects. */
export interface XRef {
    fetchIfRef(value: unknown): unknown;
    clearCache(): void;
}
/** A font with its encodings and widths resolved. */
export interface DecodedFont {
    name: string;
    composite?: boolean;
    vertical?: boolean;
    isType3Font?: boolean;
    fontMatrix?: number[];
    widths: Record<number, number>;
    differences?: Map<number, string>;
    toUnicode: {
        get(code: number): string | number | undefined;
    };
    cMap?: {
        readCharCode(text: string, at: number, out: {
            charcode: number;
            length: number;
        }): void;
    };
    _charToGlyph(code: number): {
        width: number;
        vmetric?: number[];
    };
}
/** What pdf.js gathers as it decodes a font. */
export interface FontProperties {
    hasEncoding?: boolean;
    hasIncludedToUnicodeMap?: boolean;
    builtInEncoding?: string[];
}
/** What decodes a font's dictionary. */
export interface Evaluator {
    preEvaluateFont(font: Dict): {
        descriptor?: unknown;
        toUnicode?: unknown;
    };
    translateFont(font: object): Promise<DecodedFont>;
    extractDataStructures(font: Dict, properties: FontProperties): Promise<FontProperties>;
}
/** A page's dictionary, with what it inherits. */
export interface PageObject {
    ref: Ref | null;
    pageDict: Dict;
    resources: Dict;
    view: [number, number, number, number];
    rotate: number;
    _createPartialEvaluator(handler: object): Evaluator;
}
/** An entry of the document's outline. */
export interface OutlineItem {
    title: string;
    dest: string | unknown[] | null;
    items: OutlineItem[];
}
/** An opened file. */
export interface PdfDocument {
    xref: XRef & {
        trailer: Dict;
        root: Dict;
    };
    catalog: {
        documentOutline: OutlineItem[] | null;
        getPageDict(index: number): Promise<[Dict, unknown]>;
        getDestination(name: string): unknown[] | null;
    };
    getPage(index: number): Promise<PageObject>;
}
type Class<Instance, Parameters extends unknown[] = never> = (new (...parameters: Parameters) => Instance) & {
    prototype: Instance;
};
interface Library {
    BaseStream: Class<Stream>;
    BrotliStream: Class<DecodeStream>;
    Cmd: Class<{
        cmd: string;
    }>;
    DecodeStream: Class<DecodeStream>;
    Dict: Class<Dict>;
    EOF: symbol;
    EvaluatorPreprocessor: {
        opMap: object;
    };
    FlateStream: Class<DecodeStream>;
    IdentityToUnicodeMap: Class<{
        firstChar: number;
    }>;
    Lexer: Class<object, [Stream, object]>;
    LocalPdfManager: Class<{
        pdfDocument: PdfDocument;
        initDocument(recovers: boolean): Promise<void>;
        terminate(): void;
    }, [
        object
    ]>;
    Name: Class<{
        name: string;
    }>;
    NullStream: Class<Stream & {
        end: number;
    }>;
    Parser: Class<{
        getObj(): unknown;
    }, [{
        lexer: object;
        xref: XRef;
    }]>;
    PartialEvaluator: {
        fallbackFontDict: Dict;
    };
    PasswordException: Class<Error>;
    Ref: Class<Ref>;
    Stream: Class<Stream, [Uint8Array]>;
    SymbolSetEncoding: string[];
    XRefParseException: Class<Error>;
    ZapfDingbatsEncoding: string[];
    getDingbatsGlyphsUnicode(): Record<string, number>;
    getGlyphsUnicode(): Record<string, number>;
    getInheritableProperty(query: {
        dict: Dict;
        key: string;
    }): unknown;
    getMetrics(): {
        Symbol(): Record<string, number>;
    };
    normalizeUnicode(text: string): string;
    /** `check` gets the bytes about to be allocated, and gives the steps until it is called again. */
    setMemoryCheck(check: (bytes: number) => number): void;
    setVerbosityLevel(level: number): void;
    stringToPDFString(bytes: string): string;
}
/** The folder that the build puts pdf.js and its character maps in. */
export declare const GENERATED: URL;
export declare const pdfjs: Library;
export declare function asDict(value: unknown): Dict | undefined;
export declare function asName(value: unknown): string | undefined;
export declare function asList(value: unknown): unknown[];
export declare function asNumbers(value: unknown, count: number): number[] | undefined;
export declare function asText(value: unknown): string;
export declare function wellFormed(text: string): string;
/** Reads something that the file can do without, such as its title. */
export declare function unlessDamaged<Value>(read: () => Value): Value | undefined;
export {};
