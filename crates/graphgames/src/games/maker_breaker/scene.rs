//! Pictures of Maker-Breaker positions.

use super::{MakerBreakerInstance, Threshold};
use crate::scene::Depict;

impl Depict for MakerBreakerInstance {}
impl Depict for Threshold {}
