//! Numbers as judges write them: without a plus sign, or zeros in front.

use crate::format::expression::LARGEST;

#[inline]
pub fn number(word: &str) -> Option<i128> {
    let is_plain = matches!(word.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    // Nearly all fit 64 bits, which are parsed several times as fast.
    let value = word.parse::<i64>().map(i128::from).or_else(|_| word.parse()).ok()?;
    (is_plain && (-LARGEST..=LARGEST).contains(&value)).then_some(value)
}

/// A number with `digits` digits after its point, or fewer unless it is padded. The point is left out.
pub fn decimal(word: &str, digits: u32, is_padded: bool) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let missing = digits.checked_sub(fraction.len().try_into().ok()?)?;
    let is_plain = (whole == "-0" || number(whole).is_some()) && !word.ends_with('.');
    let value = format!("{whole}{fraction}").parse::<i128>().ok()?;
    let value = value.checked_mul(10_i128.pow(missing)).filter(|it| it.abs() <= LARGEST)?;
    (is_plain && (missing == 0 || !is_padded) && (value != 0 || whole == "0")).then_some(value)
}

/// The reverse of [`decimal`].
pub fn spell_number(value: i128, digits: u32, is_padded: bool) -> String {
    let width = digits as usize;
    let plain = format!("{:01$}", value.abs(), width + 1);
    let (whole, fraction) = plain.split_at(plain.len() - width);
    let fraction = if is_padded { fraction } else { fraction.trim_end_matches('0') };
    let sign = if value < 0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}
