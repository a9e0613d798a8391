//! Parsers for the values of options.

use bachi_chart::tja;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

/// Reads a number that may have a decimal comma.
pub fn decimal(text: &str) -> Result<f64, &'static str> {
    tja::number::parse(text).ok_or("this is not a number")
}

/// Reads an enum by name, and lists the names in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
