//! What follows when a suspected failure has been run again, plainly and alone.
//!
//! Every failure that is reported has passed through this table.

/// All that the decision rests on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub second_look: SecondLook,
    /// Whether a helper's driver was dropped on the way, or the reference no longer answers.
    pub has_helper_changed: bool,
    /// Whether the first run was itself a plain one, which nothing else can have disturbed.
    pub was_first_run_plain: bool,
}

/// What the plain runs showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SecondLook {
    FailedAlike,
    FailedOtherwise,
    Passed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ruling {
    /// The failure stands.
    Confirmed,
    /// The plain run's failure stands, and the solution's driver is not to be trusted.
    FailsOtherwise,
    /// The solution failed just as a judge would have seen it, so it fails now and then.
    Intermittent,
    /// There is no failure. The answer that it was held to was wrong.
    HelperMisled,
    /// There is no failure. The way in which the solution was run made one.
    FalseAlarm,
}

impl Seen {
    pub fn ruling(self) -> Ruling {
        match self.second_look {
            SecondLook::FailedAlike => Ruling::Confirmed,
            SecondLook::FailedOtherwise => Ruling::FailsOtherwise,
            SecondLook::Passed if self.has_helper_changed => Ruling::HelperMisled,
            SecondLook::Passed if self.was_first_run_plain => Ruling::Intermittent,
            SecondLook::Passed => Ruling::FalseAlarm,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Ruling::*;
    use super::SecondLook::*;
    use super::*;

    #[test]
    fn each_row_has_its_conclusion() {
        for (second_look, has_helper_changed, was_first_run_plain, ruling) in [
            (FailedAlike, false, false, Confirmed),
            (FailedAlike, false, true, Confirmed),
            (FailedAlike, true, false, Confirmed),
            (FailedAlike, true, true, Confirmed),
            (FailedOtherwise, false, false, FailsOtherwise),
            (FailedOtherwise, false, true, FailsOtherwise),
            (FailedOtherwise, true, false, FailsOtherwise),
            (FailedOtherwise, true, true, FailsOtherwise),
            (Passed, false, false, FalseAlarm),
            (Passed, false, true, Intermittent),
            (Passed, true, false, HelperMisled),
            (Passed, true, true, HelperMisled),
        ] {
            let seen = Seen { second_look, has_helper_changed, was_first_run_plain };
            assert_eq!(seen.ruling(), ruling, "{seen:?}");
        }
    }
}
