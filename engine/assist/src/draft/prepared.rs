//! A song on one grid: all the work that its courses, and every later draft, share.

use std::sync::{Arc, OnceLock};

use bachi_chart::{Grid, SectionRole, SongSection};

use super::audio_features::{AudioFeatures, Timbre};
use super::form::PHRASE;
use super::lattice::Lattice;
use super::plan::song_plan;
use super::song::{SongFeatures, SongPlan};
use super::{DraftError, Model};
use crate::{Analysis, structure};

/// Unheard, a song is taken to have sections of so many measures.
const USUAL_SECTION: usize = 2 * PHRASE;

pub struct PreparedSong {
    pub grid: Grid,
    /// The charter's, if they have edited any.
    pub own_sections: Option<Vec<SongSection>>,
    /// The charter's own or else those heard, with the choruses marked.
    pub sections: Vec<SongSection>,
    pub song: SongFeatures,
    pub plan: SongPlan,
    pub analysis: Option<Arc<Analysis>>,
    /// A first draft does without it.
    timbre: OnceLock<Timbre>,
}

impl PreparedSong {
    /// Without an `analysis`, all of the `seconds` count as music.
    pub fn new(
        grid: Grid,
        own_sections: Option<Vec<SongSection>>,
        seconds: f64,
        analysis: Option<Arc<Analysis>>,
        model: &Model,
    ) -> Result<Self, DraftError> {
        let map = grid.map();
        let lattice = Lattice::new(&map, seconds);
        let heard = || Some(structure::sections(analysis.as_ref()?, &map));
        let (mut sections, audio) = rayon::join(
            || own_sections.clone().or_else(heard).unwrap_or_default(),
            || Some(AudioFeatures::new(analysis.as_ref()?, &lattice)),
        );
        let song = match audio {
            Some(audio) => SongFeatures::with_audio(lattice, audio, &sections),
            None => {
                let all = 0..lattice.measures.len();
                SongFeatures::without_audio(lattice, all, |at| at.is_multiple_of(USUAL_SECTION))
            }
        };
        if song.extent.is_empty() {
            return Err(DraftError::NothingToHear);
        }
        let mut plan = song_plan(model, &song);
        for (measure, gogo) in plan.gogo.iter_mut().enumerate() {
            let bar = song.lattice.measures[measure].bar;
            if own_sections.is_some() {
                *gogo = song.form.section_of(measure).role == SectionRole::Chorus;
            } else if *gogo
                && let Some(section) = sections.iter_mut().find(|it| it.bars.contains(&bar))
            {
                section.role = SectionRole::Chorus;
            }
            *gogo &= song.extent.contains(&measure);
        }
        Ok(Self { grid, own_sections, sections, song, plan, analysis, timbre: OnceLock::new() })
    }

    pub fn timbre(&self) -> Option<&Timbre> {
        let (analysis, audio) = self.analysis.as_ref().zip(self.song.audio.as_ref())?;
        Some(self.timbre.get_or_init(|| Timbre::of(analysis.mel(), audio, &self.song.lattice)))
    }

    /// When go-go first starts, or else the music.
    pub fn chorus(&self) -> f64 {
        let measure = self.plan.gogo.iter().position(|&on| on).unwrap_or(self.song.extent.start);
        self.song.lattice.measures[measure].seconds.start
    }
}
