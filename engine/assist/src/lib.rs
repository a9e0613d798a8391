mod analysis;
mod device;
pub mod encoder;
pub mod grid;
pub mod sync;
pub mod weights;

pub use analysis::Analysis;
pub use device::{Compute, DeviceChoice};
pub use encoder::Head;
pub mod draft;
