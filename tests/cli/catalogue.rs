//! `locales/ko.po` has each message of the source, and no other.

use std::collections::BTreeSet;

use polib::catalog::Catalog;
use proc_macro2::{TokenStream, TokenTree};

use crate::support::ROOT;

/// What the source asks the catalogue for, and every string that it has.
#[derive(Default)]
struct Texts {
    wanted: BTreeSet<String>,
    all: BTreeSet<String>,
}

fn string(token: Option<&TokenTree>) -> Option<String> {
    syn::parse2::<syn::LitStr>(token?.clone().into()).ok().map(|literal| literal.value())
}

/// The values that a message takes, with each `{}` as its position.
fn placeholders(message: &str) -> BTreeSet<String> {
    let mut positions = 0..;
    let names = message.split('{').skip(1).map(|rest| rest.split('}').next().unwrap());
    names
        .map(
            |name| {
                if name.is_empty() { positions.next().unwrap().to_string() } else { name.into() }
            },
        )
        .collect()
}

/// The compiler does not check the values of a `tr!`, as it does those of a `format!`.
fn assert_values_are_given(message: &str, arguments: &[TokenTree]) {
    let values =
        arguments.split(|token| token.to_string() == ",").skip(1).filter(|it| !it.is_empty());
    let (values, wanted) = (Vec::from_iter(values), placeholders(message));
    let is_wanted = |(position, value): (usize, &&[TokenTree])| {
        wanted.contains(&position.to_string()) || wanted.contains(&value[0].to_string())
    };
    assert!(values.len() == wanted.len() && values.iter().enumerate().all(is_wanted), "{message}");
}

impl Texts {
    fn of_source() -> Self {
        let mut texts = Self::default();
        let files = walkdir::WalkDir::new(format!("{ROOT}/src")).into_iter().map(Result::unwrap);
        for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "rs")) {
            texts.collect(std::fs::read_to_string(file.path()).unwrap().parse().unwrap());
        }
        texts
    }

    fn collect(&mut self, stream: TokenStream) {
        let tokens = Vec::from_iter(stream);
        let inside = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(group)) => Vec::from_iter(group.stream()),
            _ => Vec::new(),
        };
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.collect(group.stream()),
                TokenTree::Ident(name) if name == "tr" => {
                    let (arguments, message) = (inside(at + 2), string(inside(at + 2).first()));
                    self.wanted
                        .extend(message.inspect(|it| assert_values_are_given(it, &arguments)));
                }
                TokenTree::Ident(name) if name == "counted" => {
                    self.wanted
                        .extend(string(inside(at + 1).last()).map(|noun| format!("{{}} {noun}")));
                }
                TokenTree::Ident(name) if name == "description" || name == "limits" => {
                    self.wanted.extend(string(tokens.get(at + 2)));
                }
                _ => self.all.extend(string(Some(token))),
            }
        }
    }
}

fn catalogue() -> Catalog {
    polib::po_file::parse(format!("{ROOT}/locales/ko.po").as_ref()).unwrap()
}

#[test]
fn no_message_is_missing_or_left_over() {
    let Texts { wanted, all } = Texts::of_source();
    let translated = BTreeSet::from_iter(catalogue().messages().map(|it| it.msgid().to_owned()));
    assert!(wanted.len() > 300, "{}", wanted.len());
    assert_eq!(Vec::from_iter(wanted.difference(&translated)), [""; 0], "missing");
    assert_eq!(Vec::from_iter(translated.difference(&(&wanted | &all))), [""; 0], "left over");
}

#[test]
fn each_message_is_korean_and_takes_the_same_values() {
    for entry in catalogue().messages() {
        let korean = entry.msgstr().unwrap_or_else(|_| &entry.msgstr_plural().unwrap()[0]);
        assert!(korean.contains(|c| ('가'..='힣').contains(&c)), "{korean}");
        assert_eq!(placeholders(korean), placeholders(entry.msgid()), "{korean}");
    }
}
