//! Korean messages. Each English text in a `tr!` is the key of its entry in `locales/ko.po`.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use polib::catalog::Catalog;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    En,
    Ko,
}

/// From now on, messages are in this language, or else in that of the user's locale.
pub fn speak(lang: Option<Lang>) {
    let is_korean = |locale: String| locale.split('-').next() == Some("ko");
    if lang.map_or_else(|| sys_locale::get_locale().is_some_and(is_korean), |it| it == Lang::Ko) {
        let catalogue =
            polib::po_file::parse_from_reader(&include_bytes!("../../locales/ko.po")[..]);
        tr::set_translator!(Korean(catalogue.expect("a test reads the catalogue")));
    }
}

/// An error and its causes. The system's own words are English, so the common ones are replaced.
pub fn explain(error: &anyhow::Error) -> String {
    let text = |cause: &(dyn std::error::Error + 'static)| match cause
        .downcast_ref::<io::Error>()
        .map(io::Error::kind)
    {
        Some(ErrorKind::NotFound) => tr!("No such file or directory"),
        Some(ErrorKind::PermissionDenied) => tr!("Permission denied"),
        Some(ErrorKind::IsADirectory) => tr!("Is a directory"),
        _ => cause.to_string(),
    };
    Vec::from_iter(error.chain().map(text)).join(": ")
}

struct Korean(Catalog);

impl tr::Translator for Korean {
    fn translate<'a>(&'a self, english: &'a str, _: Option<&'a str>) -> Cow<'a, str> {
        let entry = self.0.find_message(None, english, None);
        entry.and_then(|entry| entry.msgstr().ok()).unwrap_or(english).into()
    }

    /// Korean has one form for any number.
    fn ntranslate<'a>(
        &'a self,
        _: u64,
        one: &'a str,
        many: &'a str,
        _: Option<&'a str>,
    ) -> Cow<'a, str> {
        let entry = self.0.find_message(None, one, Some(many));
        entry
            .and_then(|entry| entry.msgstr_plural().ok()?.first())
            .map_or(many, String::as_str)
            .into()
    }
}
