//! One line of the input, as far as the sentences have told it.

use crate::statement::formula::{Formula, Head};
use crate::statement::layout::{Field, Part, Span};
use crate::statement::tokens::is_among;

/// A line, or many that are alike.
#[derive(Default)]
pub(super) struct Announced {
    pub rows: Option<Formula>,
    /// Whether it is called the first, which a second line is only in a test case.
    pub is_first: bool,
    pub fields: Vec<Field>,
    /// "n integers", until the array has a name.
    pub open_count: Option<Formula>,
    /// "a string", until it has a name.
    pub is_open_text: bool,
    /// Whether the count is of a string's letters.
    pub is_spelled: bool,
    /// Whether its values have no names in the statement yet.
    pub has_made_up_names: bool,
    /// Whether a value is written as `a_i`.
    pub is_subscripted: bool,
    /// Its kinds, as in "1 l r", if it has several.
    pub kinds: Vec<Vec<Field>>,
}

impl Announced {
    pub fn add(&mut self, item: &Formula, name: &Formula) {
        let stem = name.stem().unwrap_or_default().to_owned();
        self.is_subscripted |=
            name.parts.iter().any(|it| it.mentions("i")) && !matches!(item.head, Head::Run(_));
        let is_spelled = self.is_spelled;
        let count = self
            .open_count
            .take_if(|it| it.constant().is_none() || is_spelled && it.constant() > Some(1))
            .map(|it| Span::of_count(it.replaced(&named)));
        let span = match &item.head {
            Head::Run(_) => Some(Span {
                first: item.parts[1].replaced(&named),
                last: item.parts[2].replaced(&named).with_products(),
            }),
            _ => count,
        };
        self.fields.push(match span {
            Some(span)
                if is_spelled && self.fields.is_empty() && !matches!(item.head, Head::Run(_)) =>
            {
                Field::Letters(stem, span)
            }
            Some(span)
                if self.rows.as_ref() == Some(&span.last)
                    && name.parts.len() == 1
                    && matches!(item.head, Head::Run(_)) =>
            {
                Field::Single(stem)
            }
            Some(span) => Field::Array(stem, span),
            None => Field::Single(single_name(name)),
        });
    }

    pub fn forget_names(&mut self) {
        if let Some(Field::Array(_, span) | Field::Letters(_, span)) = self.fields.first() {
            self.open_count = Some(span.count());
        }
        (self.fields, self.has_made_up_names) = (Vec::new(), false);
    }

    pub fn parts(&self, usual_count: Option<&Formula>) -> Vec<Part> {
        // "four integers a_i" is an array too.
        let count = self
            .open_count
            .as_ref()
            .filter(|it| it.constant() > Some(1))
            .or(usual_count.filter(|_| self.is_subscripted && self.rows.is_none()));
        let fields = match (&self.fields[..], count) {
            ([Field::Single(name)], Some(count)) => {
                vec![Field::Array(name.clone(), Span::of_count(count.clone()))]
            }
            (fields, _) => fields.to_vec(),
        };
        match self.rows.as_ref().map(|count| Span::of_count(count.replaced(&named))) {
            Some(span) if self.kinds.len() > 1 => {
                vec![Part::Cases(span, vec![Part::Either(self.kinds.clone())])]
            }
            _ if fields.is_empty() => Vec::new(),
            // "The next two lines contain the strings a and b"
            Some(span)
                if span.last.constant() == Some(fields.len() as i128) && !self.is_subscripted =>
            {
                fields.into_iter().map(|it| Part::Line(vec![it])).collect()
            }
            Some(span) => vec![Part::Rows(span, vec![Part::Line(fields)])],
            None => vec![Part::Line(fields)],
        }
    }
}

fn named(name: &Formula) -> Option<Formula> {
    name.stem().map(|_| Formula::name(&single_name(name)))
}

/// A subscript stays in the name, as in `x_1` or `s_x`, unless it counts rows.
pub(super) fn single_name(name: &Formula) -> String {
    let counts_rows = |it: &&Formula| it.bare_name().is_some_and(|it| is_among("i j k p q ij", it));
    let kept = name.parts.iter().filter(|it| !counts_rows(it)).filter_map(Formula::flat);
    let (stem, kept) = (name.stem().unwrap_or_default(), String::from_iter(kept));
    if kept.is_empty() { stem.to_owned() } else { format!("{stem}_{kept}") }
}
