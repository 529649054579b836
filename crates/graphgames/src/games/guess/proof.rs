//! The certificate of the guessing game: who speaks when, in every world.

use super::GuessInstance;
use crate::engine::proof::{Evidence, Task};
use crate::engine::{Certify, Halt};
use crate::error::{Error, Result};

impl Certify for GuessInstance {
    fn evidence(&self) -> Result<Evidence> {
        Ok(Evidence::Table)
    }

    fn prove(&self, task: Task<'_, '_>) -> Result<(), Halt> {
        let played = self.game.play_out(task.context)?;
        for ([a, b], said) in played.worlds.iter().zip(&played.transcripts) {
            let times = said.named.iter().chain(said.cycle.iter().filter(|_| self.game.cycle));
            let times: Vec<_> =
                times.map(|time| time.map_or_else(|| "never".to_owned(), |time| time.to_string())).collect();
            writeln!(task.out, "{a},{b}:{}", times.join(",")).map_err(Error::from)?;
        }
        Ok(())
    }
}
