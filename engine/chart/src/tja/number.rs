//! Numbers as charters type them.

use std::borrow::Cow;

use num_integer::Integer;

use crate::Meter;

/// Larger values would overflow the arithmetic of time.
const LARGEST: f64 = 1e30;

/// A whole field as a number. It may have a decimal comma, full-width digits or a typographic minus.
pub fn parse(text: &str) -> Option<f64> {
    plain(text.trim()).parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

/// The number that a field starts with, as simulators read `120bpm`.
pub(super) fn leading(text: &str) -> Option<f64> {
    parse(text)
        .or_else(|| text.char_indices().take(40).filter_map(|(end, _)| parse(&text[..end])).last())
}

fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && byte != b',') {
        return text.into();
    }
    let ascii = |c| match c {
        ',' | '，' => '.',
        '−' | '–' => '-',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(ascii).collect::<String>().into()
}

/// The value of `#MEASURE`, whose parts may be negative or have decimals.
pub(super) fn meter(text: &str) -> Option<Meter> {
    const EXACT_INTEGERS: f64 = 1e15;
    let (beats, unit) = text.split_once(['/', '／']).unwrap_or((text, "4"));
    let (beats, unit) = (leading(beats)?, leading(unit).filter(|&unit| unit != 0.0)?);
    let (beats, unit) = (beats * unit.signum(), unit.abs());
    let largest = beats.abs().max(unit);
    if beats.fract() == 0.0 && unit.fract() == 0.0 && largest <= EXACT_INTEGERS {
        return Some(Meter::new(beats as i64, unit as i64));
    }
    let scale = 10_f64.powi((EXACT_INTEGERS / largest).log10().floor() as i32 - 1);
    let (beats, unit) = ((beats * scale).round() as i64, ((unit * scale).round() as i64).max(1));
    let common = beats.gcd(&unit);
    Some(Meter::new(beats / common, unit / common))
}

/// The value of `#SCROLL`: `x`, `x+yi` or `yi`.
pub(super) fn complex(text: &str) -> Option<(f64, f64)> {
    let Some(text) = text.strip_suffix(['i', 'I']) else {
        return Some((leading(text)?, 0.0));
    };
    let text = text.replace(' ', "");
    let sign = text.rmatch_indices(['+', '-']).find(|&(at, _)| !text[..at].ends_with(['e', 'E']));
    let (x, y) = text.split_at(sign.map_or(0, |(at, _)| at));
    let y = if matches!(y, "" | "+" | "-") { parse(&format!("{y}1")) } else { parse(y) };
    Some((if x.is_empty() { 0.0 } else { parse(x)? }, y?))
}
