//! Checked arguments, and results as plain objects.

use std::fmt::Display;
use std::str::FromStr;

use js_sys::{Number, Object, Reflect};
use qipan::game::Outcome;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("values.d.ts");

pub type Result<T> = std::result::Result<T, JsValue>;

pub fn error(cause: impl Display) -> JsValue {
    JsError::new(&cause.to_string()).into()
}

pub fn illegal(mv: &str, cause: impl Display) -> JsValue {
    error(format!("{mv:.40}: {cause}"))
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(error)
}

/// The usual conversion would wrap a negative or large number round, and cut a fraction.
pub fn whole<T: TryFrom<u64>>(name: &str, number: f64) -> Result<T> {
    let is_exact = (0.0..=Number::MAX_SAFE_INTEGER).contains(&number) && number.fract() == 0.0;
    let converted = is_exact.then(|| T::try_from(number as u64).ok()).flatten();
    converted.ok_or_else(|| {
        let most = (u64::MAX >> (64 - 8 * size_of::<T>())).min(Number::MAX_SAFE_INTEGER as u64);
        error(format!("{name} must be a whole number from 0 to {most}"))
    })
}

pub fn object<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, JsValue)>) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // A new plain object takes any property.
        let _ = Reflect::set(&object, &name.as_ref().into(), &value);
    }
    object.into()
}

pub fn text(item: impl Display) -> JsValue {
    item.to_string().into()
}

pub fn texts(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn text_or_null(item: Option<impl Display>) -> JsValue {
    item.map_or(JsValue::NULL, text)
}

pub fn outcome<P: Copy + Display, R: Copy + Display>(outcome: Option<Outcome<P, R>>) -> JsValue {
    outcome.map_or(JsValue::NULL, |outcome| {
        object([("winner", text_or_null(outcome.winner())), ("reason", text(outcome.reason()))])
    })
}
