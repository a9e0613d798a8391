//! Rows of numbers on their way into and out of the networks.

/// A row-major matrix.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    width: usize,
    values: Vec<f32>,
}

/// Writes one row from left to right. Columns that it does not reach stay zero.
pub struct Row<'a> {
    rest: &'a mut [f32],
}

impl Table {
    pub fn new(width: usize) -> Self {
        Self::from_values(width, Vec::new())
    }

    pub fn from_values(width: usize, values: Vec<f32>) -> Self {
        Self { width, values }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    pub fn add_row(&mut self) -> Row<'_> {
        let start = self.values.len();
        self.values.resize(start + self.width, 0.0);
        Row { rest: &mut self.values[start..] }
    }

    /// A table of the given rows, in that order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.width);
        rows.iter().for_each(|&row| values.extend_from_slice(self.row(row)));
        Self::from_values(self.width, values)
    }

    pub fn append(&mut self, other: &Self) {
        self.width = self.width.max(other.width);
        self.values.extend_from_slice(&other.values);
    }
}

impl Row<'_> {
    pub fn values(&mut self, values: &[f32]) -> &mut Self {
        self.take(values.len()).copy_from_slice(values);
        self
    }

    pub fn value(&mut self, value: f32) -> &mut Self {
        self.values(&[value])
    }

    pub fn flag(&mut self, on: bool) -> &mut Self {
        self.value(f32::from(on))
    }

    /// `count` columns with a one in column `index`, or in none if there is no such column.
    pub fn one_hot(&mut self, index: usize, count: usize) -> &mut Self {
        if let Some(column) = self.take(count).get_mut(index) {
            *column = 1.0;
        }
        self
    }

    fn take(&mut self, count: usize) -> &mut [f32] {
        self.rest.split_off_mut(..count).expect("a row holds no more than its table's width")
    }
}
