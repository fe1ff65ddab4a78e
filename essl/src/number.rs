//! Reads numeric literals.

use crate::{Constant, Version};
use std::num::IntErrorKind;

const MALFORMED: &str = "this is not a well-formed number";

pub(crate) fn parse(text: &str, version: Version) -> Result<Constant, &'static str> {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let is_float = !is_hex && text.contains(['.', 'e', 'E']);
    let unsuffixed = text.strip_suffix(if is_float { ['f', 'F'] } else { ['u', 'U'] });
    let digits = unsuffixed.unwrap_or(text);
    let value = if is_float {
        Constant::Float(digits.parse().map_err(|_| MALFORMED)?)
    } else {
        let (digits, radix) =
            if is_hex { (&digits[2..], 16) } else { (digits, if digits.starts_with('0') { 8 } else { 10 }) };
        let bits = u32::from_str_radix(digits, radix).map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow => "this integer does not fit in 32 bits",
            _ => MALFORMED,
        })?;
        if unsuffixed.is_some() { Constant::Uint(bits) } else { Constant::Int(bits.cast_signed()) }
    };
    if unsuffixed.is_some() && version == Version::Es100 {
        return Err("a suffix on a number needs GLSL ES 3.00 (`#version 300 es`)");
    }
    Ok(value)
}
