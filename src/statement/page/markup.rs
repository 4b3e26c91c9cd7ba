//! HTML and Markdown as lines of text, with each formula between `$` and code between backticks.

use std::fmt::Write;

use pulldown_cmark::{Options, Parser};
use scraper::{ElementRef, Html, Node, Selector};

use super::{Line, Look};
use crate::text::pattern;

/// Where the sites keep the statement, apart from their menus.
const STATEMENT: &str =
    "#task-statement, .problem-statement, #problem-body, [data-track-load=description_content]";
/// What a reader does not see, or sees in another form too.
const UNSEEN: &str = "head, style, script:not([type^='math/tex']), noscript, template, nav, button, svg, [hidden], \
    [style*='display:none'], [style*='display: none'], .btn-copy, .div-btn-copy, .input-output-copier, \
    span[class^=MathJax], div[class^=MathJax], .MJX_Assistive_MathML, .katex-html, mjx-math, .mjx-copytext, #problem-lang-base64";
const FORMULA: &str = "var, math, script, .tex-span";
const CODE: &str = "code, tt, .tex-font-style-tt";
const HEADING: &str = "h1, h2, h3, h4, h5, h6, .section-title";
const BLOCKS: [&str; 14] = [
    "p",
    "div",
    "li",
    "br",
    "ul",
    "ol",
    "tr",
    "hr",
    "section",
    "blockquote",
    "table",
    "details",
    "summary",
    "center",
];
/// No statement nests more deeply, and the walk must not run out of stack.
const MOST_DEPTH: usize = 200;

/// A page's lines, and those of them that are its statement.
pub(super) struct Rendered {
    pub all: Vec<Line>,
    pub statement: Vec<Line>,
}

pub(super) fn of_markdown(text: &str) -> Rendered {
    // Markdown must not take `_` and `*` in a formula for emphasis.
    let spans = pattern(r"(?s)```.*?```|`[^`\n]*`|\$+[^$\n]+\$+");
    // Nor an indented tag for code.
    let text = pattern(r"(?m)^[ \t]+(</?(?:li|ul|ol|p)\b)").replace_all(text, "$1");
    let shielded = spans.replace_all(&text, |span: &regex_lite::Captures| {
        if span[0].starts_with('`') || span[0].contains("</") {
            return span[0].to_owned();
        }
        let escaped = |it: char| match "\\_*[]<>`~|".contains(it) {
            true => format!("&#{};", it as u32),
            false => it.to_string(),
        };
        span[0].chars().map(escaped).collect()
    });
    let mut html = String::new();
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let events = Parser::new_ext(&shielded, options).map(|event| match event {
        // Such pages are seldom wrapped, and often have an input's lines one below the other.
        pulldown_cmark::Event::SoftBreak => pulldown_cmark::Event::HardBreak,
        other => other,
    });
    pulldown_cmark::html::push_html(&mut html, events);
    of_html(&html)
}

pub(super) fn of_html(text: &str) -> Rendered {
    let page = Html::parse_document(text);
    let english = page.select(&selector(".lang-en")).next();
    let statement = english.or_else(|| page.select(&selector(STATEMENT)).next());
    let all = lines_of(page.root_element());
    Rendered { statement: statement.map_or_else(|| all.clone(), lines_of), all }
}

fn selector(text: &str) -> Selector {
    Selector::parse(text).expect("the selector is valid")
}

fn lines_of(element: ElementRef) -> Vec<Line> {
    let [unseen, formula, code, heading] = [UNSEEN, FORMULA, CODE, HEADING].map(selector);
    let mut walk = Walk {
        unseen,
        formula,
        code,
        heading,
        lines: Vec::new(),
        text: String::new(),
        look: Look::Prose,
        is_marked: false,
    };
    walk.children(element, 0);
    walk.end_line();
    walk.lines
}

struct Walk {
    unseen: Selector,
    formula: Selector,
    code: Selector,
    heading: Selector,
    lines: Vec<Line>,
    /// The line so far. All of a preformatted block is one.
    text: String,
    look: Look,
    /// Whether this is inside a formula or code already.
    is_marked: bool,
}

impl Walk {
    fn end_line(&mut self) {
        if self.look == Look::Preformatted {
            return self.text.extend((!self.text.ends_with('\n')).then_some('\n'));
        }
        let text = Vec::from_iter(self.text.split_ascii_whitespace()).join(" ");
        self.lines.extend((!text.trim().is_empty()).then_some(Line { text, look: self.look }));
        self.text.clear();
    }

    fn children(&mut self, element: ElementRef, depth: usize) {
        for child in element.children().filter(|_| depth < MOST_DEPTH) {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.text += text,
                (_, Some(child)) if !self.unseen.matches(&child) => self.element(child, depth + 1),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef, depth: usize) {
        let name = element.value().name();
        self.add_unwritten_heading(element);
        match name {
            "sub" => self.between("_{", element, depth, "}"),
            "sup" => self.between("^{", element, depth, "}"),
            // Older pages have some formulas only as pictures.
            "img" if element.value().classes().any(|it| it == "tex-formula") => {
                self.text += "$\\picture ≤$"
            }
            "pre" if self.look != Look::Preformatted => {
                self.block(Look::Preformatted, element, depth)
            }
            "math" => _ = write!(self.text, "${}$", tex_of(element, depth)),
            _ if self.heading.matches(&element) && self.look == Look::Prose => {
                self.block(Look::Heading, element, depth)
            }
            _ if self.formula.matches(&element) => self.marked("$", element, depth),
            _ if self.code.matches(&element) && self.look != Look::Preformatted => {
                self.marked("`", element, depth)
            }
            _ if BLOCKS.contains(&name) => {
                self.end_line();
                self.children(element, depth);
                self.end_line();
            }
            _ => self.children(element, depth),
        }
    }

    /// Exported statements tell some of their parts only by a class, or by the name of a fence.
    fn add_unwritten_heading(&mut self, element: ElementRef) {
        let fenced = element.child_elements().filter(|_| element.value().name() == "pre");
        let mut classes = fenced.chain([element]).flat_map(|it| it.value().classes());
        let heading = classes.find_map(|class| match class {
            "input-specification" => Some("Input"),
            "output-specification" => Some("Output"),
            _ if element.value().name() != "pre" => None,
            _ if class.starts_with("language-input") => Some("Sample Input"),
            _ => class.starts_with("language-output").then_some("Sample Output"),
        });
        if let Some(heading) = heading {
            self.end_line();
            self.lines.push(Line { text: heading.to_owned(), look: Look::Heading });
        }
    }

    fn between(&mut self, before: &str, element: ElementRef, depth: usize, after: &str) {
        self.text += before;
        self.children(element, depth);
        self.text += after;
    }

    fn marked(&mut self, mark: &str, element: ElementRef, depth: usize) {
        let was_marked = std::mem::replace(&mut self.is_marked, true);
        let mark = if was_marked { "" } else { mark };
        self.between(mark, element, depth, mark);
        self.is_marked = was_marked;
    }

    fn block(&mut self, look: Look, element: ElementRef, depth: usize) {
        self.end_line();
        self.look = look;
        self.children(element, depth);
        let text = std::mem::take(&mut self.text);
        self.lines.push(Line { text: text.trim_matches('\n').to_owned(), look });
        self.look = Look::Prose;
    }
}

/// The source of a formula in MathML, or else the TeX that its elements come to.
fn tex_of(element: ElementRef, depth: usize) -> String {
    let children = Vec::from_iter(element.child_elements().filter(|_| depth < MOST_DEPTH));
    if let Some(source) = children.iter().find(|it| it.value().name() == "annotation") {
        return source.text().collect();
    }
    let parts = Vec::from_iter(children.iter().map(|it| tex_of(*it, depth + 1)));
    match (element.value().name(), &parts[..]) {
        ("msub" | "munder", [base, below]) => format!("{base}_{{{below}}}"),
        ("msup" | "mover", [base, above]) => format!("{base}^{{{above}}}"),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}_{{{below}}}^{{{above}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt" | "mroot", _) => format!("\\sqrt{{{}}}", parts.concat()),
        (_, []) => element.text().collect::<String>().replace('{', "\\{").replace('}', "\\}"),
        _ => parts.concat(),
    }
}
