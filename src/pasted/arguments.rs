//! A function's arguments, each perhaps after its name.

use serde_json::Value;

use super::{Lexer, Nested, ParseError, Token};

pub(crate) struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

/// Values with commas, tabs or line breaks between them, each perhaps after its name.
pub(crate) fn values_in(text: &str) -> Result<Vec<Argument>, ParseError> {
    let mut lexer = Lexer::from_line(text.chars(), 1);
    let mut name = None;
    let mut values = Vec::new();
    loop {
        match lexer.take()? {
            Token::Comma | Token::Newline | Token::Assign | Token::Punctuation(';' | '|') => {}
            Token::End if name.is_some() => return Err(lexer.error(tr!("a name has no value"))),
            Token::End => return Ok(values),
            Token::Word(word) if name.is_none() && constant(&word).is_none() => name = Some(word),
            first => values.push(Argument {
                name: name.take(),
                value: to_json(super::read(&mut lexer, first, 0)?)?,
            }),
        }
    }
}

fn to_json(nested: Nested) -> Result<Value, ParseError> {
    if let super::Value::Object(fields) = nested.value {
        return fields.into_iter().map(|(name, value)| Ok((name, to_json(value)?))).collect();
    }
    let scalar = match &nested.value {
        super::Value::List(_) => return nested.into_list("")?.into_iter().map(to_json).collect(),
        super::Value::Scalar(Token::Text(text)) => Some(text.as_str().into()),
        super::Value::Scalar(Token::Word(word)) => constant(word),
        super::Value::Scalar(Token::Number(digits)) => number(digits),
        _ => None,
    };
    scalar.ok_or_else(|| {
        nested.unexpected("a number, a string in quotation marks, true, false or null")
    })
}

fn constant(word: &str) -> Option<Value> {
    match word {
        "true" | "True" => Some(true.into()),
        "false" | "False" => Some(false.into()),
        "null" | "None" => Some(Value::Null),
        _ => None,
    }
}

/// An integer that JSON would round gets the tag that drivers know.
fn number(digits: &str) -> Option<Value> {
    let value = digits.parse().ok().filter(Value::is_number)?;
    Some(if value.is_f64() && !digits.contains(['.', 'e', 'E']) {
        serde_json::json!({ "integer": digits })
    } else {
        value
    })
}
