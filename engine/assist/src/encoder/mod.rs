//! The shared audio encoder: from a spectrogram to the likelihood of beats and sounds in each frame.

mod features;
mod network;

use std::sync::LazyLock;

use burn::tensor::Device;
pub use features::{FEATURES, features, make_up_gain};
pub use network::Encoder;

use crate::weights::Contract;

/// Covers the spectrogram, the features, the network's shape and the order of [`Head`].
pub const CONTRACT: Contract = Contract { kind: "encoder", version: 1 };

/// Something the encoder listens for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
pub enum Head {
    Beat,
    /// The first beat of a bar.
    Downbeat,
    /// The start of any note. The sharpest in time.
    Onset,
    Kick,
    Snare,
    /// A crash cymbal.
    Cymbal,
    /// The start of a pitched note above the bass.
    Melody,
}

/// The encoder that is built into the program.
pub fn shipped() -> &'static Encoder {
    static SHIPPED: LazyLock<Encoder> = LazyLock::new(|| {
        let weights = include_bytes!("../../../../assets/encoder.bpk");
        let encoder = CONTRACT.decode(Encoder::new(&Device::flex()), weights);
        encoder.expect("the built-in weights follow the contract")
    });
    &SHIPPED
}
