//! The little linear algebra that a regression takes.
//!
//! `nalgebra` would do the same, but takes 30 CPU-seconds to compile, against 0.3 for this file.

use std::ops::{Index, IndexMut};

/// A symmetric matrix, of which only the lower half is kept.
#[derive(Clone)]
pub struct Symmetric(Vec<Vec<f64>>);

impl Symmetric {
    pub fn zero(size: usize) -> Self {
        Self((1..=size).map(|length| vec![0.0; length]).collect())
    }

    /// Adds `factor` times the outer product of `vector` with itself.
    pub fn add_square(&mut self, vector: &[f64], factor: f64) {
        for (row, &a) in self.0.iter_mut().zip(vector).filter(|(_, a)| **a != 0.0) {
            row.iter_mut().zip(vector).for_each(|(cell, b)| *cell += factor * a * b);
        }
    }

    /// The vector that this matrix, which is positive definite, turns into `image`. By Cholesky's method.
    pub fn solve(&self, image: &[f64]) -> Vec<f64> {
        let (mut lower, mut solution) = (self.0.clone(), image.to_vec());
        // Leading zeros stay zero, so an unknown that no other bears on costs next to nothing.
        let zeros: Vec<_> = lower
            .iter()
            .map(|row| row[..row.len() - 1].iter().take_while(|&&it| it == 0.0).count())
            .collect();
        for row in 0..lower.len() {
            for column in zeros[row]..=row {
                let shared = zeros[row].max(zeros[column])..column;
                let rest =
                    lower[row][column] - dot(&lower[row][shared.clone()], &lower[column][shared]);
                lower[row][column] =
                    if column == row { rest.sqrt() } else { rest / lower[column][column] };
            }
            solution[row] = (solution[row] - dot(&lower[row][..row], &solution)) / lower[row][row];
        }
        for row in (0..lower.len()).rev() {
            solution[row] /= lower[row][row];
            (0..row).for_each(|above| solution[above] -= lower[row][above] * solution[row]);
        }
        solution
    }

    /// The rows of its inverse.
    pub fn inverse(&self) -> Vec<Vec<f64>> {
        let size = self.0.len();
        let unit = |row| (0..size).map(|at| f64::from(u8::from(at == row))).collect::<Vec<_>>();
        (0..size).map(|row| self.solve(&unit(row))).collect()
    }
}

impl Index<(usize, usize)> for Symmetric {
    type Output = f64;

    fn index(&self, (a, b): (usize, usize)) -> &f64 {
        &self.0[a.max(b)][a.min(b)]
    }
}

impl IndexMut<(usize, usize)> for Symmetric {
    fn index_mut(&mut self, (a, b): (usize, usize)) -> &mut f64 {
        &mut self.0[a.max(b)][a.min(b)]
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
