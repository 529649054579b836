//! Which steps have won lately. It bears only on the order of steps, so they may share a counter.

const STEPS: usize = 1 << 13;
const SETTINGS: usize = 1 << 18;
/// Updates before settings are counted, which spares a short search their memory.
const WARM_UP: u32 = 500;

#[derive(Default)]
pub(super) struct History {
    /// For each step, a score in which older results fade.
    steps: Vec<i16>,
    /// The same for a step in one setting: a hash of the free vertices around it.
    settings: Vec<i8>,
    updates: u32,
}

impl History {
    #[inline(always)]
    fn slot(player: usize, from: usize, to: usize) -> usize {
        ((from * 67 + to) * 2 + player) % STEPS
    }

    #[inline(always)]
    pub(super) fn of(&self, player: usize, from: usize, to: usize) -> i64 {
        self.steps.get(Self::slot(player, from, to)).map_or(0, |&score| score.into())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, player: usize, from: usize, to: usize, won: bool) {
        self.steps.resize(STEPS, 0);
        let score = &mut self.steps[Self::slot(player, from, to)];
        *score += if won { 16 } else { -64 } - (*score >> 3);
    }

    /// 1 if the step has mostly won in this setting, -1 if it has mostly failed, and otherwise 0.
    #[inline(always)]
    pub(super) fn in_setting(&self, setting: u64, to: usize) -> i64 {
        self.settings.get((setting as usize ^ to) % SETTINGS).map_or(0, |score| score.signum().into())
    }

    #[inline(always)]
    pub(super) fn add_in_setting(&mut self, setting: u64, to: usize, won: bool) {
        if self.updates < WARM_UP {
            self.updates += 1;
            return;
        }
        self.settings.resize(SETTINGS, 0);
        let score = &mut self.settings[(setting as usize ^ to) % SETTINGS];
        *score = (*score + if won { 1 } else { -2 }).clamp(-31, 31);
    }
}
