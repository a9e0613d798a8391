//! The waveform and spectrogram, drawn by `shaders/scope.wgsl`.
//!
//! Each frame uploads only the samples on screen, so cost and GPU memory do not grow with the song,
//! and a song that is still loading needs no special case.

use std::collections::HashMap;
use std::ops::Range;

use bachi_audio::{Mel, Peaks};
use eframe::egui_wgpu::{
    Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor,
};
use egui::{Color32, PaintCallbackInfo, Painter, Rect};

use super::camera::Axis;
use crate::window::editor::Spectrogram;
use crate::window::theme;

/// The most samples in one picture: the largest texture that every backend allows eframe.
const CAPACITY: usize = 8192;

/// Pictures in one frame need buffers of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Row,
    Lane,
    Overview,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Waveform,
    Spectrogram,
}

impl Kind {
    /// A sample is one row of the texture: its format and width.
    fn row(self) -> (wgpu::TextureFormat, u32) {
        match self {
            Self::Waveform => (wgpu::TextureFormat::Rgba8Snorm, 1),
            Self::Spectrogram => (wgpu::TextureFormat::R8Unorm, Mel::BANDS as u32),
        }
    }
}

pub fn install(state: &RenderState) {
    let gpu = Gpu {
        format: state.target_format,
        canvases: HashMap::new(),
    };
    state.renderer.write().callback_resources.insert(gpu);
}

pub fn waveform(painter: &Painter, rect: Rect, axis: &Axis, peaks: &Peaks, slot: Slot) {
    let window = Window::new(
        painter,
        rect,
        axis,
        4.0,
        Peaks::LEVELS,
        peaks.seconds_per_peak(0),
    );
    let level = peaks.level(window.level);
    let rows = window.rows(level.len());
    let opacity = match slot {
        Slot::Row => 1.0,
        Slot::Lane => 0.3,
        Slot::Overview => 0.6,
    };
    let colours =
        [theme::WAVEFORM, theme::WAVEFORM_CORE].map(|colour| colour.gamma_multiply(opacity));
    let picture = Picture {
        key: (slot, Kind::Waveform),
        view: window.view(&rows, colours, 0.94 / loudest(peaks)),
        samples: bytemuck::cast_slice(&level[rows]).to_vec(),
    };
    painter.add(Callback::new_paint_callback(rect, picture));
}

pub fn spectrogram(painter: &Painter, rect: Rect, axis: &Axis, spectrogram: &Spectrogram) {
    let mut window = Window::new(
        painter,
        rect,
        axis,
        1.0,
        Spectrogram::LEVELS,
        1.0 / Mel::FRAME_RATE,
    );
    // A merged frame is centred on the middle of the frames it covers.
    window.first -= 0.5 - 0.5 / f64::from(1 << window.level);
    let level = spectrogram.level(window.level);
    let rows = window.rows(level.len());
    let picture = Picture {
        key: (Slot::Row, Kind::Spectrogram),
        view: window.view(&rows, [theme::SPECTRUM, theme::SPECTRUM_PEAK], 1.0),
        samples: level[rows].as_flattened().to_vec(),
    };
    painter.add(Callback::new_paint_callback(rect, picture));
}

/// The song's highest peak as a share of full scale, so that a quiet recording still fills its row.
fn loudest(peaks: &Peaks) -> f32 {
    let mut coarse_first = (0..Peaks::LEVELS).rev().map(|level| peaks.level(level));
    let level = coarse_first
        .find(|level| level.len() >= 32)
        .unwrap_or_default();
    let highest = level
        .iter()
        .map(|peak| peak[0].unsigned_abs().max(peak[1].unsigned_abs()));
    f32::from(highest.max().unwrap_or(127).max(16)) / 127.0
}

/// The part of a pyramid that is on screen.
struct Window {
    level: usize,
    first: f64,
    per_pixel: f64,
    size: egui::Vec2,
}

impl Window {
    /// Picks the finest level with at most `densest` samples a pixel.
    fn new(
        painter: &Painter,
        rect: Rect,
        axis: &Axis,
        densest: f64,
        levels: usize,
        finest: f64,
    ) -> Self {
        let size = rect.size() * painter.pixels_per_point();
        let pixel = 1.0 / (axis.points_per_second * f64::from(painter.pixels_per_point()));
        let densest = densest.min((CAPACITY - 8) as f64 / f64::from(size.x));
        let level = ((pixel / finest / densest).log2().ceil() as usize).min(levels - 1);
        let seconds = finest * f64::from(1 << level);
        Self {
            level,
            first: axis.time_from_x(rect.left()) / seconds,
            per_pixel: pixel / seconds,
            size,
        }
    }

    fn rows(&self, available: usize) -> Range<usize> {
        let end = (self.first + self.per_pixel * f64::from(self.size.x) + 3.0) as usize;
        let start = ((self.first - 2.0) as usize).min(available);
        start..end.clamp(start, available).min(start + CAPACITY)
    }

    fn view(&self, rows: &Range<usize>, colours: [Color32; 2], gain: f32) -> View {
        View {
            colours: colours.map(Color32::to_normalized_gamma_f32),
            size: self.size.into(),
            // Counting from the first row sent keeps `f32` exact deep into a long song.
            first: (self.first - rows.start as f64) as f32,
            per_pixel: self.per_pixel as f32,
            count: rows.len() as f32,
            gain,
            padding: [0.0; 2],
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct View {
    colours: [[f32; 4]; 2],
    size: [f32; 2],
    first: f32,
    per_pixel: f32,
    count: f32,
    gain: f32,
    padding: [f32; 2],
}

struct Picture {
    key: (Slot, Kind),
    view: View,
    samples: Vec<u8>,
}

impl CallbackTrait for Picture {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(Gpu { format, canvases }) = resources.get_mut() {
            let create = || Canvas::new(device, *format, self.key.1);
            canvases
                .entry(self.key)
                .or_insert_with(create)
                .upload(queue, self);
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(canvas) = resources
            .get::<Gpu>()
            .and_then(|gpu| gpu.canvases.get(&self.key))
        {
            pass.set_pipeline(&canvas.pipeline);
            pass.set_bind_group(0, &canvas.bindings, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

struct Gpu {
    format: wgpu::TextureFormat,
    canvases: HashMap<(Slot, Kind), Canvas>,
}

struct Canvas {
    pipeline: wgpu::RenderPipeline,
    view: wgpu::Buffer,
    samples: wgpu::Texture,
    bindings: wgpu::BindGroup,
}

impl Canvas {
    fn new(device: &wgpu::Device, target: wgpu::TextureFormat, kind: Kind) -> Self {
        let pipeline = pipeline(device, target, kind);
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("scope view"),
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (format, width) = kind.row();
        let samples = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("scope samples"),
            size: wgpu::Extent3d {
                width,
                height: CAPACITY as u32,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let texture = samples.create_view(&wgpu::TextureViewDescriptor::default());
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("scope"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: view.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&texture),
                },
            ],
        });
        Self {
            pipeline,
            view,
            samples,
            bindings,
        }
    }

    fn upload(&self, queue: &wgpu::Queue, picture: &Picture) {
        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&picture.view));
        let height = picture.view.count as u32;
        if let Some(bytes_per_row) = (picture.samples.len() as u32).checked_div(height) {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes_per_row),
                ..Default::default()
            };
            let size = wgpu::Extent3d {
                height,
                ..self.samples.size()
            };
            queue.write_texture(self.samples.as_image_copy(), &picture.samples, layout, size);
        }
    }
}

fn pipeline(
    device: &wgpu::Device,
    target: wgpu::TextureFormat,
    kind: Kind,
) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/scope.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("scope"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(match kind {
                Kind::Waveform => "waveform",
                Kind::Spectrogram => "spectrogram",
            }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..target.into()
            })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
