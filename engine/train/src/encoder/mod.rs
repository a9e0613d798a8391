//! Trains the shared audio encoder: first on MIDI that it renders, then with real recordings too.

mod arrange;
mod clip;
mod dice;
mod fit;
mod kit;
mod medley;
mod recordings;
mod remix;
mod render;
mod score;

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bachi_assist::encoder::{CONTRACT, Encoder};
use bachi_assist::weights::WeightsError;
use bachi_assist::{Compute, Head};
use bachi_audio::{AudioError, Cancelled, Progress};
use burn::module::Module;
use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;
use rustysynth::{SoundFont, SoundFontError};
use walkdir::WalkDir;

use self::clip::Clip;
use self::dice::Dice;
use self::fit::Stage;
use self::medley::Medley;

/// One rendered clip in this many is noise.
const NOISE_EVERY: usize = 40;

#[derive(Clone, Debug)]
pub struct EncoderRecipe {
    /// Searched for `.mid` files, for `.tja` charts with audio, and for `events.tsv` labels.
    pub corpus: PathBuf,
    pub soundfont: PathBuf,
    /// Holds rendered clips and checkpoints. A run carries on from what it finds there.
    pub work: PathBuf,
    /// Recordings are left out if their path contains any of these.
    pub leave_out: Vec<String>,
    /// How many clips of 20 seconds to render.
    pub clips: usize,
    /// Steps on rendered clips alone.
    pub rendered_steps: usize,
    /// Steps after those, with recordings mixed in.
    pub recorded_steps: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum EncoderTrainingError {
    #[error("cannot read the SoundFont {0}: {1}")]
    SoundFont(PathBuf, SoundFontError),
    #[error("{0} holds no MIDI file that follows its own barlines")]
    NoMidi(PathBuf),
    #[error(transparent)]
    Chart(#[from] bachi_chart::file::FileError),
    #[error(transparent)]
    Audio(#[from] AudioError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

type Result<T> = std::result::Result<T, EncoderTrainingError>;

impl EncoderRecipe {
    /// Returns the contents of a weights file.
    pub fn train(&self, compute: &Compute, progress: &Progress) -> Result<Vec<u8>> {
        let rendered = self.rendered_clips(progress)?;
        let device = compute.device().autodiff();
        device.seed(0);
        let stage = Stage {
            name: "rendered",
            steps: self.rendered_steps,
            learning_rate: 5e-3,
            checkpoints: &self.work,
        };
        let medley = |rng: &mut Rng| Medley::new(rng, |rng| (rng.pick(&rendered), 1.1));
        let encoder = stage.run(Encoder::new(&device), medley, &device, progress)?;

        progress.set_stage("Reading recordings");
        let recordings = self.recordings()?;
        let (songs, others): (Vec<_>, Vec<_>) = recordings.iter().partition(|clip| {
            let labelled = |head: Head| clip.labels[head as usize].weight > 0.0;
            labelled(Head::Beat) && !labelled(Head::Kick)
        });
        let choose = |rng: &mut Rng| match rng.f32() {
            ..0.15 if !songs.is_empty() => (*rng.pick(&songs), 1.25),
            ..0.22 if !others.is_empty() => (*rng.pick(&others), 1.25),
            _ => (rng.pick(&rendered), 1.1),
        };
        let mut variant = DefaultHasher::new();
        (&self.leave_out, self.rendered_steps).hash(&mut variant);
        let stage = Stage {
            name: &format!("recordings-{:04x}", variant.finish() as u16),
            steps: self.recorded_steps,
            // Any faster, and the few songs are learned by heart.
            learning_rate: 1e-3,
            ..stage
        };
        let encoder = stage.run(encoder, |rng| Medley::new(rng, choose), &device, progress)?;
        Ok(CONTRACT.encode(encoder.valid())?)
    }

    fn rendered_clips(&self, progress: &Progress) -> Result<Vec<Clip>> {
        progress.set_stage("Rendering MIDI");
        let font = File::open(&self.soundfont).map_err(SoundFontError::from);
        let font = font.and_then(|file| SoundFont::new(&mut BufReader::new(file)));
        let font = font.map_err(|e| EncoderTrainingError::SoundFont(self.soundfont.clone(), e))?;
        let font = Arc::new(font);
        let files = self.files().filter(|path| has_extension(path, "mid"));
        let scores = files.filter_map(|path| score::read(&path)).collect_vec();
        let folder = self.work.join("clips");
        std::fs::create_dir_all(&folder)?;

        let render = |index: usize| {
            let rng = &mut Rng::with_seed(index as u64);
            if index % NOISE_EVERY == NOISE_EVERY - 1 {
                return Some(render::render_noise(rng));
            }
            let mut tries = 0..100 * scores.len();
            let piece = tries.find_map(|_| arrange::arrange(rng.pick(&scores).as_slice(), rng))?;
            Some(render::render(piece, &font, rng))
        };
        let done = AtomicUsize::new(0);
        let clip = |index: usize| {
            progress.check()?;
            progress.set_fraction(done.fetch_add(1, Relaxed) as f32 / self.clips as f32);
            let stem = folder.join(index.to_string());
            if let Some(clip) = Clip::load(&stem) {
                return Ok(clip);
            }
            let clip = render(index).ok_or(EncoderTrainingError::NoMidi(self.corpus.clone()))?;
            clip.save(&stem)?;
            Ok(clip)
        };
        (0..self.clips.max(1)).into_par_iter().map(clip).collect()
    }

    fn recordings(&self) -> Result<Vec<Clip>> {
        let is_left_out = |path: &PathBuf| {
            let path = path.strip_prefix(&self.corpus).unwrap_or(path);
            let path = path.to_string_lossy();
            self.leave_out.iter().any(|name| path.contains(name))
        };
        let files = self.files().filter(|path| !is_left_out(path)).collect_vec();
        let clips = files.par_iter().filter_map(|path| {
            if has_extension(path, "tja") {
                recordings::charted_song(path).transpose()
            } else {
                let labelled = path.ends_with("events.tsv");
                labelled.then(|| recordings::labelled_recording(path))
            }
        });
        clips.collect()
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = WalkDir::new(&self.corpus).sort_by_file_name().into_iter();
        entries.flatten().map(walkdir::DirEntry::into_path)
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    let extension = path.extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
