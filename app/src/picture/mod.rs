//! A whole course as one picture, for charters to share.

mod heading;
mod layout;
mod rows;
mod svg;

use anyhow::{Context as _, Result, ensure};
use bachi_chart::Chart;
use bachi_text::{Language, tr};
use resvg::{tiny_skia, usvg};

use self::layout::PictureLayout;
use self::svg::Svg;
use crate::look;

const WIDTH: f64 = 1600.0;
const MARGIN: f64 = 48.0;
/// Over half an hour of a fast song. Taller pictures defeat most viewers.
const MOST_HEIGHT: f64 = 40_000.0;

/// The picture of one course, as a PNG file.
pub fn render(chart: &Chart, course: usize) -> Result<Vec<u8>> {
    let layout = PictureLayout::new(&chart.courses[course], heading::HEIGHT);
    let height = layout.bottom + MARGIN / 2.0;
    let name = chart.courses[course].name();
    ensure!(
        height <= MOST_HEIGHT,
        tr!("window-too-long-for-a-picture", name, height, most = MOST_HEIGHT)
    );
    let mut svg = Svg::new(WIDTH, height, look::WELL);
    // It is shared with players of any language.
    Language::English.during(|| {
        heading::draw(&mut svg, chart, course);
        rows::draw(&mut svg, &chart.courses[course], &layout);
    });

    let options = usvg::Options { fontdb: fonts().into(), ..Default::default() };
    let tree = usvg::Tree::from_str(&svg.finish(), &options)?;
    let mut pixels =
        tiny_skia::Pixmap::new(WIDTH as u32, height as u32).context("the picture is empty")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}

/// The window's own, then the system's for scripts that they lack.
fn fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    for font in [look::REGULAR_FONT, look::STRONG_FONT] {
        fonts.load_font_data(font.to_vec());
    }
    fonts.load_system_fonts();
    fonts
}
