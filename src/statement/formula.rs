//! What a statement says, as a tree: a value, a comparison, or a call such as `distinct(a)`.

/// A phrase stands for no more facts, however many names it lists.
const MOST_VARIANTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Formula {
    pub head: Head,
    pub parts: Vec<Formula>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Head {
    Number(String),
    Text(String),
    /// Its parts are its subscripts.
    Name(String),
    /// An operator too, and `list` for anything in brackets with commas.
    Call(String),
    /// The signs between its parts.
    Chain(Vec<String>),
    /// `a_1, …, a_n`. Its parts are `a_i`, `1` and `n`, and this is its `i`.
    Run(String),
    Dots,
}

impl Formula {
    pub fn new(head: Head, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { head, parts: parts.into_iter().collect() }
    }

    pub fn number(value: i128) -> Self {
        Self::new(Head::Number(value.to_string()), [])
    }

    pub fn text(text: &str) -> Self {
        Self::new(Head::Text(text.to_owned()), [])
    }

    pub fn name(name: &str) -> Self {
        Self::new(Head::Name(name.to_owned()), [])
    }

    pub fn call(name: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Head::Call(name.to_owned()), parts)
    }

    /// The fact that some of a sentence is not understood.
    pub fn doubt() -> Self {
        Self::call("doubt", [])
    }

    pub fn compare(left: Self, sign: &str, right: Self) -> Self {
        Self::new(Head::Chain(vec![sign.to_owned()]), [left, right])
    }

    /// `a <= b <= c`
    pub fn rising(three: [Self; 3]) -> Self {
        Self::new(Head::Chain(vec!["<=".to_owned(); 2]), three)
    }

    pub fn plus(self, more: i128) -> Self {
        match (self.constant(), more) {
            (_, 0) => self,
            (Some(value), _) => Self::number(value.saturating_add(more)),
            (None, _) => match (self.called(), self.parts.get(1).and_then(Self::constant)) {
                ("+", Some(known)) => self.parts[0].clone().plus(more.saturating_add(known)),
                ("-", Some(known)) => self.parts[0].clone().plus(more.saturating_sub(known)),
                _ => Self::call(
                    if more < 0 { "-" } else { "+" },
                    [self, Self::number(more.saturating_abs())],
                ),
            },
        }
    }

    /// The name of the call, or nothing if it is none.
    pub fn called(&self) -> &str {
        if let Head::Call(name) = &self.head { name } else { "" }
    }

    /// The name without its subscripts.
    pub fn stem(&self) -> Option<&str> {
        if let Head::Name(name) = &self.head { Some(name) } else { None }
    }

    /// The name, if it has no subscripts.
    pub fn bare_name(&self) -> Option<&str> {
        self.stem().filter(|_| self.parts.is_empty())
    }

    /// A literal's letters, or a number's digits.
    pub fn spelling(&self) -> Option<&str> {
        if let Head::Text(text) | Head::Number(text) = &self.head { Some(text) } else { None }
    }

    /// The items of a list, or else itself.
    pub fn items(&self) -> &[Self] {
        if self.called() == "list" { &self.parts } else { std::slice::from_ref(self) }
    }

    /// Itself and all that is within it, outermost first.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.all().iter().any(|it| it.stem() == Some(name))
    }

    /// Each comparison of a chain, as its two sides and its sign.
    pub fn links(&self) -> impl Iterator<Item = (&Self, &str, &Self)> {
        let signs = if let Head::Chain(signs) = &self.head { &signs[..] } else { &[] };
        signs
            .iter()
            .zip(self.parts.windows(2))
            .map(|(sign, sides)| (&sides[0], sign.as_str(), &sides[1]))
    }

    /// With another formula wherever `change` has one.
    pub fn replaced(&self, change: &impl Fn(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| {
            Self::new(self.head.clone(), self.parts.iter().map(|it| it.replaced(change)))
        })
    }

    pub fn with(&self, name: &str, value: &Self) -> Self {
        self.replaced(&|it| (it.bare_name() == Some(name)).then(|| value.clone()))
    }

    /// One formula with this head for each way to take one choice for every part.
    pub fn variants(
        head: &Head,
        choices: impl IntoIterator<Item = Vec<Self>>,
    ) -> Option<Vec<Self>> {
        let mut variants = vec![Self::new(head.clone(), [])];
        for choice in choices {
            if variants.len() * choice.len() > MOST_VARIANTS {
                return None;
            }
            let longer = |known: &Self, part: &Self| {
                Self::new(head.clone(), known.parts.iter().chain([part]).cloned())
            };
            variants = variants
                .iter()
                .flat_map(|known| choice.iter().map(move |part| longer(known, part)))
                .collect();
        }
        Some(variants)
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// How much greater it is than another, if that is the same whatever the names stand for.
    pub fn excess_over(&self, other: &Self) -> Option<i128> {
        // Two sets of values that are unlike for different names, and small enough for `2^n`.
        let [first, second] = [31, 17].map(|factor: u32| {
            let of = |name: &str| {
                Some(i128::from(
                    name.bytes().fold(0, |sum: u32, it| (sum + u32::from(it)) * factor % 53) + 5,
                ))
            };
            self.value(&of)?.checked_sub(other.value(&of)?)
        });
        first.filter(|_| first == second)
    }

    fn value(&self, of_name: &impl Fn(&str) -> Option<i128>) -> Option<i128> {
        let part = |at: usize| self.parts.get(at)?.value(of_name);
        match (&self.head, self.called()) {
            (Head::Number(digits), _) => digits.parse().ok(),
            (Head::Name(name), _) => of_name(name),
            (_, "negative") => part(0)?.checked_neg(),
            (_, "+") => part(0)?.checked_add(part(1)?),
            (_, "-") => part(0)?.checked_sub(part(1)?),
            (_, "*") => part(0)?.checked_mul(part(1)?),
            (_, "/") => part(0)?.checked_div(part(1)?),
            (_, "^") => part(0)?.checked_pow(part(1)?.try_into().ok()?),
            _ => None,
        }
    }

    /// Its letters and digits in a row, as in the name `S_AB`. `None` if it has any sign.
    pub fn flat(&self) -> Option<String> {
        let own = match &self.head {
            Head::Name(text) | Head::Number(text) => text.clone(),
            _ if self.called() == "*" => String::new(),
            _ => return None,
        };
        self.parts.iter().try_fold(own, |text, part| Some(text + &part.flat()?))
    }

    /// What goes from one to the other, as `a_i` does from `a_1` to `a_n`.
    pub fn run(first: &Self, last: &Self) -> Option<Self> {
        let letter = ["i", "j", "k"].into_iter().find(|it| !first.mentions(it))?;
        let mut ends = None;
        let each = Self::between(first, last, first.constant().is_some(), letter, &mut ends)?;
        Some(Self::new(Head::Run(letter.to_owned()), [each].into_iter().chain(ends?)))
    }

    fn between(
        first: &Self,
        last: &Self,
        may_differ: bool,
        letter: &str,
        ends: &mut Option<[Self; 2]>,
    ) -> Option<Self> {
        if first == last {
            return Some(first.clone());
        } else if may_differ {
            let pair = [first.clone(), last.clone()];
            return (*ends.get_or_insert(pair.clone()) == pair).then(|| Self::name(letter));
        }
        let is_alike = first.head == last.head && first.parts.len() == last.parts.len();
        let pairs = first.parts.iter().zip(&last.parts);
        let parts = pairs.map(|(ours, theirs)| {
            Self::between(ours, theirs, first.stem().is_some(), letter, ends)
        });
        Some(Self::new(first.head.clone(), parts.collect::<Option<Vec<_>>>().filter(|_| is_alike)?))
    }

    /// The same items with a run for each stretch around dots.
    pub fn with_runs(items: &[Self]) -> Option<Vec<Self>> {
        let Some(dots) = items.iter().position(|it| it.head == Head::Dots) else {
            return Some(items.to_vec());
        };
        let (before, after) = (&items[..dots], &items[dots + 1..]);
        let model = before.last()?;
        let is_alike =
            |it: &&Self| *it == model || it.head != Head::Dots && Self::run(model, it).is_some();
        let [from, to] = [
            dots - before.iter().rev().take_while(is_alike).count(),
            after.iter().take_while(is_alike).count(),
        ];
        let run = Self::run(&before[from], after[..to].last()?)?;
        let steps_by_one = before.get(from + 1).is_none_or(|second| {
            Self::run(&before[from], second)
                .is_some_and(|it| it.parts[2].excess_over(&it.parts[1]) == Some(1))
        });
        steps_by_one.then_some([&before[..from], &[run], &Self::with_runs(&after[to..])?].concat())
    }

    /// Two subscripts that were written with no comma, as in `A_{1W}` or `A_{ij}`.
    pub fn split_in_two(&self) -> Option<[Self; 2]> {
        let single = |text: &str| text.parse().map_or(Self::name(text), Self::number);
        match (&self.head, &self.parts[..]) {
            (Head::Number(text) | Head::Name(text), _) if text.len() == 2 && text.is_ascii() => {
                let second = single(&text[1..]);
                Some([single(&text[..1]), Self::new(second.head, self.parts.clone())])
            }
            (_, [first, second]) if self.called() == "*" => Some([first.clone(), second.clone()]),
            _ => None,
        }
    }

    /// With `H*W` for `HW`.
    pub fn with_products(&self) -> Self {
        self.replaced(&|it| {
            let is_two_capitals = it
                .bare_name()
                .is_some_and(|it| it.len() == 2 && it.bytes().all(|it| it.is_ascii_uppercase()));
            Some(Self::call("*", it.split_in_two().filter(|_| is_two_capitals)?))
        })
    }
}
