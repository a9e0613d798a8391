//! The sound settings: volumes, output and latency.

use std::sync::{Arc, OnceLock};

use bachi_chart::tja::number;
use egui::{ComboBox, Context, Id, RichText, Slider, Ui};

use crate::playback::{self, AudioSettings, Device};
use crate::text::percent;
use crate::window::{Editor, theme, widgets};

const DEFAULT_OUTPUT: &str = "System default";

/// Filled by a thread, since listing devices can take a moment.
type Listing = Arc<OnceLock<Vec<Device>>>;

pub fn volumes_ui(ui: &mut Ui, editor: &mut Editor) {
    let AudioSettings { master, music, drums, metronome, .. } = &mut editor.settings.audio;
    for (name, volume) in
        [("Volume", master), ("Music", music), ("Drums", drums), ("Metronome", metronome)]
    {
        let slider = Slider::new(volume, 0.0..=1.0)
            .custom_formatter(|share, _| percent(share))
            .custom_parser(|text| Some(number::parse(text.trim().trim_end_matches('%'))? / 100.0));
        widgets::property(ui, name, |ui| widgets::slider(ui, slider));
    }
    if let Some(trouble) = editor.playback.trouble() {
        ui.label(RichText::new(trouble).small().color(theme::WARNING));
    }
}

pub fn output_ui(ui: &mut Ui, editor: &mut Editor) {
    let settings = &mut editor.settings.audio;
    widgets::property(ui, "Output", |ui| device_ui(ui, &mut settings.device));
    let most = AudioSettings::MOST_LATENCY_MS;
    let latency =
        widgets::number(&mut settings.latency_ms).range(-most..=most).max_decimals(0).suffix(" ms");
    widgets::number_row(ui, "Latency trim", latency);
    widgets::hint(
        ui,
        "Raise it if sound comes later than the playhead, as over Bluetooth. A test play measures it.",
    );
}

fn device_ui(ui: &mut Ui, chosen: &mut Option<String>) {
    let key = Id::unique("sound outputs");
    let listing = ui.data(|data| data.get_temp::<Listing>(key));
    let devices = listing.as_ref().and_then(|listing| listing.get());
    let name = chosen.as_deref().map_or(DEFAULT_OUTPUT, |id| {
        let known = devices.and_then(|devices| devices.iter().find(|device| device.id == id));
        known.map_or(id, |device| &device.name)
    });
    let list = ComboBox::from_id_salt(key)
        .icon(widgets::chevron)
        .selected_text(name.to_owned())
        .width(ui.available_width())
        .truncate();
    let shown = list.show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, DEFAULT_OUTPUT);
        for device in devices.into_iter().flatten() {
            ui.selectable_value(chosen, Some(device.id.clone()), &device.name)
                .on_hover_text(&device.id);
        }
    });
    if shown.response.clicked() || (listing.is_none() && chosen.is_some()) {
        let listing = list_devices(ui.ctx());
        ui.data_mut(|data| data.insert_temp(key, listing));
    }
}

fn list_devices(ctx: &Context) -> Listing {
    let listing = Listing::default();
    let (ctx, filled) = (ctx.clone(), listing.clone());
    std::thread::spawn(move || {
        filled.get_or_init(|| playback::devices().unwrap_or_default());
        ctx.request_repaint();
    });
    listing
}
