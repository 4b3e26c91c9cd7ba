//! Parses the constraints: the lines below the first blank one.

mod properties;

use super::expression::{Condition, Expression, Relation, Term};
use super::lexer::{Line, Token};
use super::model::{Format, Literal, Place, Sum, ValueKind, Var};
use super::tokens::{Names, Parsed, Tokens};
use crate::report::nearest;

/// An alphabet has no more characters.
const LARGEST_ALPHABET: usize = 1 << 16;

struct ConstraintParser<'a> {
    format: &'a mut Format,
    /// The arrays that this constraint has named, each with its subscript.
    subscripts: Vec<(Var, String)>,
}

/// A name as a constraint has it: `grid[i]` is `grid`, one level in.
struct Mention {
    var: Var,
    depth: usize,
}

pub(super) fn parse(format: &mut Format, lines: &[Line]) -> Parsed<()> {
    // What is a string decides what `|s|` means, so those lines go first.
    let has_alphabet = |line: &&Line| line.tokens.iter().any(|(it, _)| is_membership(it));
    let (first, rest): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(has_alphabet);
    for line in first.into_iter().chain(rest) {
        let mut tokens = Tokens::of(line);
        loop {
            ConstraintParser { format, subscripts: Vec::new() }.constraint(&mut tokens)?;
            skip_remark(format, &mut tokens);
            if !tokens.skip(",") && !tokens.skip(";") {
                break;
            }
        }
        tokens.skip(".");
        tokens.expect_end()?;
    }
    Ok(())
}

fn is_membership(token: &Token) -> bool {
    *token == Token::Sign("∈") || matches!(token, Token::Name(word) if word == "in")
}

/// A statement follows a constraint with the range of its index, as in `(1 ≤ i ≤ n)`.
fn skip_remark(format: &Format, tokens: &mut Tokens) {
    let mut after = *tokens;
    let inside = std::iter::from_fn(|| {
        Some(after.take()).filter(|it| !matches!(it, Token::Sign(")") | Token::End))
    });
    let is_index = |it: &&Token| matches!(it, Token::Name(name) if ["i", "j"].contains(&&**name) && format.find(name).is_none());
    if inside.filter(is_index).count() > 0 && tokens.is_at_remark() {
        *tokens = after;
    }
}

impl ConstraintParser<'_> {
    fn constraint(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let place = tokens.place();
        let word = match (tokens.peek(), tokens.ahead(1)) {
            (Token::Name(word), Token::Sign("(")) => word.as_str(),
            _ => "",
        };
        match word {
            "distinct" | "sorted" | "permutation" | "binary_tree" => {
                self.property(word, place, tokens)
            }
            "tree" | "graph" => self.graph(word == "tree", place, tokens),
            _ if tokens.is_at_remark() => {
                tokens.take();
                self.comparisons(tokens).and_then(|()| tokens.expect(")"))
            }
            _ if self.is_at_membership(*tokens) => self.membership(tokens),
            _ => self.comparisons(tokens),
        }
    }

    fn is_at_membership(&mut self, mut tokens: Tokens) -> bool {
        let is_list = self.mentions(&mut tokens).is_ok();
        self.subscripts.clear();
        is_list && is_membership(tokens.peek())
    }

    /// `s in "a-z"` or `op in {"push", "pop"}`
    fn membership(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let vars = self.mentions(tokens)?;
        tokens.take();
        let start = *tokens;
        for var in vars {
            let (place, variable) = (start.place(), &self.format.variables[var]);
            let is_count = self
                .format
                .blocks
                .iter()
                .flat_map(|it| &it.times)
                .any(|it| it.variables().contains(&var));
            if is_count || !matches!(variable.kind, ValueKind::Number) {
                return Err(
                    place.error(tr!("`{}` is a count, or has its values already", variable.name))
                );
            }
            *tokens = start;
            self.format.variables[var].kind = match tokens.take() {
                Token::Quoted(text) => ValueKind::Text {
                    alphabet: alphabet(text, place)?,
                    length: self.add_length(var),
                },
                Token::Sign("{") => ValueKind::Choice(choices(tokens)?),
                _ => {
                    return Err(start.expected(&tr!(
                        "characters such as \"a-z\", or words such as {}",
                        "{\"L\", \"R\"}"
                    )));
                }
            };
        }
        Ok(())
    }

    fn add_length(&mut self, var: Var) -> Var {
        let text = &self.format.variables[var];
        let name = format!("len({})", text.name);
        let place = text.place;
        let block = text.block;
        let length = self.format.add_variable(&name, place, block);
        let others = self
            .format
            .blocks
            .iter_mut()
            .filter(|it| it.own.contains(&var) && !it.own.contains(&length));
        others.for_each(|other| other.own.push(length));
        length
    }

    /// A chain such as `1 <= l, r <= n`, in which each of one list is compared with each of the next.
    fn comparisons(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let place = tokens.place();
        let mut lists = vec![self.list(tokens, &[])?];
        while let Some((relation, is_reversed)) = relation(tokens) {
            let next = self.list(tokens, &lists.concat())?;
            for (left, right) in lists[lists.len() - 1]
                .iter()
                .flat_map(|left| next.iter().map(move |right| (left, right)))
            {
                let (left, right) = if is_reversed { (right, left) } else { (left, right) };
                self.require(left.clone(), relation, right.clone(), place);
            }
            lists.push(next);
        }
        if lists.len() == 1 {
            Err(tokens.expected(&tr!("a comparison such as `<=`, or `in`")))
        } else {
            Ok(())
        }
    }

    /// A comma joins names, as in `n, m`. Any other comma begins the next constraint.
    fn list(&mut self, tokens: &mut Tokens, earlier: &[Expression]) -> Parsed<Vec<Expression>> {
        let is_name = |it: &Expression| {
            matches!(it, Expression::Term(Term::Variable(_)) | Expression::Absolute(_))
        };
        let mut list = vec![tokens.expression(self)?];
        while is_name(&list[0]) && tokens.is_at(",") {
            let (mut after, sums) = (*tokens, self.format.sums.len());
            after.take();
            let next =
                after.expression(self).ok().filter(|next| is_name(next) && !earlier.contains(next));
            let begins_another = !earlier.is_empty()
                && (after.is_at("!=") || after.is_at("=") || is_membership(after.peek()));
            let Some(next) = next.filter(|_| !begins_another) else {
                self.format.sums.truncate(sums);
                break;
            };
            list.push(next);
            *tokens = after;
        }
        Ok(list)
    }

    fn require(&mut self, left: Expression, relation: Relation, right: Expression, place: Place) {
        if left != right || relation != Relation::Equal {
            self.format.conditions.push(Condition::new(left, relation, right, place));
        }
    }

    fn mentions(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Var>> {
        let mut vars = Vec::new();
        while vars.is_empty() || tokens.skip(",") {
            let (name, place) = tokens.name()?;
            vars.push(self.mention(name, place, tokens)?.var);
        }
        Ok(vars)
    }

    fn mention(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Mention> {
        // Copied from a page, `A_i` often comes out as `Ai`.
        let bare = name.trim_end_matches(['i', 'j']);
        let splits =
            [(name, ""), name.rsplit_once('_').unwrap_or_default(), (bare, &name[bare.len()..])];
        let found = splits
            .into_iter()
            .find_map(|(stem, subscript)| Some((self.format.find(stem)?, subscript)));
        let is_repeated = |&(var, subscript): &(Var, &str)| {
            subscript.is_empty() || self.format.variables[var].block > 0 || self.is_text(var)
        };
        let (var, subscript) =
            found.filter(is_repeated).ok_or_else(|| self.unknown(name, place))?;
        let mut subscript = subscript.to_owned();
        while tokens.skip("[") {
            subscript += tokens.name()?.0;
            tokens.expect("]").map_err(|_| neighbours(place))?;
        }
        let depth = subscript.chars().count();
        let differs = |(other, known): &(Var, String)| {
            *other == var && !known.starts_with(&subscript) && !subscript.starts_with(known)
        };
        if subscript.contains(|c: char| !c.is_alphabetic()) || self.subscripts.iter().any(differs) {
            return Err(neighbours(place));
        }
        self.subscripts.push((var, subscript));
        Ok(Mention { var, depth })
    }

    fn is_text(&self, var: Var) -> bool {
        matches!(self.format.variables[var].kind, ValueKind::Text { .. })
    }

    fn unknown(&self, name: &str, place: Place) -> super::FormatError {
        let names = Vec::from_iter(
            self.format.variables.iter().map(|it| &*it.name).filter(|it| !it.contains('(')),
        );
        place.error(match nearest(name, &names) {
            Some(near) => tr!("the layout has no `{name}`: did you mean `{near}`?", name, near),
            None => tr!("the layout has no `{name}`: it has {}", names.join(", "), name),
        })
    }

    /// Of a string, of an array, or of the repeat that a number stands under.
    fn length(
        &self,
        Mention { var, depth }: Mention,
        prefers_text: bool,
        place: Place,
    ) -> Parsed<Expression> {
        let variable = &self.format.variables[var];
        let repeat = match (&variable.kind, variable.dimensions.get(depth)) {
            (&ValueKind::Text { length, .. }, dimension)
                if dimension.is_none() || prefers_text && depth == 0 =>
            {
                return Ok(Expression::of(length));
            }
            (_, Some(&dimension)) => Some(dimension),
            _ => variable
                .scope(self.format)
                .filter(|&it| self.format.blocks[it].ending != Default::default()),
        };
        repeat.and_then(|it| self.format.blocks[it].times.clone()).ok_or_else(|| {
            place.error(tr!("`{0}` has no length: if it is a string, give its characters, as in `{0} in \"a-z\"`", variable.name))
        })
    }
}

impl Names for ConstraintParser<'_> {
    fn named(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Expression> {
        if name == "sum" && (tokens.is_at("(") || self.format.find(name).is_none()) {
            let term = tokens.product_in_brackets(self)?;
            let has_only_names = term.terms().len() == term.variables().len();
            let innermost =
                term.variables().into_iter().map(|var| self.format.variables[var].block).max();
            let block = innermost
                .filter(|_| has_only_names)
                .ok_or_else(|| place.error(tr!("a sum is of names, as in `sum(n)`")))?;
            self.format.sums.push(Sum { term, block });
            return Ok(Expression::Term(Term::Sum(self.format.sums.len() - 1)));
        } else if name == "len" && tokens.skip("(") {
            let (name, place) = tokens.name()?;
            let mention = self.mention(name, place, tokens)?;
            return tokens.expect(")").and_then(|()| self.length(mention, true, place));
        }
        let mention = self.mention(name, place, tokens)?;
        if tokens.is_at(".")
            && matches!(tokens.ahead(1), Token::Name(word) if word == "length" || word == "size")
        {
            tokens.take();
            tokens.take();
            if tokens.is_at("(") && *tokens.ahead(1) == Token::Sign(")") {
                tokens.take();
                tokens.take();
            }
            return self.length(mention, false, place);
        }
        let is_word = |word: &Literal| word.text.parse::<i128>().is_err();
        match &self.format.variables[mention.var].kind {
            ValueKind::Text { .. } => {
                Err(place.error(tr!("`{name}` is a string: its length is `len({name})`", name)))
            }
            ValueKind::Choice(words) if words.iter().any(is_word) => {
                Err(place.error(tr!("`{name}` is a word, which cannot be compared", name)))
            }
            _ => Ok(Expression::of(mention.var)),
        }
    }

    /// The length of a string, or the absolute value of a number.
    fn in_bars(&mut self, tokens: &mut Tokens) -> Parsed<Expression> {
        let mut after = *tokens;
        match after
            .name()
            .and_then(|(name, place)| Ok((self.mention(name, place, &mut after)?, place)))
        {
            Ok((mention, place)) if self.is_text(mention.var) => {
                *tokens = after;
                self.length(mention, true, place)
            }
            _ => Ok(Expression::Absolute(tokens.expression(self)?.into())),
        }
    }
}

fn neighbours(place: Place) -> super::FormatError {
    place.error(tr!("a constraint holds for each element alone: for their order, write `sorted(…)` or `distinct(…)`"))
}

/// Takes a comparison sign, and says whether the greater side comes first.
fn relation(tokens: &mut Tokens) -> Option<(Relation, bool)> {
    use Relation::*;
    let signs =
        [("<=", AtMost), ("<", Less), (">=", AtMost), (">", Less), ("=", Equal), ("!=", Unequal)];
    signs
        .into_iter()
        .find(|(sign, _)| tokens.skip(sign))
        .map(|(sign, it)| (it, sign.starts_with('>')))
}

/// A dash between two letters or two digits stands for all from one to the other.
fn alphabet(text: &str, place: Place) -> Parsed<Vec<char>> {
    let mut letters = Vec::new();
    let mut rest = &Vec::from_iter(text.chars())[..];
    while let [first, after @ ..] = rest {
        rest = match after {
            ['-', last, after @ ..]
                if first.is_alphanumeric() && last.is_alphanumeric() && first < last =>
            {
                letters.extend((*first..=*last).take(LARGEST_ALPHABET));
                after
            }
            _ => {
                letters.push(*first);
                after
            }
        };
    }
    let mut seen = std::collections::HashSet::new();
    letters.retain(|&letter| (letter == ' ' || !letter.is_whitespace()) && seen.insert(letter));
    // A space is never the simplest, since no line may begin or end with one.
    letters.sort_by_key(|&letter| letter == ' ');
    match letters.first().is_some_and(|&first| first != ' ') && letters.len() <= LARGEST_ALPHABET {
        true => Ok(letters),
        false => Err(place.error(tr!(
            "this needs from 1 to 65,536 characters beside the space, such as \"a-z\""
        ))),
    }
}

fn choices(tokens: &mut Tokens) -> Parsed<Vec<Literal>> {
    let mut words = Vec::new();
    while words.is_empty() || tokens.skip(",") {
        let start = *tokens;
        let truth = ["true", "false"].into_iter().find(|word| tokens.skip(word));
        let word = truth
            .map(|word| Literal { text: word.to_owned(), is_quoted: false })
            .or_else(|| tokens.literal());
        let word =
            word.filter(|word| !word.text.is_empty() && !word.text.contains(char::is_whitespace));
        words.push(word.ok_or_else(|| start.expected(&tr!("a number or one quoted word")))?);
    }
    tokens.expect("}").map(|()| words)
}
