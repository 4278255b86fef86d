//! The Adam optimizer's step for one weight.

/// The running means of one gradient and of its square.
#[derive(Clone, Copy, Default)]
pub struct AdamMoments(f32, f32);

impl AdamMoments {
    pub fn compute_adam_step(&mut self, weight_gradient: f32, batch_index: u64) -> f32 {
        *self = Self(
            0.8 * self.0 + 0.2 * weight_gradient,
            0.99 * self.1 + 0.01 * weight_gradient * weight_gradient,
        );
        let bias_correction = 1.0 - 0.99_f32.powi(batch_index.min(2000) as i32 + 1);
        self.0 / ((self.1 / bias_correction).sqrt() + 0.05)
    }
}
