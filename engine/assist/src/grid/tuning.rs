//! Every tuned number of the grid search, by stage. Times are in seconds.
//!
//! Scores and costs are sums of activations: one clear beat adds about 1. Those of bars and
//! tempos are log odds. After a change, run the `timing` tests and `bachi grid-accuracy`.

/// Turning activations into curves and peaks.
pub mod features {
    /// Frames each way over which a curve's usual level is taken.
    pub const MEAN_RADIUS: usize = 64;
    /// How far either way an activation may be from the time that it is read for.
    pub const READ_TOLERANCE: f64 = 0.012;
    /// How much notes on a grid's subdivisions count beside beats on its ticks.
    pub const ONSET_WEIGHT: f32 = 0.4;
    /// How much a beat counts if there is no other a whole number of beats from it.
    pub const ISOLATED_BEAT_WEIGHT: f32 = 0.2;
    /// How much a kick or a snare stresses a moment, beside 1 for a downbeat.
    pub const DRUM_ACCENT: f32 = 0.5;
    /// How early the encoder places a beat, measured on generated songs.
    pub const ENCODER_LEAD: f64 = 0.001;
    /// The least beat activation that makes a peak.
    pub const PEAK_THRESHOLD: f32 = 0.06;
    /// The music starts at the first frame with this share of the greatest loudness.
    pub const AUDIBLE_SHARE: f32 = 0.05;
    /// A tick this near the first sound is on it.
    pub const FIRST_SOUND_TOLERANCE: f64 = 0.07;
    /// Audio before a re-timed stretch that is kept, so that its first beat is whole.
    pub const PRE_ROLL: f64 = 0.1;
}

/// Fitting a pulse to peaks.
pub mod fit {
    /// The standard deviation of the Gaussian that weights a peak by its distance from a tick.
    pub const PEAK_SIGMA: f64 = 0.014;
    /// Between the phases tried for a known tempo.
    pub const PHASE_STEP: f64 = 0.004;
    /// Rounds of reweighted least squares.
    pub const ITERATIONS: usize = 3;
    /// Peaks whose tick numbers have less variance than this cannot fix a tempo.
    pub const MIN_INDEX_VARIANCE: f64 = 4.0;
    /// Peaks with less weight than this in all cannot fix a phase.
    pub const MIN_WEIGHT: f64 = 1e-3;

    /// A precision of tempo, and how far rounding to it may move the ends of a passage.
    pub struct BpmRounding {
        pub steps_per_bpm: f64,
        pub max_error: f64,
    }

    /// The first that fits is used.
    pub const ROUNDINGS: [BpmRounding; 5] = [
        BpmRounding { steps_per_bpm: 1.0, max_error: 0.008 },
        BpmRounding { steps_per_bpm: 2.0, max_error: 0.004 },
        BpmRounding { steps_per_bpm: 10.0, max_error: 0.0012 },
        BpmRounding { steps_per_bpm: 100.0, max_error: 0.0008 },
        BpmRounding { steps_per_bpm: 1000.0, max_error: f64::INFINITY },
    ];
}

/// Finding pulses with a comb filter, and extending them.
pub mod pulse_search {
    /// Windows overlap by half.
    pub const WINDOW: f64 = 6.0;
    /// The comb tries tempos in equal ratios from this up to 335 BPM.
    pub const MIN_BPM: f64 = 55.0;
    pub const TEMPO_RATIO: f64 = 1.004;
    pub const TEMPO_COUNT: i32 = 453;
    /// Pulses start out in the octave whose period is just shorter than this.
    pub const MAX_PERIOD: f64 = 0.25;
    /// A window holds no beat without this many peaks of this weight, and this score a second.
    pub const MIN_PEAKS: usize = 4;
    pub const MIN_PEAK_WEIGHT: f64 = 0.04;
    pub const MIN_SEED_SCORE: f32 = 0.15;
    /// The seeds taken from one window, and the share by which their periods must differ.
    pub const SEEDS_PER_WINDOW: usize = 2;
    pub const SEED_SEPARATION: f64 = 0.03;
    /// A pulse is extended by this much at a time.
    pub const EXTENSION: f64 = 3.0;
    /// An extension must fit this share of its peaks' weight, and this much weight besides.
    pub const MIN_FITTED_SHARE: f64 = 0.55;
    pub const MIN_FITTED_WEIGHT: f64 = 0.02;
    /// How many extensions in a row may fail, as in a break, before a pulse is over.
    pub const MAX_FAILURES: usize = 10;
    /// Ticks each way from which a tempo that the user gave takes its phase.
    pub const KNOWN_SEED_TICKS: f64 = 10.0;
    /// A pulse whose ticks are all this near another's is a duplicate.
    pub const DUPLICATE_TOLERANCE: f64 = 0.018;
}

/// Choosing between half, whole and double tempo.
pub mod octave {
    /// The tempos that are found unasked.
    pub const BPM_RANGE: std::ops::RangeInclusive<f64> = 58.0..=330.0;
    /// Ratios of period, the slowest first.
    pub const OCTAVE_RATIOS: [f64; 5] = [4.0, 2.0, 1.0, 0.5, 0.25];
    /// The prior over the tempos that charters write is a Student's t in the logarithm of tempo,
    /// whose tails clear evidence can overcome.
    pub const PRIOR_BPM: f64 = 168.0;
    pub const PRIOR_SCALE: f64 = 0.27;
    pub const PRIOR_DEGREES_OF_FREEDOM: f64 = 5.0;
    /// How much the encoder's opinion counts against the prior.
    pub const LIKELIHOOD_WEIGHT: f64 = 1.15;
    /// Keeps the odds of the faster octave finite.
    pub const ODDS_SMOOTHING: f64 = 0.01;
    /// Beats are at most this many times as even as onsets: the encoder can imagine beats in the
    /// silence between slow clicks.
    pub const ONSET_EVENNESS_CAP: f64 = 2.0;
    /// Evenness is measured this many ticks at a time, because an odd bar swaps weak and strong.
    pub const EVENNESS_TICKS: usize = 16;
    /// Tempos whose logarithms are this near are counted alike.
    pub const NEAR_TEMPO: f64 = 0.26;
    /// How many octaves from a pulse a tapped tempo may be.
    pub const TAP_TOLERANCE: f64 = 0.1;
}

/// Tracking beats where no steady pulse fits.
pub mod tracker {
    /// How far beats may shorten and lengthen from the expected. Two thirds would be its triplets.
    pub const MIN_RATIO: f64 = 0.7;
    pub const MAX_RATIO: f64 = 1.75;
    /// The cost of a beat that differs from the last, times the square of the log of their ratio.
    pub const TRANSITION_COST: f32 = 50.0;
    /// The cost of each beat, times the square of the log of its ratio to the expected.
    pub const PRIOR_COST: f32 = 0.3;
    /// The cost of a beat that differs from the last by more than this many frames.
    pub const JUMP_COST: f32 = 2.5;
    pub const MAX_GRADUAL_FRAMES: usize = 4;
    /// A tracked beat moves to a peak this near. One with no peak has this confidence.
    pub const PEAK_RADIUS: f64 = 0.03;
    pub const NO_PEAK_CONFIDENCE: f64 = 0.02;
    /// The weight of a beat's neighbours against its own confidence, and the most that they move it.
    pub const SMOOTHING_WEIGHT: f64 = 0.4;
    pub const SMOOTHING_LIMIT: f64 = 0.012;
    pub const SMOOTHING_PASSES: usize = 12;
}

/// Choosing which pulse holds when.
pub mod segments {
    /// The cost of taking up a whole or half BPM, any other tempo, or the tracked beats.
    pub const ROUND_TEMPO_COST: f32 = 8.0;
    pub const ODD_TEMPO_COST: f32 = 12.0;
    pub const START_TRACKING_COST: f32 = 4.0;
    /// The cost of taking up a tempo that the user gave, and the ticks each way that it must hold.
    pub const KNOWN_TEMPO_COST: f32 = 1.0;
    pub const KNOWN_TICKS: f64 = 3.0;
    /// Extra where the two grids do not share a tick.
    pub const PHASE_JUMP_COST: f32 = 4.0;
    /// Extra for these ratios of tempo, which off-beats, triplets and dotted rhythms imitate.
    pub const CROSS_RHYTHM_COST: f32 = 6.0;
    pub const CROSS_RHYTHMS: [f64; 3] = [1.0, 4.0 / 3.0, 1.5];
    pub const CROSS_RHYTHM_TOLERANCE: f64 = 0.004;
    /// The cost of each tracked beat. A tracker finds some support even in noise, so in sequenced
    /// music it has to find a great deal.
    pub const TRACKED_BEAT_COST_SEQUENCED: f32 = 0.5;
    pub const TRACKED_BEAT_COST_LIVE: f32 = 0.2;
    /// A song is sequenced if this share of it is at round tempos, or at one that holds for this share.
    pub const SEQUENCED_SHARE: f64 = 0.6;
    pub const UNWAVERING_SHARE: f64 = 0.8;
    /// With this many round tempos, it is tracked as readily as live playing.
    pub const STEPPED_TEMPOS: usize = 3;
    /// A grid is said to follow the playing if more than one part in this many is tracked.
    pub const TRACKED_ONE_IN: f64 = 3.0;
    /// Ticks further apart than this are not the same tick.
    pub const SAME_TICK: f64 = 0.010;
    /// How far a pulse may be carried beyond where it was found.
    pub const MAX_EXTRAPOLATION: f64 = 30.0;
    /// The share of a tick that may be cut off to meet the next segment.
    pub const MAX_SHORTENING: f64 = 0.75;
}

/// Ranking the ways to count a song. Votes are shares of the meter network's opinion.
pub mod readings {
    /// The lengths of ticks that are tried beside the octaves, in those of the main pulse.
    pub const CROSS_RATIOS: [f64; 10] =
        [1.0 / 3.0, 3.0 / 8.0, 2.0 / 3.0, 0.75, 0.8, 1.25, 4.0 / 3.0, 1.5, 8.0 / 3.0, 3.0];
    /// The commonest of them are tried in every phase, of which they have this many.
    pub const PHASED_RATIOS: [(f64, u32); 4] =
        [(2.0 / 3.0, 2), (0.75, 3), (4.0 / 3.0, 4), (1.5, 3)];
    /// An octave is clear if it has this vote, and less than the next for another pulse. A crossing
    /// reading that gets less than that itself is dropped.
    pub const CLEARLY_COUNTED: f32 = 0.7;
    pub const SUSPECTED: f32 = 0.08;
    /// Beside a clear octave that is in three or whose tempo is not whole, those this many BPM from a whole one are tried.
    pub const NEARLY_WHOLE: f64 = 0.07;
    /// A song that is twice as long as these excerpts together is judged on them alone.
    pub const EXCERPTS: u32 = 8;
    pub const EXCERPT_SECONDS: f64 = 22.5;
    /// Keeps the odds of a reading finite.
    pub const VOTE_SMOOTHING: f64 = 0.01;
    /// How much charters' habits count, beside the tempos that the network was trained on.
    pub const PRIOR_WEIGHT: f64 = 0.3;
    /// The log odds for a tempo that is a whole BPM.
    pub const WHOLE_TEMPO_BONUS: f64 = 4.5;
    /// It grows over these lengths of steady music, since a short passage fits a whole tempo by chance.
    pub const WHOLE_TEMPO_SECONDS: std::ops::Range<f64> = 12.0..40.0;
    /// A reading across the main pulse needs this vote to get it.
    pub const CROSSING_VOTE: f32 = 0.25;
    /// A tick has a whole vote where onsets within this many ticks are this likely on average.
    pub const ACTIVITY_RADIUS: usize = 4;
    pub const FULL_ACTIVITY: f32 = 0.3;
    /// A passage crosses the main pulse if its tempo is this near to one of the ratios.
    pub const CROSS_TOLERANCE_OCTAVES: f64 = 0.006;
    /// It is in step with it if one of this many ticks is this near to one of the main pulse's.
    pub const LOCK_TICKS: u32 = 5;
    pub const LOCK_TOLERANCE: f64 = 0.012;
    /// At a whole tempo, it is one of a run of steps if tracked beats adjoin it for this long.
    pub const STEP_SECONDS: f64 = 1.5;
    /// Otherwise it keeps a whole tempo of its own if it lasts this long, and that wins the vote by this much.
    pub const NEW_TEMPO_SECONDS: f64 = 8.0;
    pub const NEW_TEMPO_MARGIN: f32 = 0.85;
}

/// Grouping ticks into bars.
pub mod bars {
    /// A meter, with a cost per tick for being unusual.
    #[derive(Clone, Copy)]
    pub struct MeterPrior {
        pub ticks: usize,
        pub cost_per_tick: f32,
    }

    /// 4/4, 3/4, 5/4, 7/8 and 7/4.
    pub const METERS: [MeterPrior; 5] = [
        MeterPrior { ticks: 8, cost_per_tick: 0.0 },
        MeterPrior { ticks: 6, cost_per_tick: 0.03 },
        MeterPrior { ticks: 10, cost_per_tick: 0.06 },
        MeterPrior { ticks: 7, cost_per_tick: 0.06 },
        MeterPrior { ticks: 14, cost_per_tick: 0.06 },
    ];
    /// No bar that is found unasked has more ticks than this.
    pub const MAX_BAR_TICKS: usize = 14;
    /// Fewer ticks than this are added to the bar before, unless the user's barlines forbid it.
    /// As many or more are a bar of their own, so 4/4 is followed by 2/4 and never lengthened to 6/4.
    pub const MIN_ODD_BAR_TICKS: usize = 4;
    pub const TINY_BAR_COST: f32 = 1000.0;

    pub const ODD_BAR_COST: f32 = 110.0;
    /// Bars are often cut short where the tempo changes, and must be between the user's barlines
    /// that are out of step.
    pub const ODD_BAR_AT_BREAK_COST: f32 = 30.0;
    pub const HALF_BEAT_SHIFT_COST: f32 = 90.0;
    /// A new meter lasts at least this many bars, or it would be a cheap odd bar.
    pub const METER_CHANGE_COST: f32 = 13.0;
    pub const MIN_METER_BARS: usize = 4;
    /// Extra for each barline around it, times how far its score falls short of a clear one.
    pub const UNCLEAR_BARLINE_COST: f32 = 2.0;
    pub const CLEAR_BARLINE: f32 = 3.5;
    /// For 6/8, since charters mostly write 3/4 or triplets.
    pub const COMPOUND_COST_PER_TICK: f32 = 0.05;
    /// The network's log odds are cut off here, so that no one tick decides much.
    pub const MOST_ODDS: f32 = 8.0;
    /// How much they count where the ticks follow another pulse.
    pub const LEAST_TRUST: f32 = 0.1;
    /// For a tick being a beat, beside 1 for its being a barline.
    pub const BEAT_WEIGHT: f32 = 0.3;
    /// Songs tend to start on a barline.
    pub const OPENING_BONUS: f32 = 3.0;
    /// For each barline in step with the opening, so that it can decide a doubt that lasts the whole song.
    pub const OPENING_PHASE_BONUS: f32 = 0.7;
    /// Barlines on another beat are offered if they score within this of the best, for each bar.
    pub const RIVAL_MARGIN_PER_BAR: f32 = 2.5;
}

/// Choosing the tempos to write. Costs are beside half the square of each beat's miss in sigmas.
pub mod tempos {
    /// A beat this near to a tick, in seconds and in ticks, is that tick's.
    pub const PEAK_RADIUS: f64 = 0.045;
    pub const PEAK_RADIUS_TICKS: f64 = 0.25;
    /// It counts for half at this distance.
    pub const PEAK_SPREAD: f64 = 0.025;
    /// The weights of a tick with no beat, of a clear beat, and of a tick whose tempo is settled.
    pub const UNHEARD_WEIGHT: f64 = 0.005;
    pub const CLEAR_WEIGHT: f64 = 0.2;
    pub const SETTLED_WEIGHT: f64 = 0.5;
    /// A steady passage is settled if it lasts this long at a round tempo, or at any other.
    pub const SETTLED_ROUND_SECONDS: f64 = 10.0;
    pub const SETTLED_SECONDS: f64 = 20.0;
    /// Its tempo may still change this many ticks from either end.
    pub const UNSETTLED_TICKS: usize = 16;
    /// How far a beat is expected to miss: this many times the song's jitter, within these bounds.
    pub const SIGMA_PER_JITTER: f64 = 2.0;
    pub const SIGMA: std::ops::RangeInclusive<f64> = 0.004..=0.010;
    /// With more jitter than this a song is played by hand, and its tempos are not whole.
    pub const SEQUENCED_JITTER: f64 = 0.006;
    /// For any change, and extra for one within a bar and for a tempo that is not whole.
    pub const CHANGE_COST: f64 = 6.0;
    pub const MID_BAR_COST: f64 = 5.0;
    pub const FREE_TEMPO_COST: f64 = 5.0;
    /// A gap between two lines costs as a beat's miss does at this share of a sigma, up to a limit.
    pub const JOIN_SHARE: f64 = 0.8;
    pub const SPLICE_COST: f64 = 14.0;
    /// The paths kept to each place, and how far behind the best a line must be to be given up.
    pub const PATHS_KEPT: usize = 5;
    pub const ABANDON_MARGIN: f64 = 40.0;
}

/// Working from barlines that the user gave.
pub mod constraints {
    /// The network bears the barlines out if they cost less than this, which is under an odd bar.
    pub const AGREEMENT_COST: f32 = 100.0;
    /// How much its opinion counts between two barlines that are out of step.
    pub const BETWEEN_BARLINES_WEIGHT: f32 = 0.05;
    /// A barline this far from any tick, on an onset this likely, moves the ticks by one of these.
    pub const OFF_TICK: f64 = 0.04;
    pub const ON_SOUND: f32 = 0.5;
    pub const SUBDIVISIONS: [f64; 3] = [0.25, 1.0 / 3.0, 0.5];
}

/// Ranking whole grids, and choosing which others to offer.
pub mod candidates {
    pub const MAX_COUNT: usize = 3;
    /// Below this fit, a grid that is tracked throughout is offered too.
    pub const OFFER_TRACKED_BELOW_FIT: f64 = 0.8;
}

/// Working from a tempo that the user typed.
pub mod declared {
    /// How many times clearer another unit must be to displace the dotted quarter.
    pub const UNIT_MARGIN: f32 = 1.25;
    /// Eighth notes a minute that a compound meter can be played at.
    pub const PLAYABLE_EIGHTHS: std::ops::RangeInclusive<f64> = 90.0..=720.0;
    /// The share by which the main tempo of a changing grid may differ from the typed one.
    pub const STEADY_TOLERANCE: f64 = 0.02;
    pub const TRACKED_TOLERANCE: f64 = 0.1;
    /// A meter found on a grid that fits less than this at any octave is an accident.
    pub const MIN_FIT_FOR_METER: f64 = 0.5;
    /// The user is told of a grid that fits this much better than theirs.
    pub const BETTER_FIT_MARGIN: f64 = 0.25;
}

/// Judging a finished grid. Activations are means over three bars.
pub mod review {
    /// A beat further than this from a line of the grid misses it.
    pub const MISS: f64 = 0.025;
    /// One this near to one of these parts of a tick is a triplet or a dotted note.
    pub const SUBDIVISION_MISS: f64 = 0.015;
    pub const SUBDIVISIONS: [f64; 3] = [1.0 / 3.0, 0.5, 2.0 / 3.0];
    /// The review runs from this long after the first sound to the last peak of this weight.
    pub const START_MARGIN: f64 = 0.1;
    pub const LAST_PEAK_WEIGHT: f64 = 0.1;
    /// Less peak weight than this per tick is no clear beat.
    pub const FAINT_BELOW: f32 = 0.015;
    /// Bars may have another pulse above this vote for one.
    pub const OTHER_PULSE_ABOVE: f32 = 0.6;
    /// A grid is half a beat off if beats are this many times as likely between its own.
    pub const OFF_BEAT_RATIO: f32 = 2.0;
    /// Bars start elsewhere if a barline is this much likelier on another tick.
    pub const BARLINE_MARGIN: f32 = 0.25;
    /// The fit falls with the vote for the counting below this, and with the barlines' share of
    /// the chance of a barline below this.
    pub const SURELY_COUNTED: f32 = 0.85;
    pub const SURELY_BARRED: f32 = 0.75;
    /// Below this vote, the whole song is in doubt.
    pub const MISCOUNTED_BELOW: f32 = 0.6;
    /// Doubts of fewer bars than these are more often a fill or a syncopation than a fault.
    pub const MIN_BARS_OF_DRIFT: usize = 2;
    pub const MIN_BARS_OF_PHASE: usize = 4;
}
