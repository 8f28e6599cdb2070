export const WEBFETCH_DESCRIPTION = "Read a URL: a web page, PDF, source file, GitHub issue, forum thread or API spec. Returns the main content as Markdown with exact code and tables, after YAML frontmatter. A long document comes in pages, with an outline. To spend fewer tokens, use `section` (or a #fragment) when you know the heading, `query` to get the passages about a topic word for word, or `prompt` to have a small model answer from the page. If content seems missing, retry with extract_main=false.";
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
            "description": "A heading's text or an anchor"
        },
        "query": {
            "type": "string",
            "description": "Keywords, to get the best passages"
        },
        "page": {
            "type": "number",
            "default": 1,
            "description": "Which page of a long result"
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
export const MAX_PDF_CHARACTERS = 10000000;
