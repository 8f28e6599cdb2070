export const WEBFETCH_DESCRIPTION = "Read a URL. Returns the page's main content as Markdown with exact code and tables, after YAML frontmatter whose quality_signals warn of thin or walled pages. Text and JSON come back as they are, images are attached, other files are described. If content seems missing, retry with extract_main=false.";
export const WEBFETCH_SCHEMA = {
    "properties": {
        "extract_main": {
            "default": true,
            "description": "False gives the whole page",
            "type": "boolean"
        },
        "format": {
            "default": "markdown",
            "description": "Output format",
            "enum": [
                "markdown",
                "text",
                "html"
            ],
            "type": "string"
        },
        "include_metadata": {
            "default": true,
            "description": "Start with YAML frontmatter",
            "type": "boolean"
        },
        "refresh": {
            "default": false,
            "description": "Bypass the cache",
            "type": "boolean"
        },
        "save_binary": {
            "default": false,
            "description": "Write a binary file to disk",
            "type": "boolean"
        },
        "timeout": {
            "default": 30,
            "description": "Seconds, at most 120",
            "type": "number"
        },
        "url": {
            "description": "An http or https URL",
            "type": "string"
        }
    },
    "required": [
        "url"
    ],
    "type": "object"
};
