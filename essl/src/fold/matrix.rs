//! Linear algebra on matrices that are stored column by column.

/// `inner` is the number of columns on the left, and of rows on the right.
pub(super) fn product(left: &[f64], right: &[f64], inner: usize) -> Vec<f64> {
    let rows = left.len() / inner;
    let entry = |column: &[f64], row: usize| (0..inner).map(|at| left[at * rows + row] * column[at]).sum();
    right.chunks(inner).flat_map(|column| (0..rows).map(move |row| entry(column, row))).collect()
}

pub(super) fn transpose(matrix: &[f64], rows: usize) -> Vec<f64> {
    (0..rows).flat_map(|row| matrix.iter().skip(row).step_by(rows).copied()).collect()
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..size * size).filter(|at| at / size != column && at % size != row);
    let minor = determinant(&kept.map(|at| matrix[at]).collect::<Vec<_>>(), size - 1);
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

pub(super) fn determinant(matrix: &[f64], size: usize) -> f64 {
    if size == 1 {
        matrix[0]
    } else {
        (0..size).map(|row| matrix[row] * cofactor(matrix, size, 0, row)).sum()
    }
}

pub(super) fn inverse(matrix: &[f64], size: usize) -> Vec<f64> {
    let determinant = determinant(matrix, size);
    (0..size * size).map(|at| cofactor(matrix, size, at % size, at / size) / determinant).collect()
}
