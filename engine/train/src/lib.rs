mod drafter;

pub use drafter::{Comparison, DrafterRecipe, DrafterTrainingError, Estimate, Remark, Standing};
