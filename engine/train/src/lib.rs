//! The trainers of the audio encoder and the drafter.

mod drafter;
mod encoder;

pub use drafter::{Comparison, DrafterRecipe, DrafterTrainingError, Estimate, Remark, Standing};
pub use encoder::{EncoderRecipe, EncoderTrainingError};
