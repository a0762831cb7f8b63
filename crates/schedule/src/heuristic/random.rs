//! A small generator with a fixed seed, so that every platform gives the same plan.

/// SplitMix64.
#[derive(Default)]
pub(super) struct Random(u64);

impl Random {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.next()) * count as u64) >> 32) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// Roughly exponential, halving in likelihood every `scale`. It avoids `ln`, which differs between platforms.
    pub fn exponential(&mut self, scale: i64) -> i64 {
        let bits = self.next();
        scale * i64::from(bits.leading_zeros()) + ((scale * i64::from(bits & 0xff)) >> 8)
    }
}
