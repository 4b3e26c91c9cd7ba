//! Reads a formula from the middle of a sentence, as far as it goes.

use super::formula::{Formula, Head};
use super::tokens::{Kind, Token, is_among};

const FUNCTIONS: &str = "min max abs sum len floor gcd";
const MOST_DEPTH: usize = 12;

/// What stands between a place and `end`.
#[derive(Clone)]
pub(super) struct Found {
    pub end: usize,
    pub formulas: Vec<Formula>,
}

#[derive(Clone, Copy)]
pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    pub at: usize,
    depth: usize,
    /// Whether this is what a phrase means, where any name may be called, with comparisons too.
    is_meaning: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self { tokens, at, depth: 0, is_meaning: false }
    }

    /// All of what a phrase means, with `;` between its facts.
    pub fn meaning(tokens: &'a [Token]) -> Option<Vec<Formula>> {
        let mut parser = Self { is_meaning: true, ..Self::new(tokens, 0) };
        let mut facts = Vec::new();
        while parser.peek().is_some() {
            facts.push(parser.argument()?);
            parser.skip(";");
        }
        Some(facts)
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn skip(&mut self, text: &str) -> bool {
        let is_there = self.peek().is_some_and(|it| it.text == text && it.kind != Kind::Quoted);
        self.at += usize::from(is_there);
        is_there
    }

    /// Goes back to where it was, unless this reads something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self { depth: self.depth + 1, ..*self };
        let found = (ahead.depth < MOST_DEPTH * 4).then(|| read(&mut ahead))??;
        self.at = ahead.at;
        Some(found)
    }

    fn sign_among(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        signs.iter().copied().find(|sign| self.skip(sign))
    }

    fn comparison(&mut self) -> Option<String> {
        let sign = self.peek().filter(|it| it.is_comparison())?;
        self.at += 1;
        Some(sign.text.clone())
    }

    pub fn term(&mut self) -> Option<Formula> {
        let mut terms = vec![self.product()?];
        let mut signs = Vec::new();
        while let Some((sign, term)) = self
            .attempt(|it| Some((it.sign_among(&["+", "-"])?, it.dots().or_else(|| it.product())?)))
        {
            signs.push(sign);
            terms.push(term);
        }
        if terms.iter().any(|it| it.head == Head::Dots) {
            let summed = |it: Formula| {
                if matches!(it.head, Head::Run(_)) { Formula::call("sum", [it]) } else { it }
            };
            terms = Formula::with_runs(&terms)
                .filter(|_| !signs.contains(&"-"))?
                .into_iter()
                .map(summed)
                .collect();
        }
        let first = terms.remove(0);
        Some(
            signs
                .into_iter()
                .zip(terms)
                .fold(first, |left, (sign, right)| Formula::call(sign, [left, right])),
        )
    }

    fn dots(&mut self) -> Option<Formula> {
        self.skip("…").then(|| Formula::new(Head::Dots, []))
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.signed()?;
        while let Some((sign, factor)) = self.attempt(|it| {
            let sign = it
                .sign_among(&["*", "/", "%"])
                .or_else(|| it.is_at_factor(&product).then_some("*"))?;
            Some((sign, it.signed()?))
        }) {
            product = Formula::call(sign, [product, factor]);
        }
        Some(product)
    }

    /// Whether a product goes on without a sign, as in `2n`. `a_1 a_2` is a list.
    fn is_at_factor(&self, product: &Formula) -> bool {
        let (Some(next), Some(last)) = (self.peek(), self.tokens[..self.at].last()) else {
            return false;
        };
        let is_near = !next.has_space_before
            || last.kind == Kind::Number && next.formula.is_some() && next.formula == last.formula;
        is_near
            && next.formula == last.formula
            && (next.kind == Kind::Name && product.stem() != Some(&next.text)
                || next.is("(")
                || next.is("\\frac"))
    }

    fn signed(&mut self) -> Option<Formula> {
        if let Some(value) = self.attempt(|it| it.skip("-").then(|| it.signed())?) {
            return Some(Formula::call("negative", [value]));
        }
        let base = self.attempt(Self::operand)?;
        Some(match self.attempt(|it| it.skip("^").then(|| it.script())?) {
            Some(exponent) => Formula::call("^", [base].into_iter().chain(exponent)),
            None => base,
        })
    }

    /// What is raised or lowered.
    fn script(&mut self) -> Option<Vec<Formula>> {
        if self.skip("{") {
            return self.items_up_to("}");
        } else if self.skip("(") {
            return self.items_up_to(")");
        }
        let token = self.peek().filter(|it| matches!(it.kind, Kind::Name | Kind::Number))?;
        self.at += 1;
        let head = if token.kind == Kind::Name { Head::Name } else { Head::Number };
        Some(vec![Formula::new(head(token.text.clone()), [])])
    }

    pub fn operand(&mut self) -> Option<Formula> {
        let token = self.peek()?;
        self.at += 1;
        let text = token.text.as_str();
        let is_opened = self.peek().is_some_and(|it| it.is("(") || it.is("\\{") || it.is("{"));
        let one = |mut items: Vec<Formula>| items.pop().filter(|_| items.is_empty());
        match (token.kind, text) {
            (Kind::Number, _) => Some(Formula::new(Head::Number(text.to_owned()), [])),
            (Kind::Quoted, _) => Some(Formula::text(text)),
            (Kind::Name | Kind::Word, _)
                if is_opened && (self.is_meaning || is_among(FUNCTIONS, text)) =>
            {
                let inside = self.operand()?;
                Some(Formula::call(
                    text,
                    if inside.called() == "tuple" || inside.called() == "set" {
                        inside.parts
                    } else {
                        vec![inside]
                    },
                ))
            }
            (Kind::Name, _) => self.subscripted(text),
            (_, "(") => {
                let items = self.items_up_to(")")?;
                let is_tuple = items.len() != 1 || matches!(items[0].head, Head::Run(_));
                if is_tuple { Some(Formula::call("tuple", items)) } else { one(items) }
            }
            (_, "{") => self.items_up_to("}").map(|items| {
                if items.len() == 1 { items[0].clone() } else { Formula::call("set", items) }
            }),
            (_, "[") => Some(Formula::call("list", self.items_up_to("]")?)),
            (_, "\\{") => Some(Formula::call("set", self.items_up_to("\\}")?)),
            (_, "|") => Some(Formula::call("size", [self.term().filter(|_| self.skip("|"))?])),
            (_, "⌊") => Some(Formula::call("floor", [one(self.items_up_to("⌋")?)?])),
            (_, "\\frac") => Some(Formula::call("/", [one(self.script()?)?, one(self.script()?)?])),
            (_, "∑") => self.sum(),
            _ => None,
        }
    }

    /// What follows `∑`.
    fn sum(&mut self) -> Option<Formula> {
        let range = self.attempt(|it| {
            let letter = (it.skip("_") && it.skip("{")).then(|| it.operand())??;
            let first = it.skip("=").then(|| it.term())??;
            let last = (it.skip("}") && it.skip("^")).then(|| it.script())??;
            Some((letter.bare_name()?.to_owned(), [first, last.first()?.clone()]))
        });
        let each = self.product()?;
        Some(Formula::call(
            "sum",
            [match range {
                Some((letter, ends)) => {
                    Formula::new(Head::Run(letter), [each].into_iter().chain(ends))
                }
                None => each,
            }],
        ))
    }

    fn subscripted(&mut self, name: &str) -> Option<Formula> {
        let mut named = Formula::name(name);
        while let Some(subscripts) = self.attempt(|it| match it.peek()? {
            next if next.is("[") && !next.has_space_before => {
                it.skip("[").then(|| it.items_up_to("]"))?
            }
            _ => it.skip("_").then(|| it.script())?,
        }) {
            named.parts.extend(subscripts);
        }
        let field = self.attempt(|it| {
            let is_tight = it.skip(".") && !it.peek()?.has_space_before;
            is_tight.then(|| it.sign_among(&["length", "size", "val"]))?
        });
        if field.is_some() {
            self.attempt(|it| (it.skip("(") && it.skip(")")).then_some(()));
        }
        Some(match field {
            Some("val") => Formula::call("node_value", [named]),
            Some(_) => Formula::call("len", [named]),
            None => named,
        })
    }

    fn argument(&mut self) -> Option<Formula> {
        let (mut parts, mut signs) = (vec![self.dots().or_else(|| self.term())?], Vec::new());
        while let Some(sign) = self.is_meaning.then(|| self.comparison()).flatten() {
            signs.push(sign);
            parts.push(self.term()?);
        }
        if signs.is_empty() { parts.pop() } else { Some(Formula::new(Head::Chain(signs), parts)) }
    }

    fn items_up_to(&mut self, closing: &str) -> Option<Vec<Formula>> {
        let mut items: Vec<Formula> = Vec::new();
        while !self.skip(closing) {
            let is_near_dots =
                items.last().is_none_or(|it| it.head == Head::Dots) || self.peek()?.is("…");
            (self.skip(",") || is_near_dots).then_some(())?;
            items.push(self.attempt(Self::argument)?);
        }
        Formula::with_runs(&items)
    }

    /// Each way in which a list of terms may end, the longest first.
    pub fn lists(&mut self, takes_and: bool) -> Vec<Found> {
        let (mut items, mut found): (Vec<Formula>, _) = (Vec::new(), Vec::new());
        while let Some(item) = self.attempt(|it| {
            let is_parted = !items.is_empty() && it.skip(",") | (takes_and && it.skip("and"));
            let item = it.dots().or_else(|| it.term())?;
            let needs_no_comma = |last: &Formula| {
                [last, &item].iter().any(|it| it.head == Head::Dots)
                    || [last, &item].iter().all(|it| it.stem().is_some() && !it.parts.is_empty())
            };
            (is_parted || items.last().is_none_or(needs_no_comma)).then_some(item)
        }) {
            items.push(item);
            found.extend(
                Formula::with_runs(&items).map(|formulas| Found { end: self.at, formulas }),
            );
        }
        found.reverse();
        found
    }

    /// Each way in which a chain of comparisons may end, the longest first. Its sides may be lists,
    /// as in `1 ≤ a, b ≤ n`, and it then stands for one chain for each item.
    pub fn relations(&mut self) -> Vec<Found> {
        let Some(first) = self.lists(false).into_iter().next() else { return Vec::new() };
        self.at = first.end;
        let (mut sides, mut signs, mut found) = (vec![first.formulas], Vec::new(), Vec::new());
        while let Some(sign) = self.comparison() {
            signs.push(sign);
            if let Some(dots) = self.dots() {
                sides.push(vec![dots]);
                continue;
            }
            let lists = self.lists(false);
            let (Some(longest), Some(single)) = (lists.first(), lists.last()) else {
                return Vec::new();
            };
            let after = Self { at: longest.end, ..*self };
            let goes_on = after.peek().is_some_and(Token::is_comparison);
            let is_one_chain = lists.len() == 1
                || goes_on && after.is_middle(&sides, &signs, &longest.formulas, single.end);
            if goes_on && is_one_chain {
                sides.push(longest.formulas.clone());
                self.at = longest.end;
                continue;
            }
            // Where another chain follows, this one has only the first item, or a run such as `1, …, n`.
            let is_end = |it: &&Found| !goes_on || it.end < longest.end && it.formulas.len() == 1;
            for last in lists.iter().filter(is_end) {
                let chains = chains(&sides, &signs, &last.formulas);
                found.extend(chains.map(|formulas| Found { end: last.end, formulas }));
            }
            break;
        }
        found
    }

    /// Whether a list between two signs is the middle of one chain, and not the end of one and the
    /// start of another. It is at the second sign, and the first comma is at `comma`.
    fn is_middle(
        mut self,
        sides: &[Vec<Formula>],
        signs: &[String],
        list: &[Formula],
        comma: usize,
    ) -> bool {
        let is_between_formulas =
            self.tokens[comma].formula.is_none() && self.tokens[comma - 1].formula.is_some();
        let (Some(next), Some(last)) = (self.comparison(), signs.last()) else { return false };
        let is_same_way = [&["<", "<="], &[">", ">="]]
            .iter()
            .any(|way| way.contains(&next.as_str()) && way.contains(&last.as_str()));
        let is_new = |it: &Formula| {
            it.constant().is_none()
                && !it.called().contains(['+', '-', '^'])
                && !sides.iter().flatten().any(|known| known == it)
        };
        let begins_chain =
            self.term().is_some_and(|it| it.constant().is_none()) && self.comparison().is_some();
        is_same_way
            && list.iter().all(is_new)
            && (signs.len() == 1 || !begins_chain && !is_between_formulas)
    }
}

fn chains(sides: &[Vec<Formula>], signs: &[String], last: &[Formula]) -> Option<Vec<Formula>> {
    if let ([names], [sign], [first, ..]) = (sides, signs, last)
        && sign == "="
        && (last.len() > 1 || matches!(first.head, Head::Run(_)))
    {
        // `t = 1, 2` and `i = 1, …, n` list the values that a name takes.
        let among = |name: &Formula| {
            Formula::compare(name.clone(), "∈", Formula::call("set", last.to_vec()))
        };
        return last
            .iter()
            .all(|it| it.stem().is_none())
            .then(|| names.iter().map(among).collect());
    }
    Formula::variants(&Head::Chain(signs.to_vec()), sides.iter().cloned().chain([last.to_vec()]))
}
