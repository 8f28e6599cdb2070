export const WEBFETCH_DESCRIPTION = "Read a URL as Markdown with exact code and tables: a web page, PDF, Office file, archive, source file, JSON, GitHub issue or diff, forum thread or API spec. GET only. Long results come in pages; any cut or failure is stated. Cheapest: `query` plus `query_variants` gives the best passages verbatim, and says if a name is absent. `find` counts exact text, `outline` lists the parts, `section` (or a #fragment) reads one. Unsure of the page? Give any URL of the docs and scope=site, with `query`, `find` or `outline`. `prompt` has a small model answer instead.";
export const WEBFETCH_SCHEMA = {
    "type": "object",
    "properties": {
        "url": {
            "type": "string",
            "description": "An http(s) URL"
        },
        "format": {
            "type": "string",
            "enum": [
                "markdown",
                "text",
                "html"
            ],
            "default": "markdown",
            "description": "Output format"
        },
        "timeout": {
            "type": "number",
            "default": 30,
            "description": "Seconds, at most 120"
        },
        "prompt": {
            "type": "string",
            "description": "A task for a small model"
        },
        "extract_main": {
            "type": "boolean",
            "default": true,
            "description": "False keeps navigation too"
        },
        "prefer_llms_txt": {
            "type": "string",
            "enum": [
                "auto",
                "always",
                "never"
            ],
            "default": "auto",
            "description": "Read the site's llms.txt"
        },
        "include_metadata": {
            "type": "boolean",
            "default": true,
            "description": "YAML frontmatter"
        },
        "save_binary": {
            "type": "boolean",
            "default": false,
            "description": "Save a binary to disk"
        },
        "section": {
            "type": "string",
            "description": "A heading, anchor, symbol, --option, JSON Pointer or archive member; A..B reads a range, such as of versions"
        },
        "outline": {
            "type": "boolean",
            "default": false,
            "description": "List headings, symbols, keys or pages"
        },
        "query": {
            "type": "string",
            "description": "A question or keywords"
        },
        "query_variants": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "maxItems": 3,
            "description": "A paraphrase in the docs' terms, and likely identifiers"
        },
        "find": {
            "type": "string",
            "description": "Exact text; case matters if it has a capital"
        },
        "scope": {
            "type": "string",
            "enum": [
                "page",
                "site"
            ],
            "default": "page",
            "description": "site searches all the docs around the URL"
        },
        "max_tokens": {
            "type": "number",
            "description": "About how long the result may be"
        },
        "links": {
            "type": "boolean",
            "default": true,
            "description": "False drops link URLs"
        },
        "page": {
            "type": "number",
            "default": 1,
            "description": "Page of the result"
        },
        "render": {
            "type": "string",
            "enum": [
                "auto",
                "always",
                "never"
            ],
            "default": "auto",
            "description": "Run scripts in a browser"
        },
        "refresh": {
            "type": "boolean",
            "default": false,
            "description": "Bypass the cache"
        }
    },
    "required": [
        "url"
    ]
};
export const WEBSEARCH_DESCRIPTION = "Search the web for titles, URLs and excerpts. To get an answer in one call, set `read` and send `query_variants`: a paraphrase and likely identifiers.";
export const WEBSEARCH_SCHEMA = {
    "type": "object",
    "properties": {
        "query": {
            "type": "string",
            "description": "What to find"
        },
        "read": {
            "type": "boolean",
            "default": false,
            "description": "Quote the best live pages"
        },
        "query_variants": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "maxItems": 3,
            "description": "Other wordings"
        },
        "numResults": {
            "type": "number",
            "default": 8,
            "description": "At most 100"
        },
        "includeDomains": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "description": "Domains or paths"
        },
        "excludeDomains": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "description": "Domains or paths"
        },
        "recency": {
            "type": "string",
            "enum": [
                "day",
                "week",
                "month",
                "year"
            ],
            "description": "Only newer pages"
        },
        "type": {
            "type": "string",
            "enum": [
                "auto",
                "fast",
                "deep"
            ],
            "default": "auto",
            "description": "A hint"
        },
        "livecrawl": {
            "type": "string",
            "enum": [
                "fallback",
                "preferred"
            ],
            "default": "fallback",
            "description": "preferred skips caches"
        },
        "contextMaxCharacters": {
            "type": "number",
            "description": "Size limit"
        }
    },
    "required": [
        "query"
    ]
};
export const WEBFETCH_DESCRIPTION_WITHOUT_PROMPT = "Read a URL as Markdown with exact code and tables: a web page, PDF, Office file, archive, source file, JSON, GitHub issue or diff, forum thread or API spec. GET only. Long results come in pages; any cut or failure is stated. Cheapest: `query` plus `query_variants` gives the best passages verbatim, and says if a name is absent. `find` counts exact text, `outline` lists the parts, `section` (or a #fragment) reads one. Unsure of the page? Give any URL of the docs and scope=site, with `query`, `find` or `outline`.";
export const MAX_PDF_CHARACTERS = 10000000;
export const MAX_FILE_BYTES = 33554432;
