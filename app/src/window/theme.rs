//! The window's metrics and text styles, and the one place where they and the colours reach egui.

use std::sync::Arc;

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    Margin, Shadow, Stroke, Style, TextStyle, Visuals, vec2,
};

pub use crate::look::*;

pub const RADIUS: u8 = 5;
pub const CONTROL_HEIGHT: f32 = 24.0;
pub const PANEL_MARGIN: i8 = 12;

const STRONG: &str = "strong";
const ICONS: &str = "icons";

/// The interface font. Its digits all have one width, so readouts do not jitter.
pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

/// Icons alone, centred in their box. Within text, the ordinary fonts have them too.
pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub fn hairline() -> Stroke {
    Stroke::new(1.0, BORDER)
}

pub fn apply(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        set_metrics(style);
        set_colours(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let regular = FontData::from_static(REGULAR_FONT);
    let strong = FontData::from_static(STRONG_FONT);
    // Hinting is made for letters, and nudges icons off their centres.
    let unhinted = FontTweak { hinting: Some(false), ..FontTweak::default() };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(unhinted.clone());
    let inline_icons = icons.clone().tweak(FontTweak { y_offset_factor: 0.12, ..unhinted });

    let mut fonts = FontDefinitions::default();
    for (name, data) in
        [("regular", regular), (STRONG, strong), (ICONS, icons), ("inline icons", inline_icons)]
    {
        fonts.font_data.insert(name.into(), Arc::new(data));
    }
    for (family, names) in [
        (FontFamily::Proportional, &["regular", "inline icons"][..]),
        (FontFamily::Name(STRONG.into()), &[STRONG, "inline icons"]),
        (FontFamily::Name(ICONS.into()), &[ICONS]),
    ] {
        let names = names.iter().map(|&name| name.into()).collect();
        fonts.families.insert(family, names);
    }
    fonts
}

fn set_metrics(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, font(11.0)),
        (TextStyle::Body, font(12.5)),
        (TextStyle::Button, font(12.5)),
        (TextStyle::Heading, strong_font(16.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    style.animation_time = 0.1;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(9.0, 3.0);
    spacing.interact_size = vec2(48.0, CONTROL_HEIGHT);
    spacing.window_margin = Margin::same(18);
    spacing.menu_margin = Margin::same(6);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 15.0;
    spacing.icon_spacing = 7.0;
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 320.0;
    spacing.scroll = ScrollStyle {
        bar_width: 7.0,
        floating_width: 3.0,
        dormant_handle_opacity: 0.25,
        ..ScrollStyle::floating()
    };
}

fn set_colours(visuals: &mut Visuals) {
    let widget = |fill, outline, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.0, text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(PANEL, BORDER, TEXT);
    visuals.widgets.inactive = widget(CONTROL, CONTROL, TEXT);
    visuals.widgets.hovered = widget(CONTROL_HOVER, CONTROL_HOVER, TEXT_STRONG);
    visuals.widgets.active = widget(CONTROL_HOVER, ACCENT_FILL, TEXT_STRONG);
    visuals.widgets.open = widget(CONTROL_HOVER, CONTROL_HOVER, TEXT_STRONG);

    visuals.selection.bg_fill = ACCENT_FILL;
    visuals.selection.stroke = Stroke::new(1.0, TEXT_STRONG);
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    visuals.weak_text_color = Some(TEXT_SUBDUED);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.panel_fill = PANEL;
    visuals.faint_bg_color = RAISED;
    visuals.extreme_bg_color = WELL;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Rect { aspect_ratio: 0.5 };
    visuals.indent_has_left_vline = false;

    let shadow = |drop, blur| Shadow {
        offset: [0, drop],
        blur,
        spread: 0,
        color: Color32::from_black_alpha(120),
    };
    visuals.window_fill = RAISED;
    visuals.window_stroke = Stroke::new(1.0, CONTROL_HOVER);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.window_shadow = shadow(12, 40);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = shadow(6, 18);
}
