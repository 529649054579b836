//! A strategy for the guessing game, against every placement.

use super::Defeat;
use super::bout::Judge;
use crate::engine::{Context, Halt, Meter};
use crate::games::guess::{Guess, Guesser, World};
use crate::strategies::guess::Protocol;
use crate::value::Value;

/// The first of `worlds` in which a player is wrong or speaks out of turn, or `side`'s time fails the claim.
/// The side `either` is the first to speak, and `both` is the last.
pub(super) fn first_defeat(
    (game, protocol): (&Guess, &Protocol),
    worlds: impl Iterator<Item = World>,
    side: &str,
    judge: Judge<'_>,
    games: &mut u64,
    context: &Context<'_>,
) -> Result<Option<Defeat>, Halt> {
    let mut meter = Meter::new(context);
    let label = |v: u32| Value::vertex(&game.graph, v as usize);
    for world in worlds {
        meter.tick()?;
        let calls = protocol.play(world);
        let fault = Guesser::BOTH.into_iter().find_map(|player| {
            let (time, named) = calls[player as usize]?;
            let in_turn = game.speak.allows(player, (time % 2) as u32);
            (named != world[player as usize] || !in_turn)
                .then(|| format!("{player:?} wrongly names {} at time {time}", label(named).source()))
        });
        let [a, b] = calls.map(|call| call.map_or(Value::Never, |(time, _)| Value::Integer(time as i64)));
        let value = match side {
            "a" => a,
            "b" => b,
            "both" => a.max(b),
            _ => a.min(b),
        };
        let satisfied = fault.is_none() && judge(&value)?;
        *games += 1;
        if !satisfied {
            let (line, players) = (world.map(label).into(), vec!["a".to_owned(), "b".to_owned()]);
            let value = fault.is_none().then_some(value);
            return Ok(Some(Defeat { line, players, value, fault, shortest: true }));
        }
    }
    Ok(None)
}
