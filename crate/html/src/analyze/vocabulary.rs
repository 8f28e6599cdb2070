//! What the names that authors give to elements suggest about them.

use bitflags::bitflags;

bitflags! {
    /// The first [`REGION_HINTS`] describe regions of a page, and are inputs of the model.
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
        const CONCEALED = 1 << 27;
        const MOBILE = 1 << 28;
        const QUOTE = 1 << 29;
        const LIST_ITEM = 1 << 30;
        const SECTION = 1 << 31;

        const HIDDEN = 1 << 32;
        /// A class that shows the element on wide screens.
        const SHOWN = 1 << 33;
        const SCREEN_READER = 1 << 34;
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

pub const REGION_HINTS: usize = 32;

/// Words inside a name: `post-body`, `post_body` and `postBody` all hold `post` and `body`.
pub const WORDS: &[(Hints, &str)] = &[
    (
        Hints::CONTENT,
        "content body text prose markdown entry article story rich richtext wysiwyg description documentation docs",
    ),
    (
        Hints::POST,
        "post posts message messages thread topic answer answers question forum postbody cooked",
    ),
    (Hints::COMMENT, "comment comments reply replies respond discussion disqus commentlist"),
    (
        Hints::NAVIGATION,
        "nav navbar navigation menu menus submenu megamenu dropdown pagination pager paging prev next skip subnav topbar toolbar",
    ),
    (Hints::HEADER, "header masthead"),
    (Hints::FOOTER, "footer copyright legal colophon disclaimer"),
    (Hints::SIDEBAR, "sidebar aside rail side sphinxsidebar"),
    (
        Hints::RELATED,
        "related recommended recommendations recommendation similar popular trending recent latest more also suggested upsell",
    ),
    (Hints::SHARE, "share sharing social sharedaddy addtoany addthis"),
    (
        Hints::PROMOTION,
        "ad ads advert advertisement sponsor sponsored promo promotion cta newsletter subscribe signup subscription optin",
    ),
    (
        Hints::BYLINE,
        "meta byline date time timestamp published updated tags tag category categories stats",
    ),
    (Hints::AUTHOR, "author bio avatar profile user member poster signature"),
    (Hints::PRODUCT, "product products price sku pdp specs specification specifications"),
    (Hints::REVIEW, "review reviews rating ratings testimonial testimonials stars"),
    (Hints::CARD, "card cards tile teaser excerpt item result results listing"),
    (Hints::FILTER, "filter filters facet facets sort refine refinement"),
    (
        Hints::POPUP,
        "modal popup popover overlay dialog drawer tooltip lightbox flyout offcanvas toast",
    ),
    (Hints::FORM, "form search login signin cart checkout field"),
    (Hints::CAPTION, "caption credit figure gallery video player"),
    (Hints::HERO, "hero intro lead subtitle standfirst summary"),
    (
        Hints::COLLAPSIBLE,
        "accordion collapse collapsible faq faqs expandable expander expanded expand spoiler disclosure readmore",
    ),
    (Hints::CAROUSEL, "carousel slider swiper slick slide splide marquee"),
    (Hints::WIDGET, "widget widgets"),
    (Hints::TITLE, "title heading headline"),
    (Hints::CONTROL, "btn button buttons actions controls vote reactions feedback"),
    (Hints::MOBILE, "mobile"),
    (Hints::CONTENTS, "toc tableofcontents"),
    (Hints::BREADCRUMB, "breadcrumb breadcrumbs"),
    (Hints::COOKIE, "cookie cookies consent gdpr"),
    (
        Hints::COOKIE.union(Hints::BANNER),
        "onetrust cookiebot cookieconsent cmplz cky didomi osano usercentrics",
    ),
    (Hints::BANNER, "banner notice bar consent popup modal dialog law notification"),
    (Hints::COPY, "copy clipboard copybtn copybutton"),
    (Hints::PERMALINK, "headerlink permalink editsection anchorjs"),
    (Hints::LINE_NUMBER, "lineno linenos linenodiv linenumber linenumbers gutter gutters"),
    (Hints::CALLOUT, "admonition callout notecard"),
    (
        Hints::FOOTNOTE,
        "footnote footnotes noteref footnoteref fnref endnote endnotes sidenote marginnote",
    ),
    (Hints::TAB_PANEL, "tabpanel tabpane"),
    (Hints::USER_NAME, "username author nickname creator"),
    (
        Hints::CODE,
        "code codeblock scode sourcecode highlight hljs syntax fragment verbatim listing lstlisting programlisting language lang mermaid mono monospace terminal console diff",
    ),
    (Hints::BADGE, "badge pill chip lozenge label tag stab status flag since"),
    (Hints::ICON, "icon icons ico fa fas far bi glyphicon octicon lucide mdi dashicons"),
    (Hints::STRUCK, "through strike strikethrough strikeout struck"),
    (
        Hints::DIFF,
        "diff add added addition addedline ins insert inserted del delete deleted deletion deletedline remove removed new old",
    ),
    (Hints::MATH, "math latex tex formula equation katex mathjax"),
];

/// Whole class names, element names and ARIA roles.
pub const NAMES: &[(Hints, &str)] = &[
    (
        Hints::HIDDEN,
        "hidden hide d-none is-hidden u-hidden display-none ng-hide invisible hideme js-hidden",
    ),
    (
        Hints::SCREEN_READER,
        "sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only screenreader-only u-sr-only u-visually-hidden show-for-sr element-invisible u-srOnly is-sr-only govuk-visually-hidden usa-sr-only",
    ),
    (Hints::CONTENTS, "table-of-contents on-this-page doc-toc"),
    (
        Hints::PERMALINK,
        "hash-link header-anchor heading-anchor doc-anchor anchor-link viewcode-link viewcode-back src srclink id_link",
    ),
    (
        Hints::LINE_NUMBER,
        "ln lnt gl line-number line-numbers line-num line-no line-numbers-rows line-numbers-wrapper hljs-ln-numbers hljs-ln-n blob-num crayon-nums select-none code-line-number react-syntax-highlighter-line-number",
    ),
    (
        Hints::CODE_LINE,
        "line code-line token-line ec-line cm-line view-line blob-code hljs-ln-code crayon-line react-code-text",
    ),
    (Hints::CODE_EDITOR, "cm-content CodeMirror-code view-lines crayon-pre react-code-lines"),
    (
        Hints::CODE_LABEL,
        "lang language-name language-label code-lang code-language code-label code-header code-title filename code-toolbar-label",
    ),
    (
        Hints::PAGER,
        "navheader navfooter pagination-nav prev-next-area rst-footer-buttons skip-link",
    ),
    (Hints::SIGNATURE, "code-header sig sig-object"),
    (
        Hints::CALLOUT,
        "note warning caution important tip danger alert markdown-alert custom-block starlight-aside hint",
    ),
    (Hints::FOOTNOTE, "doc-noteref doc-footnote doc-endnote reference"),
    (
        Hints::MATH,
        "math katex katex-display mjx-container mwe-math-element arithmatex math-renderer",
    ),
    (
        Hints::MATH_RENDERING,
        "MathJax MathJax_Preview MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML MJXc-display",
    ),
    (Hints::TAB, "tab tabs__item tab-button tab-link tab-title sphinx-tabs-tab"),
    (Hints::TAB_LIST, "tablist tabbed-labels nav-tabs tabs tab-list tab-buttons tab-nav"),
    (
        Hints::TAB_PANEL,
        "tab-pane tab-panel tab__content tabbed-block tab-content tabcontent sd-tab-content sphinx-tabs-panel tabs-panel tabs__panel",
    ),
    (
        Hints::ICON_FONT,
        "material-icons material-icons-outlined material-symbols-outlined material-symbols-rounded mat-icon",
    ),
    (Hints::USER_NAME, "user-details user-name message-name"),
    (Hints::TABLE, "ltx_tabular table d-table divTable"),
    (Hints::BLOCK, "block d-block paragraph ltx_para"),
    (Hints::POPUP, "ttc"),
    (Hints::CODE_LINE, "ltx_listingline"),
];
