//! Folds calls of built-in functions.

use super::{Constant, matrix};
use crate::Type;

/// `None` for a function whose calls are never constant expressions.
pub(crate) fn built_in(name: &str, arguments: &[&Constant], first: Type, result: Type) -> Option<Constant> {
    let numbers = match (name, arguments) {
        ("mix", [x, y, pick]) if pick.component(0).base() == crate::Base::Bool => {
            let picked = |at| if pick.component(at).number() == 0.0 { x } else { y }.component(at).number();
            (0..result.components()).map(picked).collect()
        }
        _ => whole(name, arguments, first.rows.into()).or_else(|| {
            let operand =
                |position: usize, at| arguments.get(position).map(|value| value.component(at).number());
            let component = |at| match (operand(0, at)?, operand(1, at), operand(2, at)) {
                (x, Some(y), Some(z)) => ternary(name, x, y, z),
                (x, Some(y), None) => binary(name, x, y),
                (x, ..) => unary(name, x),
            };
            (0..result.components()).map(component).collect()
        })?,
    };
    Some(Constant::from_numbers(result.base, numbers))
}

fn truth(holds: bool) -> f64 {
    u8::from(holds).into()
}

fn unary(name: &str, x: f64) -> Option<f64> {
    Some(match name {
        "radians" => x.to_radians(),
        "degrees" => x.to_degrees(),
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asin" => x.asin(),
        "acos" => x.acos(),
        "atan" => x.atan(),
        "sinh" => x.sinh(),
        "cosh" => x.cosh(),
        "tanh" => x.tanh(),
        "asinh" => x.asinh(),
        "acosh" => x.acosh(),
        "atanh" => x.atanh(),
        "exp" => x.exp(),
        "log" => x.ln(),
        "exp2" => x.exp2(),
        "log2" => x.log2(),
        "sqrt" => x.sqrt(),
        "inversesqrt" => x.sqrt().recip(),
        "abs" => x.abs(),
        "sign" => truth(x > 0.0) - truth(x < 0.0),
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "trunc" => x.trunc(),
        "round" => x.round(),
        "roundEven" => x.round_ties_even(),
        "fract" => x - x.floor(),
        "isnan" => truth(x.is_nan()),
        "isinf" => truth(x.is_infinite()),
        "not" => 1.0 - x,
        "floatBitsToInt" | "floatBitsToUint" => (x as f32).to_bits().into(),
        "intBitsToFloat" | "uintBitsToFloat" => f32::from_bits(x as i64 as u32).into(),
        "dFdx" | "dFdy" | "fwidth" => 0.0,
        _ => return None,
    })
}

fn binary(name: &str, x: f64, y: f64) -> Option<f64> {
    Some(match name {
        "atan" => x.atan2(y),
        "pow" => x.powf(y),
        "mod" => x - y * (x / y).floor(),
        "min" => x.min(y),
        "max" => x.max(y),
        "matrixCompMult" => x * y,
        "lessThan" => truth(x < y),
        "step" | "lessThanEqual" => truth(x <= y),
        "greaterThan" => truth(x > y),
        "greaterThanEqual" => truth(x >= y),
        "equal" => truth(x == y),
        "notEqual" => truth(x != y),
        _ => return None,
    })
}

fn ternary(name: &str, x: f64, y: f64, z: f64) -> Option<f64> {
    Some(match name {
        "clamp" => x.max(y).min(z),
        "mix" => x * (1.0 - z) + y * z,
        "smoothstep" => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

/// The functions that do not work component by component.
fn whole(name: &str, arguments: &[&Constant], rows: usize) -> Option<Vec<f64>> {
    let [x, y, z] = [0, 1, 2].map(|at| arguments.get(at).map(|value| value.numbers()).unwrap_or_default());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scaled = |by: f64| x.iter().map(|x| x * by).collect();
    let blend = |a: f64, b: f64| x.iter().zip(&y).map(|(x, y)| a * x + b * y).collect::<Vec<_>>();
    let pack = |half: fn(f64) -> u16| vec![f64::from(half(x[0])) + f64::from(half(x[1])) * 65536.0];
    let unpack = |half: fn(u16) -> f64| vec![half(x[0] as u32 as u16), half((x[0] as u32 >> 16) as u16)];
    Some(match name {
        "length" => vec![dot(&x, &x).sqrt()],
        "distance" => vec![dot(&blend(1.0, -1.0), &blend(1.0, -1.0)).sqrt()],
        "dot" => vec![dot(&x, &y)],
        "cross" => [(1, 2), (2, 0), (0, 1)].map(|(a, b)| x[a] * y[b] - x[b] * y[a]).into(),
        "normalize" => scaled(dot(&x, &x).sqrt().recip()),
        "faceforward" => scaled(if dot(&z, &y) < 0.0 { 1.0 } else { -1.0 }),
        "reflect" => blend(1.0, -2.0 * dot(&x, &y)),
        "refract" => {
            let (eta, cosine) = (z[0], dot(&x, &y));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 { vec![0.0; rows] } else { blend(eta, -(eta * cosine + k.sqrt())) }
        }
        "any" => vec![truth(x.contains(&1.0))],
        "all" => vec![truth(!x.contains(&0.0))],
        "outerProduct" => matrix::product(&x, &y, 1),
        "transpose" => matrix::transpose(&x, rows),
        "determinant" => vec![matrix::determinant(&x, rows)],
        "inverse" => matrix::inverse(&x, rows),
        "packSnorm2x16" => pack(|x| ((x.clamp(-1.0, 1.0) * 32767.0).round() as i16).cast_unsigned()),
        "packUnorm2x16" => pack(|x| (x.clamp(0.0, 1.0) * 65535.0).round() as u16),
        "packHalf2x16" => pack(|x| half::f16::from_f64(x).to_bits()),
        "unpackSnorm2x16" => unpack(|bits| (f64::from(bits.cast_signed()) / 32767.0).max(-1.0)),
        "unpackUnorm2x16" => unpack(|bits| f64::from(bits) / 65535.0),
        "unpackHalf2x16" => unpack(|bits| half::f16::from_bits(bits).to_f64()),
        _ => return None,
    })
}
