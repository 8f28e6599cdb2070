export const WEBFETCH_DESCRIPTION = "Read a URL: a web page, PDF, source file, JSON, GitHub issue or diff, forum thread or API spec. Returns the main content as Markdown with exact code and tables. A long result comes in pages, and any cut or failure is stated. To spend few tokens on a long document: `outline` lists its parts, `section` (or a #fragment) reads one, and `query` gives the best passages word for word. With a query, send `query_variants`: a paraphrase in the docs' own terms, and the identifiers that you expect. If you know the site but not the page, give its docs URL and scope=site. `prompt` has a small model answer in place of the text.";
export const WEBFETCH_SCHEMA = {
    "type": "object",
    "properties": {
        "url": {
            "type": "string",
            "description": "An http or https URL"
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
            "description": "A task for a small model that reads the page"
        },
        "extract_main": {
            "type": "boolean",
            "default": true,
            "description": "False gives the whole page"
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
            "description": "Start with YAML frontmatter"
        },
        "save_binary": {
            "type": "boolean",
            "default": false,
            "description": "Write a binary file to disk"
        },
        "section": {
            "type": "string",
            "description": "A heading, anchor, function or class name, --option, section number, or JSON Pointer or key"
        },
        "outline": {
            "type": "boolean",
            "default": false,
            "description": "Only list the headings, definitions or JSON keys"
        },
        "query": {
            "type": "string",
            "description": "A question or keywords, to get the best passages"
        },
        "query_variants": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "maxItems": 3,
            "description": "Other wordings of the query"
        },
        "scope": {
            "type": "string",
            "enum": [
                "page",
                "site"
            ],
            "default": "page",
            "description": "site searches all under the URL's folder"
        },
        "page": {
            "type": "number",
            "default": 1,
            "description": "Which page of a long result"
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
export const WEBSEARCH_DESCRIPTION = "Search the web. Returns titles, URLs and excerpts. Describe the page that you want to find, with the year for recent topics, then read a result with webfetch.";
export const WEBSEARCH_SCHEMA = {
    "type": "object",
    "properties": {
        "query": {
            "type": "string",
            "description": "What to find"
        },
        "numResults": {
            "type": "number",
            "default": 8,
            "description": "How many results, at most 100"
        },
        "includeDomains": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "description": "Only results from these domains"
        },
        "excludeDomains": {
            "type": "array",
            "items": {
                "type": "string"
            },
            "description": "No results from these domains"
        },
        "type": {
            "type": "string",
            "enum": [
                "auto",
                "fast",
                "deep"
            ],
            "default": "auto",
            "description": "A hint to the provider"
        },
        "livecrawl": {
            "type": "string",
            "enum": [
                "fallback",
                "preferred"
            ],
            "default": "fallback",
            "description": "A hint to the provider"
        },
        "contextMaxCharacters": {
            "type": "number",
            "description": "Most characters of all results"
        }
    },
    "required": [
        "query"
    ]
};
export const WEBFETCH_DESCRIPTION_WITHOUT_PROMPT = "Read a URL: a web page, PDF, source file, JSON, GitHub issue or diff, forum thread or API spec. Returns the main content as Markdown with exact code and tables. A long result comes in pages, and any cut or failure is stated. To spend few tokens on a long document: `outline` lists its parts, `section` (or a #fragment) reads one, and `query` gives the best passages word for word. With a query, send `query_variants`: a paraphrase in the docs' own terms, and the identifiers that you expect. If you know the site but not the page, give its docs URL and scope=site.";
export const MAX_PDF_CHARACTERS = 10000000;
