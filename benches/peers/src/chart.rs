//! Draws the standings as one SVG bar chart.

use crate::race::Standings;

const WIDTH: usize = 640;
const ROW: usize = 22;
const BARS_START: f64 = 200.0;
const LONGEST_BAR: f64 = 380.0;

pub fn draw(results: &[Standings]) -> String {
    let highest = results.iter().flat_map(Standings::ratios).map(|(_, ratio)| ratio).fold(1.0, f64::max);
    let mut y = ROW;
    let mut lines = vec![format!(
        r#"<text x="12" y="{y}">Speed as a multiple of each group's first; longer is faster</text>"#
    )];
    for standings in results {
        y += ROW + ROW / 2;
        lines.push(format!(r#"<text x="12" y="{y}" font-weight="bold">{}</text>"#, standings.title));
        for (name, ratio) in standings.ratios() {
            y += ROW;
            let (top, length) = (y - 13, ratio / highest * LONGEST_BAR);
            let colour = if name.starts_with("rbison") { "#c8501e" } else { "#9aa4af" };
            lines.extend([
                format!(r#"<text x="{}" y="{y}" text-anchor="end">{name}</text>"#, BARS_START - 8.0),
                format!(
                    r#"<rect x="{BARS_START}" y="{top}" width="{length:.0}" height="17" fill="{colour}"/>"#
                ),
                format!(r#"<text x="{:.0}" y="{y}">{ratio:.2}</text>"#, BARS_START + length + 6.0),
            ]);
        }
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
{}
</svg>
"#,
        y + ROW,
        lines.join("\n"),
    )
}
