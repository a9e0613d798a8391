//! Sizes beyond which a chart is refused, all far above real use.

/// The largest TJA file, in bytes.
pub const MAX_TJA_BYTES: usize = 16 << 20;
/// The largest project file, in bytes.
pub const MAX_PROJECT_BYTES: usize = 4 * MAX_TJA_BYTES;
/// The most bars in a course.
pub const MAX_BARS: usize = 200_000;
/// The most notes, commands and bars in a file, all together.
pub const MAX_ITEMS: usize = 2_000_000;
/// The most courses in a file.
pub const MAX_COURSES: usize = 1000;
/// The most slots an edit may divide a bar into. Files may hold finer bars.
pub const MAX_SLOTS: u32 = 100_000;
