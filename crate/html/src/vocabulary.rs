//! What the names that authors give to elements suggest about them.

use bitflags::bitflags;

bitflags! {
    /// What an element's tag and names suggest that it is. The first [`REGION_HINTS`] describe
    /// regions of a page, and are inputs of the model.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Hints: u64 {
        const MAIN = 1 << 0;
        const ARTICLE = 1 << 1;
        const CONTENT = 1 << 2;
        const POST = 1 << 3;
        const COMMENT = 1 << 4;
        const NAVIGATION = 1 << 5;
        const HEADER = 1 << 6;
        const FOOTER = 1 << 7;
        const SIDEBAR = 1 << 8;
        const RELATED = 1 << 9;
        const SHARE = 1 << 10;
        const PROMOTION = 1 << 11;
        const BYLINE = 1 << 12;
        const AUTHOR = 1 << 13;
        const PRODUCT = 1 << 14;
        const REVIEW = 1 << 15;
        const CARD = 1 << 16;
        const FILTER = 1 << 17;
        const POPUP = 1 << 18;
        const FORM = 1 << 19;
        const CAPTION = 1 << 20;
        const HERO = 1 << 21;
        const COLLAPSIBLE = 1 << 22;
        const CAROUSEL = 1 << 23;
        const WIDGET = 1 << 24;
        const TITLE = 1 << 25;
        const CONTROL = 1 << 26;
        /// Hidden when the page loads, by any means. It may be content all the same.
        const CONCEALED = 1 << 27;
        const MOBILE = 1 << 28;
        const QUOTE = 1 << 29;
        const LIST_ITEM = 1 << 30;
        const SECTION = 1 << 31;

        /// A class that hides the element from everyone.
        const HIDDEN = 1 << 32;
        /// A class that shows the element on wide screens.
        const SHOWN = 1 << 33;
        const SCREEN_READER = 1 << 34;
        /// A table of contents.
        const CONTENTS = 1 << 35;
        const BREADCRUMB = 1 << 36;
        const COOKIE = 1 << 37;
        const BANNER = 1 << 38;
        const COPY = 1 << 39;
        const PERMALINK = 1 << 40;
        const LINE_NUMBER = 1 << 41;
        const CODE_LINE = 1 << 42;
        const CODE_EDITOR = 1 << 43;
        const SIGNATURE = 1 << 44;
        const CALLOUT = 1 << 45;
        const FOOTNOTE = 1 << 46;
        const MATH = 1 << 47;
        /// Typeset output whose source is elsewhere in the page.
        const MATH_RENDERING = 1 << 48;
        const TAB = 1 << 49;
        const TAB_LIST = 1 << 50;
        const TAB_PANEL = 1 << 51;
        const ICON_FONT = 1 << 52;
        const USER_NAME = 1 << 53;
        const CODE_LABEL = 1 << 54;
        const PAGER = 1 << 55;
        /// A class that sets the size of text to zero.
        const SIZELESS = 1 << 56;

        // These only pick candidates, which a rule then checks.
        /// A `<div>` or `<span>` that may be a table.
        const TABLE = 1 << 57;
        /// A `<span>` that is displayed as a block.
        const BLOCK = 1 << 58;
        const CODE = 1 << 59;
        const BADGE = 1 << 60;
        const ICON = 1 << 61;
        const STRUCK = 1 << 62;
        const DIFF = 1 << 63;
    }
}

/// How many of the hints, from the first, are inputs of the model.
pub const REGION_HINTS: usize = 32;

/// Words inside a name: `post-body`, `post_body` and `postBody` all hold `post` and `body`. A line
/// with no comment has words in general use, and the others say whose words they are.
#[rustfmt::skip]
pub const WORDS: &[(Hints, &str)] = &[
    (Hints::CONTENT, "content body text prose markdown entry article story rich richtext wysiwyg"),
    (Hints::CONTENT, "description documentation docs"),
    (Hints::POST, "post posts message messages thread topic answer answers question forum"),
    (Hints::POST, "postbody"), // phpBB
    (Hints::POST, "cooked"), // Discourse
    (Hints::COMMENT, "comment comments reply replies respond discussion"),
    (Hints::COMMENT, "disqus"), // Disqus
    (Hints::COMMENT, "commentlist"), // WordPress
    (Hints::NAVIGATION, "nav navbar navigation menu menus submenu megamenu dropdown pagination"),
    (Hints::NAVIGATION, "pager paging prev next skip subnav topbar toolbar"),
    (Hints::HEADER, "header masthead"),
    (Hints::FOOTER, "footer copyright legal colophon disclaimer"),
    (Hints::SIDEBAR, "sidebar aside rail side"),
    (Hints::SIDEBAR, "sphinxsidebar"), // Sphinx
    (Hints::RELATED, "related recommended recommendations recommendation similar popular trending"),
    (Hints::RELATED, "recent latest more also suggested upsell"),
    (Hints::SHARE, "share sharing social"),
    (Hints::SHARE, "sharedaddy"), // Jetpack
    (Hints::SHARE, "addtoany addthis"), // The share buttons of these names
    (Hints::PROMOTION, "ad ads advert advertisement sponsor sponsored promo promotion cta"),
    (Hints::PROMOTION, "newsletter subscribe signup subscription optin"),
    (Hints::BYLINE, "meta byline date time timestamp published updated tags tag category"),
    (Hints::BYLINE, "categories stats"),
    (Hints::AUTHOR, "author bio avatar profile user member poster signature"),
    (Hints::PRODUCT, "product products price sku pdp specs specification specifications"),
    (Hints::REVIEW, "review reviews rating ratings testimonial testimonials stars"),
    (Hints::CARD, "card cards tile teaser excerpt item result results listing"),
    (Hints::FILTER, "filter filters facet facets sort refine refinement"),
    (Hints::POPUP, "modal popup popover overlay dialog drawer tooltip lightbox flyout toast"),
    (Hints::POPUP, "offcanvas"), // Bootstrap
    (Hints::FORM, "form search login signin cart checkout field"),
    (Hints::CAPTION, "caption credit figure gallery video player"),
    (Hints::HERO, "hero intro lead subtitle standfirst summary"),
    (Hints::COLLAPSIBLE, "accordion collapse collapsible faq faqs expandable expander expanded"),
    (Hints::COLLAPSIBLE, "expand spoiler disclosure readmore"),
    (Hints::CAROUSEL, "carousel slider slide marquee"),
    (Hints::CAROUSEL, "swiper slick splide"), // The carousels of these names
    (Hints::WIDGET, "widget widgets"),
    (Hints::TITLE, "title heading headline"),
    (Hints::CONTROL, "btn button buttons actions controls vote reactions feedback"),
    (Hints::MOBILE, "mobile"),
    (Hints::CONTENTS, "toc tableofcontents"),
    (Hints::BREADCRUMB, "breadcrumb breadcrumbs"),
    (Hints::COOKIE, "cookie cookies consent gdpr"),
    (Hints::COOKIE.union(Hints::BANNER), "onetrust"), // The consent managers of these names
    (Hints::COOKIE.union(Hints::BANNER), "cookiebot"), // The consent managers of these names
    (Hints::COOKIE.union(Hints::BANNER), "cookieconsent"), // The consent managers of these names
    (Hints::COOKIE.union(Hints::BANNER), "didomi osano"), // The consent managers of these names
    (Hints::COOKIE.union(Hints::BANNER), "usercentrics"), // The consent managers of these names
    (Hints::COOKIE.union(Hints::BANNER), "cmplz"), // Complianz
    (Hints::COOKIE.union(Hints::BANNER), "cky"), // CookieYes
    (Hints::BANNER, "banner notice bar consent popup modal dialog law notification"),
    (Hints::COPY, "copy clipboard"),
    (Hints::COPY, "copybtn copybutton"), // sphinx-copybutton and Python's docs
    (Hints::PERMALINK, "permalink"),
    (Hints::PERMALINK, "headerlink"), // Sphinx, MkDocs
    (Hints::PERMALINK, "editsection"), // MediaWiki
    (Hints::PERMALINK, "anchorjs"), // AnchorJS
    (Hints::LINE_NUMBER, "lineno linenumber linenumbers gutter gutters"),
    (Hints::LINE_NUMBER, "linenos linenodiv"), // Pygments
    (Hints::CALLOUT, "callout"),
    (Hints::CALLOUT, "admonition"), // Docutils, MkDocs, Docusaurus
    (Hints::CALLOUT, "notecard"), // MDN
    (Hints::FOOTNOTE, "footnote footnotes noteref footnoteref endnote endnotes"),
    (Hints::FOOTNOTE, "fnref"), // kramdown, Python-Markdown
    (Hints::FOOTNOTE, "sidenote marginnote"), // Tufte CSS
    (Hints::TAB_PANEL, "tabpanel tabpane"),
    (Hints::USER_NAME, "username author nickname creator"),
    (Hints::CODE, "code codeblock scode highlight syntax listing language lang mono monospace"),
    (Hints::CODE, "terminal console diff"),
    (Hints::CODE, "sourcecode"), // Pandoc
    (Hints::CODE, "hljs"), // highlight.js
    (Hints::CODE, "fragment"), // Doxygen
    (Hints::CODE, "verbatim lstlisting"), // LaTeX converters
    (Hints::CODE, "programlisting"), // DocBook
    (Hints::CODE, "mermaid"), // Mermaid
    (Hints::BADGE, "badge pill chip label tag status flag"),
    (Hints::BADGE, "lozenge"), // Atlassian
    (Hints::BADGE, "stab since"), // rustdoc
    (Hints::ICON, "icon icons ico"),
    (Hints::ICON, "fa fas far"), // Font Awesome
    (Hints::ICON, "bi glyphicon"), // Bootstrap
    (Hints::ICON, "octicon"), // GitHub
    (Hints::ICON, "lucide"), // Lucide
    (Hints::ICON, "mdi"), // Material Design Icons
    (Hints::ICON, "dashicons"), // WordPress
    (Hints::STRUCK, "through strike strikethrough strikeout struck"),
    (Hints::DIFF, "diff add added addition ins insert inserted del delete deleted deletion remove"),
    (Hints::DIFF, "removed new old"),
    (Hints::DIFF, "addedline deletedline"), // MediaWiki
    (Hints::MATH, "math latex tex formula equation"),
    (Hints::MATH, "katex"), // KaTeX
    (Hints::MATH, "mathjax"), // MathJax
];

/// Whole class names, element names and ARIA roles, with comments as in [`WORDS`].
#[rustfmt::skip]
pub const NAMES: &[(Hints, &str)] = &[
    (Hints::HIDDEN, "hidden hide u-hidden display-none hideme js-hidden"),
    (Hints::HIDDEN, "d-none"), // Bootstrap
    (Hints::HIDDEN, "is-hidden"), // Bulma
    (Hints::HIDDEN, "ng-hide"), // AngularJS
    (Hints::HIDDEN, "invisible"), // Tailwind, Bootstrap
    (Hints::SCREEN_READER, "screen-reader-only screenreader-only u-sr-only u-visually-hidden"),
    (Hints::SCREEN_READER, "u-srOnly"),
    (Hints::SCREEN_READER, "sr-only visually-hidden"), // Bootstrap, Tailwind
    (Hints::SCREEN_READER, "visuallyhidden"), // HTML5 Boilerplate
    (Hints::SCREEN_READER, "screen-reader-text"), // WordPress
    (Hints::SCREEN_READER, "show-for-sr"), // Foundation
    (Hints::SCREEN_READER, "element-invisible"), // Drupal
    (Hints::SCREEN_READER, "is-sr-only"), // Bulma
    (Hints::SCREEN_READER, "govuk-visually-hidden"), // GOV.UK
    (Hints::SCREEN_READER, "usa-sr-only"), // USWDS
    (Hints::CONTENTS, "table-of-contents on-this-page"),
    (Hints::CONTENTS, "doc-toc"), // ARIA's roles for publishing
    (Hints::PERMALINK, "heading-anchor anchor-link"),
    (Hints::PERMALINK, "hash-link"), // Docusaurus
    (Hints::PERMALINK, "header-anchor"), // VitePress, VuePress
    (Hints::PERMALINK, "doc-anchor src srclink"), // rustdoc
    (Hints::PERMALINK, "viewcode-link viewcode-back"), // Sphinx
    (Hints::PERMALINK, "id_link"), // PostgreSQL's manual
    (Hints::LINE_NUMBER, "line-number line-num line-no code-line-number"),
    (Hints::LINE_NUMBER, "ln lnt"), // Chroma
    (Hints::LINE_NUMBER, "gl"), // Rouge
    (Hints::LINE_NUMBER, "line-numbers line-numbers-rows"), // Prism
    (Hints::LINE_NUMBER, "line-numbers-wrapper"), // VitePress, VuePress
    (Hints::LINE_NUMBER, "hljs-ln-numbers hljs-ln-n"), // highlight.js
    (Hints::LINE_NUMBER, "blob-num"), // GitHub
    (Hints::LINE_NUMBER, "crayon-nums"), // Crayon
    (Hints::LINE_NUMBER, "select-none"), // Tailwind
    (Hints::LINE_NUMBER, "react-syntax-highlighter-line-number"), // The React component of this name
    (Hints::CODE_LINE, "code-line"),
    (Hints::CODE_LINE, "line"), // Shiki, Chroma, Doxygen
    (Hints::CODE_LINE, "token-line"), // prism-react-renderer
    (Hints::CODE_LINE, "ec-line"), // Expressive Code
    (Hints::CODE_LINE, "cm-line"), // CodeMirror
    (Hints::CODE_LINE, "view-line"), // Monaco
    (Hints::CODE_LINE, "blob-code react-code-text"), // GitHub
    (Hints::CODE_LINE, "hljs-ln-code"), // highlight.js
    (Hints::CODE_LINE, "crayon-line"), // Crayon
    (Hints::CODE_LINE, "ltx_listingline"), // LaTeXML
    (Hints::CODE_EDITOR, "cm-content CodeMirror-code"), // CodeMirror
    (Hints::CODE_EDITOR, "view-lines"), // Monaco
    (Hints::CODE_EDITOR, "crayon-pre"), // Crayon
    (Hints::CODE_EDITOR, "react-code-lines"), // GitHub
    (Hints::CODE_LABEL, "lang language-name language-label code-lang code-language code-label"),
    (Hints::CODE_LABEL, "code-header code-title filename code-toolbar-label"),
    (Hints::PAGER, "skip-link"),
    (Hints::PAGER, "navheader navfooter"), // DocBook
    (Hints::PAGER, "pagination-nav"), // Docusaurus
    (Hints::PAGER, "prev-next-area"), // PyData's Sphinx theme
    (Hints::PAGER, "rst-footer-buttons"), // Read the Docs' Sphinx theme
    (Hints::SIGNATURE, "code-header"), // rustdoc
    (Hints::SIGNATURE, "sig sig-object"), // Sphinx
    (Hints::CALLOUT, "note warning caution important tip danger alert hint"),
    (Hints::CALLOUT, "markdown-alert"), // GitHub
    (Hints::CALLOUT, "custom-block"), // VitePress, VuePress
    (Hints::CALLOUT, "starlight-aside"), // Starlight
    (Hints::FOOTNOTE, "doc-noteref doc-footnote doc-endnote"), // ARIA's roles for publishing
    (Hints::FOOTNOTE, "reference"), // MediaWiki
    (Hints::MATH, "math"),
    (Hints::MATH, "katex katex-display"), // KaTeX
    (Hints::MATH, "mjx-container"), // MathJax
    (Hints::MATH, "mwe-math-element"), // MediaWiki
    (Hints::MATH, "arithmatex"), // PyMdown, in MkDocs
    (Hints::MATH, "math-renderer"), // GitHub
    (Hints::MATH_RENDERING, "MathJax MathJax_Preview MathJax_Display MathJax_SVG"), // MathJax
    (Hints::MATH_RENDERING, "MathJax_SVG_Display MathJax_CHTML MJXc-display"), // MathJax
    (Hints::TAB, "tab tab-button tab-link tab-title"),
    (Hints::TAB, "tabs__item"), // Docusaurus
    (Hints::TAB, "sphinx-tabs-tab"), // sphinx-tabs
    (Hints::TAB_LIST, "tablist tabs tab-list tab-buttons tab-nav"),
    (Hints::TAB_LIST, "tabbed-labels"), // PyMdown, in MkDocs
    (Hints::TAB_LIST, "nav-tabs"), // Bootstrap
    (Hints::TAB_PANEL, "tab-panel tab__content tab-content tabcontent tabs__panel"),
    (Hints::TAB_PANEL, "tab-pane"), // Bootstrap
    (Hints::TAB_PANEL, "tabbed-block"), // PyMdown, in MkDocs
    (Hints::TAB_PANEL, "sd-tab-content"), // sphinx-design
    (Hints::TAB_PANEL, "sphinx-tabs-panel"), // sphinx-tabs
    (Hints::TAB_PANEL, "tabs-panel"), // Foundation
    (Hints::ICON_FONT, "material-icons material-icons-outlined"), // Google's icon fonts
    (Hints::ICON_FONT, "material-symbols-outlined material-symbols-rounded"), // Google's icon fonts
    (Hints::ICON_FONT, "mat-icon"), // Angular Material
    (Hints::USER_NAME, "user-name"),
    (Hints::USER_NAME, "user-details"), // Stack Exchange
    (Hints::USER_NAME, "message-name"), // XenForo
    (Hints::TABLE, "ltx_tabular"), // LaTeXML
    (Hints::TABLE, "table"), // Tailwind
    (Hints::TABLE, "d-table"), // Bootstrap
    (Hints::TABLE, "divTable"), // Converters from tables to divs
    (Hints::BLOCK, "paragraph"),
    (Hints::BLOCK, "block"), // Tailwind
    (Hints::BLOCK, "d-block"), // Bootstrap
    (Hints::BLOCK, "ltx_para"), // LaTeXML
    (Hints::POPUP, "ttc"), // Doxygen
];
